#include "rules/turn/target.h"

#include "rules/model/fog.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/turn/hidden.h"

int32_t building_garrison(const struct board *board, int32_t building)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].garrison == building && unit_on_table(board, unit)) {
            return unit;
        }
    }
    return NONE;
}

int32_t building_to_garrison(const struct board *board, int32_t unit, struct point at)
{
    if (!ground_on_table(board, at) || !unit_is_class(board, unit, CLASS_INFANTRY)) {
        return NONE;
    }
    const int32_t building = ground_piece(board, at, KIND_BIT(TERRAIN_BUILDING));
    return building != NONE && building_garrison(board, building) == NONE &&
                   building_marker(board, building) == NONE
               ? building
               : NONE;
}

int32_t building_garrison_known(const struct board *board, int32_t side,
                                int32_t building)
{
    const int32_t garrison = building_garrison(board, building);
    return garrison == NONE || board->units[garrison].side == side ||
                   unit_spotted(board, garrison)
               ? garrison
               : NONE;
}

static enum reason building_refusal(const struct board *board, int32_t side,
                                    int32_t building)
{
    if (board->terrain[building].kind != TERRAIN_BUILDING) {
        return REASON_NOT_A_TARGET;
    }
    const int32_t garrison = building_garrison_known(board, side, building);
    if (garrison == NONE) {
        return board->scenario->double_blind ? REASON_NOBODY_SEEN_INSIDE
                                             : REASON_BUILDING_EMPTY;
    }
    return board->units[garrison].side == side ? REASON_TARGET_FRIENDLY : REASON_NONE;
}

struct verdict target_refusal(const struct board *board, int32_t side, struct ref named)
{
    if (named.kind == REF_TERRAIN) {
        const int32_t marker = building_marker(board, named.index);
        return marker != NONE
                   ? verdict_on(REASON_NAME_THE_MARKER, ref_to(REF_MARKER, marker))
                   : verdict_on(building_refusal(board, side, named.index), named);
    }
    if (named.kind != REF_UNIT && named.kind != REF_MARKER) {
        return verdict_on(REASON_NOT_A_TARGET, named);
    }
    if (subject_side(board, named) == side) {
        return verdict_on(REASON_TARGET_FRIENDLY, named);
    }
    const bool there = named.kind == REF_UNIT
                           ? unit_spotted(board, named.index)
                           : board->markers[named.index].state == MARKER_ON_TABLE;
    return verdict_on(there ? REASON_NONE : target_absence(board), named);
}

struct ref target_meant(const struct game *game, struct ref named)
{
    if (named.kind == REF_MARKER &&
        game->board.markers[named.index].state == MARKER_GONE) {
        return game->secrets.markers[named.index].unit;
    }
    if (named.kind != REF_TERRAIN) {
        return named;
    }
    const int32_t garrison = building_garrison(&game->board, named.index);
    return garrison == NONE ? (struct ref){0} : unit_ref(garrison);
}

struct ref target_now(const struct turn *turn, struct ref named)
{
    const struct ref meant = target_meant(turn->game, named);
    return target_refusal(turn->board, turn->side, meant).reason == REASON_NONE
               ? meant
               : (struct ref){0};
}

struct point attacker_place(const struct turn *turn, int32_t unit)
{
    if (unit_hidden(turn->board, unit)) {
        return turn->board->markers[marker_of_unit(turn->game, unit)].at;
    }
    return turn->board->units[unit].at;
}

void attacker_reveal(struct turn *turn, int32_t unit, struct ref target)
{
    if (unit_hidden(turn->board, unit)) {
        hidden_break_cover(turn, unit, subject_place(turn->board, target));
    }
}

#include "daemon/tactics/piece.h"

#include "rules/model/price.h"
#include "rules/model/unit.h"
#include "rules/movement/walk.h"
#include "rules/table/ground.h"
#include "rules/turn/hidden.h"
#include "rules/weapons/armour.h"

enum { USUAL_STANDS = 4, LEAST_POINTS = 5 };

static struct shelter shelter_at(const struct board *board, const struct piece *piece)
{
    const struct numbers *numbers = board_numbers(board);
    struct shelter shelter = {.save = numbers->save_open,
                              .hardened = piece_is(piece, STATUS_DUG_IN)};
    shelter.concealed = !piece->flies && ground_conceals(board, piece->at);
    if (piece->flies || !ground_has_cover(board, piece->at)) {
        return shelter;
    }
    const bool fortified = ground_fortified(board, piece->at);
    shelter.save = fortified ? numbers->save_fortified : numbers->save_cover;

    shelter.hardened |= fortified && ground_is(board, piece->at, TERRAIN_BUNKER);
    return shelter;
}

/* Types past the first few are counted as the last of those. */
static void piece_add_stand(struct piece *piece, const struct stand_type *type,
                            int32_t men)
{
    int32_t arm = 0;
    while (arm < piece->arm_count && piece->arms[arm].type != type) {
        arm++;
    }
    if (arm == piece->arm_count && arm < MOST_ARMS) {
        piece->arms[piece->arm_count++].type = type;
    }
    piece->arms[lesser(arm, MOST_ARMS - 1)].count++;
    piece->armour =
        piece->stands == 0 ? type->armour : lesser(piece->armour, type->armour);
    piece->side_armour = piece->stands == 0
                             ? side_armour_of(type)
                             : lesser(piece->side_armour, side_armour_of(type));
    piece->indirect |= (type->traits & TRAIT_INDIRECT) != 0;
    piece->class = piece->arms[0].type->class;
    piece->stands++;
    piece->leads |= (type->traits & TRAIT_LEADER) != 0;
    piece->men += men;
    piece->points += greater(type->points, LEAST_POINTS) * men / type->men;
    piece->range = greater(piece->range, type->rate > 0 ? type->range : 0);
    piece->combat_value = greater(piece->combat_value, type->combat_value);
}

static void piece_finish(const struct board *board, struct piece *piece)
{
    piece->points = greater(piece->points, 1);
    piece->worth = piece->points;
    piece->shelter = shelter_at(board, piece);
    piece->assignment = (struct assignment){.at = piece->at};
}

static struct piece piece_from_unit(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    struct piece piece = {.ref = unit_ref(unit),
                          .unit = unit,
                          .real = WHOLE,
                          .at = it->at,
                          .garrison = it->garrison,
                          .status = it->status,
                          .full_stands = it->stand_count,
                          .speed = walk_allowance(board, unit),
                          .flies = unit_has_trait(board, unit, TRAIT_FLIES),
                          .scouts = unit_has_trait(board, unit, TRAIT_RECCE),
                          .in_square = unit_in_square(board, unit),
                          .skill = it->profile->skill,
                          .skill_need = unit_skill_need(board, unit),
                          .nerve_need = unit_motivation_need(board, unit),
                          .rep = it->profile->rep};
    FOR_EACH_STAND (stand, board, unit) {
        const struct stand *one = &board->stands[stand];
        piece_add_stand(&piece, stand_type_of(board, one), one->men);
        const struct stand_type *second =
            second_weapon_of(board, stand_type_of(board, one));
        piece.range = greater(piece.range, second == NULL ? 0 : second->range);
    }
    piece.points = price_of_quality(board->scenario, it->profile, piece.points);
    return piece;
}

struct piece piece_of_unit(const struct board *board, int32_t unit)
{
    struct piece piece = piece_from_unit(board, unit);
    piece.spread = lesser(piece.stands - 1, 4) * INCH / 4;
    if (piece.garrison != NONE) {
        const struct box walls = board->terrain[piece.garrison].bounds;
        piece.spread =
            greater(walls.high.x - walls.low.x, walls.high.y - walls.low.y) / 2;
    }
    piece_finish(board, &piece);
    return piece;
}

static struct piece ordinary_platoon(const struct board *board)
{
    const struct rulebook *book = &board->scenario->rulebook;
    const struct stand_type *type = book->types;
    while (type->class != CLASS_INFANTRY && type + 1 < book->types + book->type_count) {
        type++;
    }
    struct piece piece = {.unit = NONE,
                          .garrison = NONE,
                          .full_stands = USUAL_STANDS,
                          .skill = SKILL_TRAINED,
                          .skill_need = 4,
                          .nerve_need = 4,
                          .rep = 4};
    while (piece.stands < USUAL_STANDS) {
        piece_add_stand(&piece, type, type->men);
    }
    return piece;
}

struct piece piece_of_marker(const struct board *board, int32_t marker, int32_t unit)
{
    struct piece piece =
        unit == NONE ? ordinary_platoon(board) : piece_from_unit(board, unit);
    piece.ref = ref_to(REF_MARKER, marker);
    piece.at = board->markers[marker].at;
    piece.speed = marker_longest_move(board);
    piece_finish(board, &piece);
    return piece;
}

struct piece piece_of_stranger(const struct board *board)
{
    struct piece piece = ordinary_platoon(board);
    piece.speed = piece.arms[0].type->move;
    piece_finish(board, &piece);
    return piece;
}

struct piece piece_moved(const struct board *board, const struct piece *piece,
                         struct point to)
{
    struct piece moved = *piece;
    moved.at = to;
    moved.garrison = NONE;
    moved.spread = lesser(piece->spread, INCH);
    moved.status &= ~(uint32_t)(STATUS_DUG_IN | STATUS_GONE_TO_GROUND);
    moved.shelter = shelter_at(board, &moved);
    return moved;
}

struct piece piece_revealed(const struct piece *piece)
{
    struct piece revealed = *piece;
    revealed.ref = unit_ref(piece->unit);
    return revealed;
}

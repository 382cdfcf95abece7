#include "rules/model/fog.h"

#define COPIED(arena, items, count)                                                    \
    arena_copy(arena, items, (size_t)(count), sizeof *(items))

static int32_t *all_none(struct arena *arena, int32_t count)
{
    int32_t *items = ARENA_ARRAY(arena, int32_t, count);
    for (int32_t i = 0; i < count; i++) {
        items[i] = NONE;
    }
    return items;
}

struct fog *fog_new(struct arena *arena, const struct board *board)
{
    struct fog *fog = ARENA_NEW(arena, struct fog);
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        fog->known[knower] = (struct knowledge){
            .stands = ARENA_ARRAY(arena, struct known_stand, board->stand_count),
            .contacts = ARENA_ARRAY(arena, struct contact, board->unit_count),
            .holders = all_none(arena, board->objective_count)};
    }
    fog->watches = ARENA_ARRAY(arena, struct watch, board->unit_count);
    fog->works = ARENA_ARRAY(arena, uint32_t, 0);
    fog->spotters = all_none(arena, board->stand_count);
    return fog;
}

struct fog *fog_copy(struct arena *arena, const struct board *board)
{
    struct fog *fog = COPIED(arena, board->fog, 1);
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        struct knowledge *known = &fog->known[knower];
        known->stands = COPIED(arena, known->stands, board->stand_count);
        known->contacts = COPIED(arena, known->contacts, board->unit_count);
        known->holders = COPIED(arena, known->holders, board->objective_count);
    }
    fog->watches = COPIED(arena, fog->watches, board->unit_count);
    fog->works = COPIED(arena, fog->works, board_works_count(board));
    fog->spotters = COPIED(arena, fog->spotters, board->stand_count);
    return fog;
}

void fog_add_works(struct arena *arena, struct board *board, int32_t side)
{
    const int32_t last = board_works_count(board) - 1;
    uint32_t *works = ARENA_ARRAY(arena, uint32_t, last + 1);
    for (int32_t i = 0; i < last; i++) {
        works[i] = board->fog->works[i];
    }
    works[last] = 1U << (uint32_t)side;
    board->fog->works = works;
}

bool terrain_is_known(const struct board *board, int32_t knower, int32_t piece)
{
    const int32_t works = piece - board->scenario->terrain_count;
    return works < 0 || (board->fog->works[works] >> (uint32_t)knower & 1U) != 0;
}

bool unit_spotted(const struct board *board, int32_t unit)
{
    if (board->fog == NULL || !unit_on_table(board, unit)) {
        return unit_on_table(board, unit);
    }
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_spotted(board, stand)) {
            return true;
        }
    }
    return false;
}

int32_t unit_nearest_spotted(const struct board *board, int32_t unit, struct point at)
{
    const int32_t nearest = unit_nearest_stand(board, unit, at);
    if (nearest == NONE || stand_spotted(board, nearest)) {
        return nearest;
    }
    int32_t best = nearest;
    int64_t least = INT64_MAX;
    FOR_EACH_STAND (stand, board, unit) {
        const int64_t squared = distance_squared(board->stands[stand].at, at);
        if (squared < least && stand_spotted(board, stand)) {
            least = squared;
            best = stand;
        }
    }
    return best;
}

struct point unit_seen_at(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return board->fog == NULL
               ? it->at
               : board->fog->known[other_side(it->side)].contacts[unit].at;
}

bool unit_sets_up_hiding(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return board->scenario->double_blind &&
           (it->profile->hidden ||
            (mission_of(board)->has_ambusher && it->side == board->mission.first));
}

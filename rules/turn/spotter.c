#include "rules/turn/spotter.h"

#include "rules/table/sight.h"

struct search {
    const struct board *board;
    int32_t stand; /* one that has been spotted, and its place */
    struct point at;
    int32_t best;
    int64_t least;
};

/* By sight alone, since the spotting dice are secret. */
static bool has_in_sight(const struct search *search, int32_t unit)
{
    const struct board *board = search->board;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point from = board->stands[stand].at;
        if (within(from, search->at, board_numbers(board)->earshot) ||
            stand_is_flyer(board, stand) || stand_is_flyer(board, search->stand) ||
            sight_between(board, from, search->at)) {
            return true;
        }
    }
    return false;
}

static void consider(struct search *search, int32_t unit)
{
    const int64_t squared = distance_squared(search->board->units[unit].at, search->at);
    if ((squared < search->least ||
         (squared == search->least && unit < search->best)) &&
        unit_on_table(search->board, unit) && has_in_sight(search, unit)) {
        search->best = unit;
        search->least = squared;
    }
}

struct ref spotter_of(const struct board *board, int32_t unit,
                      const struct point *places)
{
    const struct unit *it = &board->units[unit];
    struct search search = {board, NONE, {0, 0}, NONE, INT64_MAX};
    /* The stand is chosen by place, and never by the enemy's list. */
    FOR_EACH_STAND (stand, board, unit) {
        const struct point at =
            places == NULL ? board->stands[stand].at : places[stand - it->first_stand];
        if (stand_spotted(board, stand) &&
            (search.stand == NONE || point_order(at, search.at) < 0)) {
            search.stand = stand;
            search.at = at;
        }
    }
    if (search.stand == NONE) {
        return (struct ref){0};
    }
    /* Trying the last to see it first spares the search all that are farther off. */
    if (board->fog->spotters[search.stand] != NONE) {
        consider(&search, board->stands[board->fog->spotters[search.stand]].unit);
    }
    for (int32_t other = 0; other < board->unit_count; other++) {
        if (board->units[other].side != it->side) {
            consider(&search, other);
        }
    }
    return search.best == NONE ? (struct ref){0} : unit_ref(search.best);
}

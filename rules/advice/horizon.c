#include "rules/advice/horizon.h"

#include "rules/advice/effort.h"
#include "rules/model/unit.h"
#include "rules/table/sight.h"
#include "rules/table/watchers.h"

enum { HORIZON_WORK = 200000000, COARSEST_HORIZON = 4 };

struct sweep_of_eyes {
    const struct board *board;
    struct unit_tree tree;
    int32_t last; /* the stand that saw the last square, which often sees the next */
    int64_t work;
    int64_t each; /* a line of sight costs as much as one across the table */
};

static bool stand_sees(struct sweep_of_eyes *eyes, int32_t stand, struct point at)
{
    return !effort_spend(&eyes->work, eyes->each) ||
           sight_from_stand(eyes->board, stand, at);
}

static bool anyone_sees(struct sweep_of_eyes *eyes, struct point at)
{
    const struct board *board = eyes->board;
    if (eyes->last != NONE && stand_sees(eyes, eyes->last, at)) {
        return true;
    }
    struct scan scan =
        scan_begin(board, &eyes->tree, box_around(at, 0), ANY_DISTANCE, false);
    for (int32_t unit = scan_next(&scan); unit != NONE; unit = scan_next(&scan)) {
        FOR_EACH_STAND (stand, board, unit) {
            if (stand_sees(eyes, stand, at)) {
                eyes->last = stand;
                return true;
            }
        }
    }
    return false;
}

/* Takes larger squares if small ones are too much work. */
struct sight_map horizon_of(struct arena *arena, const struct view *view,
                            int32_t squares)
{
    const struct board *board = &view->game.board;
    if (!view_is_blind(view) || view->side == NONE || board->phase != PHASE_BATTLE) {
        return (struct sight_map){0};
    }
    const struct point size = board->scenario->size;
    struct index_list own = {0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == view->side && unit_on_table(board, unit)) {
            *ARENA_PUSH(arena, own.items, own.count) = unit;
        }
    }
    struct sweep_of_eyes eyes = {.board = board,
                                 .tree = unit_tree_build(arena, board, own),
                                 .last = NONE,
                                 .each =
                                     effort_of_line(board, (struct point){0, 0}, size,
                                                    KINDS_OPAQUE | KINDS_LEAFY)};
    for (; squares >= COARSEST_HORIZON; squares /= 2) {
        struct sight_map map = sight_map_new(arena, board, squares);
        bool sees_all = true;
        eyes.work = HORIZON_WORK;
        for (int32_t i = 0; i < map.columns * map.rows && eyes.work >= 0; i++) {
            map.seen[i] = anyone_sees(&eyes, sight_map_middle(&map, board, i));
            sees_all &= map.seen[i];
        }
        if (eyes.work >= 0) {
            map.step = sees_all ? 0 : map.step;
            return map;
        }
    }
    return (struct sight_map){0};
}

#include "rules/turn/discoveries.h"

#include "rules/table/sight.h"
#include "rules/table/terrain_index.h"
#include "rules/turn/lookout.h"

static bool side_sees(struct turn *turn, int32_t side, struct point at)
{
    const struct board *board = turn->board;
    struct scan scan = scan_begin(board, lookout_watchers(turn, side),
                                  box_around(at, 0), ANY_DISTANCE, false);
    for (int32_t unit = scan_next(&scan); unit != NONE; unit = scan_next(&scan)) {
        FOR_EACH_STAND (stand, board, unit) {
            if (within(board->stands[stand].at, at, board_numbers(board)->earshot) ||
                sight_from_stand(board, stand, at)) {
                return true;
            }
        }
    }
    return false;
}

void discoveries_show_works(struct turn *turn, int32_t side, int32_t piece)
{
    const struct board *board = turn->board;
    if (!terrain_is_known(board, side, piece)) {
        const struct box box = board->terrain[piece].bounds;
        board->fog->works[piece - board->scenario->terrain_count] |= 1U
                                                                     << (uint32_t)side;
        turn->vigil->knows_more_works = true;
        turn_tell_side(turn, side,
                       (struct event){.kind = EVENT_WORKS_SEEN,
                                      .terrain = ref_to(REF_TERRAIN, piece),
                                      .at = point_between(box.low, box.high)});
    }
}

static bool side_sees_piece(struct turn *turn, int32_t side,
                            const struct terrain *piece)
{
    for (int32_t i = 0; i < piece->outline.count; i++) {
        if (side_sees(turn, side, piece->outline.points[i])) {
            return true;
        }
    }
    return side_sees(turn, side, point_between(piece->bounds.low, piece->bounds.high));
}

void discoveries_look(struct turn *turn)
{
    const struct board *board = turn->board;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t piece = board->scenario->terrain_count;
             piece < board->terrain_count; piece++) {
            if (!terrain_is_known(board, side, piece) &&
                side_sees_piece(turn, side, &board->terrain[piece])) {
                discoveries_show_works(turn, side, piece);
            }
        }
        uint32_t *heaps = &board->fog->known[side].heaps;
        *heaps = 0;
        for (int32_t i = 0; i < board->mission.heap_count; i++) {
            *heaps |= side_sees(turn, side, board->mission.heaps[i].at)
                          ? 1U << (uint32_t)i
                          : 0;
        }
    }
}

void discoveries_index(struct turn *turn)
{
    const struct board *board = turn->board;
    if (board_works_count(board) == 0 ||
        (!turn->vigil->knows_more_works &&
         board->turns_taken[0] + board->turns_taken[1] > 0)) {
        return;
    }
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        struct terrain *terrain =
            ARENA_ARRAY(turn->arena, struct terrain, board->terrain_count);
        struct board known = *board;
        known.terrain = terrain;
        known.terrain_count = 0;
        for (int32_t piece = 0; piece < board->terrain_count; piece++) {
            if (terrain_is_known(board, knower, piece)) {
                terrain[known.terrain_count++] = board->terrain[piece];
            }
        }
        board->fog->known[knower].terrain_index =
            terrain_index_build(turn->arena, &known);
    }
}

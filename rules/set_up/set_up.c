#include "rules/set_up/set_up.h"

#include "rules/model/unit.h"
#include "rules/set_up/reserves.h"

static bool has_markers(const struct board *board, int32_t side, bool unplaced_only)
{
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].side == side &&
            (!unplaced_only || board->markers[i].state == MARKER_UNPLACED)) {
            return true;
        }
    }
    return false;
}

static int32_t step_side(const struct board *board, struct set_up_step step)
{
    const int32_t first = board->mission.first;
    /* Markers go down last, so their owner deploys last too, and saves a mail. */
    const bool swapped = mission_of(board)->hiders_deploy_last &&
                         has_markers(board, other_side(first), false) &&
                         !has_markers(board, first, false);
    return step.firsts != swapped ? first : other_side(first);
}

static bool has_objectives_to_place(const struct board *board, int32_t side)
{
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (!board->objectives[i].placed && objective_placer(board, i) == side) {
            return true;
        }
    }
    return false;
}

static bool has_works_to_place(const struct board *board, int32_t side)
{
    for (int32_t works = 0; works < WORKS_COUNT; works++) {
        if (board->mission.works_left[side][works] > 0) {
            return true;
        }
    }
    return false;
}

static bool unit_awaits(const struct board *board, int32_t unit, enum set_up_task task)
{
    const enum presence presence = board->units[unit].presence;
    if (task == TASK_RECCE) {
        return (presence == PRESENCE_UNPLACED || presence == PRESENCE_ON_TABLE) &&
               unit_has_trait(board, unit, TRAIT_RECCE);
    }
    const bool may_take_road =
        presence == PRESENCE_RESERVE && reserve_first_road(board, unit) != NONE;
    if (task == TASK_ROADS) {
        return may_take_road && board->units[unit].mission.road.kind == REF_NOTHING;
    }
    return presence == PRESENCE_UNPLACED || may_take_road;
}

static bool has_units_awaiting(const struct board *board, int32_t side,
                               enum set_up_task task)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == side && unit_awaits(board, unit, task)) {
            return true;
        }
    }
    return false;
}

/* That a side has a turn for them must not betray its recce troops or its reserves. */
static bool blind_task_is_due(const struct board *board, int32_t side,
                              enum set_up_task task)
{
    if (task != TASK_DEPLOY) {
        return task == TASK_RECCE || board->scenario->sides[side].terms.late_roads;
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == side &&
            board->units[unit].presence == PRESENCE_UNPLACED) {
            return true;
        }
    }
    return false;
}

static bool task_is_due(const struct board *board, int32_t side, enum set_up_task task)
{
    if (board->scenario->double_blind &&
        (task == TASK_DEPLOY || task == TASK_RECCE || task == TASK_ROADS)) {
        return blind_task_is_due(board, side, task);
    }
    switch (task) {
    case TASK_OBJECTIVES:
        return has_objectives_to_place(board, side);
    case TASK_WORKS:
        return has_works_to_place(board, side);
    case TASK_MARKERS:
        return has_markers(board, side, true);
    case TASK_DEPLOY:
    case TASK_RECCE:
        return has_units_awaiting(board, side, task);
    case TASK_ROADS:
        return board->scenario->sides[side].terms.late_roads &&
               has_units_awaiting(board, side, task);
    default:
        return true;
    }
}

void set_up_advance(struct board *board)
{
    struct mission_state *state = &board->mission;
    const struct set_up_step *steps = mission_of(board)->steps;
    state->set_up_work = 0;
    for (; steps[state->set_up_step].task != TASK_COUNT; state->set_up_step++) {
        const struct set_up_step step = steps[state->set_up_step];
        const int32_t side = step_side(board, step);
        if (!task_is_due(board, side, step.task)) {
            continue;
        }
        if (state->set_up_work != 0 && side != board->to_move) {
            break;
        }
        board->to_move = side;
        state->set_up_work |= 1U << (uint32_t)step.task;
    }
    board->phase = state->set_up_work != 0 ? PHASE_SET_UP : PHASE_BATTLE;
    if (board->phase == PHASE_BATTLE) {
        board->to_move = state->first;
    }
}

void set_up_play(struct order_batch *batch)
{
    static void (*const TASKS[])(struct order_batch *) = {
        [TASK_EDGE] = edge_choose,
        [TASK_SHIFT] = terrain_shift,
        [TASK_OBJECTIVES] = objectives_place,
        [TASK_WORKS] = works_place,
        [TASK_DEPLOY] = units_deploy,
        [TASK_MARKERS] = markers_place,
        [TASK_ROADS] = roads_declare};
    for (size_t task = 0; task < COUNT_OF(TASKS); task++) {
        if (TASKS[task] != NULL &&
            set_up_includes(batch->board, (enum set_up_task)task)) {
            TASKS[task](batch);
        }
    }
}

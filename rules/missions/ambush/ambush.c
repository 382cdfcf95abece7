#include "rules/missions/ambush/ambush.h"

#include "rules/model/unit.h"
#include "rules/set_up/set_up.h"

static const struct set_up_step STEPS[] = {
    {true, TASK_EDGE},   {true, TASK_SHIFT},   {true, TASK_WORKS},
    {false, TASK_WORKS}, {false, TASK_DEPLOY}, {false, TASK_MARKERS},
    {true, TASK_DEPLOY}, {true, TASK_MARKERS}, {true, TASK_ROADS},
    {false, TASK_ROADS}, {true, TASK_COUNT}};

static bool is_scoring_unit(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return it->side != board->mission.first && it->profile->role == ROLE_TROOPS;
}

static bool got_through(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    const int32_t standing = it->presence == PRESENCE_MOUNTED ? it->transport : unit;
    const struct region goal = goal_region(board);
    if (!unit_on_table(board, standing)) {
        return false;
    }
    FOR_EACH_STAND (stand, board, standing) {
        if (region_contains(&goal, board->stands[stand].at)) {
            return true;
        }
    }
    return false;
}

static void award_column_point(struct turn *turn, int32_t unit, enum reason outcome,
                               bool telling)
{
    const int32_t ambusher = turn->board->mission.first;
    const int32_t side =
        outcome == REASON_GOT_THROUGH ? other_side(ambusher) : ambusher;
    turn->board->score[side]++;
    if (telling) {
        turn_tell(turn, (struct event){.kind = EVENT_COLUMN_SCORE,
                                       .unit = unit_ref(unit),
                                       .side = side_ref(side),
                                       .outcome = outcome});
    }
}

static void score_column(struct turn *turn, bool telling)
{
    struct board *board = turn->board;
    board->score[0] = board->mission.points_ruled[0];
    board->score[1] = board->mission.points_ruled[1];
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (!is_scoring_unit(board, unit)) {
            continue;
        }
        /* A unit that is still hidden scores, but is not named. */
        const bool named = telling && board->units[unit].presence != PRESENCE_HIDDEN;
        const bool through = got_through(board, unit);
        if (board->units[unit].mission.was_destroyed) {
            award_column_point(turn, unit, REASON_LOST_ON_THE_WAY, named);
        } else if (!through) {
            award_column_point(turn, unit, REASON_FELL_SHORT, named);
        }
        if (through) {
            award_column_point(turn, unit, REASON_GOT_THROUGH, named);
        }
    }
}

static void take_stock(struct turn *turn)
{
    if (turn->board->phase == PHASE_BATTLE) {
        score_column(turn, false);
    }
}

static void final_score(struct turn *turn)
{
    score_column(turn, true);
}

const struct mission ambush_mission = {
    .name = "ambush",
    .steps = STEPS,
    .first_role = "lies in ambush",
    .edges = EDGES_SHORT,
    .depth_divisor = 2,
    .has_ambusher = true,
    .has_goal = true,
    .take_stock = take_stock,
    .final_score = final_score,
};

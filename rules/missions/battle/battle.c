#include "rules/missions/battle/battle.h"

#include "rules/missions/victory.h"
#include "rules/set_up/set_up.h"

static const struct set_up_step STEPS[] = {
    {false, TASK_WORKS}, {false, TASK_DEPLOY}, {true, TASK_WORKS},
    {true, TASK_DEPLOY}, {true, TASK_MARKERS}, {false, TASK_MARKERS},
    {false, TASK_ROADS}, {true, TASK_ROADS},   {true, TASK_COUNT}};

static void count_objectives(struct turn *turn)
{
    if (turn->board->scenario->terms.scores_each_turn) {
        return;
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        turn->board->score[side] = objectives_worth(turn->board, side) +
                                   turn->board->mission.points_ruled[side];
    }
}

const struct mission battle_mission = {
    .name = "battle",
    .steps = STEPS,
    .first_role = "moves first",
    .edges = EDGES_GIVEN,
    .hiders_deploy_last = true,
    .counts_objectives = true,
    .take_stock = count_objectives,
    .final_score = victory_score_end,
};

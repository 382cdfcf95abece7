#include "rules/engine/resolve.h"

#include "rules/base/limits.h"
#include "rules/engine/pressing.h"
#include "rules/missions/mission.h"
#include "rules/missions/victory.h"
#include "rules/view/numbering.h"
#include "rules/model/unit.h"
#include "rules/movement/digging.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/model/stand_grid.h"
#include "rules/turn/contacts.h"
#include "rules/turn/transport.h"
#include "rules/engine/admit.h"
#include "rules/combat/fire.h"
#include "rules/combat/mines.h"
#include "rules/combat/morale.h"
#include "rules/combat/overwatch.h"
#include "rules/weapons/smoke.h"

/* NULL if all is well. */
static const char *board_fault(const struct board *board)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *checked = &board->units[unit];
        const bool on_table = checked->presence == PRESENCE_ON_TABLE;
        if (on_table && unit_first_stand(board, unit) == NONE) {
            return "a unit on the table has no stands";
        }
        if (checked->presence == PRESENCE_MOUNTED &&
            (checked->transport == NONE || !unit_on_table(board, checked->transport))) {
            return "a mounted unit has no transport";
        }
        FOR_EACH_STAND (stand, board, unit) {
            if (on_table != (board->grid->entries[stand].list != NONE)) {
                return "the index of stands is out of step";
            }
            if (on_table && !ground_on_table(board, board->stands[stand].at)) {
                return "a stand is off the table";
            }
        }
    }
    return NULL;
}

static struct roll_list rolls_kept(struct arena *arena, struct roll_list rolls)
{
    rolls.items =
        arena_copy(arena, rolls.items, (size_t)rolls.count, sizeof *rolls.items);
    return rolls;
}

/* Frees its scratch: a game is loaded by playing all its turns in one arena. */
static struct resolution turn_finish(const struct turn *turn)
{
    struct arena *arena = turn->arena;
    struct resolution resolution = {
        .game = *turn->game,
        .events = {arena_copy(arena, turn->events.items, (size_t)turn->events.count,
                              sizeof(struct event)),
                   turn->events.count},
        .rolls = {rolls_kept(arena, turn->rolls[STREAM_OPEN]),
                  rolls_kept(arena, turn->rolls[STREAM_SECRET])},
        .fault = turn->fault != NULL ? turn->fault : board_fault(turn->board),
    };
    if (turn->vigil != NULL) {
        resolution.all_rolls = rolls_kept(arena, turn->vigil->rolls);
        resolution.chronicles = arena_copy(arena, turn->vigil->chronicles, KNOWER_COUNT,
                                           sizeof *resolution.chronicles);
    }
    if (resolution.fault == NULL && turn_rolls_to_tell(turn) > 0) {
        resolution.fault = "an open roll belongs to no event";
    }
    arena_free(turn->scratch);
    return resolution;
}

static void units_create(struct arena *arena, struct board *board)
{
    const struct scenario *scenario = board->scenario;
    board->unit_count = scenario->unit_count;
    board->units = ARENA_ARRAY(arena, struct unit, board->unit_count);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit_profile *profile = &scenario->units[unit];
        const int32_t side = scenario->seats[profile->seat].side;
        board->units[unit] = (struct unit){.profile = profile,
                                           .side = side,
                                           .presence = PRESENCE_UNPLACED,
                                           .first_stand = board->stand_count,
                                           .stand_count = profile->stand_count,
                                           .facing = side_facing(board, side),
                                           .heading = side_facing(board, side),
                                           .formation = profile->formation,
                                           .status = profile->status,
                                           .garrison = NONE,
                                           .transport = NONE};
        board->stand_count += profile->stand_count;
    }
    board->stands = ARENA_ARRAY(arena, struct stand, board->stand_count);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        for (int32_t i = 0; i < it->stand_count; i++) {
            board->stands[it->first_stand + i] =
                (struct stand){.unit = unit, .type = it->profile->stand_types[i]};
        }
        unit_revive(board, unit, it->stand_count);
    }
}

/* A scenario may start units in contact, and one too close to another gives way. */
const char *unit_deploy(struct board *board, int32_t unit)
{
    const struct unit_profile *profile = board->units[unit].profile;
    const struct siting siting = {
        .at = profile->at, .reach = 3 * INCH, .room = {.keep_off = STAND_SPACING}};
    if (!profile->placed || (profile->hidden && !board->scenario->double_blind)) {
        return NULL;
    }
    if (profile->garrison != NONE) {
        unit_garrison(board, unit, profile->garrison);
        return NULL;
    }
    if (room_refusal(board, unit_ref(unit), profile->at, &siting.room).reason ==
        REASON_IMPASSABLE) {
        return ground_is(board, profile->at, TERRAIN_BUILDING)
                   ? "a unit's \"at\" is inside a building: use \"garrison\""
                   : "a unit's \"at\" is on impassable ground";
    }
    return unit_set_down(board, unit, &siting).reason == REASON_NONE
               ? NULL
               : "a unit has no room at its \"at\"";
}

static void objectives_lay(struct arena *arena, struct board *board)
{
    board->objective_count = board->scenario->objective_count;
    board->objectives = ARENA_ARRAY(arena, struct objective, board->objective_count);
    for (int32_t i = 0; i < board->objective_count; i++) {
        const struct objective_plan *plan = &board->scenario->objectives[i];
        board->objectives[i] =
            (struct objective){plan->name, plan->placed, plan->at, NONE};
    }
}

struct game game_lay_out(struct arena *arena, const struct scenario *scenario)
{
    struct game game = {
        .board = {.scenario = scenario,
                  .revision = scenario->revision,
                  .phase = PHASE_SET_UP,
                  .to_move = scenario->first,
                  .edges = {scenario->sides[0].edge, scenario->sides[1].edge},
                  .winner = NONE}};
    struct board *board = &game.board;
    board_set_terrain(arena, board, scenario->terrain, scenario->terrain_count);
    objectives_lay(arena, board);
    units_create(arena, board);
    board->grid = grid_new(arena, board);
    game.secrets.units = ARENA_ARRAY(arena, struct unit_secrets, board->unit_count);
    return game;
}

struct resolution game_create(struct arena *arena, const struct scenario *scenario,
                              const struct dice *dice)
{
    struct game game = game_lay_out(arena, scenario);
    struct board *board = &game.board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const char *fault = unit_deploy(board, unit);
        if (fault != NULL) {
            return (struct resolution){
                .game = game, .fault = fault, .misplaced = board->units[unit].profile};
        }
    }
    board->fog = scenario->double_blind ? fog_new(arena, board) : NULL;
    struct turn turn = turn_begin_with(arena, arena_new(), &game, dice);
    mission_create(&turn);
    contacts_end_turn(&turn);
    victory_reckon(&turn);
    return turn_finish(&turn);
}

static void turn_fight(struct turn *turn)
{
    contacts_look(turn);
    overwatch_step(turn);
    pressing_step(turn);
    turn->step = STEP_FIRE;
    fire_step(turn);
    smoke_step(turn);
    contacts_look(turn);
    turn->step = STEP_ASSAULT;
    const int32_t told = turn->events.count;
    combat_of(turn->board)->assault_step(turn);
    mines_go_off(turn);
    if (turn->events.count > told) {
        contacts_look(turn);
    }
    turn->step = STEP_MORALE;
    morale_step(turn);
    mines_go_off(turn);
    turn->step = STEP_END;
    gone_to_ground_step(turn);
    overwatch_prepare(turn);
    smoke_clear(turn);
}

/* A journey ends when its unit or marker leaves the table. */
static void journeys_prune(struct game *game)
{
    for (int32_t unit = 0; unit < game->board.unit_count; unit++) {
        if (!unit_on_table(&game->board, unit)) {
            game->secrets.units[unit].journey = (struct journey){0};
        }
    }
    for (int32_t marker = 0; marker < game->board.marker_count; marker++) {
        if (game->board.markers[marker].state != MARKER_ON_TABLE) {
            game->secrets.markers[marker].journey = (struct journey){0};
        }
    }
}

struct resolution game_resolve(struct arena *arena, const struct game *before,
                               const struct turn_orders *orders,
                               const struct dice *dice)
{
    if (before->board.phase == PHASE_OVER || before->board.turn >= LIMIT_TURNS) {
        return (struct resolution){.game = *before, .fault = "the game is over"};
    }
    struct game game = game_copy(arena, before);
    game.board.turn++;
    struct turn turn = turn_begin_with(arena, arena_new(), &game, dice);
    turn.time_up = orders->time_up;
    turn_expect_events(&turn, 2 * orders->orders.count); /* a deed and its upshot */
    if (!mission_ends_early(&turn, orders)) {
        turn_admit(&turn, game.board.fog == NULL
                              ? orders->orders
                              : orders_in_truth(arena, &game.board, orders->orders));
        turn_open(&turn);
        if (game.board.phase == PHASE_BATTLE) {
            turn_fight(&turn);
        }
        journeys_prune(&game);
        mission_turn_end(&turn);
        transports_carry(&game.board);
        contacts_end_turn(&turn);
        victory_reckon(&turn);
    }
    return turn_finish(&turn);
}

struct resolution game_rule(struct arena *arena, const struct game *before,
                            int32_t number, const struct ruling *ruling,
                            struct ruling_refusal *refusal)
{
    struct game game = game_copy(arena, before);
    game.board.turn = number;
    struct turn turn = turn_begin_with(arena, arena_new(), &game, NULL);
    *refusal = ruling_apply(&turn, ruling);
    turn.fault = refusal->cause;
    journeys_prune(&game);
    return turn_finish(&turn);
}

/* What must hold of any game, whatever the orders. GAMES=N in the environment plays
 * more of each scenario. */
#include <stdio.h>
#include <stdlib.h>

#include "daemon/bot/random_orders.h"
#include "daemon/config/library.h"
#include "parser/stored/canonical.h"
#include "parser/text/text.h"
#include "rules/view/numbering.h"
#include "rules/base/limits.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/turn/turn.h"
#include "tests/support/table.h"
#include "rules/engine/resolve.h"
#include "rules/engine/admit.h"

/* One turn of one game. */
struct trial {
    struct table table; /* holds the turn's result */
    const char *name;
    uint64_t seed;
    struct resolution before;
    struct view view;
    struct turn_orders orders;
    struct scratch_dice dice; /* as they were before the turn */
};

static void require(const struct trial *trial, bool holds, int32_t unit,
                    const char *what)
{
    if (!holds) {
        const struct table *table = &trial->table;
        printf("%s", canonical_write(table->arena, table->scenario, &trial->orders));
        table_print(table);
        fail_msg("%s, seed %d, turn %d, %s: %s", trial->name, (int)trial->seed,
                 table->board->turn,
                 unit == NONE ? "the turn" : table->scenario->units[unit].name, what);
    }
}

static void stands_keep_apart(const struct trial *trial, int32_t stand)
{
    const struct board *board = trial->table.board;
    const struct stand *own = &board->stands[stand];
    for (const struct stand *other = board->stands; other < own; other++) {
        const bool indoors =
            board->units[own->unit].garrison != NONE &&
            board->units[own->unit].garrison == board->units[other->unit].garrison;
        if (other->men > 0 && unit_on_table(board, other->unit) && !indoors) {
            const bool apart = distance_squared(own->at, other->at) >=
                               (int64_t)STAND_SPACING * STAND_SPACING;
            require(trial, apart, own->unit,
                    apart ? ""
                          : string_format(trial->table.arena,
                                          "a stand overlaps one of %s",
                                          board->units[other->unit].profile->name));
        }
    }
}

static void stands_stand_legally(const struct trial *trial)
{
    const struct board *board = trial->table.board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (!unit_on_table(board, unit)) {
            continue;
        }
        const int32_t building = board->units[unit].garrison;
        FOR_EACH_STAND (stand, board, unit) {
            const struct point at = board->stands[stand].at;
            require(trial, ground_on_table(board, at), unit,
                    "a stand is off the table");
            require(trial,
                    building != NONE ? terrain_covers(&board->terrain[building], at)
                                     : ground_passable(board, at) ||
                                           unit_has_trait(board, unit, TRAIT_FLIES),
                    unit, "a stand is on impassable ground");
            stands_keep_apart(trial, stand);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        require(trial,
                board->markers[i].state != MARKER_ON_TABLE ||
                    ground_passable(board, board->markers[i].at) ||
                    (marker_building(board, i) != NONE &&
                     building_garrison(board, marker_building(board, i)) == NONE),
                NONE, "a marker is on impassable ground");
    }
}

/* The events of one step, or with a negative `step` of any, that name a unit. */
static int32_t mentions(const struct trial *trial, int32_t unit, int32_t step)
{
    const struct event_list *events = &trial->table.last.events;
    int32_t count = 0;
    for (int32_t i = 0; i < events->count; i++) {
        const struct event *event = &events->items[i];
        count += (step < 0 || (int32_t)event->step == step) &&
                 (ref_equals(event->unit, unit_ref(unit)) ||
                  ref_equals(event->target, unit_ref(unit)));
    }
    return count;
}

static bool was_restored(const struct trial *trial, int32_t unit)
{
    for (int32_t i = 0; i < trial->orders.orders.count; i++) {
        const struct order *order = &trial->orders.orders.items[i];
        if (order->kind == ORDER_RESTORE && order->subject.index == unit) {
            return true;
        }
    }
    return false;
}

static void the_dead_stay_dead(const struct trial *trial)
{
    const struct board *before = &trial->before.game.board;
    const struct board *after = trial->table.board;
    for (int32_t stand = 0; stand < after->stand_count; stand++) {
        const int32_t unit = after->stands[stand].unit;
        if (after->stands[stand].men <= before->stands[stand].men) {
            continue;
        }
        const bool by_rule =
            after->scenario->sides[after->units[unit].side].terms.sustained_attack ||
            (after->scenario->terms.mission->has_fortunes &&
             (was_restored(trial, unit) || !unit_on_table(before, unit)));
        require(trial, by_rule && mentions(trial, unit, -1) > 0, unit,
                "men came back from the dead");
    }
}

static void stands_stay_within(const struct trial *trial, const struct board *from,
                               const struct board *to, int32_t unit, int32_t limit)
{
    if (!unit_on_table(from, unit) || !unit_on_table(to, unit)) {
        return;
    }
    FOR_EACH_STAND (stand, to, unit) {
        require(trial, within(from->stands[stand].at, to->stands[stand].at, limit),
                unit, "a stand moved too far");
    }
}

/* An ordinary move ends no nearer an enemy than 2, or than it began. */
static void a_move_keeps_its_distance(const struct trial *trial,
                                      const struct board *from, const struct board *to,
                                      int32_t unit)
{
    FOR_EACH_STAND (stand, to, unit) {
        const struct index_list near =
            stands_in_box(trial->table.arena, to, other_side(to->units[unit].side),
                          box_around(to->stands[stand].at, 2 * INCH));
        for (int32_t i = 0; i < near.count; i++) {
            const struct stand *enemy = &to->stands[near.items[i]];
            require(trial,
                    !unit_on_table(from, enemy->unit) ||
                        !stand_blocks(to, near.items[i],
                                      unit_has_trait(to, unit, TRAIT_FLIES)) ||
                        !within(to->stands[stand].at, enemy->at, 2 * INCH - 1) ||
                        distance_squared(to->stands[stand].at, enemy->at) >=
                            distance_squared(from->stands[stand].at, enemy->at),
                    unit, "a move came within 2 of the enemy");
        }
    }
}

static bool has_event(const struct turn *turn, enum event_kind kind, int32_t unit)
{
    for (int32_t i = 0; i < turn->events.count; i++) {
        if (turn->events.items[i].kind == kind &&
            ref_equals(turn->events.items[i].unit, unit_ref(unit))) {
            return true;
        }
    }
    return false;
}

/* After the move step, which took the unit `from` another board. */
static void no_stand_comes_onto_mines_or_wire_unrolled(const struct trial *trial,
                                                       const struct board *from,
                                                       const struct turn *turn,
                                                       int32_t unit)
{
    const struct board *to = turn->board;
    if (!unit_on_table(from, unit) || !unit_on_table(to, unit) ||
        unit_has_trait(to, unit, TRAIT_FLIES)) {
        return;
    }
    FOR_EACH_STAND (stand, to, unit) {
        const uint32_t hazards = KINDS_MINED | KIND_BIT(TERRAIN_WIRE);
        const uint32_t entered = ground_kinds(to, to->stands[stand].at, hazards) &
                                 ~ground_kinds(to, from->stands[stand].at, hazards);
        require(trial,
                (entered & KINDS_MINED) == 0 || has_event(turn, EVENT_MINES, unit),
                unit, "a stand came onto mines with no roll");
        require(trial,
                (entered & KIND_BIT(TERRAIN_WIRE)) == 0 || !unit_has_troops(to, unit) ||
                    has_event(turn, EVENT_OBSTACLE, unit),
                unit, "a stand came onto wire with no check");
    }
}

static struct order_list true_orders(const struct trial *trial)
{
    const struct board *board = &trial->before.game.board;
    return board->scenario->double_blind
               ? orders_in_truth(trial->table.arena, board, trial->orders.orders)
               : trial->orders.orders;
}

/* Plays the move step again alone, to see the board before and after it. */
static void no_stand_moves_too_far(const struct trial *trial)
{
    struct arena *arena = trial->table.arena;
    struct scratch_dice scratch = trial->dice;
    const struct dice dice = scratch_as_dice(&scratch);
    struct game game = game_copy(arena, &trial->before.game);
    game.board.turn++;
    struct turn turn = turn_begin(arena, &game, &dice);
    turn_admit(&turn, true_orders(trial));
    const struct game placed = game_copy(arena, &game);
    turn_open(&turn);
    for (int32_t unit = 0; unit < game.board.unit_count; unit++) {
        const struct conduct *conduct = &turn.conduct[unit];
        const int32_t speed = unit_speed(&placed.board, unit);
        const int32_t allowance =
            speed * (conduct->force_marched ? 3 : 1) + (conduct->ran ? 6 * INCH : 0);
        stands_stay_within(trial, &placed.board, &game.board, unit,
                           game.board.units[unit].side == turn.side ? allowance : 0);
        no_stand_comes_onto_mines_or_wire_unrolled(trial, &placed.board, &turn, unit);
        const struct order *move = conduct->orders[SLOT_MOVE];
        if (move != NULL && order_travels(move->kind) &&
            unit_on_table(&placed.board, unit)) {
            a_move_keeps_its_distance(trial, &placed.board, &game.board, unit);
        }
        /* Each later move, a charge at the longest, is told in an event. */
        const int32_t moves =
            mentions(trial, unit, STEP_ASSAULT) + mentions(trial, unit, STEP_MORALE);
        if (game.board.phase == PHASE_BATTLE &&
            mentions(trial, unit, STEP_START) == 0) {
            stands_stay_within(
                trial, &game.board, trial->table.board, unit,
                moves * greater(9 * INCH, unit_speed(trial->table.board, unit)));
        }
    }
}

/* The receipt, made from a view, accepts just what the turn does with every secret. */
static void the_check_admits_as_the_turn_does(const struct trial *trial,
                                              const struct outlook *outlooks)
{
    struct arena *arena = trial->table.arena;
    const struct order_list orders = trial->orders.orders;
    struct game game = game_copy(arena, &trial->before.game);
    game.board.turn++;
    struct turn turn = turn_begin(arena, &game, NULL);
    turn.outlooks = ARENA_ARRAY(arena, struct outlook, orders.count);
    turn_admit(&turn, true_orders(trial));
    for (int32_t i = 0; i < orders.count; i++) {
        const enum reason refusal = turn.outlooks[i].refusal.reason;
        if (refusal != REASON_NONE && refusal != outlooks[i].refusal.reason) {
            require(trial, false, NONE,
                    string_format(
                        arena, "the turn, unlike the check, refused \"%s\" as %s",
                        canonical_order(arena, trial->table.scenario, &orders.items[i]),
                        reason_name(refusal)));
        }
    }
}

/* Until a die is rolled or a marker met, each move goes just where the receipt said. */
static void moves_end_as_foretold(const struct trial *trial,
                                  const struct outlook *outlooks)
{
    const struct event_list *events = &trial->table.last.events;
    for (int32_t e = 0; e < events->count; e++) {
        const struct event *event = &events->items[e];
        if (event->roll_count > 0 || event->step > STEP_MOVE ||
            event->reason == REASON_MARKER_NEAR) {
            return;
        }
        for (int32_t i = 0; event->kind == EVENT_MOVE && i < trial->orders.orders.count;
             i++) {
            const struct order *order = &trial->orders.orders.items[i];
            const struct path path = outlooks[i].path;
            if (order_travels(order->kind) && ref_equals(order->subject, event->unit) &&
                outlooks[i].refusal.reason == REASON_NONE) {
                require(trial,
                        path.count > 0 &&
                            point_equals(path.points[path.count - 1], event->to),
                        order->subject.index,
                        "a move did not end where the check said");
            }
        }
    }
}

static void it_replays_from_its_text(const struct trial *trial, struct game *replayed)
{
    const struct table *table = &trial->table;
    struct fault fault = {""};
    struct turn_orders orders = {0};
    const char *text = canonical_write(table->arena, table->scenario, &trial->orders);
    require(trial, canonical_read(table->arena, table->scenario, text, &orders, &fault),
            NONE, fault.message);
    struct scratch_dice scratch = trial->dice;
    const struct dice dice = scratch_as_dice(&scratch);
    const struct resolution again =
        game_resolve(table->arena, replayed, &orders, &dice);
    const struct board *board = &again.game.board;
    require(trial,
            again.events.count == table->last.events.count &&
                again.rolls[STREAM_OPEN].count ==
                    table->last.rolls[STREAM_OPEN].count &&
                board->winner == table->board->winner &&
                memcmp(board->stands, table->board->stands,
                       sizeof *board->stands * (size_t)board->stand_count) == 0,
            NONE, "the replay differs");
    *replayed = again.game;
}

static void play_a_turn(struct trial *trial, struct scratch_dice *scratch,
                        struct game *replayed)
{
    struct table *table = &trial->table;
    trial->before = table->last;
    trial->view = view_for(table->arena, &table->last,
                           table->scenario->sides[table->board->to_move].first_seat);
    /* Every other game has only orders that a receipt would keep. */
    trial->orders.orders =
        trial->seed % 2 == 0 ? random_orders(table->arena, &trial->view, scratch)
                             : random_legal_orders(table->arena, &trial->view, scratch);
    const struct outlook *outlooks =
        orders_check(table->arena, &trial->view, trial->orders.orders);
    trial->dice = *scratch;
    const struct dice dice = scratch_as_dice(scratch);
    table->last =
        game_resolve(table->arena, &trial->before.game, &trial->orders, &dice);
    require(trial, table->last.fault == NULL, NONE, table->last.fault);
    stands_stand_legally(trial);
    the_dead_stay_dead(trial);
    no_stand_moves_too_far(trial);
    the_check_admits_as_the_turn_does(trial, outlooks);
    if (!table->scenario->double_blind) {
        moves_end_as_foretold(trial, outlooks);
    }
    it_replays_from_its_text(trial, replayed);
}

static void play_a_game(const char *name, const struct scenario *scenario,
                        uint64_t seed)
{
    struct arena *arena = arena_new();
    struct scratch_dice scratch = {seed};
    const struct dice dice = scratch_as_dice(&scratch);
    struct trial trial = {
        .table = {arena, scenario, game_create(arena, scenario, &dice), NULL},
        .name = name,
        .seed = seed};
    trial.table.board = &trial.table.last.game.board;
    require(&trial, trial.table.last.fault == NULL, NONE, trial.table.last.fault);
    stands_stand_legally(&trial);
    struct game replayed = game_copy(arena, &trial.table.last.game);
    while (trial.table.board->phase != PHASE_OVER) {
        require(&trial,
                trial.table.board->turns_taken[trial.table.board->to_move] <
                        scenario->turns_each &&
                    trial.table.board->turn < 2 * scenario->turns_each + 20,
                NONE, "the game does not end");
        play_a_turn(&trial, &scratch, &replayed);
    }
    arena_free(arena);
}

static void play_games(const char *name, const struct scenario *scenario)
{
    const char *asked = getenv("GAMES");
    const uint64_t games = asked == NULL ? 10 : strtoull(asked, NULL, 10);
    for (uint64_t seed = 0; seed < games; seed++) {
        play_a_game(name, scenario, seed);
    }
}

static void every_shipped_scenario_holds(void **state)
{
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        play_games(*name, table_load(*state, *name)->scenario);
    }
}

static void every_example_holds(void **state)
{
    static const char *const names[] = {"bridge", "lane", "farm", "charge", "club"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = string_format(*state, "tests/scenarios/%s.ini", names[i]);
        play_games(path, table_load(*state, path)->scenario);
    }
}

static void file_holds_under(struct arena *arena, const char *path,
                             const char *rulebook)
{
    const char *text = test_file(arena, path);
    const char *word = strstr(text, "= rounds") + strlen("= ");
    text = string_format(arena, "%.*s%s%s", (int)(word - text), text, rulebook,
                         word + strlen("rounds"));
    play_games(rulebook, table_new(arena, text)->scenario);
}

static void an_obstacle_course_holds_under(struct arena *arena, const char *rulebook)
{
    file_holds_under(arena, "tests/rules/obstacle-course.ini", rulebook);
}

static void mixed_arms_hold_under_every_rulebook(void **state)
{
    file_holds_under(*state, "tests/rules/mixed-arms.ini", "rounds");
    file_holds_under(*state, "tests/rules/mixed-arms.ini", "differential");
    file_holds_under(*state, "tests/rules/mixed-arms.ini", "reputation");
}

static void special_weapons_hold_under_the_other_rulebooks(void **state)
{
    file_holds_under(*state, "rules/scenarios/hedgerows.ini", "differential");
    file_holds_under(*state, "rules/scenarios/hedgerows.ini", "reputation");
}

static void own_kinds_of_ground_hold_under_every_rulebook(void **state)
{
    file_holds_under(*state, "tests/rules/own-ground.ini", "rounds");
    file_holds_under(*state, "tests/rules/own-ground.ini", "differential");
    file_holds_under(*state, "tests/rules/own-ground.ini", "reputation");
}

static void an_obstacle_course_holds_under_rounds(void **state)
{
    an_obstacle_course_holds_under(*state, "rounds");
}

static void an_obstacle_course_holds_under_differential(void **state)
{
    an_obstacle_course_holds_under(*state, "differential");
}

static void an_obstacle_course_holds_under_reputation(void **state)
{
    an_obstacle_course_holds_under(*state, "reputation");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_shipped_scenario_holds),
        ARENA_TEST(every_example_holds),
        ARENA_TEST(own_kinds_of_ground_hold_under_every_rulebook),
        ARENA_TEST(special_weapons_hold_under_the_other_rulebooks),
        ARENA_TEST(mixed_arms_hold_under_every_rulebook),
        ARENA_TEST(an_obstacle_course_holds_under_rounds),
        ARENA_TEST(an_obstacle_course_holds_under_differential),
        ARENA_TEST(an_obstacle_course_holds_under_reputation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

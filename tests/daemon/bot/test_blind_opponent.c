/* What the built-in opponent does when it cannot see the enemy. */
#include "daemon/bot/bot.h"
#include "daemon/bot/simulated_game.h"
#include "daemon/tactics/assignments.h"
#include "parser/text/text.h"
#include "rules/model/unit.h"
#include "rules/table/sight.h"
#include "tests/support/mission_table.h"

#define BLIND RED_AND_BLUE("rounds") "sight = double-blind\nswitches = overwatch\n"
#define GOAL(at) "[objective Goal]\nat = " at "\n"
#define RIDGE SHAPE("Ridge", "hill", "0,24 30,24 30,28 0,28")
#define MORTAR "[stand mortar]\nlike = at-gun\nrange = 40\ntraits = indirect\n"

static const char *reds_text(const struct table *table, uint64_t seed)
{
    const struct view view = view_for(table->arena, &table->last, 0);
    return bot_write(table->arena, &view, seed);
}

static struct situation reds_situation(const struct table *table)
{
    struct view *view = ARENA_NEW(table->arena, struct view);
    *view = view_for(table->arena, &table->last, 0);
    return situation_read(table->arena, &view->game, 0,
                          ARENA_NEW(table->arena, struct scratch_dice));
}

static void its_orders_owe_nothing_to_what_it_has_not_seen(void **state)
{
#define OPPOSED_BY(stands, at)                                                         \
    BLIND RIDGE GOAL("12,20") UNIT("A", "red", "3 rifles", "12,6")                     \
        UNIT("B", "blue", stands, at)
    assert_string_equal(reds_text(table_new(*state, OPPOSED_BY("1 rifles", "4,44")), 1),
                        reds_text(table_new(*state, OPPOSED_BY("4 tank", "14,30")), 1));
}

static void expects_an_unseen_army_on_ground_that_it_cannot_see(void **state)
{
    const struct table *table = table_new(*state, OPPOSED_BY("1 rifles", "4,44"));
    /* By now the enemy could be at the objective, but plainly is not. */
    table->board->turns_taken[1] = 5;
    const struct force enemy = reds_situation(table).enemy;
    assert_int_equal(enemy.count, 1);
    assert_true(enemy.pieces[0].is_unseen && enemy.pieces[0].real > 0);
    assert_false(sight_between(table->board, AT(12, 6), enemy.pieces[0].at));
    assert_true(within(enemy.pieces[0].at, AT(12, 20), INCHES(13)));
}

/* Blue's unit is seen by the end of the ridge, and then goes behind it. */
static struct table *after_losing_sight(struct arena *arena, const char *red,
                                        const char *blue)
{
    struct table *table =
        table_new(arena, string_format(arena,
                                       BLIND RIDGE MORTAR GOAL("20,40")
                                           UNIT("A", "red", "%s", "31,4")
                                               UNIT("B", "blue", "%s", "32,31"),
                                       red, blue));
    table_play(table, "A hold fire", "* | *");
    table_play(table, "B move 27,31\nB hold fire", "* | *");
    return table;
}

static void remembers_a_contact_less_surely_as_time_passes(void **state)
{
    struct table *table = after_losing_sight(*state, "1 rifles", "2 tank");
    const struct piece fresh = reds_situation(table).enemy.pieces[0];
    assert_true(fresh.is_unseen);
    assert_int_equal(fresh.class, CLASS_TANK);
    assert_true(within(fresh.at, AT(28, 31), INCHES(8)));
    table_pass(table, 4, "* | *");
    const struct piece stale = reds_situation(table).enemy.pieces[0];
    assert_in_range(stale.real, 1, fresh.real - 1);
    assert_true(within(stale.at, AT(20, 40), INCHES(3)));
}

static void shells_a_fresh_mark_but_not_a_stale_one(void **state)
{
    struct table *table = after_losing_sight(*state, "2 mortar", "1 rifles");
    assert_non_null(strstr(reds_text(table, 1), "A fire at "));
    table_pass(table, 2, "* | *");
    assert_null(strstr(reds_text(table, 1), "A fire at "));
}

static void its_recce_screen_the_objective_until_the_end_is_near(void **state)
{
    const struct table *table =
        table_new(*state, BLIND RIDGE GOAL("12,14") UNIT("A", "red", "3 rifles", "12,6")
                              UNIT("Eyes", "red", "2 scouts", "18,6")
                                  UNIT("B", "blue", "1 rifles", "4,44"));
    struct situation early = reds_situation(table);
    assign_pieces(&early);
    assert_point(early.own.pieces[0].assignment.at, AT(12, 14));
    assert_true(early.own.pieces[1].assignment.at.y > INCHES(16));
    table->board->turns_taken[0] = 8;
    struct situation late = reds_situation(table);
    assign_pieces(&late);
    assert_point(late.own.pieces[1].assignment.at, AT(12, 14));
}

static void finds_an_enemy_who_sits_behind_a_ridge(void **state)
{
    struct table *table =
        table_new(*state, BLIND RIDGE UNIT("A", "red", "2 armoured-car", "12,4")
                              UNIT("B", "blue", "3 rifles", "12,42"));
    bool is_found = false;
    for (int32_t turn = 0; turn < 5 && !is_found; turn++) {
        const struct view view = view_for(*state, &table->last, 0);
        const struct turn_orders orders = {
            .orders = policy_orders(*state, &view, POLICY_BOT, 1)};
        table_play_orders(table, &orders, "* | *");
        is_found = view_for(*state, &table->last, 0).game.board.unit_count == 2;
        table_play(table, "", "* | *");
    }
    assert_true(is_found);
}

static void presses_on_when_time_is_short(void **state)
{
    struct table *table = table_new(*state, OPPOSED_BY("1 rifles", "4,44"));
    assert_null(strstr(reds_text(table, 1), "press on"));
    table_put(table, "A", AT(12, 12));
    table->board->turns_taken[0] = table->board->turns_taken[1] = 9;
    assert_non_null(strstr(reds_text(table, 1), "A on contact press on"));
}

static void beats_the_simple_policies_in_patrol(void **state)
{
    enum { GAMES = 8 };
    static const enum policy rivals[] = {POLICY_PLAIN, POLICY_RANDOM};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        int32_t wins = 0;
        for (int32_t number = 0; number < GAMES; number++) {
            const int32_t side = number % SIDE_COUNT;
            struct pairing pairing = {.scenario =
                                          table_load(*state, "patrol")->scenario};
            pairing.policies[other_side(side)] = rivals[i];
            const struct simulated_game simulated = simulate_game(&pairing, number);
            assert_string_equal(simulated.fault, "");
            wins += simulated.winner == side;
        }
        assert_in_range(wins, GAMES / 2 + 1, GAMES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(its_orders_owe_nothing_to_what_it_has_not_seen),
        ARENA_TEST(expects_an_unseen_army_on_ground_that_it_cannot_see),
        ARENA_TEST(remembers_a_contact_less_surely_as_time_passes),
        ARENA_TEST(shells_a_fresh_mark_but_not_a_stale_one),
        ARENA_TEST(its_recce_screen_the_objective_until_the_end_is_near),
        ARENA_TEST(finds_an_enemy_who_sits_behind_a_ridge),
        ARENA_TEST(presses_on_when_time_is_short),
        ARENA_TEST(beats_the_simple_policies_in_patrol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/mission_table.h"

/* clang-format off */
#define FIELD(keys) \
    RED_AND_BLUE("rounds") keys UNARMED \
    "[objective Well]\nat = 24,24\n" \
    UNIT("1st", "red", "1 porters", "10,5") \
    UNIT("Tractor", "red", "1 tractor", "20,5") \
    UNIT("Anton", "blue", "1 porters", "10,43") \
    UNIT("Berta", "blue", "1 porters", "20,43")
/* clang-format on */

static int32_t holder_after_a_turn(struct table *table)
{
    table_play(table, "", "");
    return table->board->objectives[0].holder;
}

static void assert_ended(const struct table *table, int32_t winner, enum reason ending)
{
    assert_int_equal(table->board->phase, PHASE_OVER);
    assert_int_equal(table->board->to_move, NONE);
    assert_int_equal(table->board->winner, winner);
    assert_int_equal(table_event(table, EVENT_GAME_OVER, NULL)->outcome, ending);
}

static void
an_objective_is_held_from_within_4_unless_the_enemy_is_within_4_too(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table_put(table, "1st", AT(24, 19.99));
    assert_int_equal(holder_after_a_turn(table), NONE);
    table_put(table, "1st", AT(24, 20));
    assert_int_equal(holder_after_a_turn(table), 0);
    assert_int_equal(table->board->score[0], 1);
    assert_int_equal(table_count(table, EVENT_OBJECTIVE_TAKEN, NULL), 1);
    table_put(table, "Anton", AT(24, 28));
    assert_int_equal(holder_after_a_turn(table), NONE);
    assert_int_equal(table->board->score[0], 0);
    table_put(table, "1st", AT(10, 5));
    assert_int_equal(holder_after_a_turn(table), 1);
}

static void an_objective_in_a_building_is_its_garrisons(void **state)
{
    struct table *table = table_new(
        *state, FIELD("") SHAPE("Barn", "building", "22,22 26,22 26,26 22,26")
                    UNPLACED("Guard", "blue", "1 porters") "garrison = Barn\n");
    table_put(table, "1st", AT(24, 21));
    assert_int_equal(holder_after_a_turn(table), 1);
}

static void to_secure_the_objective_takes_infantry_or_guns(void **state)
{
    struct table *plain = table_new(*state, FIELD(""));
    struct table *secure =
        table_new(*state, FIELD("switches = secure-the-objective\n"));
    table_put(plain, "Tractor", AT(24, 22));
    table_put(secure, "Tractor", AT(24, 22));
    assert_int_equal(holder_after_a_turn(plain), 0);
    assert_int_equal(holder_after_a_turn(secure), NONE);
    table_put(secure, "Anton", AT(24, 27));
    assert_int_equal(holder_after_a_turn(secure), 1);
}

static void more_objectives_win_whatever_the_losses(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table_put(table, "1st", AT(24, 24));
    table_wipe_out(table, "Tractor");
    table_pass(table, 19, "");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
    table_pass(table, 1, "");
    assert_ended(table, 0, REASON_MORE_OBJECTIVES);
}

static void otherwise_fewer_points_lost_win_or_it_is_a_draw(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table_wipe_out(table, "Tractor");
    table_wipe_out(table, "Anton");
    table_pass(table, 20, "");
    assert_ended(table, 1, REASON_FEWER_LOSSES);

    table = table_new(*state, FIELD(""));
    table_wipe_out(table, "1st");
    table_wipe_out(table, "Anton");
    table_pass(table, 20, "");
    assert_ended(table, NONE, REASON_DRAWN);
}

static void no_start_step_follows_the_last_turn(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table_pass(table, 19, "");
    table_unit(table, "1st")->status |= STATUS_PINNED;
    table_play(table, "", "");
    assert_true(unit_is(table->board, table_index(table, "1st"), STATUS_PINNED));
}

static void a_side_with_nothing_left_loses_at_once(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table_put(table, "Anton", AT(24, 24));
    table_wipe_out(table, "Berta");
    table_play(table, "", "");
    table_wipe_out(table, "Anton");
    table_play(table, "", "");
    assert_ended(table, 0, REASON_NOTHING_LEFT);
}

static void reserves_still_to_come_keep_a_side_in_the_game(void **state)
{
    struct table *table = table_new(
        *state, FIELD("") UNPLACED("Late", "blue", "1 porters") "reserve = yes\n");
    table_wipe_out(table, "Anton");
    table_wipe_out(table, "Berta");
    table_play(table, "", "");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
}

static void a_resignation_or_the_host_ends_the_game_before_any_order(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    struct turn_orders orders = table_orders(table, "1st move 10,10");
    orders.resigned = 1U << 1U;
    table_play_orders(table, &orders, "");
    assert_ended(table, 0, REASON_RESIGNED);
    assert_point(table_unit(table, "1st")->at, AT(10, 5));

    table = table_new(*state, FIELD(""));
    table_play_orders(table, &(struct turn_orders){.ended_by_host = true}, "");
    assert_ended(table, NONE, REASON_ENDED_BY_HOST);
}

static void a_team_resigns_only_when_all_its_seats_have(void **state)
{
    struct table *table = table_new(*state, LAST_DAY("rounds", OBJECTIVES_FIXED));
    table_play_orders(table, &(struct turn_orders){.resigned = 1U << 0U}, "");
    assert_int_equal(table->board->phase, PHASE_SET_UP);
    table_play_orders(table, &(struct turn_orders){.resigned = 1U << 1U}, "");
    assert_ended(table, 1, REASON_RESIGNED);
}

static void time_ends_a_game_only_on_equal_turns_and_after_four_each(void **state)
{
    static const int32_t cases[][2] = {{1, 8}, {8, 8}, {9, 10}, {12, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table *table = table_new(*state, FIELD(""));
        while (table->board->phase != PHASE_OVER) {
            const struct turn_orders orders = {.time_up = table->board->turn + 1 ==
                                                          cases[i][0]};
            table_play_orders(table, &orders, "");
        }
        assert_int_equal(table->board->turn, cases[i][1]);
    }
}

static void no_game_passes_turn_1000(void **state)
{
    struct table *table = table_new(*state, FIELD(""));
    table->board->turn = 998;
    table_play(table, "", "");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
    table_play(table, "", "");
    assert_ended(table, NONE, REASON_DRAWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_objective_is_held_from_within_4_unless_the_enemy_is_within_4_too),
        ARENA_TEST(an_objective_in_a_building_is_its_garrisons),
        ARENA_TEST(to_secure_the_objective_takes_infantry_or_guns),
        ARENA_TEST(more_objectives_win_whatever_the_losses),
        ARENA_TEST(otherwise_fewer_points_lost_win_or_it_is_a_draw),
        ARENA_TEST(no_start_step_follows_the_last_turn),
        ARENA_TEST(a_side_with_nothing_left_loses_at_once),
        ARENA_TEST(reserves_still_to_come_keep_a_side_in_the_game),
        ARENA_TEST(a_resignation_or_the_host_ends_the_game_before_any_order),
        ARENA_TEST(a_team_resigns_only_when_all_its_seats_have),
        ARENA_TEST(time_ends_a_game_only_on_equal_turns_and_after_four_each),
        ARENA_TEST(no_game_passes_turn_1000),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

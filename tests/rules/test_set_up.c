#include "tests/support/mission_table.h"

/* clang-format off */
#define UNDEPLOYED \
    RED_AND_BLUE("rounds") UNARMED \
    UNPLACED("1st", "red", "5 porters") \
    UNPLACED("2nd", "red", "3 porters") \
    UNPLACED("Anton", "blue", "3 porters")
/* clang-format on */

static void
with_everything_placed_turn_1_is_the_first_move_and_has_no_start_step(void **state)
{
    struct table *table = table_new_scripted(
        *state,
        RED_AND_BLUE("rounds")
            UNARMED UNIT("1st", "red", "2 porters", "24,5") "status = pinned\n" UNIT(
                "Anton", "blue", "2 porters", "24,40") "status = pinned\n",
        "");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
    assert_int_equal(table->board->to_move, 0);
    table_play(table, "", "6");
    assert_int_equal(table->board->to_move, 1);
    assert_true(unit_is(table->board, table_index(table, "1st"), STATUS_PINNED));
    assert_false(unit_is(table->board, table_index(table, "Anton"), STATUS_PINNED));
}

static void set_up_turns_come_first_and_are_numbered_with_the_rest(void **state)
{
    struct table *table = table_new(*state, UNDEPLOYED);
    assert_int_equal(table->board->to_move, 1);
    table_play(table, "Anton deploy 10,40", "");
    assert_point(table_unit(table, "Anton")->at, AT(10, 40));
    assert_int_equal(table->board->phase, PHASE_SET_UP);
    table_play(table, "", "");
    assert_int_equal(table->board->phase, PHASE_BATTLE);
    assert_int_equal(table->board->to_move, 0);
    assert_int_equal(table->board->turn, 2);
    assert_int_equal(table->board->turns_taken[0], 0);
    assert_stands_inside(table, "1st", (struct box){AT(0, 0), AT(48, 12)});
    assert_stands_inside(table, "2nd", (struct box){AT(0, 0), AT(48, 12)});
}

static void a_sides_consecutive_steps_share_one_turn(void **state)
{
    struct table *table = table_new(
        *state, UNDEPLOYED UNPLACED("Wolves", "blue", "2 rifles") "hidden = yes\n");
    assert_int_equal(table->board->to_move, 0);
    table_play(table, "", "");
    table_play(table, "Wolves deploy 30,40\nAnton deploy 10,40", "");
    assert_int_equal(table_count(table, EVENT_ORDER_FAILED, NULL), 0);
    assert_int_equal(table->board->phase, PHASE_BATTLE);
}

static void a_unit_deploys_wholly_in_its_area(void **state)
{
    struct table *table =
        table_new(*state, UNDEPLOYED SHAPE("Pond", "water", "40,40 46,40 46,46 40,46"));
    assert_refused(table, "Anton deploy 10,35.9", REASON_OUTSIDE_AREA);
    assert_refused(table, "Anton deploy 43,43", REASON_IMPASSABLE);
    table_play(table, "Anton deploy 10,36\nAnton form column", "");
    assert_int_equal(table_unit(table, "Anton")->formation, FORMATION_COLUMN);
    assert_stands_inside(table, "Anton", (struct box){AT(7, 36), AT(13, 48)});
}

static void a_marked_area_takes_the_place_of_the_strip(void **state)
{
    struct table *table =
        table_new(*state, UNDEPLOYED "[area Camp]\nfor = deployment\nside = "
                                     "blue\nshape = 20,20 30,20 30,30 20,30\n");
    assert_refused(table, "Anton deploy 10,40", REASON_OUTSIDE_AREA);
    table_play(table, "", "");
    assert_stands_inside(table, "Anton", (struct box){AT(20, 20), AT(30, 30)});
}

static void infantry_deployed_on_a_building_garrison_it(void **state)
{
    struct table *table = table_new(
        *state, UNDEPLOYED SHAPE("Barn", "building", "20,38 26,38 26,44 20,44"));
    table_play(table, "Anton deploy 23,41", "");
    assert_int_equal(table_unit(table, "Anton")->garrison, table_index(table, "Barn"));
}

static void a_refused_placing_is_reported_and_the_default_stands_in(void **state)
{
    struct table *table = table_new(*state, UNDEPLOYED);
    table_play(table, "Anton deploy 10,10", "");
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "Anton")->reason,
                     REASON_OUTSIDE_AREA);
    assert_stands_inside(table, "Anton", (struct box){AT(0, 36), AT(48, 48)});
}

static void each_order_belongs_to_its_phase(void **state)
{
    struct table *table = table_new(*state, UNDEPLOYED);
    assert_refused(table, "Anton deploy 10,40\nAnton move 10,30",
                   REASON_BATTLE_NOT_BEGUN);
    assert_refused(table, "Anton withdraw", REASON_BATTLE_NOT_BEGUN);
    assert_refused(table, "edge east", REASON_NOT_THIS_STEP);
    assert_refused(table, "place bunker 10,40", REASON_NOT_THIS_STEP);
    table_play(table, "Anton when assaulted break off\nAnton hold fire", "");
    assert_true(
        table->last.game.secrets.units[table_index(table, "Anton")].standing.break_off);
    table_set_up(table);
    assert_refused(table, "1st deploy 10,4", REASON_NOT_ARRIVING);
    assert_refused(table, "1st reserve", REASON_SET_UP_OVER);
    assert_refused(table, "edge east", REASON_SET_UP_OVER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(
            with_everything_placed_turn_1_is_the_first_move_and_has_no_start_step),
        ARENA_TEST(set_up_turns_come_first_and_are_numbered_with_the_rest),
        ARENA_TEST(a_sides_consecutive_steps_share_one_turn),
        ARENA_TEST(a_unit_deploys_wholly_in_its_area),
        ARENA_TEST(a_marked_area_takes_the_place_of_the_strip),
        ARENA_TEST(infantry_deployed_on_a_building_garrison_it),
        ARENA_TEST(a_refused_placing_is_reported_and_the_default_stands_in),
        ARENA_TEST(each_order_belongs_to_its_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

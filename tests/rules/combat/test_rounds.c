#include "tests/support/fight.h"

#define ROUNDS RED_AND_BLUE("rounds")
#define RED(stands) UNIT("A", "red", stands, "24,17")
#define BLUE(stands) UNIT("B", "blue", stands, "24,20")
#define EVEN ROUNDS RED("3 rifles") BLUE("3 rifles")
/* Keeps blue in the game, out of everyone's range. */
#define SPARE UNIT("Spare", "blue", "1 rifles", "2,46")
#define GO "A assault B"
#define MISSED "1 1 1 "

static void a_stand_must_start_within_four_inches(void **state)
{
    struct table *table = table_new(
        *state, ROUNDS UNIT("A", "red", "1 rifles", "24,15.9") BLUE("1 rifles") SPARE);
    assert_int_equal(table_check(table, "A hold\n" GO)[1].refusal.reason,
                     REASON_OUT_OF_REACH);
    table_play(table, "A hold\n" GO, "");
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "A")->reason,
                     REASON_OUT_OF_REACH);

    table = table_new(*state, ROUNDS UNIT("A", "red", "1 rifles", "24,16")
                                  BLUE("1 rifles") SPARE);
    table_play(table, "A hold\n" GO, "1 4");
    assert_int_equal(table_stands(table, "B"), 0);
}

static void the_order_includes_the_approach(void **state)
{
    struct table *table = table_new(*state, ROUNDS UNIT("A", "red", "1 rifles", "24,10")
                                                BLUE("1 rifles") SPARE);
    assert_int_equal(caution_of(table, GO), REASON_NONE);
    assert_int_equal(table_check(table, GO)->distance, INCHES(6));
    table_play(table, GO, "1 4");
    assert_int_equal(table_count(table, EVENT_ASSAULT_WON, "A"), 1);
    assert_in_range(table_unit(table, "A")->at.y, INCHES(18.9), INCHES(19));
}

static void an_assault_beyond_any_approach_is_refused(void **state)
{
    struct table *table = table_new(
        *state, ROUNDS UNIT("A", "red", "1 rifles", "24,9.9") BLUE("1 rifles"));
    assert_int_equal(refusal_of(table, GO), REASON_BEYOND_APPROACH);
    table_play(table, GO, "");
    assert_point(table_unit(table, "A")->at, AT(24, 9.9));
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "A")->limit, INCHES(10));
}

static void an_approach_slowed_by_the_ground_is_made_with_a_warning(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS UNIT("A", "red", "1 rifles", "24,11") BLUE("1 rifles")
                              SHAPE("Scree", "rough", "20,8 28,8 28,16 20,16"));
    assert_int_equal(caution_of(table, GO), REASON_OUT_OF_REACH);
    table_play(table, GO, "");
    assert_point(table_unit(table, "A")->at, AT(24, 14));
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "A")->distance, INCHES(6));
}

static void nothing_is_won_from_across_a_river(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS UNIT("A", "red", "1 rifles", "24,16") BLUE("1 rifles")
                              SHAPE("River", "water", "0,16.6 48,16.6 48,19.4 0,19.4"));
    table_play(table, "A hold\n" GO, "1");
    assert_int_equal(table_count(table, EVENT_STALLED, "A"), 1);
    assert_int_equal(table_count(table, EVENT_COUNTER_TEST, NULL), 0);
}

static void no_stand_both_fires_its_full_rate_and_assaults(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 machine-gun") BLUE("1 rifles") SPARE);
    table_play(table, "A hold\nA fire at B\n" GO, "1 1 4");
    assert_int_equal(table_event(table, EVENT_FIRE, "A")->dice, 1);
    assert_int_equal(table_stands(table, "B"), 0);
}

static void who_may_assault_whom(void **state)
{
    assert_int_equal(
        refusal_of(table_new(*state, ROUNDS RED("1 tank") BLUE("1 tank")), GO),
        REASON_TANK_AGAINST_TANK);
    assert_int_equal(
        refusal_of(table_new(*state, ROUNDS RED("1 at-gun") BLUE("1 rifles")), GO),
        REASON_CANNOT_ASSAULT);
    assert_int_equal(
        refusal_of(table_new(*state, ROUNDS RED("1 rifles") BLUE("1 gunship")), GO),
        REASON_TARGET_FLIES);
    assert_int_equal(refusal_of(table_new(*state, EVEN), "A charge B"),
                     REASON_ASSAULTS_NOT_CHARGES);
    assert_int_equal(refusal_of(table_new(*state, EVEN), "A lead rifles"),
                     REASON_WRONG_RULEBOOK);
}

static void infantry_must_pass_a_motivation_test_to_assault_tanks(void **state)
{
    struct table *table = table_new(*state, ROUNDS RED("1 rifles") BLUE("1 tank"));
    table_play(table, "A hold\n" GO, "3");
    assert_false(table_event(table, EVENT_TANK_TERROR, "A")->passed);
    assert_point(table_unit(table, "A")->at, AT(24, 17));
}

static void armour_saves_against_the_tank_assault_value(void **state)
{
    /* Tank assault 5 against armour 2 is saved on 3, and no firepower roll follows. */
    struct table *table =
        table_new(*state, ROUNDS RED("2 submachine-gun") BLUE("1 tank") SPARE);
    table_play(table, GO, "4 1 1 4 4 3 2");
    assert_int_equal(first_need(table, ROLL_ARMOUR_SAVE), 3);
    assert_int_equal(table_stands(table, "B"), 0);
}

static void one_test_serves_to_counter_assault_tanks(void **state)
{
    struct table *table = table_new(*state, ROUNDS RED("1 tank") BLUE("1 rifles"));
    table_play(table, GO, "1 1 4 1 1");
    assert_int_equal(table_count(table, EVENT_TANK_TERROR, NULL), 0);
    assert_int_equal(table_event(table, EVENT_STRIKE, "B")->dice, 1);
}

static void defensive_fire_comes_from_all_stands_of_every_unit_near(void **state)
{
    /* The tail of the column is 7 inches off, and D has no stand within 4. */
    struct table *table = table_new(
        *state, ROUNDS RED("1 rifles")
                    UNIT("B", "blue", "5 rifles", "24,23") "formation = column\n" UNIT(
                        "C", "blue", "1 machine-gun", "27.5,20")
                        UNIT("D", "blue", "1 rifles", "18,20"));
    table_play(table, GO, "*1");
    assert_int_equal(table_event(table, EVENT_DEFENSIVE_FIRE, "B")->dice, 5);
    assert_int_equal(table_event(table, EVENT_DEFENSIVE_FIRE, "C")->dice, 3);
    assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, NULL), 2);
}

static void defensive_fire_stops_at_sixteen_inches(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 rifles") UNIT("B", "blue", "13 machine-gun",
                                                      "24,29") "formation = column\n");
    table_play(table, GO, "*1");
    assert_in_range(table_event(table, EVENT_DEFENSIVE_FIRE, "B")->dice, 3 * 10,
                    3 * 11);
}

static void five_hits_pin_the_assaulters_and_put_them_back(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("3 rifles") BLUE("3 rifles")
                              UNIT("C", "blue", "1 machine-gun", "28,20"));
    table_play(table, "A hold\n" GO, "3x6 3x6 6 6 1 6 6");
    assert_true(has_status(table, "A", STATUS_PINNED));
    assert_point(table_unit(table, "A")->at, AT(24, 17));
    assert_int_equal(table_count(table, EVENT_STRIKE, NULL), 0);
}

static void four_hits_do_not_stop_them(void **state)
{
    struct table *table = table_new(*state, ROUNDS RED("3 rifles") BLUE("4 rifles"));
    table_play(table, GO, "4x6 4x6 *1");
    assert_int_equal(table_event(table, EVENT_STRIKE, "A")->dice, 3);
}

static void a_success_kills_with_no_save_even_in_a_trench(void **state)
{
    struct table *table =
        table_new(*state, EVEN LINE("T", "trench", "18,20 30,20") SPARE);
    table_unit(table, "B")->status |= STATUS_DUG_IN;
    table_play(table, GO, MISSED "4 5 6");
    assert_int_equal(table_stands(table, "B"), 0);
    assert_int_equal(table_count(table, EVENT_ASSAULT_WON, "A"), 1);
    assert_int_equal(table_count(table, EVENT_COUNTER_TEST, NULL), 0);
}

static void only_stands_within_two_inches_strike(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS UNIT("A", "red", "5 rifles",
                                      "24,13") "formation = column\n" BLUE("1 rifles"));
    table_play(table, "A hold\n" GO, "*1");
    assert_in_range(table_event(table, EVENT_STRIKE, "A")->dice, 1, 2);
}

static void rounds_go_on_without_limit_and_without_more_defensive_fire(void **state)
{
    struct table *table = table_new(*state, EVEN);
    table_play(table, GO,
               MISSED MISSED "4 " MISSED "4 " MISSED "4 " MISSED "4 " MISSED "4 " MISSED
                             "4 " MISSED "3");
    assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, NULL), 1);
    assert_int_equal(rolls_for(table, ROLL_TO_HIT), 3);
    assert_int_equal(table_nth_event(table, EVENT_STRIKE, "A", 3)->round, 7);
    assert_int_equal(table_count(table, EVENT_ASSAULT_WON, "A"), 1);
}

static void a_failed_test_is_a_full_move_directly_away(void **state)
{
    struct table *table = table_new(*state, EVEN);
    table_play(table, GO, MISSED MISSED "3");
    assert_point(table_unit(table, "B")->at, AT(24, 26));
    assert_int_equal(table_stands(table, "B"), 3);
    assert_in_range(table_unit(table, "A")->at.y, INCHES(18.9), INCHES(19));
}

static struct table *with_blue_orders(struct arena *arena, const char *scenario,
                                      const char *orders)
{
    struct table *table = table_new(arena, scenario);
    table_play(table, "A hold fire", "");
    table_play(table, orders, "");
    return table;
}

static void a_standing_order_breaks_off_though_the_test_is_passed(void **state)
{
    struct table *table =
        with_blue_orders(*state, EVEN, "B hold fire\nB when assaulted break off");
    table_play(table, GO, MISSED MISSED "6");
    assert_int_equal(table_event(table, EVENT_COUNTER_TEST, "B")->outcome,
                     REASON_GAVE_WAY);
    assert_point(table_unit(table, "B")->at, AT(24, 26));
}

static void counter_while_counts_the_stands_left(void **state)
{
    struct table *table = with_blue_orders(
        *state, EVEN, "B hold fire\nB when assaulted counter while 3 stands");
    table_play(table, GO, MISSED MISSED "6 " MISSED "6 6 1 1 6");
    assert_int_equal(table_nth_event(table, EVENT_COUNTER_TEST, "B", 0)->outcome,
                     REASON_COUNTERED);
    assert_int_equal(table_nth_event(table, EVENT_COUNTER_TEST, "B", 1)->outcome,
                     REASON_GAVE_WAY);
}

static void stands_that_cannot_get_clear_are_captured(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 rifles") BLUE("1 at-gun") SPARE);
    table_play(table, GO, "1 1 1 1");
    assert_int_equal(table_event(table, EVENT_CAPTURE, "A")->stands, 1);
    assert_int_equal(table_event(table, EVENT_DESTROYED, "B")->outcome,
                     REASON_CAPTURED);
}

static void consolidating_captures_nothing(void **state)
{
    struct table *table = table_new(*state, EVEN);
    table_play(table, GO "\nA after winning consolidate 24,40", MISSED MISSED "1");
    assert_int_equal(
        table_nth_event(table, EVENT_MOVE, "A", table_count(table, EVENT_MOVE, "A") - 1)
            ->distance,
        INCHES(4));
    assert_true(gap_between(table, "A", "B") <= INCHES(4));
    assert_int_equal(table_stands(table, "B"), 3);
}

#define BEHIND UNIT("C", "blue", "1 rifles", "24,24.5")

static void a_breakthrough_is_a_new_assault_with_new_defensive_fire(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 rifles") BLUE("1 rifles") BEHIND SPARE);
    table_play(table, GO "\nA after winning break through", "1 6 1 6");
    assert_int_equal(table_nth_event(table, EVENT_ASSAULT, "A", 1)->outcome,
                     REASON_BROKE_THROUGH);
    assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, "C"), 1);
    assert_int_equal(table_stands(table, "C"), 0);
}

static void a_breakthrough_reaches_six_inches_and_no_more(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 rifles") BLUE("1 rifles")
                              UNIT("C", "blue", "1 rifles", "24,25.1"));
    table_play(table, GO "\nA after winning break through", "1 6");
    assert_int_equal(table_count(table, EVENT_ASSAULT, "A"), 1);
}

static void a_breakthrough_may_catch_the_unit_that_broke_off(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS "[stand slow]\nlike = rifles\nmove = 4\n" RED(
                              "1 rifles") BLUE("1 slow") SPARE);
    table_play(table, GO "\nA after winning break through", "1 1 1 1 6");
    assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, "B"), 2);
    assert_int_equal(table_stands(table, "B"), 0);
}

static void a_winner_never_both_consolidates_and_breaks_through(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS RED("1 rifles") BLUE("1 rifles") BEHIND);
    table_play(table, "A hold fire\nA after winning break through", "");
    table_play(table, "B hold fire\nC hold fire", "");
    table_play(table, GO "\nA after winning consolidate 24,21", "1 6");
    assert_point(table_unit(table, "A")->at, AT(24, 21));
    assert_int_equal(table_count(table, EVENT_ASSAULT, "A"), 1);
}

static void the_defender_cannot_break_through(void **state)
{
    struct table *table = with_blue_orders(
        *state,
        ROUNDS RED("1 rifles") BLUE("1 rifles") UNIT("E", "red", "1 truck", "28,18"),
        "B hold fire\nB after winning break through");
    table_play(table, GO, "1 1 4 4");
    assert_int_equal(table_count(table, EVENT_ASSAULT_WON, "B"), 1);
    assert_int_equal(table_count(table, EVENT_ASSAULT, "B"), 0);
    assert_point(table_unit(table, "B")->at, AT(24, 20));
}

static void a_defender_that_wins_may_consolidate(void **state)
{
    struct table *table = with_blue_orders(
        *state, EVEN, "B hold fire\nB after winning consolidate 24,23");
    table_play(table, GO, MISSED MISSED "4 " MISSED "3");
    assert_point(table_unit(table, "B")->at, AT(24, 23));
    assert_true(table_unit(table, "A")->at.y <= INCHES(13));
}

static void a_garrison_is_fought_at_its_walls(void **state)
{
    struct table *table = table_new(
        *state,
        ROUNDS SHAPE("Farm", "building", "20,20 28,20 28,28 20,28") RED(
            "1 rifles") "[unit B]\nseat = blue\nstands = 2 rifles\ngarrison = Farm\n");
    table_play(table, "A assault Farm", "1 1 6 1");
    assert_int_equal(table_stands(table, "B"), 1);
    assert_int_equal(table_unit(table, "B")->garrison, NONE);
    assert_true(table_unit(table, "B")->at.y > INCHES(28));
}

static void wire_holds_up_an_assault_and_nothing_is_won(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS UNIT("A", "red", "1 rifles", "24,16") BLUE("1 rifles")
                              LINE("W", "wire", "10,17.5 40,17.5"));
    table_play(table, "A hold\n" GO, "*1");
    assert_int_equal(table_count(table, EVENT_STRIKE, NULL), 0);
    assert_int_equal(table_count(table, EVENT_ASSAULT_WON, NULL), 0);
    assert_point(table_unit(table, "B")->at, AT(24, 20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_stand_must_start_within_four_inches),
        ARENA_TEST(the_order_includes_the_approach),
        ARENA_TEST(an_assault_beyond_any_approach_is_refused),
        ARENA_TEST(an_approach_slowed_by_the_ground_is_made_with_a_warning),
        ARENA_TEST(nothing_is_won_from_across_a_river),
        ARENA_TEST(no_stand_both_fires_its_full_rate_and_assaults),
        ARENA_TEST(who_may_assault_whom),
        ARENA_TEST(infantry_must_pass_a_motivation_test_to_assault_tanks),
        ARENA_TEST(armour_saves_against_the_tank_assault_value),
        ARENA_TEST(one_test_serves_to_counter_assault_tanks),
        ARENA_TEST(defensive_fire_comes_from_all_stands_of_every_unit_near),
        ARENA_TEST(defensive_fire_stops_at_sixteen_inches),
        ARENA_TEST(five_hits_pin_the_assaulters_and_put_them_back),
        ARENA_TEST(four_hits_do_not_stop_them),
        ARENA_TEST(a_success_kills_with_no_save_even_in_a_trench),
        ARENA_TEST(only_stands_within_two_inches_strike),
        ARENA_TEST(rounds_go_on_without_limit_and_without_more_defensive_fire),
        ARENA_TEST(a_failed_test_is_a_full_move_directly_away),
        ARENA_TEST(a_standing_order_breaks_off_though_the_test_is_passed),
        ARENA_TEST(counter_while_counts_the_stands_left),
        ARENA_TEST(stands_that_cannot_get_clear_are_captured),
        ARENA_TEST(consolidating_captures_nothing),
        ARENA_TEST(a_breakthrough_is_a_new_assault_with_new_defensive_fire),
        ARENA_TEST(a_breakthrough_reaches_six_inches_and_no_more),
        ARENA_TEST(a_breakthrough_may_catch_the_unit_that_broke_off),
        ARENA_TEST(a_winner_never_both_consolidates_and_breaks_through),
        ARENA_TEST(the_defender_cannot_break_through),
        ARENA_TEST(a_defender_that_wins_may_consolidate),
        ARENA_TEST(a_garrison_is_fought_at_its_walls),
        ARENA_TEST(wire_holds_up_an_assault_and_nothing_is_won),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

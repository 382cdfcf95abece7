#include "tests/support/fight.h"

#define ROUNDS RED_AND_BLUE("rounds")
#define GUNS                                                                           \
    UNIT("A", "red", "1 machine-gun", "22,10")                                         \
    UNIT("C", "red", "1 machine-gun", "26,10")
#define BLUE(stands) UNIT("B", "blue", stands, "24,20")
#define QUIET "A hold fire\nC hold fire"

static void five_hits_in_one_step_pin_and_four_do_not(void **state)
{
    struct table *table = table_new(*state, ROUNDS GUNS BLUE("4 rifles"));
    table_play(table, "", "3x6 3x6 6 1 1 6");
    assert_false(has_status(table, "B", STATUS_PINNED));
    table_play(table, "B hold fire", "");
    table_play(table, "", "3x6 3x6 6 6 1 6 6 3");
    assert_true(has_status(table, "B", STATUS_PINNED));
    assert_false(table_event(table, EVENT_RALLY, "B")->passed);
}

static void a_pinned_unit_rallies_on_its_motivation_at_its_start_step(void **state)
{
    struct table *table = table_new(
        *state,
        ROUNDS GUNS BLUE("4 rifles") "motivation = fearless\nstatus = pinned\n");
    table_play(table, QUIET, "3");
    assert_int_equal(table_event(table, EVENT_RALLY, "B")->step, STEP_START);
    assert_false(has_status(table, "B", STATUS_PINNED));
}

static void armour_is_never_pinned(void **state)
{
    struct table *table = table_new(*state, ROUNDS GUNS BLUE("2 tank"));
    table_play(table, "A fire at B\nC fire at B", "6x6");
    assert_false(has_status(table, "B", STATUS_PINNED));
}

static void under_reputation_five_hits_disorder(void **state)
{
    struct table *table =
        table_new(*state, RED_AND_BLUE("reputation") GUNS BLUE("4 rifles"));
    table_play(table, "", "12x6");
    assert_int_equal(table_unit(table, "B")->status, STATUS_DISORDERED);
}

static void a_pinned_unit_may_draw_back_but_not_advance_or_assault(void **state)
{
    const struct table *table =
        table_new(*state, ROUNDS UNIT("A", "red", "3 rifles",
                                      "24,14") "status = pinned\n" BLUE("3 rifles"));
    assert_int_equal(refusal_of(table, "A move 24,16"), REASON_PINNED);
    assert_int_equal(refusal_of(table, "A move 24,47"), REASON_PINNED);
    assert_int_equal(refusal_of(table, "A move 24,13 then 24,17"), REASON_PINNED);
    assert_int_equal(refusal_of(table, "A assault B"), REASON_PINNED);
    assert_int_equal(refusal_of(table, "A move 24,10"), REASON_NONE);
    assert_int_equal(refusal_of(table, "A move 28,14"), REASON_NONE);
    assert_int_equal(caution_of(table, "A rally"), REASON_RALLIES_UNBIDDEN);
}

static void a_road_does_not_take_a_pinned_unit_forward(void **state)
{
    const struct table *table =
        table_new(*state, ROUNDS LINE("Loop", "road", "26,8 26,16 10,16 10,2")
                              UNIT("A", "red", "1 rifles",
                                   "24,8") "status = pinned\n" BLUE("3 rifles"));
    assert_int_equal(refusal_of(table, "A move 10,2"), REASON_NONE);
    assert_int_equal(refusal_of(table, "A move 10,2 by road"), REASON_PINNED);
}

static void only_fresh_losses_below_half_bring_a_morale_test(void **state)
{
    struct table *table = table_new(*state, ROUNDS GUNS BLUE("4 rifles"));
    table_play(table, "C hold fire", "6 6 1 1 1");
    assert_int_equal(table_count(table, EVENT_MORALE, "B"), 0);
    table_play(table, "B hold fire", "");
    table_play(table, "", "6 1 1 1 4");
    assert_true(table_event(table, EVENT_MORALE, "B")->passed);
    table_play(table, "", "");
    table_play(table, "", "1 1 1");
    assert_int_equal(table_count(table, EVENT_MORALE, "B"), 0);
}

static void a_unit_falls_back_each_turn_until_it_rallies(void **state)
{
    struct table *table = table_new(*state, ROUNDS GUNS BLUE("3 rifles"));
    table_play(table, "C hold fire", "6 6 1 1 1 3 3");
    assert_true(has_status(table, "B", STATUS_FALLING_BACK));
    assert_int_equal(refusal_of(table, "B move 24,10"), REASON_FALLING_BACK);
    assert_int_equal(refusal_of(table, "B fire at A"), REASON_FALLING_BACK);
    table_play(table, "", "");
    assert_int_equal(table_unit(table, "B")->at.y, INCHES(26));
    table_play(table, QUIET, "4");
    table_play(table, "B hold fire", "");
    assert_int_equal(table_unit(table, "B")->at.y, INCHES(26));
    assert_false(has_status(table, "B", STATUS_FALLING_BACK));
}

static void a_unit_that_falls_back_off_the_table_is_lost(void **state)
{
    struct table *table = table_new(
        *state, ROUNDS UNIT("D", "red", "2 rifles",
                            "40,4") "status = falling-back\n" GUNS BLUE("3 rifles"));
    table_play(table, QUIET, "");
    assert_int_equal(table_event(table, EVENT_DESTROYED, "D")->outcome, REASON_FLED);
    assert_int_equal(table_stands(table, "D"), 0);
}

static void the_big_push_rolls_a_failed_morale_test_again(void **state)
{
    struct table *table =
        table_new(*state, ROUNDS "switches = big-push\n" GUNS BLUE("3 rifles"));
    table_play(table, "C hold fire", "6 6 1 1 1 3 4");
    assert_int_equal(rolls_for(table, ROLL_MORALE), 2);
    assert_false(has_status(table, "B", STATUS_FALLING_BACK));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(five_hits_in_one_step_pin_and_four_do_not),
        ARENA_TEST(a_pinned_unit_rallies_on_its_motivation_at_its_start_step),
        ARENA_TEST(armour_is_never_pinned),
        ARENA_TEST(under_reputation_five_hits_disorder),
        ARENA_TEST(a_pinned_unit_may_draw_back_but_not_advance_or_assault),
        ARENA_TEST(a_road_does_not_take_a_pinned_unit_forward),
        ARENA_TEST(only_fresh_losses_below_half_bring_a_morale_test),
        ARENA_TEST(a_unit_falls_back_each_turn_until_it_rallies),
        ARENA_TEST(a_unit_that_falls_back_off_the_table_is_lost),
        ARENA_TEST(the_big_push_rolls_a_failed_morale_test_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

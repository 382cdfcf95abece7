/* Foxholes, and going to ground. */
#include "tests/support/table.h"

#define FIELD                                                                          \
    RED_AND_BLUE("rounds")                                                             \
    UNIT("Blue", "blue", "1 truck", "10,24") UNIT("Red", "red", "3 rifles", "10,10")
#define WOOD SHAPE("Wood", "woods", "0,5 20,5 20,11 0,11")

static uint32_t status_of_red(const struct table *table)
{
    return table_unit(table, "Red")->status;
}

static void digging_in_takes_a_skill_check_and_the_whole_turn(void **state)
{
    static const struct {
        const char *scenario;
        const char *fails;
        const char *passes;
    } cases[] = {
        {FIELD "skill = conscript\n", "4", "5"},
        {FIELD, "3", "4"},
        {FIELD "skill = veteran\n", "2", "3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table *table = table_new(*state, cases[i].scenario);
        table_play(table, "Red dig in", cases[i].fails);
        assert_int_equal(status_of_red(table), 0);
        table_play(table, "", "");
        table_play(table, "Red dig in", cases[i].passes);
        assert_int_equal(status_of_red(table), STATUS_DUG_IN | STATUS_GONE_TO_GROUND);
    }
}

static void a_digger_may_do_nothing_else_and_vehicles_do_not_dig(void **state)
{
    struct table *table =
        table_new(*state, FIELD UNIT("Tank", "red", "1 tank", "20,10"));
    const struct outlook *outlooks =
        table_check(table, "Red fire at Blue\nRed dig in\nTank dig in");
    assert_int_equal(outlooks[0].refusal.reason, REASON_IS_DIGGING);
    assert_int_equal(outlooks[1].refusal.reason, REASON_NONE);
    assert_int_equal(outlooks[2].refusal.reason, REASON_CANNOT_DIG);
}

static void firing_keeps_foxholes_and_moving_loses_them(void **state)
{
    struct table *table = table_new(*state, FIELD);
    table_play(table, "Red dig in", "6");
    table_play(table, "", "");
    table_play(table, "Red fire at Blue", "3x1");
    assert_int_equal(status_of_red(table), STATUS_DUG_IN);
    table_play(table, "", "");
    table_play(table, "Red move 10,9\nRed hold fire", "");
    assert_int_equal(status_of_red(table), 0);
}

static void going_to_ground_needs_cover_and_a_quiet_turn(void **state)
{
    struct table *table = table_new(*state, FIELD);
    table_play(table, "Red hold fire", "");
    assert_int_equal(status_of_red(table), 0);

    table = table_new(*state, FIELD WOOD);
    table_play(table, "Red hold fire\nRed move 11,10", "");
    assert_int_equal(status_of_red(table), 0);
    table_play(table, "", "");
    table_play(table, "", "");
    assert_int_equal(status_of_red(table), STATUS_GONE_TO_GROUND);
    table_play(table, "", "");
    assert_int_equal(status_of_red(table), STATUS_GONE_TO_GROUND);
    table_play(table, "Red fire at Blue", "3x1");
    assert_int_equal(status_of_red(table), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(digging_in_takes_a_skill_check_and_the_whole_turn),
        ARENA_TEST(a_digger_may_do_nothing_else_and_vehicles_do_not_dig),
        ARENA_TEST(firing_keeps_foxholes_and_moving_loses_them),
        ARENA_TEST(going_to_ground_needs_cover_and_a_quiet_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

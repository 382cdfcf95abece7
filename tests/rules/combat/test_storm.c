#include "tests/support/fight.h"

#define FARM                                                                           \
    RED_AND_BLUE("differential") SHAPE("Farm", "building", "15,15 21,15 21,21 15,21")
#define GUARDS(stands) "[unit G]\nseat = blue\nstands = " stands "\ngarrison = Farm\n"
#define SPARE UNIT("Spare", "blue", "2 line", "44,44")
#define SOUTH_A UNIT("A", "red", "4 line", "18,11")
#define WEST_C(stands) UNIT("C", "red", stands, "11,18") "formation = column\n"
#define GO "A assault Farm"
#define MISSED "1 1 1 "

static void assert_melee(const struct table *table, int32_t attacker, int32_t defender)
{
    assert_int_equal(table_count(table, EVENT_MELEE, NULL), 1);
    assert_int_equal(table_event(table, EVENT_MELEE, NULL)->attacker_value, attacker);
    assert_int_equal(table_event(table, EVENT_MELEE, NULL)->defender_value, defender);
}

static void a_massed_battalion_does_not_go_to_ground(void **state)
{
    struct table *table =
        table_new(*state, FARM SOUTH_A GUARDS("3 grenadier")
                              SHAPE("Yard", "rough", "12,13.5 24,13.5 24,15 12,15"));
    table_play(table, GO, MISSED "6 6");
    table_play(table, "G hold fire", "");
    table_play(table, "", "6 6");
    assert_int_equal(table_unit(table, "A")->status, STATUS_MASSED);
}

static void three_line_battalions_against_grenadiers_is_nine_against_eight(void **state)
{
    static const char *const orders[] = {
        "Premier assault Farm south\nSecond assault Farm west\nThird assault Farm east",
        "Premier assault Farm\nSecond assault Farm\nThird assault Farm",
        "Third assault Guards\nSecond assault Farm west\nPremier assault Guards",
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct table *table = table_load(*state, "tests/scenarios/farm.ini");
        table_play(table, orders[i], MISSED "3 3");
        assert_melee(table, 9, 8);
        assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, NULL), 1);
        assert_int_equal(table_unit(table, "Second")->combat.wall, WEST);
        assert_true(has_status(table, "Third", STATUS_MASSED));
    }
}

static void a_garrison_counts_double_whatever_its_companies(void **state)
{
    struct table *table =
        table_new(*state, FARM SOUTH_A WEST_C("4 grenadier") GUARDS("1 line"));
    table_play(table, GO "\nC assault Farm", "1 3 3");
    assert_melee(table, 7, 6);
    assert_int_equal(men_of(table, "G"), 2);
}

static void one_battalion_to_a_side_and_four_to_a_building(void **state)
{
    struct table *table = table_new(
        *state, FARM SOUTH_A WEST_C("4 line") GUARDS("3 line")
                    UNIT("D", "red", "4 line", "18,25")
                        UNIT("E", "red", "4 line", "25,18") "formation = column\n" UNIT(
                            "F", "red", "4 line", "18,9"));
    assert_int_equal(refusal_of(table, GO " south\nF assault Farm south"),
                     REASON_SIDE_TAKEN);
    const char *all =
        GO "\nC assault Farm\nD assault Farm\nE assault Farm\nF assault Farm";
    assert_int_equal(refusal_of(table, all), REASON_ALL_SIDES_TAKEN);
    table_play(table, all, "*1");
    assert_melee(table, 12, 6);
}

static void a_battalion_goes_round_to_its_side_before_it_fights(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("3 line"));
    int32_t turns = 0;
    assert_int_not_equal(caution_of(table, GO " north"), REASON_NONE);
    while (!has_status(table, "A", STATUS_MASSED) && turns++ < 6) {
        table_play(table, GO " north", "*1");
        table_play(table, "G hold fire", "");
    }
    assert_in_range(turns, 3, 5);
    assert_true(table_unit(table, "A")->at.y > INCHES(21));
}

static void a_wide_line_gets_round_a_crowded_building(void **state)
{
    struct table *table =
        table_new(*state, FARM UNIT("A", "red", "5 line", "18,11") GUARDS("7 line"));
    for (int32_t turn = 0; turn < 5 && !has_status(table, "A", STATUS_MASSED); turn++) {
        table_play(table, GO " north", "*1");
        table_play(table, "G hold fire", "");
    }
    assert_true(has_status(table, "A", STATUS_MASSED));
    assert_int_equal(table_unit(table, "A")->combat.wall, NORTH);
}

static void the_melee_at_a_building_never_joins_another(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("3 line")
                                                UNIT("B", "blue", "2 line", "23,14")
                                                    UNIT("C", "red", "2 line", "24,9"));
    table_play(table, GO "\nC assault B", "3 4 " MISSED "3 4");
    assert_int_equal(table_event(table, EVENT_MELEE, "A")->attacker_value, 3);
    assert_int_equal(table_event(table, EVENT_MELEE, "A")->defender_value, 6);
    assert_int_equal(table_event(table, EVENT_MELEE, "C")->differential, 0);
}

static void the_lead_company_gives_the_value_and_takes_the_first_losses(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("2 line, 1 grenadier"));
    table_play(table, GO, MISSED "6 6");
    assert_melee(table, 3, 8);
    assert_int_equal(men_in_stand(table, "G", 2), 2);

    assert_int_equal(refusal_of(table, "G lead light"), REASON_NO_SUCH_COMPANY);
    table_play(table, "G lead line\nG hold fire", "");
    table_play(table, "", "6 6");
    assert_melee(table, 3, 6);
    assert_int_equal(men_in_stand(table, "G", 0), 1);
    assert_int_equal(men_in_stand(table, "G", 2), 2);
}

static void the_garrison_fires_at_first_contact_and_in_its_own_step_only(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A WEST_C("4 line")
                                                GUARDS("2 line, 1 machine-gun"));
    table_play(table, GO "\nC hold fire", MISSED "4 4");
    assert_int_equal(table_event(table, EVENT_DEFENSIVE_FIRE, "G")->dice, 3);
    table_play(table, "G fire at A", MISSED);
    table_play(table, "", "4 4");
    assert_int_equal(table_count(table, EVENT_DEFENSIVE_FIRE, NULL), 0);
    table_play(table, "G fire at C", MISSED);
    table_play(table, "C assault Farm", MISSED "4 4");
    assert_int_equal(table_event(table, EVENT_DEFENSIVE_FIRE, "G")->target.index,
                     table_index(table, "C"));
}

static void nobody_is_pinned_or_tests_morale_at_a_building(void **state)
{
    struct table *table =
        table_new(*state, FARM SOUTH_A UNIT("C", "red", "2 machine-gun", "8,18")
                              GUARDS("6 line"));
    table_play(table, GO, "6x6 6x6 6x6 6x6 1 1");
    assert_int_equal(men_of(table, "A"), 10);
    assert_int_equal(table_unit(table, "G")->status & STATUS_PINNED, 0);
    assert_int_equal(table_unit(table, "A")->status, STATUS_MASSED);
}

static void the_building_falls_with_the_last_man_and_the_victors_re_form(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("1 line") SPARE);
    table_play(table, GO, "1 6 6");
    assert_int_equal(men_of(table, "G"), 1);
    table_play(table, "G hold fire", "");
    assert_int_equal(refusal_of(table, "A fire at G"), REASON_MASSED);
    assert_int_equal(refusal_of(table, "A move 18,5"), REASON_MASSED);
    assert_int_equal(refusal_of(table, GO), REASON_NONE);
    table_play(table, "", "6 6");
    assert_int_equal(table_count(table, EVENT_BUILDING_FELL, NULL), 1);
    table_play(table, "", "");
    assert_int_equal(refusal_of(table, "A move 18,5"), REASON_RE_FORMING);
    table_play(table, "", "");
    table_play(table, "", "");
    table_play(table, "A enter Farm", "");
    assert_int_equal(table_unit(table, "A")->garrison, table_index(table, "Farm"));
}

static void attackers_do_not_fire_on_the_way_in(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("1 line"));
    assert_int_equal(refusal_of(table, GO "\nA fire at G"), REASON_MASSED);
    table_play(table, GO "\nA fire at will", "1 4 4");
    assert_int_equal(table_count(table, EVENT_FIRE, NULL), 0);
}

static void breaking_off_ends_the_melee_and_costs_a_move(void **state)
{
    struct table *table = table_new(*state, FARM SOUTH_A GUARDS("3 line"));
    table_play(table, GO, MISSED "4 4");
    table_play(table, "G hold fire", "");
    table_play(table, "A break off", "");
    assert_true(table_unit(table, "A")->at.y < INCHES(9));
    table_play(table, "", "");
    assert_int_equal(refusal_of(table, GO), REASON_RE_FORMING);
    table_play(table, "", "");
    assert_int_equal(table_unit(table, "A")->status, 0);
}

static int32_t first_move_after_leaving(struct arena *arena, const char *scenario)
{
    struct table *table = table_new(arena, scenario);
    table_play(table, "", "");
    assert_int_equal(refusal_of(table, "G move 18,40"), REASON_IN_BUILDING);
    table_play(table, "G leave Farm north", "");
    assert_true(table_unit(table, "G")->at.y > INCHES(21));
    table_play(table, "", "");
    table_play(table, "G move 18,40", "");
    assert_int_equal(table_unit(table, "G")->status, 0);
    return table_event(table, EVENT_MOVE, "G")->distance;
}

static void leaving_costs_half_a_move_unless_the_battalion_is_light(void **state)
{
#define FAR_OFF UNIT("A", "red", "2 line", "44,2")
    assert_int_equal(first_move_after_leaving(*state, FARM FAR_OFF GUARDS("3 line")),
                     INCHES(3));
    assert_int_equal(first_move_after_leaving(*state, FARM FAR_OFF GUARDS("3 light")),
                     INCHES(6));
}

static void entering_takes_infantry_an_empty_building_and_a_move(void **state)
{
    struct table *table =
        table_new(*state, FARM SOUTH_A SPARE UNIT("C", "red", "2 line", "18,2")
                              UNIT("T", "red", "1 tank", "10,18"));
    assert_int_equal(refusal_of(table, GO), REASON_BUILDING_EMPTY);
    assert_int_equal(refusal_of(table, "T enter Farm"), REASON_ONLY_INFANTRY_ENTER);
    assert_int_equal(refusal_of(table, "A leave Farm"), REASON_NOT_IN_BUILDING);
    assert_int_equal(caution_of(table, "C enter Farm"), REASON_BUILDING_TOO_FAR);
    assert_int_equal(refusal_of(table, "A enter Farm\nC enter Farm"),
                     REASON_BUILDING_HELD);
    table_play(table, "A enter Farm", "");
    assert_int_equal(refusal_of(table, "Spare enter Farm"), REASON_BUILDING_HELD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_massed_battalion_does_not_go_to_ground),
        ARENA_TEST(three_line_battalions_against_grenadiers_is_nine_against_eight),
        ARENA_TEST(a_garrison_counts_double_whatever_its_companies),
        ARENA_TEST(one_battalion_to_a_side_and_four_to_a_building),
        ARENA_TEST(a_battalion_goes_round_to_its_side_before_it_fights),
        ARENA_TEST(a_wide_line_gets_round_a_crowded_building),
        ARENA_TEST(the_melee_at_a_building_never_joins_another),
        ARENA_TEST(the_lead_company_gives_the_value_and_takes_the_first_losses),
        ARENA_TEST(the_garrison_fires_at_first_contact_and_in_its_own_step_only),
        ARENA_TEST(nobody_is_pinned_or_tests_morale_at_a_building),
        ARENA_TEST(the_building_falls_with_the_last_man_and_the_victors_re_form),
        ARENA_TEST(attackers_do_not_fire_on_the_way_in),
        ARENA_TEST(breaking_off_ends_the_melee_and_costs_a_move),
        ARENA_TEST(leaving_costs_half_a_move_unless_the_battalion_is_light),
        ARENA_TEST(entering_takes_infantry_an_empty_building_and_a_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

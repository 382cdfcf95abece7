/* Force marches. */
#include "tests/support/table.h"

#define FAR_BLUE UNIT("Blue", "blue", "1 rifles", "46,47")
#define ROAD LINE("Road", "road", "10,0 10,48")
#define RED_AT(place) RED_AND_BLUE("rounds") UNIT("Red", "red", "3 rifles", place)

static enum reason refusal_of(const struct table *table, const char *order)
{
    return table_check(table, order)->refusal.reason;
}

static void both_columns_march_on_the_bridge(void **state)
{
    struct table *table = table_load(*state, "tests/scenarios/bridge.ini");
    table_play(table, "1st force-march 24,28", "*1");
    assert_point(table_unit(table, "1st")->at, AT(24, 23));
    assert_int_equal(table_event(table, EVENT_MOVE, "1st")->outcome,
                     REASON_ROAD_MARCHED);

    table_play(table, "Grenadiers force-march 24,32", "*1");
    const struct event *march = table_event(table, EVENT_MOVE, "Grenadiers");
    assert_point(table_unit(table, "Grenadiers")->at, AT(24, 41));
    assert_int_equal(march->reason, REASON_ENEMY_NEAR);
    assert_int_equal(march->limit, INCHES(12));
}

static void it_is_double_across_country(void **state)
{
    struct table *table = table_new(*state, RED_AT("20,2") ROAD FAR_BLUE);
    table_play(table, "Red force-march 20,30", "");
    assert_point(table_unit(table, "Red")->at, AT(20, 14));
}

static void it_is_triple_only_if_wholly_on_a_road(void **state)
{
    static const struct {
        const char *order;
        int32_t inches;
    } cases[] = {
        {"Red force-march 10,30", 18},
        {"Red force-march 10,8 then 30,8", 12},
        {"Red force-march 10,16 then 30,16", 15}, /* to the road's verge */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct table *table = table_new(*state, RED_AT("10,2") ROAD FAR_BLUE);
        table_play(table, cases[i].order, "");
        assert_in_range(table_event(table, EVENT_MOVE, "Red")->distance,
                        cases[i].inches * INCH - 2, cases[i].inches * INCH);
    }
    struct table *table = table_new(*state, RED_AT("13,2") ROAD FAR_BLUE);
    table_play(table, "Red force-march 10,30 by road", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 11));
}

static void an_enemy_at_exactly_24_forbids_it(void **state)
{
    struct table *table =
        table_new(*state, RED_AT("10,2") UNIT("Blue", "blue", "1 rifles", "10,26"));
    const struct verdict refusal = table_check(table, "Red force-march 30,2")->refusal;
    assert_int_equal(refusal.reason, REASON_MARCH_ENEMY_NEAR);
    assert_int_equal(refusal.distance, INCHES(24));
    table_play(table, "Red force-march 30,2", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 2));
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "Red")->reason,
                     REASON_MARCH_ENEMY_NEAR);

    table =
        table_new(*state, RED_AT("10,2") UNIT("Blue", "blue", "1 rifles", "10,26.1"));
    assert_int_equal(refusal_of(table, "Red force-march 30,2"), REASON_NONE);
}

static void the_pinned_the_fleeing_and_flyers_may_not(void **state)
{
    struct table *table = table_new(
        *state, RED_AT("10,10") FAR_BLUE UNIT("Air", "red", "1 gunship", "20,2"));
    assert_int_equal(refusal_of(table, "Air force-march 20,30"), REASON_MARCH_FLYER);
    table_unit(table, "Red")->status = STATUS_PINNED;
    assert_int_equal(refusal_of(table, "Red force-march 10,1"), REASON_PINNED);
    table_unit(table, "Red")->status = STATUS_FALLING_BACK;
    assert_int_equal(refusal_of(table, "Red force-march 10,1"), REASON_FALLING_BACK);
}

static void it_stops_short_of_difficult_ground_and_then_walks_in(void **state)
{
    struct table *table =
        table_new(*state, RED_AT("10,2")
                              FAR_BLUE SHAPE("Wood", "woods", "0,10 20,10 20,30 0,30"));
    table_play(table, "Red force-march 10,20", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 9.5));
    assert_int_equal(table_event(table, EVENT_MOVE, "Red")->reason,
                     REASON_DIFFICULT_GROUND);
    table_play(table, "", "");
    table_play(table, "", "");
    assert_int_equal(table_unit(table, "Red")->at.y, INCHES(10) + INCHES(5.5) / 2);
    table_play(table, "", "");
    assert_int_equal(refusal_of(table, "Red force-march 10,1"),
                     REASON_MARCH_FROM_DIFFICULT);
}

static void a_road_takes_it_through_woods(void **state)
{
    struct table *table =
        table_new(*state, RED_AT("10,2") FAR_BLUE ROAD SHAPE("Wood", "woods",
                                                             "0,10 20,10 20,30 0,30"));
    table_play(table, "Red force-march 10,40", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 20));
    for (int32_t stand = 0; stand < 3; stand++) {
        assert_in_range(table->board->stands[stand].at.x, INCHES(9), INCHES(11));
    }
}

static void a_marcher_neither_fires_nor_assaults_even_if_fleet(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") UNIT("Red", "red", "3 commandos", "10,2")
                    UNIT("Tank", "red", "1 tank", "20,2")
                        UNIT("Blue", "blue", "1 rifles", "15,28"));
    const struct outlook *outlooks =
        table_check(table, "Tank fire at Blue\nTank force-march 20,14\nRed force-march "
                           "10,14\nRed assault Blue");
    assert_int_equal(outlooks[0].refusal.reason, REASON_IS_MARCHING);
    assert_int_equal(outlooks[1].refusal.reason, REASON_NONE);
    assert_int_equal(outlooks[3].refusal.reason, REASON_IS_MARCHING);
    table_play(table, "Tank force-march 20,14", "");
    assert_int_equal(table_count(table, EVENT_FIRE, NULL), 0);
}

static void a_long_march_slows_to_a_walk_near_the_enemy(void **state)
{
    struct table *table =
        table_new(*state, RED_AT("10,2") UNIT("Blue", "blue", "1 truck", "10,37"));
    table_play(table, "Red force-march 10,30\nRed hold fire", "");
    table_play(table, "", "");
    table_play(table, "", "");
    assert_int_equal(table_event(table, EVENT_MARCH_SLOWED, "Red")->reason,
                     REASON_MARCH_ENEMY_NEAR);
    assert_point(table_unit(table, "Red")->at, AT(10, 20));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(both_columns_march_on_the_bridge),
        ARENA_TEST(it_is_double_across_country),
        ARENA_TEST(it_is_triple_only_if_wholly_on_a_road),
        ARENA_TEST(an_enemy_at_exactly_24_forbids_it),
        ARENA_TEST(the_pinned_the_fleeing_and_flyers_may_not),
        ARENA_TEST(it_stops_short_of_difficult_ground_and_then_walks_in),
        ARENA_TEST(a_road_takes_it_through_woods),
        ARENA_TEST(a_marcher_neither_fires_nor_assaults_even_if_fleet),
        ARENA_TEST(a_long_march_slows_to_a_walk_near_the_enemy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Ordinary moves, runs, formations, roads and what gets in the way. */
#include "rules/model/unit.h"
#include "rules/movement/walk.h"
#include "rules/table/ground.h"
#include "tests/support/table.h"
#include "rules/movement/advance.h"

#define PORTERS "[stand porters]\nlike = rifles\nrate = 0\n"
#define FAR_BLUE PORTERS UNIT("Blue", "blue", "1 porters", "47,47")
#define FIELD RED_AND_BLUE("rounds") FAR_BLUE
#define RED(stands, place) UNIT("Red", "red", stands, place)
#define RIVER SHAPE("River", "water", "0,14 40,14 40,17 0,17")
#define ROAD LINE("Road", "road", "10,0 10,40")

static struct point stand_of_red(const struct table *table, int32_t number)
{
    return table->board->stands[table_unit(table, "Red")->first_stand + number].at;
}

static void pass_to_red(struct table *table)
{
    table_play(table, "", "");
}

static void assert_cohesive(const struct table *table)
{
    const struct board *board = table->board;
    FOR_EACH_STAND (stand, board, table_index(table, "Red")) {
        int32_t neighbours = 0;
        FOR_EACH_STAND (other, board, table_index(table, "Red")) {
            neighbours += within(board->stands[stand].at, board->stands[other].at,
                                 STAND_COHESION);
        }
        assert_true(neighbours > 1);
        assert_true(ground_passable(board, board->stands[stand].at));
    }
}

static void the_centre_follows_straight_legs(void **state)
{
    struct table *table = table_new(*state, FIELD RED("3 rifles", "10,10"));
    table_play(table, "Red move 10,14 then 20,14", "");
    const struct event *move = table_event(table, EVENT_MOVE, "Red");
    assert_int_equal(move->distance, INCHES(6));
    assert_int_equal(move->path.count, 3);
    assert_point(move->path.points[1], AT(10, 14));
    assert_point(stand_of_red(table, 0), AT(10.5, 14));
    assert_point(stand_of_red(table, 2), AT(13.5, 14));
}

static void the_slowest_stand_sets_the_pace(void **state)
{
    struct table *table = table_new(*state, FIELD RED("1 tank, 1 heavy-tank", "10,10"));
    table_play(table, "Red move 10,40", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 18));
}

static void a_long_move_goes_on_until_replaced(void **state)
{
    struct table *table = table_new(*state, FIELD RED("3 rifles", "10,2"));
    assert_true(table_check(table, "Red move 10,22")->goes_on);
    assert_false(table_check(table, "Red move 10,8")->goes_on);
    table_play(table, "Red move 10,22", "");
    assert_int_equal(table_event(table, EVENT_MOVE_GOES_ON, "Red")->audience,
                     table_unit(table, "Red")->side);
    pass_to_red(table);
    table_play(table, "", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 14));
    pass_to_red(table);
    table_play(table, "Red hold", "");
    pass_to_red(table);
    table_play(table, "", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 14));
}

static void a_long_move_waits_while_the_unit_is_pinned(void **state)
{
    struct table *table = table_new(*state, FIELD RED("3 rifles", "10,2"));
    table_play(table, "Red move 10,22", "");
    table_unit(table, "Red")->status = STATUS_PINNED;
    table_play(table, "", "1");
    table_play(table, "", "");
    assert_int_equal(table_event(table, EVENT_MOVE_WAITS, "Red")->reason,
                     REASON_PINNED);
    table_play(table, "", "6");
    table_play(table, "", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 14));
}

static void difficult_ground_halves_the_speed_except_on_a_road(void **state)
{
    struct table *table =
        table_new(*state, FIELD ROAD SHAPE("Wood", "woods", "0,12 15,12 15,30 0,30")
                              SHAPE("Bog", "rough", "18,12 30,12 30,13 18,13")
                                  RED("1 rifles", "5,10")
                                      UNIT("Rough", "red", "1 rifles", "20,10")
                                          UNIT("Paved", "red", "1 rifles", "10,10"));
    table_play(table, "Red move 5,30\nRough move 20,30\nPaved move 10,30", "");
    assert_point(table_unit(table, "Red")->at, AT(5, 14));
    assert_point(table_unit(table, "Rough")->at, AT(20, 15));
    assert_point(table_unit(table, "Paved")->at, AT(10, 16));
}

static void water_cliffs_and_buildings_stop_a_move(void **state)
{
    static const char *const scenarios[] = {
        FIELD RED("3 rifles", "20,10") SHAPE("It", "water", "0,14 40,14 40,15 0,15"),
        FIELD RED("3 rifles", "20,10") LINE("It", "cliff", "0,14.5 40,14.5"),
        FIELD RED("3 rifles", "20,10")
            SHAPE("It", "building", "19,14 21,14 21,15 19,15"),
    };
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        struct table *table = table_new(*state, scenarios[i]);
        assert_int_equal(table_check(table, "Red move 20,30")->caution.reason,
                         REASON_IMPASSABLE);
        table_play(table, "Red move 20,30", "");
        assert_point(table_unit(table, "Red")->at, AT(20, 13.5));
        assert_true(ref_equals(table_event(table, EVENT_MOVE, "Red")->target,
                               table_ref(table, "It")));
        assert_int_equal(table_count(table, EVENT_MOVE_GOES_ON, NULL), 0);
    }
}

static void a_column_does_not_put_its_head_across_a_river(void **state)
{
    struct table *table =
        table_new(*state, FIELD LINE("Brook", "water", "0,15 40,15")
                              RED("7 rifles", "20,8") "formation = column\n");
    table_play(table, "Red move 20,30", "");
    assert_point(table_unit(table, "Red")->at, AT(20, 13.5));
    assert_true(unit_bounds(table->board, table_index(table, "Red")).high.y <
                INCHES(14));
    assert_cohesive(table);
}

static void a_line_narrows_to_cross_a_bridge_and_spreads_again(void **state)
{
    struct table *table = table_new(*state, FIELD RIVER ROAD RED("5 rifles", "10,9.5"));
    table_play(table, "Red move 10,24", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 15.5));
    for (int32_t turn = 0; turn < 4; turn++) {
        assert_cohesive(table);
        table_play(table, "", "");
    }
    assert_point(table_unit(table, "Red")->at, AT(10, 24));
    const struct box bounds = unit_bounds(table->board, table_index(table, "Red"));
    assert_point(bounds.low, AT(7, 24));
    assert_point(bounds.high, AT(13, 24));
}

static void a_column_winds_along_its_route(void **state)
{
    struct table *table =
        table_new(*state, FIELD RED("5 rifles", "10,5") "formation = column\n");
    table_play(table, "Red move 10,11 then 20,11", "");
    assert_point(stand_of_red(table, 0), AT(13, 11));
    assert_point(stand_of_red(table, 2), AT(10, 11));
    assert_point(stand_of_red(table, 4), AT(10, 8));
}

static void a_unit_changes_formation_where_it_stands(void **state)
{
    struct table *table = table_new(*state, FIELD RED("4 rifles", "10,10"));
    table_play(table, "Red form block", "");
    struct box bounds = unit_bounds(table->board, table_index(table, "Red"));
    assert_in_range(bounds.high.x - bounds.low.x, STAND_INTERVAL, STAND_INTERVAL);
    assert_in_range(bounds.high.y - bounds.low.y, STAND_INTERVAL, STAND_INTERVAL);
    pass_to_red(table);
    table_play(table, "Red form column", "");
    bounds = unit_bounds(table->board, table_index(table, "Red"));
    assert_int_equal(bounds.low.x, bounds.high.x);
    assert_point(table_unit(table, "Red")->at, AT(10, 10));
}

static void forming_on_the_move_costs_distance(void **state)
{
    struct table *table = table_new(*state, FIELD RED("5 rifles", "10,10"));
    table_play(table, "Red move 10,30\nRed form column", "");
    const struct box bounds = unit_bounds(table->board, table_index(table, "Red"));
    assert_true(bounds.high.x - bounds.low.x < INCH);
    assert_in_range(table_unit(table, "Red")->at.y, INCHES(12), INCHES(13));
}

static void by_road_takes_the_shortest_way_through_junctions(void **state)
{
    struct table *table = table_new(
        *state, FIELD ROAD LINE("Long", "road", "10,5 2,5 2,35 30,35 30,20")
                    LINE("Short", "road", "0,20 30,20") RED("1 truck", "12,10"));
    table_play(table, "Red move 28,18 by road", "");
    const struct path path = table_event(table, EVENT_MOVE, "Red")->path;
    assert_int_equal(path.count, 4);
    assert_point(path.points[1], AT(10, 10));
    assert_point(path.points[2], AT(10, 20));
    assert_point(path.points[3], AT(14, 20));
    pass_to_red(table);
    table_play(table, "", "");
    assert_point(table_unit(table, "Red")->at, AT(28, 18));
}

static void a_unit_that_has_left_the_road_does_not_go_back_to_it(void **state)
{
    struct table *table = table_new(*state, FIELD ROAD RED("1 rifles", "10,10"));
    table_play(table, "Red move 18,12 by road", "");
    assert_point(table_unit(table, "Red")->at, AT(14, 12));
    pass_to_red(table);
    table_play(table, "", "");
    assert_point(table_unit(table, "Red")->at, AT(18, 12));
}

static void roads_join_at_a_verge_and_an_unjoined_one_is_not_used(void **state)
{
    struct table *table =
        table_new(*state, FIELD ROAD LINE("Spur", "road", "10.5,14 16,14") LINE(
                              "Apart", "road", "19,0 19,40") RED("1 truck", "10,10"));
    table_play(table, "Red move 19,18 by road", "");
    const struct path path = table_event(table, EVENT_MOVE, "Red")->path;
    assert_point(path.points[1], AT(10, 14));
    assert_point(path.points[path.count - 2], AT(16, 14));
    assert_point(table_unit(table, "Red")->at, AT(19, 18));
}

static void by_road_needs_a_road(void **state)
{
    struct table *table = table_new(*state, FIELD RED("1 rifles", "10,10"));
    assert_int_equal(table_check(table, "Red move 18,12 by road")->refusal.reason,
                     REASON_NO_ROAD);
}

static void no_stand_comes_nearer_than_2_to_an_enemy(void **state)
{
    struct table *table =
        table_new(*state, FIELD RED("3 truck", "10,10")
                              UNIT("Post", "blue", "1 porters", "11.5,15"));
    table_play(table, "Red move 10,22", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 13));
    assert_int_equal(table_event(table, EVENT_MOVE, "Red")->reason, REASON_ENEMY_NEAR);
    pass_to_red(table);
    table_play(table, "Red move 20,13", "");
    assert_point(table_unit(table, "Red")->at, AT(20, 13));
}

static void friends_are_passed_through_and_made_room_for(void **state)
{
    struct table *table = table_new(*state, FIELD RED("5 rifles", "10,10") UNIT(
                                                "Front", "red", "5 rifles", "10,13"));
    table_play(table, "Red move 10,16", "");
    assert_point(stand_of_red(table, 0), AT(7, 16));
    pass_to_red(table);
    table_play(table, "Red move 10,13", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 13));
    assert_in_range(
        unit_gap(table->board, table_index(table, "Red"), table_index(table, "Front"))
            .distance,
        STAND_SPACING, STAND_CONTACT);
    assert_cohesive(table);
}

static void a_line_folds_at_the_edge_of_the_table(void **state)
{
    struct table *table = table_new(*state, FIELD RED("5 rifles", "4,10"));
    table_play(table, "Red move 0,10", "");
    assert_point(table_unit(table, "Red")->at, AT(0, 10));
    assert_cohesive(table);
}

static void survivors_close_their_ranks(void **state)
{
    struct table *table = table_new(*state, FIELD RED("5 rifles", "10,10"));
    stand_lose(table->board, table_unit(table, "Red")->first_stand + 1);
    stand_lose(table->board, table_unit(table, "Red")->first_stand + 3);
    table_play(table, "Red move 10,16", "");
    assert_point(table_unit(table, "Red")->at, AT(10, 16));
    assert_cohesive(table);
}

static void wire_stops_infantry_who_fail_a_skill_check(void **state)
{
    struct table *table = table_new(
        *state, FIELD ROAD LINE("Wire", "wire", "0,13.25 30,13.25")
                    RED("3 rifles", "10,10") UNIT("Truck", "red", "1 truck", "20,10"));
    assert_int_equal(table_check(table, "Red move 10,16")->caution.reason,
                     REASON_CHECK_AHEAD);
    table_play(table, "Red move 10,16\nTruck move 20,16", "3 3 3");
    assert_in_range(table_unit(table, "Red")->at.y, INCHES(12.49), INCHES(12.51));
    assert_int_equal(table_event(table, EVENT_MOVE, "Red")->reason,
                     REASON_HELD_BY_WIRE);
    assert_point(table_unit(table, "Truck")->at, AT(20, 16));
    pass_to_red(table);
    table_play(table, "", "4 4 4");
    assert_point(table_unit(table, "Red")->at, AT(10, 16));
}

static void a_garrison_keeps_clear_of_a_stand_against_the_wall(void **state)
{
    struct table *table = table_new(
        *state, FIELD SHAPE("Hut", "building", "10,10 14.4,10 14.4,14.4 10,14.4") RED(
                    "8 rifles", "12,8") UNIT("Sentry", "red", "1 rifles", "9.9,12.2"));
    table_play(table, "Red enter Hut", "");
    assert_int_equal(table_unit(table, "Red")->garrison, table_index(table, "Hut"));
    assert_true(
        unit_gap(table->board, table_index(table, "Red"), table_index(table, "Sentry"))
            .distance >= STAND_SPACING);
}

static void a_lone_stand_closes_to_contact_but_not_through_wire(void **state)
{
    struct table *table = table_new(
        *state, FIELD LINE("Wire", "wire", "15,12 30,12") RED("1 rifles", "10,10")
                    UNIT("Wired", "red", "1 rifles", "20,10")
                        UNIT("Post", "blue", "1 truck", "10,14"));
    stand_advance(table->board, table_unit(table, "Red")->first_stand, AT(10, 14),
                  INCHES(4));
    assert_point(stand_of_red(table, 0), AT(10, 13));
    const int32_t wired = table_unit(table, "Wired")->first_stand;
    stand_advance(table->board, wired, AT(20, 15), INCHES(4));
    assert_in_range(table->board->stands[wired].at.y, INCHES(11), INCHES(12));
}

static void flyers_ignore_terrain(void **state)
{
    struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") FAR_BLUE RIVER LINE("Wire", "wire", "0,9 30,9")
            SHAPE("Wood", "woods", "0,18 30,18 30,30 0,30") RED("2 gunship", "5,5"));
    table_play(table, "Red move 5,30", "");
    assert_point(table_unit(table, "Red")->at, AT(5, 25));
}

static void goat_trails_make_a_cliff_a_skill_check(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") "switches = goat-trails\n" FAR_BLUE LINE(
                    "Scarp", "cliff", "0,13 30,13") RED("3 rifles", "10,10")
                    UNIT("Truck", "red", "1 truck", "20,10"));
    table_play(table, "Red move 10,16\nTruck move 20,16", "3");
    assert_int_equal(table_event(table, EVENT_MOVE, "Red")->reason,
                     REASON_HELD_BY_CLIFF);
    assert_int_equal(table_event(table, EVENT_MOVE, "Truck")->reason,
                     REASON_IMPASSABLE);
    pass_to_red(table);
    table_play(table, "", "4");
    assert_point(table_unit(table, "Red")->at, AT(10, 16));
}

static void moving_pillboxes_are_slow_and_never_force_march(void **state)
{
    struct table *table = table_new(
        *state, RED_AND_BLUE("rounds") "switches = moving-pillboxes\n" FAR_BLUE RED(
                    "2 tank", "4,2"));
    assert_int_equal(table_check(table, "Red force-march 4,30")->refusal.reason,
                     REASON_MARCH_PILLBOX);
    table_play(table, "Red move 4,30", "");
    assert_point(table_unit(table, "Red")->at, AT(4, 8));
}

static void a_run_adds_a_die_in_place_of_firing(void **state)
{
    struct table *table = table_new(*state, FIELD RED("3 rifles", "10,10") UNIT(
                                                "Post", "blue", "1 truck", "10,28"));
    const struct outlook *outlooks =
        table_check(table, "Red run 10,24\nRed fire at Post");
    assert_true(outlooks[0].uncertain);
    assert_int_equal(outlooks[0].distance, INCHES(12));
    assert_int_equal(outlooks[1].refusal.reason, REASON_IS_RUNNING);
    table_play(table, "Red run 10,24", "4");
    assert_point(table_unit(table, "Red")->at, AT(10, 20));
    assert_int_equal(table_count(table, EVENT_FIRE, NULL), 0);
}

static void only_the_fleet_assault_after_a_run(void **state)
{
    struct table *table =
        table_new(*state, FIELD RED("3 rifles", "10,10")
                              UNIT("Fleet", "red", "3 commandos", "20,10")
                                  UNIT("Post", "blue", "1 truck", "20,22"));
    table_play(table,
               "Red run 18,20\nRed assault Post\nFleet run 20,20\nFleet assault Post",
               "1 3 *6");
    assert_int_equal(table_event(table, EVENT_ORDER_FAILED, "Red")->reason,
                     REASON_IS_RUNNING);
    assert_int_equal(table_count(table, EVENT_ASSAULT, "Red"), 0);
    assert_int_equal(table_count(table, EVENT_ASSAULT, "Fleet"), 1);
}

static void one_who_flees_slants_past_what_is_in_the_way(void **state)
{
    struct table *table =
        table_new(*state, FIELD RED("1 rifles", "10,20")
                              SHAPE("Shed", "building", "9,16 11,16 11,18 9,18"));
    struct walk walk = {.subject = table_ref(table, "Red"), .allowance = INCHES(6)};
    struct walked walked;
    walk_heading(*state, table->board, &walk, compass_step(SOUTH));
    walk_plan(*state, table->board, &walk, &walked);
    assert_int_equal(walked.distance, INCHES(6));
    assert_true(walked.layout.centre.y < INCHES(15));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(the_centre_follows_straight_legs),
        ARENA_TEST(the_slowest_stand_sets_the_pace),
        ARENA_TEST(a_long_move_goes_on_until_replaced),
        ARENA_TEST(a_long_move_waits_while_the_unit_is_pinned),
        ARENA_TEST(difficult_ground_halves_the_speed_except_on_a_road),
        ARENA_TEST(water_cliffs_and_buildings_stop_a_move),
        ARENA_TEST(a_column_does_not_put_its_head_across_a_river),
        ARENA_TEST(a_line_narrows_to_cross_a_bridge_and_spreads_again),
        ARENA_TEST(a_column_winds_along_its_route),
        ARENA_TEST(a_unit_changes_formation_where_it_stands),
        ARENA_TEST(forming_on_the_move_costs_distance),
        ARENA_TEST(by_road_takes_the_shortest_way_through_junctions),
        ARENA_TEST(a_unit_that_has_left_the_road_does_not_go_back_to_it),
        ARENA_TEST(roads_join_at_a_verge_and_an_unjoined_one_is_not_used),
        ARENA_TEST(by_road_needs_a_road),
        ARENA_TEST(no_stand_comes_nearer_than_2_to_an_enemy),
        ARENA_TEST(friends_are_passed_through_and_made_room_for),
        ARENA_TEST(a_line_folds_at_the_edge_of_the_table),
        ARENA_TEST(survivors_close_their_ranks),
        ARENA_TEST(wire_stops_infantry_who_fail_a_skill_check),
        ARENA_TEST(a_garrison_keeps_clear_of_a_stand_against_the_wall),
        ARENA_TEST(a_lone_stand_closes_to_contact_but_not_through_wire),
        ARENA_TEST(flyers_ignore_terrain),
        ARENA_TEST(goat_trails_make_a_cliff_a_skill_check),
        ARENA_TEST(moving_pillboxes_are_slow_and_never_force_march),
        ARENA_TEST(a_run_adds_a_die_in_place_of_firing),
        ARENA_TEST(only_the_fleet_assault_after_a_run),
        ARENA_TEST(one_who_flees_slants_past_what_is_in_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

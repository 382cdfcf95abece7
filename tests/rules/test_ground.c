/* A club's own kinds of ground, and the rulings on sight and wire. */
#include "tests/support/table.h"

#include "rules/model/unit.h"
#include "daemon/config/library.h"
#include "rules/engine/estimate.h"
#include "rules/model/scratch_dice.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"

#define GROUNDS                                                                        \
    "[ground hedge]\nlike = wall\nblocks-sight = yes\n"                                \
    "[ground crops]\nconceals = yes\n"                                                 \
    "[ground ford]\nlike = rough\ncrosses-water = yes\n"                               \
    "[ground stream]\nlike = water\nimpassable = no\ndifficult = yes\nwidth = 1\n"     \
    "[ground mines]\nhits-on = 4+\nanti-tank = 5\nfirepower = 1+\n"
#define FAR_BLUE UNIT("Far", "blue", "1 rifles", "47,47")
#define FAR_UNITS UNIT("Near", "red", "1 rifles", "1,1") FAR_BLUE
#define FIELD SHAPE("Field", "mines", "10,12 30,12 30,14 10,14")

static struct table *table_with(void **state, const char *book, const char *sections)
{
    return table_new(
        *state, string_format(*state, RED_AND_BLUE("%s") GROUNDS "%s", book, sections));
}

static void sight_is_ruled_by_revision(void **state)
{
#define WOOD SHAPE("W", "woods", "4,10 44,10 44,30 4,30")
#define HILL SHAPE("H", "hill", "4,4 44,4 44,9 4,9")
#define ROAD LINE("R", "road", "24,0 24,48")
    static const struct {
        const char *terrain;
        bool first;
        bool current;
    } cases[] = {
        {WOOD, false, false},
        {WOOD ROAD, false, true},
        {WOOD LINE("R", "road", "0,20 48,20"), false, false},
        {WOOD HILL, true, true},
        {WOOD SHAPE("H", "hill", "4,4 44,4 44,30 4,30"), true, false},
        {WOOD SHAPE("H", "hill", "4,4 44,4 44,13 4,13"), true, true},
        {SHAPE("C", "cliff", "4,12 44,12 44,20 4,20"), true, false},
        {LINE("C", "cliff", "4,12 44,12"), true, false},
        {LINE("C", "cliff", "4,12 44,12") ROAD, true, true},
        {SHAPE("B", "bunker", "22,21 25,21 25,24 22,24"), true, false},
        {SHAPE("B", "bunker", "22,26 25,26 25,29 22,29"), true, true},
        {SHAPE("H", "hill", "4,12 44,12 44,20 4,20") ROAD, false, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct board *board =
            table_with(state, "rounds",
                       string_format(*state, FAR_UNITS "%s", cases[i].terrain))
                ->board;
        assert_int_equal(sight_between(board, AT(24, 6), AT(24, 28)), cases[i].current);
        assert_int_equal(sight_between(board, AT(24, 28), AT(24, 6)), cases[i].current);
        board->revision = REVISION_FIRST;
        assert_int_equal(sight_between(board, AT(24, 6), AT(24, 28)), cases[i].first);
    }
}

static void a_hedge_hides_all_but_those_who_line_it(void **state)
{
    const struct board *board =
        table_with(state, "rounds",
                   FAR_UNITS SHAPE("Close", "hedge", "10,20 30,20 30,30 10,30")
                       SHAPE("H", "hill", "26,2 30,2 30,6 26,6")
                           LINE("R", "road", "14,0 14,48"))
            ->board;
    assert_false(sight_between(board, AT(20, 10), AT(20, 25)));
    assert_true(sight_between(board, AT(20, 10), AT(20, 21)));
    assert_true(ground_covers_from(board, AT(20, 21), AT(20, 10)));
    assert_false(sight_between(board, AT(20, 19), AT(20, 35)));
    assert_true(sight_between(board, AT(28, 4), AT(20, 25)));
    assert_true(sight_between(board, AT(14, 10), AT(14, 40)));
}

static void crops_conceal_but_give_no_cover(void **state)
{
    struct table *table =
        table_with(state, "rounds",
                   SHAPE("Wheat", "crops", "10,18 30,18 30,30 10,30")
                       UNIT("A", "red", "2 rifles", "20,10")
                           UNIT("X", "blue", "1 rifles", "20,20") FAR_BLUE);
    table_play(table, "A fire at X", "3 4 4 *6");
    assert_int_equal(table_event(table, EVENT_FIRE, "A")->hits, 1);
    assert_int_equal(table_stands(table, "X"), 0);
}

static void a_ford_opens_a_river_and_a_stream_only_slows(void **state)
{
    struct table *table =
        table_with(state, "rounds",
                   SHAPE("River", "water", "0,12 36,12 36,14 0,14")
                       SHAPE("Ford", "ford", "8,11 12,11 12,15 8,15")
                           LINE("Beck", "stream", "38,12 48,12")
                               UNIT("A", "red", "1 rifles", "10,10")
                                   UNIT("B", "red", "1 rifles", "20,10")
                                       UNIT("C", "red", "1 rifles", "42,10") FAR_BLUE);
    table_play(table, "A move 10,30\nB move 20,30\nC move 42,30", "");
    assert_in_range(table_unit(table, "A")->at.y, INCHES(13.45), INCHES(13.55));
    assert_int_equal(table_event(table, EVENT_MOVE, "B")->reason, REASON_IMPASSABLE);
    assert_in_range(table_unit(table, "C")->at.y, INCHES(14.95), INCHES(15.05));
    assert_false(ground_clear_between(table->board, AT(10, 13), AT(14, 13)));
}

static void a_standard_kind_can_be_changed(void **state)
{
    const struct board *board =
        table_with(state, "rounds", FAR_UNITS WOOD "[ground woods]\ndifficult = no\n")
            ->board;
    assert_false(ground_difficult(board, AT(20, 20)));
    assert_true(ground_conceals(board, AT(20, 20)));
}

static void each_stand_that_enters_mines_is_rolled_for(void **state)
{
    static const char *const books[] = {"rounds", "differential", "reputation"};
    for (size_t i = 0; i < COUNT_OF(books); i++) {
        /* The centre and two of the five stands pass beside the field. */
        struct table *table = table_with(
            state, books[i], FIELD UNIT("A", "red", "5 rifles", "30.5,10") FAR_BLUE);
        assert_int_equal(table_check(table, "A move 30.5,16")->caution.reason,
                         REASON_MINES_AHEAD);
        table_play(table, "A move 30.5,16", "3 4 4");
        assert_int_equal(table_event(table, EVENT_MINES, "A")->dice, 2);
        assert_int_equal(table_stands(table, "A"), 4);
    }
}

static void mines_strike_armour_on_a_road_but_only_on_entering(void **state)
{
    struct table *table = table_with(
        state, "rounds",
        FIELD ROAD
        "[stand car]\nclass = tank\narmour = 2\n" UNIT("A", "red", "1 car", "24,10")
            UNIT("B", "red", "1 car", "12,13") FAR_BLUE);
    table_play(table, "A move 24,16\nB move 12,18", "4 2 1");
    assert_int_equal(table_stands(table, "A"), 0);
    assert_int_equal(table_count(table, EVENT_MINES, "B"), 0);
}

static void mines_come_before_the_blows_and_count_in_the_odds(void **state)
{
    static const char *const attacks[][2] = {{"rounds", "A assault X"},
                                             {"differential", "A assault X"},
                                             {"reputation", "A charge X"}};
    for (size_t i = 0; i < COUNT_OF(attacks); i++) {
        struct table *table =
            table_with(state, attacks[i][0],
                       FIELD UNIT("A", "red", "1 rifles", "20,11.5")
                           UNIT("X", "blue", "1 rifles", "20,14.5") FAR_UNITS);
        table_play(table, attacks[i][1], "4 1 *6");
        assert_int_equal(table_event(table, EVENT_MINES, "A")->stands, 1);
        assert_int_equal(table_stands(table, "X"), 1);
    }
    struct table *table = table_with(state, "rounds",
                                     FIELD UNIT("A", "red", "3 rifles", "20,10")
                                         UNIT("X", "blue", "1 rifles", "20,26"));
    const struct order_list orders =
        table_orders(table, "A move 20,16\nA fire at X").orders;
    const struct view view = view_for(*state, &table->last, 0);
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    const struct estimate odds = estimate_attack(
        &view, (struct order_list){orders.items, 1}, &orders.items[1], &dice, 1000);
    assert_in_range(odds.own.stands, 90, 110); /* 3 stands, 1/2 hit, 2/3 unsaved */
}

static void a_marker_stops_short_of_mines(void **state)
{
    struct table *table = table_with(
        state, "rounds",
        FIELD UNIT("A", "red", "3 rifles", "20,10") "hidden = yes\n" FAR_BLUE);
    while (table->board->phase == PHASE_SET_UP) {
        table_play(table, "", "* | *");
    }
    table->board->markers[0].at = AT(28, 11);
    table_play(table, "M1 move 28,20", "6 6");
    assert_int_equal(table_event(table, EVENT_MOVE, "M1")->reason, REASON_IMPASSABLE);
    assert_true(table->board->markers[0].at.y < INCHES(12));
}

static int32_t stands_north_of(const struct table *table, double y)
{
    int32_t count = 0;
    FOR_EACH_STAND (stand, table->board, table_index(table, "A")) {
        count += table->board->stands[stand].at.y > INCHES(y);
    }
    return count;
}

static void only_the_stands_that_meet_wire_are_checked(void **state)
{
    static const char text[] = LINE("W", "wire", "20,14 28,14")
        UNIT("A", "red", "9 rifles", "19.5,11") FAR_BLUE;
    struct table *table = table_with(state, "rounds", text);
    table_play(table, "A move 19.5,17", "3 3 3 3");
    assert_int_equal(table_event(table, EVENT_MOVE, "A")->reason, REASON_HELD_BY_WIRE);
    assert_int_equal(stands_north_of(table, 13.75), 0);
    table = table_with(state, "rounds", text);
    table_play(table, "A move 19.5,17", "4 4 4 4");
    assert_point(table_unit(table, "A")->at, AT(19.5, 17));

    table = table_with(state, "rounds", text);
    table->board->revision = REVISION_FIRST;
    table_play(table, "A move 19.5,17", "");
    assert_int_equal(table_count(table, EVENT_OBSTACLE, "A"), 0);
}

#define WIRED(formation)                                                               \
    LINE("W", "wire", "0,14 20,14")                                                    \
    LINE("X", "wire", "20,14 40,14")                                                   \
    UNIT("A", "red", "4 rifles", "20,11") "formation = " formation "\n" FAR_BLUE

static void stands_that_pass_wait_beyond_the_wire_for_the_rest(void **state)
{
    static const char *const texts[] = {WIRED("line"), WIRED("column"), WIRED("block")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct table *table = table_with(state, "rounds", texts[i]);
        table_play(table, "A move 20,20", "4 3 6 1");
        assert_int_equal(table_event(table, EVENT_OBSTACLE, "A")->outcome,
                         REASON_PARTED_BY_WIRE);
        assert_int_equal(stands_north_of(table, 14.25), 2);
        assert_int_equal(stands_north_of(table, 13.75), 2);
        table_play(table, "", "");
        table_play(table, "", "2 5");
        assert_int_equal(stands_north_of(table, 14.25), 3);
        table_play(table, "", "");
        table_play(table, "", "4");
        assert_int_equal(stands_north_of(table, 14.25), 4);
        assert_true(table_unit(table, "A")->at.y > INCHES(19));
    }
}

static void no_stand_slips_through_wire_by_dressing(void **state)
{
    static const char *const orders[] = {"A move 24,14.5", "A form column",
                                         "A move 22,14.5 then 24,14.6"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        struct table *table = table_with(state, "rounds", WIRED("line"));
        table_play(table, "A move 20,20", "4 3 4 4");
        table_play(table, "", "");
        table_play(table, orders[i], "*1");
        assert_int_equal(stands_north_of(table, 14), 3);
    }
}

static void a_column_winds_round_wire_unchecked(void **state)
{
    struct table *table = table_with(
        state, "rounds",
        LINE("W", "wire", "21,11 28,11")
            UNIT("A", "red", "3 rifles", "20,10") "formation = column\n" FAR_BLUE);
    table_play(table, "A move 20,12 then 23,12", "");
    assert_point(table_unit(table, "A")->at, AT(23, 12));
}

static void the_first_revision_knows_no_kinds_of_ground(void **state)
{
    struct sources sources;
    struct fault fault;
    assert_true(library_load_text(
        *state, (struct source){"s.ini", RED_AND_BLUE("rounds") GROUNDS}, &sources,
        &fault));
    sources.revision = REVISION_FIRST;
    assert_null(scenario_read(*state, &sources, &fault));
    assert_contains(fault.message, "unknown section [ground]");
}

static void passengers_step_clear_of_mines_if_they_can(void **state)
{
    static const char *const fields[] = {"10,12 30,12 30,14.5 10,14.5",
                                         "5,5 35,5 35,25 5,25"};
    for (int32_t deep = 0; deep < 2; deep++) {
        struct table *table = table_with(
            state, "rounds",
            string_format(*state,
                          SHAPE("Field", "mines", "%s")
                              UNIT("T", "red", "1 truck", "20,15")
                                  UNIT("A", "red", "3 rifles", "20,16.05") FAR_BLUE,
                          fields[deep]));
        table_play(table, "A mount T", "");
        table_play(table, "", "");
        assert_int_equal(table_check(table, "A dismount")->caution.reason,
                         deep ? REASON_MINES_AHEAD : REASON_NONE);
        table_play(table, "A dismount", deep ? "4 1 3 3" : "");
        assert_int_equal(table_stands(table, "A"), deep ? 2 : 3);
    }
}

static void mines_round_a_building_strike_those_who_leave_or_storm_it(void **state)
{
#define HOUSE                                                                          \
    SHAPE("House", "building", "16,14 24,14 24,20 16,20")                              \
    SHAPE("Field", "mines", "10,12.5 30,12.5 30,14 10,14")
    struct table *table = table_with(
        state, "rounds",
        HOUSE "[unit A]\nseat = red\nstands = 2 rifles\ngarrison = House\n" FAR_BLUE);
    assert_int_equal(table_check(table, "A leave House south")->caution.reason,
                     REASON_MINES_AHEAD);
    table_play(table, "A leave House south", "4 1 3");
    assert_int_equal(table_stands(table, "A"), 1);

    table = table_with(
        state, "differential",
        HOUSE "[unit X]\nseat = blue\nstands = 2 line\ngarrison = House\n" UNIT(
            "A", "red", "1 rifles", "20,11.5") FAR_UNITS);
    table_play(table, "A hold\nA assault House", "4 1");
    assert_int_equal(table_stands(table, "A"), 0);
}

static void a_halt_on_the_edge_does_not_cheat_the_mines(void **state)
{
    struct table *table = table_with(
        state, "rounds", FIELD UNIT("A", "red", "1 rifles", "20,10") FAR_BLUE);
    table_play(table, "A move 20,12", "3");
    assert_int_equal(table_count(table, EVENT_MINES, "A"), 1);
    table_play(table, "", "");
    table_play(table, "A move 20,16", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(sight_is_ruled_by_revision),
        ARENA_TEST(a_hedge_hides_all_but_those_who_line_it),
        ARENA_TEST(crops_conceal_but_give_no_cover),
        ARENA_TEST(a_ford_opens_a_river_and_a_stream_only_slows),
        ARENA_TEST(a_standard_kind_can_be_changed),
        ARENA_TEST(each_stand_that_enters_mines_is_rolled_for),
        ARENA_TEST(mines_strike_armour_on_a_road_but_only_on_entering),
        ARENA_TEST(mines_come_before_the_blows_and_count_in_the_odds),
        ARENA_TEST(a_marker_stops_short_of_mines),
        ARENA_TEST(only_the_stands_that_meet_wire_are_checked),
        ARENA_TEST(stands_that_pass_wait_beyond_the_wire_for_the_rest),
        ARENA_TEST(no_stand_slips_through_wire_by_dressing),
        ARENA_TEST(a_column_winds_round_wire_unchecked),
        ARENA_TEST(the_first_revision_knows_no_kinds_of_ground),
        ARENA_TEST(passengers_step_clear_of_mines_if_they_can),
        ARENA_TEST(mines_round_a_building_strike_those_who_leave_or_storm_it),
        ARENA_TEST(a_halt_on_the_edge_does_not_cheat_the_mines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

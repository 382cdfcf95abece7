/* The lines that a report offers, and `ready` alone, in every shipped scenario. */
#include "tests/support/mission_table.h"

#include "daemon/config/library.h"
#include "parser/stored/canonical.h"
#include "parser/stored/mission_terms.h"
#include "rules/table/ground.h"
#include "rules/engine/zones.h"

static struct turn_orders examples_due(const struct table *table, bool defaults_only)
{
    struct turn_orders orders = {0};
    for (int32_t seat = 0; seat < table->scenario->seat_count; seat++) {
        const struct decision_list due =
            table_decisions(table, table->scenario->seats[seat].name);
        for (int32_t i = 0; i < due.count; i++) {
            assert_int_equal(due.items[i].example.seat, seat);
            if (due.items[i].is_default || !defaults_only) {
                *ARENA_PUSH(table->arena, orders.orders.items, orders.orders.count) =
                    due.items[i].example;
            }
        }
    }
    return orders;
}

static void play_examples(struct table *table, bool defaults_only)
{
    const struct turn_orders orders = examples_due(table, defaults_only);
    const char *lines = canonical_write(table->arena, table->scenario, &orders);
    const struct outlook *outlooks = table_check(table, lines);
    for (int32_t i = 0; i < orders.orders.count; i++) {
        if (outlooks[i].refusal.reason != REASON_NONE) {
            fail_msg("line %d is refused (%s) in turn %d of %s:\n%s", i + 1,
                     reason_name(outlooks[i].refusal.reason), table->board->turn + 1,
                     table->scenario->title, lines);
        }
    }
    table_play(table, lines, "* | *");
}

static void every_shipped_scenario_can_be_set_up_and_won(void **state)
{
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        struct fault fault;
        if (!mission_viable(*state, table_load(*state, *name)->scenario, *name,
                            &fault)) {
            fail_msg("%s", fault.message);
        }
    }
}

static void
every_example_is_legal_beside_the_others_to_the_end_of_the_game(void **state)
{
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        struct table *table = table_load(*state, *name);
        while (table->board->phase != PHASE_OVER) {
            assert_true(table->board->phase != PHASE_SET_UP ||
                        examples_due(table, false).orders.count > 0);
            play_examples(table, false);
        }
        assert_int_equal(examples_due(table, false).orders.count, 0);
    }
}

static void assert_same_places(const struct board *a, const struct board *b)
{
    assert_memory_equal(a->stands, b->stands, a->stand_count * sizeof *a->stands);
    assert_int_equal(a->terrain_count, b->terrain_count);
    for (int32_t i = 0; i < a->marker_count; i++) {
        assert_point(a->markers[i].at, b->markers[i].at);
    }
    for (int32_t i = 0; i < a->objective_count; i++) {
        assert_point(a->objectives[i].at, b->objectives[i].at);
    }
}

static void ready_alone_does_what_the_default_lines_say(void **state)
{
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        struct table *copied = table_load(*state, *name);
        struct table *silent = table_load(*state, *name);
        while (silent->board->phase == PHASE_SET_UP) {
            play_examples(copied, true);
            table_play(silent, "", "* | *");
            assert_same_places(copied->board, silent->board);
        }
        for (int32_t unit = 0; unit < silent->board->unit_count; unit++) {
            assert_int_not_equal(silent->board->units[unit].presence,
                                 PRESENCE_UNPLACED);
        }
    }
}

static void by_default_markers_spread_out_and_take_cover(void **state)
{
    struct table *table = table_load(*state, "ambush");
    table_set_up(table);
    const struct board *board = table->board;
    int32_t covered = 0;
    for (int32_t i = 0; i < board->marker_count; i++) {
        covered += ground_has_cover(board, board->markers[i].at);
        for (int32_t j = 0; j < i; j++) {
            assert_false(within(board->markers[i].at, board->markers[j].at, INCHES(2)));
        }
    }
    assert_true(2 * covered > board->marker_count);
}

static int32_t zones_of_kind(const struct table *table, enum zone_kind kind)
{
    const struct zone_list zones = zones_shown(table->arena, table->board);
    int32_t count = 0;
    for (int32_t i = 0; i < zones.count; i++) {
        count += zones.items[i].kind == kind;
    }
    return count;
}

static void the_zones_follow_the_set_up(void **state)
{
    struct table *table = table_new(*state, LAST_DAY("rounds", OBJECTIVES_TO_PLACE));
    assert_int_equal(zones_of_kind(table, ZONE_OBJECTIVES), 1);
    table_play(table, "", "");
    assert_int_equal(zones_of_kind(table, ZONE_DEPLOYMENT), 2);
    table_play(table, "", "");
    assert_int_equal(zones_of_kind(table, ZONE_DEPLOYMENT), 1);
    assert_point(path_bounds(zones_shown(*state, table->board).items[0].shape).high,
                 CM(180, 40));
    table_set_up(table);
    assert_int_equal(zones_shown(*state, table->board).count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_shipped_scenario_can_be_set_up_and_won),
        ARENA_TEST(every_example_is_legal_beside_the_others_to_the_end_of_the_game),
        ARENA_TEST(ready_alone_does_what_the_default_lines_say),
        ARENA_TEST(by_default_markers_spread_out_and_take_cover),
        ARENA_TEST(the_zones_follow_the_set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

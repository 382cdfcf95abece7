/* Army lists: their prices, their padding, and the names that they share. */
#include "tests/support/mission_table.h"

#include "daemon/config/library.h"
#include "rules/engine/resolve.h"
#include "rules/model/scratch_dice.h"
#include "rules/set_up/forces.h"
#include "tests/support/typing.h"

/* clang-format off */
#define PRICES \
    "[prices]\nconscript = 80%\nveteran = 150%\nfearless = 120%\nrep-5 = 110%\n" \
    "stand-half-track = 33\n"
#define DUEL(priced) \
    RED_AND_BLUE("rounds") "priced = " priced "\n" PRICES \
    UNIT("Guards", "red", "2 rifles", "24,20") "skill = veteran\nmotivation = fearless\n" \
    UNIT("Levy", "blue", "2 rifles", "24,30") "skill = conscript\n"
#define DEFENCE(more) LAST_DAY("rounds", OBJECTIVES_FIXED) more
#define TRUCKS UNPLACED("K1", "blue2", "1 truck") UNPLACED("K2", "blue2", "9 truck")
#define RUNNERS UNPLACED("K1", "blue2", "1 runner") UNPLACED("K2", "blue2", "1 runner") \
    "[stand runner]\nlike = porters\npoints = 15\n"
/* clang-format on */

enum { RED, BLUE };

static int32_t points_of(const struct table *table, const char *unit)
{
    return unit_points(table->board, table_index(table, unit));
}

/* `scenario` is a shipped name, or text. Each of `lists` is a seat and its list. */
static const struct scenario *with_lists(struct arena *arena, const char *scenario,
                                         const char *const lists[][2], size_t count,
                                         struct fault *fault)
{
    struct sources sources;
    assert_true(strchr(scenario, '\n') == NULL
                    ? library_load(arena, scenario, &sources, fault)
                    : library_load_text(arena, (struct source){"s.ini", scenario},
                                        &sources, fault));
    for (size_t i = 0; i < count; i++) {
        *ARENA_PUSH(arena, sources.armies, sources.army_count) =
            (struct army){lists[i][0], {"list.ini", lists[i][1]}};
    }
    return library_check(arena, &sources, fault);
}

static const char *mistake_in(struct arena *arena, const char *scenario)
{
    struct fault fault = {0};
    assert_null(with_lists(arena, scenario, NULL, 0, &fault));
    return arena_string(arena, fault.message);
}

static void quality_and_stands_are_priced_only_when_a_scenario_asks(void **state)
{
    static const char more[] = UNIT("Aces", "red", "1 rifles", "5,5") "rep = 5\n" UNIT(
        "Tracks", "red", "2 half-track", "15,5");
    static const struct {
        const char *unit;
        int32_t plain, priced;
    } cases[] = {
        {"Guards", 40, 72}, {"Levy", 40, 32}, {"Aces", 20, 22}, {"Tracks", 40, 66}};
    const struct table *plain =
        table_new(*state, string_format(*state, "%s%s", DUEL("no"), more));
    const struct table *priced =
        table_new(*state, string_format(*state, "%s%s", DUEL("yes"), more));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(points_of(plain, cases[i].unit), cases[i].plain);
        assert_int_equal(points_of(priced, cases[i].unit), cases[i].priced);
    }
}

static void a_tiny_armed_unit_pays_the_least_price_and_is_lost_at_it(void **state)
{
    struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") "priced = yes\n[prices]\nleast-unit = 61\n" UNIT(
            "Many", "red", "4 rifles", "5,5") UNIT("Lorry", "red", "1 truck", "15,5")
            UNIT("Pair", "blue", "2 rifles", "5,40"));
    assert_int_equal(points_of(table, "Many"), 80);
    assert_int_equal(points_of(table, "Lorry"), 5);
    assert_int_equal(points_of(table, "Pair"), 61);
    table_wipe_out(table, "Pair");
    assert_int_equal(side_points_lost(table->board, BLUE), 61);
}

static void a_scenarios_own_points_outweigh_the_rulebooks_price(void **state)
{
    const struct table *table = table_new(
        *state,
        RED_AND_BLUE("rounds") "priced = yes\n[stand half-track]\npoints = 7\n" UNIT(
            "A", "red", "1 half-track", "5,5") UNIT("B", "blue", "1 rifles", "5,40"));
    assert_int_equal(points_of(table, "A"), 7);
}

static void every_rulebook_charges_for_what_counts_under_it(void **state)
{
    static const char *const cases[][2] = {
        {"rounds", "skill = veteran"},       {"rounds", "motivation = fearless"},
        {"differential", "skill = veteran"}, {"differential", "motivation = fearless"},
        {"reputation", "skill = veteran"},   {"reputation", "rep = 5"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct table *table = table_new(
            *state, string_format(*state,
                                  RED_AND_BLUE("%s") "priced = yes\n" UNIT(
                                      "A", "red", "1 rifles", "5,5")
                                      UNIT("B", "blue", "1 rifles", "5,40") "%s\n",
                                  cases[i][0], cases[i][1]));
        assert_true(points_of(table, "B") > points_of(table, "A"));
    }
}

/* Each of these once beat the last day's lists in three games of four. */
static void the_bargains_that_were_found_are_priced_out(void **state)
{
    static const struct {
        const char *rulebook, *stands, *quality;
        int32_t points;
    } cases[] = {{"differential", "4 line", "", 280},
                 {"differential", "1 line", "skill = veteran", 91},
                 {"reputation", "3 rifles, 1 machine-gun",
                  "rep = 2\nmotivation = reluctant", 85}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct table *table =
            table_new(*state, string_format(*state,
                                            RED_AND_BLUE("%s") "priced = yes\n" UNIT(
                                                "A", "red", "1 rifles", "5,5")
                                                UNIT("B", "blue", "%s", "5,40") "%s\n",
                                            cases[i].rulebook, cases[i].stands,
                                            cases[i].quality));
        assert_int_equal(points_of(table, "B"), cases[i].points);
    }
}

/* Each side kills one stand, and passes what tests that brings. */
static struct table *after_even_losses(struct arena *arena, const char *scenario)
{
    struct table *table = table_new(arena, scenario);
    table->board->turns_taken[RED] = table->board->turns_taken[BLUE] = 9;
    table_play(table, "Guards fire at Levy", "6 1 1");
    table_play(table, "Levy fire at Guards", "6 1");
    return table;
}

static void a_loss_counts_for_what_it_cost(void **state)
{
    const struct table *table = after_even_losses(*state, DUEL("yes"));
    assert_int_equal(side_points_lost(table->board, RED), 36);
    assert_int_equal(side_points_lost(table->board, BLUE), 16);
    assert_int_equal(table->board->winner, BLUE);
    table = after_even_losses(*state, DUEL("no"));
    assert_int_equal(side_points_lost(table->board, RED), 20);
    assert_int_equal(table->board->ending, REASON_DRAWN);
}

static void a_unit_that_comes_back_or_stays_out_is_lost_once_at_its_price(void **state)
{
    struct table *table = table_new(
        *state, UNARMED PRICES
        "[side red]\nedge = south\nsustained-attack = yes\n"
        "[side blue]\nedge = north\n[scenario]\nrulebook = rounds\n"
        "table = 48 x 48\nturns-each = 9\nfirst = blue\npriced = yes\n" UNIT(
            "A", "red", "3 porters",
            "5,5") "skill = veteran\n" UNIT("B", "blue", "1 porters", "5,40"));
    table_wipe_out(table, "A");
    table_play(table, "", "");
    assert_int_equal(table_stands(table, "A"), 3);
    assert_int_equal(side_points_lost(table->board, RED), 90);
    table_play(table, "A reserve", "");
    assert_int_equal(side_points_lost(table->board, RED), 90);
}

static void a_list_that_its_quality_puts_over_the_limit_is_told_its_cost(void **state)
{
    static const char *const lists[][2] = {
        {"red", "[unit Aces]\nstands = 3 rifles\nskill = veteran\n"
                "[unit Rest]\nstands = 1 rifles\n"}};
    struct fault fault;
    assert_non_null(with_lists(*state,
                               RED_AND_BLUE("rounds") "points = 80\n" PRICES UNIT(
                                   "B", "blue", "1 rifles", "5,40"),
                               lists, 1, &fault));
    assert_null(
        with_lists(*state,
                   RED_AND_BLUE("rounds") "points = 80\npriced = yes\n" PRICES UNIT(
                       "B", "blue", "1 rifles", "5,40"),
                   lists, 1, &fault));
    assert_contains(
        fault.message,
        "list.ini:4: the units of red come to 110 points, and the limit is 80");
    assert_contains(fault.message, "Aces 90, Rest 20");
}

static void the_shipped_limit_refuses_free_veterans_and_cheap_armour(void **state)
{
    static const char *const names[] = {"last-day", "last-day-six"};
    static const char *const lists[][2] = {
        {"red1", "[unit A]\nstands = 30 rifles\nskill = veteran\n"},
        {"red1", "[unit A]\nstands = 35 rifles\nmotivation = fearless\n"},
        {"red1", "[unit A]\nstands = 20 half-track\n[unit B]\nstands = 4 tank\n"}};
    struct fault fault;
    for (size_t i = 0; i < COUNT_OF(names) * COUNT_OF(lists); i++) {
        assert_null(with_lists(*state, names[i % 2], &lists[i / 2], 1, &fault));
        assert_contains(fault.message, "and the limit is 700");
    }
}

static void a_mistake_in_the_prices_is_named(void **state)
{
    assert_contains(
        mistake_in(*state, RED_AND_BLUE("rounds") "[prices]\nveteran = 900%"),
        "\"veteran\" must be a whole number from 25% to 250%");
    assert_contains(
        mistake_in(*state, RED_AND_BLUE("rounds") "[prices]\nstand-tnak = 9"),
        "stand-tank");
    const struct sources sources = {
        .revision = REVISION_CURRENT,
        .scenario = {"s.ini", RED_AND_BLUE("bare") "priced = yes\n"},
        .rulebook = {"bare", "[rulebook]\nname = bare\ncombat = rounds\n[stand foot]"}};
    struct fault fault;
    assert_null(scenario_read(*state, &sources, &fault));
    assert_contains(fault.message, "has a [prices] section");
}

static void padding_does_not_make_up_the_half_in_reserve(void **state)
{
    static const char *const scenarios[] = {DEFENCE(TRUCKS), DEFENCE(RUNNERS)};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        struct table *table = table_new(*state, scenarios[i]);
        table_play(table, "", "");
        assert_refused(table,
                       "blue2: K1 reserve\nblue2: K2 reserve\n"
                       "blue2: Dora deploy 110,130\nblue2: Emil deploy 150,130",
                       REASON_MUST_HOLD_FIGHTERS);
        assert_refused(table,
                       "blue2: K1 deploy 170,140\nblue2: Dora deploy 110,130\n"
                       "blue2: K2 deploy 140,140",
                       REASON_MUST_HOLD_BACK);
        assert_allowed(table, "blue2: K1 deploy 170,140\nblue2: Dora deploy 110,130");
        assert_int_equal(
            decisions_of_kind(table_decisions(table, "blue2"), DECISION_HOLD_FIGHTERS),
            1);
        table_play(table, "blue2: reserves K1, K2", "");
        assert_int_equal(table_unit(table, "Dora")->presence, PRESENCE_ON_TABLE);
        assert_int_equal(table_unit(table, "Emil")->presence, PRESENCE_RESERVE);
    }
}

static void the_first_revision_counts_padding_in(void **state)
{
    struct table *table = table_new(*state, DEFENCE(TRUCKS));
    struct scenario first = *table->scenario;
    first.revision = table->board->revision = REVISION_FIRST;
    table->board->scenario = &first;
    table_play(table, "", "");
    assert_allowed(table, "blue2: Dora deploy 110,130\nblue2: Emil deploy 150,130");
}

static void padding_does_not_let_more_units_hide(void **state)
{
    assert_contains(
        mistake_in(
            *state,
            DEFENCE(UNPLACED("K1", "red2", "1 truck") UNPLACED("K2", "red2", "1 truck")
                        UNPLACED("Foxes", "red2", "4 rifles") "hidden = yes\n" UNPLACED(
                            "Wolves", "red2", "4 rifles") "hidden = yes\n")),
        "Wolves cannot be hidden too");
}

static struct table *table_of(struct arena *arena, const struct scenario *scenario)
{
    assert_non_null(scenario);
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    struct table *table = ARENA_NEW(arena, struct table);
    *table = (struct table){arena, scenario, game_create(arena, scenario, &dice),
                            &table->last.game.board};
    return table;
}

static void two_seats_may_bring_the_same_list(void **state)
{
    static const char list[] =
        "[unit HQ]\nstands = 1 rifles\n[unit 1st]\nstands = 2 rifles\n";
    static const char *const lists[][2] = {{"red", list}, {"blue", list}};
    struct fault fault;
    struct table *table =
        table_of(*state, with_lists(*state, RED_AND_BLUE("rounds"), lists, 2, &fault));
    table_set_up(table);
    table_put(table, "red 1st", AT(24, 20));
    table_put(table, "blue HQ", AT(24, 30));
    static const struct typing cases[] = {
        {"1st fire at HQ", "\"red 1st\" fire at \"blue HQ\""},
        {"red 1st assault blue 1st", "\"red 1st\" assault \"blue 1st\""},
        {"HQ dig in", "\"red HQ\" dig in"}};
    const struct view view = view_for(*state, &table->last, 0);
    typing_check(*state, &view, cases, COUNT_OF(cases));
    table_play(table, "\"red 1st\" fire at \"blue HQ\"", "6 1 1");
    assert_int_equal(table_stands(table, "blue HQ"), 0);
    assert_int_equal(table_stands(table, "red HQ"), 1);
}

static void a_short_name_is_ones_own_unit_before_a_team_mates(void **state)
{
    static const char list[] = "[unit Anton]\nstands = 2 rifles\n";
    static const char *const lists[][2] = {{"red1", list}, {"red2", list}};
    struct fault fault;
    const struct table *table =
        table_of(*state, with_lists(*state, DEFENCE(""), lists, 2, &fault));
    static const char *const seats[] = {"red1", "red2", "blue1", "blue1"};
    for (int32_t seat = 0; seat < table->scenario->seat_count; seat++) {
        const struct view view = view_for(*state, &table->last, seat);
        assert_contains(typing_summary(*state, &view, "Anton hold fire"),
                        string_format(*state, "\"%s Anton\" hold fire", seats[seat]));
    }
    assert_int_equal(table_stands(table, "Berta"), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(quality_and_stands_are_priced_only_when_a_scenario_asks),
        ARENA_TEST(a_tiny_armed_unit_pays_the_least_price_and_is_lost_at_it),
        ARENA_TEST(a_scenarios_own_points_outweigh_the_rulebooks_price),
        ARENA_TEST(every_rulebook_charges_for_what_counts_under_it),
        ARENA_TEST(the_bargains_that_were_found_are_priced_out),
        ARENA_TEST(a_loss_counts_for_what_it_cost),
        ARENA_TEST(a_unit_that_comes_back_or_stays_out_is_lost_once_at_its_price),
        ARENA_TEST(a_list_that_its_quality_puts_over_the_limit_is_told_its_cost),
        ARENA_TEST(the_shipped_limit_refuses_free_veterans_and_cheap_armour),
        ARENA_TEST(a_mistake_in_the_prices_is_named),
        ARENA_TEST(padding_does_not_make_up_the_half_in_reserve),
        ARENA_TEST(the_first_revision_counts_padding_in),
        ARENA_TEST(padding_does_not_let_more_units_hide),
        ARENA_TEST(two_seats_may_bring_the_same_list),
        ARENA_TEST(a_short_name_is_ones_own_unit_before_a_team_mates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

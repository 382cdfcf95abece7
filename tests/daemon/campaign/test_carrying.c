/* What a battle does to a list, and what a player's words then buy for it. */
#include "tests/support/testing.h"

#include "daemon/campaign/gathering.h"
#include "daemon/campaign/record.h"
#include "daemon/config/library.h"
#include "parser/campaign/fitting.h"
#include "parser/campaign/purchases.h"
#include "rules/campaign/replacements.h"
#include "rules/engine/resolve.h"
#include "rules/model/scratch_dice.h"

enum { RED, BLUE };
enum { FIRST, SECOND, GUIDES, LANCERS, BATTERY, ANTON = 4, BERTA, HUNTERS, PANTHERS };

struct trial {
    struct arena *arena;
    struct campaign_record record;
    struct campaign_state *state;
    struct resolution end; /* the first battle, which a test then mauls */
    struct board *board;
};

static struct trial *trial_begin(struct arena *arena)
{
    struct trial *trial = ARENA_NEW(arena, struct trial);
    struct fault_list *faults = fault_list_new(arena);
    struct campaign_terms *terms = &trial->record.terms;
    struct fault fault;
    struct source file;
    trial->arena = arena;
    trial->record = (struct campaign_record){.name = "war", .follows = ""};
    assert_true(library_find_campaign(arena, "orlen", &file, &fault));
    gather_places(arena, gather_files(arena, file, terms, faults), 1, terms);
    trial->state = trial->record.state = campaign_begin(arena, terms, faults);
    assert_non_null(trial->state);
    const struct sources sources = campaign_sources(arena, terms, trial->state, 0);
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    trial->end = game_create(arena, scenario_read(arena, &sources, &fault), &dice);
    trial->end.events = (struct event_list){0};
    trial->board = &trial->end.game.board;
    return trial;
}

static struct stand *stands_of(const struct trial *trial, int32_t unit)
{
    return &trial->board->stands[trial->board->units[unit].first_stand];
}

static void lose(const struct trial *trial, int32_t unit, int32_t from, int32_t count)
{
    for (int32_t i = from; i < from + count; i++) {
        stands_of(trial, unit)[i].men = 0;
    }
}

static void tell(struct trial *trial, enum event_kind kind, int32_t unit,
                 int32_t target, int32_t stands)
{
    struct event_list *events = &trial->end.events;
    *ARENA_PUSH(trial->arena, events->items, events->count) =
        (struct event){.kind = kind,
                       .unit = unit_ref(unit),
                       .target = target == NONE ? (struct ref){0} : unit_ref(target),
                       .stands = stands};
}

static int32_t next_face(void *context, enum stream stream, int32_t number,
                         int32_t sides)
{
    const char **faces = context;
    (void)number;
    assert_true(stream == STREAM_OPEN && sides == 6 && **faces != '\0');
    return *(*faces)++ - '0';
}

static const struct list_fortune *carry(struct trial *trial, const char *faces)
{
    const struct dice dice = {next_face, &faces};
    const struct list_fortune *fortunes =
        carry_over(trial->arena, trial->state, &trial->end, 1, &dice);
    assert_string_equal(faces, "");
    return fortunes;
}

static const char *list_of(const struct trial *trial, int32_t side)
{
    return fit_list(trial->arena, trial->state, &trial->state->lists[side]);
}

static void each_lost_stand_rolls_to_return(void **state)
{
    struct trial *trial = trial_begin(*state);
    lose(trial, FIRST, 3, 3);
    lose(trial, PANTHERS, 0, 2);
    tell(trial, EVENT_FIRE, PANTHERS, FIRST, 3);
    trial->board->winner = BLUE;
    const struct list_fortune *fortunes = carry(trial, "43313");
    assert_contains(list_of(trial, RED), "[unit 1st]\nstands = 4 rifles\n");
    assert_lacks(list_of(trial, BLUE), "Panthers");
    assert_int_equal(fortunes[RED].units[FIRST].lost, 3);
    assert_int_equal(fortunes[RED].units[FIRST].returned, 1);
    /* The tanks' kills stay with their place: 3, and 2 for each unit that survived. */
    assert_int_equal(trial->state->lists[BLUE].units[LANCERS].experience, 0);
    assert_int_equal(trial->state->lists[BLUE].experience, 9);
    assert_int_equal(trial->state->lists[BLUE].points, 100);
    assert_int_equal(trial->state->lists[RED].points, 120);
    assert_string_equal(
        trial->state->campaign->battles[campaign_next_battle(trial->state)].name,
        "Red's Rearguard");
}

static void experience_is_earned_and_promotes(void **state)
{
    struct trial *trial = trial_begin(*state);
    tell(trial, EVENT_DEFENSIVE_FIRE, SECOND, ANTON, 1);
    tell(trial, EVENT_STRIKE, SECOND, ANTON, 1);
    tell(trial, EVENT_CAPTURE, LANCERS, BERTA, 8);
    tell(trial, EVENT_PASSENGERS_HIT, FIRST, LANCERS, 2);
    tell(trial, EVENT_MELEE, FIRST, HUNTERS, 0);
    tell(trial, EVENT_MELEE_LOSS, FIRST, NONE, 1);
    trial->board->objectives[0].holder = RED;
    trial->board->units[GUIDES].presence = PRESENCE_ON_TABLE;
    stands_of(trial, GUIDES)->at = trial->board->objectives[0].at;
    const struct list_fortune *fortunes = carry(trial, "");
    const int32_t earned[] = {
        [FIRST] = 1, [SECOND] = 3, [GUIDES] = 3, [LANCERS] = 9, 0};
    for (size_t i = 0; i < COUNT_OF(earned); i++) {
        assert_int_equal(trial->state->lists[RED].units[i].experience, earned[i]);
        assert_int_equal(fortunes[RED].units[i].promoted, i == SECOND || i == LANCERS);
    }
    assert_int_equal(fortunes[BLUE].units[GUIDES].kills, 1);
    assert_contains(list_of(trial, RED), "experience = 16\n");
    assert_contains(list_of(trial, RED), "4 rifles, 1 machine-gun\nskill = trained");
    assert_contains(list_of(trial, RED), "2 tank\nskill = veteran");
    assert_int_equal(
        replacement_price(trial->state, &trial->state->lists[RED].units[LANCERS], 0),
        78);
    assert_int_equal(campaign_leader(trial->state), RED);
}

static void a_list_with_no_troops_gets_its_first_unit_back(void **state)
{
    struct trial *trial = trial_begin(*state);
    lose(trial, FIRST, 0, 6);
    lose(trial, SECOND, 0, 5);
    assert_true(carry(trial, "11111111111")[RED].units[FIRST].re_formed);
    assert_contains(list_of(trial, RED),
                    "[unit 1st]\nstands = 5 rifles, 1 machine-gun");
    assert_lacks(list_of(trial, RED), "2nd");
}

static void a_turn_that_was_taken_back_earns_nothing(void **state)
{
    struct trial *trial = trial_begin(*state);
    struct played_turn turns[4] = {{.resolution = trial->end}};
    turns[2] = turns[3] = turns[0];
    tell(trial, EVENT_FIRE, FIRST, ANTON, 2);
    turns[1].resolution = turns[3].resolution = trial->end;
    turns[2].ruling = &(struct ruling){.taken_back = 1};
    const struct match match = {.turns = turns, .turn_count = COUNT_OF(turns)};
    assert_int_equal(
        record_carry_over(trial->arena, &trial->record, &match)[RED].units[FIRST].kills,
        2);
}

/* Red has 110 points. 1st lacks 2 rifles and its gun, 2nd a rifle, and Lancers a tank.
 */
static struct trial *after_a_draw(struct arena *arena)
{
    struct trial *trial = trial_begin(arena);
    lose(trial, FIRST, 3, 3);
    lose(trial, SECOND, 0, 1);
    lose(trial, LANCERS, 0, 1);
    carry(trial, "11111");
    return trial;
}

static const char *bought_by(const struct trial *trial, const struct carried_list *list)
{
    struct text text = text_new(trial->arena);
    int32_t spent = 0;
    for (const struct carried_unit *unit = list->units;
         unit < list->units + list->unit_count; unit++) {
        if (carried_count(unit, BERTH_BOUGHT) > 0) {
            text_addf(&text, "%s: %s; ", unit->name,
                      stands_written(trial->arena, trial->state, unit,
                                     KIND_BIT(BERTH_BOUGHT)));
        }
        spent += replacement_total(trial->state, unit, BERTH_BOUGHT);
    }
    assert_true(list->points >= 0);
    assert_int_equal(list->points + spent, 110);
    return text.data;
}

static void purchases_are_read_as_people_write_them(void **state)
{
    static const struct {
        const char *text; /* a bar parts two messages */
        const char *bought;
        enum purchase_verdict verdict;
    } cases[] = {
        {"1st: 2 rifles, 1 machine-gun", "1st: 2 rifles, 1 machine-gun; ",
         PURCHASE_TAKEN},
        {"Buy two rifles and a machine gun for the 1st, please.",
         "1st: 2 rifles, 1 machine-gun; ", PURCHASE_TAKEN},
        {"I’d like 1 tank", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"2x rifles for 1st, 1 tank for Lancers", "1st: 2 rifles; Lancers: 1 tank; ",
         PURCHASE_TAKEN},
        {"red1 1st rifles x1; lancers +1", "1st: 1 rifles; Lancers: 1 tank; ",
         PURCHASE_TAKEN},
        {"refill 2nd and buy 1 rifle for 1st", "1st: 1 rifles; 2nd: 1 rifles; ",
         PURCHASE_TAKEN},
        {"1. Top up 2nd\n2) **Lancers**", "2nd: 1 rifles; Lancers: 1 tank; ",
         PURCHASE_TAKEN},
        {"Can I have 2 rifels for the 1st please?", "1st: 2 rifles; ", PURCHASE_TAKEN},
        {"Actually, could I get a tank", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"Can I come on Friday?", "", PURCHASE_CHAT},
        {"raise the Hussars", "Hussars: 2 light-tank; ", PURCHASE_TAKEN},
        {"replace Lancres", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"Lancers\nBattery", "Lancers: 1 tank; Battery: 1 at-gun; ", PURCHASE_TAKEN},
        {"1st: 1 rifles\n1st: 1 rifles", "1st: 2 rifles; ", PURCHASE_TAKEN},
        {"1st: 2 rifles\n2nd|1st: 1 rifles", "1st: 1 rifles; 2nd: 1 rifles; ",
         PURCHASE_TAKEN},
        {"Hussars|Lancers\nHussars: none", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"Hussars|Lancers\ncancel", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"Hussars|nothing for Hussars", "", PURCHASE_TAKEN},
        {"Hussars|cancel Hussars", "", PURCHASE_TAKEN},
        {"Hussars\nSappers 0|cancel Hussars and Sappers", "", PURCHASE_TAKEN},
        {"Hussars|save my points", "", PURCHASE_TAKEN},
        {"1 tank and save the rest", "Lancers: 1 tank; ", PURCHASE_TAKEN},
        {"replace everything", "1st: 1 rifles, 1 machine-gun; Lancers: 1 tank; ",
         PURCHASE_TAKEN},
        {"Thanks", "", PURCHASE_CHAT},
        {"Thanks, that is all", "", PURCHASE_CHAT},
        {"Ann, 555 0100", "", PURCHASE_CHAT},
        {"don't buy a tank", "", PURCHASE_UNKNOWN_WORD},
        {"1st -2 rifles instead", "", PURCHASE_UNKNOWN_WORD},
        {"Those Lancers were deadly", "", PURCHASE_UNKNOWN_WORD},
        {"2 bazookas", "", PURCHASE_UNKNOWN_WORD},
        {"1st: 99999999999 rifles", "", PURCHASE_UNKNOWN_WORD},
        {"buy 1 rifles", "", PURCHASE_WHICH_UNIT},
        {"ready, cheers", "", PURCHASE_UNKNOWN_WORD},
        {"cancel 1 tank", "", PURCHASE_TWO_MINDS},
        {"save 50 points for Lancers", "", PURCHASE_TWO_MINDS},
        {"refill 1st, nothing for 2nd", "", PURCHASE_TWO_MINDS},
        {"buy 3", "", PURCHASE_WHICH_UNIT},
        {"1st: 3 rifles", "", PURCHASE_NO_BERTH},
        {"1 gunship", "", PURCHASE_NO_BERTH},
        {"Guides", "", PURCHASE_NO_BERTH},
        {"1 tank, 2 at-guns", "", PURCHASE_TOO_DEAR},
        {"2nd|2nd: 2 rifles", "2nd: 1 rifles; ", PURCHASE_NO_BERTH},
    };
    const struct trial *trial = after_a_draw(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct carried_list list = carried_list_copy(*state, &trial->state->lists[RED]);
        struct purchase_reading reading = {0};
        for (char *rest = arena_string(*state, cases[i].text); rest != NULL;) {
            reading = purchases_read(*state, trial->state, &list, strsep(&rest, "|"));
        }
        const enum purchase_verdict verdict =
            reading.line_count > 0 ? reading.lines[0].verdict : PURCHASE_TAKEN;
        if (verdict != cases[i].verdict ||
            reading.has_chosen != (verdict == PURCHASE_TAKEN) ||
            !string_equals(bought_by(trial, &list), cases[i].bought)) {
            fail_msg("\"%s\" gave verdict %d and \"%s\"", cases[i].text, verdict,
                     bought_by(trial, &list));
        }
    }
}

static void no_words_overspend_and_too_many_are_refused(void **state)
{
    static const char *const words[] = {"1st",  "2nd", "Lancers", "Battery", "rifles",
                                        "tank", "2",   "a",       "for",     "none",
                                        "all",  "buy", "\n",      "é"};
    const struct trial *trial = after_a_draw(*state);
    struct carried_list *list = &trial->state->lists[RED];
    struct scratch_dice scratch = {18};
    for (int32_t round = 0; round < 500; round++) {
        struct text text = text_new(*state);
        for (int32_t i = scratch_below(&scratch, 8); i >= 0; i--) {
            text_addf(&text, "%s ", words[scratch_below(&scratch, COUNT_OF(words))]);
        }
        purchases_read(*state, trial->state, list, text.data);
        bought_by(trial, list);
    }
    for (const char *gap = " \n"; *gap != '\0'; gap++) {
        struct text flood = text_new(*state);
        for (int32_t i = 0; i <= LIMIT_PURCHASE_LINES; i++) {
            text_addf(&flood, "ready%c", *gap);
        }
        const struct purchase_reading reading =
            purchases_read(*state, trial->state, list, flood.data);
        assert_int_equal(reading.mistakes, 1);
        assert_int_equal(reading.lines[0].verdict, PURCHASE_TOO_LONG);
    }
}

static void a_record_reads_back_and_a_malformed_one_is_refused(void **state)
{
    static const char *const damage[][2] = {{"\"format\":1", "\"format\":2"},
                                            {"\"ooo---\"", "\"ooo\""},
                                            {"\"ooo---\"", "\"ooo--?\""},
                                            {"[null]", "[null,null,null]"},
                                            {"\"rulebook\":0", "\"rulebook\":-1"},
                                            {"\"name\":\"last-day\"", "\"name\":7"},
                                            {"[\"red1\",", "["},
                                            {"\"revision\":", "\"revision\":9"},
                                            {"{", ""}};
    const struct trial *trial = after_a_draw(*state);
    const char *json = record_write(*state, &trial->record);
    struct campaign_record read;
    struct fault fault;
    assert_true(record_read(*state, json, &read, &fault));
    assert_string_equal(record_write(*state, &read), json);
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        const char *at = strstr(json, damage[i][0]);
        assert_non_null(at);
        assert_false(
            record_read(*state,
                        string_format(*state, "%.*s%s%s", (int)(at - json), json,
                                      damage[i][1], at + strlen(damage[i][0])),
                        &read, &fault));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_lost_stand_rolls_to_return),
        ARENA_TEST(experience_is_earned_and_promotes),
        ARENA_TEST(a_list_with_no_troops_gets_its_first_unit_back),
        ARENA_TEST(a_turn_that_was_taken_back_earns_nothing),
        ARENA_TEST(purchases_are_read_as_people_write_them),
        ARENA_TEST(no_words_overspend_and_too_many_are_refused),
        ARENA_TEST(a_record_reads_back_and_a_malformed_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

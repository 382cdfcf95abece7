#include "tests/support/testing.h"

#include "daemon/config/library.h"
#include "daemon/report/json/json.h"
#include "daemon/report/pages/pages.h"
#include "daemon/report/sections/examples.h"
#include "daemon/report/sections/story.h"
#include "daemon/report/sections/text_map.h"
#include "daemon/wording/writers.h"
#include "parser/text/opening_mark.h"
#include "tests/support/dispatch.h"

enum { RED, BLUE };

static struct dispatch *bridge(struct arena *arena)
{
    return dispatch_begin(arena, "tests/scenarios/bridge.ini", 1);
}

static const char *words_to(const struct dispatch *game, int32_t seat)
{
    return unwrapped(game->wording.arena,
                     dispatch_report(game, seat, FORMAT_TEXT).data);
}

static struct letter letter_to(const struct dispatch *game, int32_t seat)
{
    return letter_report(&game->wording, dispatch_view(game, seat), &game->facts);
}

static void leads_with_what_to_do_and_by_when(void **state)
{
    struct dispatch *game = bridge(*state);
    dispatch_play(game, "1st move 24,11");
    const char *text = words_to(game, BLUE);
    const char *lead =
        strstr(text, "send your orders for turn 2 by Mon 4 Jan, 18:00 GMT");
    assert_true(lead != NULL && lead < strstr(text, "What happened"));
    assert_contains(words_to(game, RED), "Nothing to do yet: turn 2 belongs to blue.");
    assert_lacks(words_to(game, RED), "Your orders");

    game->facts.paused = true;
    assert_contains(words_to(game, BLUE), "The game is paused");
    assert_lacks(words_to(game, BLUE), "4 Jan");
    game->facts.superseded = true;
    assert_lacks(words_to(game, BLUE), "Your move");
}

static struct digest map_to(const struct dispatch *game, int32_t seat)
{
    return digest_of(letter_to(game, seat).files[0].content);
}

static void the_map_has_the_arrows_of_every_turn_told(void **state)
{
    struct dispatch *game = bridge(*state);
    dispatch_play(game, "1st move 24,11");
    struct earlier_turn earlier = {.view = *dispatch_view(game, RED)};
    dispatch_play(game, "");
    game->facts.maps = true;
    game->facts.earlier = &earlier;
    game->facts.earlier_count = 1;
    const struct digest with_arrow = map_to(game, RED);
    earlier.view.events.count = 0;
    assert_string_not_equal(with_arrow.hex, map_to(game, RED).hex);
}

static void hints_at_else_when_a_friend_took_the_target(void **state)
{
    const struct dispatch *game = bridge(*state);
    struct event events[] = {{.kind = EVENT_ORDER_FAILED,
                              .step = STEP_FIRE,
                              .unit = unit_ref(0),
                              .target = unit_ref(3),
                              .reason = REASON_SHOT_AWAY},
                             {.kind = EVENT_ELSE_FAILED,
                              .step = STEP_FIRE,
                              .unit = unit_ref(0),
                              .target = unit_ref(4),
                              .reason = REASON_OUT_OF_SIGHT}};
    struct view view = *dispatch_view(game, RED);
    for (int32_t count = 1; count <= 2; count++) {
        struct document *story = document_new(*state);
        view.events = (struct event_list){.items = events, .count = count};
        story_tell(&game->wording, &view, story);
        const char *text = unwrapped(*state, write_text(*state, story));
        assert_contains(text, "earlier fire had left no stand of");
        assert_int_equal(strstr(text, "\"else\"") != NULL, count == 1);
    }
}

static void says_when_the_host_chose_the_seed(void **state)
{
    struct dispatch *game = bridge(*state);
    assert_lacks(words_to(game, RED), "host chose the seed");
    game->facts.seed_chosen = true;
    assert_contains(words_to(game, RED), "host chose the seed");
}

static void gathers_like_dice_and_keeps_their_numbers(void **state)
{
    const struct dispatch *game = bridge(*state);
    const struct ref firer = unit_ref(0);
    struct roll rolls[] = {
        {7, 6, 5, ROLL_TO_HIT, firer, RED, HOPE_AT_LEAST, 4},
        {8, 6, 2, ROLL_TO_HIT, firer, RED, HOPE_AT_LEAST, 4},
        {9, 3, 1, ROLL_RUN, unit_ref(3), BLUE, HOPE_HIGH, 0},
        {10, 6, 4, ROLL_TO_HIT, firer, RED, HOPE_AT_LEAST, 4},
    };
    struct view view = *dispatch_view(game, RED);
    view.rolls = (struct roll_list){rolls, 4};
    const struct event event = {.kind = EVENT_FIRE, .unit = firer, .roll_count = 4};
    const struct item item = story_item(&game->wording, &view, &event);

    struct document *document = document_new(*state);
    *document_item(document, NULL) = item;
    const char *text = write_text(*state, document);
    assert_contains(text, "needed 4+, rolled 5 2 4 (rolls 7-8, 10)\n");
    assert_contains(text, "(Grenadiers), on a d3: rolled 1 (roll 9)\n");
    assert_int_equal(item.handfuls[0].faces[1].result, DIE_FAILED);
    assert_int_equal(item.handfuls[0].faces[2].result, DIE_PASSED);
}

/* Less its leading [tags], which is what clients thread by. */
static const char *base_subject(const char *subject)
{
    while (subject[0] == '[') {
        subject = strchr(subject, ']') + 2;
    }
    return subject;
}

static void a_game_is_one_thread_and_every_mail_is_marked(void **state)
{
    struct dispatch *game = bridge(*state);
    const struct notice notice = {"friday", "another-token", "a [late] reminder",
                                  document_new(*state), NULL};
    const struct letter invitation = letter_to(game, RED);
    const struct letter receipt = dispatch_receipt(game, RED, "1st hold");
    dispatch_play(game, "");
    const struct letter letters[] = {invitation, receipt, letter_to(game, RED),
                                     letter_notice(&game->wording, &notice)};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        assert_string_equal(base_subject(letters[i].subject), "friday");
        assert_true(string_starts_with(letters[i].subject, MAIL_MARK));
        assert_true(string_starts_with(letters[i].text, MAIL_MARK));
        assert_contains(letters[i].subject, "token");
        assert_contains(letters[i].text, "token");
        assert_contains(letter_html(*state, &letters[i], "A <proof>"),
                        "A &lt;proof&gt;");
    }
}

static void json_gives_whole_numbers_whole_and_others_exactly(void **state)
{
    struct dispatch *game = bridge(*state);
    dispatch_play(game, "1st force-march 24,28\nShermans move 38.25,9.5");
    const char *json = unwrapped(*state, dispatch_report(game, NONE, FORMAT_JSON).data);
    assert_contains(json, "\"at\": [ 24, 23 ], \"stands\": 5");
    assert_contains(json, "\"at\": [ 38.25, 9.5 ]");
    assert_contains(json, "\"distance\": 18,");
    assert_contains(json, "\"seat\": \"public\"");
}

static void json_tells_only_the_owner_what_a_marker_is(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/lane.ini", 1);
    dispatch_play(game, "");
    for (int32_t seat = NONE; seat <= 1; seat++) {
        json_t *report =
            report_json(&game->wording, dispatch_view(game, seat), &game->facts);
        const json_t *markers = json_object_get(report, "markers");
        size_t real = 0;
        size_t dummies = 0;
        for (size_t i = 0; i < json_array_size(markers); i++) {
            const json_t *unit = json_object_get(json_array_get(markers, i), "unit");
            real += json_is_string(unit);
            dummies += json_is_null(unit);
        }
        assert_in_range(json_array_size(markers), 6, 8);
        assert_int_equal(real, seat == 0 ? 2 : 0);
        assert_int_equal(dummies, seat == 0 ? json_array_size(markers) - 2 : 0);
        json_decref(report);
    }
}

static const char *offered_to(const struct dispatch *game, int32_t seat)
{
    struct arena *arena = game->wording.arena;
    return examples_for(arena, dispatch_view(game, seat), (struct order_list){0});
}

static void assert_examples_are_accepted(const struct dispatch *game, int32_t seat)
{
    const char *typed = offered_to(game, seat);
    if (*typed != '\0') {
        assert_contains(words_to(game, seat), unwrapped(game->wording.arena, typed));
        const char *receipt = dispatch_receipt(game, seat, typed).text;
        assert_contains(receipt, "accepted. **");
        assert_lacks(receipt, "could not be accepted");
    }
}

static void assert_sound(const struct dispatch *game, int32_t seat)
{
    struct arena *arena = game->wording.arena;
    const struct view *view = dispatch_view(game, seat);
    int32_t faces = 0;
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct item item =
            story_item(&game->wording, view, &view->events.items[i]);
        assert_false(string_starts_with(item.text, "event."));
        for (int32_t j = 0; j < item.handful_count; j++) {
            faces += item.handfuls[j].face_count;
        }
    }
    assert_int_equal(faces, view->game.board.scenario->double_blind
                                ? view->rolls.count
                                : game->latest.rolls[STREAM_OPEN].count);

    const struct letter letter = letter_to(game, seat);
    const char *html = letter_html(arena, &letter, NULL);
    assert_lacks(letter.text, "{");
    assert_lacks(html, "too long to show");
    assert_lacks(html, "http");
    assert_true(strlen(html) < 100000);
    if (view->side == view->game.board.to_move) {
        assert_examples_are_accepted(game, seat);
    }
}

static void assert_receipt_is_filled(const struct dispatch *game,
                                     struct order_list orders)
{
    struct report_facts facts = game->facts;
    facts.pending = orders;
    const char *text =
        letter_receipt(&game->wording, dispatch_view(game, dispatch_mover(game)),
                       &facts, &(struct receipt){0})
            .text;
    assert_lacks(text, "{");
    assert_lacks(text, "- will.");
    assert_lacks(text, "reason.");
}

static void every_shipped_game_is_reported_soundly_to_its_end(void **state)
{
    for (const char *const *name = library_shipped_names(*state); *name != NULL;
         name++) {
        struct arena *arena = arena_new();
        struct dispatch *game = dispatch_begin(arena, *name, 3);
        while (game->latest.game.board.phase != PHASE_OVER) {
            const struct order_list orders = dispatch_random_orders(game);
            assert_sound(game, dispatch_mover(game));
            assert_receipt_is_filled(game, orders);
            dispatch_resolve(game, orders);
        }
        assert_sound(game, 0);
        arena_free(arena);
    }
}

static void a_side_that_must_wait_is_still_shown_a_first_order(void **state)
{
    const struct dispatch *game = dispatch_begin(*state, "tests/scenarios/lane.ini", 1);
    assert_contains(words_to(game, 1), "you could write: Vanguard move 25,24");
}

static void the_record_is_found_in_the_mail(void **state)
{
    struct dispatch *game = dispatch_firing_lines(*state, 2);
    for (int turn = 0; turn < 2; turn++) {
        const struct document *record =
            report_record(&game->wording, dispatch_view(game, RED), NULL, 0);
        const char *mail = unwrapped(*state, letter_to(game, RED).text);
        assert_true(record->block_count > 0);
        for (int32_t i = 0; i < record->block_count; i++) {
            const struct document one = {.blocks = &record->blocks[i],
                                         .block_count = 1};
            assert_contains(mail, unwrapped(*state, write_text(*state, &one)));
        }
        dispatch_play(game, "");
    }
}

static void the_text_map_fits_a_phone(void **state)
{
    const struct dispatch *games[] = {bridge(*state), dispatch_firing_lines(*state, 30),
                                      dispatch_begin(*state, "last-day", 1)};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const char *line = text_map(&games[i]->wording, dispatch_view(games[i], NONE));
        for (; *line != '\0'; line = strchr(line, '\n') + 1) {
            assert_in_range(strcspn(line, "\n"), 0, 44);
        }
    }
}

static size_t memory_for_letter(struct arena *arena, int pairs)
{
    struct dispatch *game = dispatch_firing_lines(arena, pairs);
    dispatch_play(game, "");
    const size_t before = arena_used(arena);
    const struct letter letter = letter_to(game, BLUE);
    assert_true(strlen(letter_html(arena, &letter, NULL)) < 100000);
    assert_contains(letter.text, string_format(arena, "U%d ", 2 * pairs - 1));
    return arena_used(arena) - before;
}

static void ten_times_the_units_take_at_most_twelve_times_the_memory(void **state)
{
    assert_true(memory_for_letter(*state, 300) <= 12 * memory_for_letter(*state, 30));
}

static void tells_a_scenarios_own_terms_and_no_hidden_worth(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/rules/mixed-arms.ini", 1);
    const char *text = words_to(game, RED);
    assert_contains(text, "once more at the end");
    assert_contains(text, "Church (3 points)");
    assert_contains(text, "A win at once for red, if it holds Church");
    assert_contains(text,
                    "70% of its points breaks, and loses at once. For red that is");
    assert_contains(text, "comes on from the west");
    assert_contains(text, "led by Chief");
    assert_lacks(text, "For blue that is");
    assert_contains(words_to(game, BLUE), "For blue that is");

    const char *json = unwrapped(*state, dispatch_report(game, RED, FORMAT_JSON).data);
    assert_contains(json, "\"break_point\": 70");
    assert_contains(json, "\"breaks_at\": null");
    assert_contains(json, "\"arrives\": 3");
}

static void a_large_army_is_told_its_targets_when_it_is_to_move(void **state)
{
    assert_non_null(
        strstr(words_to(dispatch_firing_lines(*state, 100), BLUE), "Targets ---"));
    const struct dispatch *game = dispatch_firing_lines(*state, 101);
    assert_non_null(strstr(words_to(game, RED), "Targets ---"));
    assert_null(strstr(words_to(game, BLUE), "Targets ---"));
}

/* `pattern` takes a number and a place, for each of 200 things. */
static void assert_pad_grows_by_its_bound(struct arena *arena, const char *pattern)
{
    size_t pads[2];
    size_t bounds[2];
    struct text text = text_new(arena);
    text_add(&text, "[scenario]\ntitle = T\nrulebook = rounds\ntable = 60 x "
                    "60\nturns-each = 2\nfirst = red\n"
                    "[side red]\nedge = south\n[side blue]\nedge = north\n"
                    "[unit A]\nseat = red\nstands = 1 tank\nat = 2,2\n"
                    "[unit B]\nseat = blue\nstands = 1 tank\nat = 58,2\n");
    for (int crowded = 0; crowded < 2; crowded++) {
        for (int i = 0; i < 200 * crowded; i++) {
            const int x = 4 + i % 8 * 7;
            text_addf(&text, pattern, i, x, 6 + i / 8 * 2, x + 1, 6 + i / 8 * 2);
        }
        const struct dispatch *game = dispatch_begin_text(arena, text.data, 1);
        pads[crowded] = dispatch_report(game, RED, FORMAT_PAD).length;
        bounds[crowded] = pad_least_bytes(dispatch_view(game, RED));
    }
    assert_in_range(bounds[1] - bounds[0], 1, pads[1] - pads[0]);
}

static void no_pad_is_smaller_than_its_bound(void **state)
{
    assert_pad_grows_by_its_bound(
        *state, "[unit U%d]\nseat = blue\nstands = 1 rifles\nat = %d,%d\n");
    assert_pad_grows_by_its_bound(
        *state, "[unit U%d]\nseat = blue\nstands = 4 rifles\nat = %d,%d\n");
    assert_pad_grows_by_its_bound(
        *state, "[unit U%d]\nseat = blue\nstands = 4 at-gun\nat = %d,%d\n");
    assert_pad_grows_by_its_bound(*state,
                                  "[terrain W%d]\nkind = wall\npath = %d,%d %d,%d\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_large_army_is_told_its_targets_when_it_is_to_move),
        ARENA_TEST(no_pad_is_smaller_than_its_bound),
        ARENA_TEST(leads_with_what_to_do_and_by_when),
        ARENA_TEST(the_map_has_the_arrows_of_every_turn_told),
        ARENA_TEST(hints_at_else_when_a_friend_took_the_target),
        ARENA_TEST(says_when_the_host_chose_the_seed),
        ARENA_TEST(tells_a_scenarios_own_terms_and_no_hidden_worth),
        ARENA_TEST(gathers_like_dice_and_keeps_their_numbers),
        ARENA_TEST(a_game_is_one_thread_and_every_mail_is_marked),
        ARENA_TEST(json_gives_whole_numbers_whole_and_others_exactly),
        ARENA_TEST(json_tells_only_the_owner_what_a_marker_is),
        ARENA_TEST(every_shipped_game_is_reported_soundly_to_its_end),
        ARENA_TEST(a_side_that_must_wait_is_still_shown_a_first_order),
        ARENA_TEST(the_record_is_found_in_the_mail),
        ARENA_TEST(the_text_map_fits_a_phone),
        ARENA_TEST(ten_times_the_units_take_at_most_twelve_times_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

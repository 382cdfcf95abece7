#include "tests/support/testing.h"

#include "tests/support/dispatch.h"
#include "tests/support/table.h"

enum { RED, BLUE };

static struct letter answer_to(struct arena *arena, const char *typed)
{
    return dispatch_receipt(dispatch_begin(arena, "tests/scenarios/bridge.ini", 1), RED,
                            typed);
}

static const char *words_for(struct arena *arena, const char *typed)
{
    return unwrapped(arena, answer_to(arena, typed).text);
}

static void says_what_each_unit_will_do_and_when(void **state)
{
    const char *text = words_for(*state, "1st force-march 24,28\n2nd dig in");
    assert_contains(text, "2 orders accepted.");
    assert_contains(text, "1st will force march 18 inches, to 24,23");
    assert_contains(text, "The move to 24,28 goes on in later turns.");
    assert_contains(text, "2nd will try to dig in.");
    assert_contains(text, "Shermans will stay put");
    assert_contains(text,
                    "The deadline is Mon 4 Jan, 18:00 GMT. The turn is then played");
}

static void warns_of_a_move_that_will_fall_short(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/bridge.ini", 1);
    dispatch_play(game, "1st force-march 24,28");
    const char *text = unwrapped(
        *state, dispatch_receipt(game, BLUE, "Grenadiers force-march 24,32").text);
    assert_contains(text, "Grenadiers will force march 14 inches, to 24,41");
    assert_contains(text, "Take note:");
    assert_contains(text, "12 inches");
}

static void points_at_a_mistake_and_holds_back_ready(void **state)
{
    const struct letter letter =
        answer_to(*state, "1st hold\n- Shermens move 30,20\nready");
    assert_contains(letter.subject, "1 line to fix");
    assert_contains(letter.text, "    - Shermens move 30,20\n      ^^^^^^^^\n");
    const char *text = unwrapped(*state, letter.text);
    assert_contains(text, "Shermans move 30,20");
    assert_contains(text, "The other orders are kept.");
    assert_contains(text, "Your \"ready\" is held back");
    assert_contains(letter_html(*state, &letter, NULL), ">Shermens</b>");
}

static void gives_errors_in_the_order_typed(void **state)
{
    const char *text =
        words_for(*state, "1st charge Paks\n2nd mave 1,1\nShermans dismount");
    assert_contains(text, "3 lines could not be accepted.");
    assert_true(strstr(text, "Line 1:") < strstr(text, "Line 2:"));
    assert_true(strstr(text, "Line 2:") < strstr(text, "Line 3:"));
}

static void shows_the_part_of_a_long_line_that_is_wrong(void **state)
{
    struct text typed = text_new(*state);
    text_add(&typed, "1st move 24,6");
    for (int i = 0; i < 40; i++) {
        text_add(&typed, " then 24,7");
    }
    text_add(&typed, " then Nowhere");
    const char *text = answer_to(*state, typed.data).text;
    const char *line = strstr(text, "    ...");
    assert_non_null(line);
    const char *carets = strchr(line, '\n') + 1;
    assert_int_equal(strchr(carets, '^') - carets, strstr(line, "Nowhere") - line);
}

static void never_calls_an_empty_mail_accepted(void **state)
{
    static const char *const mails[] = {"", "\n\n", "Nice move!\nCheers, Alice"};
    for (size_t i = 0; i < COUNT_OF(mails); i++) {
        const struct letter letter = answer_to(*state, mails[i]);
        assert_contains(letter.subject, "no orders found");
        assert_contains(letter.text, "No orders were found in your mail");
        assert_lacks(letter.text, "accepted");
    }
}

static void lists_chat_as_ignored(void **state)
{
    const char *text = words_for(*state, "Nice move!\n1st hold");
    assert_contains(text, "1 order accepted.");
    assert_contains(strstr(text, "Ignored as chat"), "Line 1: \"Nice move!\"");
}

static void counts_the_errors_that_it_does_not_show(void **state)
{
    struct text typed = text_new(*state);
    for (int i = 0; i < 130; i++) {
        text_add(&typed, "Shermens move 30,20\n");
    }
    const char *text = words_for(*state, typed.data);
    assert_contains(text, "130 lines could not be accepted.");
    assert_contains(text, "And 30 more.");
}

static void answers_odds_or_says_why_not(void **state)
{
    const struct dispatch *farm = dispatch_begin(*state, "tests/scenarios/farm.ini", 1);
    const char *text =
        unwrapped(*state, dispatch_receipt(farm, 0, "odds Premier assault Farm").text);
    assert_contains(text, "Odds: Premier assault Farm");
    assert_contains(text, "% ");
    assert_contains(text, "On average you lose");
    assert_contains(words_for(*state, "odds 1st assault Paks"),
                    "There are no odds to give, because");
}

static const char *receipt_words(const struct dispatch *game, const char *typed)
{
    return unwrapped(game->wording.arena, dispatch_receipt(game, RED, typed).text);
}

static void says_that_a_melee_goes_on_and_how_to_stop_it(void **state)
{
    struct dispatch *farm = dispatch_begin(*state, "tests/scenarios/farm.ini", 1);
    dispatch_play(farm, "Premier assault Farm\nSecond assault Farm");
    dispatch_play(farm, "");
    const char *report =
        unwrapped(*state, dispatch_report(farm, RED, FORMAT_TEXT).data);
    const char *texts[] = {report, receipt_words(farm, ""),
                           receipt_words(farm, "Premier hold"),
                           receipt_words(farm, "Third hold")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_contains(texts[i], "Premier and Second are massed against Farm");
        assert_contains(texts[i], "\"Premier break off\"");
        assert_lacks(texts[i], "Premier will stay put");
        assert_lacks(texts[i], "Second will stay put");
    }
    assert_lacks(report, "Premier hold");
    assert_contains(report, "massed to storm Farm");
    assert_contains(texts[2], "\"Premier hold\" will change nothing.");
    assert_contains(receipt_words(farm, "Premier break off"), "- Second is massed");

    dispatch_play(farm, "Premier break off");
    dispatch_play(farm, "");
    assert_contains(receipt_words(farm, "Third hold"),
                    "Premier will spend this turn re-forming");
}

#define MARCH(rulebook)                                                                \
    RED_AND_BLUE(rulebook)                                                             \
    UNIT("A", "red", "4 rifles", "24,4") UNIT("B", "blue", "4 rifles", "24,20")

static struct dispatch *on_the_march(struct arena *arena, const char *scenario)
{
    struct dispatch *game = dispatch_begin_text(arena, scenario, 1);
    dispatch_play(game, "A move 44,14\nA hold fire");
    dispatch_play(game, "B hold fire");
    return game;
}

static void says_what_becomes_of_a_running_move(void **state)
{
    struct dispatch *game = on_the_march(*state, MARCH("rounds"));
    assert_contains(receipt_words(game, "A fire at B"),
                    "A will also carry on toward 44,14");
    assert_contains(receipt_words(game, "A hold fire"),
                    "A will carry on toward 44,14.");
    assert_contains(receipt_words(game, "A form column"),
                    "A will carry on toward 44,14.");
    assert_lacks(receipt_words(game, "A hold\nA fire at B"), "44,14");
    game->latest.game.board.units[0].status |= STATUS_PINNED;
    assert_contains(receipt_words(game, "A hold fire"),
                    "A will not get on toward 44,14");

    assert_contains(
        receipt_words(on_the_march(*state, MARCH("reputation")), "A fire at B"),
        "A will give up its move to 44,14.");
}

static void names_the_choices_for_a_vague_verb_with_no_suggestion(void **state)
{
    assert_contains(words_for(*state, "2nd flank left"), "\"fire at\" or \"assault\"");
    assert_lacks(words_for(*state, "2nd keep your heads down"), "Choose from");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(says_what_each_unit_will_do_and_when),
        ARENA_TEST(warns_of_a_move_that_will_fall_short),
        ARENA_TEST(points_at_a_mistake_and_holds_back_ready),
        ARENA_TEST(gives_errors_in_the_order_typed),
        ARENA_TEST(shows_the_part_of_a_long_line_that_is_wrong),
        ARENA_TEST(never_calls_an_empty_mail_accepted),
        ARENA_TEST(lists_chat_as_ignored),
        ARENA_TEST(counts_the_errors_that_it_does_not_show),
        ARENA_TEST(answers_odds_or_says_why_not),
        ARENA_TEST(says_that_a_melee_goes_on_and_how_to_stop_it),
        ARENA_TEST(says_what_becomes_of_a_running_move),
        ARENA_TEST(names_the_choices_for_a_vague_verb_with_no_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

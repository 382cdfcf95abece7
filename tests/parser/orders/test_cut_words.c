/* The words of a cut, as people type them. */
#include "tests/support/testing.h"

#include "parser/orders/cut.h"
#include "parser/orders/salt.h"
#include "rules/model/scratch_dice.h"
#include "tests/support/typing.h"

#define SALT "otters cafe lantern gravel plum"
#define FULL_LINE                                                                      \
    "cut my aunt sells purple umbrellas and nobody in the village knows why"

static void check_readings(struct arena *arena, const struct typing *cases,
                           size_t count)
{
    const struct view *view = typing_view(arena);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(
            typing_summary_of(arena, view,
                              cut_read_among_orders(arena, view, cases[i].typed)),
            cases[i].read);
    }
}

static void a_phone_or_a_mail_program_changes_no_salt(void **state)
{
    static const char *const ways[] = {
        "cut otters cafe lantern gravel plum",
        "Cut Otters Cafe Lantern Gravel Plum.",
        "CUT: \u201COtter\u2019s caf\u00E9, lantern gravel plum!\u201D",
        "cut otters cafe lantern\u2014gravel\u2026 plum \U0001F3B2",
        "cut\u00A0otter's  cafe\u0301\tlan\u00ADtern gravel plum\r\n",
        "**cut** `otters cafe lantern gravel plum`",
        "[b]cut[/b] otters cafe lantern gravel plum",
        "My cut is otters cafe lantern gravel plum",
        "Here\u2019s my cut: otters cafe lantern gravel plum",
        "cut otters cafe\nlantern gravel\nplum",
        "Cut:\n\nOtters cafe lantern gravel plum",
        "> cut these quoted words away\ncut otters cafe lantern gravel plum",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        check_readings(*state, &(struct typing){ways[i], "cut " SALT}, 1);
        int32_t count = 0;
        const struct possible_cut *cuts = cuts_possible(*state, ways[i], &count);
        assert_int_equal(count, 1);
        assert_string_equal(cuts->salts[cuts->count - 1], SALT);
    }
}

static void a_cut_swallows_no_order_request_or_signature(void **state)
{
    static const struct typing cases[] = {
        {"cut " SALT "\nBob", "cut " SALT " | chat"},
        {"cut " SALT "\n\nsee you on friday", "cut " SALT " | chat"},
        {"cut " SALT "\n1st dig in\nready", "cut " SALT " | 1st dig in | ready"},
        {"1st hold\ncut if only pigs could fly:\n2nd hold",
         "cut if only pigs could fly | 1st hold | 2nd hold"},
        {"cut\nsay well played", "cut  | say well played"},
        {FULL_LINE "\n1st hold", FULL_LINE " | 1st hold"},
        {FULL_LINE "\nMondays are best", FULL_LINE " mondays are best"},
        {"cut\n\nBob Smith, Acme Widget Company", "cut  | chat"},
        {"cutting it fine", "chat"},
    };
    check_readings(*state, cases, COUNT_OF(cases));
}

static void words_that_the_host_could_guess_are_told_apart(void **state)
{
    static const char *const used[] = {"", SALT};
    static const struct {
        const char *typed;
        enum salt_flaw flaw;
    } cases[] = {
        {"", SALT_TOO_FEW},
        {"moss kettle ribbon", SALT_TOO_FEW},
        {"moss Moss kettle KETTLE moss", SALT_TOO_FEW},
        {"a b c d e f g", SALT_GUESSABLE},
        {"aaa bbb ccc ddd", SALT_GUESSABLE},
        {"one two three four five", SALT_GUESSABLE},
        {"and a few words of your own", SALT_GUESSABLE},
        {"The quick brown fox jumps over the lazy dog", SALT_GUESSABLE},
        {"plum gravel lantern cafe moss", SALT_USED},
        {"moss kettle and ribbon", SALT_SOUND},
        {"moss kettle ribbon plum", SALT_SOUND},
        {"\u0432\u044B\u0434\u0440\u0430 \u0444\u043E\u043D\u0430\u0440\u044C "
         "\u0441\u043B\u0438\u0432\u0430 \u043C\u043E\u0445",
         SALT_SOUND},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(
            salt_flaw(*state, salt_of(*state, cases[i].typed), used, COUNT_OF(used)),
            cases[i].flaw);
    }
    const char *longest =
        string_format(*state, SALT " %0*d", LIMIT_SALT_BYTES - (int)sizeof SALT, 7);
    assert_int_equal(salt_flaw(*state, longest, NULL, 0), SALT_SOUND);
    assert_int_equal(salt_flaw(*state, string_format(*state, "%s7", longest), NULL, 0),
                     SALT_TOO_LONG);
}

static bool is_possible(struct arena *arena, const char *text, const char *salt)
{
    int32_t count = 0;
    const struct possible_cut *cuts = cuts_possible(arena, text, &count);
    bool found = false;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t n = 0; n < cuts[i].count; n++) {
            found |= string_equals(cuts[i].salts[n], salt);
        }
    }
    return found;
}

/* Or an audit, which has no view, would fail an honest host. */
static void an_audit_finds_whatever_salt_the_referee_takes(void **state)
{
    static const char *const pieces[] = {
        "\ncut", "\nCut:",  "\n",       "\n\n",       " otter",
        " Plum", "moss",    " \u00C5l", "\n1st hold", "\nready",
        "\n> ",  "[quote]", "[/quote]", " 24,18",     " and a good many more words"};
    const struct view *view = typing_view(*state);
    struct scratch_dice scratch = {18};
    const struct dice dice = scratch_as_dice(&scratch);
    int32_t cuts = 0;
    for (int32_t trial = 0; trial < 200; trial++) {
        struct text text = text_new(*state);
        for (int32_t i = 1; i <= 14; i++) {
            text_add(
                &text,
                pieces[dice.roll(dice.context, STREAM_OPEN, i, COUNT_OF(pieces)) - 1]);
        }
        const struct order_lines lines = cut_read_among_orders(*state, view, text.data);
        for (int32_t i = 0; i < lines.count && lines.items[i].kind == LINE_CUT;
             i++, cuts++) {
            assert_true(is_possible(*state, text.data, lines.items[i].words));
        }
    }
    assert_true(cuts > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_phone_or_a_mail_program_changes_no_salt),
        ARENA_TEST(a_cut_swallows_no_order_request_or_signature),
        ARENA_TEST(words_that_the_host_could_guess_are_told_apart),
        ARENA_TEST(an_audit_finds_whatever_salt_the_referee_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

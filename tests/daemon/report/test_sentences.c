/* Every word of the rules has a sentence that can be filled, and no sentence is idle.
 */
#include "tests/support/testing.h"

#include <glob.h>

#include "daemon/report/sections/choices.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/placeholder.h"
#include "daemon/wording/words.h"
#include "parser/orders/words/mistake.h"
#include "tests/support/dispatch.h"
#include "rules/engine/zones.h"
#include "rules/engine/catalogue.h"

struct check {
    const struct wording *wording;
    const struct board *board;
    struct text faults;
};

static struct check check_begin(struct arena *arena)
{
    const struct dispatch *game =
        dispatch_begin(arena, "tests/scenarios/bridge.ini", 1);
    return (struct check){&game->wording, &game->latest.game.board, text_new(arena)};
}

static void expect_filled(struct check *check, const char *key, const char *said)
{
    if (!can_say(check->wording, key)) {
        text_addf(&check->faults, "\n%s has no sentence", key);
    } else if (strchr(said, '{') != NULL) {
        text_addf(&check->faults, "\n%s is left unfilled: %s", key, said);
    }
}

static void expect_word(struct check *check, const char *family, const char *name)
{
    expect_filled(check, key_of(check->wording, family, name),
                  say_word(check->wording, family, name));
}

static void check_end(const struct check *check)
{
    if (check->faults.length > 0) {
        fail_msg("%s", check->faults.data);
    }
}

static void every_event_has_a_sentence_for_its_fields(void **state)
{
    struct check check = check_begin(*state);
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        const char *family = key_of(check.wording, "event", event_name(kind));
        int32_t found = 0;
        for (enum reason outcome = 0; outcome < REASON_COUNT; outcome++) {
            const char *key = outcome == REASON_NONE
                                  ? family
                                  : key_of(check.wording, family, reason_name(outcome));
            if (can_say(check.wording, key)) {
                const bool has_reason = event_has(kind, EVENT_FIELD_reason);
                const struct event event = {.kind = kind,
                                            .outcome = outcome,
                                            .reason = has_reason ? REASON_PINNED
                                                                 : REASON_NONE};
                expect_filled(&check, key,
                              story_sentence(check.wording, check.board, &event));
                found++;
            }
        }
        if (found == 0 || !event_has(kind, EVENT_FIELD_outcome)) {
            expect_filled(&check, family, "");
        }
    }
    check_end(&check);
}

/* An outcome picks a sentence, and so needs no clause of its own. */
static bool is_an_outcome(const struct wording *wording, const char *name)
{
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (can_say(wording, key_of(wording, key_of(wording, "event", event_name(kind)),
                                    name))) {
            return true;
        }
    }
    return can_say(wording, key_of(wording, "odds", name));
}

static void every_reason_has_a_clause_or_is_an_outcome(void **state)
{
    struct check check = check_begin(*state);
    for (enum reason reason = REASON_NONE + 1; reason < REASON_COUNT; reason++) {
        const struct verdict verdict = {.reason = reason};
        const char *name = reason_name(reason);
        const char *key = key_of(check.wording, "reason", name);
        if (can_say(check.wording, key) || !is_an_outcome(check.wording, name)) {
            expect_filled(&check, key,
                          say_reason(check.wording, check.board, &verdict));
        }
        const char *fix = say_fix(check.wording, check.board, &verdict);
        if (fix != NULL) {
            expect_filled(&check, key_of(check.wording, "fix", name), fix);
        }
    }
    check_end(&check);
}

static void a_range_within_the_longest_weapons_reach_is_explained(void **state)
{
    const struct check check = check_begin(*state);
    struct verdict verdict = {
        .reason = REASON_OUT_OF_RANGE, .distance = 21 * INCH, .limit = 24 * INCH};
    assert_contains(say_reason(check.wording, check.board, &verdict), "farther back");
    verdict.distance = 25 * INCH;
    assert_contains(say_reason(check.wording, check.board, &verdict), "weapons reach");
}

static void every_roll_decision_and_mistake_has_its_words(void **state)
{
    struct check check = check_begin(*state);
    for (enum purpose purpose = 0; purpose < PURPOSE_COUNT; purpose++) {
        expect_word(&check, "roll", purpose_name(purpose));
    }
    for (enum zone_kind kind = 0; kind < ZONE_KIND_COUNT; kind++) {
        expect_word(&check, "zone", zone_name(kind));
    }
    for (enum decision_kind kind = 0; kind < DECISION_KIND_COUNT; kind++) {
        const struct decision decision = {.kind = kind};
        const struct choice choice = choice_of(check.wording, check.board, &decision);
        const char *key = key_of(check.wording, "decision", decision_name(kind));
        expect_filled(&check, key, choice.question);
        expect_filled(&check, key_of(check.wording, key, "default"), choice.fallback);
    }
    for (enum mistake_cause cause = 0; cause < MISTAKE_COUNT; cause++) {
        const char *key = key_of(check.wording, "mistake", mistake_name(cause));
        expect_filled(&check, key, SAY(check.wording, key, "word", "", "count", ""));
    }
    check_end(&check);
}

static void every_word_of_a_scenario_can_be_shown(void **state)
{
    const struct {
        const char *family;
        const char *const *words;
    } lists[] = {
        {"terrain", terrain_kind_words}, {"effect", terrain_kind_words},
        {"skill", skill_words},          {"motivation", motivation_words},
        {"formation", formation_words},  {"status", status_words},
        {"trait", trait_words},          {"rulebook", combat_system_names(*state)},
        {"switch", switch_words},
    };
    struct check check = check_begin(*state);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *word = lists[i].words; *word != NULL; word++) {
            expect_word(&check, lists[i].family, *word);
        }
    }
    check_end(&check);
}

static const char *all_source(struct arena *arena)
{
    static const char *const patterns[] = {"[dpr]*/*.[ch]", "[dpr]*/*/*.[ch]",
                                           "[dpr]*/*/*/*.[ch]", "templates/*/*"};
    struct text source = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        glob_t found = {0};
        glob(patterns[i], 0, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            text_add(&source, test_file(arena, found.gl_pathv[j]));
        }
        globfree(&found);
    }
    return source.data;
}

static bool is_quoted(struct arena *arena, const char *source, const char *word)
{
    return strstr(source, string_format(arena, "\"%s\"", word)) != NULL;
}

/* A key is written whole in a page or the source, or joined from parts that are. */
static bool is_used(struct arena *arena, const char *source, const char *key)
{
    if (strstr(source, string_format(arena, "{{say %s}}", key)) != NULL) {
        return true;
    }
    char *stem = arena_string(arena, key);
    while (!is_quoted(arena, source, stem)) {
        char *dot = strrchr(stem, '.');
        if (dot == NULL || !is_quoted(arena, source, dot + 1)) {
            return false;
        }
        *dot = '\0';
        if (is_quoted(arena, source, string_format(arena, "%s.%%s", stem)) ||
            is_quoted(arena, source, string_format(arena, "%s.", stem))) {
            break;
        }
    }
    return true;
}

/* A terminal's or a forum's wording of a sentence is used wherever that sentence is. */
static const char *key_behind(const struct wording *wording, const char *key)
{
    const bool is_variant =
        string_starts_with(key, "terminal.") || string_starts_with(key, "private.");
    return is_variant && can_say(wording, strchr(key, '.') + 1) ? strchr(key, '.') + 1
                                                                : key;
}

static bool is_well_formed(const char *text)
{
    struct template_piece piece;
    while (piece_next(&text, &piece)) {
        if (piece.kind == PIECE_MALFORMED) {
            return false;
        }
    }
    return true;
}

static void no_sentence_is_unused_or_malformed(void **state)
{
    struct check check = check_begin(*state);
    const char *source = all_source(*state);
    int32_t count = 0;
    const struct sentence *all = templates_all(check.wording->templates, &count);
    for (const struct sentence *each = all; each < all + count; each++) {
        if (!is_used(*state, source, key_behind(check.wording, each->key)) ||
            !is_well_formed(each->text)) {
            text_addf(&check.faults, "\n%s:%d: %s is unused or malformed", each->file,
                      each->line, each->key);
        }
    }
    check_end(&check);
}

static void the_manual_lists_every_event_with_its_fields(void **state)
{
    const char *list = strstr(test_file(*state, "docs/api.md"), "\n- `move`");
    struct text faults = text_new(*state);
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        struct text fields = text_new(*state);
        for (enum event_field_number i = 0; i < EVENT_FIELD_TOTAL; i++) {
            if (event_has(kind, i)) {
                text_addf(&fields, "%s%s", fields.length > 0 ? ", " : ": ",
                          event_field(i)->name);
            }
        }
        const char *name = string_format(*state, "`%s`", event_name(kind));
        const char *row = strstr(list, name);
        if (row == NULL ||
            !string_ends_with(arena_substring(*state, row, strcspn(row, "\n")),
                              fields.data)) {
            text_addf(&faults, "\ndocs/api.md needs: - %s%s", name, fields.data);
        }
    }
    assert_string_equal(faults.data, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_event_has_a_sentence_for_its_fields),
        ARENA_TEST(every_reason_has_a_clause_or_is_an_outcome),
        ARENA_TEST(a_range_within_the_longest_weapons_reach_is_explained),
        ARENA_TEST(every_roll_decision_and_mistake_has_its_words),
        ARENA_TEST(every_word_of_a_scenario_can_be_shown),
        ARENA_TEST(no_sentence_is_unused_or_malformed),
        ARENA_TEST(the_manual_lists_every_event_with_its_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

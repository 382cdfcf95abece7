/* A thing that is named like a word of the orders is still that thing. The words are
 * taken from the reader's own source, so each new one is tried without being listed. */
#include "tests/support/typing.h"

#include <glob.h>

#include "daemon/config/library.h"
#include "parser/orders/words/lexicon.h"
#include "parser/orders/words/nameable.h"
#include "parser/text/names.h"

#define PLAIN_NAME "Quorn"

struct names {
    struct name_table seen;
    const char **items;
    int32_t count;
};

static void add_name(struct names *names, const char *start, size_t length)
{
    struct arena *arena = names->seen.arena;
    if (length == 0 || start[0] == ' ' || start[length - 1] == ' ') {
        return;
    }
    char *name = arena_substring(arena, start, length);
    name[0] += 'A' - 'a';
    if (name_table_add(&names->seen, string_bytes(name), unit_ref(0)) == NONE) {
        *ARENA_PUSH(arena, names->items, names->count) = name;
    }
}

/* Every phrase between quotation marks, and each of its words. */
static void add_literals(struct names *names, const char *source)
{
    bool quoted = false;
    for (const char *at = source; *at; at++) {
        const size_t length = quoted ? strspn(at, "abcdefghijklmnopqrstuvwxyz ") : 0;
        add_name(names, at, length);
        for (const char *end = at + length; at < end; at += at < end) {
            const size_t letters = strspn(at, "abcdefghijklmnopqrstuvwxyz");
            add_name(names, at, letters);
            at += letters;
        }
        quoted = *at != '\n' && quoted != (*at == '"');
    }
}

static struct names words_of_the_orders(struct arena *arena)
{
    struct names names = {.seen = {.arena = arena}};
    glob_t found = {0};
    glob("parser/orders/*.c", 0, NULL, &found);
    /* Not restating/ or frame/, which never see a line that reads without them. */
    glob("parser/orders/intent/*.c", GLOB_APPEND, NULL, &found);
    glob("parser/orders/words/*.c", GLOB_APPEND, NULL, &found);
    glob("parser/orders/grammar/*.c", GLOB_APPEND, NULL, &found);
    glob("rules/vocabulary/verb.h", GLOB_APPEND, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        add_literals(&names, test_file(arena, found.gl_pathv[i]));
    }
    globfree(&found);
    add_literals(&names, "\"yes|tanks|smoke|undo|line|column|block|in|cm|inches\"\n");
    assert_true(names.count > 500);
    return names;
}

enum named { OWN_UNIT, ENEMY_UNIT, BUILDING, OBJECTIVE };

/* NULL if no scenario may use the name so. */
static const struct view *view_with(struct arena *arena, enum named role,
                                    const char *name)
{
    /* clang-format off */
    const char *text = string_format(arena,
        RED_AND_BLUE("rounds")
        UNIT("%s", "red", "1 rifles", "5,5")
        UNIT("Buffs", "red", "1 truck", "9,5")
        UNIT("%s", "blue", "1 rifles", "5,40")
        UNIT("Jagers", "blue", "1 rifles", "9,40")
        SHAPE("%s", "building", "20,20 24,20 24,24 20,24")
        "[objective %s]\nat = 30,30\n",
        role == OWN_UNIT ? name : "Rifles", role == ENEMY_UNIT ? name : "Paks",
        role == BUILDING ? name : "Barn", role == OBJECTIVE ? name : "Knoll");
    /* clang-format on */
    struct fault fault;
    struct sources sources;
    if (!library_load_text(arena, (struct source){"s.ini", text}, &sources, &fault) ||
        !scenario_read_new(arena, &sources, name_objection, &fault)) {
        return NULL;
    }
    struct view *view = ARENA_NEW(arena, struct view);
    *view = view_for(arena, &table_new(arena, text)->last, 0);
    return view;
}

static const char *replaced(struct arena *arena, const char *text, const char *name)
{
    const char *done = "";
    for (const char *at; (at = strstr(text, PLAIN_NAME));
         text = at + strlen(PLAIN_NAME)) {
        done = string_format(arena, "%s%.*s%s", done, (int)(at - text), text, name);
    }
    return string_format(arena, "%s%s", done, text);
}

/* These released lines have a meaning with no such name on the table, and they keep
 * it. The list must not grow. */
static bool is_an_order_anyway(const char *line)
{
    static const char *const lines[] = {"Buffs move 10,10, And hold",
                                        "Buffs move 10,10, And then hold",
                                        "Buffs move 10,10, And also hold",
                                        "Rifles fire at Will",
                                        "Rifles leave North",
                                        "Rifles leave East",
                                        "Rifles leave South",
                                        "Rifles leave West",
                                        "Rifles leave Northern",
                                        "Rifles leave Eastern",
                                        "Rifles leave Southern",
                                        "Rifles leave Western",
                                        "Rifles leave N",
                                        "Rifles leave E",
                                        "Rifles leave S",
                                        "Rifles leave W",
                                        "Rifles leave From the north",
                                        "Rifles leave On its north side"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (string_equals(line, lines[i])) {
            return true;
        }
    }
    return false;
}

/* Reading a scenario for each word would take minutes, so one is renamed in place. */
static const char **name_in(const struct view *view, enum named role)
{
    const struct board *board = &view->game.board;
    return (const char **)(role == BUILDING ? &board->terrain[0].name
                           : role == OBJECTIVE
                               ? &board->objectives[0].name
                               : &board->units[role == OWN_UNIT ? 0 : 2].profile->name);
}

/* Each line must read, under every name, as it does under one that is no word. */
static void check_lines(struct arena *lasting, enum named role,
                        const char *const *lines, size_t count)
{
    static const struct ref named[] = {[OWN_UNIT] = {REF_UNIT, 0},
                                       [ENEMY_UNIT] = {REF_UNIT, 2},
                                       [BUILDING] = {REF_TERRAIN, 0},
                                       [OBJECTIVE] = {REF_OBJECTIVE, 0}};
    const struct names names = words_of_the_orders(lasting);
    const struct view *plain = view_with(lasting, role, PLAIN_NAME);
    const struct view *view = view_with(lasting, role, PLAIN_NAME);
    const struct words words = words_of(view->game.board.revision);
    const char **meanings = ARENA_ARRAY(lasting, const char *, count);
    for (size_t i = 0; i < count; i++) {
        meanings[i] = typing_summary(lasting, plain, lines[i]);
        assert_null(strchr(meanings[i], '!'));
        assert_null(strstr(meanings[i], "chat"));
    }
    int allowed = 0;
    int wrong = 0;
    for (int32_t n = 0; n < names.count; n++) {
        struct arena *arena = arena_new();
        const char *name = names.items[n];
        const bool is_allowed = !name_objection(arena, named[role].kind, name) &&
                                !strstr(" Rifles Buffs Paks Jagers Barn Knoll ",
                                        string_format(arena, " %s ", name));
        allowed += is_allowed;
        *name_in(view, role) = name;
        const struct lexicon lexicon = lexicon_new(arena, view, words);
        for (size_t i = 0; is_allowed && i < count; i++) {
            const char *line = replaced(arena, lines[i], name);
            const char *read = typing_summary_of(
                arena, plain,
                orders_read_with(arena, &lexicon, (struct order_list){0}, line));
            if (!string_equals(read, meanings[i]) && !is_an_order_anyway(line)) {
                print_error("%s   was read as   %s\n", line, read);
                wrong++;
            }
        }
        arena_free(arena);
    }
    assert_true(allowed > names.count * 9 / 10);
    assert_int_equal(wrong, 0);
}

static void a_unit_named_like_any_word_takes_orders(void **state)
{
    static const char *const lines[] = {
        "Quorn hold",
        "Quorn dig in",
        "Quorn move 10,10",
        "Quorn: fire at Paks",
        "Quorn assault Barn",
        "move Quorn to Knoll",
        "Buffs and Quorn hold",
        "Buffs move 10,10, Quorn hold",
        "Buffs hold. Quorn hold",
        "Buffs move 10,10\nQuorn hold",
        "Buffs mount Quorn",
        "odds Quorn fire at Paks",
        "reserves Buffs, Quorn",
    };
    check_lines(*state, OWN_UNIT, lines, COUNT_OF(lines));
}

static void an_enemy_named_like_any_word_is_a_target(void **state)
{
    static const char *const lines[] = {
        "Rifles fire at Quorn", "Rifles fire at Jagers else Quorn",
        "Rifles assault Quorn", "Rifles charge Quorn via 10,10"};
    check_lines(*state, ENEMY_UNIT, lines, COUNT_OF(lines));
}

static void a_building_named_like_any_word_is_a_target(void **state)
{
    static const char *const lines[] = {
        "Rifles enter Quorn",   "Rifles leave Quorn",         "Rifles fire at Quorn",
        "Rifles move to Quorn", "Rifles assault Quorn north", "shift Quorn to 10,10"};
    check_lines(*state, BUILDING, lines, COUNT_OF(lines));
}

static void an_objective_named_like_any_word_is_a_place(void **state)
{
    static const char *const lines[] = {
        "Rifles move Quorn", "Rifles run to Quorn", "Rifles move 10,10 then Quorn",
        "Rifles deploy Quorn", "place objective Quorn at 10,10"};
    check_lines(*state, OBJECTIVE, lines, COUNT_OF(lines));
}

static void quotation_marks_make_a_name_of_a_word(void **state)
{
    assert_string_equal(typing_summary(*state, view_with(*state, BUILDING, "North"),
                                       "Rifles leave \"North\""),
                        "Rifles leave North");
    assert_string_equal(typing_summary(*state, view_with(*state, BUILDING, "Will"),
                                       "Rifles fire at \"Will\""),
                        "Rifles fire at Will");
}

static void an_order_goes_before_a_request(void **state)
{
    const struct view *view = view_with(*state, OWN_UNIT, "The Delegate");
    assert_string_equal(typing_summary(*state, view, "delegate hold"),
                        "\"The Delegate\" hold");
    assert_string_equal(typing_summary(*state, view, "delegate none"), "delegate <>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_unit_named_like_any_word_takes_orders),
        ARENA_TEST(an_enemy_named_like_any_word_is_a_target),
        ARENA_TEST(a_building_named_like_any_word_is_a_target),
        ARENA_TEST(an_objective_named_like_any_word_is_a_place),
        ARENA_TEST(quotation_marks_make_a_name_of_a_word),
        ARENA_TEST(an_order_goes_before_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

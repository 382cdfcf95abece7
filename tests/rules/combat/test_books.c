/* The shipped rulebooks say what they play, and the manual explains it. */
#include "tests/support/table.h"

#include "parser/text/text.h"

static const char *spelt(struct arena *arena, const char *before, const char *word,
                         const char *after)
{
    struct text text = text_new(arena);
    text_addf(&text, "%s%s%s", before, word, after);
    return text.data;
}

#define X(member, key, kind, standard, least, most) key,
static const char *const all_keys[] = {ALL_NUMBERS(X)};
#undef X

#define ROUNDS_ONLY                                                                    \
    " defensive-fire-reach defensive-fire-range capture-reach consolidate-move "       \
    "breakthrough-reach "
#define DIFFERENTIAL_ONLY " wall-bonus garrison-multiple square-bonus square-penalty "
#define REPUTATION_ONLY                                                                \
    " charge-move charge-dice outnumbering-dice disorder-dice in-sight-dice "          \
    "rally-dice "

static void each_book_states_every_number_that_applies_to_it(void **state)
{
    static const struct {
        const char *path;
        const char *unused;
    } books[] = {
        {"rules/books/rounds.ini", DIFFERENTIAL_ONLY REPUTATION_ONLY},
        {"rules/books/differential.ini", ROUNDS_ONLY REPUTATION_ONLY},
        {"rules/books/reputation.ini",
         ROUNDS_ONLY DIFFERENTIAL_ONLY " assault-move strike-reach "},
    };
    for (size_t book = 0; book < COUNT_OF(books); book++) {
        const char *text = test_file(*state, books[book].path);
        for (size_t i = 0; i < COUNT_OF(all_keys); i++) {
            const char *line = spelt(*state, "\n", all_keys[i], " = ");
            if (strstr(books[book].unused, spelt(*state, " ", all_keys[i], " ")) !=
                NULL) {
                assert_lacks(text, line);
            } else {
                assert_contains(text, line);
            }
        }
    }
}

static const struct rulebook *rounds_book(struct arena *arena)
{
    return &table_load(arena, "tests/scenarios/bridge.ini")->scenario->rulebook;
}

static void a_book_that_leaves_a_number_out_gets_the_shipped_one(void **state)
{
    const struct numbers *numbers = &rounds_book(*state)->numbers;
#define X(member, key, kind, standard, least, most) (standard),
    static const struct numbers standards = {ALL_NUMBERS(X)};
#undef X
    assert_memory_equal(numbers, &standards, sizeof standards);
}

static void the_manual_names_every_number(void **state)
{
    const char *manual = string_format(
        *state, "%s%s%s%s", test_file(*state, "docs/rules.md"),
        test_file(*state, "docs/rulebooks.md"), test_file(*state, "docs/missions.md"),
        test_file(*state, "docs/double-blind.md"));
    for (size_t i = 0; i < COUNT_OF(all_keys); i++) {
        assert_contains(manual, spelt(*state, "`", all_keys[i], "`"));
    }
}

static void the_manual_has_each_stand_type_as_shipped(void **state)
{
    const char *manual = test_file(*state, "docs/rulebooks.md");
    const struct rulebook *book = rounds_book(*state);
    for (int32_t i = 0; i < book->type_count; i++) {
        const struct stand_type *type = &book->types[i];
        struct text row = text_new(*state);
        text_addf(&row, "| `%s` | %d | %d | %d | %d | %d+ | %d | %d | %d | %d | %d |",
                  type->name, type->move / INCH, type->range / INCH, type->rate,
                  type->anti_tank, type->firepower, type->armour, type->tank_assault,
                  type->men, type->combat_value, type->points);
        assert_contains(manual, row.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_book_states_every_number_that_applies_to_it),
        ARENA_TEST(a_book_that_leaves_a_number_out_gets_the_shipped_one),
        ARENA_TEST(the_manual_names_every_number),
        ARENA_TEST(the_manual_has_each_stand_type_as_shipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

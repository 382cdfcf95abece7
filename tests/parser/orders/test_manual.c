/* Every example in the tables of the players' manual is read as the manual says. */
#include "tests/support/typing.h"

#include "parser/text/text.h"

/* Some orders need a double-blind game, or one with overwatch. */
static const struct view *view_of(struct arena *arena, const char *example,
                                  const struct view *usual)
{
    if (string_starts_with(example, "Mortars ")) {
        return typing_view_of(arena, "@ patrol red 0");
    }
    return string_starts_with(example, "Troop ")
               ? typing_view_of(arena, "@ hedgerows allies 1")
               : usual;
}

/* Calls `check` for each `example` in the tables between two headings. */
static int each_example(struct arena *arena, const char *from, const char *to,
                        void (*check)(const char *example, const char *read))
{
    const struct view *view = typing_view(arena);
    const char *start = strstr(test_file(arena, "docs/orders.md"), from);
    char *rest = arena_substring(arena, start, (size_t)(strstr(start, to) - start));
    int count = 0;
    while (rest) {
        char *row = strsep(&rest, "\n");
        char *cell = *row == '|' ? strstr(row, "| `") : NULL;
        cell = cell ? arena_substring(arena, cell + 1, strcspn(cell + 1, "|")) : NULL;
        while (strsep(&cell, "`") && cell) {
            const char *example = strsep(&cell, "`");
            check(example,
                  typing_summary(arena, view_of(arena, example, view), example));
            count++;
        }
    }
    return count;
}

static void assert_accepted(const char *example, const char *read)
{
    /* The referee takes these out before it reads orders, and its own tests send them.
     */
    if (string_starts_with(example, "change my address to ") ||
        string_starts_with(example, "cut ") ||
        string_starts_with(example, "withdraw from ") ||
        string_equals(example, "standings")) {
        return;
    }
    if (*read == '!' || strstr(read, "chat") || strstr(read, "| !")) {
        fail_msg("%s: %s", example, read);
    }
}

static void assert_refused(const char *example, const char *read)
{
    if (*read != '!') {
        fail_msg("%s: %s", example, read);
    }
}

static void its_orders_and_requests_are_accepted(void **state)
{
    assert_true(each_example(*state, "## Orders to", "## What is refused",
                             assert_accepted) > 50);
}

static void its_mistakes_are_refused(void **state)
{
    assert_true(
        each_example(*state, "## What is refused", "## Limits", assert_refused) > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(its_orders_and_requests_are_accepted),
        ARENA_TEST(its_mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

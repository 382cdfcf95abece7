#include "tests/support/testing.h"

#include "parser/text/fault.h"
#include "parser/text/names.h"
#include "parser/text/text.h"

static void text_keeps_its_content_as_it_grows(void **state)
{
    struct text text = text_new(*state);
    for (int i = 0; i < 1000; i++) {
        text_addf(&text, "%04d", i);
    }
    assert_int_equal(text.length, 4000);
    assert_true(string_starts_with(text.data, "00000001"));
    assert_true(string_ends_with(text.data, "09980999"));
}

static void a_finished_text_keeps_its_string_when_its_room_is_used_again(void **state)
{
    const char *strings[100];
    for (int i = 0; i < 100; i++) {
        strings[i] = string_format(*state, "%0*d", i + 1, 0);
        memset(ARENA_ARRAY(*state, char, 20), 'x', 20);
    }
    for (size_t i = 0; i < 100; i++) {
        assert_int_equal(strlen(strings[i]), i + 1);
        assert_int_equal(strspn(strings[i], "0"), i + 1);
    }
}

static void a_name_is_found_as_the_last_kind_that_is_asked_for(void **state)
{
    struct name_table table = {.arena = *state};
    const struct bytes mill = string_bytes("mill");
    const uint32_t things = KIND_BIT(REF_UNIT) | KIND_BIT(REF_TERRAIN);
    assert_int_equal(name_table_find_among(&table, things, mill), NONE);
    name_table_add(&table, mill, ref_to(REF_TERRAIN, 1));
    name_table_add(&table, mill, ref_to(REF_OBJECTIVE, 2));
    name_table_add(&table, mill, ref_to(REF_UNIT, 3));
    for (int i = 0; i < 500; i++) {
        name_table_add(&table, string_bytes(string_format(*state, "%d", i)),
                       ref_to(REF_TERRAIN, 9));
    }
    assert_int_equal(name_table_find_among(&table, things, mill), 1);
    assert_int_equal(name_table_find_among(&table, UINT32_MAX, mill), 2);
    assert_int_equal(name_table_find_among(&table, KIND_BIT(REF_UNIT), mill), 3);
    assert_int_equal(name_table_find_among(&table, KIND_BIT(REF_SEAT), mill), NONE);
}

static void pushed_items_survive_growth(void **state)
{
    int *numbers = NULL;
    int count = 0;
    for (int i = 0; i < 100; i++) {
        *ARENA_PUSH(*state, numbers, count) += i;
    }
    for (int i = 0; i < 100; i++) {
        assert_int_equal(numbers[i], i);
    }
}

static void a_fault_can_quote_itself(void **state)
{
    (void)state;
    struct fault fault;
    fault_set(&fault, "no such seat");
    fault_set(&fault, "line 3: %s", fault.message);
    assert_string_equal(fault.message, "line 3: no such seat");
}

static void a_long_fault_ends_between_characters(void **state)
{
    struct text text = text_new(*state);
    for (int i = 0; i < FAULT_SIZE; i++) {
        text_add(&text, "é");
    }
    struct fault fault;
    fault_set(&fault, "x%s", text.data);
    assert_true(string_ends_with(fault.message, "é..."));
}

static void formats_give_what_printf_would(void **state)
{
    assert_string_equal(string_format(*state, "%d %d %ld|%lld%s", 0, INT32_MIN, -7L,
                                      (long long)INT64_MIN, "%d"),
                        "0 -2147483648 -7|-9223372036854775808%d");
    struct text text = text_new(*state);
    text_add(&text, "kept ");
    text_addf(&text, "%s %d%% %03d %.1s %llx", "a", 5, 7, "bc", 255ULL);
    assert_string_equal(text.data, "kept a 5% 007 b ff");
}

static void texts_that_grow_by_turns_stay_apart(void **state)
{
    struct text texts[] = {text_new(*state), text_new(*state)};
    for (size_t i = 0; i < 60000; i++) {
        const size_t which = i / 300 % 2;
        text_add_char(&texts[which], "ab"[which]);
    }
    assert_int_equal(strspn(texts[0].data, "a"), 30000);
    assert_int_equal(strspn(texts[1].data, "b"), 30000);
    assert_int_equal(strlen(texts[1].data), 30000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(formats_give_what_printf_would),
        ARENA_TEST(texts_that_grow_by_turns_stay_apart),
        ARENA_TEST(text_keeps_its_content_as_it_grows),
        ARENA_TEST(a_finished_text_keeps_its_string_when_its_room_is_used_again),
        ARENA_TEST(a_name_is_found_as_the_last_kind_that_is_asked_for),
        ARENA_TEST(pushed_items_survive_growth),
        ARENA_TEST(a_fault_can_quote_itself),
        ARENA_TEST(a_long_fault_ends_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

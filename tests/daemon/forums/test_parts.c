/* Any signed text, cut to any limit, fits and can be put together again. */
#include "tests/support/testing.h"

#include <stdlib.h>

#include <utf8proc.h>

#include "daemon/audit/saved_messages.h"
#include "daemon/forums/forum_letter.h"

#define LETTER "12-c39b-5f0e1d2a77"

static int between(unsigned *random, int least, int end)
{
    return least + rand_r(random) % (end - least);
}

static const char *random_text(struct arena *arena, unsigned *random)
{
    static const char *const bits[] = {
        "word", " ",  "é",    "e\xCC\x81",         "\xF0\x9F\x8E\xB2",
        "```",  "\n", "\n\n", ("[" LETTER " 1/1]")};
    const int kinds = between(random, 1, (int)COUNT_OF(bits) + 1);
    struct text text = text_new(arena);
    text_add(&text, "[fieldpost] ");
    for (int count = between(random, 0, 1500); count > 0; count--) {
        text_add(&text, bits[between(random, 0, kinds)]);
    }
    return text.data;
}

static void a_letter_fits_and_loses_only_white_space(void **state)
{
    struct arena *const arena = *state;
    unsigned *const random = &(unsigned){17};
    struct forum_file map = {.file.type = "image/png", .label = "Map", .instead = ""};
    const char *const address =
        string_format(arena, "%*s", LONGEST_UPLOAD_ADDRESS, "a");
    for (int round = 0; round < 300; round++) {
        const size_t limit = (size_t)between(random, 500, 3000);
        const struct forum_letter letter = {.mark = LETTER,
                                            .text = random_text(arena, random),
                                            .cover =
                                                round % 3 == 0 ? "" : "**Your move.**",
                                            .files = &map,
                                            .file_count = round % 2};
        const struct forum_posts posts =
            forum_letter_posts(arena, &letter, limit, &address);
        assert_int_equal(posts.count,
                         forum_letter_posts(arena, &letter, limit, NULL).count);
        struct saved_mails saved = {0};
        for (int32_t i = 0; i < posts.count; i++) {
            assert_in_range(strlen(posts.items[i]), 20, limit);
            assert_true(utf8proc_decompose((const utf8proc_uint8_t *)posts.items[i], 0,
                                           NULL, 0, UTF8PROC_NULLTERM) > 0);
            assert_int_equal(part_number_in(posts.items[i], LETTER), i + 1);
            saved_messages_add(arena, "saved", string_bytes(posts.items[i]), &saved);
        }
        struct text whole = text_new(arena);
        for (int32_t i = 0; i < saved.part_count; i++) {
            text_add(&whole, saved.parts[i].text);
        }
        assert_string_equal(proof_squeeze(arena, whole.data),
                            proof_squeeze(arena, letter.text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_letter_fits_and_loses_only_white_space)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

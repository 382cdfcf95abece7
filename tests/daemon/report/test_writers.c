#include "tests/support/testing.h"

#include "daemon/wording/plain.h"
#include "daemon/wording/write_chat.h"
#include "daemon/wording/writers.h"

/* A document with `words` in every place that takes any. */
static struct document *filled_with(struct arena *arena, const char *words)
{
    static const struct die_face face = {5, DIE_PASSED, 1};
    struct document *document = document_new(arena);
    document_add(document, BLOCK_TITLE, words)->detail = words;
    document_add(document, BLOCK_HEADING, words);
    document_add(document, BLOCK_SUBHEADING, words);
    document_add(document, BLOCK_PARAGRAPH, words);
    document_callout(document, TONE_ACT, words, words);
    struct handful *handful = ARENA_NEW(arena, struct handful);
    *handful = (struct handful){words, &face, 1, words};
    *document_item(document, NULL) = (struct item){.text = words,
                                                   .quote = words,
                                                   .note = words,
                                                   .lines = words,
                                                   .handfuls = handful,
                                                   .handful_count = 1};
    *document_item(document, NULL) = (struct item){.text = words,
                                                   .lines = words,
                                                   .has_caret = true,
                                                   .caret_start = 1,
                                                   .caret_end = 2};
    document_table(document, CELLS(words, words));
    document_row(document, CELLS(words, words));
    document_add(document, BLOCK_LINES, words);
    document_add(document, BLOCK_PICTURE, words)->detail = words;
    document_add(document, BLOCK_PICTURE, words)->source = words;
    document_add(document, BLOCK_SMALL_PRINT, words)->detail = words;
    return document;
}

static struct document *paragraph(struct arena *arena, const char *words)
{
    struct document *document = document_new(arena);
    document_add(document, BLOCK_PARAGRAPH, words);
    return document;
}

static void no_format_can_drive_a_terminal(void **state)
{
    /* Escape, bell, carriage return, CSI, a right-to-left override and its end, and a
     * stray byte. */
    const struct document *document = filled_with(
        *state, "go\x1B[2J\a\r\xC2\x9B\xE2\x80\xAE\xE2\x80\xAC\xFF caf\xC3\xA9");
    const char *const written[] = {
        write_text(*state, document), write_html(*state, document),
        write_markdown(*state, document), write_bbcode(*state, document)};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        assert_null(strpbrk(written[i], "\x1B\a\r\x9B\xAE\xFF"));
        assert_contains(written[i], "caf\xC3\xA9");
    }
}

static void html_keeps_markup_as_text(void **state)
{
    const char *html =
        write_html(*state, filled_with(*state, "x\" onload=\"y\"><script>&copy;"));
    assert_lacks(html, "<script");
    assert_lacks(html, "onload=\"");
    assert_lacks(html, "&copy;");
    assert_contains(html, "&lt;script&gt;&amp;copy;");
}

static void bbcode_keeps_tags_as_text(void **state)
{
    const char *code =
        write_bbcode(*state, filled_with(*state, "[/code][/b][url=x]y[/url]<img>"));
    assert_lacks(code, "[url");
    assert_lacks(code, "[/code][");
    assert_lacks(code, "<img");
}

static const char *as_shown(struct arena *arena, const char *post)
{
    struct text shown = text_new(arena);
    while (*post != '\0') {
        const bool is_joiner = string_starts_with(post, WORD_JOINER);
        text_add_bytes(&shown, post, !is_joiner);
        post += is_joiner ? strlen(WORD_JOINER) : 1;
    }
    return shown.data;
}

static void no_post_makes_a_link_or_an_emoji_of_a_name(void **state)
{
    static const char *const cases[][2] = {
        {"https://a.example/x", "://"},
        {"see //a", "//"},
        {"www.1a.example", "www.1"},
        {"evil.com", ".com"},
        {"mailto:a", "mailto:"},
        {"a :smile: b", ":smile"},
        {"1:100:", "100:"},
        {"well :)", ":)"},
        {"well ;)", ";)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct document *document = paragraph(*state, cases[i][0]);
        const char *const posts[] = {write_markdown(*state, document),
                                     write_discourse(*state, document),
                                     write_bbcode(*state, document),
                                     write_chat(*state, document, CHAT_DISCORD, 99),
                                     write_chat(*state, document, CHAT_SLACK, 99)};
        for (size_t n = 0; n < COUNT_OF(posts); n++) {
            assert_lacks(posts[n], cases[i][1]);
            assert_contains(as_shown(*state, posts[n]), cases[i][0]);
        }
    }
    assert_string_equal(
        write_markdown(*state, paragraph(*state, "Due 18:00; to do: go 2.5,3.")),
        "Due 18:00; to do: go 2.5,3.\n");
    struct document *link = document_new(*state);
    document_add(link, BLOCK_LINK, "The table")->source = "https://a.example/";
    assert_contains(write_markdown(*state, link), "<https://a.example/>");
    assert_contains(write_bbcode(*state, link), "\nhttps://a.example/\n");
}

static void markdown_keeps_markup_as_text(void **state)
{
    static const char *const cases[][2] = {
        {"[a](b) ![c](d)", "\\[a\\](b) !\\[c\\](d)\n"},
        {"*a* _b_ `c` ~~d~~ e|f", "\\*a\\* \\_b\\_ \\`c\\` \\~\\~d\\~\\~ e\\|f\n"},
        {"<b>&amp;", "&lt;b\\>&amp;amp;\n"},
        {"# one\n# two", "\\# one \\# two\n"},
        {"    - a", "\\- a\n"},
        {"1. a 2. b", "1\\. a 2. b\n"},
        {"@all", "@\xE2\x81\xA0"
                 "all\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(write_markdown(*state, paragraph(*state, cases[i][0])),
                            cases[i][1]);
    }
}

static void markdown_fences_cannot_be_closed_from_inside(void **state)
{
    struct document *document = document_new(*state);
    document_add(document, BLOCK_LINES, "a\n````\n<b>");
    assert_string_equal(write_markdown(*state, document),
                        "`````text\na\n````\n<b>\n`````\n");
}

static void text_is_wrapped_between_words(void **state)
{
    const char *words = string_format(*state, "%040d %031d end", 0, 0);
    assert_string_equal(write_text(*state, paragraph(*state, words)),
                        string_format(*state, "%040d %031d\nend\n", 0, 0));
}

static void closing_stars_stay_with_the_last_word(void **state)
{
    for (int digits = 60; digits <= 66; digits++) {
        struct document *document = document_new(*state);
        document_callout(document, TONE_ACT,
                         string_format(*state, "%0*d GMT.", digits, 0), NULL);
        assert_string_equal(write_text(*state, document),
                            string_format(*state, "** %0*d%cGMT. **\n", digits, 0,
                                          digits <= 61 ? ' ' : '\n'));
    }
}

static void columns_and_carets_line_up_under_wide_letters(void **state)
{
    struct document *document = document_new(*state);
    document_table(document, CELLS("Unit", "At"));
    document_row(document, CELLS("第一小隊", "1,2"));
    document_row(document, CELLS("Élan", "3,4"));
    *document_item(document, NULL) = (struct item){.text = "Line 1",
                                                   .lines = "第一\tmvoe 1,2",
                                                   .has_caret = true,
                                                   .caret_start = 7,
                                                   .caret_end = 11};
    assert_string_equal(write_text(*state, document), "Unit      At\n"
                                                      "第一小隊  1,2\n"
                                                      "Élan      3,4\n"
                                                      "\n"
                                                      "- Line 1\n"
                                                      "    第一 mvoe 1,2\n"
                                                      "         ^^^^\n");
}

static void html_over_its_limit_says_what_it_leaves_out(void **state)
{
    struct document *document = document_new(*state);
    document->cut_note = "Shortened.";
    for (int i = 0; i < 2000; i++) {
        document_item(document, string_format(*state, "Item %d.", i));
    }
    document_add(document, BLOCK_PARAGRAPH, "The foot.");
    assert_lacks(write_html(*state, document), "Shortened.");

    const char *html = write_html_within(*state, document, 20000);
    assert_true(strlen(html) <= 20000);
    assert_contains(html, "Item 100.");
    assert_contains(html, "Shortened.");
    assert_contains(html, "The foot.");
}

static void any_byte_in_any_place_is_seen_to_be_unprintable(void **state)
{
    for (size_t place = 0; place < 19; place++) {
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            char *line = arena_string(*state, " ~ ~nineteen~ ~  ~~");
            line[place] = (char)byte;
            assert_int_equal(is_printable_ascii((struct bytes){line, 19}),
                             byte >= ' ' && byte <= '~');
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_byte_in_any_place_is_seen_to_be_unprintable),
        ARENA_TEST(no_format_can_drive_a_terminal),
        ARENA_TEST(html_keeps_markup_as_text),
        ARENA_TEST(bbcode_keeps_tags_as_text),
        ARENA_TEST(markdown_keeps_markup_as_text),
        ARENA_TEST(no_post_makes_a_link_or_an_emoji_of_a_name),
        ARENA_TEST(markdown_fences_cannot_be_closed_from_inside),
        ARENA_TEST(text_is_wrapped_between_words),
        ARENA_TEST(closing_stars_stay_with_the_last_word),
        ARENA_TEST(columns_and_carets_line_up_under_wide_letters),
        ARENA_TEST(html_over_its_limit_says_what_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <string.h>

#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

enum { ITEM_INDENT = 2, INNER_INDENT = 4, LONGEST_RULE = 72 };

static void add_lines(struct text *out, const char *lines, int32_t indent)
{
    for (const char *rest = plain_lines(out->arena, lines); *rest != '\0';) {
        const size_t length = strcspn(rest, "\n");
        plain_repeat(out, ' ', length > 0 ? indent : 0);
        text_add_bytes(out, rest, length);
        text_add_char(out, '\n');
        rest += length + (rest[length] == '\n');
    }
}

static void add_indented(struct text *out, int32_t columns, const char *words,
                         int32_t indent)
{
    if (words != NULL) {
        plain_repeat(out, ' ', indent);
        plain_wrap(out, columns, words, indent);
    }
}

static void add_underlined(struct text *out, int32_t columns, const char *words,
                           char rule)
{
    const int32_t width = plain_width(string_bytes(words));
    plain_wrap(out, columns, words, 0);
    plain_repeat(out, rule, width < LONGEST_RULE ? width : LONGEST_RULE);
    text_add_char(out, '\n');
}

static void add_item(struct text *out, int32_t columns, const struct item *item)
{
    text_add(out, item->tone == TONE_BAD ? "! " : "- ");
    plain_wrap(out, columns, item->text, ITEM_INDENT);
    if (item->quote != NULL) {
        /* Never wrapped, so that nobody's words can begin a line as the referee's. */
        text_truncate(out, out->length - 1);
        text_addf(out, " \"%s\"\n", plain_line(out->arena, item->quote));
    }
    for (int32_t i = 0; i < item->handful_count; i++) {
        add_indented(out, columns, plain_handful(out->arena, &item->handfuls[i]),
                     INNER_INDENT);
    }
    if (item->lines != NULL) {
        add_lines(out, plain_item_lines(out->arena, item), INNER_INDENT);
    }
    add_indented(out, columns, item->note, ITEM_INDENT);
}

static void add_block(struct text *out, int32_t columns, const struct block *block)
{
    switch (block->kind) {
    case BLOCK_TITLE:
    case BLOCK_HEADING:
        add_underlined(out, columns, block->text,
                       block->kind == BLOCK_TITLE ? '=' : '-');
        add_indented(out, columns, block->detail, 0);
        break;
    case BLOCK_SUBHEADING:
        plain_wrap(out, columns, string_format(out->arena, "%s:", block->text), 0);
        break;
    case BLOCK_CALLOUT:
        plain_wrap_starred(out, columns, block->text);
        add_indented(out, columns, block->detail, 0);
        break;
    case BLOCK_PARAGRAPH:
        plain_wrap(out, columns, block->text, 0);
        break;
    case BLOCK_SMALL_PRINT:
        add_indented(out, columns, block->text, 0);
        add_lines(out, block->detail == NULL ? "" : block->detail, 0);
        break;
    case BLOCK_LIST:
        for (int32_t i = 0; i < block->item_count; i++) {
            add_item(out, columns, &block->items[i]);
        }
        break;
    case BLOCK_TABLE:
        text_add(out, plain_table(out->arena, block));
        break;
    case BLOCK_LINES:
        add_lines(out, block->text, INNER_INDENT);
        break;
    case BLOCK_LINK:
        plain_wrap(out, columns, string_format(out->arena, "%s:", block->text), 0);
        add_lines(out, block->source, 0);
        add_indented(out, columns, block->detail, 0);
        break;
    case BLOCK_PICTURE:
        add_lines(out, block->detail, 0);
        break;
    }
}

const char *write_text_narrow(struct arena *arena, const struct document *document,
                              int32_t columns)
{
    /* A long report leaves twice its size behind as it grows. */
    struct arena *scratch = arena_new();
    struct text out = text_new(scratch);
    for (int32_t i = 0; i < document->block_count; i++) {
        const struct block *block = &document->blocks[i];
        if (block->kind == BLOCK_PICTURE && block->detail == NULL) {
            continue;
        }
        /* A heading's rule is gap enough. */
        if (i > 0 && block[-1].kind != BLOCK_SUBHEADING &&
            (block[-1].kind != BLOCK_HEADING || block[-1].detail != NULL)) {
            text_add_char(&out, '\n');
        }
        add_block(&out, columns, block);
    }
    const char *text = arena_substring(arena, out.data, out.length);
    arena_free(scratch);
    return text;
}

const char *write_text(struct arena *arena, const struct document *document)
{
    return write_text_narrow(arena, document, PAGE_WIDTH);
}

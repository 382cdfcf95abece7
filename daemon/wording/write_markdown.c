/* CommonMark with tables, as Discourse reads it. */
#include <string.h>

#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

/* Whether the character at `c` would turn its line into a list or a rule. */
static bool opens_block(const char *start, const char *c)
{
    if (c == start) {
        return strchr("-+=", *c) != NULL;
    }
    return (*c == '.' || *c == ')') && start + strspn(start, "0123456789") == c;
}

static void add_escaped(struct text *out, const char *words)
{
    const char *start = plain_inert(out->arena, words);
    start += strspn(start, " ");
    for (const char *c = start; *c != '\0'; c++) {
        if (*c == '<' || *c == '&') {
            text_add(out, *c == '<' ? "&lt;" : "&amp;");
            continue;
        }
        if (strchr("\\`*_[]>#|~$", *c) != NULL || opens_block(start, c)) {
            text_add_char(out, '\\');
        }
        text_add_char(out, *c);
        text_add(out, *c == '@' ? WORD_JOINER : "");
    }
}

static void add_between(struct text *out, const char *before, const char *words,
                        const char *after)
{
    if (words != NULL) {
        text_add(out, before);
        add_escaped(out, words);
        text_add(out, after);
    }
}

/* Longer than any run of backticks inside, so that nothing there can close it. */
static const char *fence_for(struct arena *arena, const char *lines)
{
    size_t longest = 2;
    for (const char *c = strchr(lines, '`'); c != NULL;) {
        const size_t run = strspn(c, "`");
        longest = run > longest ? run : longest;
        c = strchr(c + run, '`');
    }
    struct text fence = text_new(arena);
    plain_repeat(&fence, '`', (int32_t)longest + 1);
    return fence.data;
}

static void add_fenced(struct text *out, const char *lines, const char *indent)
{
    if (lines == NULL) {
        return;
    }
    const char *fence = fence_for(out->arena, lines);
    text_addf(out, "%s%stext\n%s", indent, fence, indent);
    for (const char *c = plain_lines(out->arena, lines); *c != '\0'; c++) {
        text_add_char(out, *c);
        text_add(out, *c == '\n' ? indent : "");
    }
    text_addf(out, "\n%s%s\n", indent, fence);
}

static void add_item(struct text *out, const struct item *item)
{
    add_between(out, "- ", item->text, "");
    add_between(out, " \"", item->quote, "\"");
    text_add_char(out, '\n');
    for (int32_t i = 0; i < item->handful_count; i++) {
        add_between(out, "  - *", plain_handful(out->arena, &item->handfuls[i]), "*\n");
    }
    add_fenced(out, plain_item_lines(out->arena, item), "  ");
    add_between(out, "  ", item->note, "\n");
}

static void add_table(struct text *out, const struct block *table)
{
    for (int32_t i = 0; i < table->cell_count; i++) {
        const bool ends_row = (i + 1) % table->column_count == 0;
        add_between(out, "| ", table->cells[i], ends_row ? " |\n" : " ");
        if (i + 1 == table->column_count) {
            for (int32_t j = 0; j < table->column_count; j++) {
                text_add(out, "|---");
            }
            text_add(out, "|\n");
        }
    }
}

static void add_block(struct text *out, const struct block *block)
{
    switch (block->kind) {
    case BLOCK_TITLE:
        add_between(out, "# ", block->text, "\n");
        add_between(out, "\n", block->detail, "\n");
        break;
    case BLOCK_HEADING:
    case BLOCK_SUBHEADING:
        add_between(out, block->kind == BLOCK_HEADING ? "## " : "### ", block->text,
                    "\n");
        break;
    case BLOCK_CALLOUT:
        add_between(out, "**", block->text, "**\n");
        add_between(out, "", block->detail, "\n");
        break;
    case BLOCK_PARAGRAPH:
    case BLOCK_SMALL_PRINT:
        add_between(out, "", block->text, "\n");
        add_fenced(out, block->detail, "");
        break;
    case BLOCK_LINK:
        add_between(out, "", block->text, ": ");
        text_addf(out, "<%s>\n", block->source);
        add_between(out, "", block->detail, "\n");
        break;
    case BLOCK_LIST:
        for (int32_t i = 0; i < block->item_count; i++) {
            add_item(out, &block->items[i]);
        }
        break;
    case BLOCK_TABLE:
        add_table(out, block);
        break;
    case BLOCK_LINES:
    case BLOCK_PICTURE:
        add_fenced(out, block->kind == BLOCK_LINES ? block->text : block->detail, "");
        break;
    }
}

const char *write_markdown(struct arena *arena, const struct document *document)
{
    struct text out = text_new(arena);
    for (int32_t i = 0; i < document->block_count; i++) {
        text_add(&out, i > 0 ? "\n" : "");
        add_block(&out, &document->blocks[i]);
    }
    return out.data;
}

/* Discourse trims a mail as it would a reply. It takes a line that opens with a bar for
 * a quotation, and drops all that follows "From:", "Sent from" or "... wrote on ...:".
 * So rows open with their first cell, and word joiners keep such phrases from matching.
 * Nothing is indented, since that does not survive write_discourse_html. */

static const char *unmatchable(struct arena *arena, const char *quote)
{
    struct text joined = text_new(arena);
    for (const char *c = plain_line(arena, quote); *c != '\0'; c++) {
        text_add(&joined, *c == ' ' || *c == ':' ? WORD_JOINER : "");
        text_add_char(&joined, *c);
    }
    return joined.data;
}

static void add_mailed_item(struct text *out, const struct item *item)
{
    add_between(out, "- ", item->text, "");
    if (item->quote != NULL) {
        add_between(out, " \"", unmatchable(out->arena, item->quote), "\"");
    }
    for (int32_t i = 0; i < item->handful_count; i++) {
        add_between(out, "\n*", plain_handful(out->arena, &item->handfuls[i]), "*");
    }
    add_between(out, "\n" WORD_JOINER, item->note, "");
    text_add_char(out, '\n');
    add_fenced(out, plain_item_lines(out->arena, item), "");
}

static void add_mailed_table(struct text *out, const struct block *table)
{
    for (int32_t i = 0; i < table->cell_count; i++) {
        const int32_t column = i % table->column_count;
        add_between(out, column == 0 ? WORD_JOINER : " ", table->cells[i],
                    column + 1 == table->column_count ? " |\n" : " |");
        for (int32_t j = 0; i + 1 == table->column_count && j <= i; j++) {
            text_add(out, j < i ? "---|" : "---|\n");
        }
    }
}

static void add_mailed_block(struct text *out, const struct block *block)
{
    if (block->kind == BLOCK_LIST) {
        for (int32_t i = 0; i < block->item_count; i++) {
            add_mailed_item(out, &block->items[i]);
        }
    } else if (block->kind == BLOCK_TABLE) {
        add_mailed_table(out, block);
    } else if (block->kind == BLOCK_PICTURE && block->source != NULL) {
        add_between(out, "![", block->text, "]");
        text_addf(out, "(%s)\n", block->source);
    } else {
        text_add(out, block->kind == BLOCK_PARAGRAPH ? WORD_JOINER : "");
        add_block(out, block);
    }
}

const char *write_discourse(struct arena *arena, const struct document *document)
{
    struct text out = text_new(arena);
    for (int32_t i = 0; i < document->block_count; i++) {
        text_add(&out, i > 0 ? "\n" : "");
        add_mailed_block(&out, &document->blocks[i]);
    }
    return out.data;
}

/* Forums disagree on lists, tables and sizes, so this keeps to [b], [i] and [code]. */
#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

/* BBCode has no escape that all forums know, but no tag survives this after its
 * bracket. It also follows "<", for the forums that allow HTML among their BBCode. */
#define ZERO_WIDTH_SPACE "\xE2\x80\x8B"
#define BULLET "\xE2\x80\xA2"

static void add_escaped(struct text *out, const char *harmless)
{
    for (const char *c = harmless; *c != '\0'; c++) {
        text_add_char(out, *c);
        text_add(out, *c == '[' || *c == '<' ? ZERO_WIDTH_SPACE : "");
    }
}

static void add_tagged(struct text *out, const char *open, const char *words,
                       const char *close)
{
    if (words != NULL) {
        text_add(out, open);
        add_escaped(out, plain_inert(out->arena, words));
        text_addf(out, "%s\n", close);
    }
}

static void add_code(struct text *out, const char *lines)
{
    if (lines != NULL) {
        text_add(out, "[code]\n");
        add_escaped(out, plain_lines(out->arena, lines));
        text_add(out, "\n[/code]\n");
    }
}

static void add_item(struct text *out, const struct item *item)
{
    add_tagged(out, BULLET " ", item->text, "");
    add_tagged(out, "\"", item->quote, "\"");
    for (int32_t i = 0; i < item->handful_count; i++) {
        add_tagged(out, "[i]", plain_handful(out->arena, &item->handfuls[i]), "[/i]");
    }
    add_code(out, plain_item_lines(out->arena, item));
    add_tagged(out, "", item->note, "");
}

static void add_block(struct text *out, const struct block *block)
{
    switch (block->kind) {
    case BLOCK_TITLE:
    case BLOCK_HEADING:
    case BLOCK_CALLOUT:
        add_tagged(out, "[b]", block->text, "[/b]");
        add_tagged(out, "", block->detail, "");
        break;
    case BLOCK_SUBHEADING:
        add_tagged(out, "[b][i]", block->text, "[/i][/b]");
        break;
    case BLOCK_PARAGRAPH:
    case BLOCK_SMALL_PRINT:
        add_tagged(out, "", block->text, "");
        add_code(out, block->detail);
        break;
    case BLOCK_LINK:
        add_tagged(out, "", block->text, ":");
        add_escaped(out, plain_line(out->arena, block->source));
        text_add_char(out, '\n');
        add_tagged(out, "", block->detail, "");
        break;
    case BLOCK_LIST:
        for (int32_t i = 0; i < block->item_count; i++) {
            add_item(out, &block->items[i]);
        }
        break;
    case BLOCK_TABLE:
        add_code(out, plain_table(out->arena, block));
        break;
    case BLOCK_LINES:
    case BLOCK_PICTURE:
        add_code(out, block->kind == BLOCK_LINES ? block->text : block->detail);
        break;
    }
}

const char *write_bbcode(struct arena *arena, const struct document *document)
{
    struct text out = text_new(arena);
    for (int32_t i = 0; i < document->block_count; i++) {
        const struct block *block = &document->blocks[i];
        text_add(&out, i > 0 && block[-1].kind != BLOCK_SUBHEADING ? "\n" : "");
        add_block(&out, block);
    }
    return out.data;
}

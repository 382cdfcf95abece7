/* A document as the live table shows it: its headings, paragraphs, lists and tables. */
#include "daemon/report/pages/page.h"

static void add_row(struct arena *arena, json_t *rows, const char *const *cells,
                    int32_t count)
{
    json_t *row = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(row, words_json(arena, cells[i]));
    }
    json_array_append_new(rows, row);
}

static void add_passage(struct arena *arena, json_t *prose, const char *kind,
                        const char *text)
{
    if (text != NULL) {
        json_array_append_new(prose, json_pack("{so}", kind, words_json(arena, text)));
    }
}

json_t *prose_json(const struct document *document)
{
    struct arena *arena = document->arena;
    json_t *prose = json_array();
    for (int32_t i = 0; i < document->block_count; i++) {
        const struct block *block = &document->blocks[i];
        if (block->kind == BLOCK_TABLE) {
            json_t *rows = json_array();
            for (int32_t n = 0; n < block->cell_count; n += block->column_count) {
                add_row(arena, rows, &block->cells[n], block->column_count);
            }
            json_array_append_new(prose, json_pack("{so}", "rows", rows));
        } else if (block->kind == BLOCK_HEADING || block->kind == BLOCK_SUBHEADING) {
            add_passage(arena, prose, "heading", block->text);
        } else if (block->kind != BLOCK_PICTURE) {
            add_passage(arena, prose, "text", block->text);
            add_passage(arena, prose, "text", block->detail);
        }
        for (int32_t n = 0; n < block->item_count; n++) {
            add_passage(arena, prose, "text", block->items[n].text);
            add_passage(arena, prose, "text", block->items[n].note);
        }
    }
    return prose;
}

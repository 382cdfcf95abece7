#include "daemon/report/shortening.h"

#include "daemon/wording/plain.h"
#include "rules/base/geometry.h"

/* Past this, one long entry would crowd out all the others of its list. */
enum { LONGEST_QUOTE = 300 };

static int32_t rows_of(const struct block *block)
{
    return block->kind == BLOCK_TABLE ? block->cell_count / block->column_count - 1
                                      : block->item_count;
}

static struct item brief_item(struct arena *arena, struct item item)
{
    const size_t kept =
        item.quote != NULL ? plain_offset(item.quote, LONGEST_QUOTE) : 0;
    if (item.quote != NULL && item.quote[kept] != '\0') {
        item.quote = string_format(arena, "%.*s...", (int)kept, item.quote);
    }
    item.handful_count = 0;
    return item;
}

static void add_shortened(const struct shortening *shortening, struct block block,
                          struct document *document)
{
    const struct wording *const wording = shortening->wording;
    const int32_t rows = rows_of(&block);
    const int32_t kept = lesser(rows, shortening->most_rows);
    for (int32_t i = 0; block.kind == BLOCK_LIST && i < kept; i++) {
        *document_item(document, NULL) = brief_item(wording->arena, block.items[i]);
    }
    if (block.kind != BLOCK_LIST) {
        block.cell_count = (kept + 1) * block.column_count;
        *document_add(document, block.kind, NULL) = block;
    }
    if (kept < rows) {
        document_item(document, SAY(wording, "watching.more", "count",
                                    say_number(wording, rows - kept)));
    }
}

bool shortening_next(struct shortening *shortening, const struct document **shorter)
{
    const struct document *const whole = shortening->whole;
    if (!shortening->has_begun) {
        shortening->has_begun = true;
        for (int32_t i = 0; i < whole->block_count; i++) {
            shortening->most_rows =
                greater(shortening->most_rows, rows_of(&whole->blocks[i]));
        }
    } else if (shortening->most_rows > 0) {
        shortening->most_rows = shortening->most_rows * 3 / 4;
    } else {
        return false;
    }
    struct document *const document = document_new(shortening->wording->arena);
    document->cut_note = whole->cut_note;
    for (int32_t i = 0; i < whole->block_count; i++) {
        add_shortened(shortening, whole->blocks[i], document);
    }
    *shorter = document;
    return true;
}

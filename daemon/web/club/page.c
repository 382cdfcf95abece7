#include "daemon/web/club/page.h"

#include "daemon/os/assets.h"
#include "daemon/referee/core/links.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

enum { MOST_FINISHED = 8 };

static void add_element(struct text *out, const char *tag, const char *words)
{
    if (words != NULL) {
        text_addf(out, "<%s>", tag);
        html_add_escaped(out, plain_line(out->arena, words));
        text_addf(out, "</%s>\n", tag);
    }
}

static void add_table(struct text *out, const struct block *table)
{
    text_add(out, "<div class=\"table\"><table>");
    for (int32_t i = 0; i < table->cell_count; i++) {
        text_add(out, i % table->column_count == 0 ? "<tr>" : "");
        add_element(out, i < table->column_count ? "th" : "td", table->cells[i]);
    }
    text_add(out, "</table></div>\n");
}

/* write_html will not do, since the server's policy forbids its inline styles. */
static void add_block(struct text *out, const struct block *block)
{
    if (block->kind == BLOCK_TABLE) {
        add_table(out, block);
    } else if (block->kind == BLOCK_LIST) {
        text_add(out, "<ul>");
        for (int32_t i = 0; i < block->item_count; i++) {
            add_element(out, "li", block->items[i].text);
        }
        text_add(out, "</ul>\n");
    } else {
        add_element(out,
                    block->kind == BLOCK_HEADING      ? "h2"
                    : block->kind == BLOCK_SUBHEADING ? "h3"
                                                      : "p",
                    block->text);
    }
}

/* A spectator's link shows what a forum is shown, and opens no seat. */
static void add_links(struct text *out, const struct loaded_series *series)
{
    struct transaction *const transaction = series->transaction;
    const struct game_ids games = series_games(transaction->store, transaction->arena,
                                               series->row.id, series->row.round);
    add_element(out, "h3",
                games.count > 0 ? SAY(&transaction->wording, "standings.page.watch")
                                : NULL);
    text_add(out, "<nav>");
    for (int32_t i = 0; i < games.count; i++) {
        const struct loaded_game *const loaded =
            loaded_game_open(transaction, games.items[i]);
        if (loaded != NULL) {
            text_addf(out, "<a href=\"./#%s\">", link_token_of(loaded, NONE));
            html_add_escaped(out, loaded->game.name);
            text_add(out, "</a>\n");
        }
    }
    text_add(out, "</nav>\n");
}

static void add_series(struct text *out, const struct loaded_series *series)
{
    const struct document *const document = series_document(series);
    text_add(out, "<section>");
    for (int32_t i = 0; i < document->block_count; i++) {
        add_block(out, &document->blocks[i]);
    }
    if (series->row.page == PAGE_LINKS) {
        add_links(out, series);
    }
    text_add(out, "</section>\n");
}

const char *club_page(struct transaction *transaction)
{
    const char *const title = SAY(&transaction->wording, "standings.page");
    struct text out = text_new(transaction->arena);
    text_add(&out, asset_find("templates/pages/head.html")->data);
    add_element(&out, "title", title);
    text_add(&out, "<link rel=\"icon\" href=\"data:,\">\n"
                   "<link rel=\"stylesheet\" href=\"club.css\">\n</head>\n<body>\n");
    add_element(&out, "h1", title);
    text_add(&out, "<main>");
    const size_t empty = out.length;
    const struct series_ids all = series_all(transaction->store, transaction->arena);
    for (int32_t i = 0, finished = 0; i < all.count && finished < MOST_FINISHED; i++) {
        const struct loaded_series *const series =
            loaded_series_open(transaction, all.items[i]);
        if (series != NULL && series->row.page != PAGE_NOTHING) {
            add_series(&out, series);
            finished += series->row.is_over;
        }
    }
    add_element(&out, "p",
                out.length == empty ? SAY(&transaction->wording, "standings.page.empty")
                                    : NULL);
    text_add(&out, "</main>\n</body>\n</html>\n");
    return out.data;
}

bool club_style(const char *path, struct bytes *content, const char **type)
{
    *content = string_bytes(asset_find("templates/pages/club.css")->data);
    *type = "text/css; charset=utf-8";
    return string_equals(path, CLUB_PATH ".css");
}

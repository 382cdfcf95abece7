/* The HTML that mail clients keep: tables for layout, inline styles, nothing remote.
 * Outlook sets no padding on a div and inherits no font into a table. */
#include "daemon/wording/plain.h"
#include "daemon/wording/writers.h"

#define INK "#23261f"
#define FAINT "#62665a"
#define OLIVE "#2f3d2c"
#define RULE "#e3dfd0"
#define SANS "font-family:Helvetica,Arial,sans-serif;"
#define SERIF "font-family:Georgia,'Times New Roman',serif;"
#define MONO "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;"
#define BODY SANS "font-size:16px;line-height:1.45;color:" INK
#define BREAKS "word-wrap:break-word;overflow-wrap:anywhere"
#define LINES                                                                          \
    "font-size:14px;margin:6px 0;padding:8px "                                         \
    "10px;background:#f3f1e8;white-space:pre-wrap"
#define TABLE "<table width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" border=\"0\""
#define LAYOUT TABLE " role=\"presentation\""

struct html_writer {
    struct text out;
    const struct document *document;
    bool plain_dice;
    int32_t most_rows; /* of one list or table */
    size_t limit;
};

static const struct {
    const char *edge;
    const char *ground;
} TONES[] = {
    [TONE_PLAIN] = {"#8b8f80", "#f3f1e8"}, [TONE_ACT] = {"#1f5f8b", "#e8f1f7"},
    [TONE_GOOD] = {"#3d7038", "#ecf4e8"},  [TONE_WARNING] = {"#b07400", "#fcf3dc"},
    [TONE_BAD] = {"#a8321f", "#fbeae5"},
};

void html_add_escaped(struct text *out, const char *harmless)
{
    static const char *const entities[UINT8_MAX + 1] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};
    for (const char *c = harmless; *c != '\0';) {
        const size_t length = strcspn(c, "<>&\"");
        text_add_bytes(out, c, length);
        c += length;
        if (*c != '\0') {
            text_add(out, entities[(uint8_t)*c++]);
        }
    }
}

/* A page that has passed its limit will be written again, shorter. */
static bool is_given_up(const struct html_writer *page)
{
    return page->out.length > page->limit && page->most_rows > 0;
}

static void add_element(struct html_writer *page, const char *open, const char *words,
                        const char *close)
{
    if (words != NULL) {
        text_add(&page->out, open);
        html_add_escaped(&page->out, plain_line(page->out.arena, words));
        text_add(&page->out, close);
    }
}

static void add_preformatted(struct html_writer *page, const char *style,
                             const char *lines)
{
    if (lines != NULL) {
        text_addf(&page->out, "<pre style=\"" MONO "%s\">", style);
        html_add_escaped(&page->out, plain_lines(page->out.arena, lines));
        text_add(&page->out, "</pre>\n");
    }
}

/* A caret on a line of its own would slip when a phone wraps the line above it. */
static void add_marked_line(struct html_writer *page, const struct item *item)
{
    struct arena *arena = page->out.arena;
    const size_t length = item->caret_end - item->caret_start;
    add_element(page, "<pre style=\"" MONO LINES "\">",
                arena_substring(arena, item->lines, item->caret_start), "");
    add_element(
        page, "<b style=\"background:#f6cfc5;border-bottom:2px solid #a8321f\">",
        length > 0 ? arena_substring(arena, item->lines + item->caret_start, length)
                   : " ^ ",
        "</b>");
    add_element(page, "", item->lines + item->caret_end, "</pre>\n");
}

/* A die that passed is dark and one that failed is pale, so colour is not needed. */
static void add_die(struct html_writer *page, struct die_face face)
{
    static const char *const looks[] = {
        [DIE_COUNTS] = "background:#d5e3ee;color:" INK,
        [DIE_PASSED] = "background:" OLIVE ";color:#fff",
        [DIE_FAILED] = "background:#e9e6da",
    };
    if (page->plain_dice) {
        text_addf(&page->out, face.result == DIE_PASSED ? " <b>%d</b>" : " %d",
                  face.value);
    } else {
        text_addf(&page->out,
                  " <b style=\"%s;padding:2px 6px;border-radius:4px\">%d</b>",
                  looks[face.result], face.value);
    }
}

static void add_handfuls(struct html_writer *page, const struct item *item)
{
    for (int32_t i = 0; i < item->handful_count; i++) {
        const struct handful *handful = &item->handfuls[i];
        add_element(page,
                    i > 0 ? "<br>"
                          : "<div style=\"font-size:13px;line-height:24px;color:" FAINT
                            "\">",
                    handful->before, "");
        for (int32_t j = 0; j < handful->face_count; j++) {
            add_die(page, handful->faces[j]);
        }
        add_element(page, " ", handful->after,
                    i + 1 < item->handful_count ? "\n" : "</div>");
    }
}

static void add_item(struct html_writer *page, const struct item *item)
{
    if (item->tone == TONE_PLAIN) {
        text_add(&page->out,
                 "<tr><td style=\"padding:7px 0;border-top:1px solid " RULE "\">");
    } else {
        text_addf(&page->out,
                  "<tr><td style=\"padding:7px 0 7px 10px;border-top:1px solid " RULE
                  ";border-left:4px solid %s\">",
                  TONES[item->tone].edge);
    }
    add_element(page, "", item->text, "");
    add_element(page, " <i style=\"" SERIF "\">&ldquo;", item->quote, "&rdquo;</i>");
    add_handfuls(page, item);
    if (item->has_caret) {
        add_marked_line(page, item);
    } else {
        add_preformatted(page, LINES, item->lines);
    }
    add_element(page, "<div style=\"font-size:14px;color:" FAINT "\">", item->note,
                "</div>");
    text_add(&page->out, "</td></tr>\n");
}

static void add_small_print(struct html_writer *page, const char *words)
{
    add_element(page, "<p style=\"margin:10px 0;font-size:13px;color:" FAINT "\">",
                words, "</p>\n");
}

static void end_table(struct html_writer *page, int32_t rows)
{
    text_add(&page->out, "</table>\n");
    add_small_print(page, rows > page->most_rows ? page->document->cut_note : NULL);
}

static void add_list(struct html_writer *page, const struct block *list)
{
    text_add(&page->out, LAYOUT " style=\"" BODY "\">\n");
    for (int32_t i = 0;
         i < list->item_count && i < page->most_rows && !is_given_up(page); i++) {
        add_item(page, &list->items[i]);
    }
    end_table(page, list->item_count);
}

/* A row of single words is one line high, and needs no aligning. */
static bool may_wrap(const char *const *cells, int32_t count)
{
    bool has_gap = false;
    for (int32_t i = 0; i < count; i++) {
        has_gap |= cells[i] != NULL && strchr(cells[i], ' ') != NULL;
    }
    return has_gap;
}

static void add_table(struct html_writer *page, const struct block *table)
{
    const int32_t rows = table->cell_count / table->column_count - 1;
    text_add(&page->out,
             "<table width=\"100%\" cellpadding=\"5\" cellspacing=\"0\" border=\"0\" "
             "style=\"" SANS "font-size:14px;margin:8px 0;overflow-wrap:break-word;"
             "color:" INK "\">\n");
    for (int32_t row = 0; row <= rows && row <= page->most_rows && !is_given_up(page);
         row++) {
        const char *const *cells = &table->cells[(ptrdiff_t)row * table->column_count];
        text_add(&page->out,
                 may_wrap(cells, table->column_count) ? "<tr valign=\"top\"" : "<tr");
        text_add(&page->out, row % 2 == 1 ? " bgcolor=\"#f3f1e8\">" : ">");
        for (int32_t column = 0; column < table->column_count; column++) {
            add_element(page,
                        row > 0
                            ? "<td>"
                            : "<th align=\"left\" style=\"font-size:12px;color:" FAINT
                              "\">",
                        cells[column], row > 0 ? "</td>" : "</th>");
        }
        text_add(&page->out, "</tr>\n");
    }
    end_table(page, rows);
}

static void add_title(struct html_writer *page, const struct block *title)
{
    add_element(page,
                LAYOUT "><tr><td bgcolor=\"" OLIVE "\" style=\"padding:18px 16px;"
                       "border-radius:6px\"><h1 style=\"" SERIF "margin:0;"
                       "font-size:26px;line-height:1.2;font-weight:normal;"
                       "color:#fffdf6\">",
                title->text, "</h1>\n");
    add_element(page,
                "<p style=\"" SANS "margin:6px 0 0;font-size:14px;color:#d9dfc4\">",
                title->detail, "</p>");
    text_add(&page->out, "</td></tr></table>\n");
}

static void add_callout(struct html_writer *page, const struct block *callout)
{
    text_add(&page->out, LAYOUT " style=\"margin:12px 0\">");
    text_addf(&page->out,
              "<tr><td bgcolor=\"%s\" style=\"" BODY ";padding:12px 14px;"
              "border-left:5px solid %s\">",
              TONES[callout->tone].ground, TONES[callout->tone].edge);
    add_element(page, "<b style=\"font-size:18px\">", callout->text, "</b>");
    add_element(page, "<br>\n", callout->detail, "");
    text_add(&page->out, "</td></tr></table>\n");
}

/* A button, wide enough for a thumb. */
static void add_link(struct html_writer *page, const struct block *link)
{
    add_element(page,
                LAYOUT "><tr><td align=\"center\" bgcolor=\"#1f5f8b\" "
                       "style=\"border-radius:6px\"><a href=\"",
                link->source, "\"");
    add_element(page,
                " style=\"" SANS "display:block;padding:13px;font-size:18px;"
                "font-weight:bold;color:#fff;text-decoration:none\">",
                link->text, "</a></td></tr></table>\n");
    add_small_print(page, link->detail);
}

static void add_picture(struct html_writer *page, const struct block *picture)
{
    if (picture->source == NULL) {
        add_preformatted(page, "font-size:12px;line-height:1.2;overflow-x:auto",
                         picture->detail);
        return;
    }
    add_element(page, "<p align=\"center\" style=\"margin:12px 0\"><img src=\"",
                picture->source, "\"");
    add_element(page, " alt=\"", picture->text, "\"");
    text_addf(&page->out,
              " width=\"%d\" style=\"width:100%%;max-width:%dpx;height:auto;"
              "border:0\"></p>\n",
              picture->width, picture->width);
}

static void add_block(struct html_writer *page, const struct block *block)
{
    switch (block->kind) {
    case BLOCK_TITLE:
        add_title(page, block);
        break;
    case BLOCK_HEADING:
        add_element(page,
                    "<h2 style=\"" SERIF "margin:28px 0 8px;font-size:22px;"
                    "font-weight:normal;color:" OLIVE "\">",
                    block->text, "</h2>\n");
        break;
    case BLOCK_SUBHEADING:
        add_element(page,
                    "<h3 style=\"margin:16px 0 4px;font-size:12px;letter-spacing:1px;"
                    "text-transform:uppercase;color:#7a5c1e\">",
                    block->text, "</h3>\n");
        break;
    case BLOCK_PARAGRAPH:
        add_element(page, "<p style=\"margin:10px 0\">", block->text, "</p>\n");
        break;
    case BLOCK_CALLOUT:
        add_callout(page, block);
        break;
    case BLOCK_LIST:
        add_list(page, block);
        break;
    case BLOCK_TABLE:
        add_table(page, block);
        break;
    case BLOCK_LINES:
        add_preformatted(page, LINES, block->text);
        break;
    case BLOCK_LINK:
        add_link(page, block);
        break;
    case BLOCK_PICTURE:
        add_picture(page, block);
        break;
    case BLOCK_SMALL_PRINT:
        add_small_print(page, block->text);
        add_preformatted(page,
                         "font-size:11px;margin:10px 0;color:" FAINT
                         ";white-space:pre-wrap;word-break:break-all",
                         block->detail);
        break;
    }
}

static void write_page(struct html_writer *page)
{
    text_truncate(&page->out, 0);
    text_add(&page->out,
             "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
             "</head><body style=\"margin:0;padding:0\">\n" LAYOUT
             " bgcolor=\"#e9e5d6\"><tr><td align=\"center\">\n"
             "<!--[if mso]><table width=\"672\"><tr><td><![endif]-->\n" LAYOUT
             " style=\"max-width:672px;table-layout:fixed\">"
             "<tr><td align=\"left\" bgcolor=\"#fffdf6\" style=\"" BODY
             ";padding:4px 16px 20px;" BREAKS "\">\n");
    for (int32_t i = 0; i < page->document->block_count && !is_given_up(page); i++) {
        add_block(page, &page->document->blocks[i]);
    }
    text_add(&page->out, "</td></tr></table>\n"
                         "<!--[if mso]></td></tr></table><![endif]-->\n"
                         "</td></tr></table></body></html>\n");
}

const char *write_html_within(struct arena *arena, const struct document *document,
                              size_t limit)
{
    enum { FIRST_CUT = 256 };
    struct html_writer page = {text_new(arena), document, false, INT32_MAX, limit};
    write_page(&page);
    while (is_given_up(&page)) {
        if (page.plain_dice) {
            page.most_rows =
                page.most_rows > FIRST_CUT ? FIRST_CUT : page.most_rows / 2;
        }
        page.plain_dice = true;
        write_page(&page);
    }
    return page.out.data;
}

const char *write_html(struct arena *arena, const struct document *document)
{
    return write_html_within(arena, document, SIZE_MAX);
}

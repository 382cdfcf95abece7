#include "daemon/report/letter.h"

#include <glib.h>

#include "daemon/report/map/map.h"
#include "daemon/report/pages/pages.h"
#include "daemon/report/shortening.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/words.h"
#include "daemon/wording/writers.h"
#include "parser/text/opening_mark.h"

/* Gmail clips a mail at 102 KB, counted after the transfer encoding. */
enum { MOST_HTML_BYTES = 84 * 1000 };

/* The map and the pad together: with the HTML, once encoded, they stay under 400 KB. */
enum { MOST_ENCLOSED_BYTES = 210 * 1000 };

#define PAGE_TYPE "text/html; charset=utf-8"

/* The files of a letter that is still being written. */
struct file_list {
    struct arena *arena;
    const char *game;
    struct letter_file *files;
    int32_t count;
    size_t size;
};

static const char *without_brackets(struct arena *arena, const char *words)
{
    char *changed = arena_string(arena, plain_line(arena, words));
    return g_strdelimit(g_strdelimit(changed, "[", '('), "]", ')');
}

/* Clients thread by a subject less its leading [tags] (RFC 5256), so all that changes
 * in the course of a game goes in those. */
static const char *subject_of(const struct wording *wording,
                              const struct notice *notice)
{
    struct arena *arena = wording->arena;
    const char *topic = without_brackets(arena, notice->topic);
    struct text subject = text_new(arena);
    text_add(&subject, MAIL_MARK);
    if (notice->game != NULL) {
        text_addf(&subject, " [%s %s]", without_brackets(arena, notice->game), topic);
    }
    if (notice->token != NULL) {
        text_addf(&subject, " [%s]", notice->token);
    }
    text_addf(&subject, " %s",
              notice->game != NULL ? without_brackets(arena, notice->game) : topic);
    return subject.data;
}

/* A phone shows this line as the mail's preview, so it gives the news first. */
static const char *opening_line(const struct wording *wording,
                                const struct notice *notice)
{
    const char *line =
        words_joined(wording, MAIL_MARK, " ",
                     words_joined(wording, notice->game, " ", notice->topic));
    return notice->token == NULL
               ? line
               : string_format(wording->arena, "%s [%s]", line, notice->token);
}

static struct document *under_line(const struct wording *wording, const char *line,
                                   const struct document *body)
{
    struct document *document = document_new(wording->arena);
    document->cut_note = SAY(wording, "letter.shortened");
    document_add(document, BLOCK_SMALL_PRINT, line);
    document_append(document, body);
    return document;
}

/* The link goes under the first callouts, which say what is wanted of the reader. */
static const struct document *with_link(const struct wording *wording,
                                        const struct notice *notice)
{
    const struct document *body = notice->body;
    if (notice->link == NULL) {
        return body;
    }
    int32_t place = 0;
    while (place < body->block_count && body->blocks[place].kind != BLOCK_CALLOUT) {
        place++;
    }
    while (place < body->block_count && body->blocks[place].kind == BLOCK_CALLOUT) {
        place++;
    }
    struct document *linked = document_new(wording->arena);
    document_append(linked,
                    &(struct document){.blocks = body->blocks, .block_count = place});
    struct block *link = document_add(linked, BLOCK_LINK, SAY(wording, "web.link"));
    link->source = notice->link;
    link->detail = SAY(wording, "web.link.note");
    document_append(linked,
                    &(struct document){.blocks = body->blocks + place,
                                       .block_count = body->block_count - place});
    return linked;
}

struct letter letter_notice(const struct wording *wording, const struct notice *notice)
{
    struct document *document =
        under_line(wording, opening_line(wording, notice), with_link(wording, notice));
    if (notice->token != NULL && notice->game != NULL) {
        const struct block last = document->blocks[document->block_count - 1];
        const char *warning = SAY(wording, "letter.token");
        /* Above a report's hashes, so that they and the proof block make one foot. */
        if (last.kind == BLOCK_SMALL_PRINT && last.detail != NULL) {
            document->blocks[document->block_count - 1].text =
                words_joined(wording, last.text, " ", warning);
        } else {
            document_add(document, BLOCK_SMALL_PRINT, warning);
        }
    }
    return (struct letter){
        .subject = subject_of(wording, notice),
        .text = write_text(wording->arena, document),
        .document = document,
    };
}

static struct letter_file *attach(struct file_list *attached, const char *name,
                                  const char *type, struct bytes content)
{
    struct letter_file *file =
        ARENA_PUSH(attached->arena, attached->files, attached->count);
    file->name = string_format(attached->arena, "%s-%s", attached->game, name);
    file->type = type;
    file->content = content;
    attached->size += content.length;
    return file;
}

/* Gives the address for the HTML, or NULL if there is no picture or no HTML. Its id
 * follows from its bytes, so that no client shows one turn's map in another's mail. */
static const char *attach_map(struct file_list *attached, int32_t turn,
                              struct bytes png, bool is_inline)
{
    if (png.length == 0) {
        return NULL;
    }
    struct arena *arena = attached->arena;
    struct letter_file *file =
        attach(attached, string_format(arena, "turn-%d.png", turn), "image/png", png);
    if (!is_inline) {
        return NULL;
    }
    const struct digest digest = digest_of(png);
    file->content_id = string_format(arena, "map-%.16s@fieldpost.invalid", digest.hex);
    return string_format(arena, "cid:%s", file->content_id);
}

static struct letter with_files(struct letter letter, const struct file_list *attached)
{
    letter.files = attached->files;
    letter.file_count = attached->count;
    return letter;
}

struct letter_file letter_replay(const struct wording *wording,
                                 const struct report_facts *facts)
{
    return (struct letter_file){
        .name = string_format(wording->arena, "%s-replay.html", facts->game),
        .type = PAGE_TYPE,
        .content = string_bytes(replay_page(wording, facts))};
}

struct letter_file letter_ledger(struct arena *arena, const char *game,
                                 const char *ledger)
{
    return (struct letter_file){.name = string_format(arena, "%s-ledger.json", game),
                                .type = "application/json",
                                .content = string_bytes(ledger)};
}

/* Attaches the pad. Gives a note of it or of the final files, or NULL. */
static const char *attach_pages(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts,
                                struct file_list *attached)
{
    const struct board *board = &view->game.board;
    if (facts->has_final_files) {
        return SAY(wording, facts->omits_pages ? "letter.ledger" : "letter.replay");
    }
    if (!takes_orders(view, facts) || facts->link != NULL || facts->omits_pages) {
        return NULL;
    }
    if (attached->size + pad_least_bytes(view) > MOST_ENCLOSED_BYTES) {
        return SAY(wording, "letter.pad-too-large");
    }
    const struct bytes pad = string_bytes(pad_page(wording, view, facts));
    if (attached->size + pad.length > MOST_ENCLOSED_BYTES) {
        return SAY(wording, "letter.pad-too-large");
    }
    attach(attached,
           string_format(wording->arena, "turn-%d-orders.html", board->turn + 1),
           PAGE_TYPE, pad);
    return SAY(wording, "letter.pad");
}

static const char *report_topic(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts)
{
    const struct board *board = &view->game.board;
    const bool is_to_move = board->to_move == view->side && facts->sealed == NULL;
    if (board->phase == PHASE_OVER) {
        return SAY(wording, "topic.final");
    }
    if (board->turn == 0) {
        return SAY(wording,
                   is_to_move ? "topic.invitation-to-move" : "topic.invitation");
    }
    if (view_is_interlude(view)) {
        const struct event *first = &view->events.items[0];
        const char *what =
            SAY(wording,
                first->kind == EVENT_TAKE_BACK ? "topic.take-back" : "topic.ruling",
                "turn", say_number(wording, first->count));
        return is_to_move ? SAY(wording, "topic.interlude-to-move", "what", what)
                          : what;
    }
    return is_to_move
               ? SAY(wording, "topic.your-move", "turn",
                     say_number(wording, board->turn + 1))
               : SAY(wording, "topic.report", "turn", say_number(wording, board->turn));
}

/* With the arrows of every turn that the report tells. */
static struct bytes map_of_news(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts)
{
    struct view all = *view;
    all.events = (struct event_list){0};
    for (int32_t i = 0; i <= facts->earlier_count; i++) {
        const struct event_list events =
            i < facts->earlier_count ? facts->earlier[i].view.events : view->events;
        for (int32_t n = 0; n < events.count; n++) {
            *ARENA_PUSH(wording->arena, all.events.items, all.events.count) =
                events.items[n];
        }
    }
    return map_of_turns_png(wording, &all,
                            view->game.board.turn - facts->earlier_count);
}

struct letter letter_report(const struct wording *wording, const struct view *view,
                            const struct report_facts *facts)
{
    const struct report_facts kept = facts_for(wording->arena, view, facts);
    struct file_list attached = {.arena = wording->arena, .game = kept.game};
    struct enclosures enclosures = {0};
    if (kept.maps) {
        enclosures.picture = attach_map(&attached, view->game.board.turn,
                                        map_of_news(wording, view, &kept), true);
    }
    enclosures.note = attach_pages(wording, view, &kept, &attached);
    const struct notice notice = {
        kept.game, kept.token, report_topic(wording, view, &kept),
        report_document(wording, view, &kept, enclosures), kept.link};
    return with_files(letter_notice(wording, &notice), &attached);
}

static const char *receipt_topic(const struct wording *wording, const struct view *view,
                                 const struct receipt *receipt)
{
    const int32_t errors = receipt_error_count(receipt);
    const char *key = receipt_is_empty(receipt) ? "topic.no-orders" : "topic.receipt";
    return SAY(wording, errors > 0 ? "topic.errors" : key, "turn",
               say_number(wording, view->game.board.turn + 1), "count",
               say_number(wording, errors));
}

/* Gives the receipt with the addresses of its maps of what units see. */
static const struct receipt *attach_lookouts(const struct wording *wording,
                                             const struct view *view,
                                             const struct receipt *receipt,
                                             struct file_list *attached)
{
    struct receipt *shown = arena_copy(wording->arena, receipt, 1, sizeof *receipt);
    for (int32_t i = 0; i < receipt->lookout_count; i++) {
        const struct lookout *lookout = &receipt->lookouts[i];
        shown->lookout_pictures[i] =
            lookout->ground.step == 0
                ? NULL
                : attach_map(attached, view->game.board.turn + 1,
                             map_of_lookout_png(wording, view, lookout), true);
        if (shown->lookout_pictures[i] != NULL) {
            attached->files[attached->count - 1].name =
                string_format(wording->arena, "%s-sight-%d.png", attached->game, i + 1);
        }
    }
    return shown;
}

struct letter letter_receipt(const struct wording *wording, const struct view *view,
                             const struct report_facts *facts,
                             const struct receipt *receipt)
{
    struct file_list attached = {.arena = wording->arena, .game = facts->game};
    const char *picture = NULL;
    if (facts->maps && view->game.board.to_move == view->side &&
        map_shows_orders(facts->pending)) {
        picture = attach_map(&attached, view->game.board.turn + 1,
                             map_of_orders_png(wording, view, facts->pending), true);
    }
    if (facts->maps) {
        receipt = attach_lookouts(wording, view, receipt, &attached);
    }
    const struct notice notice = {
        facts->game, facts->token, receipt_topic(wording, view, receipt),
        receipt_document(wording, view, facts, receipt, picture), facts->link};
    return with_files(letter_notice(wording, &notice), &attached);
}

/* The mark stays outside the writer, which would escape its brackets. */
static const char *post_text(const struct wording *wording, const struct document *body,
                             const struct post_shape *shape)
{
    struct shortening shortening = {.wording = wording, .whole = body};
    const char *text = NULL;
    do {
        text = string_format(
            wording->arena, MAIL_MARK " %s",
            format_write(wording->arena,
                         shape->format == FORMAT_HTML ? FORMAT_TEXT : shape->format,
                         under_line(wording, shape->line, body)));
    } while (shape->most_bytes > 0 && strlen(text) > shape->most_bytes &&
             shortening_next(&shortening, &body));
    return text;
}

static struct letter post_of(const struct wording *wording, const char *subject,
                             const struct document *body,
                             const struct post_shape *shape)
{
    struct arena *arena = wording->arena;
    struct letter letter = {
        .subject =
            string_format(arena, MAIL_MARK " %s", without_brackets(arena, subject)),
        .text = post_text(wording, body, shape),
    };
    if (shape->format == FORMAT_HTML) {
        letter.document = under_line(
            wording, words_joined(wording, MAIL_MARK, " ", shape->line), body);
    } else if (shape->format == FORMAT_DISCOURSE) {
        letter.html = write_discourse_html(arena, letter.text);
    }
    return letter;
}

struct letter letter_post(const struct wording *wording, const struct view *view,
                          const struct report_facts *facts,
                          const struct post_shape *shape)
{
    struct arena *arena = wording->arena;
    struct file_list attached = {.arena = arena, .game = facts->game};
    const struct enclosures enclosures = {
        .picture = attach_map(&attached, view->game.board.turn, shape->map,
                              shape->format == FORMAT_HTML ||
                                  shape->format == FORMAT_DISCOURSE)};
    const char *subject =
        string_format(arena, "%s: %s", facts->game, view->game.board.scenario->title);
    return with_files(post_of(wording, subject,
                              report_document(wording, view, facts, enclosures), shape),
                      &attached);
}

struct letter letter_public_notice(const struct wording *wording,
                                   const struct notice *notice, enum format format)
{
    const struct post_shape shape = {
        .format = format,
        .line = words_joined(wording, notice->game, " ", notice->topic)};
    return post_of(wording, SAY(wording, "series.title", "series", notice->game),
                   notice->body, &shape);
}

struct letter letter_forum_post(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts, enum format format)
{
    const struct post_shape shape = {.format = format,
                                     .line = SAY(wording, "letter.forum"),
                                     .map = facts->maps ? map_png(wording, view)
                                                        : string_bytes("")};
    return letter_post(wording, view, facts, &shape);
}

const char *letter_html(struct arena *arena, const struct letter *letter,
                        const char *proof)
{
    if (letter->document == NULL) {
        return letter->html;
    }
    struct document *document = document_new(arena);
    document->cut_note = letter->document->cut_note;
    for (int32_t i = 0; i < letter->document->block_count; i++) {
        const struct block *block = &letter->document->blocks[i];
        *document_add(document, block->kind, NULL) = *block;
    }
    document_add(document, BLOCK_SMALL_PRINT, NULL)->detail = proof;
    return write_html_within(arena, document, MOST_HTML_BYTES);
}

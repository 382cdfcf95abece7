#include "daemon/report/letter.h"

#include "daemon/report/map/map.h"
#include "daemon/report/pages/pages.h"
#include "daemon/report/plain.h"
#include "daemon/report/words.h"
#include "daemon/report/writers.h"
#include "parser/mail.h"

/* Gmail clips a mail at 102 KB, counted after the transfer encoding. */
enum { MOST_HTML_BYTES = 84 * 1000 };

/* The map and the pad together: with the HTML, once encoded, they stay under 400 KB. */
enum { MOST_ENCLOSED_BYTES = 210 * 1000 };

#define PAGE_TYPE "text/html; charset=utf-8"

/* The files of a letter that is still being written. */
struct parcel {
    struct arena *arena;
    const char *game;
    struct mail_file *files;
    int32_t count;
    size_t size;
};

static const char *without_brackets(struct arena *arena, const char *words)
{
    char *changed = arena_string(arena, plain_line(arena, words));
    for (char *c = changed; *c != '\0'; c++) {
        if (*c == '[' || *c == ']') {
            *c = *c == '[' ? '(' : ')';
        }
    }
    return changed;
}

/* Clients thread by a subject less its leading [tags] (RFC 5256), so all that changes
 * in the course of a game goes in those. */
static const char *subject_of(const struct voice *voice, const struct notice *notice)
{
    struct arena *arena = voice->arena;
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
static const char *opening_line(const struct voice *voice, const struct notice *notice)
{
    const char *line = words_joined(
        voice, MAIL_MARK, " ", words_joined(voice, notice->game, " ", notice->topic));
    return notice->token == NULL
               ? line
               : string_format(voice->arena, "%s [%s]", line, notice->token);
}

static struct document *under_line(const struct voice *voice, const char *line,
                                   const struct document *body)
{
    struct document *document = document_new(voice->arena);
    document->cut_note = SAY(voice, "letter.shortened");
    document_add(document, BLOCK_SMALL_PRINT, line);
    document_append(document, body);
    return document;
}

struct letter letter_notice(const struct voice *voice, const struct notice *notice)
{
    struct document *document =
        under_line(voice, opening_line(voice, notice), notice->body);
    if (notice->token != NULL && notice->game != NULL) {
        document_add(document, BLOCK_SMALL_PRINT, SAY(voice, "letter.token"));
    }
    return (struct letter){
        .subject = subject_of(voice, notice),
        .text = write_text(voice->arena, document),
        .document = document,
    };
}

static struct mail_file *attach(struct parcel *parcel, const char *name,
                                const char *type, struct bytes content)
{
    struct mail_file *file = ARENA_PUSH(parcel->arena, parcel->files, parcel->count);
    file->name = string_format(parcel->arena, "%s-%s", parcel->game, name);
    file->type = type;
    file->content = content;
    parcel->size += content.length;
    return file;
}

/* Gives the address for the HTML, or NULL if there is no picture or no HTML. Its id
 * follows from its bytes, so that no client shows one turn's map in another's mail. */
static const char *attach_map(struct parcel *parcel, int32_t turn, struct bytes png,
                              bool is_inline)
{
    if (png.length == 0) {
        return NULL;
    }
    struct arena *arena = parcel->arena;
    struct mail_file *file =
        attach(parcel, string_format(arena, "turn-%d.png", turn), "image/png", png);
    if (!is_inline) {
        return NULL;
    }
    const struct digest digest = digest_of(png);
    file->content_id = string_format(arena, "map-%.16s@fieldpost.invalid", digest.hex);
    return string_format(arena, "cid:%s", file->content_id);
}

static struct letter with_parcel(struct letter letter, const struct parcel *parcel)
{
    letter.files = parcel->files;
    letter.file_count = parcel->count;
    return letter;
}

/* Attaches the pad, or the replay and the ledger. Gives a note of it, or NULL. */
static const char *attach_pages(const struct voice *voice, const struct view *view,
                                const struct report_facts *facts, struct parcel *parcel)
{
    const struct board *board = &view->game.board;
    if (facts->ledger != NULL && facts->history_count > 0) {
        attach(parcel, "replay.html", PAGE_TYPE,
               string_bytes(replay_page(voice, facts)));
        attach(parcel, "ledger.json", "application/json", string_bytes(facts->ledger));
        return SAY(voice, "letter.replay");
    }
    if (view->seat == NONE || board->to_move != view->side || facts->superseded) {
        return NULL;
    }
    const struct bytes pad = string_bytes(pad_page(voice, view, facts));
    if (parcel->size + pad.length > MOST_ENCLOSED_BYTES) {
        return SAY(voice, "letter.pad-too-large");
    }
    attach(parcel, string_format(voice->arena, "turn-%d-orders.html", board->turn + 1),
           PAGE_TYPE, pad);
    return SAY(voice, "letter.pad");
}

static const char *report_topic(const struct voice *voice, const struct view *view)
{
    const struct board *board = &view->game.board;
    const bool is_to_move = board->to_move == view->side;
    if (board->phase == PHASE_OVER) {
        return SAY(voice, "topic.final");
    }
    if (board->turn == 0) {
        return SAY(voice, is_to_move ? "topic.invitation-to-move" : "topic.invitation");
    }
    return is_to_move
               ? SAY(voice, "topic.your-move", "turn",
                     say_number(voice, board->turn + 1))
               : SAY(voice, "topic.report", "turn", say_number(voice, board->turn));
}

struct letter letter_report(const struct voice *voice, const struct view *view,
                            const struct report_facts *facts)
{
    const struct report_facts kept = facts_for(voice->arena, view, facts);
    struct parcel parcel = {.arena = voice->arena, .game = kept.game};
    struct enclosures enclosures = {0};
    if (kept.maps) {
        enclosures.picture =
            attach_map(&parcel, view->game.board.turn, map_png(voice, view), true);
    }
    enclosures.note = attach_pages(voice, view, &kept, &parcel);
    const struct notice notice = {kept.game, kept.token, report_topic(voice, view),
                                  report_document(voice, view, &kept, enclosures)};
    return with_parcel(letter_notice(voice, &notice), &parcel);
}

static const char *receipt_topic(const struct voice *voice, const struct view *view,
                                 const struct receipt *receipt)
{
    const int32_t errors = receipt_error_count(receipt);
    const char *key = receipt_is_empty(receipt) ? "topic.no-orders" : "topic.receipt";
    return SAY(voice, errors > 0 ? "topic.errors" : key, "turn",
               say_number(voice, view->game.board.turn + 1), "count",
               say_number(voice, errors));
}

struct letter letter_receipt(const struct voice *voice, const struct view *view,
                             const struct report_facts *facts,
                             const struct receipt *receipt)
{
    struct parcel parcel = {.arena = voice->arena, .game = facts->game};
    const char *picture = NULL;
    if (facts->maps && view->game.board.to_move == view->side &&
        map_shows_orders(facts->pending)) {
        picture = attach_map(&parcel, view->game.board.turn + 1,
                             map_of_orders_png(voice, view, facts->pending), true);
    }
    const struct notice notice = {
        facts->game, facts->token, receipt_topic(voice, view, receipt),
        receipt_document(voice, view, facts, receipt, picture)};
    return with_parcel(letter_notice(voice, &notice), &parcel);
}

struct letter letter_forum_post(const struct voice *voice, const struct view *view,
                                const struct report_facts *facts, enum format format)
{
    struct arena *arena = voice->arena;
    const char *line = SAY(voice, "letter.forum");
    struct parcel parcel = {.arena = arena, .game = facts->game};
    struct enclosures enclosures = {0};
    if (facts->maps) {
        enclosures.picture = attach_map(&parcel, view->game.board.turn,
                                        map_png(voice, view), format == FORMAT_HTML);
    }
    const struct document *body = report_document(voice, view, facts, enclosures);
    /* The mark stays outside the writer, which would escape its brackets. */
    struct letter letter = {
        .subject = string_format(
            arena, MAIL_MARK " %s: %s", without_brackets(arena, facts->game),
            without_brackets(arena, view->game.board.scenario->title)),
        .text = string_format(arena, MAIL_MARK " %s",
                              format_write(arena,
                                           format == FORMAT_HTML ? FORMAT_TEXT : format,
                                           under_line(voice, line, body))),
    };
    if (format == FORMAT_HTML) {
        letter.document =
            under_line(voice, words_joined(voice, MAIL_MARK, " ", line), body);
    }
    return with_parcel(letter, &parcel);
}

const char *letter_html(struct arena *arena, const struct letter *letter,
                        const char *proof)
{
    if (letter->document == NULL) {
        return NULL;
    }
    struct document *document = document_new(arena);
    document->cut_note = letter->document->cut_note;
    document_append(document, letter->document);
    document_add(document, BLOCK_SMALL_PRINT, NULL)->detail = proof;
    return write_html_within(arena, document, MOST_HTML_BYTES);
}

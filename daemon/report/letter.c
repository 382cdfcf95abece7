#include "daemon/report/letter.h"

#include "daemon/report/plain.h"
#include "daemon/report/words.h"
#include "daemon/report/writers.h"
#include "parser/mail.h"

/* Gmail clips a mail at 102 KB, counted after the transfer encoding. */
enum { MOST_HTML_BYTES = 84 * 1000 };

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

static void attach(struct arena *arena, struct letter *letter, struct mail_file file)
{
    *ARENA_PUSH(arena, letter->files, letter->file_count) = file;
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
    const struct notice notice = {kept.game, kept.token, report_topic(voice, view),
                                  report_document(voice, view, &kept, NULL)};
    struct letter letter = letter_notice(voice, &notice);
    if (kept.ledger != NULL) {
        attach(voice->arena, &letter,
               (struct mail_file){
                   .name = string_format(voice->arena, "%s-ledger.json", kept.game),
                   .type = "application/json",
                   .content = string_bytes(kept.ledger),
               });
    }
    return letter;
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
    const struct notice notice = {facts->game, facts->token,
                                  receipt_topic(voice, view, receipt),
                                  receipt_document(voice, view, facts, receipt, NULL)};
    return letter_notice(voice, &notice);
}

struct letter letter_forum_post(const struct voice *voice, const struct view *view,
                                const struct report_facts *facts, enum format format)
{
    struct arena *arena = voice->arena;
    const char *line = SAY(voice, "letter.forum");
    const struct document *body = report_document(voice, view, facts, NULL);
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
    return letter;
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

#include "daemon/referee/play/ending.h"

#include <stdlib.h>
#include <string.h>

#include "daemon/match/ledger.h"
#include "daemon/os/duration.h"
#include "daemon/referee/core/notices.h"
#include "daemon/store/people.h"
#include "daemon/report/sections/story.h"

/* These names are stored. That of a part of the ledger goes on with its first byte and
 * the one after its last. */
#define PIECE_WHOLE "whole"
#define PIECE_REPORT "report"
#define PIECE_TEXT "text"
#define PIECE_REPLAY "replay"
#define PIECE_LEDGER "ledger"

/* A server that refuses so little will refuse any mail. */
enum { SMALLEST_PART = 2048 };

enum { BOUNCES_COME_WITHIN = 30 * DAY };

struct ledger_span {
    size_t start;
    size_t end;
};

static struct ledger_span part_named(const char *piece, size_t length)
{
    char *rest = NULL;
    const size_t start = strtoul(piece + strlen(PIECE_LEDGER), &rest, 10);
    const size_t end = strtoul(rest, NULL, 10);
    return (struct ledger_span){start < length ? start : length,
                                end > start && end < length ? end : length};
}

static struct letter_file ledger_part(struct arena *arena, struct letter_file ledger,
                                      const char *piece)
{
    const struct ledger_span part = part_named(piece, ledger.content.length);
    if (part.end - part.start == ledger.content.length) {
        return ledger;
    }
    return (struct letter_file){
        .name = ledger_part_name(arena, ledger.name, part.start),
        .type = "application/octet-stream",
        .content = {ledger.content.data + part.start, part.end - part.start}};
}

static struct letter_files files_of(struct loaded_game *loaded, const char *piece)
{
    const struct wording *const wording = &loaded->transaction->wording;
    struct arena *const arena = wording->arena;
    struct report_facts facts = reporting_facts(loaded, loaded->game.turn, NONE);
    reporting_add_ending(loaded, &facts);
    const struct letter_file ledger = letter_ledger(arena, facts.game, facts.ledger);
    struct letter_files files = {0};
    if (string_starts_with(piece, PIECE_LEDGER)) {
        *ARENA_PUSH(arena, files.items, files.count) =
            ledger_part(arena, ledger, piece);
        return files;
    }
    if (!facts.omits_pages || string_equals(piece, PIECE_REPLAY)) {
        *ARENA_PUSH(arena, files.items, files.count) = letter_replay(wording, &facts);
    }
    if (string_equals(piece, PIECE_WHOLE)) {
        *ARENA_PUSH(arena, files.items, files.count) = ledger;
    }
    return files;
}

void ending_mark(struct posting *posting, enum bulk bulk)
{
    static const char *const pieces[] = {[BULK_WHOLE] = PIECE_WHOLE,
                                         [BULK_NO_FILES] = PIECE_REPORT,
                                         [BULK_TEXT_ALONE] = PIECE_TEXT};
    posting->piece = pieces[bulk];
    posting->shared_files = bulk == BULK_WHOLE ? files_of : NULL;
}

struct document *ending_summary(const struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct view view =
        match_view(wording->arena, loaded->match, loaded->game.turn, seat);
    struct document *const summary = document_new(wording->arena);
    const char *const result = story_ending(wording, &view);
    if (result != NULL) {
        document_add(summary, BLOCK_PARAGRAPH, result);
    }
    document_add(summary, BLOCK_SMALL_PRINT, SAY(wording, "marks.seed"))->detail =
        loaded->match->terms.seed.hex;
    return summary;
}

static void send_file(struct loaded_game *loaded, int32_t seat, const char *piece,
                      const char *topic, const char *text)
{
    const struct wording *const wording = &loaded->transaction->wording;
    struct document *const body = document_new(wording->arena);
    document_add(body, BLOCK_PARAGRAPH, text);
    const struct notice notice = {
        .game = loaded->game.name, .topic = topic, .body = body};
    post_to_seat(loaded, seat,
                 &(struct posting){.letter = letter_notice(wording, &notice),
                                   .piece = piece,
                                   .shared_files = files_of});
}

static void send_in_pieces(struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    notify_seat(loaded, seat,
                &(struct news){.topic = SAY(wording, "ending.topic.result"),
                               .text = SAY(wording, "ending.in-pieces"),
                               .more = ending_summary(loaded, seat)});
    resend_report(loaded, seat, &(struct resending){.bulk = BULK_NO_FILES});
    send_file(loaded, seat, PIECE_LEDGER, SAY(wording, "ending.topic.ledger"),
              SAY(wording, "ending.ledger"));
    if (loaded->transaction->settings->attachments) {
        send_file(loaded, seat, PIECE_REPLAY, SAY(wording, "ending.topic.replay"),
                  SAY(wording, "ending.replay"));
    }
}

/* False if it is too small to halve. */
static bool send_halves(struct loaded_game *loaded, int32_t seat, const char *piece)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const size_t length = strlen(reporting_ledger(loaded));
    const struct ledger_span part = part_named(piece, length);
    const size_t half = (part.end - part.start) / 2;
    const size_t cuts[] = {part.start, part.start + half, part.end};
    for (size_t i = 0; half >= SMALLEST_PART && i + 1 < COUNT_OF(cuts); i++) {
        send_file(loaded, seat,
                  string_format(wording->arena, PIECE_LEDGER " %zu %zu", cuts[i],
                                cuts[i + 1]),
                  SAY(wording, "ending.topic.part"),
                  SAY(wording, "ending.part", "first",
                      say_number(wording, (int64_t)cuts[i] + 1), "last",
                      say_number(wording, (int64_t)cuts[i + 1]), "total",
                      say_number(wording, (int64_t)length)));
    }
    return half >= SMALLEST_PART;
}

/* Gives the key of what the host is to be told, or NULL. */
static const char *send_smaller(struct loaded_game *loaded, int32_t seat,
                                const char *piece)
{
    if (string_equals(piece, PIECE_WHOLE)) {
        send_in_pieces(loaded, seat);
        return "ending.alert.in-pieces";
    }
    if (string_equals(piece, PIECE_REPORT)) {
        resend_report(loaded, seat, &(struct resending){.bulk = BULK_TEXT_ALONE});
        return NULL;
    }
    if (string_starts_with(piece, PIECE_LEDGER)) {
        return send_halves(loaded, seat, piece) ? NULL : "ending.alert.no-ledger";
    }
    return string_equals(piece, PIECE_REPLAY) ? "ending.alert.no-replay"
                                              : "ending.alert.no-report";
}

void ending_send_smaller(struct transaction *transaction, const struct outbox_row *row,
                         const char *cause)
{
    const struct wording *const wording = &transaction->wording;
    struct loaded_game *const loaded = loaded_game_open(transaction, row->game);
    struct fault fault;
    if (loaded == NULL) {
        return;
    }
    const char *const alert = loaded_game_replay(loaded, &fault)
                                  ? send_smaller(loaded, row->seat, row->piece)
                                  : "desk.alert.refused";
    if (alert != NULL) {
        alert_host(transaction, SAY(wording, "desk.topic.undelivered"),
                   SAY(wording, alert, "game", loaded->game.name, "seat",
                       loaded->seats.items[row->seat].name, "address", row->recipient,
                       "cause", cause));
    }
    loaded_game_save(loaded);
}

bool ending_bounced(struct transaction *transaction, const struct reply_token *token,
                    const char *status)
{
    const struct wording *const wording = &transaction->wording;
    struct loaded_game *const loaded = loaded_game_open(transaction, token->game);
    if (loaded == NULL || !game_is_over(&loaded->game) ||
        token->turn <= loaded->game.turn ||
        !(string_equals(status, "5.3.4") || string_equals(status, "5.2.3"))) {
        return false;
    }
    const struct outbox_row row = {.game = token->game,
                                   .seat = token->seat,
                                   .recipient =
                                       loaded->seats.items[token->seat].address,
                                   .piece = PIECE_WHOLE};
    /* A bounce does not say which piece it is of, so only the first brings more mail.
     */
    const char *const topic =
        string_format(wording->arena, "pieces %s %d", loaded->game.name, token->seat);
    if (people_claim_answer(transaction->store, row.recipient, topic, transaction->now,
                            BOUNCES_COME_WITHIN)) {
        ending_send_smaller(transaction, &row, status);
    } else {
        alert_host(transaction, SAY(wording, "desk.topic.undelivered"),
                   SAY(wording, "ending.alert.bounced", "game", loaded->game.name,
                       "address", row.recipient));
    }
    return true;
}

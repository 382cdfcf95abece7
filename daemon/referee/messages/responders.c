#include "daemon/referee/messages/responders.h"

#include <inttypes.h>
#include <string.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/play/pending.h"
#include "daemon/store/people.h"
#include "parser/text/scan.h"

enum {
    MOST_ALIKE = 3,   /* in a row that are answered */
    MOST_UNLIKE = 12, /* the same, of chat that differs */
    FORGOTTEN_AFTER = DAY,
    LONGEST_TEXT = 16 * 1024, /* no responder writes more */
};

static void leave_open(const struct reply *reply, const char *line)
{
    struct transaction *const transaction = reply->loaded->transaction;
    const int64_t game = reply->loaded->game.id;
    struct questions open =
        questions_load(transaction->store, transaction->arena, game, reply->seat);
    const char *const typed = SAY(&transaction->wording, "desk.unread.automatic",
                                  "line", receipt_excerpt(transaction->arena, line));
    if (open.count == 0) {
        struct open_question question = {.number = 1, .typed = typed};
        open = (struct questions){&question, 1};
        questions_save(transaction->store, game, reply->seat, open);
    }
}

bool responder_is_player(struct reply *reply)
{
    const struct game_row *const game = &reply->loaded->game;
    const struct order_lines lines = reply_lines(reply);
    for (int32_t i = 0; i < lines.count; i++) {
        const struct order_line *const line = &lines.items[i];
        const bool is_order =
            line->kind == LINE_ORDER ||
            (line->kind == LINE_MISTAKE && lines_include(lines, LINE_READY));
        if (is_order && reply->message->marking == MARKED_AUTOMATIC) {
            return true;
        }
        if (is_order && reply->turn == game->turn + 1 && !game_is_over(game)) {
            leave_open(reply, line->text);
            break;
        }
    }
    log_info("%s: ignored automatic mail from \"%s\"", game->name,
             reply->message->from);
    return false;
}

/* Without the words that have a digit, such as dates and the numbers of tickets. */
static void add_lasting_words(struct text *out, const char *text)
{
    while (*text != '\0') {
        const size_t length = strcspn(text, " \t\n");
        bool has_digit = false;
        for (size_t i = 0; i < length; i++) {
            has_digit |= is_digit(text[i]);
        }
        text_add_bytes(out, text, has_digit ? 0 : length);
        text += length + (text[length] != '\0');
    }
}

/* A responder's prose may hold a line such as "Help" or "Away until Monday". */
static bool could_be_prose(enum line_kind kind)
{
    return kind == LINE_CHAT || kind == LINE_MISTAKE || kind == LINE_AWAY ||
           kind == LINE_HELP || kind == LINE_STATUS || kind == LINE_YES ||
           kind == LINE_NO;
}

/* How far past the limit the message is: 1 for the first that is not answered. */
static int32_t count_idle(struct transaction *transaction, const char *address,
                          const char *topic, const char *words, bool is_chat)
{
    const struct digest likeness = digest_of(string_bytes(words));
    const struct idle_run run = people_count_idle(
        transaction->store, transaction->arena, address, topic,
        (struct idle_mail){likeness.hex, is_chat, transaction->now}, FORGOTTEN_AFTER);
    return greater(run.alike - MOST_ALIKE, run.chat - MOST_UNLIKE);
}

bool responder_is_looping(struct reply *reply)
{
    struct transaction *const transaction = reply->loaded->transaction;
    const struct seat_row *const seat = &reply->loaded->seats.items[reply->seat];
    const char *const topic = string_format(transaction->arena, "%" PRId64 ".%d",
                                            reply->loaded->game.id, reply->seat);
    bool is_idle = strnlen(reply->message->text, LONGEST_TEXT) < LONGEST_TEXT;
    const struct order_lines lines =
        is_idle ? reply_lines(reply) : (struct order_lines){0};
    struct text words = text_new(transaction->arena);
    bool is_chat = true;
    for (int32_t i = 0; i < lines.count; i++) {
        const struct order_line *const line = &lines.items[i];
        is_idle &= could_be_prose(line->kind);
        is_chat &= line->kind == LINE_CHAT;
        if (line->kind == LINE_CHAT ||
            (line->kind == LINE_MISTAKE && line->mistake.suggestion == NULL)) {
            add_lasting_words(&words, line->text);
        } else {
            text_add(&words, line->text);
        }
    }
    if (!is_idle ||
        (lines.count > 0 && !lines_include(lines, LINE_CHAT) &&
         !lines_include(lines, LINE_MISTAKE) && !lines_include(lines, LINE_AWAY))) {
        people_forget_idle(transaction->store, seat->address, topic);
        return false;
    }
    const int32_t excess =
        count_idle(transaction, seat->address, topic, words.data, is_chat);
    if (excess == 1) {
        reply_refuse(reply, SAY(&transaction->wording, "desk.responder"));
    }
    if (excess > 0) {
        log_info("%s: no receipt for %s, whose mails seem to be a responder's",
                 reply->loaded->game.name, seat->name);
    }
    return excess > 0;
}

bool responder_repeats(struct transaction *transaction, const char *address,
                       const struct message *message)
{
    struct text words = text_new(transaction->arena);
    add_lasting_words(&words, message->text);
    const bool repeats = count_idle(transaction, address, "", words.data, true) > 0;
    if (repeats) {
        log_info("no answer to %s, whose mails seem to be a responder's", address);
    }
    return repeats;
}

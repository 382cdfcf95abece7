#include "daemon/referee/messages/series_mail.h"

#include <string.h>
#include <strings.h>

#include "daemon/os/log.h"
#include "daemon/referee/club/letters.h"
#include "daemon/referee/club/standings.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/responders.h"
#include "daemon/referee/messages/stray_orders.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/store/people.h"

enum { MOST_LINES = 200 };

struct asker {
    struct transaction *transaction;
    const char *address;
    enum assurance assurance;
    const struct message *message;
    struct series_ids series; /* those that the message may be about */
    bool has_standings;
};

static bool may_answer(const struct asker *asker, const char *topic, int64_t series)
{
    return asker->assurance != SENDER_CLAIMED ||
           unvouched_may_answer(asker->transaction, asker->address,
                                string_format(asker->transaction->arena, "%s %lld",
                                              topic, (long long)series));
}

/* `name` may be NULL. */
static void send_standings(struct asker *asker, const char *name)
{
    struct transaction *const transaction = asker->transaction;
    const struct wording *const wording = &transaction->wording;
    int64_t named = name != NULL ? series_named(transaction->store, name) : 0;
    if (asker->has_standings || !may_answer(asker, "standings", named)) {
        return;
    }
    asker->has_standings = true;
    const struct series_ids wanted =
        named != 0 ? (struct series_ids){&named, 1} : asker->series;
    notify_address(
        transaction, asker->address, NULL,
        &(struct news){.topic = SAY(wording, "standings.topic"),
                       .text = name != NULL && named == 0
                                   ? SAY(wording, "standings.no-such", "name", name)
                                   : SAY(wording, "standings.here"),
                       .more = wanted.count > 0
                                   ? standings_document(transaction, wanted, false)
                                   : standings_of_player(transaction, asker->address),
                       .purpose = FOR_MEMBER,
                       .answers = asker->message->id});
}

/* It cannot be undone, so it takes the series' name, from one who is known. At the
 * table that name may be a place's too, so there it is only asked about. */
static void withdraw(const struct asker *asker, struct loaded_series *series,
                     bool is_named)
{
    const struct wording *const wording = &asker->transaction->wording;
    const int32_t member = series_find_member(series, asker->address);
    struct news news = {.topic = SAY(wording, "series.topic.withdrawing"),
                        .text =
                            SAY(wording, "series.confirm", "series", series->row.name),
                        .answers = asker->message->id};
    struct fault fault;
    if (!series_may_withdraw(series, member, &fault)) {
        news.text = fault.message;
    } else if (is_named && asker->assurance == SENDER_KNOWN) {
        series_withdraw(series, member, news.answers);
        loaded_series_save(series);
        return;
    }
    if (may_answer(asker, "withdraw", series->row.id)) {
        series_tell(series, member, news);
    }
}

/* Units withdraw too, so it is this request only with a series' name, or alone and away
 * from the table. */
static bool take_withdrawal(const struct asker *asker, const char *name)
{
    struct transaction *const transaction = asker->transaction;
    const struct series_ids own =
        series_of_member(transaction->store, transaction->arena, asker->address);
    const int64_t named = name != NULL ? series_named(transaction->store, name) : 0;
    int64_t id =
        name == NULL && asker->assurance != SENDER_AT_TABLE && asker->series.count > 0
            ? asker->series.items[0]
            : 0;
    for (int32_t i = 0; i < own.count; i++) {
        id = own.items[i] == named ? named : id;
    }
    struct loaded_series *const series = loaded_series_open(transaction, id);
    if (series != NULL) {
        withdraw(asker, series, id == named);
    }
    return series != NULL;
}

static bool take_line(struct asker *asker, const char *line)
{
    struct arena *const arena = asker->transaction->arena;
    const struct remarks remarks =
        remarks_read(arena, arena_substring(arena, line, strcspn(line, "\n")));
    if (remarks.count != 1) {
        return false;
    }
    struct remark remark = remarks.items[0];
    remark.count -= remark_match(&remark, remark.count - 1, "please");
    remark.count -= remark_match(&remark, remark.count - 1, ",");
    if (remark.count == 3 && (string_equals(remark.words[1], "from") ||
                              string_equals(remark.words[1], "of") ||
                              string_equals(remark.words[1], "for"))) {
        remark.words[1] = remark.words[--remark.count];
    }
    if (remark.count == 0 || remark.count > 2) {
        return false;
    }
    const char *const name = remark.count == 2 ? remark.words[1] : NULL;
    if (string_equals(remark.words[0], "standings")) {
        send_standings(asker, name);
        return true;
    }
    return string_equals(remark.words[0], "withdraw") && take_withdrawal(asker, name);
}

/* Gives the lines that are left, or NULL if it took none. */
static const char *take_lines(struct asker *asker)
{
    struct text rest = text_new(asker->transaction->arena);
    bool taken = false;
    const char *line = asker->message->text;
    for (int count = 0; count < MOST_LINES && *line != '\0'; count++) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (take_line(asker, line)) {
            taken = true;
        } else {
            text_add_bytes(&rest, line, length);
        }
        line += length;
    }
    if (!taken) {
        return NULL;
    }
    text_add(&rest, line);
    return rest.data;
}

static bool offer(const struct asker *asker, const char *text)
{
    for (int32_t i = 0; i < asker->series.count; i++) {
        struct loaded_series *const series =
            loaded_series_open(asker->transaction, asker->series.items[i]);
        if (series != NULL && series->kind->hear != NULL &&
            series->kind->hear(series, series_find_member(series, asker->address), text,
                               asker->message->id)) {
            loaded_series_save(series);
            return true;
        }
    }
    return false;
}

static const char *take(struct asker *asker)
{
    const char *const rest = take_lines(asker);
    if (asker->assurance == SENDER_KNOWN &&
        offer(asker, rest != NULL ? rest : asker->message->text)) {
        return "";
    }
    return rest == NULL && asker->assurance == SENDER_CLAIMED &&
                   take_line(asker, asker->message->subject)
               ? asker->message->text
               : rest;
}

/* A guess does no harm, since it only sends the tables or asks about leaving. */
static bool guess(struct asker *asker)
{
    const struct remarks remarks =
        remarks_read(asker->transaction->arena, asker->message->text);
    bool leaves = false;
    bool looks = false;
    for (int32_t i = 0; i < remarks.count; i++) {
        const struct remark *const remark = &remarks.items[i];
        leaves |= remark_has(remark, "withdraw|withdrawing|drop out|dropping out|pull "
                                     "out|pulling out|quit|leave the|leaving the") &&
                  (asker->assurance == SENDER_KNOWN ||
                   remark_has(remark, "league|tournament|campaign"));
        looks |= remark_has(remark, "standings|league table|leaderboard|ratings");
    }
    if (looks) {
        send_standings(asker, NULL);
    }
    return (leaves && take_withdrawal(asker, NULL)) || looks;
}

static struct asker asker_at(struct transaction *transaction, const char *address,
                             enum assurance assurance, const struct message *message)
{
    return (struct asker){
        .transaction = transaction,
        .address = address,
        .assurance = assurance,
        .message = message,
        .series = series_of_member(transaction->store, transaction->arena, address)};
}

const char *series_mail_take(struct transaction *transaction, const char *address,
                             enum assurance assurance, const struct message *message)
{
    struct asker asker = asker_at(transaction, address, assurance, message);
    return take(&asker);
}

bool series_mail_guess(struct transaction *transaction, const char *address,
                       const struct message *message)
{
    struct asker asker = asker_at(transaction, address, SENDER_CLAIMED, message);
    return guess(&asker);
}

void series_mail_answer(struct transaction *transaction,
                        const struct reply_token *token, const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    struct loaded_series *const series = loaded_series_open(transaction, token->game);
    if (series == NULL) {
        return;
    }
    const char *const address = series->members.items[token->seat].address;
    struct asker asker = {.transaction = transaction,
                          .address = address,
                          .assurance = SENDER_KNOWN,
                          .message = message,
                          .series = {&series->row.id, 1}};
    struct news news = {.topic = SAY(wording, "desk.topic.not-applied"),
                        .text =
                            SAY(wording, "series.unclear", "series", series->row.name),
                        .answers = message->id};
    if (!address_leads_to(transaction, message->from, address) &&
        !people_has_alias(transaction->store, address, message->from)) {
        log_warning("%s: refused mail for %s from \"%s\"", series->row.name, address,
                    message->from);
        news.text = SAY(wording, "series.wrong-sender", "address", message->from);
        if (unvouched_may_answer(transaction, address, "alias")) {
            series_tell(series, token->seat, news);
        }
        return;
    }
    address_change_remind(transaction, message, address);
    struct message rest = *message;
    const char *const left = take(&asker);
    rest.text = left != NULL ? left : rest.text;
    rest.from = address;
    const char *const member = member_named(transaction, address);
    if (member != NULL ? members_answer(transaction, member, &rest)
                       : members_answer_guest(transaction, &rest)) {
        return;
    }
    if (stray_orders(transaction, address,
                     remarks_read(transaction->arena, rest.text))) {
        unvouched_refuse_orders(transaction, address, message);
    } else if (left == NULL && !responder_repeats(transaction, address, message) &&
               !guess(&asker)) {
        series_tell(series, token->seat, news);
    }
}

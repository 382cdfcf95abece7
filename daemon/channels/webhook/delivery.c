#include "daemon/channels/webhook/delivery.h"

#include <glib.h>
#include <string.h>

#include "daemon/channels/webhook/payloads.h"
#include "daemon/channels/webhook/webhook_channel.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/os/version.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/sending.h"
#include "daemon/store/club/series.h"
#include "daemon/store/people.h"
#include "daemon/transport/http.h"

enum { TRIES_BEFORE_ALERT = 10 /* about three quarters of an hour */ };

enum fate { FATE_TAKEN, FATE_LATER, FATE_REFUSED, FATE_GONE };

bool webhook_load(struct referee *referee, int64_t id, struct arena *arena,
                  struct webhook_delivery *delivery, struct fault *fault)
{
    struct outbox_row *const row = &delivery->row;
    if (!sending_load(referee, id, arena, row, fault)) {
        return false;
    }
    if (row->id == 0) {
        return true;
    }
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    const struct watcher_row *const watcher =
        watchers_find(transaction.store, arena, row->game, row->recipient);
    delivery->url = watcher != NULL ? watcher->secret : NULL;
    if (delivery->url == NULL) {
        outbox_remove(transaction.store, id);
        row->id = 0;
    }
    return transaction_commit(&transaction, fault);
}

/* Without this, Discord says nothing of a message that it loses. */
static const char *with_wait(struct arena *arena, const char *url)
{
    url = arena_substring(arena, url, strcspn(url, "#"));
    if (strstr(url, "?wait=") != NULL || strstr(url, "&wait=") != NULL) {
        return url;
    }
    return string_format(arena, "%s%cwait=true", url, strchr(url, '?') ? '&' : '?');
}

/* Discord gives it in the body too, in fractions of a second. */
static int64_t wait_in_body(struct bytes body)
{
    json_t *const answer = json_loadb(body.data, body.length, 0, NULL);
    const double seconds = json_number_value(json_object_get(answer, "retry_after"));
    json_decref(answer);
    return seconds > 0 ? (int64_t)MIN(seconds + 0.999, HTTP_LONGEST_WAIT) : 0;
}

struct webhook_answer webhook_send(struct arena *arena,
                                   const struct webhook_delivery *delivery)
{
    const struct webhook_post post = webhook_unpack(arena, delivery->row.raw);
    const struct http_part parts[] = {
        {"payload_json", string_bytes(post.json), NULL, "application/json"},
        {"files[0]", post.map, WEBHOOK_MAP_FILE, "image/png"}};
    static const char *const discord_headers[] = {
        "User-Agent: DiscordBot (fieldpost, " FIELDPOST_VERSION ")", NULL};
    struct http_request request = {.url = delivery->url, .json = post.json};
    enum webhook_kind kind = WEBHOOK_JSON;
    if (webhook_kind_of(delivery->row.recipient, &kind) && kind == WEBHOOK_DISCORD) {
        request.url = with_wait(arena, request.url);
        request.headers = discord_headers;
    }
    if (post.map.length > 0) {
        request.json = NULL;
        request.parts = parts;
        request.part_count = COUNT_OF(parts);
    }
    struct webhook_answer answer = {0};
    struct http_response response;
    struct http *const http = http_open(NULL, WEBHOOK_TIMEOUT);
    if (http_send(http, arena, &request, &response, &answer.cause)) {
        answer.status = response.status;
        answer.retry_after = MAX(response.retry_after, wait_in_body(response.body));
    }
    http_close(http);
    return answer;
}

static enum fate fate_of(int32_t status)
{
    if (status >= 200 && status < 300) {
        return FATE_TAKEN;
    }
    if (status == 0 || status == 408 || status == 429 || status >= 500) {
        return FATE_LATER;
    }
    /* Discord bans those who go on using such an address. */
    return status == 401 || status == 404 || status == 410 ? FATE_GONE : FATE_REFUSED;
}

/* At most once a day for one webhook, which many games may share. */
static void alert_seldom(struct transaction *transaction, const struct outbox_row *row,
                         const char *text)
{
    if (people_claim_answer(transaction->store, row->recipient, "webhook",
                            transaction->now, DAY)) {
        alert_host(transaction, SAY(&transaction->wording, "webhook.topic"), text);
    } else {
        log_warning("%s", text);
    }
}

/* A server's own words are never kept, since they may repeat the URL. */
static void note_outcome(struct transaction *transaction, const struct outbox_row *row,
                         const struct webhook_answer *answer)
{
    const struct wording *const wording = &transaction->wording;
    struct game_row game = {.name = ""};
    struct series_row series;
    if (!games_load(transaction->store, transaction->arena, row->game, &game) &&
        series_load(transaction->store, transaction->arena, series_as_game(row->game),
                    &series)) {
        game.name = series.name;
    }
    const char *const status = say_number(wording, answer->status);
    const char *const cause = answer->status == 0
                                  ? answer->cause.message
                                  : string_format(wording->arena, "HTTP %s", status);
    switch (fate_of(answer->status)) {
    case FATE_TAKEN:
        outbox_remove(transaction->store, row->id);
        log_info("%s: posted to %s", game.name, row->recipient);
        break;
    case FATE_LATER:
        log_warning("%s: a post to %s will be tried again: %s", game.name,
                    row->recipient, cause);
        /* Counted as a try even with Retry-After, so that the waits still grow. */
        sending_settle(transaction, row->id, SENDING_RETRY, "");
        if (answer->retry_after > 0) {
            sending_hold(transaction, row, answer->retry_after);
        }
        if (row->tries + 1 == TRIES_BEFORE_ALERT) {
            alert_seldom(transaction, row,
                         SAY(wording, "webhook.alert.stuck", "address", row->recipient,
                             "game", game.name, "cause", cause));
        }
        break;
    case FATE_REFUSED:
        outbox_remove(transaction->store, row->id);
        alert_seldom(transaction, row,
                     SAY(wording, "webhook.alert.refused", "address", row->recipient,
                         "game", game.name, "status", status));
        break;
    case FATE_GONE:
        watchers_remove(transaction->store, row->game, row->recipient);
        alert_host(transaction, SAY(wording, "webhook.topic"),
                   SAY(wording, "webhook.alert.gone", "address", row->recipient, "game",
                       game.name, "status", status));
        break;
    }
}

bool webhook_settle(struct referee *referee, const struct outbox_row *row,
                    const struct webhook_answer *answer, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    note_outcome(&transaction, row, answer);
    return transaction_commit(&transaction, fault);
}

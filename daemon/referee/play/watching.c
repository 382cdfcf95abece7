#include "daemon/referee/play/watching.h"

#include <strings.h>

#include "daemon/referee/play/reporting.h"

enum { THREAD_DIGITS = 16 };

bool watching_resolve(const struct transaction *transaction,
                      struct watcher_row *watcher, struct fault *fault)
{
    const struct channel *const channel =
        channel_of(transaction->referee, watcher->address);
    if (channel->resolve_watcher != NULL
            ? !channel->resolve_watcher(transaction, watcher, fault)
            : !channel->check_address(watcher->address, fault)) {
        return false;
    }
    if (watcher->format == NULL) {
        watcher->format = watcher->kind == WATCHER_PERSON
                              ? format_name(FORMAT_HTML)
                              : transaction->settings->forum_format;
    }
    return strcasecmp(watcher->address, transaction->settings->address) != 0 ||
           FAIL(fault, "%s is the referee's own address", watcher->address);
}

bool watching_store(struct transaction *transaction, struct watcher_row *watcher,
                    const char *name, struct fault *fault)
{
    if (watchers_find(transaction->store, transaction->arena, watcher->game,
                      watcher->address) != NULL) {
        return FAIL(fault, "%s already watches %s", watcher->address, name);
    }
    watcher->thread = transaction_random(transaction, THREAD_DIGITS);
    watchers_add(transaction->store, watcher);
    return true;
}

bool watching_add(struct loaded_game *loaded, struct watcher_row *watcher,
                  struct fault *fault)
{
    struct transaction *const transaction = loaded->transaction;
    if (!watching_resolve(transaction, watcher, fault)) {
        return false;
    }
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (strcasecmp(loaded->seats.items[i].address, watcher->address) == 0) {
            return watcher->kind == WATCHER_PERSON
                       ? FAIL(fault, "%s plays in %s", watcher->address,
                              loaded->game.name)
                       : FAIL(fault,
                              "%s is the forum, where a player's secrets must not go",
                              watcher->address);
        }
    }
    watcher->game = loaded->game.id;
    watcher->first_turn = loaded->game.turn;
    return watching_store(transaction, watcher, loaded->game.name, fault);
}

struct watcher_rows watching_with_usual(const struct transaction *transaction,
                                        struct watcher_rows given,
                                        bool has_own_webhooks)
{
    struct watcher_rows all = {0};
    for (int32_t i = 0; i < given.count; i++) {
        *ARENA_PUSH(transaction->arena, all.items, all.count) = given.items[i];
    }
    if (!has_own_webhooks && transaction->settings->webhook != NULL) {
        *ARENA_PUSH(transaction->arena, all.items, all.count) = (struct watcher_row){
            .address = transaction->settings->webhook, .kind = WATCHER_WEBHOOK};
    }
    return all;
}

bool watching_begin(struct loaded_game *loaded, struct watcher_rows watchers,
                    struct fault *fault)
{
    bool done = loaded_game_replay(loaded, fault);
    for (int32_t i = 0; done && i < watchers.count; i++) {
        done = watching_add(loaded, &watchers.items[i], fault);
    }
    if (done) {
        watching_post(loaded, watchers);
    }
    return done;
}

bool watching_find(const struct transaction *transaction, int64_t game,
                   const char **address)
{
    struct watcher_row typed = {.address = *address, .kind = WATCHER_FORUM};
    struct fault unused;
    if (watchers_find(transaction->store, transaction->arena, game, *address) == NULL &&
        watching_resolve(transaction, &typed, &unused)) {
        *address = typed.address;
    }
    return watchers_find(transaction->store, transaction->arena, game, *address) !=
           NULL;
}

bool watching_end(struct loaded_game *loaded, const char *address, struct fault *fault)
{
    if (!watching_find(loaded->transaction, loaded->game.id, &address)) {
        return FAIL(fault,
                    "\"%s\" does not watch %s; fieldpost status %s lists those who do",
                    address, loaded->game.name, loaded->game.name);
    }
    watchers_remove(loaded->transaction->store, loaded->game.id, address);
    return true;
}

static struct letter plain_post(const struct bulletin *bulletin)
{
    enum format format = FORMAT_TEXT;
    format_named(bulletin->watcher->format, &format);
    return letter_forum_post(&bulletin->loaded->transaction->wording, bulletin->view,
                             bulletin->facts, format);
}

/* Each has an arena of its own, so that many watchers cost no more memory than one. */
static void post_one(struct loaded_game *loaded, const struct bulletin *bulletin,
                     const struct claim *claim)
{
    struct transaction *const whole = loaded->transaction;
    struct transaction part = transaction_part(whole);
    const struct channel *const channel =
        channel_of(whole->referee, bulletin->watcher->address);
    loaded->transaction = &part;
    post_to_watcher(loaded, bulletin->watcher,
                    &(struct posting){.letter = channel->write_post != NULL
                                                    ? channel->write_post(bulletin)
                                                    : plain_post(bulletin),
                                      .purpose = FOR_FORUM,
                                      .claim = claim});
    loaded->transaction = whole;
    transaction_part_done(&part);
}

void watching_post(struct loaded_game *loaded, struct watcher_rows watchers)
{
    struct transaction *const transaction = loaded->transaction;
    const int32_t turn = loaded->game.turn;
    if (watchers.count == 0) {
        return;
    }
    const struct view view = match_view(transaction->arena, loaded->match, turn, NONE);
    struct report_facts facts = reporting_facts(loaded, turn, NONE);
    reporting_add_history(loaded, &facts);
    const struct claim claim = {.kind = CLAIM_REPORT,
                                .match = loaded->match,
                                .templates = transaction->referee->templates,
                                .turn = turn,
                                .seat = NONE};
    struct bulletin_picture picture = {.wording = &transaction->wording};
    for (int32_t i = 0; i < watchers.count; i++) {
        post_one(
            loaded,
            &(struct bulletin){loaded, &watchers.items[i], &view, &facts, &picture},
            &claim);
    }
}

void watching_post_to_all(struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    watching_post(loaded,
                  watchers_of(transaction->store, transaction->arena, loaded->game.id));
}

void watching_remind(struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct watcher_rows watchers =
        watchers_of(transaction->store, transaction->arena, loaded->game.id);
    for (int32_t i = 0; i < watchers.count && loaded_game_awaited(loaded) != 0; i++) {
        const struct watcher_row *const watcher = &watchers.items[i];
        const struct channel *const channel =
            channel_of(transaction->referee, watcher->address);
        if (channel->write_reminder != NULL) {
            post_to_watcher(
                loaded, watcher,
                &(struct posting){.letter = channel->write_reminder(loaded, watcher),
                                  .purpose = FOR_REMINDER});
        }
    }
}

#include "daemon/referee/club/audience.h"

#include "daemon/referee/club/letters.h"
#include "daemon/referee/play/watching.h"

bool series_watch(struct loaded_series *series, struct watcher_row watcher,
                  struct fault *fault)
{
    struct transaction *const transaction = series->transaction;
    struct watcher_row stored = watcher;
    stored.game = series_as_game(series->row.id);
    if (series->row.is_over) {
        return FAIL(fault, "%s is over", series->row.name);
    }
    if (!watching_resolve(transaction, &stored, fault)) {
        return false;
    }
    if (series_find_member(series, stored.address) != NONE) {
        return FAIL(fault, "%s cannot both play and watch", stored.address);
    }
    bool done = watching_store(transaction, &stored, series->row.name, fault);
    if (done) {
        post_notice_to_watcher(transaction, &stored,
                               &(struct notice){.game = series->row.name,
                                                .topic = series->kind->progress(series),
                                                .body = series_document(series)});
    }
    const struct game_ids games = series_games(transaction->store, transaction->arena,
                                               series->row.id, series->row.round);
    for (int32_t i = 0; done && i < games.count; i++) {
        struct loaded_game *const loaded =
            loaded_game_open(transaction, games.items[i]);
        struct watcher_row copy = watcher;
        done = loaded == NULL || game_is_over(&loaded->game) ||
               watchers_find(transaction->store, transaction->arena, games.items[i],
                             stored.address) != NULL ||
               watching_begin(loaded, (struct watcher_rows){&copy, 1}, fault);
    }
    return done;
}

bool series_unwatch(struct loaded_series *series, const char *address,
                    struct fault *fault)
{
    const struct transaction *const transaction = series->transaction;
    if (!watching_find(transaction, series_as_game(series->row.id), &address)) {
        return FAIL(
            fault,
            "\"%s\" does not watch %s; fieldpost standings %s lists those who do",
            address, series->row.name, series->row.name);
    }
    const struct game_ids games =
        series_games(transaction->store, transaction->arena, series->row.id, 0);
    for (int32_t i = 0; i < games.count; i++) {
        watchers_remove(transaction->store, games.items[i], address);
    }
    watchers_remove(transaction->store, series_as_game(series->row.id), address);
    return true;
}

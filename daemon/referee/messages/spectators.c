#include "daemon/referee/messages/spectators.h"

#include <strings.h>

#include "daemon/os/log.h"
#include "daemon/referee/club/audience.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/referee/play/watching.h"
#include "daemon/wording/words.h"

static void answer(struct transaction *transaction, const char *address,
                   const struct message *message, const char *text,
                   const struct document *more)
{
    notify_address(transaction, address, NULL,
                   &(struct news){.topic = SAY(&transaction->wording, "watching.topic"),
                                  .text = text,
                                  .more = more,
                                  .purpose = FOR_MEMBER,
                                  .answers = message->id});
}

static bool plays_in(const struct loaded_game *loaded, const char *address)
{
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (strcasecmp(loaded->seats.items[i].address, address) == 0) {
            return true;
        }
    }
    return false;
}

/* `unknown` is the name that was asked for, or NULL. */
static void send_choice(struct transaction *transaction, const char *member,
                        const char *unknown, const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    const struct game_ids games = games_all(transaction->store, transaction->arena);
    struct document *const list = document_new(transaction->arena);
    for (int32_t i = games.count - 1; i >= 0; i--) {
        struct transaction part = transaction_part(transaction);
        const struct loaded_game *const loaded =
            loaded_game_open(&part, games.items[i]);
        if (loaded != NULL && !game_is_over(&loaded->game) &&
            !plays_in(loaded, member)) {
            document_item(list, SAY(wording, "watching.game", "game", loaded->game.name,
                                    "title", loaded->game.title, "turn",
                                    say_number(wording, loaded->game.turn + 1)));
        }
        transaction_part_done(&part);
    }
    answer(transaction, member, message,
           words_joined(wording,
                        unknown != NULL
                            ? SAY(wording, "watching.no-such", "game", unknown)
                            : NULL,
                        " ",
                        SAY(wording, list->block_count > 0 ? "watching.choose"
                                                           : "watching.no-games")),
           list);
}

/* The key of the sentence that says why not, or NULL. */
static const char *obstacle(struct loaded_game *loaded, const char *member)
{
    const struct transaction *const transaction = loaded->transaction;
    struct fault fault;
    if (game_is_over(&loaded->game)) {
        return "watching.over";
    }
    if (plays_in(loaded, member)) {
        return "watching.own-game";
    }
    if (watchers_find(transaction->store, transaction->arena, loaded->game.id,
                      member) != NULL) {
        return "watching.already";
    }
    return loaded_game_replay(loaded, &fault) ? NULL : "watching.broken";
}

void spectator_watch(struct transaction *transaction, const char *member,
                     const char *game, const struct message *message)
{
    struct loaded_game *const loaded =
        game != NULL
            ? loaded_game_open(transaction, games_named(transaction->store, game))
            : NULL;
    if (!unvouched_may_answer(transaction, member,
                              string_format(transaction->arena, "watch %s",
                                            loaded != NULL ? loaded->game.name : ""))) {
        return;
    }
    if (loaded == NULL) {
        send_choice(transaction, member, game, message);
        return;
    }
    struct watcher_row watcher = {.address = member, .kind = WATCHER_PERSON};
    struct fault fault;
    const char *refusal = obstacle(loaded, member);
    if (refusal == NULL && !watching_add(loaded, &watcher, &fault)) {
        log_warning("%s: %s", loaded->game.name, fault.message);
        refusal = "watching.broken";
    }
    answer(transaction, member, message,
           SAY(&transaction->wording, refusal != NULL ? refusal : "watching.begun",
               "game", loaded->game.name),
           NULL);
    if (refusal == NULL) {
        log_info("%s: %s now watches", loaded->game.name, member);
        watching_post(loaded, (struct watcher_rows){&watcher, 1});
    }
}

void spectator_unwatch(struct transaction *transaction, const char *address,
                       const char *game, const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    const struct watcher_rows watched =
        watchers_as_person(transaction->store, transaction->arena, address);
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < watched.count; i++) {
        struct loaded_series *const series =
            loaded_series_open(transaction, series_as_game(watched.items[i].game));
        struct game_row row;
        struct fault fault;
        if (series != NULL &&
            (game == NULL ? !series->row.is_over
                          : strcasecmp(game, series->row.name) == 0) &&
            series_unwatch(series, address, &fault)) {
            *ARENA_PUSH(transaction->arena, names, count) = series->row.name;
        } else if (games_load(transaction->store, transaction->arena,
                              watched.items[i].game, &row) &&
                   (game == NULL ? !game_is_over(&row)
                                 : strcasecmp(game, row.name) == 0)) {
            watchers_remove(transaction->store, row.id, address);
            log_info("%s: %s no longer watches", row.name, address);
            *ARENA_PUSH(transaction->arena, names, count) = row.name;
        }
    }
    if (count > 0) {
        answer(transaction, address, message,
               SAY(wording, "watching.ended", "games", say_list(wording, names, count)),
               NULL);
    } else if (unvouched_may_answer(transaction, address, "unwatch")) {
        answer(transaction, address, message,
               game != NULL ? SAY(wording, "watching.nothing", "game", game)
                            : SAY(wording, "watching.nothing-at-all"),
               NULL);
    }
}

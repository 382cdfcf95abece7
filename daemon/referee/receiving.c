/* From the inbox to answered messages, and on to the turns that this makes ready. */
#include "daemon/referee/passes.h"

#include "daemon/home/crash_note.h"
#include "daemon/os/service.h"
#include "daemon/referee/club/series.h"
#include "daemon/referee/core/channel.h"
#include "daemon/referee/crashes.h"
#include "daemon/referee/play/turns.h"
#include "daemon/referee/host/interludes.h"

/* A batch shares one commit, and holds other writers off while it is answered. */
enum {
    BATCH_MESSAGES = 32,
    BATCH_BYTES = 1024 * 1024,
    BATCH_TURNS = 8,
    BATCH_MILLISECONDS = 250
};

struct waiting {
    struct inbox_row row;
    const struct channel *channel;
    const void *read; /* as its channel read it */
};

struct batch {
    struct waiting *items;
    int32_t count;
    bool unsettled;
};

/* Asked between steps, so each part of a batch makes one at least. */
static bool has_time(int64_t began)
{
    service_pulse();
    return !service_stopping() && steady_now() - began < BATCH_MILLISECONDS;
}

static bool load_batch(struct referee *referee, struct arena *arena,
                       struct batch *batch, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    int32_t count = 0;
    const int64_t *const ids =
        inbox_waiting(transaction.store, arena, transaction.now, referee->served_last,
                      BATCH_MESSAGES, &count);
    batch->items = ARENA_ARRAY(arena, struct waiting, count);
    size_t bytes = 0;
    for (int32_t i = 0; i < count && bytes < BATCH_BYTES; i++) {
        struct inbox_row *const row = &batch->items[batch->count].row;
        if (inbox_load(transaction.store, arena, ids[i], row)) {
            bytes += row->raw.length;
            batch->count++;
        }
    }
    batch->unsettled = games_next_unsettled(transaction.store, transaction.now) != 0;
    return transaction_commit(&transaction, fault);
}

/* Reading is slow and may stall, so it is done before the write lock is taken. */
static bool read_batch(struct referee *referee, struct arena *arena,
                       struct batch *batch, struct fault *fault)
{
    const int64_t began = steady_now();
    for (int32_t i = 0; i < batch->count; i++) {
        struct waiting *const waiting = &batch->items[i];
        waiting->channel = channel_named(referee, waiting->row.channel, fault);
        if (waiting->channel == NULL) {
            return false;
        }
        crash_note_begin((struct work){WORK_READING, waiting->row.id});
        waiting->read = waiting->channel->read(arena, &waiting->row, fault);
        crash_note_end();
        if (waiting->read == NULL) {
            return false;
        }
        if (!has_time(began)) {
            batch->count = i + 1;
        }
    }
    return true;
}

static void answer_messages(struct transaction *transaction, const struct batch *batch)
{
    const int64_t began = steady_now();
    for (int32_t i = 0; i < batch->count && (i == 0 || has_time(began)); i++) {
        const struct waiting *const waiting = &batch->items[i];
        /* A command beside the daemon may have answered it meanwhile. */
        if (inbox_holds(transaction->store, waiting->row.id)) {
            struct transaction part = transaction_part(transaction);
            crash_note_begin((struct work){WORK_ANSWERING, waiting->row.id});
            if (waiting->channel->answer(&part, waiting->read)) {
                inbox_remove(part.store, waiting->row.id);
            }
            crash_note_end();
            transaction_part_done(&part);
        }
        transaction->referee->served_last = waiting->row.game;
    }
}

static void settle(struct loaded_game *loaded)
{
    if (loaded->game.take_back == TAKE_BACK_ALLOWED &&
        loaded_game_resigned(loaded) == 0) {
        interlude_take_back(loaded);
    } else {
        turns_settle(loaded);
    }
}

/* Gives whether any game is still unsettled. */
static bool settle_games(struct transaction *transaction)
{
    const int64_t began = steady_now();
    for (int turns = 0; turns < BATCH_TURNS && (turns == 0 || has_time(began));
         turns++) {
        struct transaction part = transaction_part(transaction);
        struct loaded_game *const loaded =
            loaded_game_open(&part, games_next_unsettled(part.store, part.now));
        if (loaded != NULL) {
            crash_note_begin((struct work){WORK_PLAYING, loaded->game.id});
            settle(loaded);
            loaded_game_save(loaded);
            crash_note_end();
        }
        transaction_part_done(&part);
        if (loaded == NULL) {
            return false;
        }
    }
    return true;
}

static bool answer_batch(struct referee *referee, const struct batch *batch, bool *more,
                         struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    answer_messages(&transaction, batch);
    *more = settle_games(&transaction);
    *more |= series_attend(&transaction);
    *more |= inbox_has_waiting(transaction.store, transaction.now);
    return transaction_commit(&transaction, fault);
}

bool referee_process(struct referee *referee, bool *more, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct batch batch = {0};
    *more = false;
    const bool done = crashes_set_aside(referee, fault) &&
                      load_batch(referee, arena, &batch, fault) &&
                      read_batch(referee, arena, &batch, fault) &&
                      ((batch.count == 0 && !batch.unsettled) ||
                       answer_batch(referee, &batch, more, fault));
    referee_drop_match(referee);
    arena_free(arena);
    return done;
}

bool referee_settle(struct referee *referee, int64_t game, struct fault *fault)
{
    for (bool more = true; more;) {
        struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
        struct loaded_game *const loaded =
            games_can_settle(transaction.store, game, transaction.now)
                ? loaded_game_open(&transaction, game)
                : NULL;
        if (loaded != NULL) {
            settle(loaded);
            loaded_game_save(loaded);
            series_attend(&transaction);
        }
        more = loaded != NULL && loaded->game.unsettled;
        if (!transaction_commit(&transaction, fault)) {
            return false;
        }
    }
    return true;
}

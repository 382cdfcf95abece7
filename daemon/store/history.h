/* All that a game is replayed from, and what was said and done beside it. */
#ifndef DAEMON_STORE_HISTORY_H
#define DAEMON_STORE_HISTORY_H

#include "daemon/match/ledger.h"
#include "daemon/store/database/store.h"

void history_add_sources(struct store *store, int64_t game,
                         const struct sources *sources);

/* False if the scenario or the rulebook is missing. */
bool history_sources(struct store *store, struct arena *arena, int64_t game,
                     struct sources *sources);

/* Dooms the transaction if any game's source no longer has its digest. */
void history_check_sources(struct store *store);

struct turn_row {
    const char *orders; /* canonical */
    const char *key;
    const char *fingerprint;
    const char *salt;
};

void history_add_turn(struct store *store, int64_t game, int32_t turn,
                      struct turn_row row);
const struct turn_row *history_turns(struct store *store, struct arena *arena,
                                     int64_t game, int32_t *count);

void history_add_act(struct store *store, int64_t game, struct host_act act);
const struct host_act *history_acts(struct store *store, struct arena *arena,
                                    int64_t game, int32_t *count);

struct chat_row {
    int32_t seat;      /* NONE for the host */
    uint32_t audience; /* a bit for each seat that may read it; 0 is everyone */
    const char *text;
    bool passed_on; /* in a letter of its own */
};

struct chat_limit {
    int32_t lines;
    int32_t bytes;
};

/* False, with nothing stored, if it would take that seat past the limit for the turn.
 */
bool history_add_chat(struct store *store, int64_t game, int32_t turn,
                      struct chat_row line, struct chat_limit limit);

/* Notes that the seat's latest lines are being passed on. False, with nothing noted, if
 * that has been done `most` times in the last `period` seconds. */
bool history_relay_chat(struct store *store, int64_t game, int32_t seat, int64_t now,
                        int64_t period, int32_t most);

/* Notes that the seat's last `count` lines were in those letters. */
void history_note_passed_on(struct store *store, int64_t game, int32_t seat,
                            int32_t count);

const struct chat_row *history_chat(struct store *store, struct arena *arena,
                                    int64_t game, int32_t turn, int32_t *count);

struct said {
    int32_t turn;
    struct chat_row line;
};

/* These two are of what `reader` may see: a seat's bit, or 0 for the public. The first
 * gives the last `most` lines of the game, oldest first. */
const struct said *history_latest_chat(struct store *store, struct arena *arena,
                                       int64_t game, uint32_t reader, int32_t most,
                                       int32_t *count);
int64_t history_count_chat(struct store *store, int64_t game, int32_t turn,
                           uint32_t reader);

#endif

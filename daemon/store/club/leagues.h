/* What a league stores beside its series: its format, and who has met whom. */
#ifndef DAEMON_STORE_CLUB_LEAGUES_H
#define DAEMON_STORE_CLUB_LEAGUES_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum league_format { ROUND_ROBIN = 0, DOUBLE_ROUND_ROBIN = 1, KNOCK_OUT = 2 };

enum tie_outcome {
    TIE_OPEN = 0,
    TIE_FIRST_WON = 1,
    TIE_SECOND_WON = 2,
    TIE_DRAWN = 3,
    TIE_VOID = 4, /* the host ended it, or both players have withdrawn */
    TIE_BYE = 5
};

/* One meeting. A knock-out's replay is another, of the same round and slot. */
struct tie {
    int64_t id; /* 0 until it is stored */
    int32_t round;
    int32_t slot;
    int32_t players[2]; /* members by side; NONE for nobody */
    int64_t game;       /* 0 if there was none to play */
    enum tie_outcome outcome;
    bool is_forfeit;
};

struct league {
    enum league_format format;
    int32_t scenario_count;
    struct tie *ties; /* oldest first */
    int32_t tie_count;
};

void leagues_add(struct store *store, int64_t series, const struct league *league);
struct league leagues_load(struct store *store, struct arena *arena, int64_t series);

/* Sets the id of a new one. */
void leagues_save_tie(struct store *store, int64_t series, struct tie *tie);

#endif

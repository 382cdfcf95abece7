/* The seats table: who plays, and what they have sent for the open turn. */
#ifndef DAEMON_STORE_SEATS_H
#define DAEMON_STORE_SEATS_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum heard { HEARD_NOTHING = 0, HEARD_MUDDLE = 1, HEARD_CLEARLY = 2 };
enum resignation { RESIGNATION_NONE = 0, RESIGNATION_ASKED = 1, RESIGNATION_MADE = 2 };

struct seat_row {
    const char *name;
    int32_t side;
    const char *side_name;
    const char *address; /* which also says its channel */
    const char *token_key;
    const char *link_salt;    /* changed to revoke the link */
    const char *first_letter; /* letter ids, which keep the game one thread; or NULL */
    const char *latest_letter;

    const char *orders; /* pending, canonical */
    bool ready;
    enum heard heard;
    int32_t serial; /* of this turn's latest receipt */

    int32_t silences; /* deadlines missed in a row */
    int32_t delegate; /* the team-mate who commands for it, or NONE */
    enum resignation resignation;
    int64_t away_until;
    int64_t hour_began; /* for the limit on mails an hour */
    int32_t hour_mails;
};

struct seat_rows {
    struct seat_row *items;
    int32_t count;
};

void seats_add(struct store *store, int64_t game, int32_t number,
               const struct seat_row *seat);
void seats_save(struct store *store, int64_t game, struct seat_rows seats);
struct seat_rows seats_load(struct store *store, struct arena *arena, int64_t game);

struct player_record {
    const char *address; /* which also says its channel */
    int32_t won;
    int32_t drawn;
    int32_t lost;
};

/* Over the finished games, best first. */
struct player_record *seats_standings(struct store *store, struct arena *arena,
                                      int32_t *count);

#endif

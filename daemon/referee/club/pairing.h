/* Who meets whom in a league, and where that leaves them. Players are numbered from 0,
 * best seed first, and rounds from 1. Nothing here is stored or sent. */
#ifndef DAEMON_REFEREE_CLUB_PAIRING_H
#define DAEMON_REFEREE_CLUB_PAIRING_H

#include "daemon/store/club/leagues.h"

int32_t pairing_rounds(enum league_format format, int32_t players);

/* Which of its scenarios that round plays. A return match has that of the first. */
int32_t pairing_scenario(const struct league *league, int32_t players, int32_t round);

/* Adds the ties of the round after the last, which must have none open or to replay. */
void pairing_add_round(struct arena *arena, struct league *league, int32_t players);

/* In a knock-out, a game that nobody wins is played once more with the sides changed.
 */
bool pairing_wants_replay(const struct league *league, const struct tie *tie);
void pairing_add_replay(struct arena *arena, struct league *league, struct tie tie);

/* NONE if nobody has won it. */
int32_t tie_winner(const struct tie *tie);

/* Who goes on from a knock-out's last game in a slot: its winner, or else the better
 * seed. NONE if both have withdrawn. */
int32_t tie_survivor(const struct tie *tie);

enum { POINTS_FOR_WIN = 3, POINTS_FOR_DRAW = 1 };

struct placing {
    int32_t player;
    int32_t place; /* from 1; equals share one */
    bool has_withdrawn;
    int32_t won;
    int32_t drawn;
    int32_t lost;
    int32_t points;
    int32_t among_equals; /* points from games against those with as many */
};

/* One for each player, by points, then points among equals, then wins. Those who have a
 * bit in `withdrawn` come last. */
struct placing *pairing_table(struct arena *arena, const struct league *league,
                              int32_t players, uint32_t withdrawn);

#endif

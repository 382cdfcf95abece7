/* A turn in the middle of being resolved: what its steps share. Private to rules/. */
#ifndef RULES_TURN_H
#define RULES_TURN_H

#include "rules/game.h"

/* What a unit was told and has done. Starts each turn as zero. */
struct conduct {
    const struct order *orders[SLOT_COUNT];
    bool moved;
    bool ran;
    bool force_marched;
    bool dug;
    bool fired;
    bool cannot_assault;
    struct turn_combat combat;
};

struct turn {
    struct arena *arena;
    struct game *game;
    struct board *board;
    int32_t side;
    enum step step;
    struct order_list
        orders; /* those that passed their checks, in the order they run */
    bool time_up;
    struct conduct *conduct; /* by unit */
    const struct dice *dice;
    struct event_list events;
    struct roll_list rolls[STREAM_COUNT];
    int32_t rolls_told;
    const char *fault; /* once set, every loop on the dice must end */
};

/* Rolls and records one die; `roll` gives all but its number and value, and no `sides`
 * means six. Never call it twice in one expression: C leaves their order open. */
int32_t turn_roll(struct turn *turn, enum stream stream, struct roll roll);

/* An open die for a unit, which passes on `need` or more. */
bool turn_test(struct turn *turn, enum purpose purpose, int32_t unit, int32_t need);

/* Tells everyone, with the open rolls made since the last such event. */
void turn_tell(struct turn *turn, struct event event);
void turn_tell_side(struct turn *turn, int32_t side, struct event event);

#endif

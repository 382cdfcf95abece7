/* A whole game state, and what a step from one to the next gives. */
#ifndef RULES_MODEL_GAME_H
#define RULES_MODEL_GAME_H

#include "rules/model/board.h"
#include "rules/model/order.h"
#include "rules/vocabulary/dice.h"
#include "rules/vocabulary/event.h"

/* The rest of a move too long for one turn. No places means none. */
struct journey {
    enum order_kind kind;
    struct path places;
    bool by_road;
};

struct unit_secrets {
    struct journey journey;
    struct standing_orders standing;
    struct unit_mission_secrets mission;
};

struct marker_secrets {
    struct journey journey;
    struct ref unit; /* nothing, for a dummy */
};

/* Each entry is known only to the side that owns that unit or marker. */
struct secrets {
    struct unit_secrets *units;
    struct marker_secrets *markers;
};

struct game {
    struct board board;
    struct secrets secrets;
};

/* What one knower of a double-blind game is told of a turn. */
struct chronicle {
    struct chronicle_entry {
        int32_t event;               /* one of the turn's, told as it is; or NONE */
        bool is_private;             /* to this knower */
        const struct event *version; /* what it is told instead */
    } * entries;
    int32_t count;
};

struct resolution {
    struct game game;
    struct event_list events;
    struct roll_list rolls[STREAM_COUNT];
    /* Only in a double-blind game, whose `events` index `all_rolls`. */
    struct roll_list all_rolls;
    const struct chronicle
        *chronicles; /* what each side, and then the public, is told */
    const char
        *fault; /* a broken invariant or limit; then nothing else here is valid */
    const struct unit_profile
        *misplaced; /* the unit, if any, that a fault of creation is about */
};

struct game game_copy(struct arena *arena, const struct game *game);
/* The same, for a turn that outlives its caller. */
struct game *game_clone(struct arena *arena, const struct game *game);

#endif

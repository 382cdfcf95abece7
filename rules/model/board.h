/* The public state of a game: all that movement, sight and legality may look at. */
#ifndef RULES_MODEL_BOARD_H
#define RULES_MODEL_BOARD_H

#include "rules/base/arena.h"
#include "rules/base/limits.h"
#include "rules/model/combat_state.h"
#include "rules/model/mission_state.h"
#include "rules/model/scenario.h"
#include "rules/vocabulary/reason.h"

enum {
    STAND_SPACING = INCH, /* the least between two stands */
    STAND_CONTACT = INCH * 11 / 10,
    STAND_INTERVAL = INCH * 3 / 2, /* in a formation */
    STAND_COHESION = 2 * INCH,
    ANY_DISTANCE = 2 * LIMIT_TABLE_INCHES * INCH, /* spans the largest table */
};

enum presence {
    PRESENCE_UNPLACED, /* waits for set-up */
    PRESENCE_ON_TABLE,
    PRESENCE_HIDDEN, /* one of the markers */
    PRESENCE_RESERVE,
    PRESENCE_MOUNTED,
    PRESENCE_DESTROYED,
    PRESENCE_UNKNOWN,   /* only in a view: a blank where the enemy's hidden unit is */
    PRESENCE_LAST_SEEN, /* only in a view: a contact that has gone out of sight */
};

struct stand {
    struct point at;
    int32_t unit;
    int32_t type;
    int32_t men; /* 0 once it is lost */
};

struct unit {
    const struct unit_profile *profile;
    int32_t side;
    enum presence presence;
    int32_t first_stand;
    int32_t stand_count;  /* lost ones too */
    struct point at;      /* its centre */
    struct point facing;  /* of its formation: a direction, one inch long */
    struct point heading; /* the way that its stands look, likewise */
    enum formation formation;
    uint32_t status;
    int32_t garrison;  /* a building, or NONE */
    int32_t transport; /* the unit that carries it, or NONE */
    struct unit_combat combat;
    struct unit_mission mission;
};

enum marker_state { MARKER_UNPLACED, MARKER_ON_TABLE, MARKER_GONE };

struct marker {
    int32_t side;
    enum marker_state state;
    struct point at;
};

struct objective {
    const char *name;
    bool placed;
    struct point at;
    int32_t holder; /* a side, or NONE */
};

/* Smoke, which lasts until the other side has had its turn. */
struct cloud {
    struct point at;
    int32_t side;
};

enum phase { PHASE_SET_UP, PHASE_BATTLE, PHASE_OVER };

struct board {
    const struct scenario
        *scenario; /* its `units` are for creation: use a unit's profile */
    int32_t revision;
    int32_t turn; /* the last resolved */
    enum phase phase;
    int32_t to_move;                 /* a side; NONE once over */
    int32_t turns_taken[SIDE_COUNT]; /* set-up does not count */
    enum compass edges[SIDE_COUNT];
    int32_t score[SIDE_COUNT];
    int32_t winner; /* a side; NONE for a draw or no result */
    enum reason ending;
    const struct terrain *terrain; /* replaced whole when set-up changes it */
    int32_t terrain_count;
    struct objective *objectives;
    int32_t objective_count;
    struct unit *units;
    int32_t unit_count;
    struct stand *stands;
    int32_t stand_count;
    struct marker *markers;
    int32_t marker_count;
    struct cloud *clouds;
    int32_t cloud_count;
    struct mission_state mission;
    struct fog *fog; /* NULL in an open game, and in a view */
    /* Indexes by place, kept true by placing.h. They are no part of the state. */
    const struct terrain_index *terrain_index;
    struct stand_grid *grid;
};

static inline bool board_has(const struct board *board, enum revision_gate gate)
{
    return revision_has(board->revision, gate);
}

static inline const struct numbers *board_numbers(const struct board *board)
{
    return &board->scenario->rulebook.numbers;
}

static inline const struct combat_system *combat_of(const struct board *board)
{
    return board->scenario->rulebook.combat;
}

static inline const struct mission *mission_of(const struct board *board)
{
    return board->scenario->terms.mission;
}

static inline const struct stand_type *stand_type_of(const struct board *board,
                                                     const struct stand *stand)
{
    return &board->scenario->rulebook.types[stand->type];
}

static inline struct box table_box(const struct board *board)
{
    return (struct box){.high = board->scenario->size};
}

int32_t unit_stands_left(const struct board *board, int32_t unit);

/* "M3", say. */
const char *name_numbered(struct arena *arena, const char *stem, const char *gap,
                          int32_t number);

/* "M3" for a marker; NULL for nothing. */
const char *board_name_of(struct arena *arena, const struct board *board,
                          struct ref ref);

static inline bool mission_switched_on(const struct board *board,
                                       enum mission_switch which)
{
    return (board->scenario->terms.switches & (uint32_t)which) != 0;
}

#endif

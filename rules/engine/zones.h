/* Where things may be placed, and other ground that a map marks. */
#ifndef RULES_ENGINE_ZONES_H
#define RULES_ENGINE_ZONES_H

#include "rules/model/board.h"

/* X(constant, name). templates/ has a short label for each: `zone.NAME`. */
/* clang-format off */
#define ALL_ZONES(X) \
    X(DEPLOYMENT, "deployment") \
    X(MARKERS, "markers") \
    X(HIDING, "hiding") \
    X(OBJECTIVES, "objectives") \
    X(WORKS, "works") \
    X(ENTRY, "entry") \
    X(REDEPLOY, "redeploy") \
    X(RESTORE, "restore") \
    X(FORTUNE, "fortune") \
    X(GOAL, "goal")
/* clang-format on */

enum zone_kind {
#define X(constant, name) ZONE_##constant,
    ALL_ZONES(X)
#undef X
        ZONE_KIND_COUNT
};

/* Ground to mark on a map. ZONE_FORTUNE is the square of the fortune just rolled, and
 * ZONE_GOAL where the ambushed column scores; in the rest something may now be placed.
 */
struct zone {
    enum zone_kind kind;
    int32_t side;      /* or NONE */
    int32_t seat;      /* NONE: any of the side's */
    struct path shape; /* closed */
    int32_t clearance; /* what is placed must be more than this from the enemy */
};

struct zone_list {
    struct zone *items;
    int32_t count;
};

/* All public. Treasures are in `board->mission.heaps` and `unit->mission.treasures`. */
struct zone_list zones_shown(struct arena *arena, const struct board *board);

const char *zone_name(enum zone_kind kind);

#endif

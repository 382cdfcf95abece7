/* Finds the way round buildings, water and cliffs, by their corners and bridges. */
#ifndef DAEMON_BOT_WAYS_H
#define DAEMON_BOT_WAYS_H

#include "rules/board.h"

/* The cost of a way is the move that it uses up. This one stands for no way at all. */
enum { NO_WAY = INT32_MAX / 4 };

struct ways {
    struct arena *arena;
    const struct board *board;
    struct point *corners;
    int32_t count;
    int32_t *links; /* the cost between each two corners; 0 until it is needed */
};

/* The cheapest ways to one place. */
struct bearings {
    struct ways *ways;
    struct point goal;
    int32_t berth;  /* how far short of a goal in a building the ways end */
    int32_t *costs; /* from each corner */
    int32_t *next;  /* the corner after each, or NONE for the goal */
};

struct ways ways_survey(struct arena *arena, const struct board *board);
struct bearings bearings_to(struct ways *ways, struct point goal);

int32_t cost_of_leg(const struct board *board, struct point from, struct point to);

/* Where there is no way, these give the straight line. */
int32_t bearings_cost(const struct bearings *bearings, struct point from);
struct path bearings_route(const struct bearings *bearings, struct point from);

#endif

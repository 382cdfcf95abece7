/* Routes to one place from many, for the opponent, which weighs too many to ask way.h
 * for each. They turn at the same corners. */
#ifndef RULES_ADVICE_ROUTER_H
#define RULES_ADVICE_ROUTER_H

#include "rules/model/board.h"

/* The cost of a route is the move that it uses up. This one stands for no route at all.
 */
enum { NO_ROUTE = INT32_MAX / 4 };

struct router {
    struct arena *arena;
    const struct board *board;
    struct point *corners;
    int32_t count;
    int32_t *links; /* the cost between each two corners; 0 until it is needed */
    bool minds_wire;
};

/* The cheapest routes to one place. */
struct routes {
    struct router *router;
    struct point goal;
    int32_t stop_short; /* how far short of a goal in a building the routes end */
    int32_t *costs;     /* from each corner */
    int32_t *next;      /* the corner after each, or NONE for the goal */
};

struct router router_survey(struct arena *arena, const struct board *board);

/* The same for infantry, who do better to go round wire. */
struct router router_on_foot(const struct router *router);

struct routes routes_to(struct router *router, struct point goal);

int32_t cost_of_leg(const struct board *board, struct point from, struct point to);
int32_t router_leg(const struct router *router, struct point from, struct point to);

/* Where there is no route, these give the straight line. */
int32_t routes_cost(const struct routes *routes, struct point from);
struct path routes_path(const struct routes *routes, struct point from);

#endif

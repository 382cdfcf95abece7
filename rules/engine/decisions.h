/* What a seat must or may now decide, from its view alone. */
#ifndef RULES_ENGINE_DECISIONS_H
#define RULES_ENGINE_DECISIONS_H

#include "rules/view/view.h"

/* X(constant, name). templates/ has `decision.NAME` (the question) and
 * `decision.NAME.default` (what `ready` alone does), which may use {subject}, {count},
 * {limit} and {at}. */
/* clang-format off */
#define ALL_DECISIONS(X) \
    X(EDGE, "edge") \
    X(SHIFT, "shift") \
    X(OBJECTIVE, "objective") \
    X(BUNKER, "bunker") \
    X(TRENCH, "trench") \
    X(SANDBAGS, "sandbags") \
    X(WIRE, "wire") \
    X(DEPLOY, "deploy") \
    X(CONVOY, "convoy") \
    X(HOLD_BACK, "hold-back") \
    X(HOLD_FIGHTERS, "hold-fighters") \
    X(MARKER, "marker") \
    X(ROAD, "road") \
    X(RESERVE_ORDER, "reserve-order") \
    X(RECCE, "recce") \
    X(ENTRY, "entry") \
    X(RETURN, "return") \
    X(WITHDRAW, "withdraw") \
    X(REDEPLOY, "redeploy") \
    X(RESTORE, "restore") \
    X(TREASURE, "treasure")
/* clang-format on */

enum decision_kind {
#define X(constant, name) DECISION_##constant,
    ALL_DECISIONS(X)
#undef X
        DECISION_KIND_COUNT
};

struct decision {
    enum decision_kind kind;
    struct ref subject;   /* a unit, marker, objective or terrain piece, or nothing */
    struct order example; /* legal as it stands, and beside all the other examples */
    bool is_default;      /* `ready` alone does the example; if not, it does nothing */
    int32_t count;        /* how many of them the seat may do; 0 for no limit */
    int32_t limit;        /* a length: how far, or how far from the enemy */
    struct point at;      /* the example's place */
};

struct decision_list {
    struct decision *items;
    int32_t count;
};

/* None unless the view is a seat's and its side is to move. */
struct decision_list decisions_due(struct arena *arena, const struct view *view);

const char *decision_name(enum decision_kind kind);

#endif

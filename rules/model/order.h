/* Orders as values: what both order parsers give, and all that the engine is told. */
#ifndef RULES_MODEL_ORDER_H
#define RULES_MODEL_ORDER_H

#include "rules/base/arena.h"
#include "rules/model/scenario.h"
#include "rules/vocabulary/verb.h"

/* The verb's row says which of the members after `subject` it uses. */
struct order {
    enum order_kind kind;
    int32_t seat; /* whose order it is, even when a delegate wrote it */
    struct ref subject;
    struct path places;
    const struct ref *targets; /* in order of preference, or of arrival */
    int32_t target_count;
    bool by_road;
    bool straight; /* as typed, and never stored: no way is to be found for it */
    enum compass compass;
    enum formation formation;
    enum stand_class class;
    enum terrain_kind works;
    int32_t number; /* 0 if none was given */
};

struct order_list {
    struct order *items; /* grown with ARENA_PUSH */
    int32_t count;
};

struct turn_orders {
    struct order_list orders; /* seats in the scenario's order, each as written */
    uint32_t resigned;        /* a bit for each seat */
    bool plays_on; /* there is an agreed end time, which `turns-each` gives way to */
    bool time_up;  /* the agreed end time has passed */
    bool ended_by_host;
};

/* Move, run and force march. */
static inline bool order_travels(enum order_kind kind)
{
    return kind == ORDER_MOVE || kind == ORDER_RUN || kind == ORDER_FORCE_MARCH;
}

/* The orders that spend a unit's fire on something that they name. */
static inline bool order_shoots(enum order_kind kind)
{
    return kind == ORDER_FIRE_AT || kind == ORDER_FIRE_AT_PLACE || kind == ORDER_SMOKE;
}

/* Those that only a double-blind game takes. */
static inline bool order_is_blind(enum order_kind kind)
{
    return kind == ORDER_FIRE_AT_PLACE || order_slot(kind) == SLOT_CONTACT;
}

void order_add_target(struct arena *arena, struct order *order, struct ref target);

/* Whether the two compete for one slot of one subject. */
bool orders_clash(const struct order *a, const struct order *b);

/* What is left of `earlier` once `later` has taken its slots, followed by `later`. */
struct order_list orders_merge(struct arena *arena, struct order_list earlier,
                               struct order_list later);

#endif

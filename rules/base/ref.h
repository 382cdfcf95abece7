/* How orders, events and rolls name a thing in the game. */
#ifndef RULES_BASE_REF_H
#define RULES_BASE_REF_H

#include <stdbool.h>
#include <stdint.h>

/* An index that names nothing: no side, seat, unit or stand. */
enum { NONE = -1, SIDE_COUNT = 2 };

/* A set of kinds, of things or of terrain, has this bit for each. */
#define KIND_BIT(kind) (1U << (uint32_t)(kind))

struct index_list {
    int32_t *items;
    int32_t count;
};

enum ref_kind {
    REF_NOTHING,
    REF_UNIT,
    REF_MARKER, /* index 0 is M1 */
    REF_TERRAIN,
    REF_OBJECTIVE,
    REF_STAND_TYPE,
    REF_SEAT,
    REF_SIDE,
};

struct ref {
    enum ref_kind kind;
    int32_t index;
};

static inline struct ref ref_to(enum ref_kind kind, int32_t index)
{
    return (struct ref){kind, index};
}

static inline struct ref unit_ref(int32_t unit)
{
    return ref_to(REF_UNIT, unit);
}

static inline bool ref_equals(struct ref a, struct ref b)
{
    return a.kind == b.kind && a.index == b.index;
}

static inline int32_t other_side(int32_t side)
{
    return 1 - side;
}

#endif

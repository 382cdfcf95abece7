/* Named causes and outcomes. templates/ has the words: reason.NAME. */
#ifndef RULES_VOCABULARY_REASON_H
#define RULES_VOCABULARY_REASON_H

#include "rules/base/geometry.h"
#include "rules/base/ref.h"
#include "rules/vocabulary/combat.h"
#include "rules/vocabulary/fog.h"
#include "rules/vocabulary/missions.h"
#include "rules/vocabulary/movement.h"
#include "rules/vocabulary/umpire.h"

/* X(constant, name) */
#define ALL_REASONS(X)                                                                 \
    MOVEMENT_REASONS(X)                                                                \
    COMBAT_REASONS(X) MISSION_REASONS(X) FOG_REASONS(X) UMPIRE_REASONS(X)

enum reason {
    REASON_NONE,
#define X(constant, name) REASON_##constant,
    ALL_REASONS(X)
#undef X
        REASON_COUNT
};

/* A reason with its particulars, which a sentence names as it does an event's. */
struct verdict {
    enum reason reason; /* REASON_NONE: nothing stands in the way */
    struct ref target;
    int32_t distance;
    int32_t limit;
    int32_t count;
    struct point at;
    const struct verdict *next; /* why its `else` fails too, or NULL */
};

const char *reason_name(enum reason reason);

static inline struct verdict verdict_of(enum reason reason)
{
    return (struct verdict){.reason = reason};
}

static inline struct verdict verdict_on(enum reason reason, struct ref target)
{
    return (struct verdict){.reason = reason, .target = target};
}

static inline struct verdict verdict_too_far(enum reason reason, struct ref target,
                                             int32_t distance, int32_t limit)
{
    return (struct verdict){
        .reason = reason, .target = target, .distance = distance, .limit = limit};
}

#endif

/* What happened in a turn. One table of kinds drives the JSON and the sentences. */
#ifndef RULES_VOCABULARY_EVENT_H
#define RULES_VOCABULARY_EVENT_H

#include <stddef.h>

#include "rules/vocabulary/reason.h"

enum field_type {
    FIELD_REF,
    FIELD_PLACE,
    FIELD_PATH,
    FIELD_REASON,
    FIELD_LENGTH,
    FIELD_COUNT,
    FIELD_STATUS, /* a place in status_words */
    FIELD_TEXT,   /* somebody's own words */
    FIELD_FLAG
};

/* X(member, C type, field type). The member's name is also its JSON member and its
 * placeholder in a sentence. `outcome` picks the sentence; `reason` says why. */
/* clang-format off */
#define EVENT_FIELDS(X) \
    X(unit, struct ref, FIELD_REF) \
    X(target, struct ref, FIELD_REF) \
    X(side, struct ref, FIELD_REF) \
    X(terrain, struct ref, FIELD_REF) \
    X(objective, struct ref, FIELD_REF) \
    X(marker, struct ref, FIELD_REF) \
    X(stand_type, struct ref, FIELD_REF) \
    X(from, struct point, FIELD_PLACE) \
    X(to, struct point, FIELD_PLACE) \
    X(at, struct point, FIELD_PLACE) \
    X(path, struct path, FIELD_PATH) \
    X(words, const char *, FIELD_TEXT) \
    X(outcome, enum reason, FIELD_REASON) \
    X(reason, enum reason, FIELD_REASON) \
    X(distance, int32_t, FIELD_LENGTH) \
    X(limit, int32_t, FIELD_LENGTH) \
    X(range, int32_t, FIELD_LENGTH) \
    X(count, int32_t, FIELD_COUNT) \
    X(need, int32_t, FIELD_COUNT) \
    X(dice, int32_t, FIELD_COUNT) \
    X(hits, int32_t, FIELD_COUNT) \
    X(kills, int32_t, FIELD_COUNT) \
    X(stands, int32_t, FIELD_COUNT) \
    X(men, int32_t, FIELD_COUNT) \
    X(round, int32_t, FIELD_COUNT) \
    X(points, int32_t, FIELD_COUNT) \
    X(attacker_value, int32_t, FIELD_COUNT) \
    X(defender_value, int32_t, FIELD_COUNT) \
    X(differential, int32_t, FIELD_COUNT) \
    X(attacker_dice, int32_t, FIELD_COUNT) \
    X(defender_dice, int32_t, FIELD_COUNT) \
    X(attacker_passes, int32_t, FIELD_COUNT) \
    X(defender_passes, int32_t, FIELD_COUNT) \
    X(attacker_loss, int32_t, FIELD_COUNT) \
    X(defender_loss, int32_t, FIELD_COUNT) \
    X(status, int32_t, FIELD_STATUS) \
    X(found, bool, FIELD_FLAG) \
    X(passed, bool, FIELD_FLAG) \
    X(by_road, bool, FIELD_FLAG)
/* clang-format on */

enum event_field_number {
#define X(member, c_type, type) EVENT_FIELD_##member,
    EVENT_FIELDS(X)
#undef X
        EVENT_FIELD_TOTAL
};

#define HAS(member) (UINT64_C(1) << EVENT_FIELD_##member)

/* X(constant, name, the fields that it has) */
#define ALL_EVENTS(X)                                                                  \
    MOVEMENT_EVENTS(X) COMBAT_EVENTS(X) MISSION_EVENTS(X) FOG_EVENTS(X) UMPIRE_EVENTS(X)

enum event_kind {
#define X(constant, name, fields) EVENT_##constant,
    ALL_EVENTS(X)
#undef X
        EVENT_KIND_COUNT
};

enum step {
    STEP_SET_UP,
    STEP_MOVE,
    STEP_FIRE,
    STEP_ASSAULT,
    STEP_MORALE,
    STEP_START,
    STEP_END,
    STEP_RULING
};

struct event {
    enum event_kind kind;
    enum step step;
    int32_t audience; /* the one side that may see it, or NONE for everyone */
    /* The open rolls that led to it, as indexes. Each is in exactly one public event.
     */
    int32_t first_roll;
    int32_t roll_count;
#define X(member, c_type, type) c_type member;
    EVENT_FIELDS(X)
#undef X
};

struct event_list {
    struct event *items;
    int32_t count;
};

struct event_field {
    const char *name;
    enum field_type type;
    size_t offset;
};

const char *event_name(enum event_kind kind);
bool event_has(enum event_kind kind, enum event_field_number field);
const struct event_field *event_field(enum event_field_number field);

#endif

/* The verbs of orders. A verb's row gives its slot, what makes an order of it well
 * formed, and its canonical text. Stored games hold that text, so a released row stays
 * as it is. */
#ifndef RULES_VOCABULARY_VERB_H
#define RULES_VOCABULARY_VERB_H

#include "rules/base/ref.h"

/* X(constant, name, the revision that brought it, slot, text). The notation of the text
 * is in verb.c, and a receipt says `will.NAME` of the order. */
/* clang-format off */
#define ALL_VERBS(X) \
    X(MOVE, "move", 1, SLOT_MOVE, UNIT(" move", ROUTE(" ", NEEDED), BY_ROAD)) \
    X(RUN, "run", 1, SLOT_MOVE, UNIT(" run", ROUTE(" ", NEEDED), BY_ROAD)) \
    X(FORCE_MARCH, "force-march", 1, SLOT_MOVE, UNIT(" force-march", ROUTE(" ", NEEDED), BY_ROAD)) \
    X(DIG_IN, "dig-in", 1, SLOT_MOVE, BARE(" dig in")) \
    X(HOLD, "hold", 1, SLOT_MOVE, BARE(" hold")) \
    X(RALLY, "rally", 1, SLOT_MOVE, BARE(" rally")) \
    X(ENTER, "enter", 1, SLOT_MOVE, UNIT(" enter", TARGET(" ", NEEDED, GROUND))) \
    X(LEAVE, "leave", 1, SLOT_MOVE, UNIT(" leave", TARGET(" ", OPTIONAL, GROUND), COMPASS(OPTIONAL))) \
    X(BREAK_OFF, "break-off", 1, SLOT_MOVE, BARE(" break off")) \
    X(WITHDRAW, "withdraw", 1, SLOT_MOVE, BARE(" withdraw")) \
    X(FORM, "form", 1, SLOT_FORM, UNIT(" form", WORD(PART_FORMATION))) \
    X(MOUNT, "mount", 1, SLOT_TRANSPORT, UNIT(" mount", TARGET(" ", NEEDED, UNITS))) \
    X(DISMOUNT, "dismount", 1, SLOT_TRANSPORT, BARE(" dismount")) \
    X(TAKE_TREASURE, "take-treasure", 1, SLOT_TREASURE, BARE(" take treasure")) \
    X(FIRE_AT, "fire-at", 1, SLOT_FIRE, UNIT(" fire at", TARGETS(" else ", TROOPS | GROUND))) \
    X(FIRE_AT_WILL, "fire-at-will", 1, SLOT_FIRE, BARE(" fire at will")) \
    X(HOLD_FIRE, "hold-fire", 1, SLOT_FIRE, BARE(" hold fire")) \
    X(ASSAULT, "assault", 1, SLOT_ASSAULT, \
      UNIT(" assault", TARGET(" ", NEEDED, TROOPS | GROUND), COMPASS(OPTIONAL))) \
    X(CHARGE, "charge", 1, SLOT_ASSAULT, \
      UNIT(" charge", TARGET(" ", NEEDED, TROOPS | GROUND), ROUTE(" via ", OPTIONAL))) \
    X(WHEN_BREAK_OFF, "when-break-off", 1, SLOT_WHEN, BARE(" when assaulted break off")) \
    X(WHEN_COUNTER, "when-counter", 1, SLOT_WHEN, \
      UNIT(" when assaulted counter", NUMBER(" while ", " stands"))) \
    X(AFTER_BREAK_THROUGH, "after-break-through", 1, SLOT_AFTER, BARE(" after winning break through")) \
    X(AFTER_BREAK_THROUGH_TO, "after-break-through-to", 2, SLOT_AFTER, \
      UNIT(" after winning break through to", TARGET(" ", NEEDED, TROOPS | GROUND))) \
    X(AFTER_CONSOLIDATE, "after-consolidate", 1, SLOT_AFTER, \
      UNIT(" after winning consolidate", PLACE(OPTIONAL))) \
    X(LEAD, "lead", 1, SLOT_LEAD, UNIT(" lead", TARGET(" ", NEEDED, STAND_TYPES))) \
    X(DEPLOY, "deploy", 1, SLOT_PLACING, UNIT(" deploy", PLACE(NEEDED))) \
    X(RESERVE, "reserve", 1, SLOT_PLACING, UNIT(" reserve", TARGET(" by ", OPTIONAL, GROUND))) \
    X(REDEPLOY, "redeploy", 1, SLOT_PLACING, UNIT(" redeploy", PLACE(NEEDED))) \
    X(RESTORE, "restore", 1, SLOT_PLACING, UNIT(" restore", PLACE(NEEDED))) \
    X(SHIFT, "shift", 1, SLOT_PLACING, THING("shift ", GROUND, " to", PLACE(NEEDED))) \
    X(PLACE_OBJECTIVE, "place-objective", 1, SLOT_PLACING, \
      THING("place objective ", OBJECTIVES, " at", PLACE(NEEDED))) \
    X(EDGE, "edge", 1, SLOT_EDGE, SEAT("edge", COMPASS(NEEDED))) \
    X(PLACE_WORKS, "place-works", 1, SLOT_WORKS, SEAT("place", WORD(PART_WORKS), PLACE_OR_LINE)) \
    X(RESERVES, "reserves", 1, SLOT_RESERVES, SEAT("reserves", TARGETS(", ", UNITS))) \
    X(FACE, "face", 2, SLOT_FACE, UNIT(" face", COMPASS(NEEDED))) \
    X(FACE_PLACE, "face-place", 2, SLOT_FACE, UNIT(" face", PLACE(NEEDED))) \
    X(FACE_UNIT, "face-unit", 2, SLOT_FACE, UNIT(" face", TARGET(" ", NEEDED, TROOPS))) \
    X(SMOKE, "smoke", 2, SLOT_FIRE, UNIT(" smoke", PLACE(NEEDED))) \
    X(OVERWATCH, "overwatch", 2, SLOT_FIRE, BARE(" overwatch")) \
    X(PREFER, "prefer", 2, SLOT_PREFER, UNIT(" prefer", WORD(PART_CLASS))) \
    X(PREFER_ANY, "prefer-any", 2, SLOT_PREFER, BARE(" prefer any")) \
    X(FIRE_AT_PLACE, "fire-at-place", 2, SLOT_FIRE, UNIT(" fire at", PLACE(NEEDED))) \
    X(ON_CONTACT_HALT, "on-contact-halt", 2, SLOT_CONTACT, BARE(" on contact halt")) \
    X(ON_CONTACT_PRESS_ON, "on-contact-press-on", 2, SLOT_CONTACT, BARE(" on contact press on"))
/* clang-format on */

enum order_kind {
#define X(constant, name, since, slot, text) ORDER_##constant,
    ALL_VERBS(X)
#undef X
        ORDER_KIND_COUNT
};

/* A subject has one order in each slot, and a later mail replaces only those named. */
enum slot {
    SLOT_MOVE,
    SLOT_FIRE,
    SLOT_ASSAULT,
    SLOT_FORM,
    SLOT_TRANSPORT,
    SLOT_TREASURE,
    SLOT_WHEN,
    SLOT_AFTER,
    SLOT_LEAD,
    SLOT_PLACING,
    SLOT_EDGE,
    SLOT_WORKS, /* holds many; a later mail's replace all that seat's earlier ones */
    SLOT_RESERVES,
    SLOT_FACE,
    SLOT_PREFER,
    SLOT_CONTACT,
    SLOT_COUNT
};

/* The members of struct order that a verb may fill. */
enum order_part {
    PART_NONE,
    PART_PLACES,
    PART_TARGETS,
    PART_BY_ROAD,
    PART_COMPASS,
    PART_FORMATION,
    PART_CLASS,
    PART_WORKS,
    PART_NUMBER,
};

/* Written as `lead`, then its items with `joiner` between them, then `tail`. */
struct verb_piece {
    enum order_part part;
    const char *lead;
    bool optional;
    int32_t most;       /* items */
    const char *joiner; /* NULL if it has just one */
    uint32_t kinds;     /* what its targets may be, a bit for each ref_kind */
    const char *tail;   /* may be NULL */
};

enum { VERB_PIECES = 2 };

/* Written as `opening`, the subject if it has one, `words`, and the pieces. */
struct verb {
    const char *name;
    int32_t since;
    enum slot slot;
    const char *opening;
    uint32_t subjects; /* a bit for each ref_kind; 0 if the order is its seat's */
    const char *words;
    struct verb_piece pieces[VERB_PIECES];
};

const struct verb *verb_of(enum order_kind kind);
enum slot order_slot(enum order_kind kind);
bool verb_exists(enum order_kind kind, int32_t revision);
bool verb_is_for_units(enum order_kind kind);

/* Whether no order of the verb is whole without that part. */
bool verb_needs(enum order_kind kind, enum order_part part);

#endif

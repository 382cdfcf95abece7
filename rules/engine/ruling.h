/* A take-back, or what the host changes by hand. Either is a turn of the ledger, but
 * neither side's, and rolls no dice. */
#ifndef RULES_ENGINE_RULING_H
#define RULES_ENGINE_RULING_H

#include "rules/turn/turn.h"

enum { LIMIT_RULING_CHANGES = 100, LIMIT_RULING_POINTS = 1000 };

enum change_kind {
    CHANGE_MOVE,    /* a unit or a marker, to `at` */
    CHANGE_REMOVE,  /* `count` stands of a unit, of the `type` if there is one */
    CHANGE_RESTORE, /* likewise */
    CHANGE_SET,     /* a unit's `status` */
    CHANGE_CLEAR,
    CHANGE_SCORE, /* of a side, by `count` */
    CHANGE_KIND_COUNT
};

struct change {
    enum change_kind kind;
    struct ref subject; /* in the true game's numbering */
    struct point at;
    int32_t count;
    struct ref type;
    int32_t status; /* its place in status_words */
};

struct ruling {
    int32_t taken_back; /* the first turn undone; if not 0, the rest is empty */
    struct change *changes;
    int32_t change_count;
    bool ends_game;
    int32_t winner; /* a side, or NONE for a draw */
    const char *reason;
};

/* Why one of a ruling's changes cannot be made. */
struct ruling_refusal {
    const char *cause; /* a clause for the host; NULL if all can */
    int32_t change;
    struct verdict place; /* what is wrong with the place, if that is the cause */
};

/* Stops at the first refusal, which leaves the turn unfit to finish. For a take-back,
 * the turn's game must be the one that play returns to. */
struct ruling_refusal ruling_apply(struct turn *turn, const struct ruling *ruling);

#endif

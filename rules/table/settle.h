/* Gives each stand of a unit the place that it wishes for, or the nearest that will do.
 * For formation.c and walk.c. */
#ifndef RULES_TABLE_SETTLE_H
#define RULES_TABLE_SETTLE_H

#include "rules/table/formation.h"

struct settling {
    const struct board *board;
    struct ref subject;
    struct room room;
    struct ref skirts;    /* an enemy that it may pass near, but not halt near */
    struct ref bound_for; /* an enemy that it halts at, whether or not it blocks */
    bool flies;
    bool shuns_all; /* keeps off even those enemies that do not block it */
    int32_t marker_keep_off;
    uint32_t barred;   /* kinds of ground that a stand may not stand on */
    uint32_t shunned;  /* the same, unless it starts on such ground */
    uint32_t barriers; /* kinds that it may not cross */
    const struct point *wishes;
    const struct point *starts; /* NULL for stands that come from off the table */
    int32_t allowance;          /* from its start */
    bool anchored;              /* the first stand has its wish, come what may */
    bool astride_wire;          /* no stand crosses a barrier by following another */
    bool keeps_gaps;            /* a wish need not be near another stand */
};

/* With what the subject's nature and `room` say, and no wishes. */
struct settling settling_for(const struct board *board, struct ref subject,
                             const struct room *room);

/* Whether an enemy stand, or any enemy marker, stops the subject and keeps it off. One
 * that does not is in the way only as a friend is. */
bool settling_heeds(const struct settling *settling, int32_t stand);
bool settling_heeds_markers(const struct settling *settling);

/* How far it keeps from an enemy stand that it heeds: no wide berth for the unseen. */
int32_t settling_keep_off(const struct settling *settling, int32_t stand);

/* Why a stand may not stand there, leaving the subject's others aside. One with a
 * `start` may stay as near to an enemy as it was. */
struct verdict settling_refusal(const struct settling *settling, struct point at,
                                const struct point *start);

/* Fills in the places of a layout that has its centre and count. False if some stand
 * finds no room. */
bool settle(const struct settling *settling, struct layout *layout);

#endif

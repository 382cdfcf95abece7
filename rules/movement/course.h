/* How far along a route a walker's centre gets. For walk.c and advance.c. */
#ifndef RULES_MOVEMENT_COURSE_H
#define RULES_MOVEMENT_COURSE_H

#include "rules/movement/walk.h"
#include "rules/table/settle.h"

/* Some stand first meets a piece of wire when the centre has gone so far. */
struct snag {
    int32_t piece;
    int32_t distance;
};

struct course {
    struct path route;
    int32_t length;
    int32_t spent;       /* of the allowance, once the ground has been heeded */
    struct verdict stop; /* what ends it there, if not the allowance or the route */
    struct ref risk;     /* the first piece crossed by a skill check */
    uint32_t crossed;    /* the kinds of all such */
    struct snag *snags;  /* nearest first */
    int32_t snag_count;
    bool astride_wire; /* some lies between a stand and the centre, at the start */
};

/* Shortens a course to where the first of `count` stands, moving abreast of the centre
 * from `settling->starts`, meets an enemy stand or marker. */
void course_heed_enemies(struct course *course, const struct settling *settling,
                         int32_t count);

/* Shortens a course to what the table, the terrain and the allowance permit, if the
 * first `passes` skill checks are passed and the next is failed. */
void course_heed_ground(struct course *course, const struct board *board,
                        const struct walk *walk, int32_t passes);

/* Before that: finds the wire that any stand, from its start, would meet on the course.
 */
void course_find_wire(struct arena *arena, struct course *course,
                      const struct board *board, struct ref subject,
                      struct path starts);

/* The kinds of terrain that a subject crosses only by a skill check. */
uint32_t course_risky_kinds(const struct board *board, struct ref subject);

#endif

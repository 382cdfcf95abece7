/* The mover: takes a unit or a marker along a path as far as it can legally go. */
#ifndef RULES_MOVEMENT_WALK_H
#define RULES_MOVEMENT_WALK_H

#include "rules/table/placing.h"
#include "rules/turn/turn.h"

/* A report rounds to this, so anything less is no move. */
enum { LEAST_MOVE = INCH / 10 };

struct walk {
    struct ref subject; /* a unit or a marker, on the table */
    struct path places; /* waypoints for its centre, without the start */
    bool by_road;
    int32_t allowance; /* difficult ground uses it up twice as fast */
    /* How near it may come to enemy stands: 0 for the usual 2 inches, STAND_SPACING to
     * make contact. One that starts nearer may leave, but go no nearer. */
    int32_t keep_off;
    bool halts_on_contact; /* with an enemy that its side did not know was there */
    int32_t halt_after;    /* a distance, or 0 */
    bool marching;  /* keeps off markers as far as stands, and off difficult ground */
    bool road_only; /* stops where its centre would leave the road */
    bool leaves_table; /* reaching the edge with move to spare is REASON_LEFT_TABLE */
    bool re_forms;     /* takes up its formation, even at the cost of distance */
    bool keeps_shape;  /* its stands keep their places about the centre */
    struct ref
        bound_for; /* an enemy that it means to reach: stopping there needs no reason */
    struct ref skirts; /* a garrison that it is going round, and may pass near */
    enum reason
        told_as; /* the outcome of its move event; REASON_NONE for a plain one */
};

struct walked {
    struct path path; /* of its centre, from where it stood: one point at least */
    int32_t distance;
    struct path rest; /* the waypoints that it has not reached */
    /* Why it fell short, other than by using up its allowance. The target is the enemy,
     * marker or terrain in the way. */
    struct verdict stop;
    bool moved;       /* some stand did */
    bool straggles;   /* some stand ran out of move well short of its place */
    struct ref risk;  /* the first wire or cliff that needs a check, or nothing */
    struct ref mines; /* the first minefield entered, or nothing; only from walk_take */
    struct layout layout;
};

/* Changes nothing, and takes every skill check on the way as passed. */
void walk_plan(struct arena *arena, const struct board *board, const struct walk *walk,
               struct walked *walked);

/* Rolls for wire and cliffs, moves it, tells of it, and has any marker that stopped it
 * detected. A unit that moved loses its foxholes, is no longer gone to ground, and has
 * `conduct.moved`. One that reached REASON_LEFT_TABLE is the caller's to remove. */
void walk_take(struct turn *turn, const struct walk *walk, struct walked *walked);

/* Whether the mission halves its speed and forbids it to force march. */
bool unit_is_pillbox(const struct board *board, int32_t unit);

/* A unit's move this turn, after the rulebook and the mission have had their say. */
int32_t walk_allowance(const struct board *board, int32_t unit);

/* The most that running adds to it. */
int32_t walk_longest_run(const struct board *board, int32_t unit);

/* Where its centre must go to bring its nearest stand onto `place`, or nearest pair of
 * stands together with `other`'s. */
struct point walk_aim(const struct board *board, int32_t unit, struct point place);
struct point walk_aim_at_unit(const struct board *board, int32_t unit, int32_t other);

/* Fills in `walk->places` to flee along `heading`, a direction of any length: straight
 * if the way is open, or else at the slant that gains most ground that way. */
void walk_heading(struct arena *arena, const struct board *board, struct walk *walk,
                  struct point heading);

#endif

/* Keeps each knower's contacts in step with the stands in its view, and tells it what
 * has come into sight and gone out of it. All do nothing in an open game or a trial. */
#ifndef RULES_TURN_CONTACTS_H
#define RULES_TURN_CONTACTS_H

#include "rules/turn/turn.h"
#include "rules/turn/vigil.h"

/* Everyone looks round. Nobody does until the battle has begun. */
void contacts_look(struct turn *turn);

/* The same, once a unit has been lifted to a new place. Whoever sees it there knows the
 * place, however near the old one, and is told of no walk. */
void contacts_look_after_placing(struct turn *turn, int32_t placed);

/* The last look of a turn, after the spotting rolls for the next. */
void contacts_end_turn(struct turn *turn);

/* Brings the contacts of the units that a mover has sighted up to date with their
 * stands' `in_view`. */
void contacts_report(struct turn *turn, int32_t mover, struct index_list units);

/* Shows a knower some stands of one unit, until the next look. */
void contacts_show(struct turn *turn, int32_t knower, struct index_list stands);

/* Shows everyone the whole of a unit that fights hand to hand. */
void contacts_show_fighter(struct turn *turn, int32_t unit);

/* For a unit that fires: whoever has a line of sight needs no roll. */
void contacts_give_away(struct turn *turn, int32_t unit);

/* What the knower now has in view of a unit whose stands are at `places`, which go by
 * stand from its first. NULL means where they are. */
struct seen_part {
    int32_t stands;
    struct point at;
};
struct seen_part contact_sight(const struct board *board, int32_t knower, int32_t unit,
                               const struct point *places);

/* Remembers that sight, and numbers the contact if it is new. The event is what to tell
 * of it, if the unit was not in view before. */
struct event contact_note(struct turn *turn, int32_t knower, int32_t unit,
                          struct seen_part sight);

struct event event_seen_moving(struct arena *arena, int32_t unit, struct point from,
                               struct seen_part to, enum reason outcome);

/* Call before a stand loses a man. */
void contacts_note_kill(struct turn *turn, int32_t stand);

#endif

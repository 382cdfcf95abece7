/* A turn in the middle of being resolved: what its steps share.  */
#ifndef RULES_TURN_TURN_H
#define RULES_TURN_TURN_H

#include "rules/view/view.h"

/* What an order would do, as a trial finds. */
struct outlook {
    struct verdict refusal; /* the board already forbids it */
    struct verdict caution; /* it is allowed, but will or may fall short */
    struct path path;       /* where its centre goes this turn, from where it stands */
    int32_t distance;
    struct path rest; /* the waypoints that are left for later turns */
    int32_t pace;     /* its move in this one */
    bool goes_on;     /* into later turns */
    bool uncertain;   /* dice decide how far; `path` is the farthest */
};

/* What a unit was told and has done. Starts each turn as zero. */
struct conduct {
    const struct order *orders[SLOT_COUNT];
    bool moved;
    bool ran;
    bool force_marched;
    bool dug;
    bool fired;
    bool cannot_assault;
    struct turn_combat combat;
};

/* A stand has entered a minefield, and has yet to be rolled for. */
struct tread {
    int32_t stand;
    int32_t piece;
};

struct turn {
    struct arena *arena;
    struct arena *scratch; /* for what its result does not keep; may be `arena` */
    struct game *game;
    struct board *board;
    int32_t side;
    enum step step;
    struct order_list
        orders; /* those that passed their checks, in the order they run */
    bool time_up;
    struct conduct *conduct;            /* by unit */
    const struct order **marker_orders; /* by marker: to move or hold, or NULL */
    struct tread *treads;
    int32_t tread_count;
    const struct dice *dice;
    struct event_list events;
    int32_t event_room;
    struct roll_list rolls[STREAM_COUNT];
    int32_t rolls_told;
    struct vigil *vigil; /* NULL in an open game, and in a trial */
    const char *fault;   /* once set, every loop on the dice must end */
    /* Set only in a trial, which plays a view's orders for their outlooks. Its dice
     * all give their highest, and the enemy's secrets are blank. */
    struct outlook *outlooks; /* one for each order given to turn_admit */
    const int32_t *given_as;  /* for each of `orders`, its place among those given */
};

typedef void order_runner(struct turn *turn, const struct order *order);

/* Starts a turn on `game`, which it changes, for the side to move. */
struct turn turn_begin(struct arena *arena, struct game *game, const struct dice *dice);

/* The same, with a `scratch` of its own, which then holds its events and rolls. */
struct turn turn_begin_with(struct arena *arena, struct arena *scratch,
                            struct game *game, const struct dice *dice);

/* Makes room for that many events at once, which spares copying them as they come. */
void turn_expect_events(struct turn *turn, int32_t count);

/* The turn so far, on a copy of its game, to be played on apart from it. */
struct turn turn_copy(struct arena *arena, const struct turn *turn);

/* For one of `turn->orders` that turns out to be impossible: tells its side why, and
 * in a trial makes that the order's refusal, or with turn_falls_short its caution. */
void turn_refuse(struct turn *turn, const struct order *order, struct verdict verdict);
void turn_falls_short(struct turn *turn, const struct order *order,
                      struct verdict verdict);

/* Where a trial notes what one of `turn->orders` does. NULL in a real turn. */
struct outlook *turn_outlook(struct turn *turn, const struct order *order);

/* In a double-blind game a die is open only if both sides know of it, whatever stream
 * is asked for. Set this while both watch the dice that are thrown. */
void turn_roll_openly(struct turn *turn, bool openly);

/* Rolls and records one die; `roll` gives all but its number and value, and no `sides`
 * means six. Never call it twice in one expression: C leaves their order open. */
int32_t turn_roll(struct turn *turn, enum stream stream, struct roll roll);

/* An open die for a unit, which passes on `need` or more. */
bool turn_test(struct turn *turn, enum purpose purpose, int32_t unit, int32_t need);

/* An open die that `side` wants high. */
int32_t turn_roll_high(struct turn *turn, enum purpose purpose, struct ref who,
                       int32_t side);

/* An event with VERDICT_FIELDS. */
struct event verdict_event(enum event_kind kind, struct ref unit,
                           struct verdict verdict);

/* Tells everyone, with the open rolls made since the last such event. In a double-blind
 * game, witness.c decides who hears what. */
void turn_tell(struct turn *turn, struct event event);
void turn_tell_side(struct turn *turn, int32_t side, struct event event);
int32_t turn_rolls_to_tell(const struct turn *turn);

/* For a unit that has stepped out of a vehicle or a building: each stand that is now on
 * mines has entered them. */
void turn_note_landing(struct turn *turn, int32_t unit);

/* Call once a unit's presence has become PRESENCE_DESTROYED, however that came about.
 */
void turn_unit_destroyed(struct turn *turn, int32_t unit);

#endif

/* Writes the way round what blocks an order into the order, as waypoints. The engine
 * only ever walks straight lines, so this serves games of every revision. */
#ifndef RULES_ADVICE_ORDER_WAYS_H
#define RULES_ADVICE_ORDER_WAYS_H

#include "rules/advice/way.h"
#include "rules/engine/check.h"

/* For the orders of one message. */
struct guide {
    const struct view *view;
    struct way_finder finder;
    int64_t road_work;       /* left, of what a side may ask for in a turn */
    int32_t unguided;        /* orders left as they were typed, for want of work */
    int32_t entries_put_off; /* `enter` orders that have become moves */
};

struct guide guide_begin(struct arena *arena, const struct view *view);

/* Drops from `earlier` the approaches that were added for assaults which `fresh`
 * replaces, and charges the guide with the road-finding of what stays. */
void guide_review(struct guide *guide, struct order_list *earlier,
                  struct order_list fresh);

/* Finds the way for a move or a charge, or says why there is none. */
struct verdict guide_order(struct guide *guide, struct order *order);

/* `all` is legal, and `fresh` is its new part. Gives `all` with a move before each
 * fresh assault whose approach is blocked, and a move in place of each such `enter`. */
struct order_list guide_approaches(struct guide *guide, struct order_list all,
                                   struct order_list fresh);

/* For the odds of an attack or move that is not ordered: gives it the way that it would
 * get, and returns `pending` with any approach. */
struct order_list guide_attack(struct guide *guide, struct order_list pending,
                               struct order *attack);

/* The whole of a move that a trial has begun. */
struct itinerary {
    struct path turns; /* every place at which it turns, without its ends */
    int32_t length;
    int32_t turn_count;  /* game turns; 0 if it never arrives */
    bool is_least;       /* dice or the enemy may well make it longer */
    struct verdict stop; /* what ends it short in a later turn */
    struct ref mines;    /* the first minefield entered in a later turn, or nothing */
};

struct itinerary itinerary_of(struct guide *guide, const struct order *order,
                              const struct outlook *outlook);

/* The first minefield on what is left of a unit's move from an earlier turn. */
struct ref journey_mines(struct arena *arena, const struct view *view, int32_t unit);

#endif

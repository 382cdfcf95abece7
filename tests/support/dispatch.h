/* A game played from typed orders with seeded dice, and the facts that a referee would
 * add, for the tests of what players read. */
#ifndef TESTS_SUPPORT_DISPATCH_H
#define TESTS_SUPPORT_DISPATCH_H

#include "daemon/report/letter.h"
#include "rules/model/scratch_dice.h"
#include "daemon/report/map/scene.h"

#define DISPATCH_TOKEN "token-of-the-test"

struct dispatch {
    struct wording wording;
    const struct scenario *scenario;
    struct scratch_dice dice;
    struct resolution latest;
    struct report_facts facts;
};

/* `scenario` is a shipped name or a path. */
struct dispatch *dispatch_begin(struct arena *arena, const char *scenario,
                                uint64_t seed);
struct dispatch *dispatch_begin_text(struct arena *arena, const char *text,
                                     uint64_t seed);

/* Red and blue have `pairs` units each, up to 300, and each has an enemy in range. */
struct dispatch *dispatch_firing_lines(struct arena *arena, int pairs);

/* The first seat of the side to move. */
int32_t dispatch_mover(const struct dispatch *dispatch);

/* Legal orders for that side. */
struct order_list dispatch_random_orders(struct dispatch *dispatch);

void dispatch_resolve(struct dispatch *dispatch, struct order_list orders);

/* The same for typed orders. Fails the test if a line cannot be read. */
void dispatch_play(struct dispatch *dispatch, const char *typed);

/* The seat NONE is the public. */
const struct view *dispatch_view(const struct dispatch *dispatch, int32_t seat);
struct bytes dispatch_report(const struct dispatch *dispatch, int32_t seat,
                             enum format format);

/* The answer to `typed` from a seat with no orders yet. It changes nothing. */
struct letter dispatch_receipt(const struct dispatch *dispatch, int32_t seat,
                               const char *typed);

/* Each run of white space becomes one space, so that wrapping does not matter. */
const char *unwrapped(struct arena *arena, const char *text);

static inline struct scene *scene_of_turn(const struct wording *wording,
                                          const struct view *view)
{
    return scene_of_turns(wording, view, view->game.board.turn);
}

#endif

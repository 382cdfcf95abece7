/* The ways in which fieldpost can play a side. */
#ifndef DAEMON_BOT_POLICY_H
#define DAEMON_BOT_POLICY_H

#include "rules/view/view.h"

enum policy {
    POLICY_BOT,    /* the built-in opponent */
    POLICY_PLAIN,  /* walk to the nearest objective, and fire at will */
    POLICY_RANDOM, /* random legal orders */
    POLICY_IDLE,   /* `ready` alone */
    POLICY_DIG,    /* dig in, and fire at will once dug in */
    POLICY_BYPASS, /* the opponent, but it leaves the enemy's garrisons alone */
    POLICY_COUNT
};

/* By constant, and closed by NULL. */
extern const char *const policy_words[];

/* Orders for the whole of the view's side, all of which the check accepts. */
struct order_list policy_orders(struct arena *arena, const struct view *view,
                                enum policy policy, uint64_t seed);

#endif

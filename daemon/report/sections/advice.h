/* What units could attack, what they see, and the ways that they will go, in words. */
#ifndef DAEMON_REPORT_SECTIONS_ADVICE_H
#define DAEMON_REPORT_SECTIONS_ADVICE_H

#include "daemon/report/sections/report_draft.h"
#include "rules/advice/order_ways.h"
#include "rules/advice/targets.h"

/* Adds nothing outside the battle, or for the public. */
void section_targets(const struct report_draft *draft);

/* The answer to `see`. `picture` is the address of its map, or NULL. */
void section_lookout(const struct report_draft *draft, const struct lookout *lookout,
                     const char *picture);

/* One item: what a pending order will do. */
void section_order(const struct report_draft *draft, struct guide *guide,
                   const struct order *order, const struct outlook *outlook);

/* The turns that a move takes, in both senses; NULL if it is short and straight. */
const char *say_itinerary(const struct report_draft *draft,
                          const struct itinerary *itinerary);

#endif

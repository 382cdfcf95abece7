/* The lines of a message that are not orders to units: delegation, absence and
 * the like. Most are welcome at any time, from either side. */
#ifndef DAEMON_REFEREE_PLAY_REQUESTS_H
#define DAEMON_REFEREE_PLAY_REQUESTS_H

#include "daemon/referee/play/orders.h"
#include "daemon/report/sections/receipt.h"

/* Carries them out, and answers each with a note or a refusal. */
void requests_apply(struct loaded_game *loaded, const struct writing *writing,
                    struct receipt *receipt);

/* Answers the `odds` lines, given the orders that the message left pending. */
void requests_answer_odds(const struct wording *wording, const struct view *view,
                          struct order_list pending, struct receipt *receipt);

#endif

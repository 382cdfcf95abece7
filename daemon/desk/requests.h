/* The lines of a mail that are not orders to units: chat, delegation, absence and the
 * like. Most are welcome at any time, from either side. */
#ifndef DAEMON_DESK_REQUESTS_H
#define DAEMON_DESK_REQUESTS_H

#include "daemon/desk/sitting.h"
#include "daemon/report/receipt.h"

/* Carries them out, and answers each with a note or a refusal. */
void requests_apply(struct sitting *sitting, int32_t seat, struct receipt *receipt);

/* Answers the `odds` lines, given the orders that the mail left pending. */
void requests_answer_odds(const struct voice *voice, const struct view *view,
                          struct order_list pending, struct receipt *receipt);

#endif

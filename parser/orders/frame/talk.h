/* Words that can be left out of an order, since they could not change it. None of these
 * takes a word that doubts, denies, delays or sets a condition. */
#ifndef PARSER_ORDERS_FRAME_TALK_H
#define PARSER_ORDERS_FRAME_TALK_H

#include "parser/orders/grammar/reading.h"

/* Whether the word here is such a one. */
bool talk_is_doubt(const struct reading *reading);

/* Whether it may be a slip for a name, or the start of one. */
bool talk_is_like_a_name(const struct reading *reading);

/* One word that is no name. */
bool talk_take_word(struct reading *reading);

/* The same, if it means nothing here and is no slip for a name. */
bool talk_take_strange(struct reading *reading);

/* A slip that only one word of the orders is near, and no name: gives the word. */
const char *talk_take_slip(struct reading *reading);

/* "Bravely" is taken, but "rarely" and "shortly" weigh. */
bool talk_is_weighty_adverb(const struct reading *reading);
bool talk_take_adverb(struct reading *reading);

/* A clause that neither gives an order nor points anywhere, after an order or before.
 */
bool talk_take_remark(struct reading *reading);
bool talk_take_preamble(struct reading *reading);

/* The rest of a clause that says what an order is for, which may name anything. */
bool talk_take_aim(struct reading *reading);

#endif

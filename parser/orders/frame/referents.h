/* Units that are meant without being named. Each gives their names, or else NULL. */
#ifndef PARSER_ORDERS_FRAME_REFERENTS_H
#define PARSER_ORDERS_FRAME_REFERENTS_H

#include "parser/orders/grammar/reading.h"

/* "They": the units of the order just before. It takes no tokens. */
const char *referent_last(const struct reading *reading);

/* "Both platoons", "all three battalions": the one kind of which there are so many. */
const char *referent_take_counted(struct reading *reading);

/* "The convoy", "the whole company", or the name of the side: all the seat's units. */
bool referent_take_whole(struct reading *reading);

/* "The infantry in the wood", "the enemy on the bridge", where only one fits. */
const char *referent_take_located(struct reading *reading);

/* "The MG platoon", "the unit with the mortar", where only one has such a stand. */
const char *referent_take_holder(struct reading *reading);

/* A landmark by the last word of its name, "ford" for "Cattle Ford", if no other has
 * it.
 */
const char *referent_take_noun(struct reading *reading);

/* An enemy by its name or its kind: "those Paks", "his tanks". */
bool referent_take_foe(struct reading *reading);

#endif

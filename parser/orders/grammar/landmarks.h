/* Places given by way of something else: "behind the Copse", "6 east of Bridge". */
#ifndef PARSER_ORDERS_GRAMMAR_LANDMARKS_H
#define PARSER_ORDERS_GRAMMAR_LANDMARKS_H

#include "parser/orders/grammar/bearings.h"

/* What a name stands for, or a word such as "the hill" where there is only one, or one
 * is far the nearest. It takes the noun of "Beacon hill" too. Nothing is taken if it
 * gives REF_NOTHING. */
struct ref landmark_take(struct reading *reading, uint32_t kinds);

/* "The Paks in the wood": the name has said enough. */
void landmark_skip_whereabouts(struct reading *reading);

/* The kind that a word such as "woods" names here, or TERRAIN_KIND_COUNT. */
enum terrain_kind landmark_kind(const struct reading *reading);

/* NULL if there is none of the kind. */
const struct terrain *landmark_nearest(const struct reading *reading,
                                       enum terrain_kind kind, struct point from);

/* The middle of a thing, or the point of a line nearest `from`, which may be NULL.
 * False if it is not on the table. */
bool landmark_place(const struct reading *reading, struct ref ref,
                    const struct point *from, struct point *place);

/* Whether the unit is in an area, or close by a line or an objective. */
bool landmark_has(const struct reading *reading, struct ref landmark, struct ref unit);

/* Takes a place that lies some way from `from` or from a landmark, or else nothing. The
 * place may be off the table only if the player gave the distance. */
bool landmark_take_relative(struct reading *reading, const struct point *from,
                            struct point *place);

#endif

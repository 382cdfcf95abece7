/* A side's set-up, reserve and fortune orders while they are being judged. A default is
 * an order too, put through the same judge, so it is always legal and can be shown. */
#ifndef RULES_SET_UP_ORDER_BATCH_H
#define RULES_SET_UP_ORDER_BATCH_H

#include "rules/set_up/flaw.h"
#include "rules/set_up/region.h"
#include "rules/table/formation.h"
#include "rules/turn/target.h"
#include "rules/turn/turn.h"

/* Places `step` apart, by row and column from the south-west corner. */
struct place_grid {
    int32_t step;
    int32_t columns;
    int32_t rows;
    bool *is_legal;
    struct verdict refusal; /* of one of the rest */
};

struct order_batch {
    struct turn *turn;
    struct board *board;
    int32_t side;
    struct order_list orders;
    struct verdict *refusals;
    bool *judged;
    int32_t shifts;
    int32_t works_placed[WORKS_COUNT];
    struct order_list defaults; /* what was done unbidden */
    struct flaw flaw;           /* a default that found no room */
    /* If set, the last order is not carried out, but judged at each of these places. */
    struct place_grid *survey;
    bool only_asks; /* terrain is then neither shifted nor built */
};

/* Carries out an order, or says why not and changes nothing. */
typedef struct verdict (*judge)(struct order_batch *batch, const struct order *order);

struct order_batch order_batch_open(struct turn *turn, int32_t side,
                                    struct order_list orders, struct verdict *refusals);

/* Judges the orders of one kind and kind of subject, as written. */
void order_batch_judge(struct order_batch *batch, enum order_kind kind,
                       enum ref_kind subject, judge apply);

/* Tries an order that nobody gave, and keeps it among the defaults if it is done. */
bool order_batch_default(struct order_batch *batch, struct order order, judge apply);

/* The same, at the nearest round-numbered place to `wish` in `box` that will do. */
bool order_batch_seek(struct order_batch *batch, struct order order, struct box box,
                      struct point wish, judge apply);

struct order order_for_unit(const struct board *board, enum order_kind kind,
                            int32_t unit);
struct order order_for_side(const struct order_batch *batch, enum order_kind kind);

/* Refuses an order that is not from the side's first seat. */
struct verdict order_batch_first_seat(const struct order_batch *batch,
                                      const struct order *order);

/* Where something may be set down: in a region, and more than `clearance` from the
 * enemy (0 for the usual distance). `outside` is the refusal for a place beyond the
 * region. */
struct placement_area {
    struct region region;
    int32_t clearance;
    enum reason outside;
};

/* Puts a unit or a marker there, or says why not. Tells no one. */
struct verdict placement_take(struct board *board, struct ref subject, struct point at,
                              const struct placement_area *area);

static inline struct ref side_ref(int32_t side)
{
    return ref_to(REF_SIDE, side);
}

#endif

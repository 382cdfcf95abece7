/* A side's set-up, reserve and fortune orders while they are being judged. A default is
 * an order too, put through the same judge, so it is always legal and can be shown. */
#ifndef RULES_MISSIONS_DOCKET_H
#define RULES_MISSIONS_DOCKET_H

#include "rules/formation.h"
#include "rules/missions/region.h"
#include "rules/missions/viability.h"
#include "rules/target.h"
#include "rules/turn.h"

struct docket {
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
};

/* Carries out an order, or says why not and changes nothing. */
typedef struct verdict (*judge)(struct docket *docket, const struct order *order);

struct docket docket_open(struct turn *turn, int32_t side, struct order_list orders,
                          struct verdict *refusals);

/* Judges the orders of one kind and kind of subject, as written. */
void docket_judge(struct docket *docket, enum order_kind kind, enum ref_kind subject,
                  judge apply);

/* Tries an order that nobody gave, and keeps it among the defaults if it is done. */
bool docket_default(struct docket *docket, struct order order, judge apply);

/* The same, at the nearest round-numbered place to `wish` in `box` that will do. */
bool docket_seek(struct docket *docket, struct order order, struct box box,
                 struct point wish, judge apply);

struct order order_for_unit(const struct board *board, enum order_kind kind,
                            int32_t unit);
struct order order_for_side(const struct docket *docket, enum order_kind kind);

/* Refuses an order that is not from the side's first seat. */
struct verdict docket_first_seat(const struct docket *docket,
                                 const struct order *order);

/* Judges all that this turn has a place for, and does the defaults. */
void mission_play(struct docket *docket);

/* Where something may be set down: in a region, and more than `clearance` from the
 * enemy (0 for the usual distance). `outside` is the refusal for a place beyond the
 * region. */
struct berth {
    struct region region;
    int32_t clearance;
    enum reason outside;
};

/* Puts a unit or a marker there, or says why not. Tells no one. */
struct verdict berth_take(struct board *board, struct ref subject, struct point at,
                          const struct berth *berth);

static inline struct ref side_ref(int32_t side)
{
    return ref_to(REF_SIDE, side);
}

#endif

/* What set-up, reserves and the missions keep from turn to turn. Plain values only: a
 * game is copied flat. */
#ifndef RULES_MODEL_MISSION_STATE_H
#define RULES_MODEL_MISSION_STATE_H

#include "rules/base/ref.h"
#include "rules/model/mission_terms.h"

enum { TREASURE_HEAP_LIMIT = 16 };

struct treasure_heap {
    struct point at;
    int32_t count;
};

enum offer_kind { OFFER_NONE, OFFER_ADVICE, OFFER_LOST_PLATOON };

/* A fortune of war that waits for a side's next orders. */
struct offer {
    enum offer_kind kind;
    int32_t objective; /* the centre of its square */
};

/* Public. */
struct mission_state {
    int32_t first;        /* the side with the first turn: ambusher, or attacker */
    int32_t set_up_step;  /* the first that follows the coming turn's */
    uint32_t set_up_work; /* a bit for each `enum set_up_task` of the coming turn */
    uint32_t resigned;    /* a bit for each seat */
    bool plays_on;        /* past `turns-each`, until the time is up */
    bool time_up;
    int32_t works_left[SIDE_COUNT][WORKS_COUNT];
    int32_t points_replaced[SIDE_COUNT]; /* losses that have since come back */
    /* By the side that chooses, then by the side whose start step rolled it. */
    struct offer offers[SIDE_COUNT][SIDE_COUNT];
    struct ref fortune_at; /* the objective that the last start step's fortune hit */
    struct treasure_heap heaps[TREASURE_HEAP_LIMIT];
    int32_t heap_count;
    int32_t points_ruled[SIDE_COUNT]; /* added to the score by the host */
};

/* How a unit came to be where it is this turn, if not by moving. */
enum arrival {
    ARRIVAL_NONE,
    ARRIVAL_RESERVE,
    ARRIVAL_RETURN,
    ARRIVAL_REDEPLOYED,
    ARRIVAL_RESTORED
};

/* Public. */
struct unit_mission {
    int32_t treasures;
    struct ref road; /* that it will come on by */
    enum arrival arrival;
    bool was_destroyed;
    bool shelled;              /* it took losses in the start step of the coming turn */
    bool stays_out;            /* it declined to come back */
    bool eligible[SIDE_COUNT]; /* for each of its side's offers */
};

/* Known to the unit's side alone. All zero must mean "nothing said". */
struct unit_mission_secrets {
    int32_t reserve_rank; /* from 1 */
    bool crept;           /* its marker moved in its side's last turn */
};

#endif

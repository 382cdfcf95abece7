/* A campaign's battles and rules, and the lists that its places carry through them. */
#ifndef RULES_CAMPAIGN_CAMPAIGN_H
#define RULES_CAMPAIGN_CAMPAIGN_H

#include "rules/base/arena.h"
#include "rules/base/limits.h"
#include "rules/model/scenario.h"

enum { RETURN_DIE = 6, NEVER_RETURNS = RETURN_DIE + 1 };

struct campaign_side {
    const char *name;
    const char **places;
    int32_t place_count;
};

struct campaign_battle {
    const char *name;
    const char **scenarios; /* the first with a seat for every place is played */
    int32_t scenario_count;
    bool swaps_sides;
    int32_t worth; /* in victory points */
    /* Later battles, or NONE where the campaign ends. */
    int32_t after_win[SIDE_COUNT];
    int32_t after_draw;
    int32_t line; /* of its `scenario` */
};

enum battle_outcome { BATTLE_WON, BATTLE_DRAWN, BATTLE_LOST, BATTLE_OUTCOMES };

/* What a unit earns in one battle. */
struct experience_rules {
    int32_t survival;
    int32_t kill; /* for each enemy stand */
    int32_t objective;
    int32_t victory;
};

/* The experience that brings each grade, or 0 if none does. */
struct promotions {
    int32_t skill[GRADE_COUNT];
    int32_t motivation[GRADE_COUNT];
    int32_t rep[MOST_REP + 1];
};

struct campaign {
    const char *title;
    const char *briefing;
    struct campaign_side sides[SIDE_COUNT];
    struct campaign_battle *battles; /* it opens with the first */
    int32_t battle_count;
    int32_t list_limit; /* the most that a list may cost at the start; 0 is any */
    int32_t returns;    /* the least roll that brings a lost stand back */
    int32_t income[BATTLE_OUTCOMES];
    struct experience_rules experience;
    struct promotions promotions;
};

enum berth {
    BERTH_EMPTY, /* lost, or never raised */
    BERTH_FILLED,
    BERTH_BOUGHT /* since the last battle, and paid for */
};

/* No unit grows past what is listed, so a list that fits a table at full strength
 * always will. */
struct carried_unit {
    const char *name; /* without its seat's */
    const struct unit_profile *listed;
    enum berth *berths; /* one for each listed stand */
    int32_t experience;
};

struct carried_list {
    const char *place;
    int32_t side;       /* of the campaign */
    int32_t points;     /* to spend */
    int32_t experience; /* all that its units have earned, the fallen too */
    struct carried_unit *units;
    int32_t unit_count;
};

struct battle_result {
    int32_t battle;
    int32_t winner; /* a side of the campaign, or NONE */
};

struct campaign_state {
    const struct campaign *campaign;
    const struct scenario *prices; /* the first battle's, which the units refer to */
    struct carried_list lists[LIMIT_SEATS]; /* the first side's, then the second's */
    int32_t list_count;
    struct battle_result *results;
    int32_t result_count;
};

/* The battle that the results lead to, or NONE once the campaign is over. */
int32_t campaign_next_battle(const struct campaign_state *state);

int32_t campaign_victory_points(const struct campaign_state *state, int32_t side);
int32_t campaign_experience(const struct campaign_state *state, int32_t side);

/* By victory points, and then by experience. NONE if they are level. */
int32_t campaign_leader(const struct campaign_state *state);

int32_t carried_count(const struct carried_unit *unit, enum berth berth);

static inline int32_t carried_strength(const struct carried_unit *unit)
{
    return unit->listed->stand_count - carried_count(unit, BERTH_EMPTY);
}

/* As listed, with the promotions that it has earned. */
struct unit_profile carried_profile(const struct campaign *campaign,
                                    const struct carried_unit *unit);

/* A list that can be changed without changing this one. */
struct carried_list carried_list_copy(struct arena *arena,
                                      const struct carried_list *list);

#endif

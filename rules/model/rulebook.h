/* A rulebook: how close combat is fought, its numbers, and the stand types. */
#ifndef RULES_MODEL_RULEBOOK_H
#define RULES_MODEL_RULEBOOK_H

#include "rules/base/geometry.h"
#include "rules/model/ground_kind.h"
#include "rules/vocabulary/combat.h"
#include "rules/vocabulary/missions.h"
#include "rules/vocabulary/movement.h"
#include "rules/vocabulary/reason.h"

struct order;
struct outlook;
struct turn;

/* A way of fighting. Each has a folder in rules/systems and a row in catalogue.c. */
struct combat_system {
    const char *name;
    const char *attack_phrase; /* the primer's example of an attack */
    bool charges;              /* its attack is ORDER_CHARGE, not ORDER_ASSAULT */
    bool one_action;       /* a unit moves, fires, attacks or rallies, and no more */
    bool tests_rep;        /* a unit rallies by its rep, as its action */
    bool fire_disorders;   /* where it would otherwise pin */
    bool bars_tank_duels;  /* tanks do not assault tanks */
    bool counterattacks;   /* it heeds the `when` and `after` orders */
    bool reads_chart;      /* melees go by combat values and the `lead` order */
    bool shares_melees;    /* those who attack one enemy fight together */
    bool storms_buildings; /* attackers mass at the walls; garrisons fight to the end */
    /* The operations on an `order` get only attacks of the system's own kind. */
    struct verdict (*refusal)(const struct turn *turn, const struct order *order);
    void (*begin_turn)(struct turn *turn); /* before anything moves; may be NULL */
    /* An assault's part in the move step. A charge has none. */
    void (*approach)(struct turn *turn, const struct order *order);
    void (*outlook)(struct turn *trial, const struct order *order,
                    struct outlook *outlook);
    void (*assault_step)(struct turn *turn);
};

enum stand_class {
    CLASS_INFANTRY,
    CLASS_GUN,
    CLASS_TANK,
    CLASS_TRANSPORT,
    CLASS_CAVALRY
};

enum trait {
    TRAIT_RECCE = 1U << 0U,
    TRAIT_FLIES = 1U << 1U,
    TRAIT_FLEET = 1U << 2U,
    TRAIT_LIGHT = 1U << 3U,
    TRAIT_PIONEER = 1U << 4U,
    TRAIT_LEADER = 1U << 5U,
    TRAIT_INDIRECT = 1U << 6U, /* fires at what a friend can see */
    TRAIT_SMOKE = 1U << 7U,
};

struct stand_type {
    const char *name;
    enum stand_class class;
    int32_t move;
    int32_t range;
    int32_t minimum_range;
    int32_t rate;
    int32_t anti_tank;
    int32_t firepower;        /* the least roll that kills */
    int32_t armour;           /* 0 is soft */
    int32_t side_armour;      /* NONE: as its front */
    struct ref second_weapon; /* a stand type whose weapon it has too, or nothing */
    int32_t tank_assault;
    int32_t men;
    int32_t combat_value;
    int32_t points;
    int32_t carries; /* infantry stands, for a transport */
    int32_t tows;    /* gun stands, besides those */
    uint32_t traits;
};

/* Horsemen need no firearm. */
static inline bool type_is_unarmed(const struct stand_type *type)
{
    return type->rate == 0 && type->second_weapon.kind == REF_NOTHING &&
           type->class != CLASS_CAVALRY;
}

enum number_kind { NUMBER_COUNT, NUMBER_LENGTH, NUMBER_ROLL /* written "4+" */ };

/* X(member, key, kind, value when the file has none, least, most) */
#define ALL_NUMBERS(X)                                                                 \
    MOVEMENT_NUMBERS(X) COMBAT_NUMBERS(X) MISSION_NUMBERS(X) FOG_NUMBERS(X)

struct numbers {
#define X(member, key, kind, standard, least, most) int32_t member;
    ALL_NUMBERS(X)
#undef X
};

/* A melee is read from the last row that its total reaches, or else from the first. */
struct chart_row {
    int32_t total;
    int32_t attacker_loss;
    int32_t defender_loss;
};

enum { GRADE_COUNT = 3, MOST_REP = 6, FULL_PRICE = 100 };

/* What a unit pays for its quality, in percent of its stands' points. */
struct quality_prices {
    int32_t skill[GRADE_COUNT];
    int32_t motivation[GRADE_COUNT];
    int32_t rep[MOST_REP + 1];
    int32_t least_unit; /* in points: what an armed unit costs, however small */
};

struct rulebook {
    const char *name;
    const struct combat_system *combat;
    struct numbers numbers;
    struct quality_prices prices;  /* they count only in a scenario that is priced */
    const struct chart_row *chart; /* by rising total */
    int32_t chart_count;
    const struct stand_type *types;
    int32_t type_count;
    const struct ground *grounds; /* the standard kinds first */
    int32_t ground_count;
};

/* The rulebook must have a chart. */
static inline struct chart_row chart_read(const struct rulebook *book, int32_t total)
{
    int32_t row = 0;
    while (row + 1 < book->chart_count && book->chart[row + 1].total <= total) {
        row++;
    }
    return book->chart[row];
}

#endif

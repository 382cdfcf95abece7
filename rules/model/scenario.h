/* A scenario as read, with its rulebook and army lists merged in. It never changes. */
#ifndef RULES_MODEL_SCENARIO_H
#define RULES_MODEL_SCENARIO_H

#include <stddef.h>

#include "rules/base/ref.h"
#include "rules/base/revision.h"
#include "rules/model/mission_terms.h"
#include "rules/model/rulebook.h"

enum measure { MEASURE_INCHES, MEASURE_CENTIMETRES };

struct side {
    const char *name;
    enum compass edge; /* COMPASS_NONE until set-up chooses */
    int32_t first_seat;
    int32_t seat_count;
    struct side_terms terms;
    struct index_list units; /* only in the whole scenario of a double-blind game */
};

/* A side's seats follow one another. */
struct seat {
    const char *name;
    int32_t side;
    int32_t experience;
};

struct terrain {
    const char *name;       /* NULL for what a player placed */
    enum terrain_kind kind; /* the standard kind that its ground is like */
    const struct ground *ground;
    bool is_line; /* given as `path`; otherwise as `shape` */
    struct path outline;
    struct box bounds;
    int32_t line; /* in the scenario's file */
};

/* Whether a piece is any of those kinds, or does any of those things. */
static inline bool terrain_is(const struct terrain *piece, uint32_t kinds)
{
    return (piece->ground->kinds & kinds) != 0;
}

struct objective_plan {
    const char *name;
    bool placed; /* false: set-up places it */
    struct point at;
    int32_t points;
    bool sudden_death[SIDE_COUNT]; /* the side wins by holding all that it has marked */
    int32_t line;
};

enum skill { SKILL_CONSCRIPT, SKILL_TRAINED, SKILL_VETERAN };
enum motivation { MOTIVATION_RELUCTANT, MOTIVATION_CONFIDENT, MOTIVATION_FEARLESS };
enum role { ROLE_TROOPS, ROLE_HQ, ROLE_SUPPORT };
enum formation { FORMATION_LINE, FORMATION_COLUMN, FORMATION_BLOCK, FORMATION_SQUARE };

enum status {
    STATUS_PINNED = 1U << 0U,
    STATUS_DISORDERED = 1U << 1U,
    STATUS_FALLING_BACK = 1U << 2U,
    STATUS_DUG_IN = 1U << 3U,
    STATUS_GONE_TO_GROUND = 1U << 4U,
    STATUS_MASSED = 1U << 5U,
    STATUS_RE_FORMING = 1U << 6U,
    STATUS_OPEN_ORDER = 1U << 7U,
};

struct unit_profile {
    const char *name;
    const char *short_name; /* as listed, if other seats list it too; or else NULL */
    int32_t namesakes;      /* the same for all that share a short name */
    int32_t seat;
    const int32_t *stand_types; /* one for each stand, into the rulebook's types */
    int32_t stand_count;
    enum skill skill;
    enum motivation motivation;
    int32_t rep;
    enum role role;
    enum formation formation;
    uint32_t status; /* at the start */
    bool placed;     /* it has `at` or `garrison` */
    struct point at;
    int32_t garrison; /* a building, or NONE */
    bool hidden;
    bool reserve;
    int32_t arrives;    /* the turn of its side in which it comes on; 0 if it rolls */
    enum compass entry; /* COMPASS_NONE for its side's own edge */
    const char *file;   /* the scenario or an army list */
    int32_t line;
    /* Only in a view of a double-blind game, and of a unit that is not its side's: */
    int32_t contact;     /* its number, or 0 if it was never seen */
    bool is_guessed;     /* only its stands in view are known, and its quality is not */
    int32_t seen;        /* the turn in which they last were */
    struct point stated; /* the place that reports give for it */
};

static inline const char *profile_listed_name(const struct unit_profile *profile)
{
    return profile->short_name != NULL ? profile->short_name : profile->name;
}

struct scenario {
    int32_t revision; /* that it was read by */
    const char *title;
    const char *briefing; /* "" if none */
    struct rulebook rulebook;
    enum measure measure;
    struct point size;
    int32_t turns_each;
    bool plays_to_time; /* an agreed end time takes the place of `turns_each` */
    bool double_blind;
    bool is_priced; /* by the rulebook's [prices] */
    int32_t first;  /* a side, or NONE when the mission decides */
    struct mission_terms terms;
    struct side sides[SIDE_COUNT];
    const struct seat *seats;
    int32_t seat_count;
    const struct terrain *terrain;
    int32_t terrain_count;
    const struct objective_plan *objectives;
    int32_t objective_count;
    const struct unit_profile *units;
    int32_t unit_count;
    bool has_leaders;
};

/* The words that files and orders use, by constant (or by bit) and closed by NULL. */
extern const char *const terrain_kind_words[];
extern const char *const skill_words[];
extern const char *const motivation_words[];
extern const char *const role_words[];
extern const char *const formation_words[];
extern const char *const status_words[];
extern const char *const stand_class_words[];
extern const char *const trait_words[];
extern const char *const switch_words[];

static inline int32_t measure_length(enum measure measure)
{
    return measure == MEASURE_INCHES ? INCH : CENTIMETRE;
}

#endif

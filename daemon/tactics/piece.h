/* A unit or a marker, boiled down to what the opponent weighs. */
#ifndef DAEMON_TACTICS_PIECE_H
#define DAEMON_TACTICS_PIECE_H

#include "rules/model/game.h"

/* Chances, shares, and expected hits and men are all in thousandths. */
enum { WHOLE = 1000 };

static inline int64_t part_of(int64_t amount, int64_t thousandths)
{
    return amount * thousandths / WHOLE;
}

enum { MOST_ARMS = 4, AVERAGE_RUN = 3 * INCH };

/* A piece's stands of one type. */
struct arms {
    const struct stand_type *type;
    int32_t count;
};

struct shelter {
    int32_t save; /* a soft stand's least roll */
    bool concealed;
    bool hardened; /* only firepower kills */
};

/* Where a piece is wanted, and how many points it is worth to be there. */
struct assignment {
    struct point at;
    int32_t reach;
    int32_t stake;
};

struct piece {
    struct ref ref; /* what moves: a unit, or a marker */
    int32_t unit;   /* NONE for a dummy, an enemy marker or a stranger */
    int32_t real;   /* the chance that it is a unit */
    bool is_unseen; /* an enemy that is only remembered or suspected to be there */
    struct point at;
    int32_t spread; /* from its centre to its front */
    int32_t garrison;
    struct shelter shelter;
    uint32_t status;

    struct arms arms[MOST_ARMS];
    int32_t arm_count;
    int32_t stands;
    int32_t full_stands;
    int32_t men;
    int32_t speed;
    int32_t range;
    int32_t armour; /* its thinnest */
    int32_t side_armour;
    struct point heading; /* zero if it can still turn to meet a threat */
    bool indirect;
    bool observed; /* by the other side, which has indirect fire */
    int32_t combat_value;
    enum stand_class class;
    bool flies;
    bool leads;
    bool scouts;
    bool in_square;
    enum skill skill;
    int32_t skill_need;
    int32_t nerve_need;
    int32_t rep;

    int32_t points;
    int32_t worth; /* its points, and whatever else its loss would cost */
    struct assignment assignment;

    /* Of an enemy: how many of ours it could fire at, and what our orders so far should
     * do to it. */
    int32_t targets;
    int32_t hits_due;
    int32_t kills_due;
    int32_t blows_due; /* those of the kills that come after its defensive fire */
    int32_t attackers;
    bool smoked;
    uint32_t walls_taken; /* a bit for each compass point, if it is a garrison */
    int32_t attack_value; /* the attackers' summed combat values */
};

struct piece piece_of_unit(const struct board *board, int32_t unit);

/* With `unit` NONE, the marker is taken for an ordinary platoon. */
struct piece piece_of_marker(const struct board *board, int32_t marker, int32_t unit);

/* An ordinary platoon, for enemy troops that have never been seen. It has no place. */
struct piece piece_of_stranger(const struct board *board);

/* The same piece having moved there, and so out of its foxholes. */
struct piece piece_moved(const struct board *board, const struct piece *piece,
                         struct point to);

/* A real piece as it is once it has attacked, hidden or not. */
struct piece piece_revealed(const struct piece *piece);

/* What running adds to its move, on average: no more than the move itself. */
static inline int32_t piece_run(const struct piece *piece)
{
    return lesser(AVERAGE_RUN, piece->speed);
}

static inline bool piece_hidden(const struct piece *piece)
{
    return piece->ref.kind == REF_MARKER;
}

static inline bool piece_is(const struct piece *piece, uint32_t statuses)
{
    return (piece->status & statuses) != 0;
}

/* Whether it can neither move, fire nor attack at its player's word. */
static inline bool piece_helpless(const struct piece *piece)
{
    return piece_is(piece, STATUS_FALLING_BACK | STATUS_MASSED | STATUS_RE_FORMING);
}

#endif

/* One deed of a sentence, with all that was said of it, and its plain words. */
#ifndef PARSER_ORDERS_FRAME_CLAUSE_H
#define PARSER_ORDERS_FRAME_CLAUSE_H

#include "parser/orders/frame/deeds.h"
#include "parser/orders/frame/margins.h"
#include "parser/text/text.h"

/* Each text is as it was typed, or NULL. */
struct clause {
    const char *who;
    struct party party;
    bool is_named;         /* in this clause, and not carried on from the last */
    enum deed_kind before; /* the last clause's */
    struct deed deed;
    const char *object;
    struct point point; /* the last place of the object */
    bool aims;          /* the object is an enemy */
    bool is_goal;       /* it is worded as somewhere to go: "to the Mill", "6 north" */
    bool is_exact;      /* "24,18" */
    bool is_fixed;      /* that, or a name */
    bool is_building;
    bool is_distance; /* "6 inches" */
    bool is_passage;  /* "through the wood" */
    const char *way;
    bool is_flank; /* "on the left", which is no way to go */
    const char *side;
    const char *road;
    const char *formation;
    bool awaits_any;  /* "any tanks in sight" */
    bool awaits_move; /* "anything that crosses" */
    bool has_origin;  /* "out of the wood" */
    bool is_hasty;
    bool may_march; /* "double time" may be a force march */
    bool is_short;  /* "a bit" */
    bool is_correction;
    bool has_stray; /* a word that means nothing here */
};

/* That of its deed, or of the one that its other parts imply. */
enum deed_kind clause_kind(const struct clause *clause);

enum certainty clause_write(const struct reading *reading, const struct clause *clause,
                            struct text *text);

#endif

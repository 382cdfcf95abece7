/* The units that a word such as "everyone" or "tanks" stands for, on a seat's view. */
#ifndef PARSER_ORDERS_WORDS_GROUPS_H
#define PARSER_ORDERS_WORDS_GROUPS_H

#include "parser/orders/words/tokens.h"
#include "rules/view/view.h"

/* The units that a verb speaks to. */
struct party {
    struct ref *members;
    int32_t count;
    bool is_general; /* some were called by their kind, not by name */
};

enum group {
    GROUP_EVERYONE,
    GROUP_INFANTRY,
    GROUP_TANKS,
    GROUP_ARMOUR,
    GROUP_GUNS,
    GROUP_TRANSPORT,
    GROUP_VEHICLES,
    GROUP_HQ,
    GROUP_RECCE,
    GROUP_ENGINEERS,
    GROUP_VETERANS,
    GROUP_CONSCRIPTS,
    GROUP_MARKERS,
    GROUP_DUMMIES,
    GROUP_COUNT
};

/* By group, and after those by the stand type that most of a unit is. */
struct groups {
    struct party *own; /* the seat's, and not its team-mates' */
    struct party *enemy;
    const struct rulebook *book;
};

struct group_match {
    int32_t index;  /* into the parties of `struct groups` */
    int32_t length; /* tokens; 0 for none */
};

struct groups groups_new(struct arena *arena, const struct view *view);
struct group_match groups_match(const struct groups *groups,
                                const struct token *tokens);

void party_add(struct arena *arena, struct party *party, struct ref member);
bool party_holds(struct party party, struct ref member);

#endif

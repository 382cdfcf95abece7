/* Finds a challenge, and the terms that are asked for, in a member's own words. */
#ifndef DAEMON_REFEREE_MESSAGES_CHALLENGE_WORDS_H
#define DAEMON_REFEREE_MESSAGES_CHALLENGE_WORDS_H

#include "daemon/referee/messages/menu.h"
#include "parser/text/remarks.h"

struct wishes {
    int32_t side; /* the writer's */
    bool double_blind;
};

struct asked_game {
    const char *refusal; /* why it cannot be had, for the writer; or NULL */
    const char *opponent;
    const struct menu_item *item;
    struct wishes wishes;
};

struct asked_games {
    struct asked_game *items;
    int32_t count;
};

/* Both mark the remarks that they use. */
struct asked_games challenge_words_read(struct transaction *transaction,
                                        const char *member, struct remarks remarks);

/* Changes what an answer to a challenge asks to have changed. False if it asks for both
 * sides. */
bool challenge_words_amend(struct arena *arena, const struct scenario *scenario,
                           struct remarks remarks, struct wishes *wishes);

#endif

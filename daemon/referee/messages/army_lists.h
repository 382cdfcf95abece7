/* The army lists that come with a challenge or its acceptance, attached or pasted. */
#ifndef DAEMON_REFEREE_MESSAGES_ARMY_LISTS_H
#define DAEMON_REFEREE_MESSAGES_ARMY_LISTS_H

#include "daemon/referee/messages/menu.h"
#include "daemon/referee/messages/message.h"
#include "daemon/store/challenges.h"

struct sent_lists {
    struct source *items;
    int32_t count;
};

/* Takes any that are pasted out of the message's text. */
struct sent_lists army_lists_take(const struct wording *wording,
                                  struct message *message);

struct list_check {
    const struct menu_item *item;
    int32_t side;
    bool is_solo; /* so that only the scenario's own limits hold */
};

/* Gives each list a seat of the side, and tries it alone in the scenario, so that no
 * fault can tell of the other player's. Gives the faults, or NULL. */
struct document *army_lists_check(const struct wording *wording,
                                  struct list_check check, struct sent_lists lists,
                                  struct armies *armies);

/* What to tell a sender who seems to have meant a list that did not come or cannot be
 * read; or NULL. It is said once, so that a file on every mail holds nothing up. */
const char *army_lists_missed(struct transaction *transaction, const char *address,
                              const struct message *message, struct sent_lists lists);

/* For their owner: what each seat of the side will have, and may. */
void army_lists_describe(const struct wording *wording, struct list_check check,
                         struct armies armies, struct document *document);

#endif

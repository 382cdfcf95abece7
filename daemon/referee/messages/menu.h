/* The scenarios that members can ask for: the club's own, and then the shipped ones. */
#ifndef DAEMON_REFEREE_MESSAGES_MENU_H
#define DAEMON_REFEREE_MESSAGES_MENU_H

#include "daemon/referee/core/transaction.h"
#include "daemon/wording/document.h"
#include "parser/stored/scenario.h"

struct menu_item {
    const char *name;
    bool is_clubs;
    struct sources sources;
    const struct scenario *scenario; /* NULL if it cannot be read */
    const char *fault;               /* why not, for the host alone */
};

struct menu {
    struct menu_item *items;
    int32_t count;
};

struct menu menu_read(const struct transaction *transaction);

/* NULL if there is none. */
const struct menu_item *menu_find(struct menu menu, const char *name);

/* These leave out what cannot be read. The first is "a, b and c". */
const char *menu_names(const struct wording *wording, struct menu menu);
struct document *menu_list(const struct wording *wording, struct menu menu,
                           bool only_clubs);

#endif

/* The [forum NAME] sections, and the addresses "NAME:member" and "NAME:category". */
#ifndef DAEMON_CONFIG_FORUM_SETTINGS_H
#define DAEMON_CONFIG_FORUM_SETTINGS_H

#include "daemon/config/config.h"
#include "parser/ini/ini.h"

enum forum_kind { FORUM_DISCOURSE, FORUM_NODEBB };

struct forum_settings {
    const char *name;
    enum forum_kind kind;
    const char *url;         /* with no slash at its end */
    struct account account;  /* its secret is the API key */
    struct account password; /* NodeBB takes uploads only after a login */
    int64_t poll;
    int32_t longest_post; /* these two in bytes */
    int32_t longest_message;
};

bool forum_settings_read(const struct ini *ini, const char *home, struct config *config,
                         struct fault *fault);

/* By its shape alone: it has a colon, and no @ after that. */
bool is_forum_address(const char *address);

/* The member or the category. */
const char *forum_address_rest(const char *address);

/* NULL, with a fault, if the address is malformed or its forum has no section. */
const struct forum_settings *forum_of_address(const struct config *config,
                                              const char *address, struct fault *fault);

#endif

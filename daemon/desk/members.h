/* What people on the host's list may ask by mail, outside any game. */
#ifndef DAEMON_DESK_MEMBERS_H
#define DAEMON_DESK_MEMBERS_H

#include "daemon/desk/job.h"
#include "parser/mail.h"

/* The address as the host's list spells it, or NULL. */
const char *member_named(const struct job *job, const char *address);

/* False if the mail asks for nothing that a member can. */
bool members_answer(struct job *job, const char *member, const struct mail *mail);
void members_send_help(struct job *job, const char *member, const struct mail *mail);

struct words {
    const char **items;
    int32_t count;
};

/* The first few words of a line, folded and without the marks round them. */
struct words words_of_line(struct arena *arena, const char *line);

#endif

/* A forum's private messages as players keep them: copied from the page, or as typed,
 * in one file or in many. A letter that was cut into several is put together again. */
#ifndef DAEMON_AUDIT_SAVED_MESSAGES_H
#define DAEMON_AUDIT_SAVED_MESSAGES_H

#include "daemon/audit/saved_mail.h"
#include "daemon/forums/parts.h"

struct saved_part {
    struct mark mark;
    const char *path;
    const char *text;
    int32_t index; /* as they were found */
};

/* False if the file has no part of a letter. */
bool saved_messages_add(struct arena *arena, const char *path, struct bytes content,
                        struct saved_mails *mails);

/* Makes a mail of each letter, once every file has been added. */
void saved_messages_join(struct arena *arena, struct saved_mails *mails);

#endif

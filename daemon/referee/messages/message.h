/* What someone wrote, as any channel hands it over. */
#ifndef DAEMON_REFEREE_MESSAGES_MESSAGE_H
#define DAEMON_REFEREE_MESSAGES_MESSAGE_H

#include "daemon/referee/play/unread.h"

enum marking {
    MARKED_NOTHING,
    MARKED_AUTOMATIC, /* as a gateway, a relay or a player's script may mark it */
    MARKED_RESPONSE,  /* as a responder's, which must never be answered */
};

/* A string that the channel lacks is "". */
struct message {
    const char *from; /* as claimed */
    const char *id;   /* the channel's, for threading the answer */
    const char *subject;
    const char *text; /* the sender's own words */
    struct unread unread;
    const char *const *list_names; /* of the army lists that are attached */
    const char *const *list_texts;
    int32_t list_count;
    enum marking marking;
    bool is_vouched; /* its channel is sure of `from` */
    const char
        *unreadable; /* why it could not be read, for its sender; NULL if it was */
    int64_t dated;
    int64_t inbox_id;
};

#endif

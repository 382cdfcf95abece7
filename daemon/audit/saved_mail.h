/* Mails as players keep them: single files, an mbox, a Maildir or a plain folder. */
#ifndef DAEMON_AUDIT_SAVED_MAIL_H
#define DAEMON_AUDIT_SAVED_MAIL_H

#include <stdint.h>

#include "daemon/match/proof.h"
#include "daemon/referee/core/token.h"
#include "parser/orders/cut.h"

struct saved_mail {
    const char *name;  /* its file, and its number in an mbox */
    bool from_referee; /* not a reply or a forward that quotes the referee */
    enum proof_state state;
    struct proof proof;
    /* What ties a player's own reply to a notice. A forum's message has none of it. */
    const char *id;
    const char *answers;
    int64_t date;
    struct reply_token token; /* zero if it has none */
    const struct possible_cut *cuts;
    int32_t cut_count;
};

struct saved_mails {
    struct saved_mail *items;
    int32_t count;
    struct saved_part *parts; /* of a forum's messages, until they are joined */
    int32_t part_count;
};

bool saved_mails_add(struct arena *arena, const char *path, struct saved_mails *mails,
                     struct fault *fault);

#endif

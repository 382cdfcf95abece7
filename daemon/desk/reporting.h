/* Reports, forum posts and the ledger of a game that has been replayed. */
#ifndef DAEMON_DESK_REPORTING_H
#define DAEMON_DESK_REPORTING_H

#include "daemon/desk/posting.h"

/* All that goes with a view of that turn. The seat NONE is the public. */
struct report_facts reporting_facts(struct sitting *sitting, int32_t turn,
                                    int32_t seat);

/* Adds the history and the ledger, if the game is over. */
void reporting_add_ending(struct sitting *sitting, struct report_facts *facts);

const char *reporting_ledger(struct sitting *sitting);

/* The latest turn's report, to every seat and the forum. */
void send_reports(struct sitting *sitting);

struct resending {
    const struct document *preface; /* why it is sent */
    const char *answers;            /* as in a posting */
    bool starts_clock;
};

void resend_report(struct sitting *sitting, int32_t seat, const struct resending *why);

/* A preface of one sentence. */
struct document *reporting_preface(struct job *job, enum tone tone, const char *text);

#endif

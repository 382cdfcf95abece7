/* Reports and the ledger of a game that has been replayed. */
#ifndef DAEMON_REFEREE_PLAY_REPORTING_H
#define DAEMON_REFEREE_PLAY_REPORTING_H

#include "daemon/referee/core/posting.h"

/* All that goes with a view of that turn. The seat NONE is the public. */
struct report_facts reporting_facts(struct loaded_game *loaded, int32_t turn,
                                    int32_t seat);

/* Whether the built-in opponent commands all of that side, but not all of the other.
 * Its turns are then played and told together with the one before. */
bool moves_at_once(const struct loaded_game *loaded, int32_t side);

/* Adds what a seat's latest report has beyond one turn: the turns told with it, and
 * the receipt held for it. It takes out chat that has been passed on. Gives the id of
 * the message that it answers, or NULL. */
const char *reporting_add_news(struct loaded_game *loaded, int32_t seat,
                               struct report_facts *facts);

/* If the game is over, these add its history; and its history and ledger. */
void reporting_add_history(struct loaded_game *loaded, struct report_facts *facts);
void reporting_add_ending(struct loaded_game *loaded, struct report_facts *facts);

const char *reporting_ledger(struct loaded_game *loaded);

/* The latest turn's report, to every seat. */
void send_reports(struct loaded_game *loaded);

/* How much of a final report's mail is sent. */
enum bulk { BULK_WHOLE, BULK_NO_FILES, BULK_TEXT_ALONE };

struct resending {
    const struct document *preface; /* why it is sent */
    const char *answers;            /* as in a posting */
    bool starts_clock;
    enum bulk bulk;
};

void resend_report(struct loaded_game *loaded, int32_t seat,
                   const struct resending *why);

/* A preface of one sentence. */
struct document *reporting_preface(struct transaction *transaction, enum tone tone,
                                   const char *text);

#endif

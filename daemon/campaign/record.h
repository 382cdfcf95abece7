/* A campaign as it stands before a battle. The referee keeps it as JSON, and each
 * battle seals a copy, so its ledgers need nothing else to be checked against each
 * other. */
#ifndef DAEMON_CAMPAIGN_RECORD_H
#define DAEMON_CAMPAIGN_RECORD_H

#include "daemon/match/match.h"
#include "parser/campaign/terms.h"
#include "rules/campaign/carry_over.h"

struct campaign_record {
    const char *name;
    struct campaign_terms terms;
    const char *follows; /* the last stamp of the battle before; "" for the first */
    struct campaign_state *state;
};

const char *record_write(struct arena *arena, const struct campaign_record *record);

/* Checks the form alone: not that the lists were come by honestly. */
bool record_read(struct arena *arena, const char *json, struct campaign_record *record,
                 struct fault *fault);

/* What the next battle is played from, this record included. */
struct sources record_sources(struct arena *arena,
                              const struct campaign_record *record);

/* Moves on past that battle, which is over and was played from record_sources. */
const struct list_fortune *record_carry_over(struct arena *arena,
                                             struct campaign_record *record,
                                             const struct match *match);

#endif

/* The time between a campaign's battles, in which its places buy replacements. */
#ifndef DAEMON_REFEREE_CLUB_MUSTER_H
#define DAEMON_REFEREE_CLUB_MUSTER_H

#include "daemon/campaign/record.h"
#include "daemon/campaign/sheets.h"
#include "daemon/referee/club/series.h"

struct loaded_campaign {
    const struct loaded_series *series;
    struct campaign_record record;
    int64_t deadline;
    bool is_reminded;
    uint32_t chosen; /* a bit for each place that has bought, or chosen not to */
    uint32_t ready;
};

bool loaded_campaign_open(const struct loaded_series *series,
                          struct loaded_campaign *loaded, struct fault *fault);
void loaded_campaign_save(const struct loaded_campaign *loaded);

/* Of the battle that is being fought, or is next. The campaign must not be over. */
const char *loaded_campaign_battle(const struct loaded_campaign *loaded);

/* With an empty document. */
struct sheet loaded_campaign_sheet(const struct loaded_campaign *loaded, int32_t place);

bool muster_is_open(const struct loaded_campaign *loaded);

/* The opponent buys at once, and whoever can buy nothing is ready. */
void muster_open(struct loaded_campaign *loaded);

/* Adds what the place can still do, and by when. */
void muster_prompt(const struct loaded_campaign *loaded, int32_t place,
                   struct document *document);

/* When it next needs the referee. */
int64_t muster_due(const struct loaded_campaign *loaded);

/* Reminds, or closes it once all are ready or the time is up. True if it has closed. */
bool muster_attend(struct loaded_campaign *loaded, bool is_due);

/* As a series_kind's `hear`. */
bool muster_hear(struct loaded_series *series, int32_t place, const char *text,
                 const char *answers);

/* For a mail that may not be the player's own, and so bought nothing. Gives how many
 * letters were sent. */
int32_t musters_resend(struct transaction *transaction, const char *address,
                       const char *answers);

#endif

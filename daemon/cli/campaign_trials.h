/* What `check` and `simulate` do when they are given a campaign. */
#ifndef DAEMON_CLI_CAMPAIGN_TRIALS_H
#define DAEMON_CLI_CAMPAIGN_TRIALS_H

#include "daemon/campaign/gathering.h"
#include "daemon/cli/command.h"

/* Whether the first argument is a shipped campaign, or a campaign's file. */
bool invocation_names_campaign(const struct invocation *call, struct source *file);

/* Adds each --army, and checks the whole. NULL if any fault is listed. */
struct campaign_state *invocation_campaign(const struct invocation *call,
                                           const struct campaign *campaign,
                                           struct campaign_terms *terms,
                                           struct fault_list *faults);

enum trial { TRIAL_CHECK, TRIAL_SIMULATE };

/* Gives the exit status. */
int campaign_trial(const struct invocation *call, struct source file, enum trial trial);

#endif

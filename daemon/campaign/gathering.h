/* Gathers the terms of a new campaign from a host's files, or the shipped ones. */
#ifndef DAEMON_CAMPAIGN_GATHERING_H
#define DAEMON_CAMPAIGN_GATHERING_H

#include "parser/campaign/terms.h"

/* Fills in the file and its scenarios, and lists every fault. NULL if too little of the
 * file could be read to go on. */
const struct campaign *gather_files(struct arena *arena, struct source file,
                                    struct campaign_terms *terms,
                                    struct fault_list *faults);

/* Puts in play the first so many places of each side, or all that it has. */
void gather_places(struct arena *arena, const struct campaign *campaign, int32_t each,
                   struct campaign_terms *terms);

/* Adds the list of a "PLACE=FILE" argument, once the places are in play. */
bool gather_army(struct arena *arena, const struct campaign *campaign,
                 const char *argument, struct campaign_terms *terms,
                 struct fault *fault);

/* campaign_check, for names that orders can give. */
struct campaign_state *gather_state(struct arena *arena,
                                    const struct campaign_terms *terms,
                                    struct fault_list *faults);

#endif

/* All the text that defines one run of a campaign, and the state that it begins in. */
#ifndef PARSER_CAMPAIGN_TERMS_H
#define PARSER_CAMPAIGN_TERMS_H

#include "parser/campaign/campaign_file.h"

struct campaign_scenario {
    const char *name; /* as the campaign's file has it */
    struct source scenario;
    struct source rulebook;
};

struct campaign_terms {
    int32_t revision;
    struct source file;
    struct campaign_scenario *scenarios;
    int32_t scenario_count;
    const char **places; /* those in play, as the file spells them */
    int32_t place_count;
    struct army *armies; /* each in place of the file's units, recruits apart */
    int32_t army_count;
};

/* NULL if any fault is listed. */
struct campaign_state *campaign_begin(struct arena *arena,
                                      const struct campaign_terms *terms,
                                      struct fault_list *faults);

/* campaign_begin for one yet to be played. It also makes sure that every battle can be
 * set up and won, by the lists as they begin and at full strength. */
struct campaign_state *campaign_check(struct arena *arena,
                                      const struct campaign_terms *terms,
                                      name_vetter *vet, struct fault_list *faults);

/* What that battle is played from, with the state's lists. */
struct sources campaign_sources(struct arena *arena, const struct campaign_terms *terms,
                                const struct campaign_state *state, int32_t battle);

bool campaign_has_place(const struct campaign_terms *terms, const char *place);

/* NULL if the terms lack it. */
const struct campaign_scenario *
campaign_scenario_named(const struct campaign_terms *terms, const char *name);

#endif

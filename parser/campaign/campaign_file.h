/* Reads a campaign's file. Stored campaigns and audits read it again, so what it
 * accepts, and what that means, never changes. */
#ifndef PARSER_CAMPAIGN_CAMPAIGN_FILE_H
#define PARSER_CAMPAIGN_CAMPAIGN_FILE_H

#include "parser/stored/scenario.h"
#include "rules/campaign/campaign.h"

enum { LIMIT_BATTLES = 32, LIMIT_BATTLE_SCENARIOS = 8 };

/* A [unit] section. The reader of army lists reads its other keys. */
struct campaign_unit {
    const struct ini_section *section;
    struct ini_list places; /* or sides; none is every place */
    bool is_recruit;        /* it begins with no stands */
};

struct campaign_file {
    struct source source;
    struct campaign campaign;
    struct campaign_unit *units;
    int32_t unit_count;
};

/* Whether it has a [campaign] section, whatever else is amiss. */
bool source_is_campaign(struct arena *arena, struct source source);

/* Lists every fault. What is at fault is left as if it were absent. NULL if that leaves
 * no sides or no battles. */
const struct campaign_file *campaign_file_read(struct arena *arena,
                                               struct source source,
                                               struct fault_list *faults);

/* The side of the place of that name, whatever its case, or NONE. `name` is then as the
 * file spells it. */
int32_t campaign_find_place(struct arena *arena, const struct campaign *campaign,
                            const char **name);
int32_t campaign_find_side(struct arena *arena, const struct campaign *campaign,
                           const char *name);

#endif

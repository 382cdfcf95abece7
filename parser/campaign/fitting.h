/* Writes the texts that a campaign's battle is played from. Audits write them again and
 * compare, so they never change. A line keeps its number, so that faults point home. */
#ifndef PARSER_CAMPAIGN_FITTING_H
#define PARSER_CAMPAIGN_FITTING_H

#include "parser/campaign/campaign_file.h"

/* The seats that a scenario has of its own. */
int32_t scenario_seats_offered(struct arena *arena, struct source scenario);

/* The scenario with the state's places for its seats, and without its own units,
 * experience and limit of points. */
struct source fit_scenario(struct arena *arena, struct source scenario,
                           const struct campaign_state *state, bool swaps_sides);

/* Those of the file's units that are `chosen`, as an army list. */
const char *fit_units(struct arena *arena, const struct campaign_file *file,
                      const bool *chosen);

/* What the list has now, as an army list. */
const char *fit_list(struct arena *arena, const struct campaign_state *state,
                     const struct carried_list *list);

/* "4 rifles, 1 machine-gun": the unit's berths whose state has its KIND_BIT in
 * `berths`.
 */
const char *stands_written(struct arena *arena, const struct campaign_state *state,
                           const struct carried_unit *unit, uint32_t berths);

#endif

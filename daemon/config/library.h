/* Finds the text of scenarios, rulebooks and army lists: shipped ones, or files. */
#ifndef DAEMON_CONFIG_LIBRARY_H
#define DAEMON_CONFIG_LIBRARY_H

#include "parser/stored/scenario.h"

/* Fills in the scenario, by shipped name or path, and the rulebook that it asks for. */
bool library_load(struct arena *arena, const char *name, struct sources *sources,
                  struct fault *fault);

/* The same for a scenario whose text is at hand. */
bool library_load_text(struct arena *arena, struct source scenario,
                       struct sources *sources, struct fault *fault);

/* By shipped name or path. The file may turn out to be no campaign. */
bool library_find_campaign(struct arena *arena, const char *name, struct source *file,
                           struct fault *fault);

/* library_load for a scenario that the file `campaign` names. */
bool library_load_battle(struct arena *arena, const char *campaign, const char *name,
                         struct sources *sources, struct fault *fault);

/* Writes `sight = double-blind` into the scenario's text. */
bool library_make_double_blind(struct arena *arena, struct sources *sources,
                               struct fault *fault);

/* Adds the army list of a "SEAT=FILE" argument. */
bool library_add_army(struct arena *arena, const char *argument,
                      struct sources *sources, struct fault *fault);

/* Reads the sources for a new game, which unlike a stored one must also have names that
 * orders can give and a mission that can be played. NULL on a fault. */
const struct scenario *library_check(struct arena *arena, const struct sources *sources,
                                     struct fault *fault);

/* Sorted, and closed by NULL. */
const char *const *library_shipped_names(struct arena *arena);

/* The same, listing every fault. It also takes the sources of a failed library_load, if
 * they have the scenario's text and `faults` has that failure. */
const struct scenario *library_check_all(struct arena *arena,
                                         const struct sources *sources,
                                         struct fault_list *faults);

#endif

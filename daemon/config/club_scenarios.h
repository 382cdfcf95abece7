/* The scenarios in a home's own folder, which go by name as the shipped ones do. A name
 * is only ever compared with the folder's list, and never made into a path. */
#ifndef DAEMON_CONFIG_CLUB_SCENARIOS_H
#define DAEMON_CONFIG_CLUB_SCENARIOS_H

#include "parser/stored/scenario.h"

struct club_file {
    const char *name; /* "hill-112"; NULL unless it is an .ini file */
    const char *file; /* "Hill 112.ini" */
    const char *path;
};

struct club_files {
    struct club_file *items;
    int32_t count;
};

/* Every file of the folder but hidden ones, sorted. A missing folder has none. */
bool club_files_list(struct arena *arena, const char *home, struct club_files *files,
                     struct fault *fault);

/* Its .ini files, less the rulebooks, army lists and campaigns among them. */
struct club_files club_scenarios(struct arena *arena, const char *home);

/* The first of that name, or NULL. */
const struct club_file *club_scenario_named(struct club_files scenarios,
                                            const char *name);

/* Fails for one that members cannot be offered, but does not check what it says. */
bool club_scenario_load(struct arena *arena, const struct club_file *scenario,
                        struct sources *sources, struct fault *fault);

/* library_load for a host's command, which falls back on the club's scenarios. */
bool club_library_load(struct arena *arena, const char *home, const char *name,
                       struct sources *sources, struct fault *fault);

#endif

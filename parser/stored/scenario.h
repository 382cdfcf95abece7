/* Reads a scenario with its rulebook and army lists. Every load of a game reads them
 * again, so what a released revision accepts, and what it means, never changes. */
#ifndef PARSER_STORED_SCENARIO_H
#define PARSER_STORED_SCENARIO_H

#include "parser/ini/ini.h"
#include "rules/base/arena.h"
#include "rules/model/scenario.h"

enum { LIMIT_SOURCE_BYTES = 1024 * 1024 };

/* A host's file, already decoded to UTF-8 with plain line feeds. */
struct source {
    const char *name; /* for faults */
    const char *text;
};

struct army {
    const char *seat;
    struct source list; /* takes the place of the scenario's units for that seat */
};

/* All the text that defines a battle. A game stores it, and turn 0 seals its hashes. */
struct sources {
    int32_t revision; /* says what the text means */
    struct source scenario;
    struct source rulebook;
    struct army *armies;
    int32_t army_count;
    const char *campaign; /* the record of the campaign that it is part of, or NULL */
};

/* NULL, with a fault of the form "FILE:LINE: cause", if anything is amiss. */
const struct scenario *scenario_read(struct arena *arena, const struct sources *sources,
                                     struct fault *fault);

/* The clause that says why a name will not do, or NULL. */
typedef const char *name_vetter(struct arena *arena, enum ref_kind kind,
                                const char *name);

/* scenario_read for a game yet to be made, whose names must also pass `vet`. */
const struct scenario *scenario_read_new(struct arena *arena,
                                         const struct sources *sources,
                                         name_vetter *vet, struct fault *fault);

/* scenario_read_new that lists every fault, and also makes sure that the scenario can
 * be set up and won. Its rulebook's text may be NULL if `faults` already says why. */
const struct scenario *scenario_check(struct arena *arena,
                                      const struct sources *sources, name_vetter *vet,
                                      struct fault_list *faults);

/* Only splits a new scenario into sections and finds [scenario], which names the
 * rulebook. Faults that do not hide that name are left for the reading. */
bool scenario_open(struct arena *arena, struct source source, struct ini *ini,
                   struct ini_section **head, struct fault *fault);

/* Names match whatever their case. NONE if there is no such seat. */
int32_t scenario_seat_named(struct arena *arena, const struct scenario *scenario,
                            const char *name);

#endif

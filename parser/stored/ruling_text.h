/* The strict text of a take-back or a ruling, which is sealed in place of a turn's
 * orders. docs/ledger.md has the grammar. */
#ifndef PARSER_STORED_RULING_TEXT_H
#define PARSER_STORED_RULING_TEXT_H

#include "parser/text/fault.h"
#include "rules/engine/ruling.h"

/* No order begins so, since a seat's name with a space in it is quoted. */
#define RULING_MARK "referee rules: "

enum { LIMIT_REASON_BYTES = 1000 };

const char *ruling_write(struct arena *arena, const struct scenario *scenario,
                         const struct ruling *ruling);

/* One change, without the mark: `move "1st" to 24,18`. */
const char *change_write(struct arena *arena, const struct scenario *scenario,
                         const struct change *change);

/* Accepts exactly what ruling_write can give. */
bool ruling_read(struct arena *arena, const struct scenario *scenario, const char *text,
                 struct ruling *ruling, struct fault *fault);

/* The name of a unit, a stand type or a side, by its index; NULL past the last. */
const char *ruling_name(const struct scenario *scenario, struct ref ref);

#endif

/* Questions that tests of fire and close combat ask of a table's last turn. */
#ifndef TESTS_SUPPORT_FIGHT_H
#define TESTS_SUPPORT_FIGHT_H

#include "tests/support/table.h"

/* Among the open rolls. */
int32_t rolls_for(const struct table *table, enum purpose purpose);
int32_t first_need(const struct table *table, enum purpose purpose);

bool has_status(const struct table *table, const char *unit, uint32_t status);
int32_t men_of(const struct table *table, const char *unit);
int32_t men_in_stand(const struct table *table, const char *unit, int32_t stand);
int32_t gap_between(const struct table *table, const char *unit, const char *other);

/* Of the last of the orders. */
enum reason refusal_of(const struct table *table, const char *orders);
enum reason caution_of(const struct table *table, const char *orders);

#endif

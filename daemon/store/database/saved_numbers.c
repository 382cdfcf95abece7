#include "daemon/store/database/saved_numbers.h"

int64_t saved_number_get(struct store *store, const char *name)
{
    return store_number(store, "SELECT value FROM marks WHERE name = ?",
                        WITH(sql_text(name)), 0);
}

void saved_number_set(struct store *store, const char *name, int64_t value)
{
    store_run(store, "REPLACE INTO marks (name, value) VALUES (?,?)",
              WITH(sql_text(name), sql_integer(value)));
}

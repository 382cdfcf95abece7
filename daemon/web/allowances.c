#include "daemon/web/allowances.h"

GHashTable *allowances_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

int64_t allowance_spend(GHashTable *allowances, const char *client,
                        struct request_rate allowance, int64_t now)
{
    int64_t *whole_at = g_hash_table_lookup(allowances, client);
    if (whole_at == NULL) {
        whole_at = g_new0(int64_t, 1);
        g_hash_table_insert(allowances, g_strdup(client), whole_at);
    }
    const int64_t after = MAX(*whole_at, now) + allowance.interval;
    const int64_t early = after - now - allowance.burst * allowance.interval;
    if (early > 0) {
        return (early + 999) / 1000;
    }
    *whole_at = after;
    return 0;
}

static gboolean is_whole(gpointer client, gpointer whole_at, gpointer now)
{
    (void)client;
    return *(const int64_t *)whole_at <= *(const int64_t *)now;
}

void allowances_tidy(GHashTable *allowances, int64_t now)
{
    g_hash_table_foreach_remove(allowances, is_whole, &now);
}

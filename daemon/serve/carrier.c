#include "daemon/serve/carrier.h"

#include <glib.h>

const struct carrier *const all_carriers[] = {&mail_carrier, &forum_carrier,
                                              &webhook_carrier, NULL};

void waits_add(struct waits *waits, int descriptor)
{
    *ARENA_PUSH(waits->arena, waits->descriptors, waits->count) =
        (struct pollfd){descriptor, POLLIN, 0};
}

void waits_add_time(struct waits *waits, int64_t until)
{
    waits->until = MIN(waits->until, until);
}

void waits_add_errand(struct waits *waits, const struct errand *errand)
{
    if (errand_is_out(errand)) {
        waits_add(waits, errand->ending);
        waits->is_busy = true;
    }
}

#include "daemon/os/memory.h"

#include <jansson.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "daemon/os/log.h"
#include "rules/base/arena.h"

void out_of_memory(void)
{
    log_error("out of memory");
    abort();
}

static void *allocate(size_t size)
{
    return allocated(malloc(size));
}

void memory_guard(void)
{
    enum { KEPT = 4 * 1024 * 1024 };
    json_set_alloc_funcs(allocate, free);
    /* Left to itself, glibc hands a large turn's memory back to the kernel only to ask
     * for it again, yet after one huge mail holds tens of megabytes for good. */
    mallopt(M_MMAP_THRESHOLD, 3 * 1024 * 1024); /* above any ordinary arena block */
    mallopt(M_TRIM_THRESHOLD, KEPT);
    mallopt(M_TOP_PAD, KEPT); /* or a byte over the threshold would give back all */
}

void memory_for_one_job(void)
{
    enum { HUGE_PAGE = 2 * 1024 * 1024, ROOM = 14 * HUGE_PAGE };
    mallopt(M_MMAP_THRESHOLD, ROOM + 2 * HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * ROOM);
    /* Once freed, this is the heap's next room. A refusal costs only time. */
    void *const room = aligned_alloc(HUGE_PAGE, ROOM);
    if (room != NULL) {
        madvise(room, ROOM, MADV_HUGEPAGE);
        free(room);
    }
}

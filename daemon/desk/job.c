#include "daemon/desk/job.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "daemon/desk/suspect.h"
#include "daemon/home.h"
#include "daemon/owner.h"

static bool open_parts(struct desk *desk, const char *database, struct fault *fault)
{
    struct arena *const arena = desk->arena;
    const char *const home = desk->home;
    struct digest random;
    if (!digest_random(&random, fault) ||
        !config_load(arena, home, &desk->config, fault)) {
        return false;
    }
    desk->id = strtoll(arena_substring(arena, random.hex, 15), NULL, 16);
    desk->templates = templates_load(arena, home_path(arena, home, "templates"), fault);
    if (desk->templates == NULL) {
        return false;
    }
    desk->signer = signer_open(home_path(arena, home, HOME_SIGNING_KEY), fault);
    if (desk->signer == NULL) {
        return false;
    }
    desk->store =
        store_open(database ? database : home_path(arena, home, HOME_DATABASE), fault);
    return desk->store != NULL;
}

struct desk *desk_open(const char *home, struct fault *fault)
{
    return home_check(home, fault) && owner_borrow(home, fault)
               ? desk_open_on(home, NULL, fault)
               : NULL;
}

struct desk *desk_open_on(const char *home, const char *database, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct desk *const desk = ARENA_NEW(arena, struct desk);
    desk->arena = arena;
    desk->home = arena_string(arena, home);
    if (!open_parts(desk, database, fault)) {
        desk_close(desk);
        return NULL;
    }
    return desk;
}

void desk_close(struct desk *desk)
{
    if (desk == NULL) {
        return;
    }
    store_close(desk->store);
    shelf_clear(&desk->shelf);
    if (desk->signer != NULL) {
        signer_close(desk->signer);
    }
    arena_free(desk->arena);
}

const struct config *desk_config(const struct desk *desk)
{
    return &desk->config;
}

struct job job_begin(struct desk *desk, enum access access)
{
    shelf_tidy(&desk->shelf);
    store_begin(desk->store, access);
    return job_part(&(struct job){.desk = desk,
                                  .settings = &desk->config.desk,
                                  .store = desk->store,
                                  .now = time(NULL)});
}

bool job_commit(struct job *job, struct fault *fault)
{
    suspect_name(0);
    const bool committed = store_commit(job->store, fault);
    job_part_done(job);
    return committed;
}

void job_abandon(struct job *job)
{
    store_abandon(job->store);
    job_part_done(job);
}

struct job job_part(const struct job *job)
{
    struct job part = *job;
    part.arena = arena_new();
    part.voice = (struct voice){part.arena, job->desk->templates};
    return part;
}

void job_part_done(struct job *part)
{
    suspect_name(0);
    arena_free(part->arena);
    part->arena = NULL;
}

const char *job_random(struct job *job, size_t digits)
{
    struct digest random = {0};
    struct fault fault;
    if (!digest_random(&random, &fault)) {
        store_fail(job->store, &fault);
    }
    return arena_substring(job->arena, random.hex, digits);
}

/* One transaction at the desk. A job that fails has changed nothing and sent nothing,
 * so the steps within one need not report failures of the store. */
#ifndef DAEMON_DESK_JOB_H
#define DAEMON_DESK_JOB_H

#include "daemon/config.h"
#include "daemon/desk/desk.h"
#include "daemon/ledger/shelf.h"
#include "daemon/ledger/signer.h"
#include "daemon/report/templates.h"

struct desk {
    struct arena *arena;
    const char *home;
    struct config config;
    const struct templates *templates;
    struct signer *signer;
    struct store *store;
    struct shelf shelf;
    int64_t id;    /* random; tells this process's tries at sending from others' */
    bool watching; /* it is a daemon's, rather than one pass's */
};

struct job {
    struct desk *desk;
    const struct desk_settings *settings;
    struct store *store;
    struct arena *arena;
    struct voice voice;
    int64_t now;
};

/* desk_open, with another database than the home's own. */
struct desk *desk_open_on(const char *home, const char *database, struct fault *fault);

struct job job_begin(struct desk *desk, enum access access);

/* Both free the job's arena. */
bool job_commit(struct job *job, struct fault *fault);
void job_abandon(struct job *job);

/* The same transaction with an arena of its own, for one of many mails or games. */
struct job job_part(const struct job *job);
void job_part_done(struct job *part);

/* That many random hex digits, up to 64. */
const char *job_random(struct job *job, size_t digits);

#endif

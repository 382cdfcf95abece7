/* From fetched bytes to answered mail, and on to the turns that this makes ready. */
#include "daemon/desk/desk.h"

#include "daemon/desk/triage.h"
#include "daemon/desk/turns.h"
#include "daemon/mail/sandbox.h"

/* A batch shares one commit, and holds other writers off while it is answered. */
enum { BATCH_MAILS = 32, BATCH_BYTES = 1024 * 1024, BATCH_TURNS = 8 };

bool desk_cursor(struct desk *desk, struct cursor *cursor, struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_READ);
    inbox_load_cursor(job.store, cursor);
    return job_commit(&job, fault);
}

static void store_one(struct job *job, const struct fetched_mail *mail)
{
    const struct digest digest = digest_of(mail->raw);
    if (inbox_has_seen(job->store, &digest)) {
        return;
    }
    const int64_t arrived =
        mail->arrived > 0 && mail->arrived < job->now ? mail->arrived : job->now;
    const int64_t date = mail_read_headers(job->arena, mail->raw).date;
    inbox_note_seen(job->store, &digest);
    inbox_add(job->store,
              &(struct inbox_row){.dated = date > 0 && date < arrived ? date : arrived,
                                  .too_big = mail->too_big,
                                  .raw = mail->raw});
}

bool desk_store(struct desk *desk, const struct fetched_mail *mails, int32_t count,
                const struct cursor *cursor, struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_WRITE);
    for (int32_t i = 0; i < count; i++) {
        store_one(&job, &mails[i]);
    }
    if (cursor != NULL) {
        inbox_save_cursor(job.store, cursor);
    }
    return job_commit(&job, fault);
}

static bool read_incoming(struct arena *arena, struct incoming *incoming,
                          struct fault *fault)
{
    if (incoming->row.too_big) {
        incoming->mail = mail_read_headers(arena, incoming->row.raw);
        incoming->mail.limit = MAIL_TOO_BIG;
        return true;
    }
    const enum sandbox_outcome outcome =
        sandbox_read_mail(arena, incoming->row.raw, &incoming->mail, fault);
    if (outcome == SANDBOX_BROKE) {
        incoming->broke = arena_string(arena, fault->message);
    }
    return outcome != SANDBOX_RETRY;
}

struct batch {
    struct incoming *mails;
    int32_t count;
    bool unsettled;
};

/* Reading is slow and may stall, so it is done before the write lock is taken. */
static bool read_batch(struct desk *desk, struct arena *arena, struct batch *batch,
                       struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_READ);
    const struct inbox_row *const rows = inbox_waiting(
        job.store, arena, job.now, BATCH_MAILS, BATCH_BYTES, &batch->count);
    batch->unsettled = games_next_unsettled(job.store) != 0;
    if (!job_commit(&job, fault)) {
        return false;
    }
    batch->mails = ARENA_ARRAY(arena, struct incoming, batch->count);
    for (int32_t i = 0; i < batch->count; i++) {
        batch->mails[i].row = rows[i];
        if (!read_incoming(arena, &batch->mails[i], fault)) {
            return false;
        }
    }
    return true;
}

/* Gives whether any game is still unsettled. */
static bool settle_games(struct job *job)
{
    for (int turns = 0; turns < BATCH_TURNS; turns++) {
        struct job part = job_part(job);
        struct sitting *const sitting =
            sitting_open(&part, games_next_unsettled(job->store));
        if (sitting != NULL) {
            turns_settle(sitting);
            sitting_save(sitting);
        }
        job_part_done(&part);
        if (sitting == NULL) {
            return false;
        }
    }
    return true;
}

static bool answer_batch(struct desk *desk, const struct batch *batch, bool *more,
                         struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_WRITE);
    for (int32_t i = 0; i < batch->count; i++) {
        /* A command beside the daemon may have answered it meanwhile. */
        if (inbox_holds(job.store, batch->mails[i].row.id)) {
            struct job part = job_part(&job);
            triage(&part, &batch->mails[i]);
            job_part_done(&part);
        }
    }
    *more = inbox_has_waiting(job.store, job.now) || settle_games(&job);
    return job_commit(&job, fault);
}

bool desk_process(struct desk *desk, bool *more, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct batch batch = {0};
    *more = false;
    const bool done = read_batch(desk, arena, &batch, fault) &&
                      ((batch.count == 0 && !batch.unsettled) ||
                       answer_batch(desk, &batch, more, fault));
    arena_free(arena);
    return done;
}

#include "daemon/serve/forum_sender.h"

#include <glib.h>

#include "daemon/forums/session.h"
#include "daemon/os/log.h"
#include "daemon/referee/sending.h"

/* Forums refuse a post that comes too soon just as they refuse one for good, so it
 * takes about four hours of refusals to give a letter up. */
enum { MOST_REFUSALS = 16, TRIES_WITH_UPLOADS = 3 };

static void put_down(struct forum_sender *sender)
{
    errand_abandon(&sender->errand);
    g_clear_pointer(&sender->arena, arena_free);
}

/* From here on the letter may have gone, whatever becomes of this process. */
static bool note_try(struct forum_sender *sender, struct fault *fault)
{
    struct delivery *const delivery = &sender->delivery;
    struct forum_thread *const thread = &delivery->thread;
    struct transaction transaction =
        transaction_begin(sender->reader->referee, ACCESS_WRITE);
    *thread = (struct forum_thread){.address = sender->row.recipient,
                                    .kind = delivery->letter.kind,
                                    .subject = delivery->letter.subject,
                                    .seat = delivery->letter.seat,
                                    .forum = delivery->forum->name};
    forum_threads_load(transaction.store, sender->arena, thread);
    delivery->in_doubt = thread->trying == sender->row.id;
    if (!delivery->in_doubt) {
        thread->trying = sender->row.id;
        thread->refusals = 0;
        thread->uploads = NULL;
        forum_threads_save(transaction.store, thread);
    }
    if (delivery->in_doubt || thread->queued_mark != NULL) {
        delivery->known =
            forum_threads_all(transaction.store, sender->arena, thread->forum);
    }
    return transaction_commit(&transaction, fault);
}

static struct bytes deliver_in_child(struct arena *arena, const void *delivery)
{
    const struct delivered result = deliver_to_forum(arena, delivery);
    return (struct bytes){arena_copy(arena, &result, 1, sizeof result), sizeof result};
}

static bool start(struct forum_sender *sender, int64_t letter, struct fault *fault)
{
    struct referee *const referee = sender->reader->referee;
    if (!sending_load(referee, letter, sender->arena, &sender->row, fault)) {
        return false;
    }
    if (sender->row.id == 0) {
        return true;
    }
    sender->delivery =
        (struct delivery){.forum = sender->reader->forum,
                          .is_tired = sender->row.tries >= TRIES_WITH_UPLOADS};
    struct fault damage;
    if (!forum_letter_unpack(sender->arena, sender->row.raw, &sender->delivery.letter,
                             &damage)) {
        return sending_settled(referee, letter, SENDING_REFUSED, damage.message, fault);
    }
    return note_try(sender, fault) &&
           errand_start(&sender->errand, deliver_in_child, &sender->delivery,
                        SESSION_MOST_SECONDS, fault);
}

void forum_sender_start(struct forum_sender *sender, int64_t letter)
{
    struct fault fault;
    sender->arena = arena_new();
    if (!start(sender, letter, &fault)) {
        sender->has_failed = true;
        backoff_failed(&sender->backoff, &fault);
    }
    if (!errand_is_out(&sender->errand)) {
        put_down(sender);
    }
}

static void note_progress(struct forum_thread *thread,
                          const struct forum_letter *letter,
                          const struct delivered *result)
{
    thread->number = result->number;
    thread->member = result->member;
    thread->queued_mark = *result->queued_mark != '\0' ? result->queued_mark : NULL;
    thread->last_sent = result->last_sent;
    thread->uploads = result->uploads;
    thread->refusals = result->went_on ? 0 : thread->refusals;
    if (result->shown_at != 0 && letter->turn != thread->shown_turn) {
        thread->shown_turn = letter->turn;
        thread->shown_at = result->shown_at;
    }
}

/* A failure that is the whole forum's is no letter's fault, so none is put off for it,
 * and all go as soon as the forum is back. False for such a failure. */
static bool settle(struct transaction *transaction, const struct forum_sender *sender,
                   struct forum_thread *thread, const struct delivered *result)
{
    const char *const cause = tokens_blot(transaction->arena, result->cause.message);
    const char *const to = sender->row.recipient;
    enum sending_outcome outcome = SENDING_RETRY;
    if (result->is_quota) {
        log_warning("letters to %s must wait: %s", to, cause);
        sending_hold(transaction, &sender->row, result->hold);
        return true;
    }
    if (result->outcome == DELIVERY_DONE) {
        outcome = SENDING_DONE;
        log_info("sent a %s to %s", thread->kind == THREAD_TOPIC ? "post" : "message",
                 to);
    } else if (result->hold != 0 || (result->outcome != DELIVERY_HOPELESS &&
                                     sender->reader->backoff.delay != 0 &&
                                     result->outcome != DELIVERY_WAITING)) {
        return false;
    } else if (result->outcome == DELIVERY_HOPELESS ||
               (result->outcome == DELIVERY_REFUSED &&
                ++thread->refusals >= MOST_REFUSALS)) {
        outcome = SENDING_REFUSED;
        log_warning("a letter to %s was refused: %s", to, cause);
    } else {
        log_warning("a letter to %s was put off: %s", to, cause);
    }
    if (outcome != SENDING_RETRY) {
        thread->trying = 0;
        thread->uploads = NULL;
    }
    sending_settle(transaction, sender->row.id, outcome, cause);
    return true;
}

static void record(struct forum_sender *sender, struct forum_thread *thread,
                   struct delivered *result)
{
    struct transaction transaction =
        transaction_begin(sender->reader->referee, ACCESS_WRITE);
    const bool is_settled = settle(&transaction, sender, thread, result);
    forum_threads_save(transaction.store, thread);
    forum_hold(&transaction, thread->forum, result->is_quota ? 0 : result->hold);
    fault_set(&result->cause, "%s", tokens_blot(sender->arena, result->cause.message));
    if (transaction_commit(&transaction, &result->cause) && is_settled) {
        backoff_succeeded(&sender->backoff);
        sender->has_failed |= result->outcome == DELIVERY_OUTAGE;
    } else {
        backoff_failed(&sender->backoff, &result->cause);
        sender->has_failed = true;
    }
}

void forum_sender_take_back(struct forum_sender *sender, int32_t patience)
{
    if (!errand_is_back(&sender->errand, patience)) {
        return;
    }
    struct forum_thread *const thread = &sender->delivery.thread;
    struct delivered result = {.outcome = DELIVERY_OUTAGE};
    struct bytes bytes;
    if (errand_finish(&sender->errand, sender->arena, &bytes, &result.cause)) {
        memcpy(&result, bytes.data, MIN(bytes.length, sizeof result));
        note_progress(thread, &sender->delivery.letter, &result);
    }
    const char *const refusal = result.upload_refusal.message;
    if (*refusal != '\0' && !string_equals(refusal, sender->upload_refusal.message)) {
        sender->upload_refusal = result.upload_refusal;
        log_warning("%s: a file was left out: %s", sender->backoff.name, refusal);
    }
    record(sender, thread, &result);
    put_down(sender);
}

void forum_sender_close(struct forum_sender *sender)
{
    forum_sender_take_back(sender, CLOSING_PATIENCE_MS);
    put_down(sender);
}

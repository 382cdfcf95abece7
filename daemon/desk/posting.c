#include "daemon/desk/posting.h"

#include "daemon/mail/address.h"

enum { UNIQUE_DIGITS = 16 };

struct thread {
    const char *first;
    const char *latest;
};

static const char *message_id(struct job *job, const char *name, const char *unique)
{
    return string_format(job->arena, "%s.%s@%s", name, unique,
                         address_domain(job->settings->address));
}

static enum mail_origin origin_of(const struct posting *posting)
{
    /* Forums and lists throw away what is marked as automatic. */
    if (posting->purpose == FOR_FORUM) {
        return MAIL_UNMARKED;
    }
    return posting->answers != NULL ? MAIL_AUTO_REPLIED : MAIL_AUTO_GENERATED;
}

static void queue(struct job *job, const struct posting *posting, struct thread thread,
                  struct outbox_row row)
{
    const struct letter *const letter = &posting->letter;
    const char *const proof =
        posting->claim == NULL
            ? NULL
            : proof_block(job->arena, job->desk->signer, posting->claim, letter->text);
    const char *const parent = posting->answers != NULL && *posting->answers != '\0'
                                   ? posting->answers
                                   : thread.latest;
    const char *references[2];
    int32_t reference_count = 0;
    if (thread.first != NULL && !string_equals(thread.first, parent)) {
        references[reference_count++] = thread.first;
    }
    if (parent != NULL) {
        references[reference_count++] = parent;
    }
    const struct mail_draft draft = {
        .from = job->settings->address,
        .from_name = job->settings->name,
        .to = row.recipient,
        .subject = letter->subject,
        .date = job->now,
        .message_id = row.message_id,
        .in_reply_to = parent,
        .references = references,
        .reference_count = reference_count,
        .origin = origin_of(posting),
        .text = string_format(job->arena, "%s%s", letter->text, proof ? proof : ""),
        .html = letter_html(job->arena, letter, proof),
        .files = letter->files,
        .file_count = letter->file_count};
    struct fault fault;
    if (!mail_compose(job->arena, &draft, &row.raw, &fault)) {
        store_fail(job->store, &fault);
    }
    row.purpose = posting->purpose;
    outbox_add(job->store, &row);
}

void post_to_seat(struct sitting *sitting, int32_t seat, const struct posting *posting)
{
    struct job *const job = sitting->job;
    struct seat_row *const reader = &sitting->seats.items[seat];
    if (seat_is_bot(reader)) {
        return;
    }
    const char *const id =
        message_id(job, sitting_token(sitting, seat), job_random(job, UNIQUE_DIGITS));
    queue(job, posting, (struct thread){reader->first_mail, reader->latest_mail},
          (struct outbox_row){.game = sitting->game.id,
                              .seat = seat,
                              .turn = sitting->game.turn,
                              .recipient = reader->address,
                              .message_id = id,
                              .expires = posting->purpose == FOR_REMINDER
                                             ? sitting->game.deadline
                                             : NEVER});
    reader->first_mail = reader->first_mail != NULL ? reader->first_mail : id;
    reader->latest_mail = id;
    if (posting->purpose == FOR_CLOCK) {
        sitting->game.unsent |= seat_bit(seat);
    }
}

static const char *forum_id(struct sitting *sitting, const char *stamp)
{
    return message_id(sitting->job,
                      string_format(sitting->job->arena, "%.*s", UNIQUE_DIGITS, stamp),
                      sitting->game.forum_thread);
}

void post_to_forum(struct sitting *sitting, const struct posting *posting)
{
    const struct played_turn *const turns = sitting->match->turns;
    const int32_t turn = sitting->game.turn;
    struct thread thread = {0};
    if (turn > 0) {
        thread = (struct thread){forum_id(sitting, turns[0].marks.stamp.hex),
                                 forum_id(sitting, turns[turn - 1].marks.stamp.hex)};
    }
    queue(sitting->job, posting, thread,
          (struct outbox_row){.game = sitting->game.id,
                              .seat = NONE,
                              .turn = turn,
                              .recipient = sitting->game.forum,
                              .message_id = forum_id(sitting, sitting->game.stamp),
                              .expires = NEVER});
}

void post_to_address(struct job *job, const char *address, const char *token,
                     const struct posting *posting)
{
    queue(job, posting, (struct thread){0},
          (struct outbox_row){.seat = NONE,
                              .recipient = address,
                              .message_id = message_id(job, token ? token : "notice",
                                                       job_random(job, UNIQUE_DIGITS)),
                              .expires = NEVER});
}

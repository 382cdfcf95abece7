#include "daemon/referee/core/posting.h"

#include "daemon/store/copies.h"

enum { UNIQUE_DIGITS = 16 };

static const char *letter_id(struct transaction *transaction, const char *address,
                             const char *name, const char *unique)
{
    return channel_of(transaction->referee, address)
        ->letter_id(transaction,
                    string_format(transaction->arena, "%s.%s", name, unique));
}

/* Gives whether the letter is to be left open for its files, which are then made only
 * if no other seat's letter is waiting with them. */
static bool add_shared_files(struct loaded_game *loaded, struct posting *posting,
                             struct outbox_row row)
{
    struct transaction *const transaction = loaded->transaction;
    const struct channel *const channel =
        channel_of(transaction->referee, row.recipient);
    row.channel = channel->name;
    if (channel->pack_ending == NULL) {
        struct letter *const letter = &posting->letter;
        const struct letter_files files = posting->shared_files(loaded, posting->piece);
        for (int32_t i = 0; i < files.count; i++) {
            *ARENA_PUSH(transaction->arena, letter->files, letter->file_count) =
                files.items[i];
        }
        return false;
    }
    if (!outbox_has_ending(transaction->store, &row)) {
        outbox_add_ending(
            transaction->store, &row,
            channel->pack_ending(transaction->arena,
                                 posting->shared_files(loaded, posting->piece)));
    }
    return true;
}

/* Gives the proof block, or NULL. */
static const char *queue(struct transaction *transaction, const struct posting *posting,
                         struct envelope envelope, struct outbox_row row)
{
    const struct channel *const channel =
        channel_of(transaction->referee, row.recipient);
    envelope.to = row.recipient;
    envelope.turn = row.turn;
    envelope.id = row.letter_id;
    envelope.letter = &posting->letter;
    envelope.purpose = posting->purpose;
    envelope.answers = posting->answers;
    if (posting->claim != NULL) {
        envelope.proof = proof_block(transaction->arena, transaction->referee->signer,
                                     posting->claim, posting->letter.text);
    }
    struct fault fault;
    if (!channel->pack(transaction, &envelope, &row.raw, &fault)) {
        store_fail(transaction->store, &fault);
    }
    row.channel = channel->name;
    row.purpose = posting->purpose;
    outbox_add(transaction->store, &row);
    return envelope.proof;
}

void post_to_seat(struct loaded_game *loaded, int32_t seat,
                  const struct posting *posting)
{
    struct transaction *const transaction = loaded->transaction;
    struct seat_row *const reader = &loaded->seats.items[seat];
    if (seat_is_bot(reader)) {
        return;
    }
    const char *const id =
        letter_id(transaction, reader->address, loaded_game_token(loaded, seat),
                  transaction_random(transaction, UNIQUE_DIGITS));
    const struct outbox_row row = {
        .game = loaded->game.id,
        .seat = seat,
        .turn = loaded->game.turn,
        .recipient = reader->address,
        .letter_id = id,
        .piece = posting->piece,
        .expires = posting->purpose == FOR_REMINDER ? loaded->game.deadline : NEVER};
    struct posting whole = *posting;
    const bool is_open_ended =
        posting->shared_files != NULL && add_shared_files(loaded, &whole, row);
    const char *const proof =
        queue(transaction, &whole,
              (struct envelope){.thread = {reader->first_letter, reader->latest_letter},
                                .is_open_ended = is_open_ended},
              row);
    if (reader->side == loaded->game.to_move && !game_is_over(&loaded->game)) {
        copies_add(transaction->store, loaded->game.id, seat,
                   string_format(transaction->arena, "%s%s", posting->letter.text,
                                 proof != NULL ? proof : ""));
    }
    reader->first_letter = reader->first_letter != NULL ? reader->first_letter : id;
    reader->latest_letter = id;
    if (posting->purpose == FOR_CLOCK) {
        loaded->game.unsent |= seat_bit(seat);
    }
}

static const char *post_id(struct loaded_game *loaded,
                           const struct watcher_row *watcher, int32_t turn)
{
    return letter_id(loaded->transaction, watcher->address,
                     string_format(loaded->transaction->arena, "%.*s", UNIQUE_DIGITS,
                                   loaded->match->turns[turn].hashes.stamp.hex),
                     watcher->thread);
}

static int64_t post_expiry(const struct transaction *transaction,
                           const struct watcher_row *watcher)
{
    const int64_t lifetime =
        channel_of(transaction->referee, watcher->address)->post_lifetime;
    return lifetime > 0 ? transaction->now + lifetime : NEVER;
}

void post_to_watcher(struct loaded_game *loaded, const struct watcher_row *watcher,
                     const struct posting *posting)
{
    const int32_t turn = loaded->game.turn;
    struct envelope envelope = {.watcher = watcher};
    const char *const id =
        posting->purpose == FOR_REMINDER
            ? letter_id(loaded->transaction, watcher->address, "reminder",
                        transaction_random(loaded->transaction, UNIQUE_DIGITS))
            : post_id(loaded, watcher, turn);
    if (posting->purpose != FOR_REMINDER && turn > watcher->first_turn) {
        envelope.thread = (struct thread){post_id(loaded, watcher, watcher->first_turn),
                                          post_id(loaded, watcher, turn - 1)};
    }
    queue(loaded->transaction, posting, envelope,
          (struct outbox_row){.game = loaded->game.id,
                              .seat = NONE,
                              .turn = turn,
                              .recipient = watcher->address,
                              .letter_id = id,
                              .expires =
                                  posting->purpose == FOR_REMINDER
                                      ? loaded->game.deadline
                                      : post_expiry(loaded->transaction, watcher)});
}

void post_notice_to_watcher(struct transaction *transaction,
                            const struct watcher_row *watcher,
                            const struct notice *notice)
{
    const struct channel *const channel =
        channel_of(transaction->referee, watcher->address);
    enum format format = FORMAT_TEXT;
    format_named(watcher->format, &format);
    const char *const id = letter_id(transaction, watcher->address, watcher->thread,
                                     transaction_random(transaction, UNIQUE_DIGITS));
    queue(
        transaction,
        &(struct posting){
            .letter = channel->write_notice != NULL
                          ? channel->write_notice(transaction, watcher, notice)
                          : letter_public_notice(&transaction->wording, notice, format),
            .purpose = FOR_FORUM},
        (struct envelope){.watcher = watcher,
                          .thread = {watcher->state, watcher->state}},
        (struct outbox_row){.game = watcher->game,
                            .seat = NONE,
                            .recipient = watcher->address,
                            .letter_id = id,
                            .expires = post_expiry(transaction, watcher)});
    if (watcher->state == NULL) {
        watchers_set_state(transaction->store, watcher->game, watcher->address, id);
    }
}

void post_to_address(struct transaction *transaction, const char *address,
                     const char *token, const struct posting *posting)
{
    queue(transaction, posting, (struct envelope){0},
          (struct outbox_row){
              .seat = NONE,
              .recipient = address,
              .letter_id = letter_id(transaction, address, token ? token : "notice",
                                     transaction_random(transaction, UNIQUE_DIGITS)),
              .expires = NEVER});
}

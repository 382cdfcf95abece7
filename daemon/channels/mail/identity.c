#include "daemon/channels/mail/identity.h"

#include "daemon/referee/club/letters.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/store/challenges.h"
#include "daemon/store/club/address_changes.h"
#include "daemon/store/seats.h"

/* Each costs a look-up, and no honest mail has more in one place. */
enum { MOST_TOKENS_TRIED = 256 };

struct tokens {
    struct reply_token *items; /* one for each seat or challenge */
    int32_t count;
};

static bool is_genuine(struct transaction *transaction, const struct reply_token *token)
{
    if (token_is_of_series(token)) {
        return series_token_is_genuine(transaction, token);
    }
    if (token->turn == 0 && token->seat >= OLD_ADDRESS) {
        struct address_change change;
        return address_changes_load(transaction->store, transaction->arena, token->game,
                                    &change) &&
               token_is_signed(token, change.token_key);
    }
    if (token->turn == 0) {
        struct challenge challenge;
        return challenges_load(transaction->store, transaction->arena, token->game,
                               &challenge) &&
               token_is_signed(token, challenge.token_key);
    }
    const struct seat_rows seats =
        seats_load(transaction->store, transaction->arena, token->game);
    return token->seat < seats.count &&
           token_is_signed(token, seats.items[token->seat].token_key);
}

static struct reply_token *same_holder(struct tokens tokens,
                                       const struct reply_token *token)
{
    for (int32_t i = 0; i < tokens.count; i++) {
        struct reply_token *const other = &tokens.items[i];
        if (other->game == token->game && other->seat == token->seat &&
            (other->turn == 0) == (token->turn == 0) &&
            token_is_of_series(other) == token_is_of_series(token)) {
            return other;
        }
    }
    return NULL;
}

static struct tokens tokens_in(struct transaction *transaction, const char *text)
{
    struct tokens found = {0};
    struct reply_token token;
    for (int tried = 0; tried < MOST_TOKENS_TRIED && token_find(&text, &token);
         tried++) {
        struct reply_token *const known = same_holder(found, &token);
        if ((known != NULL && known->turn >= token.turn) ||
            !is_genuine(transaction, &token)) {
            continue;
        }
        *(known != NULL ? known
                        : ARENA_PUSH(transaction->arena, found.items, found.count)) =
            token;
    }
    return found;
}

/* Those of `chosen` that `hints` also names, if it names any. */
static struct tokens narrowed(struct arena *arena, struct tokens chosen,
                              struct tokens hints)
{
    struct tokens both = {0};
    for (int32_t i = 0; i < chosen.count; i++) {
        if (same_holder(hints, &chosen.items[i]) != NULL) {
            *ARENA_PUSH(arena, both.items, both.count) = chosen.items[i];
        }
    }
    return both.count > 0 ? both : chosen;
}

enum identity identity_of(struct transaction *transaction, const struct mail *mail,
                          struct reply_token *token)
{
    struct text parents = text_new(transaction->arena);
    for (int32_t i = 0; i < mail->in_reply_to_count; i++) {
        text_addf(&parents, "%s ", mail->in_reply_to[i]);
    }
    if (mail->kind == MAIL_BOUNCE) {
        text_add(&parents, mail->bounce.message_id);
    }
    const char *const places[] = {parents.data, mail->subject, mail->whole_text};
    struct tokens chosen = {0};
    for (size_t i = 0; i < COUNT_OF(places) && chosen.count != 1; i++) {
        const struct tokens here = tokens_in(transaction, places[i]);
        chosen = chosen.count == 0 ? here : narrowed(transaction->arena, chosen, here);
    }
    if (chosen.count == 0) {
        return IDENTITY_NONE;
    }
    *token = chosen.items[0];
    return chosen.count == 1 ? IDENTITY_FOUND : IDENTITY_AMBIGUOUS;
}

#include "daemon/referee/core/links.h"

#include "daemon/os/log.h"

enum { SALT_DIGITS = 16 };

static const char *key_of_link(const struct loaded_game *loaded, int32_t seat)
{
    struct arena *const arena = loaded->transaction->arena;
    return seat == NONE
               ? string_format(arena, "public link %s", loaded->game.seed)
               : string_format(arena, "link %s %s", loaded->seats.items[seat].token_key,
                               loaded->seats.items[seat].link_salt);
}

const char *link_token_of(const struct loaded_game *loaded, int32_t seat)
{
    return link_token_write(loaded->transaction->arena, key_of_link(loaded, seat),
                            loaded->game.id, seat);
}

const char *link_of(const struct loaded_game *loaded, int32_t seat)
{
    const char *const url = loaded->transaction->referee->config.web.url;
    return url == NULL ? NULL
                       : string_format(loaded->transaction->arena, "%s/#%s", url,
                                       link_token_of(loaded, seat));
}

struct loaded_game *link_follow(struct transaction *transaction,
                                const struct link_token *token)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, token->game);
    return loaded != NULL && token->seat < loaded->seats.count &&
                   link_token_is_signed(token, key_of_link(loaded, token->seat))
               ? loaded
               : NULL;
}

const char *link_renew(struct loaded_game *loaded, int32_t seat)
{
    struct transaction *const transaction = loaded->transaction;
    loaded->seats.items[seat].link_salt = transaction_random(transaction, SALT_DIGITS);
    log_info("%s: %s has a new link", loaded->game.name,
             loaded->seats.items[seat].name);
    return transaction->referee->config.web.url == NULL
               ? SAY(&transaction->wording, "web.none")
               : SAY(&transaction->wording, "web.new-link");
}

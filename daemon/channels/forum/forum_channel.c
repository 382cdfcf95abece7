#include "daemon/channels/forum/forum_channel.h"

#include <strings.h>

#include "daemon/channels/forum/answering.h"
#include "daemon/channels/forum/packing.h"
#include "daemon/config/forum_settings.h"
#include "daemon/store/forums/forums.h"

/* A member has one account, and so no alias. */
static bool refuse_alias(const char *address, struct fault *fault)
{
    return FAIL(fault, "%s cannot stand for a member of a forum", address);
}

static bool check_player(const struct transaction *transaction, const char *address,
                         struct fault *fault)
{
    const struct forum_settings *const forum =
        forum_of_address(&transaction->referee->config, address, fault);
    return forum != NULL &&
           (strcasecmp(forum_address_rest(address), forum->account.user) != 0 ||
            FAIL(fault, "%s is the referee's own account", address));
}

/* The next letter finds the account by its name, and opens a new conversation. */
static void forget_account(const struct transaction *transaction, const char *address,
                           int64_t game, int32_t seat)
{
    struct forum_thread thread = {
        .address = address, .kind = THREAD_SEAT, .subject = game, .seat = seat};
    if (forum_threads_load(transaction->store, transaction->arena, &thread)) {
        thread.number = thread.member = 0;
        forum_threads_save(transaction->store, &thread);
    }
}

static bool resolve_watcher(const struct transaction *transaction,
                            struct watcher_row *watcher, struct fault *fault)
{
    const struct config *const config = &transaction->referee->config;
    if (watcher->format != NULL && !string_equals(watcher->format, "markdown")) {
        return FAIL(fault, "posts to %s are always in markdown", watcher->address);
    }
    watcher->format = "markdown";
    return watcher->kind == WATCHER_PERSON
               ? check_player(transaction, watcher->address, fault)
               : forum_of_address(config, watcher->address, fault) != NULL;
}

static const char *member_name(struct arena *arena, const char *address)
{
    return arena_string(arena, forum_address_rest(address));
}

static const char *plain_id(const struct transaction *transaction, const char *word)
{
    return arena_string(transaction->arena, word);
}

static int64_t heard_until(const struct transaction *transaction, const char *address)
{
    struct fault unused;
    const struct forum_settings *const forum =
        forum_of_address(&transaction->referee->config, address, &unused);
    return forum == NULL
               ? 0
               : forums_load(transaction->store, transaction->arena, forum->name)
                     .read_began;
}

const struct channel forum_channel = {
    .name = "forum",
    .wording = "private.",
    .knows_senders = true,
    .owns = is_forum_address,
    .check_address = refuse_alias,
    .check_player = check_player,
    .seat_given = forget_account,
    .resolve_watcher = resolve_watcher,
    .write_post = forum_write_post,
    .write_notice = forum_write_notice,
    .player_name = member_name,
    .letter_id = plain_id,
    .pack = forum_pack,
    .read = forum_message_read,
    .answer = forum_answer,
    .heard_until = heard_until,
};

#include "daemon/referee/club/roll.h"

#include <strings.h>

#include "daemon/referee/core/channel.h"
#include "daemon/store/club/address_changes.h"
#include "daemon/store/people.h"

static const char *present_address(const struct transaction *transaction,
                                   const char *address)
{
    const char *const moved =
        address_moved_to(transaction->store, transaction->arena, address);
    return moved != NULL ? moved : address;
}

const char *member_named(const struct transaction *transaction, const char *address)
{
    for (int32_t i = 0; i < transaction->settings->member_count; i++) {
        const char *const listed = transaction->settings->members[i];
        const char *const member = present_address(transaction, listed);
        if (strcasecmp(member, address) == 0) {
            return member;
        }
        if (strcasecmp(listed, address) == 0 &&
            !address_is_former(transaction, listed)) {
            return listed;
        }
    }
    return NULL;
}

/* "club:bob" is nearer to "club:alice" than "bob@example.org" is. */
static bool share_a_forum(const char *first, const char *second)
{
    const char *const colon = strchr(first, ':');
    return colon != NULL &&
           strncasecmp(first, second, (size_t)(colon - first) + 1) == 0;
}

const char *member_called(const struct transaction *transaction, const char *asker,
                          const char *word)
{
    const char *found = member_named(transaction, present_address(transaction, word));
    if (found != NULL) {
        return found;
    }
    bool is_doubtful = false;
    for (int32_t i = 0; i < transaction->settings->member_count; i++) {
        const char *const member =
            present_address(transaction, transaction->settings->members[i]);
        const char *const name = channel_player_name(transaction, member);
        if (strcasecmp(name, word + (*word == '@')) != 0) {
            continue;
        }
        if (share_a_forum(asker, member)) {
            return member;
        }
        is_doubtful |= found != NULL && strcasecmp(found, member) != 0;
        found = member;
    }
    return is_doubtful ? NULL : found;
}

bool address_is_former(const struct transaction *transaction, const char *address)
{
    return address_moved_to(transaction->store, transaction->arena, address) != NULL &&
           people_registered(transaction->store, transaction->arena, address) == NULL;
}

const char *address_now(const struct transaction *transaction, const char *address)
{
    return address_is_former(transaction, address)
               ? present_address(transaction, address)
               : address;
}

bool address_leads_to(const struct transaction *transaction, const char *address,
                      const char *present)
{
    return strcasecmp(address, present) == 0 ||
           strcasecmp(present_address(transaction, address), present) == 0;
}

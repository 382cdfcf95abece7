/* Changes of address that wait to be confirmed, and those that have been made. */
#ifndef DAEMON_STORE_CLUB_ADDRESS_CHANGES_H
#define DAEMON_STORE_CLUB_ADDRESS_CHANGES_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum change_stage { CHANGE_AWAITS_OLD = 0, CHANGE_AWAITS_NEW = 1, CHANGE_CLOSED = 2 };

struct address_change {
    int64_t id;
    const char *old_address;
    const char *new_address;
    const char *token_key;
    int64_t expires;
    enum change_stage stage;
};

/* Sets the id. */
void address_changes_add(struct store *store, struct address_change *change);
void address_changes_save(struct store *store, const struct address_change *change);
bool address_changes_load(struct store *store, struct arena *arena, int64_t id,
                          struct address_change *change);

/* Whether that address has been asked to confirm one, and still may. */
bool address_changes_await(struct store *store, const char *new_address, int64_t now);

/* Whether it plays, or is a place where reports are posted. */
bool address_is_in_use(struct store *store, const char *address);

/* Puts the new address wherever the old one stands for a person. */
void address_move(struct store *store, const char *old_address,
                  const char *new_address);

/* Where its owner is now, after any number of changes; NULL if it has had none. */
const char *address_moved_to(struct store *store, struct arena *arena,
                             const char *address);

#endif

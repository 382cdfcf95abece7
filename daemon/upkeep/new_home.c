#include "daemon/upkeep/new_home.h"

#include <sys/stat.h>
#include <unistd.h>

#include "daemon/home/home.h"
#include "daemon/match/signer.h"
#include "daemon/os/files.h"
#include "daemon/os/owner.h"
#include "daemon/store/database/store.h"
#include "daemon/transport/maildir.h"

static bool is_there(const char *path)
{
    return access(path, F_OK) == 0;
}

bool home_furnish(struct arena *arena, const char *home, struct bytes config,
                  struct fault *fault)
{
    const char *const settings = home_path(arena, home, HOME_CONFIG);
    return maildir_make(home_path(arena, home, HOME_MAIL_IN), fault) &&
           maildir_make(home_path(arena, home, HOME_MAIL_OUT), fault) &&
           folder_make(home_path(arena, home, HOME_SCENARIOS), 0700, fault) &&
           (is_there(settings) || file_write(settings, config, 0600, fault));
}

bool home_make(struct arena *arena, const char *home, struct bytes config,
               struct fault *fault)
{
    const char *const database = home_path(arena, home, HOME_DATABASE);
    const char *const key = home_path(arena, home, HOME_SIGNING_KEY);
    const char *const log = home_path(arena, home, HOME_DATABASE "-wal");
    struct stat file;
    if (stat(database, &file) == 0) {
        return file.st_size > 0
                   ? FAIL(fault, "%s is already a fieldpost home", home)
                   : FAIL(fault,
                          "%s is empty; restore a backup, or to start again with no "
                          "games, remove it first",
                          database);
    }
    if (stat(log, &file) == 0 && file.st_size > 0) {
        return FAIL(fault,
                    "%s is left from an earlier database, and holds its latest "
                    "changes; move it away first",
                    log);
    }
    /* SQLite gives its side files the database's own mode. */
    if (!folder_make(home, 0700, fault) || !owner_borrow(home, fault) ||
        !home_furnish(arena, home, config, fault) ||
        !(is_there(key) || signer_create(key, fault)) ||
        !file_write(database, string_bytes(""), 0600, fault)) {
        return false;
    }
    struct store *const store = store_open(database, STORE_TO_CREATE, fault);
    if (store == NULL) {
        store_remove(database);
        return false;
    }
    store_close(store);
    return true;
}

#include "daemon/upkeep/backup.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/config/club_scenarios.h"
#include "daemon/home/home.h"
#include "daemon/match/signer.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/os/owner.h"
#include "daemon/store/database/backup_files.h"
#include "daemon/upkeep/seal.h"
#include "daemon/upkeep/soundness.h"
#include "daemon/wording/templates.h"

enum { LIMIT_BACKUP_FILE_BYTES = 1024 * 1024 };

static bool read_templates(struct arena *arena, const char *home,
                           struct backup_files *backup_files, struct fault *fault)
{
    const char *const folder = home_path(arena, home, HOME_TEMPLATES);
    const char **names = NULL;
    int32_t count = 0;
    bool done = templates_list(arena, folder, &names, &count, fault);
    for (int32_t i = 0; done && i < count; i++) {
        struct kept_file *const file = ARENA_PUSH(arena, backup_files->templates.items,
                                                  backup_files->templates.count);
        file->name = names[i];
        done = file_read(arena, home_path(arena, folder, names[i]),
                         LIMIT_BACKUP_FILE_BYTES, &file->content, fault);
    }
    return done;
}

/* A stray file there, such as a scanned map, must not cost the games their backup. */
static bool read_scenarios(struct arena *arena, const char *home,
                           struct kept_folder *kept, struct fault *fault)
{
    struct club_files files;
    const bool listed = club_files_list(arena, home, &files, fault);
    for (int32_t i = 0; i < files.count; i++) {
        struct kept_file file = {.name = files.items[i].file};
        if (file_read(arena, files.items[i].path, LIMIT_BACKUP_FILE_BYTES,
                      &file.content, fault)) {
            *ARENA_PUSH(arena, kept->items, kept->count) = file;
        } else {
            log_warning("%s; it is not backed up", fault->message);
        }
    }
    return listed;
}

/* A mistake in the settings or templates is copied as it is, since a host can mend it
 * after a restore. A damaged key cannot be mended. */
static bool read_backup_files(struct arena *arena, const char *home,
                              struct backup_files *backup_files, struct fault *fault)
{
    const char *const key = home_path(arena, home, HOME_SIGNING_KEY);
    struct signer *const signer = signer_open(key, fault);
    const bool key_is_sound = signer != NULL;
    signer_close(signer);
    return key_is_sound &&
           file_read(arena, key, LIMIT_BACKUP_FILE_BYTES, &backup_files->signing_key,
                     fault) &&
           file_read(arena, home_path(arena, home, HOME_CONFIG),
                     LIMIT_BACKUP_FILE_BYTES, &backup_files->config, fault) &&
           read_templates(arena, home, backup_files, fault) &&
           read_scenarios(arena, home, &backup_files->scenarios, fault);
}

/* The backup would take the place of a file that the home needs. */
static bool is_in_use(struct arena *arena, const char *home, const char *path)
{
    static const char *const names[] = {HOME_DATABASE, HOME_DATABASE "-wal",
                                        HOME_DATABASE "-shm", HOME_CONFIG,
                                        HOME_SIGNING_KEY};
    struct stat target;
    struct stat own;
    for (size_t i = 0; i < COUNT_OF(names) && stat(path, &target) == 0; i++) {
        if (stat(home_path(arena, home, names[i]), &own) == 0 &&
            own.st_dev == target.st_dev && own.st_ino == target.st_ino) {
            return true;
        }
    }
    return false;
}

static bool check_target(struct arena *arena, const char *home, const char *path,
                         struct fault *fault)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat target;
    if (access(folder, W_OK) != 0) {
        return errno == ENOENT
                   ? FAIL(fault, "there is no folder %s; make it first", folder)
                   : FAIL(fault, "cannot write in %s: %s", folder, strerror(errno));
    }
    if (stat(path, &target) == 0 && !S_ISREG(target.st_mode)) {
        return FAIL(fault, "%s is not a plain file", path);
    }
    return !is_in_use(arena, home, path) ||
           FAIL(fault, "%s is one of the home's own files", path);
}

/* A game that does not replay must not cost the others their backup. */
static bool check_copy(struct arena *arena, struct store *copy, const char *database,
                       struct broken_games *broken, struct fault *fault)
{
    if (!soundness_of_records(copy, fault) ||
        !soundness_of_games(arena, copy, broken, fault)) {
        return FAIL(fault, "the copy of %s is not sound (%s)", database,
                    fault->message);
    }
    for (int32_t i = 0; i < broken->count; i++) {
        log_warning("%s; it is backed up as it is", broken->items[i].cause);
    }
    return true;
}

static bool exists(const char *path, const void *unused)
{
    (void)unused;
    return access(path, F_OK) == 0;
}

/* The last backup may be all that is left of games after a home was begun afresh, or
 * hold the only sound record of one that is now broken. */
static bool keep_other_games(struct arena *arena, struct store *copy, const char *path,
                             struct broken_games broken, struct fault *fault)
{
    if (!exists(path, NULL)) {
        return true;
    }
    bool is_wanted = backup_holds_other_games(copy, path);
    const char *const what =
        is_wanted ? "games that this home lacks" : "another record of a broken game";
    for (int32_t i = 0; !is_wanted && i < broken.count; i++) {
        is_wanted = backup_holds_other_record(copy, broken.items[i].id);
    }
    if (!is_wanted) {
        return true;
    }
    const char *const kept =
        name_unused(arena, string_format(arena, "%s.earlier", path), exists, NULL);
    if (rename(path, kept) != 0) {
        return FAIL(fault, "cannot move it to %s: %s", kept, strerror(errno));
    }
    log_warning("%s held %s, and is now %s", path, what, kept);
    return true;
}

static bool write_copy(struct arena *arena, struct store *live, const char *database,
                       const char *scratch, const char *path,
                       const struct backup_files *backup_files, struct fault *fault)
{
    store_remove(scratch);
    struct store *const copy = file_write(scratch, string_bytes(""), 0600, fault) &&
                                       store_copy(live, scratch, fault)
                                   ? store_open(scratch, STORE_TO_WRITE, fault)
                                   : NULL;
    struct broken_games broken = {0};
    const bool done = copy != NULL &&
                      check_copy(arena, copy, database, &broken, fault) &&
                      backup_files_pack(copy, backup_files, fault) &&
                      keep_other_games(arena, copy, path, broken, fault);
    store_close(copy);
    return done && seal_add(scratch, fault);
}

bool backup_write(struct arena *arena, const char *home, const char *path,
                  struct fault *fault)
{
    const char *const database = home_path(arena, home, HOME_DATABASE);
    const char *const scratch = string_format(arena, "%s.%d.part", path, (int)getpid());
    struct backup_files backup_files = {0};
    if (!home_check(home, fault) || !check_target(arena, home, path, fault) ||
        !owner_borrow(home, fault)) {
        return false;
    }
    /* Opened as the home's owner, so that the side files that it makes are theirs. */
    struct store *const live = read_backup_files(arena, home, &backup_files, fault)
                                   ? store_open(database, STORE_TO_READ, fault)
                                   : NULL;
    const bool written =
        live != NULL && owner_return(fault) &&
        write_copy(arena, live, database, scratch, path, &backup_files, fault) &&
        (rename(scratch, path) == 0 || FAIL(fault, "%s: %s", path, strerror(errno)));
    store_close(live);
    store_remove(scratch);
    return written ? folder_sync_parent(path, fault)
                   : FAIL(fault, "%s was not written: %s", path, fault->message);
}

#include "daemon/upkeep/restore.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "daemon/channels/channels.h"
#include "daemon/home/home.h"
#include "daemon/home/lock.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/os/owner.h"
#include "daemon/referee/host/host_actions.h"
#include "daemon/store/database/backup_files.h"
#include "daemon/upkeep/new_home.h"
#include "daemon/upkeep/seal.h"
#include "daemon/upkeep/soundness.h"

enum { LIMIT_KEY_BYTES = 4096, COPY_BYTES = 65536 };

/* The database and the key are made ready beside the home's own, and take their places
 * only when nothing is left that could refuse them. */
struct restoring {
    struct arena *arena;
    const char *home;
    const char *backup;
    struct referee_files staged;
    struct backup_files files;
};

static bool copy_bytes(int from, const char *name, const char *path,
                       struct fault *fault)
{
    SCOPED_DESCRIPTOR to = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    char buffer[COPY_BYTES];
    ssize_t length = 0;
    bool done = to >= 0;
    while (done && (length = read(from, buffer, sizeof buffer)) > 0) {
        done = descriptor_write(to, (struct bytes){buffer, (size_t)length});
    }
    return (done && length == 0 && fsync(to) == 0) ||
           FAIL(fault, "%s: %s", length < 0 ? name : path, strerror(errno));
}

static bool unpack(struct restoring *work, enum seal seal, struct fault *fault)
{
    if (seal == SEAL_BROKEN) {
        return FAIL(fault, "it has changed since it was written");
    }
    struct store *const copy = store_open(work->staged.database, STORE_TO_WRITE, fault);
    bool done = copy != NULL && soundness_of_records(copy, fault) &&
                backup_files_unpack(work->arena, copy, &work->files, fault) &&
                (seal == SEAL_WHOLE || work->files.is_first_format ||
                 FAIL(fault, "its end is missing or has changed"));
    /* A game may have been so when the backup was made, and the others are wanted. */
    struct broken_games broken = {0};
    done = done && soundness_of_games(work->arena, copy, &broken, fault);
    for (int32_t i = 0; i < broken.count; i++) {
        log_warning("%s", broken.items[i].cause);
    }
    store_close(copy);
    return done;
}

static bool stage(struct restoring *work, int source, struct fault *fault)
{
    enum seal seal = SEAL_ABSENT;
    store_remove(work->staged.database);
    return copy_bytes(source, work->backup, work->staged.database, fault) &&
           seal_take(work->staged.database, &seal, fault) &&
           (unpack(work, seal, fault) ||
            FAIL(fault, "%s is not a sound fieldpost backup (%s)", work->backup,
                 fault->message)) &&
           file_write(work->staged.signing_key, work->files.signing_key, 0600, fault);
}

/* Two sets of overrides are never mixed, since a key may be set only once. */
static bool put_templates(const struct restoring *work, struct fault *fault)
{
    const char *const folder = home_path(work->arena, work->home, HOME_TEMPLATES);
    const char **names = NULL;
    int32_t present = 0;
    bool done = templates_list(work->arena, folder, &names, &present, fault);
    int32_t written = 0;
    while (done && present == 0 && written < work->files.templates.count) {
        const struct kept_file *const file = &work->files.templates.items[written++];
        done = folder_make(folder, 0700, fault) &&
               file_write(home_path(work->arena, folder, file->name), file->content,
                          0600, fault);
    }
    /* A part of them would pass for the host's own at the next try. */
    while (!done && written > 0) {
        unlink(home_path(work->arena, folder,
                         work->files.templates.items[--written].name));
    }
    return done;
}

/* A file that is there may be newer, and stays. */
static bool put_scenarios(const struct restoring *work, struct fault *fault)
{
    const char *const folder = home_path(work->arena, work->home, HOME_SCENARIOS);
    bool done = true;
    for (int32_t i = 0; done && i < work->files.scenarios.count; i++) {
        const struct kept_file *const file = &work->files.scenarios.items[i];
        const char *const path = home_path(work->arena, folder, file->name);
        done = access(path, F_OK) == 0 || file_write(path, file->content, 0600, fault);
    }
    return done;
}

/* The referee works on the copy, so the home never holds restored games that run. */
static bool pause_games(const struct restoring *work, struct fault *fault)
{
    struct referee *const referee =
        referee_open_on(work->home, work->staged, all_channels, fault);
    if (referee == NULL) {
        return false;
    }
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    const struct game_ids games = games_all(transaction.store, transaction.arena);
    for (int32_t i = 0; i < games.count; i++) {
        struct transaction part = transaction_part(&transaction);
        struct loaded_game *const loaded = loaded_game_open(&part, games.items[i]);
        if (loaded != NULL) {
            host_restored(loaded);
            loaded_game_save(loaded);
        }
        transaction_part_done(&part);
    }
    /* Only the main file is moved, so nothing may be left in its log. */
    const bool done = transaction_commit(&transaction, fault) &&
                      store_empty_log(referee->store, fault);
    referee_close(referee);
    return done;
}

/* What a restore displaces. The mark goes between the two parts, where SQLite will
 * still find a database's side files. */
static const struct {
    const char *name;
    const char *side;
} displaced[] = {{HOME_DATABASE, ""},
                 {HOME_DATABASE, "-wal"},
                 {HOME_DATABASE, "-shm"},
                 {HOME_SIGNING_KEY, ""}};

static const char *marked(const struct restoring *work, size_t file, const char *mark)
{
    return string_format(work->arena, "%s/%s%s%s", work->home, displaced[file].name,
                         mark, displaced[file].side);
}

static bool is_mark_taken(const char *mark, const void *work)
{
    for (size_t i = 0; i < COUNT_OF(displaced); i++) {
        if (access(marked(work, i, mark), F_OK) == 0) {
            return true;
        }
    }
    return false;
}

static bool move(const char *from, const char *to, struct fault *fault)
{
    return rename(from, to) == 0 ||
           FAIL(fault, "cannot move %s to %s: %s", from, to, strerror(errno));
}

static bool has_same_key(const struct restoring *work, const char *path)
{
    struct bytes present;
    struct fault unused;
    return file_read(work->arena, path, LIMIT_KEY_BYTES, &present, &unused) &&
           string_equals(present.data, work->files.signing_key.data);
}

/* Moving a file works even if it is damaged, as a database to be restored may be. The
 * database goes first and comes last, so a home that is cut off between has none. */
static bool take_places(const struct restoring *work, const char **kept,
                        struct fault *fault)
{
    const char *const database = home_path(work->arena, work->home, HOME_DATABASE);
    const char *const key = home_path(work->arena, work->home, HOME_SIGNING_KEY);
    const char *const mark =
        name_unused(work->arena, BEFORE_RESTORE, is_mark_taken, work);
    *kept = access(database, F_OK) == 0 ? marked(work, 0, mark) : NULL;
    for (size_t i = 0; i < COUNT_OF(displaced); i++) {
        const char *const path = marked(work, i, "");
        if (access(path, F_OK) == 0 &&
            !(string_equals(path, key) && has_same_key(work, key)) &&
            !move(path, marked(work, i, mark), fault)) {
            return false;
        }
    }
    /* A note from before would blame whatever game or mail now has that number. */
    unlink(home_path(work->arena, work->home, HOME_CRASH_NOTE));
    return move(work->staged.signing_key, key, fault) &&
           move(work->staged.database, database, fault) &&
           folder_sync_parent(database, fault);
}

bool restore_home(struct arena *arena, const char *home, const char *path,
                  const char **kept, struct fault *fault)
{
    SCOPED_DESCRIPTOR source = open(path, O_RDONLY | O_CLOEXEC);
    if (source < 0) {
        return FAIL(fault, "%s: %s", path, strerror(errno));
    }
    SCOPED_DESCRIPTOR lock = folder_make(home, 0700, fault) && owner_borrow(home, fault)
                                 ? home_claim(home, fault)
                                 : -1;
    SCOPED_DESCRIPTOR web_lock = lock < 0 ? -1 : home_claim_web(home, fault);
    if (web_lock < 0) {
        return false;
    }
    struct restoring work = {
        .arena = arena,
        .home = home,
        .backup = path,
        .staged = {.database = home_path(arena, home, "restoring.db"),
                   .signing_key = home_path(arena, home, "restoring.key")}};
    const bool done = stage(&work, source, fault) &&
                      home_furnish(arena, home, work.files.config, fault) &&
                      put_templates(&work, fault) && put_scenarios(&work, fault) &&
                      pause_games(&work, fault) && take_places(&work, kept, fault);
    store_remove(work.staged.database);
    unlink(work.staged.signing_key);
    return done;
}

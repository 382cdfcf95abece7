#include "daemon/store/database/store.h"

#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/os/assets.h"
#include "daemon/store/database/snapshot.h"

enum {
    BUSY_MILLISECONDS = 30000,
    SMALLEST_PAGE = 512,
    APPLICATION_ID = 0x46504F53 /* "FPOS" */
};

struct prepared {
    const char *sql;
    sqlite3_stmt *statement;
};

struct store {
    struct arena *arena;
    const char *path;
    sqlite3 *database;
    struct prepared *prepared;
    int32_t prepared_count;
    bool failed;
    bool disk_refused; /* as a full or read-only one would */
    struct fault fault;
};

static void describe(sqlite3 *database, const char *path, struct fault *fault)
{
    const int code = sqlite3_errcode(database);
    const int cause = sqlite3_system_errno(database);
    fault_set(fault, "%s: %s", path, sqlite3_errmsg(database));
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0) {
        fault_set(fault, "%s (%s)", fault->message, strerror(cause));
    }
}

static bool succeeded(struct store *store, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) {
        return true;
    }
    if (!store->failed) {
        store->failed = true;
        store->disk_refused = result == SQLITE_READONLY || result == SQLITE_CANTOPEN ||
                              result == SQLITE_FULL || result == SQLITE_IOERR;
        describe(store->database, store->path, &store->fault);
    }
    return false;
}

static bool is_migration(const struct asset *asset)
{
    return string_starts_with(asset->path, "migrations/");
}

static int64_t latest_version(void)
{
    int64_t count = 0;
    for (const struct asset *asset = assets; asset->path != NULL; asset++) {
        count += is_migration(asset);
    }
    return count;
}

static int64_t checked_version(struct store *store)
{
    const int64_t version = store_number(store, "PRAGMA user_version", NULL, 0);
    const int64_t application = store_number(store, "PRAGMA application_id", NULL, 0);
    struct fault fault;
    if (application != APPLICATION_ID &&
        store_number(store, "SELECT count(*) FROM sqlite_schema", NULL, 0) > 0) {
        fault_set(&fault, "%s is not a fieldpost database", store->path);
        store_fail(store, &fault);
    } else if (version > latest_version()) {
        fault_set(&fault,
                  "%s was written by a newer fieldpost (schema version %" PRId64
                  ", and this one knows %" PRId64 "); upgrade fieldpost",
                  store->path, version, latest_version());
        store_fail(store, &fault);
    }
    return version;
}

static void run_migrations_after(struct store *store, int64_t version)
{
    int64_t number = 0;
    for (const struct asset *asset = assets; asset->path != NULL; asset++) {
        if (is_migration(asset) && ++number > version) {
            store_script(store, asset->data);
        }
    }
    store_script(store, string_format(store->arena,
                                      "PRAGMA user_version = %" PRId64
                                      "; PRAGMA application_id = %d",
                                      number, APPLICATION_ID));
}

static void describe_empty(const char *path, struct fault *fault)
{
    fault_set(fault,
              "%s is empty or cut short; restore a backup, or to start again with no "
              "games, remove it and run fieldpost init",
              path);
}

/* Runs the files of migrations/ in order of name. Leaves another program's database, or
 * a later release's, untouched. */
static bool migrate(struct store *store, enum store_use use, struct fault *fault)
{
    const int64_t version = checked_version(store);
    if (version == 0 && use != STORE_TO_CREATE) {
        describe_empty(store->path, fault);
        store_fail(store, fault);
    }
    const bool behind = version < latest_version() && !store_failed(store);
    store_script(store, "PRAGMA journal_mode = WAL");
    store_begin(store, behind ? ACCESS_WRITE : ACCESS_READ);
    if (behind) {
        /* Another process may have migrated it while this one waited for the lock. */
        run_migrations_after(store, checked_version(store));
    }
    if (store_commit(store, fault)) {
        return true;
    }
    if (behind && version > 0) {
        fault_set(fault,
                  "%s; it could not be upgraded, and stays at schema version %" PRId64,
                  fault->message, version);
    }
    return false;
}

static struct store *connect_to(const char *path, const char *file)
{
    struct arena *const arena = arena_new();
    struct store *const store = ARENA_NEW(arena, struct store);
    store->arena = arena;
    store->path = arena_string(arena, path);
    /* Spares a lock at each allocation. Once SQLite has started, this does nothing. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    succeeded(store,
              sqlite3_open_v2(file, &store->database,
                              SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL));
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
    return store;
}

/* In memory it can be migrated too. */
static struct store *open_snapshot(const char *path, struct fault *fault)
{
    struct store *const store = connect_to(path, ":memory:");
    const int result = snapshot_of_file(path, store->database, BUSY_MILLISECONDS);
    if (result != SQLITE_OK) {
        fault_set(fault, "%s: %s", path, sqlite3_errstr(result));
        store_fail(store, fault);
    }
    if (!migrate(store, STORE_TO_READ, fault)) {
        store_close(store);
        return NULL;
    }
    store_script(store, "PRAGMA query_only = ON");
    return store;
}

struct store *store_open(const char *path, enum store_use use, struct fault *fault)
{
    /* SQLite would take it for a new database, and delete the log beside it. */
    struct stat file;
    if (use != STORE_TO_CREATE && stat(path, &file) == 0 &&
        file.st_size < SMALLEST_PAGE) {
        describe_empty(path, fault);
        return NULL;
    }
    /* SQLite would leave side files that are read-only like it. */
    if (use == STORE_TO_READ && faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) != 0) {
        return open_snapshot(path, fault);
    }
    struct store *const store = connect_to(path, path);
    /* Debian's SQLite would write each mail again, as zeros, on deleting it. */
    store_script(store, "PRAGMA secure_delete = FAST");
    /* Few pages are kept, since the kernel has them too. A transaction may hold more,
     * or a large turn would write some to the log twice. */
    store_script(store, "PRAGMA cache_size = -512; PRAGMA cache_spill = -2048");
    store_script(store, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                        "PRAGMA journal_size_limit = 8388608");
    if (migrate(store, use, fault)) {
        return store;
    }
    const bool may_be_read = use == STORE_TO_READ && store->disk_refused;
    store_close(store);
    return may_be_read ? open_snapshot(path, fault) : NULL;
}

void store_close(struct store *store)
{
    if (store == NULL) {
        return;
    }
    for (int32_t i = 0; i < store->prepared_count; i++) {
        sqlite3_finalize(store->prepared[i].statement);
    }
    sqlite3_close(store->database);
    arena_free(store->arena);
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    for (int32_t i = 0; i < store->prepared_count; i++) {
        if (store->prepared[i].sql == sql) {
            return store->prepared[i].statement;
        }
    }
    sqlite3_stmt *statement = NULL;
    if (succeeded(store,
                  sqlite3_prepare_v3(store->database, sql, -1,
                                     SQLITE_PREPARE_PERSISTENT, &statement, NULL))) {
        *ARENA_PUSH(store->arena, store->prepared, store->prepared_count) =
            (struct prepared){sql, statement};
    }
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, const struct value *value)
{
    if (value->kind == VALUE_INTEGER) {
        return sqlite3_bind_int64(statement, place, value->integer);
    }
    if (value->kind == VALUE_TEXT) {
        return sqlite3_bind_text(statement, place, value->text, -1, SQLITE_STATIC);
    }
    return sqlite3_bind_blob64(statement, place, value->length > 0 ? value->text : "",
                               value->length, SQLITE_STATIC);
}

/* NULL once the transaction has failed. */
static sqlite3_stmt *start(struct store *store, const char *sql,
                           const struct value *values)
{
    sqlite3_stmt *const statement = store->failed ? NULL : prepare(store, sql);
    for (int i = 0; statement && values && values[i].kind != VALUE_END; i++) {
        if (!succeeded(store, bind_value(statement, i + 1, &values[i]))) {
            return NULL;
        }
    }
    return statement;
}

static bool step(struct store *store, sqlite3_stmt *statement)
{
    if (statement == NULL) {
        return false;
    }
    const int result = sqlite3_step(statement);
    return succeeded(store, result) && result == SQLITE_ROW;
}

static struct value *read_row(struct arena *arena, sqlite3_stmt *statement)
{
    const int count = sqlite3_column_count(statement);
    struct value *const row = ARENA_ARRAY(arena, struct value, count);
    for (int i = 0; i < count; i++) {
        const int type = sqlite3_column_type(statement, i);
        if (type == SQLITE_INTEGER) {
            row[i] = sql_integer(sqlite3_column_int64(statement, i));
        } else if (type != SQLITE_NULL) {
            const char *const data = sqlite3_column_blob(statement, i);
            const size_t length = (size_t)sqlite3_column_bytes(statement, i);
            row[i] = sql_text(data == NULL ? "" : arena_substring(arena, data, length));
            row[i].length = length;
        }
    }
    return row;
}

struct rows store_query(struct store *store, struct arena *arena, const char *sql,
                        const struct value *values)
{
    struct rows rows = {0};
    sqlite3_stmt *const statement = start(store, sql, values);
    while (step(store, statement)) {
        struct value *const row = read_row(arena, statement);
        rows.items = arena_grow(arena, rows.items, (size_t)rows.count, sizeof(void *));
        rows.items[rows.count++] = row;
    }
    sqlite3_reset(statement);
    return store->failed ? (struct rows){0} : rows;
}

const char *rows_text(struct rows rows)
{
    return rows.count > 0 ? rows.items[0][0].text : NULL;
}

int64_t *rows_numbers(struct arena *arena, struct rows rows)
{
    int64_t *const numbers = ARENA_ARRAY(arena, int64_t, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        numbers[i] = rows.items[i][0].integer;
    }
    return numbers;
}

int64_t store_number(struct store *store, const char *sql, const struct value *values,
                     int64_t otherwise)
{
    sqlite3_stmt *const statement = start(store, sql, values);
    const int64_t number =
        step(store, statement) && sqlite3_column_type(statement, 0) != SQLITE_NULL
            ? sqlite3_column_int64(statement, 0)
            : otherwise;
    sqlite3_reset(statement);
    return number;
}

int64_t store_version(struct store *store)
{
    return store_number(store, "PRAGMA data_version", NULL, 0) + 1;
}

int64_t store_run(struct store *store, const char *sql, const struct value *values)
{
    sqlite3_stmt *const statement = start(store, sql, values);
    step(store, statement);
    sqlite3_reset(statement);
    return store->failed ? 0 : sqlite3_changes64(store->database);
}

int64_t store_insert(struct store *store, const char *sql, const struct value *values)
{
    return store_run(store, sql, values) > 0
               ? sqlite3_last_insert_rowid(store->database)
               : 0;
}

void store_script(struct store *store, const char *sql)
{
    if (!store->failed) {
        succeeded(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
    }
}

void store_begin(struct store *store, enum access access)
{
    store_run(store, access == ACCESS_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

bool store_commit(struct store *store, struct fault *fault)
{
    store_run(store, "COMMIT", NULL);
    if (!store->failed) {
        return true;
    }
    *fault = store->fault;
    store_abandon(store);
    return false;
}

void store_abandon(struct store *store)
{
    if (store->database != NULL && !sqlite3_get_autocommit(store->database)) {
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    store->failed = false;
}

void store_fail(struct store *store, const struct fault *fault)
{
    if (!store->failed) {
        store->failed = true;
        store->fault = *fault;
    }
}

bool store_failed(const struct store *store)
{
    return store->failed;
}

void store_check(struct store *store)
{
    struct fault fault;
    const struct rows pages =
        store_query(store, store->arena, "PRAGMA integrity_check(1)", NULL);
    const char *const finding = pages.count > 0 ? pages.items[0][0].text : NULL;
    if (finding != NULL && !string_equals(finding, "ok")) {
        const char *const last_line = strrchr(finding, '\n');
        fault_set(&fault, "the database is damaged: %s",
                  last_line != NULL ? last_line + 1 : finding);
        store_fail(store, &fault);
    }
    const struct rows orphans = store_query(
        store, store->arena, "SELECT * FROM pragma_foreign_key_check LIMIT 1", NULL);
    if (orphans.count > 0) {
        fault_set(&fault, "the database is damaged: a row of %s is missing",
                  orphans.items[0][2].text);
        store_fail(store, &fault);
    }
}

bool store_empty_log(struct store *store, struct fault *fault)
{
    store_script(store, "PRAGMA wal_checkpoint(TRUNCATE)");
    store_begin(store, ACCESS_READ);
    return store_commit(store, fault);
}

bool store_copy(struct store *from, const char *to, struct fault *fault)
{
    sqlite3 *copy = NULL;
    int result = sqlite3_open_v2(to, &copy, SQLITE_OPEN_READWRITE, NULL);
    result = result == SQLITE_OK ? snapshot_of_open(from->database, copy) : result;
    sqlite3_close(copy);
    return result == SQLITE_OK ||
           FAIL(fault, "cannot copy %s: %s", from->path, sqlite3_errstr(result));
}

void store_remove(const char *path)
{
    static const char *const endings[] = {"", "-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        g_autofree char *file = g_strconcat(path, endings[i], NULL);
        unlink(file);
    }
}

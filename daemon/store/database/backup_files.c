#include "daemon/store/database/backup_files.h"

#include <string.h>

static void pack_folder(struct store *copy, const char *insert,
                        struct kept_folder folder)
{
    for (int32_t i = 0; i < folder.count; i++) {
        store_run(
            copy, insert,
            WITH(sql_text(folder.items[i].name), sql_blob(folder.items[i].content)));
    }
}

/* The tables' names are part of the backup's format. */
bool backup_files_pack(struct store *copy, const struct backup_files *backup_files,
                       struct fault *fault)
{
    store_script(copy, "PRAGMA journal_mode = DELETE");
    store_begin(copy, ACCESS_WRITE);
    store_script(copy, "CREATE TABLE keepsakes (signing_key BLOB, config BLOB) STRICT;"
                       "CREATE TABLE kept_templates"
                       " (name TEXT NOT NULL, content BLOB NOT NULL) STRICT;"
                       "CREATE TABLE kept_scenarios"
                       " (name TEXT NOT NULL, content BLOB NOT NULL) STRICT");
    store_run(
        copy, "INSERT INTO keepsakes VALUES (?,?)",
        WITH(sql_blob(backup_files->signing_key), sql_blob(backup_files->config)));
    pack_folder(copy, "INSERT INTO kept_templates VALUES (?,?)",
                backup_files->templates);
    pack_folder(copy, "INSERT INTO kept_scenarios VALUES (?,?)",
                backup_files->scenarios);
    return store_commit(copy, fault);
}

bool backup_holds_other_games(struct store *copy, const char *path)
{
    store_run(copy, "ATTACH ? AS earlier", WITH(sql_text(path)));
    return store_number(copy,
                        "SELECT count(*) FROM earlier.games"
                        " WHERE seed NOT IN (SELECT seed FROM main.games)",
                        NULL, 0) > 0;
}

bool backup_holds_other_record(struct store *copy, int64_t game)
{
#define RECORD(database)                                                               \
    "SELECT name, revision, seed_chosen, g.turn, stamp, t.turn, orders, key, "         \
    "fingerprint"                                                                      \
    " FROM " database ".games g JOIN " database ".turns t ON game = id WHERE id = ?1"
    return store_number(
               copy,
               "SELECT count(*) FROM (" RECORD("earlier") " EXCEPT " RECORD("main") ")",
               WITH(sql_integer(game)), 0) > 0;
}

static bool has_table(struct store *store, const char *name)
{
    return store_number(store, "SELECT count(*) FROM sqlite_schema WHERE name = ?",
                        WITH(sql_text(name)), 0) > 0;
}

static struct bytes bytes_of(struct value value)
{
    return (struct bytes){value.text, value.length};
}

static struct kept_folder unpack_folder(struct arena *arena, struct store *copy,
                                        const char *select, const char *kind)
{
    const struct rows rows = store_query(copy, arena, select, NULL);
    struct kept_folder folder = {0};
    for (int32_t i = 0; i < rows.count; i++) {
        const char *const name = rows.items[i][0].text;
        if (name == NULL || *name == '\0' || *name == '.' ||
            strchr(name, '/') != NULL) {
            struct fault fault;
            fault_set(&fault, "a %s in it has no plain file name", kind);
            store_fail(copy, &fault);
        }
        *ARENA_PUSH(arena, folder.items, folder.count) =
            (struct kept_file){name, bytes_of(rows.items[i][1])};
    }
    return folder;
}

bool backup_files_unpack(struct arena *arena, struct store *copy,
                         struct backup_files *backup_files, struct fault *fault)
{
    store_begin(copy, ACCESS_WRITE);
    *backup_files =
        (struct backup_files){.is_first_format = !has_table(copy, "kept_templates")};
    if (!backup_files->is_first_format) {
        backup_files->templates = unpack_folder(
            arena, copy, "SELECT name, content FROM kept_templates", "template");
        store_script(copy, "DROP TABLE kept_templates");
    }
    if (has_table(copy, "kept_scenarios")) {
        backup_files->scenarios = unpack_folder(
            arena, copy, "SELECT name, content FROM kept_scenarios", "scenario");
        store_script(copy, "DROP TABLE kept_scenarios");
    }
    struct rows rows = {0};
    if (has_table(copy, "keepsakes")) {
        rows = store_query(copy, arena,
                           "SELECT signing_key, config FROM keepsakes"
                           " WHERE signing_key NOT NULL AND config NOT NULL",
                           NULL);
        store_script(copy, "DROP TABLE keepsakes");
    }
    if (!store_commit(copy, fault)) {
        return false;
    }
    if (rows.count != 1) {
        return FAIL(fault, "it holds no signing key");
    }
    backup_files->signing_key = bytes_of(rows.items[0][0]);
    backup_files->config = bytes_of(rows.items[0][1]);
    return true;
}

/* The SQLite database. The first failure sticks: later statements do nothing, queries
 * give no rows, and store_commit abandons the transaction and gives the cause. */
#ifndef DAEMON_STORE_DATABASE_STORE_H
#define DAEMON_STORE_DATABASE_STORE_H

#include <stdint.h>

#include "parser/text/fault.h"
#include "parser/text/text.h"

#define NEVER INT64_MAX

struct store;

enum store_use {
    STORE_TO_WRITE,
    STORE_TO_READ,  /* on a full or read-only disk, it gives a snapshot in memory */
    STORE_TO_CREATE /* only then may the file be empty */
};

/* Opens a file that exists, and migrates it. NULL on a fault, such as a database from a
 * later release. */
struct store *store_open(const char *path, enum store_use use, struct fault *fault);
void store_close(struct store *store);

/* A writer waits for other writers; a reader sees one moment throughout. */
enum access { ACCESS_READ, ACCESS_WRITE };

void store_begin(struct store *store, enum access access);
bool store_commit(struct store *store, struct fault *fault);
void store_abandon(struct store *store);

/* Dooms the transaction for a cause outside the database. */
void store_fail(struct store *store, const struct fault *fault);
bool store_failed(const struct store *store);

/* Reads every page, index and reference, and dooms the transaction at any damage. */
void store_check(struct store *store);

/* These two go between transactions. The first leaves the main file whole by itself. */
bool store_empty_log(struct store *store, struct fault *fault);

/* Fills the empty file `to` with a snapshot. */
bool store_copy(struct store *from, const char *to, struct fault *fault);

/* Deletes a database that is not open, with its side files. */
void store_remove(const char *path);

enum value_kind { VALUE_END, VALUE_INTEGER, VALUE_TEXT, VALUE_BLOB };

/* `text` is NULL for SQL's NULL. */
struct value {
    enum value_kind kind;
    int64_t integer;
    const char *text;
    size_t length;
};

static inline struct value sql_integer(int64_t integer)
{
    return (struct value){.kind = VALUE_INTEGER, .integer = integer};
}

static inline struct value sql_text(const char *text)
{
    return (struct value){.kind = VALUE_TEXT, .text = text};
}

static inline struct value sql_blob(struct bytes blob)
{
    return (struct value){.kind = VALUE_BLOB, .text = blob.data, .length = blob.length};
}

#define WITH(...) ((const struct value[]){__VA_ARGS__, {.kind = VALUE_END}})

struct rows {
    struct value **items;
    int32_t count;
};

/* `sql` must be a literal: its address finds the prepared statement again. `values`
 * is WITH(...) or NULL. */
struct rows store_query(struct store *store, struct arena *arena, const char *sql,
                        const struct value *values);

/* The first cell of the first row, or NULL. */
const char *rows_text(struct rows rows);

/* The first cell of each row. */
int64_t *rows_numbers(struct arena *arena, struct rows rows);

/* The first cell of the first row, or `otherwise` if there is none or it is NULL. */
int64_t store_number(struct store *store, const char *sql, const struct value *values,
                     int64_t otherwise);

/* Above 0. It differs once another process has changed the database. */
int64_t store_version(struct store *store);

/* Gives the number of rows changed. */
int64_t store_run(struct store *store, const char *sql, const struct value *values);

/* Gives the new row's id. */
int64_t store_insert(struct store *store, const char *sql, const struct value *values);

/* Several statements, run once. */
void store_script(struct store *store, const char *sql);

#endif

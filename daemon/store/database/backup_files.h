/* The home's other files, which ride in a backup's copy of the database. */
#ifndef DAEMON_STORE_DATABASE_BACKUP_FILES_H
#define DAEMON_STORE_DATABASE_BACKUP_FILES_H

#include "daemon/store/database/store.h"

struct kept_file {
    const char *name; /* within the folder */
    struct bytes content;
};

struct kept_folder {
    struct kept_file *items;
    int32_t count;
};

struct backup_files {
    struct bytes signing_key;
    struct bytes config;
    struct kept_folder templates;
    struct kept_folder scenarios;
    bool is_first_format; /* which has no templates and no seal */
};

/* Leaves the copy as one file, with no side files. */
bool backup_files_pack(struct store *copy, const struct backup_files *backup_files,
                       struct fault *fault);

/* Whether the file at `path` is a backup with games that the copy lacks. The copy is
 * good only for closing afterward. */
bool backup_holds_other_games(struct store *copy, const char *path);

/* After that: whether the same backup has anything of this game's history that the copy
 * lacks. */
bool backup_holds_other_record(struct store *copy, int64_t game);

/* Takes them out of the copy. */
bool backup_files_unpack(struct arena *arena, struct store *copy,
                         struct backup_files *backup_files, struct fault *fault);

#endif

#include "daemon/config/club_scenarios.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "daemon/config/library.h"
#include "daemon/home/home.h"
#include "daemon/os/files.h"
#include "parser/text/decode.h"
#include "parser/text/scan.h"

/* Notepad may add ".txt" to what was typed. */
static const char *name_of(struct arena *arena, const char *file)
{
    char *const name = ini_keyword(arena, file);
    for (const char *const *end = (const char *const[]){".ini", ".ini.txt", NULL}; *end;
         end++) {
        if (string_ends_with(name, *end)) {
            name[strlen(name) - strlen(*end)] = '\0';
            return name;
        }
    }
    return NULL;
}

static bool is_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool club_files_list(struct arena *arena, const char *home, struct club_files *files,
                     struct fault *fault)
{
    const char *const folder = home_path(arena, home, HOME_SCENARIOS);
    struct dirent **entries = NULL;
    const int found = scandir(folder, &entries, NULL, alphasort);
    *files = (struct club_files){0};
    if (found < 0) {
        return errno == ENOENT || FAIL(fault, "%s: %s", folder, strerror(errno));
    }
    for (int i = 0; i < found; i++) {
        const char *const file = arena_string(arena, entries[i]->d_name);
        const char *const path = home_path(arena, folder, file);
        if (*file != '.' && is_file(path)) {
            *ARENA_PUSH(arena, files->items, files->count) =
                (struct club_file){name_of(arena, file), file, path};
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

/* What cannot be read counts as a scenario, so that its fault is reported. */
static bool is_of_another_kind(struct arena *arena, const char *path)
{
    struct bytes raw;
    struct fault unused;
    if (!file_read(arena, path, LIMIT_SOURCE_BYTES, &raw, &unused)) {
        return false;
    }
    const char *const text = lower_all(arena, decode_text(arena, raw));
    return !has_any(text, (const char *const[]){"[scenario", "[side", NULL}) &&
           has_any(text, (const char *const[]){"[rulebook", "[army", "[unit",
                                               "[campaign", NULL});
}

struct club_files club_scenarios(struct arena *arena, const char *home)
{
    struct club_files all;
    struct club_files scenarios = {0};
    struct fault unused;
    club_files_list(arena, home, &all, &unused);
    for (int32_t i = 0; i < all.count; i++) {
        if (all.items[i].name != NULL &&
            !is_of_another_kind(arena, all.items[i].path)) {
            *ARENA_PUSH(arena, scenarios.items, scenarios.count) = all.items[i];
        }
    }
    return scenarios;
}

const struct club_file *club_scenario_named(struct club_files scenarios,
                                            const char *name)
{
    for (int32_t i = 0; i < scenarios.count; i++) {
        if (string_equals(scenarios.items[i].name, name)) {
            return &scenarios.items[i];
        }
    }
    return NULL;
}

static bool is_shipped(struct arena *arena, const char *name)
{
    return is_any(name, library_shipped_names(arena));
}

static bool is_no_link(const char *path, struct fault *fault)
{
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
           FAIL(fault, "%s is a link; put the file itself in the folder", path);
}

bool club_scenario_load(struct arena *arena, const struct club_file *scenario,
                        struct sources *sources, struct fault *fault)
{
    *sources = (struct sources){0};
    if (is_shipped(arena, scenario->name)) {
        return FAIL(fault, "%s has the name of a shipped scenario; rename it",
                    scenario->path);
    }
    if (!is_no_link(scenario->path, fault) ||
        !library_load(arena, scenario->path, sources, fault)) {
        return false;
    }
    /* A shipped rulebook has no folder in its name. */
    const char *const book = sources->rulebook.name;
    const char *const slash = strrchr(book, '/');
    const size_t folder = strlen(scenario->path) - strlen(scenario->file);
    if (slash == NULL) {
        return true;
    }
    return (size_t)(slash + 1 - book) == folder &&
                   strncmp(book, scenario->path, folder) == 0
               ? is_no_link(book, fault)
               : FAIL(fault, "%s: its rulebook must be beside it, and not at %s",
                      scenario->path, book);
}

bool club_library_load(struct arena *arena, const char *home, const char *name,
                       struct sources *sources, struct fault *fault)
{
    const char *const wanted = ini_keyword(arena, name);
    struct stat file;
    const bool is_found =
        is_shipped(arena, wanted) || (stat(name, &file) == 0 && !S_ISDIR(file.st_mode));
    const char *const bare = name_of(arena, name);
    const struct club_file *const own =
        is_found
            ? NULL
            : club_scenario_named(club_scenarios(arena, home), bare ? bare : wanted);
    return own != NULL ? club_scenario_load(arena, own, sources, fault)
                       : library_load(arena, name, sources, fault);
}

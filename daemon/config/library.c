#include "daemon/config/library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "daemon/os/assets.h"
#include "daemon/os/files.h"
#include "parser/orders/words/nameable.h"
#include "parser/text/decode.h"
#include "parser/text/spelling.h"

static const char scenario_folder[] = "rules/scenarios/";
static const char book_folder[] = "rules/books/";
static const char campaign_folder[] = "rules/campaigns/";
static const char battle_folder[] = "rules/campaigns/battles/";
static const char extension[] = ".ini";
static const char shared_stands[] = "rules/books/stands.ini";

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *const *shipped_in(struct arena *arena, const char *folder)
{
    const char **names = NULL;
    size_t count = 0;
    for (const struct asset *asset = assets; asset->path; asset++) {
        if (!string_starts_with(asset->path, folder) ||
            !string_ends_with(asset->path, extension) ||
            string_equals(asset->path, shared_stands)) {
            continue;
        }
        const char *name = asset->path + strlen(folder);
        if (!strchr(name, '/')) {
            *ARENA_PUSH(arena, names, count) =
                arena_substring(arena, name, strlen(name) - strlen(extension));
        }
    }
    *ARENA_PUSH(arena, names, count) = NULL;
    qsort(names, count - 1, sizeof *names, compare_names);
    return names;
}

const char *const *library_shipped_names(struct arena *arena)
{
    return shipped_in(arena, scenario_folder);
}

static bool find_shipped(struct arena *arena, const char *folder, const char *name,
                         struct source *source)
{
    const char *file =
        string_format(arena, "%s%s", ini_keyword(arena, name), extension);
    const char *path = string_format(arena, "%s%s", folder, file);
    const struct asset *asset = asset_find(path);
    if (!asset || string_equals(path, shared_stands)) {
        return false;
    }
    *source = (struct source){file, asset->data};
    return true;
}

static bool read_source(struct arena *arena, const char *path, struct source *source,
                        struct fault *fault)
{
    struct bytes raw;
    if (!file_read(arena, path, LIMIT_SOURCE_BYTES, &raw, fault)) {
        return false;
    }
    errno = 0;
    *source = (struct source){path, decode_file(arena, path, raw, fault)};
    return source->text != NULL;
}

static const char *path_beside(struct arena *arena, const char *file, const char *name)
{
    const char *slash = strrchr(file, '/');
    const int folder = slash && *name != '/' ? (int)(slash - file) + 1 : 0;
    return string_format(arena, "%s%.*s%s", folder == 0 && *name == '-' ? "./" : "",
                         folder, file, name);
}

/* A rulebook with no stand types of its own gets the shared ones. */
static void add_shared_stands(struct arena *arena, struct source *book)
{
    struct ini ini;
    struct fault fault;
    /* Its faults are listed when the scenario is read. */
    if (!ini_read_listing(arena, book->name, book->text,
                          (const char *const[]){"stand", NULL}, &ini,
                          fault_list_new(arena), &fault)) {
        return;
    }
    for (int32_t i = 0; i < ini.section_count; i++) {
        if (string_equals(ini.sections[i].kind, "stand")) {
            return;
        }
    }
    book->text =
        string_format(arena, "%s\n%s", book->text, asset_find(shared_stands)->data);
}

static bool find_rulebook(struct arena *arena, const struct ini_section *head,
                          const char *name, struct source *book, struct fault *fault)
{
    if (find_shipped(arena, book_folder, name, book) ||
        read_source(arena, path_beside(arena, head->file, name), book, fault)) {
        add_shared_stands(arena, book);
        return true;
    }
    if (errno != ENOENT) {
        return INI_FAIL(head, "rulebook", fault, "%s", fault->message);
    }
    return INI_FAIL(head, "rulebook", fault,
                    "\"" SHOWN "\" is neither a shipped rulebook nor a file beside the "
                    "scenario%s",
                    name, spelling_advice(arena, name, shipped_in(arena, book_folder)));
}

bool library_load_text(struct arena *arena, struct source scenario,
                       struct sources *sources, struct fault *fault)
{
    *sources = (struct sources){.revision = REVISION_CURRENT, .scenario = scenario};
    struct ini ini;
    struct ini_section *head = NULL;
    const char *name = NULL;
    return scenario_open(arena, scenario, &ini, &head, fault) &&
           ini_require(head, "rulebook", fault) &&
           ini_text(head, "rulebook", &name, fault) &&
           find_rulebook(arena, head, name, &sources->rulebook, fault);
}

bool library_load(struct arena *arena, const char *name, struct sources *sources,
                  struct fault *fault)
{
    struct source scenario;
    *sources = (struct sources){0};
    if (find_shipped(arena, scenario_folder, name, &scenario) ||
        read_source(arena, name, &scenario, fault)) {
        return library_load_text(arena, scenario, sources, fault);
    }
    if (errno == ENOENT) {
        fault_set(fault, "%s: no such file or shipped scenario%s", name,
                  spelling_advice(arena, name, library_shipped_names(arena)));
    }
    return false;
}

bool library_find_campaign(struct arena *arena, const char *name, struct source *file,
                           struct fault *fault)
{
    if (find_shipped(arena, campaign_folder, name, file) ||
        read_source(arena, name, file, fault)) {
        return true;
    }
    return errno == ENOENT &&
           FAIL(fault, "%s: no such file or shipped campaign%s", name,
                spelling_advice(arena, name, shipped_in(arena, campaign_folder)));
}

bool library_load_battle(struct arena *arena, const char *campaign, const char *name,
                         struct sources *sources, struct fault *fault)
{
    struct source scenario;
    if (find_shipped(arena, battle_folder, name, &scenario) ||
        find_shipped(arena, scenario_folder, name, &scenario)) {
        return library_load_text(arena, scenario, sources, fault);
    }
    return library_load(arena, path_beside(arena, campaign, name), sources, fault);
}

/* The game stores and seals the key as part of its scenario, like any other. */
bool library_make_double_blind(struct arena *arena, struct sources *sources,
                               struct fault *fault)
{
    struct ini ini;
    struct ini_section *head = NULL;
    const struct ini_entry *given = NULL;
    if (!scenario_open(arena, sources->scenario, &ini, &head, fault) ||
        !ini_find(head, "sight", &given, fault)) {
        return false;
    }
    const char *text = sources->scenario.text;
    const char *cut = text;
    for (int32_t line = given != NULL ? given->line - 1 : head->line; line > 0;
         line--) {
        cut += strcspn(cut, "\n");
        cut += *cut != '\0';
    }
    sources->scenario.text = string_format(
        arena, "%.*ssight = double-blind%s%s", (int)(cut - text), text,
        given != NULL ? "" : "\n", given != NULL ? cut + strcspn(cut, "\n") : cut);
    return true;
}

bool library_add_army(struct arena *arena, const char *argument,
                      struct sources *sources, struct fault *fault)
{
    const char *sign = strchr(argument, '=');
    if (!sign || sign == argument || sign[1] == '\0') {
        return FAIL(fault, "an army list is given as SEAT=FILE, not \"%s\"", argument);
    }
    struct army army = {
        .seat = arena_substring(arena, argument, (size_t)(sign - argument))};
    if (!read_source(arena, sign + 1, &army.list, fault)) {
        return false;
    }
    *ARENA_PUSH(arena, sources->armies, sources->army_count) = army;
    return true;
}

const struct scenario *library_check_all(struct arena *arena,
                                         const struct sources *sources,
                                         struct fault_list *faults)
{
    return scenario_check(arena, sources, name_objection, faults);
}

const struct scenario *library_check(struct arena *arena, const struct sources *sources,
                                     struct fault *fault)
{
    struct fault_list *faults = fault_list_new(arena);
    const struct scenario *scenario = library_check_all(arena, sources, faults);
    if (!scenario) {
        fault_set(fault, "%s%s", faults->items[0].message,
                  faults->count > 1 ? " (\"fieldpost check\" lists the other mistakes)"
                                    : "");
    }
    return scenario;
}

#include "daemon/referee/messages/menu.h"

#include "daemon/config/club_scenarios.h"
#include "daemon/config/library.h"
#include "parser/text/scan.h"

static void add(struct arena *arena, struct menu *menu, const char *name,
                const struct club_file *file)
{
    struct menu_item item = {.name = name, .is_clubs = file != NULL};
    struct fault fault;
    if (file != NULL ? club_scenario_load(arena, file, &item.sources, &fault)
                     : library_load(arena, name, &item.sources, &fault)) {
        item.scenario = file != NULL ? library_check(arena, &item.sources, &fault)
                                     : scenario_read(arena, &item.sources, &fault);
    }
    if (item.scenario == NULL) {
        item.fault = arena_string(arena, fault.message);
    } else if (file != NULL) {
        /* A member may be shown a fault in it, but not where the host keeps things. */
        item.sources.scenario.name = file->file;
    }
    *ARENA_PUSH(arena, menu->items, menu->count) = item;
}

struct menu menu_read(const struct transaction *transaction)
{
    struct arena *const arena = transaction->arena;
    const char *const *const shipped = library_shipped_names(arena);
    const struct club_files own = club_scenarios(arena, transaction->referee->home);
    struct menu menu = {0};
    for (int32_t i = 0; i < own.count; i++) {
        const char *const name = own.items[i].name;
        if (!is_any(name, shipped) && menu_find(menu, name) == NULL) {
            add(arena, &menu, name, &own.items[i]);
        }
    }
    for (const char *const *name = shipped; *name != NULL; name++) {
        add(arena, &menu, *name, NULL);
    }
    return menu;
}

const struct menu_item *menu_find(struct menu menu, const char *name)
{
    for (int32_t i = 0; i < menu.count; i++) {
        if (string_equals(menu.items[i].name, name)) {
            return &menu.items[i];
        }
    }
    return NULL;
}

const char *menu_names(const struct wording *wording, struct menu menu)
{
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < menu.count; i++) {
        if (menu.items[i].scenario != NULL) {
            *ARENA_PUSH(wording->arena, names, count) = menu.items[i].name;
        }
    }
    return say_list(wording, names, count);
}

struct document *menu_list(const struct wording *wording, struct menu menu,
                           bool only_clubs)
{
    struct document *const list = document_new(wording->arena);
    for (int32_t i = 0; i < menu.count; i++) {
        const struct scenario *const scenario = menu.items[i].scenario;
        if (scenario != NULL && (menu.items[i].is_clubs || !only_clubs)) {
            document_item(list, SAY(wording, "desk.scenario", "name",
                                    menu.items[i].name, "title", scenario->title,
                                    "first", scenario->sides[0].name, "second",
                                    scenario->sides[1].name, "turns",
                                    say_number(wording, scenario->turns_each)));
        }
    }
    return list;
}

#include "daemon/ledger/shelf.h"

#include "parser/text.h"

enum { SHELF_BYTES = 2 * 1024 * 1024 };

struct shelved {
    struct sources sources;
    const struct scenario *scenario;
};

static bool same_source(struct source a, struct source b)
{
    return string_equals(a.name, b.name) && string_equals(a.text, b.text);
}

static bool same_sources(const struct sources *a, const struct sources *b)
{
    bool same = a->army_count == b->army_count &&
                same_source(a->scenario, b->scenario) &&
                same_source(a->rulebook, b->rulebook);
    for (int32_t i = 0; same && i < a->army_count; i++) {
        same = string_equals(a->armies[i].seat, b->armies[i].seat) &&
               same_source(a->armies[i].list, b->armies[i].list);
    }
    return same;
}

static struct source copy_source(struct arena *arena, struct source source)
{
    return (struct source){arena_string(arena, source.name),
                           arena_string(arena, source.text)};
}

static struct sources copy_sources(struct arena *arena, const struct sources *sources)
{
    struct sources copy = {.scenario = copy_source(arena, sources->scenario),
                           .rulebook = copy_source(arena, sources->rulebook)};
    for (int32_t i = 0; i < sources->army_count; i++) {
        const struct army army = {arena_string(arena, sources->armies[i].seat),
                                  copy_source(arena, sources->armies[i].list)};
        *ARENA_PUSH(arena, copy.armies, copy.army_count) = army;
    }
    return copy;
}

static bool is_full(const struct shelf *shelf)
{
    return shelf->arena != NULL && arena_used(shelf->arena) >= SHELF_BYTES;
}

const struct scenario *shelf_read(struct shelf *shelf, struct arena *arena,
                                  const struct sources *sources, struct fault *fault)
{
    for (int32_t i = 0; i < shelf->count; i++) {
        if (same_sources(&shelf->items[i].sources, sources)) {
            return shelf->items[i].scenario;
        }
    }
    if (is_full(shelf)) {
        return scenario_read(arena, sources, fault);
    }
    if (shelf->arena == NULL) {
        shelf->arena = arena_new();
    }
    struct shelved item = {.sources = copy_sources(shelf->arena, sources)};
    item.scenario = scenario_read(shelf->arena, &item.sources, fault);
    if (item.scenario != NULL) {
        *ARENA_PUSH(shelf->arena, shelf->items, shelf->count) = item;
    }
    return item.scenario;
}

void shelf_tidy(struct shelf *shelf)
{
    if (is_full(shelf)) {
        shelf_clear(shelf);
    }
}

void shelf_clear(struct shelf *shelf)
{
    arena_free(shelf->arena);
    *shelf = (struct shelf){0};
}

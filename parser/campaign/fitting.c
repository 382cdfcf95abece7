#include "parser/campaign/fitting.h"

struct numbered_lines {
    struct arena *arena;
    const char **items; /* by number, from 1; NULL for one that is gone */
    int32_t count;
};

static struct numbered_lines lines_of(struct arena *arena, const char *text)
{
    struct numbered_lines lines = {.arena = arena};
    *ARENA_PUSH(arena, lines.items, lines.count) = NULL;
    for (char *rest = arena_string(arena, text); rest != NULL;) {
        *ARENA_PUSH(arena, lines.items, lines.count) = strsep(&rest, "\n");
    }
    return lines;
}

static const char *lines_joined(struct numbered_lines lines)
{
    struct text text = text_new(lines.arena);
    size_t end = 0;
    for (int32_t i = 1; i < lines.count; i++) {
        if (lines.items[i] != NULL) {
            text_addf(&text, "%s\n", lines.items[i]);
            end = *lines.items[i] != '\0' ? text.length : end;
        }
    }
    text_truncate(&text, end);
    return text.data;
}

static int32_t last_line(const struct ini_section *section)
{
    return section->entry_count > 0 ? section->entries[section->entry_count - 1].line
                                    : section->line;
}

/* A new key takes the place of the gap after its section, if there is one. */
static void set_key(struct numbered_lines lines, const struct ini_section *section,
                    const char *key, const char *value)
{
    const char *line = string_format(lines.arena, "%s = %s", key, value);
    for (int32_t i = 0; i < section->entry_count; i++) {
        if (string_equals(section->entries[i].key, key)) {
            lines.items[section->entries[i].line] = line;
            return;
        }
    }
    const int32_t last = last_line(section);
    lines.items[last] = string_format(lines.arena, "%s\n%s", lines.items[last], line);
    if (last + 1 < lines.count && *lines.items[last + 1] == '\0') {
        lines.items[last + 1] = NULL;
    }
}

/* Its faults are listed when it is read as a scenario. */
static struct ini sections_of(struct arena *arena, struct source scenario)
{
    struct ini ini;
    struct fault fault;
    ini_read_listing(arena, scenario.name, scenario.text, (const char *const[]){NULL},
                     &ini, fault_list_new(arena), &fault);
    return ini;
}

int32_t scenario_seats_offered(struct arena *arena, struct source scenario)
{
    const struct ini ini = sections_of(arena, scenario);
    int32_t count = 0;
    for (int32_t i = 0; i < ini.section_count; i++) {
        struct ini_list seats = {.count = 1};
        struct fault fault;
        if (string_equals(ini.sections[i].kind, "side") &&
            ini_list(&ini.sections[i], "seats", &seats, &fault)) {
            count += seats.count;
        }
    }
    return count;
}

static const char *places_of(struct arena *arena, const struct campaign_state *state,
                             int32_t side)
{
    struct text places = text_new(arena);
    for (int32_t i = 0; i < state->list_count; i++) {
        if (state->lists[i].side == side) {
            text_addf(&places, "%s%s", places.length > 0 ? ", " : "",
                      state->lists[i].place);
        }
    }
    return places.data;
}

struct source fit_scenario(struct arena *arena, struct source scenario,
                           const struct campaign_state *state, bool swaps_sides)
{
    const struct ini ini = sections_of(arena, scenario);
    const struct numbered_lines lines = lines_of(arena, scenario.text);
    int32_t side = NONE;
    for (int32_t i = 0; i < ini.section_count; i++) {
        const struct ini_section *section = &ini.sections[i];
        if (string_equals(section->kind, "scenario")) {
            /* A promotion makes a unit dearer, and must not bar it from the table. */
            set_key(lines, section, "points", "1000000");
        } else if (string_equals(section->kind, "side")) {
            const bool is_second =
                campaign_find_side(arena, state->campaign, section->name) == 1;
            side = side == NONE ? is_second != swaps_sides : other_side(side);
            set_key(lines, section, "seats", places_of(arena, state, side));
        } else if (string_equals(section->kind, "unit") ||
                   string_equals(section->kind, "seat")) {
            for (int32_t line = section->line; line <= last_line(section); line++) {
                lines.items[line] = "";
            }
        }
    }
    return (struct source){scenario.name, lines_joined(lines)};
}

const char *fit_units(struct arena *arena, const struct campaign_file *file,
                      const bool *chosen)
{
    const struct numbered_lines all = lines_of(arena, file->source.text);
    const struct numbered_lines kept = {
        arena, ARENA_ARRAY(arena, const char *, all.count), all.count};
    for (int32_t line = 1; line < all.count; line++) {
        kept.items[line] = "";
    }
    for (int32_t i = 0; i < file->unit_count; i++) {
        const struct ini_section *section = file->units[i].section;
        if (chosen[i]) {
            kept.items[section->line] =
                string_format(arena, "[unit %s]", section->name);
        }
        for (int32_t k = 0; chosen[i] && k < section->entry_count; k++) {
            const struct ini_entry *entry = &section->entries[k];
            kept.items[entry->line] = entry->used ? "" : all.items[entry->line];
        }
    }
    return lines_joined(kept);
}

const char *stands_written(struct arena *arena, const struct campaign_state *state,
                           const struct carried_unit *unit, uint32_t berths)
{
    const struct unit_profile *listed = unit->listed;
    struct text text = text_new(arena);
    int32_t run = 0;
    for (int32_t i = 0; i < listed->stand_count; i++) {
        const int32_t type = listed->stand_types[i];
        run += (berths & KIND_BIT(unit->berths[i])) != 0;
        if (run > 0 &&
            (i + 1 == listed->stand_count || listed->stand_types[i + 1] != type)) {
            text_addf(&text, "%s%d %s", text.length > 0 ? ", " : "", run,
                      state->prices->rulebook.types[type].name);
            run = 0;
        }
    }
    return text.data;
}

const char *fit_list(struct arena *arena, const struct campaign_state *state,
                     const struct carried_list *list)
{
    struct text text = text_new(arena);
    text_addf(&text, "[army]\nexperience = %d\n", list->experience);
    for (int32_t i = 0; i < list->unit_count; i++) {
        const struct carried_unit *unit = &list->units[i];
        const struct unit_profile profile = carried_profile(state->campaign, unit);
        if (carried_strength(unit) > 0) {
            text_addf(
                &text,
                "\n[unit %s]\nstands = %s\nskill = %s\nmotivation = %s\nrep = %d\n"
                "role = %s\nformation = %s\n",
                unit->name, stands_written(arena, state, unit, ~KIND_BIT(BERTH_EMPTY)),
                skill_words[profile.skill], motivation_words[profile.motivation],
                profile.rep, role_words[profile.role],
                formation_words[profile.formation]);
        }
    }
    return text.data;
}

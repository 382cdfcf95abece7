#include "parser/stored/scenario_draft.h"

#include <string.h>

#include "parser/stored/additions.h"
#include "parser/stored/second_spelling.h"
#include "parser/text/spelling.h"

static const char *const kind_nouns[] = {
    [REF_UNIT] = "unit",           [REF_TERRAIN] = "terrain piece",
    [REF_OBJECTIVE] = "objective", [REF_STAND_TYPE] = "stand type",
    [REF_SEAT] = "seat",           [REF_SIDE] = "side",
};

bool draft_open(struct scenario_draft *draft, struct source source,
                const char *const *kinds, struct ini *ini)
{
    if (strlen(source.text) > LIMIT_SOURCE_BYTES) {
        return FAIL(draft->fault, "%s: larger than the limit of 1 MiB", source.name);
    }
    if (!ini_read_listing(draft->arena, source.name, source.text, kinds, ini,
                          draft->faults, draft->fault)) {
        return false;
    }
    ini_keep_to(ini, draft->revision, stored_additions);
    const bool goes_on = ini_only_kinds(ini, kinds, draft->fault);
    for (int32_t i = 0; goes_on && i < ini->section_count; i++) {
        if (*ini->sections[i].kind == '\0') {
            *ARENA_PUSH(draft->arena, draft->strays, draft->stray_count) =
                name_key(draft->arena, ini->sections[i].name);
        }
    }
    return goes_on;
}

bool draft_is_stray(const struct scenario_draft *draft, const char *name)
{
    for (int32_t i = 0; i < draft->stray_count; i++) {
        if (string_equals(draft->strays[i], name_key(draft->arena, name))) {
            return true;
        }
    }
    return false;
}

bool draft_each(struct scenario_draft *draft, const struct ini *ini, const char *kind,
                bool (*read)(struct scenario_draft *draft, struct ini_section *section))
{
    for (int32_t i = 0; i < ini->section_count; i++) {
        struct ini_section *section = &ini->sections[i];
        if (string_equals(section->kind, kind) &&
            !(read(draft, section) && ini_finish(section, draft->fault)) &&
            !draft_go_on(draft)) {
            return false;
        }
    }
    return true;
}

/* The clause that says what is wrong with the name's characters, or NULL. */
static const char *flaw_in(struct arena *arena, enum ref_kind kind, const char *name)
{
    if (spelling_characters(name, strlen(name)) > LIMIT_NAME_CHARACTERS) {
        return "is longer than the limit of 60 characters";
    }
    if (name_letter_length(name_key(arena, name)) == 0 || *name == '>') {
        return "must start with a letter or a digit";
    }
    if (strchr(name, '"') || (kind == REF_SEAT && strchr(name, '='))) {
        return kind == REF_SEAT ? "may not hold \" or =" : "may not hold \"";
    }
    return NULL;
}

/* The clause that says why the name is kept for another use, or NULL. */
static const char *objection_to(const struct scenario_draft *draft, enum ref_kind kind,
                                const char *key)
{
    if (kind == REF_STAND_TYPE) {
        return NULL;
    }
    if (string_equals(key, "public") || string_equals(key, "bot") ||
        string_equals(key, "referee")) {
        return "is reserved";
    }
    if (name_marker_index(string_bytes(key)) != NONE) {
        return "is reserved: M1, M2 and so on are the markers of hidden units";
    }
    if (draft->scenario->double_blind &&
        name_contact_index(string_bytes(key)) != NONE) {
        return "is reserved: E1, E2 and so on are the contacts of a double-blind game";
    }
    return NULL;
}

/* An objective may share the name of the terrain that it stands on. */
static bool kinds_clash(enum ref_kind a, enum ref_kind b)
{
    return a == b || (a == REF_UNIT && (b == REF_TERRAIN || b == REF_OBJECTIVE));
}

static bool name_taken(struct scenario_draft *draft, const char *name,
                       struct ref holder, const struct ini_section *section,
                       const char *key)
{
    const struct ini_section *first = draft->namers[holder.kind][holder.index];
    return INI_FAIL(
        section, key, draft->fault,
        "the name \"%s\" is already taken by the %s at %s:%d; rename one of them", name,
        kind_nouns[holder.kind], first->file, first->line);
}

/* Takes one spelling of `name` for the next thing of its kind. */
static bool claim(struct scenario_draft *draft, enum ref_kind kind, const char *name,
                  const char *spelling, const struct ini_section *section,
                  const char *key)
{
    const struct ref ref = ref_to(kind, draft->name_counts[kind]);
    const struct bytes folded = string_bytes(name_key(draft->arena, spelling));
    const char *objection = objection_to(draft, kind, folded.data);
    if (objection) {
        return INI_FAIL(section, key, draft->fault, "the name \"" SHOWN "\" %s", name,
                        objection);
    }
    for (enum ref_kind other = REF_UNIT; other <= REF_SIDE; other++) {
        const struct ref holder =
            ref_to(other, name_table_find(&draft->names, other, folded));
        if (holder.index != NONE && !ref_equals(holder, ref) &&
            kinds_clash(kind, other)) {
            return name_taken(draft, name, holder, section, key);
        }
    }
    name_table_add(&draft->names, folded, ref);
    return true;
}

static bool name_fits(struct scenario_draft *draft, enum ref_kind kind,
                      const char *name, const struct ini_section *section,
                      const char *key)
{
    if (*name == '\0') {
        return INI_FAIL(section, key, draft->fault,
                        "[%s] needs a name, as in [%s NAME]", section->kind,
                        section->kind);
    }
    const char *flaw = flaw_in(draft->arena, kind, name);
    if (!flaw && draft->vet) {
        flaw = draft->vet(draft->arena, kind, name);
    }
    if (flaw) {
        return INI_FAIL(section, key, draft->fault, "the name \"" SHOWN "\" %s", name,
                        flaw);
    }
    return claim(draft, kind, name, name, section, key) &&
           claim(draft, kind, name, second_spelling(draft->arena, name), section, key);
}

bool draft_name(struct scenario_draft *draft, enum ref_kind kind, const char *name,
                const struct ini_section *section, const char *key)
{
    if (!name_fits(draft, kind, name, section, key)) {
        if (!draft_go_on(draft)) {
            return false;
        }
        /* What refers to it is not at fault, nor to a name that a twin was meant to
         * have. */
        if (*name == '\0' ||
            (kind != REF_UNIT && draft_find(draft, kind, name) != NONE)) {
            draft->doubted_names |= KIND_BIT(kind);
        } else if (draft_find(draft, kind, name) == NONE) {
            name_table_add(&draft->names, string_bytes(name_key(draft->arena, name)),
                           ref_to(kind, draft->name_counts[kind]));
        }
    }
    const int32_t index = draft->name_counts[kind]++;
    draft->namers[kind] = arena_grow(draft->arena, draft->namers[kind], (size_t)index,
                                     sizeof(const struct ini_section *));
    draft->namers[kind][index] = section;
    return true;
}

int32_t draft_find(const struct scenario_draft *draft, enum ref_kind kind,
                   const char *name)
{
    return name_table_find(&draft->names, kind,
                           string_bytes(name_key(draft->arena, name)));
}

bool draft_unknown(const struct scenario_draft *draft, enum ref_kind kind,
                   const char *name, const struct ini_section *section, const char *key)
{
    if (draft_doubts(draft, kind) || draft_is_stray(draft, name)) {
        return draft_told_already(draft);
    }
    const int32_t count = draft->name_counts[kind];
    const char **known = ARENA_ARRAY(draft->arena, const char *, count + 1);
    for (int32_t i = 0; i < count; i++) {
        known[i] =
            kind == REF_SEAT ? draft->seats[i].name : draft->namers[kind][i]->name;
    }
    ini_fault(section, key, draft->fault, "there is no %s \"" SHOWN "\"%s",
              kind_nouns[kind], name, spelling_advice(draft->arena, name, known));
    /* A slip in a seat's own name would be laid on each of its units. */
    if (kind == REF_SEAT && fault_list_join(draft->faults, draft->fault)) {
        return draft_told_already(draft);
    }
    return false;
}

bool draft_reference(struct scenario_draft *draft, struct ini_section *section,
                     const char *key, enum ref_kind kind, int32_t *index)
{
    const char *name = NULL;
    const bool sound = ini_text(section, key, &name, draft->fault);
    if (!name) {
        return sound;
    }
    const int32_t found = draft_find(draft, kind, name);
    *index = found == NONE ? *index : found;
    return found != NONE || draft_unknown(draft, kind, name, section, key) ||
           ini_go_on(section, key, draft->fault);
}

bool draft_measure(struct scenario_draft *draft, struct ini_section *section,
                   enum measure *measure)
{
    static const char *const words[] = {"inches", "centimetres", "inch", "cm",
                                        "in",     "centimeters", NULL};
    int32_t index = 0;
    if (!ini_choice(section, "measure", words, &index, draft->fault)) {
        return false;
    }
    *measure = index % 2 == 0 ? MEASURE_INCHES : MEASURE_CENTIMETRES;
    return true;
}

struct ini_table draft_table(const struct scenario_draft *draft)
{
    return (struct ini_table){measure_length(draft->scenario->measure),
                              draft->scenario->size};
}

#include "parser/campaign/campaign_file.h"

#include "parser/text/names.h"
#include "parser/text/spelling.h"

#define THE_END "end"

enum {
    MOST_POINTS = 100000,
    MOST_AWARD = 100,
    MOST_NEEDED = 10000,
    LEAST_PROMOTED_REP = 3
};

static const char *const KINDS[] = {"campaign",   "side",       "battle", "income",
                                    "experience", "promotions", "unit",   NULL};

/* Its sections list their faults and go on, so what their readers give is not needed.
 */
struct reader {
    struct arena *arena;
    struct ini ini;
    struct campaign_file *file;
    struct campaign *campaign;
    int32_t side_count;
    struct ini_section *battles[LIMIT_BATTLES];
    bool is_reached[LIMIT_BATTLES];
    bool doubts_branches;
    struct fault fault;
};

#define NOTE(reader, section, key, ...)                                                \
    (void)INI_NOTE(section, key, &(reader)->fault, __VA_ARGS__)

static bool same_name(struct arena *arena, const char *a, const char *b)
{
    return string_equals(name_key(arena, a), name_key(arena, b));
}

int32_t campaign_find_place(struct arena *arena, const struct campaign *campaign,
                            const char **name)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < campaign->sides[side].place_count; i++) {
            if (same_name(arena, *name, campaign->sides[side].places[i])) {
                *name = campaign->sides[side].places[i];
                return side;
            }
        }
    }
    return NONE;
}

int32_t campaign_find_side(struct arena *arena, const struct campaign *campaign,
                           const char *name)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        if (campaign->sides[side].name != NULL &&
            same_name(arena, name, campaign->sides[side].name)) {
            return side;
        }
    }
    return NONE;
}

static void read_head(struct reader *reader, struct ini_section *section)
{
    struct campaign *campaign = reader->campaign;
    const char *returns = "";
    ini_paragraphs(section, "briefing", &campaign->briefing);
    ini_text(section, "title", &campaign->title, &reader->fault);
    ini_number(section, "points", 1, MOST_POINTS, &campaign->list_limit,
               &reader->fault);
    ini_text(section, "returns", &returns, &reader->fault);
    if (!string_equals(ini_keyword(reader->arena, returns), "never")) {
        ini_roll(section, "returns", 1, RETURN_DIE, &campaign->returns, &reader->fault);
    }
}

static void read_income(struct reader *reader, struct ini_section *section)
{
    static const char *const keys[BATTLE_OUTCOMES] = {"victory", "draw", "defeat"};
    for (int32_t i = 0; i < BATTLE_OUTCOMES; i++) {
        ini_number(section, keys[i], 0, MOST_POINTS, &reader->campaign->income[i],
                   &reader->fault);
    }
}

static void read_experience(struct reader *reader, struct ini_section *section)
{
    struct experience_rules *rules = &reader->campaign->experience;
    ini_number(section, "survival", 0, MOST_AWARD, &rules->survival, &reader->fault);
    ini_number(section, "kill", 0, MOST_AWARD, &rules->kill, &reader->fault);
    ini_number(section, "objective", 0, MOST_AWARD, &rules->objective, &reader->fault);
    ini_number(section, "victory", 0, MOST_AWARD, &rules->victory, &reader->fault);
}

static void read_promotions(struct reader *reader, struct ini_section *section)
{
    struct promotions *needs = &reader->campaign->promotions;
    for (int32_t grade = 1; grade < GRADE_COUNT; grade++) {
        ini_number(section, skill_words[grade], 1, MOST_NEEDED, &needs->skill[grade],
                   &reader->fault);
        ini_number(section, motivation_words[grade], 1, MOST_NEEDED,
                   &needs->motivation[grade], &reader->fault);
    }
    for (int32_t rep = LEAST_PROMOTED_REP; rep <= MOST_REP; rep++) {
        ini_number(section, string_format(reader->arena, "rep-%d", rep), 1, MOST_NEEDED,
                   &needs->rep[rep], &reader->fault);
    }
}

static bool has_name(struct reader *reader, const struct ini_section *section)
{
    if (*section->name == '\0') {
        NOTE(reader, section, NULL, "[%s] needs a name, as in [%s NAME]", section->kind,
             section->kind);
    }
    return *section->name != '\0';
}

/* A place's name is written into scenarios and given on the command line. */
static void add_place(struct reader *reader, const struct ini_section *section,
                      struct campaign_side *side, const char *name)
{
    if (name_letter_length(name_key(reader->arena, name)) == 0 ||
        strpbrk(name, "\"=,;#") != NULL || same_name(reader->arena, name, "bot")) {
        NOTE(reader, section, "places", "\"" SHOWN "\" cannot name a place", name);
    } else if (campaign_find_place(reader->arena, reader->campaign, &name) != NONE) {
        NOTE(reader, section, "places", "there is already a place \"%s\"", name);
    } else if (side->place_count == LIMIT_SEATS / SIDE_COUNT) {
        NOTE(reader, section, "places", "more than the limit of %d places on a side",
             LIMIT_SEATS / SIDE_COUNT);
    } else {
        *ARENA_PUSH(reader->arena, side->places, side->place_count) = name;
    }
}

static void read_side(struct reader *reader, struct ini_section *section)
{
    struct ini_list places = {&section->name, 1};
    ini_list(section, "places", &places, &reader->fault);
    if (!has_name(reader, section)) {
        return;
    }
    if (reader->side_count == SIDE_COUNT ||
        campaign_find_side(reader->arena, reader->campaign, section->name) != NONE) {
        NOTE(reader, section, NULL,
             "a campaign has two sides, each with its own name; for more players, give "
             "a "
             "side more \"places\"");
        return;
    }
    struct campaign_side *side = &reader->campaign->sides[reader->side_count++];
    side->name = section->name;
    if (places.count == 0) {
        NOTE(reader, section, "places", "\"places\" has no value");
    }
    for (int32_t i = 0; i < places.count; i++) {
        add_place(reader, section, side, places.items[i]);
    }
}

static int32_t find_battle(const struct reader *reader, const char *name)
{
    for (int32_t i = 0; i < reader->campaign->battle_count; i++) {
        if (same_name(reader->arena, name, reader->campaign->battles[i].name)) {
            return i;
        }
    }
    return NONE;
}

static void name_battle(struct reader *reader, struct ini_section *section)
{
    struct campaign *campaign = reader->campaign;
    if (!has_name(reader, section)) {
        reader->doubts_branches = true;
    } else if (find_battle(reader, section->name) != NONE ||
               same_name(reader->arena, section->name, THE_END)) {
        NOTE(reader, section, NULL, "the name \"" SHOWN "\" is already taken",
             section->name);
    } else if (campaign->battle_count == LIMIT_BATTLES) {
        NOTE(reader, section, NULL, "more than the limit of %d battles", LIMIT_BATTLES);
    } else {
        reader->battles[campaign->battle_count] = section;
        ARENA_PUSH(reader->arena, campaign->battles, campaign->battle_count)->name =
            section->name;
    }
}

/* Branches only lead down the file, so every campaign ends. */
static int32_t read_branch(struct reader *reader, int32_t from, const char *key,
                           int32_t usual)
{
    struct ini_section *section = reader->battles[from];
    const char *name = NULL;
    ini_text(section, key, &name, &reader->fault);
    reader->doubts_branches |= ini_doubts(section, key);
    if (name == NULL || same_name(reader->arena, name, THE_END)) {
        return name == NULL ? usual : NONE;
    }
    const int32_t battle = find_battle(reader, name);
    if (battle > from) {
        return battle;
    }
    reader->doubts_branches = true;
    const char **later = ARENA_ARRAY(reader->arena, const char *, LIMIT_BATTLES + 1);
    later[0] = THE_END;
    for (int32_t i = from + 1; i < reader->campaign->battle_count; i++) {
        later[i - from] = reader->campaign->battles[i].name;
    }
    NOTE(reader, section, key, "no battle \"" SHOWN "\" comes later in the file%s",
         name, spelling_advice(reader->arena, name, later));
    return NONE;
}

static void read_branches(struct reader *reader, int32_t index)
{
    struct campaign_battle *battle = &reader->campaign->battles[index];
    const int32_t next = read_branch(reader, index, "next", NONE);
    int32_t *const branches[] = {&battle->after_win[0], &battle->after_win[1],
                                 &battle->after_draw};
    for (int32_t i = 0; i <= SIDE_COUNT; i++) {
        const char *key =
            i == SIDE_COUNT
                ? "if-drawn"
                : string_format(
                      reader->arena, "if-%s-wins",
                      ini_keyword(reader->arena, reader->campaign->sides[i].name));
        *branches[i] = read_branch(reader, index, key, next);
        if (*branches[i] != NONE) {
            reader->is_reached[*branches[i]] = true;
        }
    }
}

static void read_battle(struct reader *reader, int32_t index)
{
    struct campaign_battle *battle = &reader->campaign->battles[index];
    struct ini_section *section = reader->battles[index];
    struct ini_list scenarios = {0};
    const struct ini_entry *entry = NULL;
    if (index > 0 && !reader->is_reached[index] && !reader->doubts_branches) {
        NOTE(reader, section, NULL, "no battle leads to %s; add \"next = %s\" to one",
             battle->name, battle->name);
    }
    ini_require(section, "scenario", &reader->fault);
    ini_find(section, "scenario", &entry, &reader->fault);
    ini_list(section, "scenario", &scenarios, &reader->fault);
    if (entry != NULL &&
        (scenarios.count == 0 || scenarios.count > LIMIT_BATTLE_SCENARIOS)) {
        NOTE(reader, section, "scenario", "\"scenario\" takes 1 to %d names",
             LIMIT_BATTLE_SCENARIOS);
        scenarios.count = 0;
    }
    battle->scenarios = scenarios.items;
    battle->scenario_count = scenarios.count;
    battle->line = entry != NULL ? entry->line : section->line;
    battle->worth = 1;
    ini_number(section, "worth", 0, MOST_AWARD, &battle->worth, &reader->fault);
    ini_flag(section, "swap-sides", &battle->swaps_sides, &reader->fault);
    read_branches(reader, index);
    ini_finish(section, &reader->fault);
}

static void read_unit(struct reader *reader, struct ini_section *section)
{
    struct campaign_unit *unit =
        ARENA_PUSH(reader->arena, reader->file->units, reader->file->unit_count);
    unit->section = section;
    ini_flag(section, "recruit", &unit->is_recruit, &reader->fault);
    ini_list(section, "places", &unit->places, &reader->fault);
    for (int32_t i = 0; i < unit->places.count; i++) {
        const char **name = &unit->places.items[i];
        if (campaign_find_place(reader->arena, reader->campaign, name) == NONE &&
            campaign_find_side(reader->arena, reader->campaign, *name) == NONE) {
            NOTE(reader, section, "places", "there is no place or side \"" SHOWN "\"",
                 *name);
        }
    }
}

typedef void section_reader(struct reader *reader, struct ini_section *section);

static void read_single(struct reader *reader, const char *kind, section_reader *read)
{
    struct ini_section *section = NULL;
    if (ini_single(&reader->ini, kind, &section, &reader->fault) && section != NULL) {
        read(reader, section);
        ini_finish(section, &reader->fault);
    }
}

static void read_each(struct reader *reader, const char *kind, section_reader *read)
{
    for (int32_t i = 0; i < reader->ini.section_count; i++) {
        if (string_equals(reader->ini.sections[i].kind, kind)) {
            read(reader, &reader->ini.sections[i]);
        }
    }
}

static void finish_section(struct reader *reader, struct ini_section *section)
{
    ini_finish(section, &reader->fault);
}

bool source_is_campaign(struct arena *arena, struct source source)
{
    struct ini ini;
    struct fault fault;
    ini_read_listing(arena, source.name, source.text, KINDS, &ini,
                     fault_list_new(arena), &fault);
    for (int32_t i = 0; i < ini.section_count; i++) {
        if (spelling_nearest(ini.sections[i].kind, KINDS, 1) != NULL) {
            return true;
        }
    }
    return false;
}

static bool lacks(struct reader *reader, const char *what, struct fault_list *faults)
{
    fault_set(&reader->fault, "%s:1: a campaign needs %s", reader->ini.file, what);
    fault_list_add(faults, &reader->fault);
    return false;
}

static bool read_all(struct reader *reader, struct fault_list *faults)
{
    const struct campaign *campaign = reader->campaign;
    if (!source_is_campaign(reader->arena, reader->file->source)) {
        return lacks(reader, "a [campaign] section", faults);
    }
    if (!ini_read_listing(reader->arena, reader->file->source.name,
                          reader->file->source.text, KINDS, &reader->ini, faults,
                          &reader->fault) ||
        !ini_only_kinds(&reader->ini, KINDS, &reader->fault)) {
        return false;
    }
    read_single(reader, "campaign", read_head);
    read_single(reader, "income", read_income);
    read_single(reader, "experience", read_experience);
    read_single(reader, "promotions", read_promotions);
    read_each(reader, "side", read_side);
    read_each(reader, "side", finish_section);
    if (campaign->sides[0].place_count == 0 || campaign->sides[1].place_count == 0) {
        return lacks(reader, "two [side NAME] sections, each with a place", faults);
    }
    read_each(reader, "unit", read_unit);
    read_each(reader, "battle", name_battle);
    for (int32_t i = 0; i < campaign->battle_count; i++) {
        read_battle(reader, i);
    }
    return campaign->battle_count > 0 ||
           lacks(reader, "a [battle NAME] section", faults);
}

const struct campaign_file *
campaign_file_read(struct arena *arena, struct source source, struct fault_list *faults)
{
    struct campaign_file *file = ARENA_NEW(arena, struct campaign_file);
    *file = (struct campaign_file){
        .source = source,
        .campaign = {.title = "Untitled", .briefing = "", .returns = NEVER_RETURNS}};
    struct reader reader = {.arena = arena, .file = file, .campaign = &file->campaign};
    return read_all(&reader, faults) ? file : NULL;
}

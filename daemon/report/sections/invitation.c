/* What the invitation adds to a report: all that a newcomer needs for a first turn. */
#include <string.h>

#include "daemon/report/sections/report_draft.h"
#include "daemon/wording/roster.h"
#include "rules/missions/victory.h"
#include "rules/model/unit.h"

/* A line feed begins a paragraph. */
static void add_paragraphs(const struct report_draft *draft, const char *text)
{
    for (text += strspn(text, "\n"); *text != '\0'; text += strspn(text, "\n")) {
        const size_t length = strcspn(text, "\n");
        document_add(draft->document, BLOCK_PARAGRAPH,
                     arena_substring(draft->wording->arena, text, length));
        text += length;
    }
}

static const char *say_players(const struct report_draft *draft,
                               const struct side *side)
{
    const char *const *players = draft->facts->players;
    const char *names[LIMIT_SEATS];
    for (int32_t i = 0; i < side->seat_count; i++) {
        const int32_t seat = side->first_seat + i;
        const char *player = players == NULL ? NULL : players[seat];
        player = seat == draft->view->seat ? WORDS(draft, "briefing.you") : player;
        names[i] = draft_seat(draft, seat);
        if (player != NULL) {
            names[i] = side->seat_count == 1 ? player
                                             : WORDS(draft, "briefing.player", "seat",
                                                     names[i], "player", player);
        }
    }
    return say_list(draft->wording, names, side->seat_count);
}

static void add_sides(const struct report_draft *draft)
{
    const bool is_chosen = mission_of(draft->board)->edges != EDGES_GIVEN;
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.side"), WORDS(draft, "column.edge"),
                         WORDS(draft, "column.played-by")));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const enum compass edge = is_chosen ? COMPASS_NONE : draft->board->edges[side];
        document_row(draft->document,
                     CELLS(draft_side(draft, side),
                           edge == COMPASS_NONE ? WORDS(draft, "briefing.no-edge")
                                                : say_word(draft->wording, "compass",
                                                           compass_name(edge)),
                           say_players(draft, &draft->board->scenario->sides[side])));
    }
}

static const char *way_to_win(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const struct mission *mission = mission_of(board);
    if (draft_plays_on(draft)) {
        return "to-time";
    }
    if (mission->counts_objectives && board->objective_count == 0) {
        return "attrition";
    }
    if (!mission->counts_objectives || !victory_is_by_points(board->scenario)) {
        return mission->name;
    }
    return board->scenario->terms.scores_each_turn ? "each-turn" : "weighted";
}

static void add_winning(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const int32_t first = board->mission.first;
    HEADING(draft, "win.heading");
    PARAGRAPH(draft, key_of(draft->wording, "win", way_to_win(draft)), "turns",
              draft_number(draft, board->scenario->turns_each), "first",
              draft_side(draft, first), "second", draft_side(draft, other_side(first)),
              "goal", draft_length(draft, board_numbers(board)->goal_depth), "least",
              draft_number(draft, board_numbers(board)->least_turns));
    PARAGRAPH(draft, board->objective_count > 0 ? "win.holding" : "win.wiping-out",
              "reach", draft_length(draft, board_numbers(board)->objective_reach));
    if (draft->facts->ends != NULL) {
        PARAGRAPH(draft, "score.ends", "time", draft->facts->ends);
    }
    section_objectives(draft);
    section_endings(draft);
}

static void add_special_rules(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const struct scenario *scenario = board->scenario;
    HEADING(draft, "briefing.rules-heading");
    ITEM(draft, "briefing.turn");
    ITEM(draft, key_of(draft->wording, "rulebook", scenario->rulebook.combat->name));
    if (scenario->double_blind) {
        section_blind_rules(draft);
    }
    if (board->marker_count > 0) {
        ITEM(draft, "briefing.markers");
    }
    section_troop_rules(draft);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        if (scenario->sides[side].terms.sustained_attack) {
            ITEM(draft, "briefing.sustained-attack", "side", draft_side(draft, side));
        }
    }
    if (scenario->terms.mission->has_fortunes) {
        ITEM(draft, "briefing.fortunes");
    }
    for (uint32_t bit = 0; switch_words[bit] != NULL; bit++) {
        if ((scenario->terms.switches >> bit & 1U) != 0) {
            ITEM(draft, key_of(draft->wording, "switch", switch_words[bit]));
        }
    }
}

void section_briefing(const struct report_draft *draft)
{
    const struct scenario *scenario = draft->board->scenario;
    HEADING(draft, "briefing.heading");
    add_paragraphs(draft, scenario->briefing);
    PARAGRAPH(draft, "briefing.table", "width",
              say_figure(draft->wording, draft->board, scenario->size.x), "depth",
              draft_length(draft, scenario->size.y), "corner",
              draft_place(draft, scenario->size));
    add_sides(draft);
    add_winning(draft);
    add_special_rules(draft);
}

static void add_phrase(const struct report_draft *draft, const char *name)
{
    const char *key = key_of(draft->wording, "primer", name);
    document_row(
        draft->document,
        CELLS(WORDS(draft, key_of(draft->wording, key, "order")), WORDS(draft, key)));
}

void section_primer(const struct report_draft *draft)
{
    const struct scenario *scenario = draft->board->scenario;
    HEADING(draft, "primer.heading");
    PARAGRAPH(draft, "primer.opening");
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.write"), WORDS(draft, "column.meaning")));
    add_phrase(draft, "move");
    add_phrase(draft, "force-march");
    add_phrase(draft, "fire");
    add_phrase(draft, scenario->rulebook.combat->attack_phrase);
    if (scenario->double_blind) {
        add_phrase(draft, "press-on");
    }
    if (draft_can_shell(draft)) {
        add_phrase(draft, "shell");
    }
    add_phrase(draft, "odds");
    add_phrase(draft, "say");
    if (scenario->sides[draft->view->side].seat_count > 1) {
        add_phrase(draft, "tell");
    }
    add_phrase(draft, "help");
    add_phrase(draft, "ready");
    PARAGRAPH(draft, "primer.closing");
}

const char *draft_stands(const struct report_draft *draft, int32_t unit)
{
    struct stand_tally tallies[LIMIT_UNIT_STANDS];
    const char *parts[LIMIT_UNIT_STANDS];
    const int32_t count = unit_tally(draft->board, unit, tallies);
    for (int32_t i = 0; i < count; i++) {
        parts[i] = WORDS(draft, "muster.stands", "count",
                         draft_number(draft, tallies[i].count), "type",
                         draft_name(draft, ref_to(REF_STAND_TYPE, tallies[i].type)));
    }
    return say_list(draft->wording, parts, count);
}

static void add_units(const struct report_draft *draft, bool *is_fielded)
{
    const struct roster roster = roster_of(draft->wording->arena, draft->view);
    const bool has_rep = combat_of(draft->board)->tests_rep;
    bool has_table = false;
    for (int32_t i = 0; i < roster.count; i++) {
        const struct unit *unit = &draft->board->units[roster.entries[i].unit];
        const struct unit_profile *profile = unit->profile;
        FOR_EACH_STAND (stand, draft->board, roster.entries[i].unit) {
            is_fielded[draft->board->stands[stand].type] = true;
        }
        if (profile->is_guessed) {
            continue;
        }
        if (!has_table) {
            document_table(draft->document, CELLS(WORDS(draft, "column.unit"),
                                                  WORDS(draft, "column.side"),
                                                  WORDS(draft, "column.made-of")));
            has_table = true;
        }
        document_row(
            draft->document,
            CELLS(profile->name, draft_side(draft, unit->side),
                  WORDS(draft, has_rep ? "muster.unit-with-rep" : "muster.unit",
                        "stands", draft_stands(draft, roster.entries[i].unit), "skill",
                        say_word(draft->wording, "skill", skill_words[profile->skill]),
                        "motivation",
                        say_word(draft->wording, "motivation",
                                 motivation_words[profile->motivation]),
                        "rep", draft_number(draft, profile->rep))));
    }
}

static const char *say_fittings(const struct report_draft *draft,
                                const struct stand_type *type)
{
    const char *said = NULL;
    if (type->side_armour != NONE) {
        said = WORDS(draft, "muster.side-armour", "count",
                     draft_number(draft, type->side_armour));
    }
    if (type->minimum_range > 0) {
        said = words_joined(draft->wording, said, ", ",
                            WORDS(draft, "muster.minimum-range", "length",
                                  draft_length(draft, type->minimum_range)));
    }
    if (type->second_weapon.kind != REF_NOTHING) {
        said = words_joined(draft->wording, said, ", ",
                            WORDS(draft, "muster.second-weapon", "type",
                                  draft_name(draft, type->second_weapon)));
    }
    return said;
}

static const char *say_type(const struct report_draft *draft,
                            const struct stand_type *type)
{
    const struct {
        const char *key;
        int32_t value;
    } figures[] = {
        {"muster.dice", type->rate},
        {"muster.anti-tank", type->anti_tank},
        {"muster.firepower", type->rate > 0 ? type->firepower : 0},
        {"muster.tank-assault", type->tank_assault},
        {"muster.armour", type->armour},
        {"muster.carries", type->carries},
        {"muster.tows", type->tows},
        {"muster.combat-value",
         combat_of(draft->board)->reads_chart ? type->combat_value : 0},
    };
    const char *said =
        type->class == CLASS_CAVALRY ? WORDS(draft, "picture.class.cavalry") : "";
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (figures[i].value > 0) {
            said = words_joined(draft->wording, said, ", ",
                                WORDS(draft, figures[i].key, "count",
                                      draft_number(draft, figures[i].value)));
        }
    }
    said = words_joined(draft->wording, said, ", ", say_fittings(draft, type));
    for (uint32_t bit = 0; trait_words[bit] != NULL; bit++) {
        if ((type->traits >> bit & 1U) != 0) {
            said = words_joined(draft->wording, said, ", ",
                                say_word(draft->wording, "trait", trait_words[bit]));
        }
    }
    return said;
}

static void add_types(const struct report_draft *draft, const bool *is_fielded)
{
    const struct rulebook *rulebook = &draft->board->scenario->rulebook;
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.stand"), WORDS(draft, "column.move"),
                         WORDS(draft, "column.range"), WORDS(draft, "column.notes")));
    for (int32_t i = 0; i < rulebook->type_count; i++) {
        const struct stand_type *type = &rulebook->types[i];
        /* Where the enemy is unknown, any type may yet be met. */
        if (is_fielded[i] || view_is_blind(draft->view)) {
            document_row(draft->document,
                         CELLS(type->name,
                               say_figure(draft->wording, draft->board, type->move),
                               say_figure(draft->wording, draft->board, type->range),
                               say_type(draft, type)));
        }
    }
}

static void explain_ground(const struct report_draft *draft,
                           const struct ground *ground)
{
    static const struct {
        uint32_t kinds;
        const char *name;
    } CLAUSES[] = {
        {KIND_BIT(TERRAIN_ROAD), "road"},
        {KIND_BIT(TERRAIN_HILL), "hill"},
        {KIND_BIT(TERRAIN_BUILDING), "building"},
        {KIND_BIT(TERRAIN_WIRE), "wire"},
        {KIND_BIT(TERRAIN_BUNKER), "bunker"},
        {KINDS_FORD, "crosses-water"},
        {KINDS_DIFFICULT, "difficult"},
        {KINDS_IMPASSABLE, "impassable"},
        {KINDS_COVER_IN, "cover"},
        {KINDS_COVER_BEHIND, "cover-behind"},
        {KINDS_FORTIFIED, "fortified"},
        {KINDS_CONCEAL_IN | KINDS_CONCEAL_BESIDE, "conceals"},
        {KINDS_LEAFY, "leafy"},
    };
    const struct wording *wording = draft->wording;
    if (ground_is_standard(ground)) {
        const char *key = key_of(wording, "effect", ground->name);
        const char *ruled = key_of(wording, key, "sight");
        ITEM(draft, board_has(draft->board, GATE_TRUE_SIGHT) && can_say(wording, ruled)
                        ? ruled
                        : key);
        return;
    }
    const char *clauses[COUNT_OF(CLAUSES) + 2];
    int32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(CLAUSES); i++) {
        if ((ground->kinds & CLAUSES[i].kinds) != 0) {
            clauses[count++] = say_word(wording, "does", CLAUSES[i].name);
        }
    }
    if ((ground->kinds & KINDS_OPAQUE) != 0) {
        clauses[count++] =
            SAY(wording,
                ground->like == TERRAIN_WALL ? "does.screen" : "does.blocks-sight");
    }
    if (ground->hits_on > 0) {
        clauses[count++] =
            SAY(wording, "does.hits", "need", say_number(wording, ground->hits_on),
                "anti_tank", say_number(wording, ground->anti_tank), "firepower",
                say_number(wording, ground->firepower));
    }
    ITEM(draft, "effect.own", "kind", say_ground(wording, ground), "effects",
         count > 0 ? say_list(wording, clauses, count) : SAY(wording, "does.nothing"));
}

static void add_terrain(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const struct rulebook *book = &board->scenario->rulebook;
    bool is_explained[LIMIT_GROUNDS] = {false};
    HEADING(draft, "ground.heading");
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.name"), WORDS(draft, "column.where")));
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        const struct path outline = piece->outline;
        const struct point from =
            piece->is_line ? outline.points[0] : piece->bounds.low;
        const struct point to =
            piece->is_line ? outline.points[outline.count - 1] : piece->bounds.high;
        document_row(
            draft->document,
            CELLS(draft_name(draft, ref_to(REF_TERRAIN, i)),
                  WORDS(draft, piece->is_line ? "ground.line" : "ground.shape", "kind",
                        say_ground(draft->wording, piece->ground), "from",
                        draft_place(draft, from), "to", draft_place(draft, to))));
        is_explained[piece->ground - book->grounds] = true;
    }
    for (int32_t i = 0; i < book->ground_count; i++) {
        if (is_explained[i]) {
            explain_ground(draft, &book->grounds[i]);
        }
    }
}

void section_reference(const struct report_draft *draft)
{
    bool *is_fielded = ARENA_ARRAY(draft->wording->arena, bool,
                                   draft->board->scenario->rulebook.type_count);
    HEADING(draft, "muster.heading");
    add_units(draft, is_fielded);
    add_types(draft, is_fielded);
    if (draft->board->terrain_count > 0) {
        add_terrain(draft);
    }
}

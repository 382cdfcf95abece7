#include "parser/orders/words/groups.h"

#include "rules/model/unit.h"

void party_add(struct arena *arena, struct party *party, struct ref member)
{
    *ARENA_PUSH(arena, party->members, party->count) = member;
}

bool party_holds(struct party party, struct ref member)
{
    for (int32_t i = 0; i < party.count; i++) {
        if (ref_equals(party.members[i], member)) {
            return true;
        }
    }
    return false;
}

/* The type of more than half its stands, or NONE. */
static int32_t main_type(const struct unit_profile *profile)
{
    int32_t type = NONE;
    int32_t lead = 0;
    for (int32_t i = 0; i < profile->stand_count; i++) {
        type = lead == 0 ? profile->stand_types[i] : type;
        lead += profile->stand_types[i] == type ? 1 : -1;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < profile->stand_count; i++) {
        count += profile->stand_types[i] == type;
    }
    return 2 * count > profile->stand_count ? type : NONE;
}

static void enrol(struct arena *arena, struct party *parties, const struct board *board,
                  int32_t unit)
{
    const struct unit_profile *profile = board->units[unit].profile;
    const int32_t type = main_type(profile);
    const uint32_t traits =
        type == NONE ? 0 : board->scenario->rulebook.types[type].traits;
    const bool armour = unit_is_class(board, unit, CLASS_TANK);
    const bool transport = unit_is_class(board, unit, CLASS_TRANSPORT);
    const bool belongs[GROUP_COUNT] = {
        [GROUP_EVERYONE] = true,
        [GROUP_INFANTRY] = unit_is_class(board, unit, CLASS_INFANTRY) &&
                           !(profile->role == ROLE_HQ && profile->stand_count == 1),
        [GROUP_TANKS] = armour && (traits & (TRAIT_RECCE | TRAIT_FLIES)) == 0,
        [GROUP_ARMOUR] = armour,
        [GROUP_GUNS] = unit_is_class(board, unit, CLASS_GUN),
        [GROUP_TRANSPORT] = transport,
        [GROUP_VEHICLES] = armour || transport,
        [GROUP_HQ] = profile->role == ROLE_HQ,
        [GROUP_RECCE] = (traits & TRAIT_RECCE) != 0,
        [GROUP_ENGINEERS] = (traits & TRAIT_PIONEER) != 0,
        [GROUP_VETERANS] = profile->skill == SKILL_VETERAN,
        [GROUP_CONSCRIPTS] = profile->skill == SKILL_CONSCRIPT,
    };
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        if (belongs[group]) {
            party_add(arena, &parties[group], unit_ref(unit));
        }
    }
    if (type != NONE) {
        party_add(arena, &parties[GROUP_COUNT + type], unit_ref(unit));
    }
}

static void enrol_markers(struct arena *arena, struct party *own,
                          const struct view *view)
{
    const struct board *board = &view->game.board;
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].side == view->side &&
            board->markers[i].state != MARKER_GONE) {
            party_add(arena, &own[GROUP_MARKERS], ref_to(REF_MARKER, i));
            if (view->game.secrets.markers[i].unit.kind == REF_NOTHING) {
                party_add(arena, &own[GROUP_DUMMIES], ref_to(REF_MARKER, i));
            }
        }
    }
}

struct groups groups_new(struct arena *arena, const struct view *view)
{
    const struct board *board = &view->game.board;
    const struct rulebook *book = &board->scenario->rulebook;
    const struct groups groups = {
        ARENA_ARRAY(arena, struct party, GROUP_COUNT + book->type_count),
        ARENA_ARRAY(arena, struct party, GROUP_COUNT + book->type_count), book};
    for (int32_t i = 0; i < board->unit_count; i++) {
        const struct unit *unit = &board->units[i];
        const bool in_play = unit->presence != PRESENCE_UNKNOWN &&
                             unit->presence != PRESENCE_DESTROYED &&
                             unit->presence != PRESENCE_RESERVE;
        if (in_play && unit->profile->seat == view->seat) {
            enrol(arena, groups.own, board, i);
        } else if (unit_on_table(board, i) && unit->side != view->side) {
            enrol(arena, groups.enemy, board, i);
        }
    }
    enrol_markers(arena, groups.own, view);
    return groups;
}

static struct group_match match_nickname(const struct rulebook *book,
                                         const struct token *tokens)
{
    static const char *const nicknames[][2] = {
        {"machine-gun", "mg|mgs|hmg|hmgs|machine gunners|mg team|mg teams"},
        {"submachine-gun", "smg|smgs|submachine gunners"},
        {"rifles", "rifle|riflemen"},
        {"dragoons", "cavalry|cav|horsemen|mounted troops"},
        {"armoured-car", "cars|armored cars|armored car"},
        {"light",
         "light infantry|skirmishers|light troops|light battalion|light battalions"},
        {"line", "line infantry|line troops|line units|line battalions"},
    };
    for (size_t i = 0; i < COUNT_OF(nicknames); i++) {
        const int32_t length = tokens_match(tokens, nicknames[i][1]);
        for (int32_t type = 0; length > 0 && type < book->type_count; type++) {
            if (string_equals(book->types[type].name, nicknames[i][0])) {
                return (struct group_match){GROUP_COUNT + type, length};
            }
        }
    }
    return (struct group_match){0};
}

struct group_match groups_match(const struct groups *groups, const struct token *tokens)
{
    static const char *const words[GROUP_COUNT] = {
        [GROUP_EVERYONE] =
            ("every one|every body|everything|every unit|units|troops|"
             "platoons|battalions|squads|forces|whole force|whole army|"
             "whole company|entire force|army|each platoon|every platoon|each "
             "battalion|every battalion|each squad|every squad|each unit"),
        [GROUP_INFANTRY] =
            "infantry|inf|foot|grunts|footsloggers|foot soldiers|infantrymen|pbi",
        [GROUP_TANKS] = "tanks|tank|tankers|tankies|tank crews",
        [GROUP_ARMOUR] = "armour|armor",
        [GROUP_GUNS] =
            ("guns|gun|at guns|at gun|anti tank guns|anti tank|atgs|"
             "artillery|arty|cannon|cannons|gunners|gun crews|anti tank gun"),
        [GROUP_TRANSPORT] = "transport|transports|lorries|lorry|wagons|tows|soft skins",
        [GROUP_VEHICLES] = "vehicles",
        [GROUP_HQ] = "hq|head quarters|company hq|command|commander|officer",
        [GROUP_RECCE] = "recce|recon",
        [GROUP_ENGINEERS] = "engineers|sappers",
        [GROUP_VETERANS] = "veterans|vets",
        [GROUP_CONSCRIPTS] = "conscripts|recruits|rookies",
        [GROUP_MARKERS] = "markers|blinds",
        [GROUP_DUMMIES] = "dummies|decoys|dummy markers",
    };
    struct group_match match = match_nickname(groups->book, tokens);
    for (enum group group = 0; group < GROUP_COUNT; group++) {
        const int32_t length = tokens_match(tokens, words[group]);
        if (length > match.length) {
            match = (struct group_match){(int32_t)group, length};
        }
    }
    return match;
}

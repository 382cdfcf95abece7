#include "parser/orders/frame/referents.h"

#include <stdlib.h>
#include <string.h>

#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/frame/classes.h"
#include "parser/orders/frame/numerals.h"
#include "parser/stored/canonical.h"
#include "parser/text/spelling.h"

enum { MOST_NAMES_COMPARED = 400 };

static const char *names_of(const struct reading *reading, struct party party)
{
    struct text names = text_new(reading->arena);
    for (int32_t i = 0; i < party.count && i < LIMIT_LINE_ORDERS; i++) {
        text_addf(
            &names, "%s%s", i > 0 ? " and " : "",
            canonical_ref(reading->arena, reading_scenario(reading), party.members[i]));
    }
    return party.count > 0 ? names.data : NULL;
}

const char *referent_last(const struct reading *reading)
{
    const struct antecedent *last = &reading->antecedent;
    return last->names_enemy ? NULL : names_of(reading, last->party);
}

static struct party without(const struct reading *reading, struct party all,
                            struct party spared)
{
    struct party rest = {0};
    for (int32_t i = 0; i < all.count; i++) {
        if (!party_holds(spared, all.members[i])) {
            party_add(reading->arena, &rest, all.members[i]);
        }
    }
    return rest;
}

const char *referent_take_counted(struct reading *reading)
{
    const struct groups *groups = &reading->lexicon->groups;
    const bool is_pair = reading_take(reading, "both");
    const bool is_all =
        reading_take(reading, "all|the|my|our|all my|all of my|of my|of the");
    const char *figures = is_pair ? "2" : is_all ? numeral_take(reading) : NULL;
    const long count = figures ? strtol(figures, NULL, 10) : 0;
    reading_take(reading, "of my|of the|of our");
    const struct group_match kind = groups_match(groups, here(reading));
    struct party party;
    if (count < 2 || !party_take_one(reading, &party) || !party.is_general) {
        return NULL;
    }
    if (party.count == 1 && party.members->kind == REF_UNIT &&
        reading_board(reading)->units[party.members->index].profile->stand_count ==
            count) {
        return names_of(reading, party); /* "my three tanks" */
    }
    if (kind.index == GROUP_INFANTRY && party.count > count) {
        party = without(reading, party, groups->own[GROUP_HQ]);
    }
    if (party.count == count || kind.length == 0 || kind.index != GROUP_EVERYONE) {
        return party.count == count ? names_of(reading, party) : NULL;
    }
    if (groups->own[GROUP_INFANTRY].count == count) {
        return names_of(reading, groups->own[GROUP_INFANTRY]);
    }
    int32_t fitting = 0;
    for (int32_t type = 0; type < groups->book->type_count; type++) {
        if (groups->own[GROUP_COUNT + type].count == count) {
            party = groups->own[GROUP_COUNT + type];
            fitting++;
        }
    }
    return fitting == 1 ? names_of(reading, party) : NULL;
}

static bool take_side_name(struct reading *reading)
{
    const struct view *view = reading->lexicon->view;
    const char *name = spelling_fold(reading->arena,
                                     reading_scenario(reading)->sides[view->side].name);
    const char *word = here(reading)->word;
    const bool is_side =
        string_equals(word, name) ||
        (string_starts_with(word, name) && string_equals(word + strlen(name), "s"));
    reading->at += is_side;
    return is_side;
}

bool referent_take_whole(struct reading *reading)
{
    const bool is_definite = reading_take(reading, "the|my|our|all|all the|all my");
    const bool is_whole = reading_take(reading, "whole|entire");
    if (reading_sees_name(reading)) {
        return false;
    }
    const bool is_side = take_side_name(reading);
    const bool has_noun =
        reading_take(reading, "convoy|company|force|forces|army|units|troops") ||
        ((is_whole || is_side) && reading_take(reading, "side|team")) ||
        (is_definite && reading_take(reading, "column|patrol|task force|lot of you")) ||
        (is_whole &&
         reading_take(reading, "lot|line|bunch|command|battalion|brigade|column|party|"
                               "group|gang|outfit|patrol|formation"));
    reading_take(reading, "of you|of them");
    return is_side || has_noun;
}

const char *referent_take_located(struct reading *reading)
{
    struct party enemies = reading->lexicon->groups.enemy[GROUP_EVERYONE];
    const bool is_enemy =
        reading_take(reading, "enemy|enemies|whoever is|whatever is|anyone");
    const bool is_any = reading_take(
        reading,
        "unit|units|troops|men|guys|lot|squad|platoon|"
        "garrison|defenders|ones|lads|chaps|blokes|fellows|people|buggers|blighters");
    struct party kind;
    const bool has_kind = !is_any && party_take_enemies(reading, &kind);
    enemies = has_kind ? kind : enemies;
    if ((!is_enemy && !is_any && !has_kind) ||
        !reading_take(reading, "in|on|at|by|near|inside|holding|next "
                               "to|behind|lining|along|defending|guarding|hiding in")) {
        return NULL;
    }
    struct ref found = party_take_lone_at(reading, enemies);
    return found.kind == REF_NOTHING
               ? NULL
               : names_of(reading, (struct party){.members = &found, .count = 1});
}

/* NONE unless the words here are a type of stand. */
static int32_t take_stand_type(struct reading *reading)
{
    const struct group_match kind =
        groups_match(&reading->lexicon->groups, here(reading));
    const struct name_match type = lexicon_match(reading->lexicon, here(reading),
                                                 KIND_BIT(REF_STAND_TYPE), INT32_MAX);
    if (reading_sees_name(reading)) {
        return NONE;
    }
    reading->at += greater(kind.length, type.length);
    if (type.name && type.length >= kind.length) {
        return type.name->ref.index;
    }
    return kind.length > 0 && kind.index >= GROUP_COUNT ? kind.index - GROUP_COUNT
                                                        : NONE;
}

const char *referent_take_holder(struct reading *reading)
{
    static const char nouns[] = UNIT_NOUN "|infantry|one|" FELLOWS;
    const struct groups *groups = &reading->lexicon->groups;
    const bool is_enemy =
        reading_follows(reading, "his|your|their|enemy|at|on") ||
        (reading->at > 1 && tokens_match(here(reading) - 2, "at the|on the") > 0);

    const bool is_after = reading_take(reading, nouns);
    if (is_after && !reading_take(reading, "with|that has|which has|carrying")) {
        return NULL;
    }
    if (is_after) {
        reading_take(reading, "the|a|an");
    }
    const int32_t type = take_stand_type(reading);
    /* A whole unit is shot at, so "his MG" alone will do. */
    const bool is_rare =
        is_enemy && type != NONE && groups->enemy[GROUP_COUNT + type].count == 0;
    if (type == NONE || (!is_after && !reading_take(reading, nouns) && !is_rare)) {
        return NULL;
    }
    const struct party all = (is_enemy ? groups->enemy : groups->own)[GROUP_EVERYONE];
    struct party found = {0};
    for (int32_t i = 0; i < all.count && found.count < 2; i++) {
        const struct unit_profile *profile =
            reading_board(reading)->units[all.members[i].index].profile;
        int32_t stand = 0;
        while (stand < profile->stand_count && profile->stand_types[stand] != type) {
            stand++;
        }
        if (stand < profile->stand_count) {
            party_add(reading->arena, &found, all.members[i]);
        }
    }
    return found.count == 1 ? names_of(reading, found) : NULL;
}

const char *referent_take_noun(struct reading *reading)
{
    const struct lexicon *lexicon = reading->lexicon;
    if (here(reading)->kind != TOKEN_WORD ||
        lexicon->name_count > MOST_NAMES_COMPARED || reading_sees_name(reading) ||
        landmark_kind(reading) != TERRAIN_KIND_COUNT) {
        return NULL;
    }
    const char *ending = string_format(reading->arena, " %s", here(reading)->word);
    const struct known_name *found = NULL;
    for (const struct known_name *known = lexicon->names;
         known < lexicon->names + lexicon->name_count; known++) {
        if (KIND_BIT(known->ref.kind) & LANDMARKS &&
            string_ends_with(known->folded, ending)) {
            if (found && !string_equals(found->folded, known->folded)) {
                return NULL;
            }
            found = known;
        }
    }
    reading->at++;
    return found ? canonical_ref(reading->arena, reading_scenario(reading), found->ref)
                 : NULL;
}

bool referent_take_foe(struct reading *reading)
{
    while (
        !reading_sees_name(reading) &&
        reading_take(reading, "the|those|that|these|his|her|your|their|enemy|enemys")) {
    }
    const struct known_name *known = reading_take_name(reading, MOVERS, NULL);
    struct party party;
    return known ? !lexicon_is_ours(reading->lexicon, known->ref)
                 : party_take_enemies(reading, &party);
}

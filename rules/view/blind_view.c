/* A double-blind view is built up from what its knower has seen, and not cut down from
 * the truth, so that no count, index or gap is left to give anything away. */
#include "rules/view/blind_view.h"

#include <stdlib.h>

#include "rules/model/fog.h"
#include "rules/view/chronicle.h"
#include "rules/view/numbering.h"
#include "rules/model/stand_grid.h"

enum { USUAL_REP = 4 };

struct likeness {
    struct arena *arena;
    const struct game *truth;
    int32_t knower;
    const struct knowledge *known;
    bool is_revealed;
    struct index_list units; /* the true ones, in the view's order */
    int32_t *unit_numbers;   /* by true unit: its index in the view, or NONE */
    int32_t *piece_numbers;  /* likewise, for terrain */
    struct game *game;
    struct unit_profile *profiles;
};

static struct ref ref_renumbered(const struct likeness *likeness, struct ref ref)
{
    if (ref.kind == REF_UNIT || ref.kind == REF_TERRAIN) {
        ref.index = (ref.kind == REF_UNIT ? likeness->unit_numbers
                                          : likeness->piece_numbers)[ref.index];
        return ref.index == NONE ? (struct ref){0} : ref;
    }
    return ref;
}

static void number_units(struct likeness *likeness)
{
    const struct board *truth = &likeness->truth->board;
    likeness->units = units_as_numbered(likeness->arena, truth, likeness->knower);
    likeness->unit_numbers = ARENA_ARRAY(likeness->arena, int32_t, truth->unit_count);
    for (int32_t unit = 0; unit < truth->unit_count; unit++) {
        likeness->unit_numbers[unit] = NONE;
    }
    for (int32_t i = 0; i < likeness->units.count; i++) {
        likeness->unit_numbers[likeness->units.items[i]] = i;
    }
    for (int32_t unit = 0; likeness->is_revealed && unit < truth->unit_count; unit++) {
        if (likeness->unit_numbers[unit] == NONE) {
            likeness->unit_numbers[unit] = likeness->units.count;
            likeness->units.items[likeness->units.count++] = unit;
        }
    }
}

static void copy_terrain(struct likeness *likeness)
{
    const struct board *truth = &likeness->truth->board;
    struct board *board = &likeness->game->board;
    struct terrain *terrain =
        ARENA_ARRAY(likeness->arena, struct terrain, truth->terrain_count);
    likeness->piece_numbers =
        ARENA_ARRAY(likeness->arena, int32_t, truth->terrain_count);
    board->terrain = terrain;
    board->terrain_count = 0;
    for (int32_t piece = 0; piece < truth->terrain_count; piece++) {
        likeness->piece_numbers[piece] = NONE;
        if (likeness->is_revealed || terrain_is_known(truth, likeness->knower, piece)) {
            likeness->piece_numbers[piece] = board->terrain_count;
            terrain[board->terrain_count++] = truth->terrain[piece];
        }
    }
    if (board->terrain_count < truth->terrain_count) {
        board->terrain_index = likeness->known->terrain_index;
    }
}

/* That it has to go by its seat's name must not betray an enemy of the same name. */
static void name_among_friends(const struct likeness *likeness,
                               struct unit_profile *profile)
{
    const struct unit *units = likeness->truth->board.units;
    const int32_t group = profile->namesakes;
    int32_t count = 0;
    for (int32_t i = likeness->units.count - 1; i >= 0; i--) {
        const struct unit *other = &units[likeness->units.items[i]];
        if ((other->side == likeness->knower || likeness->is_revealed) &&
            other->profile->short_name != NULL && other->profile->namesakes == group) {
            profile->namesakes = i;
            count++;
        }
    }
    if (count == 1) {
        profile->name = profile->short_name;
        profile->short_name = NULL;
        profile->namesakes = 0;
    }
}

static void copy_unit(const struct likeness *likeness, int32_t index)
{
    const struct game *truth = likeness->truth;
    struct board *board = &likeness->game->board;
    const int32_t true_unit = likeness->units.items[index];
    const struct unit *real = &truth->board.units[true_unit];
    struct unit *unit = &board->units[index];
    *unit = *real;
    unit->first_stand = board->stand_count;
    unit->transport =
        real->transport == NONE ? NONE : likeness->unit_numbers[real->transport];
    for (int32_t i = 0; i < real->stand_count; i++) {
        struct stand *stand = &board->stands[board->stand_count++];
        *stand = truth->board.stands[real->first_stand + i];
        stand->unit = index;
    }
    struct unit_profile *profile = &likeness->profiles[index];
    *profile = *real->profile;
    profile->line = 0;
    if (profile->short_name != NULL) {
        name_among_friends(likeness, profile);
    }
    if (real->side != likeness->knower) {
        profile->contact = likeness->known->contacts[true_unit].number;
        return;
    }
    struct unit_secrets *secrets = &likeness->game->secrets.units[index];
    *secrets = truth->secrets.units[true_unit];
    secrets->standing.break_through_to =
        ref_renumbered(likeness, secrets->standing.break_through_to);
}

static int by_looks(const void *a, const void *b)
{
    const struct stand *first = a;
    const struct stand *second = b;
    if (!point_equals(first->at, second->at)) {
        return point_order(first->at, second->at);
    }
    return first->type != second->type ? first->type - second->type
                                       : first->men - second->men;
}

/* In an order that owes nothing to the enemy's list. */
static int32_t add_seen_stands(const struct likeness *likeness, int32_t index)
{
    const struct board *truth = &likeness->truth->board;
    struct board *board = &likeness->game->board;
    const struct unit *real = &truth->units[likeness->units.items[index]];
    const struct contact *contact =
        &likeness->known->contacts[likeness->units.items[index]];
    struct stand *stands = &board->stands[board->stand_count];
    int32_t count = 0;
    for (int32_t i = real->first_stand; i < real->first_stand + real->stand_count;
         i++) {
        const struct known_stand *seen = &likeness->known->stands[i];
        if (seen->men > 0) {
            stands[count++] =
                (struct stand){contact->in_view ? truth->stands[i].at : contact->at,
                               index, seen->type, seen->men};
        }
    }
    qsort(stands, (size_t)count, sizeof *stands, by_looks);
    board->stand_count += count;
    return count;
}

static const char *contact_name(const struct likeness *likeness, int32_t side,
                                int32_t number)
{
    const struct scenario *scenario = likeness->truth->board.scenario;
    return likeness->knower == KNOWER_PUBLIC
               ? name_numbered(likeness->arena, scenario->sides[side].name, " ", number)
               : name_numbered(likeness->arena, CONTACT_LETTER, "", number);
}

/* What anyone can tell of troops by looking at them. */
static void show_bearing(struct unit *unit, const struct unit *real)
{
    unit->presence = PRESENCE_ON_TABLE;
    unit->facing = unit->heading = real->heading;
    unit->formation =
        real->formation == FORMATION_SQUARE ? FORMATION_SQUARE : FORMATION_BLOCK;
    unit->status = real->status;
    unit->garrison = real->garrison;
    unit->combat = real->combat;
}

static void add_contact(const struct likeness *likeness, int32_t index)
{
    const struct board *truth = &likeness->truth->board;
    struct board *board = &likeness->game->board;
    const struct unit *real = &truth->units[likeness->units.items[index]];
    const struct contact *contact =
        &likeness->known->contacts[likeness->units.items[index]];
    const int32_t first = board->stand_count;
    const int32_t count = add_seen_stands(likeness, index);
    int32_t *types = ARENA_ARRAY(likeness->arena, int32_t, count);
    for (int32_t i = 0; i < count; i++) {
        types[i] = board->stands[first + i].type;
    }
    likeness->profiles[index] = (struct unit_profile){
        .name = contact_name(likeness, real->side, contact->number),
        .seat = truth->scenario->sides[real->side].first_seat,
        .stand_types = types,
        .stand_count = count,
        .skill = SKILL_TRAINED,
        .motivation = MOTIVATION_CONFIDENT,
        .rep = USUAL_REP,
        .garrison = NONE,
        .file = "",
        .contact = contact->number,
        .is_guessed = true,
        .seen = contact->turn,
        .stated = contact->stated};
    const struct point ahead = compass_step(compass_opposite(truth->edges[real->side]));
    board->units[index] =
        (struct unit){.side = real->side,
                      .presence = count > 0 ? PRESENCE_LAST_SEEN : PRESENCE_DESTROYED,
                      .first_stand = first,
                      .stand_count = count,
                      .at = contact->at,
                      .facing = ahead,
                      .heading = ahead,
                      .formation = FORMATION_BLOCK,
                      .garrison = NONE,
                      .transport = NONE};
    if (contact->in_view) {
        show_bearing(&board->units[index], real);
    }
}

static void add_units(struct likeness *likeness)
{
    struct arena *arena = likeness->arena;
    const struct board *truth = &likeness->truth->board;
    struct board *board = &likeness->game->board;
    const int32_t count = likeness->units.count;
    likeness->profiles = ARENA_ARRAY(arena, struct unit_profile, count);
    likeness->game->secrets.units = ARENA_ARRAY(arena, struct unit_secrets, count);
    board->units = ARENA_ARRAY(arena, struct unit, count);
    board->unit_count = count;
    board->stands = ARENA_ARRAY(arena, struct stand, truth->stand_count);
    board->stand_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (likeness->is_revealed ||
            truth->units[likeness->units.items[i]].side == likeness->knower) {
            copy_unit(likeness, i);
        } else {
            add_contact(likeness, i);
        }
        board->units[i].profile = &likeness->profiles[i];
    }
    board->grid = grid_new(arena, board);
    for (int32_t i = 0; i < board->stand_count; i++) {
        if (board->stands[i].men > 0 && unit_on_table(board, board->stands[i].unit)) {
            grid_list(board, i);
        }
    }
}

static void copy_scenario(const struct likeness *likeness)
{
    struct board *board = &likeness->game->board;
    struct scenario *scenario =
        arena_copy(likeness->arena, board->scenario, 1, sizeof *scenario);
    board->scenario = scenario;
    scenario->units = likeness->profiles;
    scenario->unit_count = board->unit_count;
    scenario->has_leaders = false;
    for (int32_t i = 0; i < board->stand_count; i++) {
        scenario->has_leaders |= stand_is_leader(board, i);
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        scenario->sides[side].units = (struct index_list){0};
        for (int32_t i = 0; side != likeness->knower && i < WORKS_COUNT; i++) {
            scenario->sides[side].terms.works[i] = 0;
        }
    }
}

static void withhold_standing(const struct likeness *likeness)
{
    const struct board *truth = &likeness->truth->board;
    struct board *board = &likeness->game->board;
    struct mission_state *state = &board->mission;
    for (int32_t i = 0; i < board->objective_count; i++) {
        board->objectives[i].holder = likeness->known->holders[i];
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        board->score[side] = 0;
        if (side == likeness->knower) {
            continue;
        }
        state->points_replaced[side] = 0;
        state->offers[side][0] = state->offers[side][1] = (struct offer){0};
        for (int32_t i = 0; i < WORKS_COUNT; i++) {
            state->works_left[side][i] = 0;
        }
    }
    state->set_up_work = board->to_move == likeness->knower ? state->set_up_work : 0;
    state->set_up_step = 0;
    state->heap_count = 0;
    for (int32_t i = 0; i < TREASURE_HEAP_LIMIT; i++) {
        state->heaps[i] = (struct treasure_heap){0};
        if ((likeness->known->heaps >> (uint32_t)i & 1U) != 0) {
            state->heaps[state->heap_count++] = truth->mission.heaps[i];
        }
    }
}

/* In copies, since a finished game's lists may be the resolution's own. */
static void renumber_story(const struct likeness *likeness, struct view *view)
{
    view->events.items = arena_copy(likeness->arena, view->events.items,
                                    (size_t)view->events.count, sizeof(struct event));
    for (int32_t i = 0; i < view->events.count; i++) {
        struct event *event = &view->events.items[i];
        event->unit = ref_renumbered(likeness, event->unit);
        event->target = ref_renumbered(likeness, event->target);
        event->terrain = ref_renumbered(likeness, event->terrain);
    }
    view->rolls.items = arena_copy(likeness->arena, view->rolls.items,
                                   (size_t)view->rolls.count, sizeof(struct roll));
    for (int32_t i = 0; i < view->rolls.count; i++) {
        view->rolls.items[i].unit = ref_renumbered(likeness, view->rolls.items[i].unit);
    }
}

void blind_view_fill(struct arena *arena, const struct resolution *resolution,
                     struct view *view)
{
    const struct board *truth = &resolution->game.board;
    const int32_t knower = view->side == NONE ? KNOWER_PUBLIC : view->side;
    struct likeness likeness = {.arena = arena,
                                .truth = &resolution->game,
                                .knower = knower,
                                .known = &truth->fog->known[knower],
                                .is_revealed = truth->phase == PHASE_OVER,
                                .game = &view->game};
    struct board *board = &view->game.board;
    view->game = resolution->game;
    board->fog = NULL;
    board->objectives =
        arena_copy(arena, truth->objectives, (size_t)truth->objective_count,
                   sizeof(struct objective));
    board->clouds = arena_copy(arena, truth->clouds, (size_t)truth->cloud_count,
                               sizeof(struct cloud));
    number_units(&likeness);
    copy_terrain(&likeness);
    add_units(&likeness);
    copy_scenario(&likeness);
    if (!likeness.is_revealed) {
        withhold_standing(&likeness);
        chronicle_read(arena, resolution, knower, view);
    }
    renumber_story(&likeness, view);
}

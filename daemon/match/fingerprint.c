#include "daemon/match/fingerprint.h"

#include <string.h>
#include <glib.h>

#include "rules/model/fog.h"

/* Seven bits to a byte, the top bit meaning that more follow. Most of a game's numbers
 * are small or NONE, and hashing takes time by the byte. */
static inline void add_integer(struct text *text, uint32_t bits)
{
    enum { MOST_BYTES = 5 };
    if (text->capacity - text->length <= MOST_BYTES) {
        text_grow(text, MOST_BYTES);
    }
    size_t length = text->length;
    char *const data = text->data;
    for (bits -= (uint32_t)NONE; bits >= 0x80; bits >>= 7U) {
        data[length++] = (char)(bits | 0x80U);
    }
    data[length++] = (char)bits;
    data[length] = '\0';
    text->length = length;
}

#define add_number(text, number) add_integer(text, (uint32_t)(number))
#define add_nothing(text, member)

/* Defines add_TAG from a list of the structure's members, each with its adder. The list
 * also fills an initializer, so a member that it lacks stops the build. Once a revision
 * is released, a new member's adder must add nothing for that revision's games. */
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#define ADD_ONE(adder, member) add_##adder(text, value.member);
#define ADD_EACH(adder, member)                                                        \
    for (size_t i = 0; i < COUNT_OF(value.member); i++) {                              \
        add_##adder(text, value.member[i]);                                            \
    }
#define FILL_ONE(adder, member) value.member,
#define FILL_EACH(adder, member) {0},
#define DEFINE_ADDER(tag, MEMBERS)                                                     \
    static void add_##tag(struct text *text, const struct tag value)                   \
    {                                                                                  \
        (void)sizeof((struct tag){MEMBERS(FILL_ONE, FILL_EACH)});                      \
        MEMBERS(ADD_ONE, ADD_EACH)                                                     \
    }

static void add_point(struct text *text, struct point at)
{
    add_number(text, at.x);
    add_number(text, at.y);
}

static void add_path(struct text *text, struct path path)
{
    add_number(text, path.count);
    for (int32_t i = 0; i < path.count; i++) {
        add_point(text, path.points[i]);
    }
}

/* By name: a new reason renumbers the others. */
static void add_reason(struct text *text, enum reason reason)
{
    const char *const name = reason == REASON_NONE ? "" : reason_name(reason);
    text_add_bytes(text, name, strlen(name) + 1);
}

static void add_works(struct text *text, const int32_t *works)
{
    for (int32_t i = 0; i < WORKS_COUNT; i++) {
        add_number(text, works[i]);
    }
}

/* For what only a double-blind game can have. */
static void add_unless_0(struct text *text, int32_t number)
{
    if (number != 0) {
        add_number(text, number);
    }
}

static void add_if_set(struct text *text, bool flag)
{
    if (flag) {
        text_add(text, "set");
    }
}

static void add_offers(struct text *text, const struct offer *offers);

/* What adds nothing is fixed by the scenario, follows from the rest, or is walked by
 * add_whole. Where stands lie in their array would tell the size of a hidden unit. */
/* clang-format off */
#define REF(ONE, EACH) ONE(number, kind) ONE(number, index)
DEFINE_ADDER(ref, REF)

#define STAND(ONE, EACH) ONE(point, at) ONE(number, unit) ONE(number, type) ONE(number, men)
DEFINE_ADDER(stand, STAND)

#define UNIT_COMBAT(ONE, EACH) ONE(ref, melee_with) ONE(number, wall)
DEFINE_ADDER(unit_combat, UNIT_COMBAT)

#define UNIT_MISSION(ONE, EACH) \
    ONE(number, treasures) ONE(ref, road) ONE(number, arrival) ONE(number, was_destroyed) \
    ONE(number, shelled) ONE(number, stays_out) EACH(number, eligible)
DEFINE_ADDER(unit_mission, UNIT_MISSION)

#define UNIT(ONE, EACH) \
    ONE(nothing, profile) ONE(number, side) ONE(number, presence) ONE(nothing, first_stand) \
    ONE(number, stand_count) ONE(point, at) ONE(point, facing) ONE(point, heading) ONE(number, formation) \
    ONE(number, status) ONE(number, garrison) ONE(number, transport) \
    ONE(unit_combat, combat) ONE(unit_mission, mission)
DEFINE_ADDER(unit, UNIT)

#define MARKER(ONE, EACH) ONE(number, side) ONE(number, state) ONE(point, at)
DEFINE_ADDER(marker, MARKER)

#define CLOUD(ONE, EACH) ONE(point, at) ONE(number, side)
DEFINE_ADDER(cloud, CLOUD)

#define OBJECTIVE(ONE, EACH) \
    ONE(nothing, name) ONE(number, placed) ONE(point, at) ONE(number, holder)
DEFINE_ADDER(objective, OBJECTIVE)

#define TERRAIN(ONE, EACH) \
    ONE(nothing, name) ONE(number, kind) ONE(nothing, ground) ONE(number, is_line) ONE(path, outline) \
    ONE(nothing, bounds) ONE(nothing, line)
DEFINE_ADDER(terrain, TERRAIN)

#define OFFER(ONE, EACH) ONE(number, kind) ONE(number, objective)
DEFINE_ADDER(offer, OFFER)

#define TREASURE_HEAP(ONE, EACH) ONE(point, at) ONE(number, count)
DEFINE_ADDER(treasure_heap, TREASURE_HEAP)

#define MISSION_STATE(ONE, EACH) \
    ONE(number, first) ONE(number, set_up_step) ONE(number, set_up_work) \
    ONE(number, resigned) ONE(number, plays_on) ONE(number, time_up) EACH(works, works_left) \
    EACH(number, points_replaced) EACH(offers, offers) ONE(ref, fortune_at) \
    EACH(treasure_heap, heaps) ONE(number, heap_count) EACH(unless_0, points_ruled)
DEFINE_ADDER(mission_state, MISSION_STATE)

#define BOARD(ONE, EACH) \
    ONE(nothing, scenario) ONE(number, revision) ONE(number, turn) ONE(number, phase) \
    ONE(number, to_move) EACH(number, turns_taken) EACH(number, edges) EACH(number, score) \
    ONE(number, winner) ONE(reason, ending) ONE(nothing, terrain) ONE(number, terrain_count) \
    ONE(nothing, objectives) ONE(number, objective_count) ONE(nothing, units) \
    ONE(number, unit_count) ONE(nothing, stands) ONE(nothing, stand_count) \
    ONE(nothing, markers) ONE(number, marker_count) \
    ONE(nothing, clouds) ONE(number, cloud_count) ONE(mission_state, mission) ONE(nothing, fog) \
    ONE(nothing, terrain_index) ONE(nothing, grid)
DEFINE_ADDER(board, BOARD)

#define JOURNEY(ONE, EACH) ONE(number, kind) ONE(path, places) ONE(number, by_road)
DEFINE_ADDER(journey, JOURNEY)

#define STANDING_ORDERS(ONE, EACH) \
    ONE(number, hold_fire) ONE(number, overwatch) ONE(number, watch_spent) \
    ONE(number, watch_hurried) ONE(number, prefers) \
    ONE(number, break_off) ONE(number, counter_while) \
    ONE(number, break_through) ONE(ref, break_through_to) \
    ONE(number, consolidates) ONE(point, consolidate_to) \
    ONE(ref, lead) ONE(if_set, presses_on)
DEFINE_ADDER(standing_orders, STANDING_ORDERS)

#define UNIT_MISSION_SECRETS(ONE, EACH) ONE(number, reserve_rank) ONE(number, crept)
DEFINE_ADDER(unit_mission_secrets, UNIT_MISSION_SECRETS)

#define UNIT_SECRETS(ONE, EACH) \
    ONE(journey, journey) ONE(standing_orders, standing) ONE(unit_mission_secrets, mission)
DEFINE_ADDER(unit_secrets, UNIT_SECRETS)

#define MARKER_SECRETS(ONE, EACH) ONE(journey, journey) ONE(ref, unit)
DEFINE_ADDER(marker_secrets, MARKER_SECRETS)

#define KNOWN_STAND(ONE, EACH) ONE(number, in_view) ONE(number, men) ONE(number, type)
DEFINE_ADDER(known_stand, KNOWN_STAND)

#define CONTACT(ONE, EACH) \
    ONE(number, number) ONE(number, in_view) ONE(number, turn) ONE(point, at) \
    ONE(nothing, stated)
DEFINE_ADDER(contact, CONTACT)

#define KNOWLEDGE(ONE, EACH) \
    ONE(nothing, stands) ONE(nothing, contacts) ONE(number, contact_count) \
    ONE(nothing, holders) ONE(number, heaps) ONE(nothing, terrain_index)
DEFINE_ADDER(knowledge, KNOWLEDGE)

#define WATCH(ONE, EACH) ONE(number, pips) ONE(number, given_away)
DEFINE_ADDER(watch, WATCH)
/* clang-format on */

static void add_fog(struct text *text, const struct board *board)
{
    const struct fog *const fog = board->fog;
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        const struct knowledge *const known = &fog->known[knower];
        add_knowledge(text, *known);
        for (int32_t i = 0; i < board->stand_count; i++) {
            add_known_stand(text, known->stands[i]);
        }
        for (int32_t i = 0; i < board->unit_count; i++) {
            add_contact(text, known->contacts[i]);
        }
        for (int32_t i = 0; i < board->objective_count; i++) {
            add_number(text, known->holders[i]);
        }
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        add_watch(text, fog->watches[i]);
    }
    for (int32_t i = 0; i < board_works_count(board); i++) {
        add_number(text, fog->works[i]);
    }
}

static void add_offers(struct text *text, const struct offer *offers)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        add_offer(text, offers[side]);
    }
}

static void add_whole(struct text *text, const struct game *game)
{
    const struct board *const board = &game->board;
    const struct secrets secrets = game->secrets;
    (void)sizeof((struct game){*board, {secrets.units, secrets.markers}});
    add_board(text, *board);
    for (int32_t i = 0; i < board->cloud_count; i++) {
        add_cloud(text, board->clouds[i]);
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        add_terrain(text, board->terrain[i]);
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        add_objective(text, board->objectives[i]);
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        const struct unit *const unit = &board->units[i];
        add_unit(text, *unit);
        add_unit_secrets(text, secrets.units[i]);
        for (int32_t stand = 0; stand < unit->stand_count; stand++) {
            add_stand(text, board->stands[unit->first_stand + stand]);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        add_marker(text, board->markers[i]);
        add_marker_secrets(text, secrets.markers[i]);
    }
    if (board->fog != NULL) {
        add_fog(text, board);
    }
}

/* Revision 1 gave each number four bytes. */
static void add_four_bytes(struct text *text, uint32_t bits)
{
    const uint32_t little_endian = GUINT32_TO_LE(bits);
    text_add_bytes(text, (const char *)&little_endian, sizeof little_endian);
}

#define add_word(text, number) add_four_bytes(text, (uint32_t)(number))

static void add_words(struct text *text, struct point at)
{
    add_word(text, at.x);
    add_word(text, at.y);
}

static void add_unit_position(struct text *text, const struct board *board,
                              const struct unit *unit)
{
    add_word(text, unit->presence);
    add_word(text, unit->status);
    for (int32_t i = 0; i < unit->stand_count; i++) {
        const struct stand *const stand = &board->stands[unit->first_stand + i];
        add_word(text, stand->men);
        if (stand->men > 0 && unit->presence == PRESENCE_ON_TABLE) {
            add_word(text, stand->type);
            add_words(text, stand->at);
        }
    }
}

/* All that revision 1 covers. */
static void add_positions(struct text *text, const struct game *game)
{
    const struct board *const board = &game->board;
    add_word(text, board->turn);
    add_word(text, board->to_move);
    add_word(text, board->winner);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        add_word(text, board->score[side]);
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        add_words(text, board->objectives[i].at);
        add_word(text, board->objectives[i].holder);
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        add_unit_position(text, board, &board->units[i]);
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        const struct marker *const marker = &board->markers[i];
        add_word(text, marker->state);
        if (marker->state == MARKER_ON_TABLE) {
            const struct ref unit = game->secrets.markers[i].unit;
            add_words(text, marker->at);
            add_word(text, unit.kind == REF_UNIT ? unit.index : NONE);
        }
    }
}

static void add_rolls(struct text *text, struct roll_list rolls)
{
    add_word(text, rolls.count);
    for (int32_t i = 0; i < rolls.count; i++) {
        add_word(text, rolls.items[i].value);
        /* By name: a new purpose renumbers the others. */
        text_add(text, purpose_name(rolls.items[i].purpose));
    }
}

struct digest fingerprint_of(const struct game *game, const struct roll_list *streams,
                             int32_t stream_count)
{
    struct arena *const scratch = arena_new();
    struct text text = text_new(scratch);
    if (board_has(&game->board, GATE_WHOLE_FINGERPRINT)) {
        add_whole(&text, game);
    } else {
        add_positions(&text, game);
    }
    for (int32_t stream = 0; stream < stream_count; stream++) {
        add_rolls(&text, streams[stream]);
    }
    const struct digest fingerprint = digest_of(text_bytes(&text));
    arena_free(scratch);
    return fingerprint;
}

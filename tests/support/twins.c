#include "tests/support/twins.h"

#include <stdlib.h>

#include "daemon/config/library.h"
#include "parser/text/names.h"
#include "rules/engine/resolve.h"
#include "rules/model/fog.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
#include "rules/turn/transport.h"
#include "tests/support/testing.h"

const struct scenario *blind_scenario(struct arena *arena, const char *name)
{
    struct sources sources;
    struct fault fault;
    const struct scenario *scenario = NULL;
    if (library_load(arena, name, &sources, &fault) &&
        library_make_double_blind(arena, &sources, &fault)) {
        scenario = library_check(arena, &sources, &fault);
    }
    if (scenario == NULL) {
        fail_msg("%s", fault.message);
    }
    return scenario;
}

const struct scenario *with_phantom(struct arena *arena,
                                    const struct scenario *scenario, int32_t side)
{
    struct scenario *more = arena_copy(arena, scenario, 1, sizeof *more);
    struct unit_profile *units =
        ARENA_ARRAY(arena, struct unit_profile, ++more->unit_count);
    memcpy(units + 1, scenario->units, (size_t)scenario->unit_count * sizeof *units);
    units[0] = scenario->units[scenario->sides[side].units.items[0]];
    units[0].name = "Phantoms";
    units[0].placed = units[0].hidden = false;
    units[0].garrison = NONE;
    units[0].reserve = true;
    units[0].arrives = LIMIT_TURNS;
    more->units = units;
    more->sides[0].units = more->sides[1].units = (struct index_list){0};
    for (int32_t i = 0; i < more->unit_count; i++) {
        struct index_list *own = &more->sides[more->seats[units[i].seat].side].units;
        *ARENA_PUSH(arena, own->items, own->count) = i;
    }
    return more;
}

struct script {
    uint64_t seed;
    uint64_t *secrets; /* by number, as far as they are known */
    int32_t count;
};

static int32_t roll_scripted(void *context, enum stream stream, int32_t number,
                             int32_t sides)
{
    const struct script *script = context;
    struct scratch_dice die = {stream == STREAM_SECRET && number <= script->count
                                   ? script->secrets[number - 1]
                                   : script->seed * LIMIT_TURN_ROLLS +
                                         (uint64_t)number};
    return 1 + scratch_below(&die, sides);
}

static uint64_t key_of_roll(struct arena *arena, const struct board *board,
                            struct roll_list rolls, int32_t index, uint64_t seed)
{
    const struct roll *roll = &rolls.items[index];
    const char *name = board_name_of(arena, board, roll->unit);
    uint64_t key = seed * 977 + roll->purpose;
    for (int32_t i = 0; i < index; i++) {
        const bool is_like = rolls.items[i].purpose == roll->purpose &&
                             ref_equals(rolls.items[i].unit, roll->unit);
        key += is_like ? UINT64_C(1) << 40U : 0;
    }
    return key ^ name_hash(string_bytes(name == NULL ? "" : name));
}

/* The dice are not told what they are for, so the turn is played until it has the right
 * ones. Each playing puts at least one more right. */
struct resolution scripted_turn(struct arena *arena, const struct scenario *scenario,
                                const struct game *before, struct order_list orders,
                                uint64_t seed)
{
    struct script script = {seed, NULL, 0};
    const struct dice dice = {roll_scripted, &script};
    for (;;) {
        const struct resolution played =
            before == NULL
                ? game_create(arena, scenario, &dice)
                : game_resolve(arena, before, &(struct turn_orders){.orders = orders},
                               &dice);
        if (played.fault != NULL) {
            fail_msg("%s: %s", scenario->title, played.fault);
        }
        const struct roll_list rolls = played.rolls[STREAM_SECRET];
        uint64_t *keys = ARENA_ARRAY(arena, uint64_t, rolls.count);
        bool is_right = rolls.count <= script.count;
        for (int32_t i = 0; i < rolls.count; i++) {
            keys[i] = key_of_roll(arena, &played.game.board, rolls, i, seed);
            is_right = is_right && keys[i] == script.secrets[i];
        }
        if (is_right) {
            return played;
        }
        script = (struct script){seed, keys, rolls.count};
    }
}

static struct point any_place(const struct board *board, struct scratch_dice *seed)
{
    const int32_t x = scratch_below(seed, board->scenario->size.x);
    return (struct point){x, scratch_below(seed, board->scenario->size.y)};
}

/* By the rules as the manual gives them, and not by the engine's own spotting. */
static bool would_be_seen(const struct board *board, int32_t side, int32_t unit,
                          struct point at)
{
    const struct numbers *numbers = board_numbers(board);
    const bool is_hard = !unit_has_trait(board, unit, TRAIT_FLIES) &&
                         !board->fog->watches[unit].given_away &&
                         ground_conceals(board, at);
    for (int32_t i = 0; i < board->stand_count && board->phase == PHASE_BATTLE; i++) {
        const struct stand *stand = &board->stands[i];
        const int32_t reach =
            is_hard ? board->fog->watches[stand->unit].pips * numbers->concealed_step
                    : ANY_DISTANCE;
        if (board->units[stand->unit].side == side && stand->men > 0 &&
            unit_on_table(board, stand->unit) &&
            (within(stand->at, at, numbers->earshot) ||
             (within(stand->at, at, reach) &&
              (unit_has_trait(board, unit, TRAIT_FLIES) ||
               sight_from_stand(board, i, at))))) {
            return true;
        }
    }
    return false;
}

static void move_unseen(struct board *board, int32_t side, int32_t unit,
                        struct scratch_dice *seed)
{
    enum { TRIES = 40 };
    for (int32_t i = 0; i < TRIES; i++) {
        struct layout layout;
        /* In set-up it stays about where its side may be. */
        const struct point far = any_place(board, seed);
        const struct siting siting = {
            .at = board->phase == PHASE_BATTLE
                      ? far
                      : point_toward(board->units[unit].at, far, INCH)};
        bool will_do =
            formation_site(board, unit, &siting, &layout).reason == REASON_NONE;
        for (int32_t n = 0; will_do && n < layout.count; n++) {
            will_do = !would_be_seen(board, side, unit, layout.places[n]);
        }
        if (will_do) {
            unit_put(board, unit, &layout);
            return;
        }
    }
}

/* To another type that is spotted alike, or to nothing. */
static void alter_stand(struct board *board, int32_t stand, struct scratch_dice *seed)
{
    const struct rulebook *book = &board->scenario->rulebook;
    const struct stand_type *was = stand_type_of(board, &board->stands[stand]);
    const int32_t type = scratch_below(seed, book->type_count);
    if (book->types[type].class == was->class &&
        ((book->types[type].traits ^ was->traits) & (TRAIT_FLIES | TRAIT_LEADER)) ==
            0) {
        board->stands[stand].type = type;
        board->stands[stand].men = book->types[type].men;
    } else if (unit_stands_left(board, board->stands[stand].unit) > 1 &&
               scratch_below(seed, 3) == 0) {
        stand_lose(board, stand);
    }
}

static void alter_unit(struct arena *arena, struct game *game, int32_t side,
                       int32_t unit, struct scratch_dice *seed)
{
    struct board *board = &game->board;
    struct unit *it = &board->units[unit];
    struct unit_profile *profile = arena_copy(arena, it->profile, 1, sizeof *profile);
    profile->skill = (enum skill)scratch_below(seed, GRADE_COUNT);
    profile->motivation = (enum motivation)scratch_below(seed, GRADE_COUNT);
    it->profile = profile;
    FOR_EACH_STAND (stand, board, unit) {
        alter_stand(board, stand, seed);
    }
    struct unit_secrets *secrets = &game->secrets.units[unit];
    secrets->standing.hold_fire = scratch_below(seed, 2) == 0;
    secrets->standing.presses_on = scratch_below(seed, 2) == 0;
    secrets->journey = (struct journey){0};
    const bool is_free =
        (unit_on_table(board, unit) || it->presence == PRESENCE_RESERVE) &&
        transport_next_passenger(board, unit, NONE) == NONE &&
        !unit_is(board, unit, STATUS_MASSED);
    const int32_t change = is_free ? scratch_below(seed, 6) : NONE;
    if (change == 0) {
        unit_lift(board, unit, PRESENCE_RESERVE);
    } else if (change > 1 &&
               (board->phase == PHASE_BATTLE || unit_on_table(board, unit))) {
        move_unseen(board, side, unit, seed);
    }
    if (unit_on_table(board, unit) && it->garrison == NONE &&
        scratch_below(seed, 2) == 0) {
        struct point *to = ARENA_NEW(arena, struct point);
        *to = any_place(board, seed);
        secrets->journey = (struct journey){ORDER_MOVE, {to, 1}, false};
    }
}

const bool *alter_unseen_units(struct arena *arena, struct game *game, int32_t side,
                               struct scratch_dice *seed)
{
    const struct board *board = &game->board;
    bool *altered = ARENA_ARRAY(arena, bool, board->unit_count);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        altered[unit] = board->units[unit].side != side && !unit_spotted(board, unit) &&
                        board->units[unit].presence != PRESENCE_DESTROYED &&
                        scratch_below(seed, 3) > 0;
        if (altered[unit]) {
            alter_unit(arena, game, side, unit, seed);
        }
    }
    return altered;
}

void alter_unseen_rest(struct game *game, int32_t side, struct scratch_dice *seed)
{
    struct board *board = &game->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == side || !unit_spotted(board, unit)) {
            continue;
        }
        board->units[unit].mission.treasures++;
        FOR_EACH_STAND (stand, board, unit) {
            const struct point at = any_place(board, seed);
            if (!stand_spotted(board, stand)) {
                stand_put(board, stand, at);
                alter_stand(board, stand, seed);
            }
        }
        unit_recentre(board, unit);
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        board->objectives[i].holder = scratch_below(seed, 3) - 1;
    }
    board->score[0] += 1 + scratch_below(seed, 3);
    board->score[1] += 1 + scratch_below(seed, 3);
    board->mission.points_replaced[other_side(side)] += 10;
}

uint64_t blind_seed_count(void)
{
    const char *given = getenv("BLIND_SEEDS");
    return given == NULL ? 1 : strtoull(given, NULL, 10);
}

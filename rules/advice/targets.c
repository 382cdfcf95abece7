#include "rules/advice/targets.h"

#include "rules/advice/effort.h"
#include "rules/advice/way.h"
#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/fire.h"
#include "rules/combat/refusal.h"
#include "rules/combat/volley.h"
#include "rules/model/unit.h"
#include "rules/movement/walk.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"

/* A report looks at about REPORT_PAIRS pairs of units, shared equally. */
enum { REPORT_PAIRS = 1500, LEAST_ENEMIES = 3, MOST_ENEMIES = 100 };
enum {
    TARGETS_WORK = 20000000,
    MAP_WORK = 10000000,
    FINEST_MAP = 72,
    COARSEST_MAP = 18
};

struct enemy {
    struct ref ref;
    struct box bounds;
    int64_t squared; /* from the unit in hand */
};

struct scout {
    struct turn trial;
    struct way_finder finder; /* its work is for sight too */
    struct enemy *enemies;
    int32_t enemy_count;
};

/* The trial is the side's next turn, before any order. */
static struct scout scout_begin(struct arena *arena, const struct view *view)
{
    struct game *game = game_clone(arena, &view->game);
    struct board *board = &game->board;
    board->to_move = view->side;
    struct scout scout = {
        .trial = turn_begin(arena, game, NULL),
        .finder = {.arena = arena, .board = board, .work = TARGETS_WORK}};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side != view->side && unit_on_table(board, unit)) {
            const int32_t building = board->units[unit].garrison;
            *ARENA_PUSH(arena, scout.enemies, scout.enemy_count) = (struct enemy){
                .ref = unit_ref(unit),
                .bounds = building == NONE ? unit_bounds(board, unit)
                                           : board->terrain[building].bounds};
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        const struct marker *marker = &board->markers[i];
        if (marker->side != view->side && marker->state == MARKER_ON_TABLE) {
            *ARENA_PUSH(arena, scout.enemies, scout.enemy_count) = (struct enemy){
                .ref = ref_to(REF_MARKER, i), .bounds = box_around(marker->at, 0)};
        }
    }
    return scout;
}

/* The rules judge a hidden unit from its marker. Its stands are in no index. */
static void gather_on_marker(struct scout *scout, int32_t unit)
{
    struct board *board = scout->trial.board;
    if (unit_hidden(board, unit)) {
        const struct point at = attacker_place(&scout->trial, unit);
        FOR_EACH_STAND (stand, board, unit) {
            board->stands[stand].at = at;
        }
    }
}

int32_t attack_reach(const struct board *board, int32_t unit)
{
    const struct numbers *numbers = board_numbers(board);
    return combat_of(board)->charges
               ? numbers->charge_move + STAND_CONTACT
               : walk_allowance(board, unit) + numbers->assault_reach;
}

static bool can_assault(struct scout *scout, int32_t unit, struct ref enemy)
{
    const struct board *board = scout->trial.board;
    const struct order order = {.kind = combat_of(board)->charges ? ORDER_CHARGE
                                                                  : ORDER_ASSAULT,
                                .subject = unit_ref(unit),
                                .targets = &enemy,
                                .target_count = 1};
    const int32_t gap = attack_gap(&scout->trial, unit, enemy);
    const int32_t reach = attack_reach(board, unit);
    if (gap > reach || combat_refusal(&scout->trial, &order).reason != REASON_NONE) {
        return false;
    }
    const struct point from = attacker_place(&scout->trial, unit);
    const struct point to = contact_point(board, enemy, from);
    const struct way_found way =
        way_find(&scout->finder, &(struct way_request){order.subject, from, to, false});
    const struct point last =
        way.turns.count > 0 ? way.turns.points[way.turns.count - 1] : from;
    return (way.kind == WAY_STRAIGHT || way.kind == WAY_ROUND) &&
           gap + way.cost - distance_between(from, to) <= reach &&
           (enemy.kind == REF_UNIT || sight_between(board, last, to));
}

static int32_t range_to(const struct board *board, int32_t unit, struct ref enemy)
{
    if (enemy.kind == REF_UNIT) {
        return unit_gap(board, unit, enemy.index).distance;
    }
    const struct point at = board->markers[enemy.index].at;
    return distance_between(board->stands[unit_nearest_stand(board, unit, at)].at, at);
}

static struct target target_judge(struct scout *scout, int32_t unit, struct ref enemy)
{
    const struct turn *trial = &scout->trial;
    const struct board *board = trial->board;
    const struct order order = {.kind = ORDER_FIRE_AT,
                                .subject = unit_ref(unit),
                                .targets = &enemy,
                                .target_count = 1};
    struct target target = {.enemy = enemy,
                            .range = range_to(board, unit, enemy),
                            .can_assault = can_assault(scout, unit, enemy)};
    struct outlook outlook = {.refusal = combat_refusal(trial, &order)};
    if (outlook.refusal.reason == REASON_NONE) {
        trial->conduct[unit].combat.start = attacker_place(trial, unit);
        fire_outlook(trial, &order, &outlook);
    }
    if (outlook.refusal.reason != REASON_NONE) {
        return target;
    }
    target.is_too_tough = outlook.caution.reason == REASON_TARGET_TOO_TOUGH;
    const int32_t step = greater(1, board_numbers(board)->spotting_step);
    target.needs = enemy.kind == REF_MARKER
                       ? greater(2, (outlook.caution.distance + step - 1) / step)
                       : volley_need(board, &(struct volley){.kind = EVENT_FIRE,
                                                             .firer = unit,
                                                             .target = enemy.index,
                                                             .indirect = true});
    return target;
}

static int64_t squared_between(struct box a, struct box b)
{
    const int64_t across = greater(0, greater(a.low.x - b.high.x, b.low.x - a.high.x));
    const int64_t up = greater(0, greater(a.low.y - b.high.y, b.low.y - a.high.y));
    return across * across + up * up;
}

/* Fills `near` with up to `most` enemies that may be in reach, the nearest first, and
 * gives how many are. */
static int32_t enemies_near(const struct scout *scout, int32_t unit, int32_t most,
                            struct enemy *near)
{
    const struct board *board = scout->trial.board;
    const struct box bounds = unit_bounds(board, unit);
    const int64_t reach = greater(unit_range(board, unit), attack_reach(board, unit));
    const int64_t left = bounds.low.x - reach;
    const int64_t right = bounds.high.x + reach;
    int32_t count = 0;
    for (int32_t i = 0; i < scout->enemy_count; i++) {
        const struct box enemy = scout->enemies[i].bounds;
        if (enemy.low.x > right || enemy.high.x < left) {
            continue;
        }
        const int64_t squared = squared_between(bounds, enemy);
        if (squared > reach * reach) {
            continue;
        }
        int32_t slot = lesser(count++, most);
        for (; slot > 0 && near[slot - 1].squared > squared; slot--) {
            near[slot] = near[slot - 1];
        }
        near[slot] = scout->enemies[i];
        near[slot].squared = squared;
    }
    return count;
}

/* Roads matter only where they make a gap in something. */
static int64_t effort_of_sight(const struct board *board, struct point from,
                               struct point to)
{
    const uint32_t screens = KINDS_OPAQUE | KINDS_LEAFY;
    const bool is_open = ground_kinds_near(board, from, to, screens) == 0;
    return board->cloud_count +
           effort_of_line(board, from, to,
                          screens | (is_open ? 0 : KIND_BIT(TERRAIN_ROAD)));
}

/* How many stands may look for one of the unit's weapons. */
static int32_t eyes_of(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            const struct stand_type *weapon = stand_weapon(board, stand, which);
            if (weapon != NULL && (weapon->traits & TRAIT_INDIRECT) != 0) {
                return 1 + board->unit_count / SIDE_COUNT;
            }
        }
    }
    return 1;
}

/* At worst each stand looks for each of the enemy's. */
static bool can_afford(struct scout *scout, int32_t unit, const struct enemy *enemy)
{
    const struct board *board = scout->trial.board;
    const struct point from = attacker_place(&scout->trial, unit);
    const struct point to = subject_place(board, enemy->ref);
    const int64_t pairs =
        (int64_t)eyes_of(board, unit) * board->units[unit].stand_count *
        (enemy->ref.kind == REF_UNIT ? board->units[enemy->ref.index].stand_count : 1);
    return scout->finder.work >= 0 &&
           effort_spend(&scout->finder.work, pairs * effort_of_sight(board, from, to));
}

static struct target_list targets_of(struct scout *scout, int32_t unit, int32_t most)
{
    struct enemy near[MOST_ENEMIES + 1];
    gather_on_marker(scout, unit);
    const int32_t count = enemies_near(scout, unit, most, near);
    struct target_list list = {.is_partial = count > most};
    for (int32_t i = 0; i < lesser(count, most); i++) {
        if (!can_afford(scout, unit, &near[i])) {
            list.is_partial = true;
            break;
        }
        const struct target target = target_judge(scout, unit, near[i].ref);
        if (target.needs == 0 && !target.can_assault) {
            continue;
        }
        struct target *slot = ARENA_PUSH(scout->trial.arena, list.items, list.count);
        for (; slot > list.items && slot[-1].range > target.range; slot--) {
            slot[0] = slot[-1];
        }
        *slot = target;
    }
    return list;
}

static bool is_in_play(const struct game *game, int32_t unit)
{
    const struct board *board = &game->board;
    const int32_t marker = unit_hidden(board, unit) ? marker_of_unit(game, unit) : NONE;
    return marker == NONE ? unit_on_table(board, unit)
                          : board->markers[marker].state == MARKER_ON_TABLE;
}

const struct target_list *targets_of_seats(struct arena *arena, const struct view *view,
                                           uint32_t seats)
{
    const struct board *board = &view->game.board;
    struct target_list *lists =
        ARENA_ARRAY(arena, struct target_list, board->unit_count);
    if (board->phase != PHASE_BATTLE || seats == 0) {
        return lists;
    }
    struct index_list units = {0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == view->side &&
            (seats >> (uint32_t)board->units[unit].profile->seat & 1U) != 0 &&
            is_in_play(&view->game, unit)) {
            *ARENA_PUSH(arena, units.items, units.count) = unit;
        }
    }
    struct arena *scratch = arena_new(); /* for the scout's copy of the game */
    struct scout scout = scout_begin(scratch, view);
    const int32_t most = lesser(
        MOST_ENEMIES, greater(LEAST_ENEMIES, REPORT_PAIRS / greater(1, units.count)));
    for (int32_t i = 0; i < units.count; i++) {
        struct target_list *list = &lists[units.items[i]];
        *list = targets_of(&scout, units.items[i], most);
        list->items =
            arena_copy(arena, list->items, (size_t)list->count, sizeof *list->items);
    }
    arena_free(scratch);
    return lists;
}

struct sight_map sight_map_new(struct arena *arena, const struct board *board,
                               int32_t squares)
{
    const struct point size = board->scenario->size;
    const int32_t step = (greater(size.x, size.y) + squares - 1) / squares;
    struct sight_map map = {.step = step,
                            .columns = (size.x + step - 1) / step,
                            .rows = (size.y + step - 1) / step};
    map.seen = ARENA_ARRAY(arena, bool, map.rows *map.columns);
    return map;
}

struct point sight_map_middle(const struct sight_map *map, const struct board *board,
                              int32_t square)
{
    const int32_t step = map->step;
    return table_nearest(board,
                         (struct point){square % map->columns * step + step / 2,
                                        square / map->columns * step + step / 2});
}

bool sight_map_shows(const struct sight_map *map, struct point at)
{
    const int32_t row = lesser(at.y / map->step, map->rows - 1);
    return map->seen[row * map->columns + lesser(at.x / map->step, map->columns - 1)];
}

/* `unit` is NONE for a dummy, which looks from `eye`. */
static bool is_seen(const struct board *board, int32_t unit, struct point eye,
                    struct point at, int64_t *work)
{
    const int64_t each = effort_of_sight(board, eye, at);
    if (unit == NONE) {
        return effort_spend(work, each) && sight_between(board, eye, at);
    }
    FOR_EACH_STAND (stand, board, unit) {
        if (!effort_spend(work, each) || sight_from_stand(board, stand, at)) {
            return true;
        }
    }
    return false;
}

/* Takes larger squares if small ones are too much work. */
static struct sight_map ground_in_sight(struct arena *arena, const struct board *board,
                                        int32_t unit, struct point eye)
{
    for (int32_t squares = FINEST_MAP; squares >= COARSEST_MAP; squares /= 2) {
        const struct sight_map map = sight_map_new(arena, board, squares);
        int64_t work = MAP_WORK;
        for (int32_t i = 0; i < map.columns * map.rows && work >= 0; i++) {
            map.seen[i] =
                is_seen(board, unit, eye, sight_map_middle(&map, board, i), &work);
        }
        if (work >= 0) {
            return map;
        }
    }
    return (struct sight_map){0};
}

/* Puts the unit there on the trial's board, or says why it could not stand there. */
static struct verdict suppose_at(struct board *board, int32_t unit, struct point at)
{
    const int32_t building = ground_piece(board, at, KIND_BIT(TERRAIN_BUILDING));
    if (board->units[unit].presence == PRESENCE_DESTROYED) {
        return verdict_of(REASON_NOT_ON_TABLE);
    }
    if (building != NONE && unit_is_class(board, unit, CLASS_INFANTRY)) {
        unit_garrison(board, unit, building);
        return verdict_of(REASON_NONE);
    }
    board->units[unit].status &= ~(uint32_t)(STATUS_DUG_IN | STATUS_GONE_TO_GROUND);
    return unit_set_down(board, unit,
                         &(struct siting){.at = at,
                                          .facing = board->units[unit].facing,
                                          .reach = 2 * INCH,
                                          .room = {.keep_off = STAND_SPACING}});
}

struct lookout lookout_of(struct arena *arena, const struct view *view,
                          struct ref subject, const struct point *from)
{
    struct scout scout = scout_begin(arena, view);
    struct game *game = scout.trial.game;
    struct board *board = &game->board;
    struct ref unit = subject;
    int32_t marker = NONE;
    if (subject.kind == REF_MARKER) {
        unit = game->secrets.markers[subject.index].unit;
        marker =
            board->markers[subject.index].state == MARKER_GONE ? NONE : subject.index;
    } else if (unit_hidden(board, unit.index)) {
        marker = marker_of_unit(game, unit.index);
    }
    const int32_t index = unit.kind == REF_UNIT ? unit.index : NONE;
    struct verdict refusal = {0};
    if (from != NULL && !ground_on_table(board, *from)) {
        refusal = verdict_of(REASON_OFF_TABLE);
    } else if (marker != NONE && from != NULL) {
        board->markers[marker] = (struct marker){view->side, MARKER_ON_TABLE, *from};
    } else if (marker != NONE || index == NONE) {
        const bool is_there =
            marker != NONE && board->markers[marker].state == MARKER_ON_TABLE;
        refusal = verdict_of(is_there ? REASON_NONE : REASON_NOT_ON_TABLE);
    } else if (from != NULL) {
        refusal = suppose_at(board, index, *from);
    } else if (!unit_on_table(board, index)) {
        refusal = verdict_of(unit_absence(board, index));
    }
    if (refusal.reason != REASON_NONE) {
        return (struct lookout){.refusal = refusal, .subject = subject};
    }
    struct lookout lookout = {.subject = subject,
                              .at = marker != NONE ? board->markers[marker].at
                                                   : board->units[index].at};
    if (index != NONE) {
        lookout.targets = targets_of(&scout, index, MOST_ENEMIES);
    }
    lookout.ground = ground_in_sight(arena, board, index, lookout.at);
    return lookout;
}

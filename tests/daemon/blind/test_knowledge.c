/* What must be true of each side's knowledge after any turn of a double-blind game. The
 * engine saves itself most looks, so here every stand looks at every other. */
#include "tests/support/table.h"

#include "daemon/bot/policy.h"
#include "daemon/config/library.h"
#include "parser/text/text.h"
#include "rules/engine/resolve.h"
#include "rules/model/fog.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
#include "rules/table/watchers.h"
#include "tests/support/twins.h"

static bool is_there(const struct board *board, int32_t stand)
{
    return board->stands[stand].men > 0 &&
           unit_on_table(board, board->stands[stand].unit);
}

/* How far a pip reaches toward it. */
static int32_t step_toward(const struct board *board, int32_t stand)
{
    const struct stand *it = &board->stands[stand];
    const int32_t veils = ground_conceals(board, it->at) +
                          unit_is(board, it->unit, STATUS_GONE_TO_GROUND);
    if (veils == 0 || stand_is_flyer(board, stand) ||
        board->fog->watches[it->unit].given_away) {
        return ANY_DISTANCE;
    }
    return veils == 1 ? board_numbers(board)->concealed_step
                      : board_numbers(board)->hiding_step;
}

static void check_stand(const struct board *board, int32_t stand)
{
    const struct stand *it = &board->stands[stand];
    const int32_t step = step_toward(board, stand);
    bool may_be_seen = false;
    bool must_be_seen = false;
    bool is_common = false;
    for (int32_t i = 0; i < board->stand_count; i++) {
        const struct stand *other = &board->stands[i];
        if (!is_there(board, i) ||
            board->units[other->unit].side == board->units[it->unit].side) {
            continue;
        }
        const bool is_heard = within(other->at, it->at, board_numbers(board)->earshot);
        if (is_heard || stand_is_flyer(board, stand) ||
            sight_from_stand(board, i, it->at)) {
            may_be_seen = true;
            must_be_seen |=
                is_heard ||
                within(other->at, it->at, step * board->fog->watches[other->unit].pips);
            is_common |= step == ANY_DISTANCE && step_toward(board, i) == ANY_DISTANCE;
        }
    }
    assert_true(stand_spotted(board, stand) ? may_be_seen : !must_be_seen);
    assert_int_equal(board->fog->known[KNOWER_PUBLIC].stands[stand].in_view, is_common);
}

/* Every open die is there, in order, and no event has lost the unit that it is about.
 */
static void check_story(const struct view *view, const struct resolution *played)
{
    int32_t open = 0;
    for (int32_t i = 0; i < view->rolls.count; i++) {
        const struct roll *roll = &view->rolls.items[i];
        if (roll->number > 0 || roll->side != view->side || view->side == NONE) {
            assert_int_equal(roll->number, ++open);
        }
    }
    assert_int_equal(open, played->rolls[STREAM_OPEN].count);
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct event *event = &view->events.items[i];
        const bool has_foe =
            event->kind == EVENT_FIRE || event->kind == EVENT_STRIKE ||
            event->kind == EVENT_ASSAULT || event->kind == EVENT_CHARGE ||
            event->reason == REASON_ENEMY_NEAR || event->reason == REASON_MADE_CONTACT;
        assert_false(event_has(event->kind, EVENT_FIELD_unit) &&
                     event->unit.kind == REF_NOTHING);
        assert_false(has_foe && event->target.kind == REF_NOTHING);
    }
}

static void play_and_check(const struct scenario *scenario, uint64_t seed)
{
    struct arena *arena = arena_new();
    struct scratch_dice scratch = {seed};
    const struct dice dice = scratch_as_dice(&scratch);
    struct resolution now = game_create(arena, scenario, &dice);
    while (now.game.board.phase != PHASE_OVER) {
        const struct game before = now.game;
        const struct board *board = &before.board;
        for (int32_t i = 0; i < board->stand_count && board->phase == PHASE_BATTLE;
             i++) {
            if (is_there(board, i)) {
                check_stand(board, i);
            }
        }
        const int32_t mover = scenario->sides[board->to_move].first_seat;
        const int32_t seats[] = {
            NONE, scenario->sides[other_side(board->to_move)].first_seat, mover};
        struct view view;
        for (size_t i = 0; i < COUNT_OF(seats); i++) {
            view = view_for(arena, &now, seats[i]);
            check_story(&view, &now);
        }
        const enum policy policy =
            scratch_below(&scratch, 2) == 0 ? POLICY_RANDOM : POLICY_PLAIN;
        const struct turn_orders orders = {
            .orders = policy_orders(arena, &view, policy, seed)};
        now = game_resolve(arena, &before, &orders, &dice);
        assert_null(now.fault);
    }
    arena_free(arena);
}

static void each_side_knows_just_what_it_can_see(void **state)
{
    static const char *const others[] = {"tests/rules/mixed-arms.ini",
                                         "tests/rules/obstacle-course.ini",
                                         "tests/rules/own-ground.ini", NULL};
    const char *const *const lists[] = {library_shipped_names(*state), others};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *name = lists[i]; *name != NULL; name++) {
            for (uint64_t seed = 1; seed <= 3 * blind_seed_count(); seed++) {
                play_and_check(blind_scenario(*state, *name), seed);
            }
        }
    }
}

enum { SQUARES = 8, SQUARE_INCHES = 12 };

/* Hills and woods, short and long, run between the squares of a table. Most squares
 * have a unit in the middle, of either side, and a few of those fly. */
static const struct table *crowded_table(struct arena *arena, struct scratch_dice *seed)
{
    struct text text = text_new(arena);
    text_add(&text,
             "[side red]\nedge = south\n[side blue]\nedge = north\n[scenario]\n"
             "title = Crowd\nrulebook = rounds\ntable = 96 x 96\nturns-each = 2\n"
             "first = red\nsight = double-blind\n[stand kite]\nclass = infantry\n"
             "move = 6\ntraits = flies\npoints = 5\n");
    const bool has_flyers = scratch_below(seed, 3) == 0;
    for (int32_t i = 0; i < SQUARES * SQUARES; i++) {
        const int32_t x = i % SQUARES * SQUARE_INCHES;
        const int32_t y = i / SQUARES * SQUARE_INCHES;
        const int32_t length = SQUARE_INCHES * (1 + scratch_below(seed, SQUARES));
        const bool runs_east = scratch_below(seed, 2) == 0;
        const int32_t east = lesser(x + (runs_east ? length : 2), 96);
        const int32_t north = lesser(y + (runs_east ? 2 : length), 96);
        text_addf(&text, "[terrain T%d]\nkind = %s\nshape = %d,%d %d,%d %d,%d %d,%d\n",
                  i, scratch_below(seed, 4) == 0 ? "woods" : "hill", x, y, east, y,
                  east, north, x, north);
        if (scratch_below(seed, 4) > 0) {
            text_addf(&text, "[unit U%d]\nseat = %s\nstands = 2 %s\nat = %d,%d\n", i,
                      scratch_below(seed, 2) == 0 ? "red" : "blue",
                      has_flyers && i % 32 == 9 ? "kite" : "rifles",
                      x + 5 + scratch_below(seed, 4), y + 5 + scratch_below(seed, 4));
        }
    }
    return table_new(arena, text.data);
}

static void so_it_does_among_many_units_and_screens(void **state)
{
    for (uint64_t seed = 1; seed <= 6 * blind_seed_count(); seed++) {
        play_and_check(crowded_table(*state, &(struct scratch_dice){seed})->scenario,
                       seed);
    }
}

/* Gives how many units the scan passed over. */
static int32_t check_scan(const struct board *board, const struct unit_tree *tree,
                          struct box from)
{
    bool is_found[SQUARES * SQUARES] = {false};
    int32_t missed = board->unit_count;
    struct scan scan = scan_begin(board, tree, from, ANY_DISTANCE, false);
    for (int32_t unit = scan_next(&scan); unit != NONE; unit = scan_next(&scan)) {
        assert_false(is_found[unit]);
        is_found[unit] = true;
        missed--;
    }
    const struct point places[] = {
        from.low, from.high, {from.low.x, from.high.y}, {from.high.x, from.low.y}};
    for (int32_t i = 0; i < board->stand_count; i++) {
        for (size_t n = 0; n < COUNT_OF(places) && !is_found[board->stands[i].unit];
             n++) {
            assert_false(sight_from_stand(board, i, places[n]));
            assert_false(
                within(board->stands[i].at, places[n], board_numbers(board)->earshot));
        }
    }
    return missed;
}

static void a_scan_passes_over_nobody_in_sight_as_units_move(void **state)
{
    int32_t missed = 0;
    for (uint64_t n = 1; n <= 4 * blind_seed_count(); n++) {
        struct scratch_dice seed = {n};
        struct board *board = crowded_table(*state, &seed)->board;
        struct index_list all = {ARENA_ARRAY(*state, int32_t, board->unit_count), 0};
        for (; all.count < board->unit_count; all.count++) {
            all.items[all.count] = all.count;
        }
        const struct unit_tree *tree = NULL;
        for (int32_t i = 0; i < 100; i++) {
            struct point at = {scratch_below(&seed, INCHES(92)), 0};
            at.y = scratch_below(&seed, INCHES(92));
            tree = unit_tree_renew(*state, board, all, tree);
            assert_ptr_equal(unit_tree_renew(*state, board, all, tree), tree);
            missed += check_scan(board, tree,
                                 box_of(at, point_plus(at, AT(i % 3 * 2, i % 2 * 2))));
            board->stands[scratch_below(&seed, board->stand_count)].at = at;
        }
    }
    assert_true(missed > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_side_knows_just_what_it_can_see),
        ARENA_TEST(so_it_does_among_many_units_and_screens),
        ARENA_TEST(a_scan_passes_over_nobody_in_sight_as_units_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

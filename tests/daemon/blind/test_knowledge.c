/* What must be true of each side's knowledge after any turn of a double-blind game. The
 * engine saves itself most looks, so here every stand looks at every other. */
#include "tests/support/testing.h"

#include "daemon/bot/policy.h"
#include "daemon/config/library.h"
#include "rules/engine/resolve.h"
#include "rules/model/fog.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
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

static void play_and_check(const char *name, uint64_t seed)
{
    struct arena *arena = arena_new();
    const struct scenario *scenario = blind_scenario(arena, name);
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
                play_and_check(*name, seed);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(each_side_knows_just_what_it_can_see)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* How contacts are told and drawn. */
#include "tests/support/table.h"

#include "daemon/report/map/scene.h"
#include "rules/model/unit.h"
#include "tests/support/dispatch.h"

#define BLIND RED_AND_BLUE("rounds") "sight = double-blind\n"
#define RIDGE_WITH_GAP(west, east)                                                     \
    SHAPE("West", "hill", "0,22 " west ",22 " west ",26 0,26")                         \
    SHAPE("East", "hill", east ",22 48,22 48,26 " east ",26")
#define CARS_AND_WATCHER                                                               \
    UNIT("Cars", "red", "1 truck", "17,20") UNIT("Foe", "blue", "1 rifles", "24,47")

enum { RED, BLUE, PUBLIC = NONE };

static const char *words_to(const struct dispatch *game, int32_t seat)
{
    return unwrapped(game->wording.arena,
                     dispatch_report(game, seat, FORMAT_TEXT).data);
}

static struct dispatch *crossed(struct arena *arena, const char *scenario)
{
    struct dispatch *game = dispatch_begin_text(arena, scenario, 1);
    dispatch_play(game, "Cars move 31,20");
    return game;
}

static void a_glimpse_is_not_told_as_a_crossing(void **state)
{
    assert_contains(
        words_to(crossed(*state, BLIND RIDGE_WITH_GAP("22", "26") CARS_AND_WATCHER),
                 BLUE),
        "spotted at 22,20: 1 × truck. It was seen by Foe. It crossed in view as far as "
        "26,20");
    assert_contains(
        words_to(crossed(*state, BLIND RIDGE_WITH_GAP("23.6", "24.4") CARS_AND_WATCHER),
                 BLUE),
        "spotted at 24,20: 1 × truck. It was seen by Foe. It was in view for only a "
        "moment.");
}

static void a_mark_is_not_struck_out_like_a_wreck(void **state)
{
    const struct dispatch *game =
        crossed(*state, BLIND RIDGE_WITH_GAP("22", "26") CARS_AND_WATCHER);
    const struct scene *scene =
        scene_of_turn(&game->wording, dispatch_view(game, BLUE));
    int32_t labels = 0;
    for (enum scene_layer layer = 0; layer < LAYER_COUNT; layer++) {
        for (const struct figure *it = scene->layers[layer].first; it != NULL;
             it = it->next) {
            if (it->lettering.words != NULL &&
                strcmp(it->lettering.words, "E1, turn 1") == 0) {
                labels++;
                assert_true(it->next == NULL || it->next->tag != it->tag);
            }
        }
    }
    assert_int_equal(labels, 1);
}

static int32_t count_told(const struct view *view, enum event_kind kind)
{
    int32_t count = 0;
    for (int32_t i = 0; i < view->events.count; i++) {
        count += view->events.items[i].kind == kind;
    }
    return count;
}

/* Half of the unit is in the wood, and is public only once it fires. */
static void the_public_hears_of_a_move_once(void **state)
{
    struct dispatch *game =
        dispatch_begin_text(*state,
                            BLIND SHAPE("Wood", "woods", "24,16 40,16 40,21 24,21")
                                UNIT("1st", "red", "6 rifles", "24,18")
                                    UNIT("Foe", "blue", "6 rifles", "24,30"),
                            1);
    dispatch_play(game, "1st move 24,20");
    const struct view *view = dispatch_view(game, PUBLIC);
    assert_int_equal(count_told(view, EVENT_FIRE), 1);
    assert_int_equal(count_told(view, EVENT_SEEN_MOVING), 1);
    assert_int_equal(count_told(view, EVENT_SIGHTED), 0);
}

static void a_contact_names_who_spotted_it(void **state)
{
    static const char *const scenario = BLIND RIDGE_WITH_GAP("22", "26")
        UNIT("Cars", "red", "1 truck", "17,20") UNIT("Near", "blue", "1 rifles", "8,30")
            UNIT("Foe", "blue", "1 rifles", "24,47");
    const struct dispatch *game = crossed(*state, scenario);
    assert_contains(words_to(game, BLUE), "1 × truck. It was seen by Foe.");
    assert_contains(words_to(game, RED), "1 × rifles. It was seen by Cars.");
}

static void overwatch_is_explained_to_all_who_see_it(void **state)
{
    struct dispatch *game = dispatch_begin_text(
        *state,
        BLIND "switches = overwatch\n" UNIT("1st", "red", "6 rifles", "24,10")
            UNIT("Foe", "blue", "6 rifles", "24,30"),
        1);
    dispatch_play(game, "1st overwatch");
    dispatch_play(game, "Foe move 24,25");
    assert_contains(words_to(game, BLUE),
                    "E1, on overwatch, caught Foe on the move. E1 fired at Foe");
    assert_contains(words_to(game, PUBLIC), "red 1, on overwatch, caught blue 2");
    assert_contains(words_to(game, RED), "1st, on overwatch, caught E1 on the move at");
    assert_lacks(words_to(game, RED), "on the move. ");
    assert_lacks(words_to(game, BLUE), "Foe, on overwatch");
}

static void an_unseen_turn_is_not_called_quiet(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "patrol", 1);
    const int32_t waiting = other_side(dispatch_mover(game));
    dispatch_play(game, "");
    assert_contains(words_to(game, waiting), "Setting up went on out of sight.");
    assert_contains(words_to(game, PUBLIC), "Setting up went on out of sight.");
    game = crossed(*state, BLIND SHAPE("Ridge", "hill", "0,22 48,22 48,26 0,26")
                               CARS_AND_WATCHER);
    assert_contains(words_to(game, BLUE), "troops out of sight may have moved");
}

static bool is_told_of(const struct view *view, int32_t unit, enum event_kind kind)
{
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct event *event = &view->events.items[i];
        if (event->kind == kind && ref_equals(event->unit, unit_ref(unit))) {
            return true;
        }
    }
    return false;
}

/* Gives how many contacts have another middle than before, but kept their place. */
static int32_t check_places(const struct view *before, const struct view *now)
{
    const struct board *board = &now->game.board;
    int32_t kept = 0;
    for (int32_t unit = 0; unit < before->game.board.unit_count; unit++) {
        const struct unit *was = &before->game.board.units[unit];
        const struct unit *is = &now->game.board.units[unit];
        if (was->profile->is_guessed && !is_told_of(now, unit, EVENT_SEEN_MOVING) &&
            !is_told_of(now, unit, EVENT_SIGHTED)) {
            const bool stays = point_equals(was->profile->stated, is->profile->stated);
            kept += stays && !point_equals(was->at, is->at);
            /* Only once no stand is left near the old one. */
            FOR_EACH_STAND (stand, board, unit) {
                assert_true(
                    stays || is->presence != PRESENCE_ON_TABLE ||
                    !within(board->stands[stand].at, was->profile->stated, 2 * INCH));
            }
        }
    }
    return kept;
}

static void check_public_news(const struct view *before, const struct view *now)
{
    for (int32_t i = 0; i < now->events.count; i++) {
        const struct event *event = &now->events.items[i];
        assert_false(event->kind == EVENT_LOST_SIGHT && event->outcome == REASON_NONE);
        assert_false(event->outcome == REASON_MORE_SEEN);
        if (event->outcome == REASON_SEEN_AGAIN &&
            event->unit.index < before->game.board.unit_count) {
            const struct unit *was = &before->game.board.units[event->unit.index];
            assert_false(point_equals(was->profile->stated, event->at));
        }
    }
}

static void contacts_neither_drift_nor_flicker(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "patrol", 1);
    int32_t kept = 0;
    for (int32_t turn = 0; turn < 12; turn++) {
        const struct view *red = dispatch_view(game, RED);
        const struct view *public = dispatch_view(game, PUBLIC);
        dispatch_resolve(game, dispatch_random_orders(game));
        kept += check_places(red, dispatch_view(game, RED));
        kept += check_places(public, dispatch_view(game, PUBLIC));
        check_public_news(public, dispatch_view(game, PUBLIC));
    }
    assert_true(kept > 0);
}

static void a_contact_that_loses_stands_keeps_its_place(void **state)
{
    struct dispatch *game =
        dispatch_begin_text(*state,
                            BLIND UNIT("1st", "red", "2 machine-gun", "16,20")
                                UNIT("Foe", "blue", "9 rifles", "24,30"),
                            1);
    dispatch_play(game, "1st fire at E1");
    const struct view *view = dispatch_view(game, RED);
    assert_false(point_equals(view->game.board.units[1].at,
                              (struct point){24 * INCH, 30 * INCH}));
    assert_contains(words_to(game, RED), "E1 24,30");
}

static void the_public_report_says_what_it_leaves_out(void **state)
{
    const struct dispatch *game = dispatch_begin(*state, "patrol", 1);
    assert_contains(words_to(game, PUBLIC), "A side may see more");
    assert_lacks(words_to(game, PUBLIC), "Made of");
    assert_lacks(words_to(game, RED), "A side may see more");
    assert_contains(words_to(game, RED), "Made of");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_glimpse_is_not_told_as_a_crossing),
        ARENA_TEST(a_mark_is_not_struck_out_like_a_wreck),
        ARENA_TEST(the_public_hears_of_a_move_once),
        ARENA_TEST(a_contact_names_who_spotted_it),
        ARENA_TEST(overwatch_is_explained_to_all_who_see_it),
        ARENA_TEST(an_unseen_turn_is_not_called_quiet),
        ARENA_TEST(contacts_neither_drift_nor_flicker),
        ARENA_TEST(a_contact_that_loses_stands_keeps_its_place),
        ARENA_TEST(the_public_report_says_what_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* How contacts are told and drawn. */
#include "tests/support/table.h"

#include "daemon/report/map/scene.h"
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
        "spotted at 22,20: 1 × truck. It crossed in view as far as 26,20");
    assert_contains(
        words_to(crossed(*state, BLIND RIDGE_WITH_GAP("23.6", "24.4") CARS_AND_WATCHER),
                 BLUE),
        "spotted at 24,20: 1 × truck. It was in view for only a moment.");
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
    assert_contains(words_to(game, PUBLIC), "came into view, making 6 stands");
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
        ARENA_TEST(the_public_report_says_what_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

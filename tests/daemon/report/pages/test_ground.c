/* What the pages shade is what the rules allow. */
#include "tests/support/testing.h"

#include "daemon/report/pages/squeeze.h"
#include "rules/advice/reach.h"
#include "rules/engine/check.h"
#include "rules/engine/decisions.h"
#include "tests/support/dispatch.h"

enum { SAMPLES = 12 };

/* Gives a bit for each answer that it met. */
static uint32_t compare_survey(struct arena *arena, const struct view *view,
                               struct order order, struct scratch_dice *dice)
{
    const struct place_grid survey =
        placing_survey(arena, view, (struct order_list){0}, &order);
    uint32_t met = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int32_t square = scratch_below(dice, survey.columns * survey.rows);
        /* Most mistakes would be at the border, so go on to it. */
        while (square > 0 && survey.is_legal[square] == survey.is_legal[square - 1]) {
            square--;
        }
        square = greater(square - i % 2, 0);
        const struct point at = {square % survey.columns * survey.step,
                                 square / survey.columns * survey.step};
        order.places = (struct path){&at, 1};
        const struct outlook *outlook =
            orders_check(arena, view, (struct order_list){&order, 1});
        assert_int_equal(survey.is_legal[square],
                         outlook->refusal.reason == REASON_NONE);
        met |= 1U << survey.is_legal[square];
    }
    return met;
}

static void a_survey_agrees_with_the_check_of_each_placing(void **state)
{
    static const char *const scenarios[] = {"ambush", "last-day"};
    struct scratch_dice dice = {1};
    uint32_t met[ORDER_KIND_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        struct dispatch *game = dispatch_begin(*state, scenarios[i], 1);
        while (game->latest.game.board.phase == PHASE_SET_UP) {
            const struct view *view = dispatch_view(game, dispatch_mover(game));
            const struct decision_list due = decisions_due(*state, view);
            for (int32_t n = 0; n < due.count; n++) {
                const struct order order = due.items[n].example;
                if (order.places.count == 1 && order.kind != ORDER_MOVE &&
                    (n == 0 || due.items[n - 1].kind != due.items[n].kind)) {
                    met[order.kind] |= compare_survey(*state, view, order, &dice);
                }
            }
            dispatch_play(game, "");
        }
    }
    assert_int_equal(met[ORDER_DEPLOY] & met[ORDER_SHIFT] & met[ORDER_PLACE_WORKS] &
                         met[ORDER_PLACE_OBJECTIVE],
                     3);
}

static bool reaches(struct reach reach, int32_t x, int32_t y)
{
    bool found = false;
    for (int32_t i = 0; i < reach.fan_count; i++) {
        found |= shape_contains(reach.fans[i], (struct point){x * INCH, y * INCH});
    }
    return found;
}

static void a_reach_crosses_water_only_by_its_bridge(void **state)
{
    struct dispatch *game = dispatch_begin(*state, "tests/scenarios/bridge.ini", 1);
    dispatch_play(game, "Shermans force-march 27,26");
    dispatch_play(game, "");
    const struct board *board = &game->latest.game.board;
    const struct reach reach = reach_of(*state, board, unit_ref(2), ORDER_MOVE);
    assert_true(reaches(reach, 27, 15));
    assert_false(reaches(reach, 27, 13));
    assert_false(reaches(reach, 28, 30));
    assert_true(reaches(reach, 24, 34));
    const struct reach run = reach_of(*state, board, unit_ref(1), ORDER_RUN);
    assert_true(reaches(run, 10, 16));
    assert_false(reaches(run, 10, 18));
}

static void squeezing_keeps_what_spaces_mean(void **state)
{
    struct text script = text_new(*state);
    squeeze_script(&script, "/* a */ const a = b - -c / 2 + +d;\n"
                            "return f(/[ \"]\\/ /, \" /* \", `${ a } `);\n");
    assert_string_equal(
        script.data, "const a=b- -c/2+ +d;return f(/[ \"]\\/ /,\" /* \",`${ a } `);\n");
    struct text style = text_new(*state);
    squeeze_style(&style, "#a :not(b) > c, d { top: calc(1px + 2px); }\n");
    assert_string_equal(style.data, "#a :not(b)>c,d{top:calc(1px + 2px);}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_survey_agrees_with_the_check_of_each_placing),
        ARENA_TEST(a_reach_crosses_water_only_by_its_bridge),
        ARENA_TEST(squeezing_keeps_what_spaces_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

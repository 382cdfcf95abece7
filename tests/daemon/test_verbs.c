/* What a row of rules/vocabulary/verb.h needs beside it. test_canonical.c checks that
 * every verb can be typed. */
#include "tests/support/typing.h"

#include "daemon/bot/random_orders.h"
#include "daemon/report/pages/verbs.h"
#include "daemon/wording/words.h"
#include "parser/stored/canonical.h"
#include "rules/base/revision.h"
#include "rules/model/order_shape.h"
#include "tests/support/dispatch.h"

static const struct wording *shipped_wording(struct arena *arena)
{
    return &dispatch_begin(arena, "tests/scenarios/bridge.ini", 1)->wording;
}

static void every_verb_has_a_sentence_for_the_receipt(void **state)
{
    const struct wording *wording = shipped_wording(*state);
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        const char *key = key_of(wording, "will", verb_of(kind)->name);
        if (!can_say(wording, key)) {
            fail_msg("templates/ lacks %s", key);
        }
    }
}

static void every_verb_has_a_button_on_the_order_pad(void **state)
{
    (void)state;
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        /* The pad has no way to pick a type of stand, and faces by a place. */
        if (kind != ORDER_LEAD && kind != ORDER_FACE && kind != ORDER_FACE_UNIT &&
            verbs_for(kind) == 0) {
            fail_msg("the order pad lacks \"%s\"", verb_of(kind)->name);
        }
    }
}

/* The property tests see only what these orders hold. */
static void random_orders_use_every_verb_that_a_unit_has(void **state)
{
    struct view *view = arena_copy(*state, typing_view(*state), 1, sizeof *view);
    struct scenario scenario = *view->game.board.scenario;
    scenario.double_blind = true;
    view->game.board.scenario = &scenario;
    struct scratch_dice seed = {1};
    bool used[ORDER_KIND_COUNT] = {0};
    for (int round = 0; round < 100; round++) {
        const struct order_list orders = random_orders(*state, view, &seed);
        for (int32_t i = 0; i < orders.count; i++) {
            used[orders.items[i].kind] |=
                order_is_well_formed(&view->game.board, &orders.items[i]);
        }
    }
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        if (verb_is_for_units(kind) && !used[kind]) {
            fail_msg("random_orders gives no sound \"%s\"", verb_of(kind)->name);
        }
    }
}

static void a_game_lacks_the_verbs_of_later_revisions(void **state)
{
    struct view view = *typing_view(*state);
    const struct order order = {.kind = ORDER_DIG_IN, .subject = unit_ref(0)};
    view.game.board.revision = verb_of(order.kind)->since;
    assert_true(order_is_well_formed(&view.game.board, &order));
    assert_string_equal(typing_summary(*state, &view, "1st dig in"), "1st dig in");
    view.game.board.revision--;
    assert_false(order_is_well_formed(&view.game.board, &order));
    assert_string_equal(typing_summary(*state, &view, "1st dig in"), "!unknown-verb");
}

static void stored_orders_hold_no_verb_of_a_later_revision(void **state)
{
    struct scenario scenario = *typing_view(*state)->game.board.scenario;
    struct turn_orders orders;
    struct fault fault;
    scenario.revision = verb_of(ORDER_DIG_IN)->since;
    assert_true(
        canonical_read(*state, &scenario, "red: 1st dig in\n", &orders, &fault));
    scenario.revision--;
    assert_false(
        canonical_read(*state, &scenario, "red: 1st dig in\n", &orders, &fault));
    assert_contains(fault.message, "not a canonical order");
}

static void the_first_revision_keeps_its_verbs_and_gains_none(void **state)
{
    const char *released = "";
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        if (verb_exists(kind, REVISION_FIRST)) {
            released = string_format(*state, "%s%s ", released, verb_of(kind)->name);
        }
        assert_true(verb_exists(kind, REVISION_CURRENT));
    }
    assert_string_equal(
        released,
        "move run force-march dig-in hold rally enter leave break-off withdraw form "
        "mount dismount take-treasure fire-at fire-at-will hold-fire assault charge "
        "when-break-off when-counter after-break-through after-consolidate lead deploy "
        "reserve redeploy restore shift place-objective edge place-works reserves ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_verb_has_a_sentence_for_the_receipt),
        ARENA_TEST(every_verb_has_a_button_on_the_order_pad),
        ARENA_TEST(random_orders_use_every_verb_that_a_unit_has),
        ARENA_TEST(a_game_lacks_the_verbs_of_later_revisions),
        ARENA_TEST(stored_orders_hold_no_verb_of_a_later_revision),
        ARENA_TEST(the_first_revision_keeps_its_verbs_and_gains_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

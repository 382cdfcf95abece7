/* Take-backs and rulings among the turns of whole games. */
#include "tests/support/testing.h"

#include "daemon/bot/policy.h"
#include "daemon/config/library.h"
#include "daemon/match/fingerprint.h"
#include "daemon/match/match.h"
#include "parser/stored/canonical.h"
#include "parser/stored/ruling_text.h"
#include "rules/model/fog.h"
#include "rules/model/scratch_dice.h"

#define BECAUSE RULING_MARK "because I say so\n"

static struct match *begin(struct arena *arena, const char *scenario, bool is_blind)
{
    struct match_terms terms = {.name = "demo",
                                .seed = digest_of(string_bytes("seed"))};
    struct fault fault;
    assert_true(library_load(arena, scenario, &terms.sources, &fault));
    assert_true(!is_blind || library_make_double_blind(arena, &terms.sources, &fault));
    return match_begin(arena, &terms, &fault);
}

static void play(struct match *match, const char *text)
{
    struct fault fault;
    if (!match_play(match, text, &fault)) {
        fail_msg("%s: %s", text, fault.message);
    }
}

static void play_as_bot(struct match *match)
{
    const int32_t seat = match->scenario->sides[match_board(match)->to_move].first_seat;
    const struct view view =
        match_view(match->arena, match, match->turn_count - 1, seat);
    const struct turn_orders orders = {
        .orders = policy_orders(match->arena, &view, POLICY_PLAIN, 1)};
    play(match, canonical_write(match->arena, match->scenario, &orders));
}

/* Whatever the turn's number. */
static const char *state_of(struct arena *arena, struct game game)
{
    game.board.turn = 0;
    return arena_string(arena, fingerprint_of(&game, NULL, 0).hex);
}

static struct change any_change(const struct board *board, struct scratch_dice *dice)
{
    struct change change = {
        .kind = (enum change_kind)scratch_below(dice, CHANGE_KIND_COUNT)};
    change.subject = change.kind == CHANGE_SCORE
                         ? ref_to(REF_SIDE, scratch_below(dice, 2))
                         : unit_ref(scratch_below(dice, board->unit_count));
    change.at.x = scratch_below(dice, board->scenario->size.x);
    change.at.y = scratch_below(dice, board->scenario->size.y);
    change.count = 1 + scratch_below(dice, 3);
    change.status = scratch_below(dice, 8);
    return change;
}

static bool tells_of_unit(const struct view *view)
{
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct event *event = &view->events.items[i];
        if (event->unit.kind == REF_UNIT &&
            view->game.board.units[event->unit.index].side != view->side) {
            return true;
        }
    }
    return false;
}

static bool is_secret(const struct board *board, int32_t unit)
{
    return unit_hidden(board, unit) ||
           (board->fog != NULL && !unit_spotted(board, unit));
}

/* Gives whether it was allowed. */
static bool rule_at_random(struct match *match, struct scratch_dice *dice,
                           int32_t *secrets)
{
    const struct board before = *match_board(match);
    struct change change = any_change(&before, dice);
    const struct ruling ruling = {
        .changes = &change, .change_count = 1, .reason = "Why"};
    struct fault fault;
    if (!match_play(match, ruling_write(match->arena, match->scenario, &ruling),
                    &fault)) {
        assert_non_null(strstr(fault.message, "cannot be resolved"));
        assert_null(strstr(fault.message, "out of step"));
        assert_null(strstr(fault.message, "has no transport"));
        return false;
    }
    const struct board *after = match_board(match);
    assert_int_equal(after->to_move, before.to_move);
    assert_memory_equal(after->turns_taken, before.turns_taken,
                        sizeof before.turns_taken);
    const int32_t unit = change.subject.index;
    /* A unit that is moved, or can see again, may find its enemy. */
    if (change.subject.kind == REF_UNIT && change.kind != CHANGE_MOVE &&
        is_secret(&before, unit) && is_secret(after, unit)) {
        const int32_t enemy = other_side(before.units[unit].side);
        const struct view view = match_view(match->arena, match, after->turn,
                                            match->scenario->sides[enemy].first_seat);
        assert_false(tells_of_unit(&view));
        ++*secrets;
    }
    return true;
}

static void any_game_goes_on_after_any_ruling_or_take_back(void **state)
{
    int32_t rulings = 0;
    int32_t secrets = 0;
    const char *const names[] = {"bridge", "ambush", "farm", "lane", "hedgerows"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        struct match *match = begin(*state, names[i / 2], i % 2 == 1);
        struct scratch_dice dice = {i + 1};
        while (match_board(match)->phase != PHASE_OVER) {
            rulings += rule_at_random(match, &dice, &secrets);
            rulings += rule_at_random(match, &dice, &secrets);
            const char *before = state_of(*state, match_latest(match)->resolution.game);
            play_as_bot(match);
            if (match_board(match)->phase != PHASE_OVER &&
                scratch_below(&dice, 4) == 0) {
                play(match, string_format(*state, RULING_MARK "take back %d\n",
                                          match->turn_count - 1));
                assert_string_equal(
                    state_of(*state, match_latest(match)->resolution.game), before);
            }
        }
    }
    assert_true(rulings > 100);
    assert_true(secrets > 10);
}

static void points_that_are_ruled_outlast_each_counting_of_the_score(void **state)
{
    const char *const names[] = {"bridge", "ambush", "last-day"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct match *twins[] = {begin(*state, names[i], false),
                                 begin(*state, names[i], false)};
        for (size_t n = 0; n < COUNT_OF(twins); n++) {
            play(twins[n],
                 string_format(*state, RULING_MARK "score \"%s\" %s\n" BECAUSE,
                               twins[n]->scenario->sides[1].name,
                               n == 0 ? "700" : "-700"));
            while (match_board(twins[n])->phase != PHASE_OVER) {
                play(twins[n], "");
            }
        }
        assert_true(match_board(twins[0])->score[1] >= 700);
        assert_true(match_board(twins[1])->score[1] < -600);
        assert_int_equal(match_board(twins[0])->winner, 1);
        assert_int_equal(match_board(twins[1])->winner, 0);
    }
}

static void a_ruling_has_one_text_and_a_take_back_cannot_cross_one(void **state)
{
    static const char *const refused[] = {
        RULING_MARK "take back 1\n",
        RULING_MARK "take back 2\n",
        RULING_MARK "take back 4\n",
        RULING_MARK "take back 0\n",
        RULING_MARK "take back 03\n",
        RULING_MARK "take back 3\n" BECAUSE,
        RULING_MARK "draw\n",
        RULING_MARK "because \n",
        BECAUSE BECAUSE,
        BECAUSE RULING_MARK "draw\n",
        BECAUSE "red: 1st hold\n",
        "red: 1st hold\n" BECAUSE,
        RULING_MARK "winner \"green\"\n" BECAUSE,
        RULING_MARK "move M9 to 1,1\n" BECAUSE,
        RULING_MARK "move \"1st\" to 24.0,18\n" BECAUSE,
        RULING_MARK "move \"1st\" to 99999999999,18\n" BECAUSE,
        RULING_MARK "remove \"1st\" 99\n" BECAUSE,
        RULING_MARK "set \"1st\" asleep\n" BECAUSE,
        RULING_MARK "score \"red\" 0\n" BECAUSE,
        RULING_MARK "score \"red\" 1001\n" BECAUSE,
    };
    struct match *match = begin(*state, "tests/scenarios/bridge.ini", false);
    play(match, "");
    play(match, RULING_MARK "set \"1st\" pinned\n" BECAUSE);
    play(match, "");
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        struct fault fault;
        if (match_play(match, refused[i], &fault)) {
            fail_msg("accepted: %s", refused[i]);
        }
    }
    play(match, RULING_MARK "take back 3\n");
    assert_int_equal(match->turn_count, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(any_game_goes_on_after_any_ruling_or_take_back),
        ARENA_TEST(points_that_are_ruled_outlast_each_counting_of_the_score),
        ARENA_TEST(a_ruling_has_one_text_and_a_take_back_cannot_cross_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tests/support/testing.h"

#include <math.h>
#include <stdlib.h>

#include "daemon/referee/club/pairing.h"
#include "daemon/referee/club/ratings.h"
#include "daemon/referee/club/series.h"

typedef enum tie_outcome judge(const struct tie *tie, int roll);

static enum tie_outcome by_chance(const struct tie *tie, int roll)
{
    (void)tie;
    return (enum tie_outcome)(TIE_FIRST_WON + roll % 4);
}

static enum tie_outcome by_seed(const struct tie *tie, int roll)
{
    (void)roll;
    return tie->players[0] < tie->players[1] ? TIE_FIRST_WON : TIE_SECOND_WON;
}

static enum tie_outcome always_drawn(const struct tie *tie, int roll)
{
    (void)tie;
    (void)roll;
    return TIE_DRAWN;
}

static struct league played(struct arena *arena, enum league_format format, int players,
                            judge *decide)
{
    struct league league = {.format = format, .scenario_count = 3};
    unsigned seed = (unsigned)players;
    for (int round = 1, at = 0; round <= pairing_rounds(format, players); round++) {
        pairing_add_round(arena, &league, players);
        for (; at < league.tie_count; at++) {
            struct tie *const tie = &league.ties[at];
            assert_int_equal(tie->round, round);
            if (tie->outcome == TIE_OPEN) {
                tie->game = at + 1;
                tie->outcome = decide(tie, rand_r(&seed));
            }
            if (pairing_wants_replay(&league, tie)) {
                pairing_add_replay(arena, &league, *tie);
            }
        }
    }
    return league;
}

static void check_circle(const struct league *league, int players, int legs)
{
    int met[MOST_MEMBERS][MOST_MEMBERS] = {0};
    int scenario[MOST_MEMBERS][MOST_MEMBERS] = {0};
    int byes[MOST_MEMBERS] = {0};
    int excess[MOST_MEMBERS] = {0};
    int latest[MOST_MEMBERS] = {0};
    for (const struct tie *tie = league->ties; tie < league->ties + league->tie_count;
         tie++) {
        for (int side = 0; side < 2; side++) {
            const int player = tie->players[side];
            if (player != NONE) {
                assert_int_equal(++latest[player], tie->round);
                byes[player] += tie->outcome == TIE_BYE;
                excess[player] += tie->outcome == TIE_BYE ? 0 : 1 - 2 * side;
                assert_true(abs(excess[player]) <= 2);
            }
        }
        if (tie->outcome != TIE_BYE) {
            met[tie->players[0]][tie->players[1]]++;
            scenario[tie->players[0]][tie->players[1]] =
                pairing_scenario(league, players, tie->round);
        }
    }
    for (int one = 0; one < players; one++) {
        assert_int_equal(byes[one], legs * (players % 2));
        assert_int_equal(abs(excess[one]), legs == 1 && players % 2 == 0);
        for (int other = 0; other < one; other++) {
            assert_int_equal(met[one][other] + met[other][one], legs);
            assert_true(legs == 1 || (met[one][other] == 1 &&
                                      scenario[one][other] == scenario[other][one]));
        }
    }
}

static void all_play_all_once_a_round_with_even_sides_and_byes(void **state)
{
    for (int players = 2; players <= MOST_MEMBERS; players++) {
        const struct league once = played(*state, ROUND_ROBIN, players, by_chance);
        const struct league twice =
            played(*state, DOUBLE_ROUND_ROBIN, players, by_chance);
        check_circle(&once, players, 1);
        check_circle(&twice, players, 2);
    }
}

static void a_knock_out_puts_out_all_but_one_and_gives_byes_to_the_best(void **state)
{
    for (int players = 2; players <= MOST_MEMBERS; players++) {
        const struct league league = played(*state, KNOCK_OUT, players, by_chance);
        const int byes = (1 << pairing_rounds(KNOCK_OUT, players)) - players;
        int went_out[MOST_MEMBERS] = {0};
        int out = 0;
        for (const struct tie *tie = league.ties; tie < league.ties + league.tie_count;
             tie++) {
            if (tie->outcome == TIE_BYE) {
                assert_int_equal(tie->round, 1);
                assert_in_range(tie_survivor(tie), 0, byes - 1);
                continue;
            }
            const int loser = tie->players[tie->players[0] == tie_survivor(tie)];
            assert_true(went_out[tie_survivor(tie)] == 0 && went_out[loser] == 0);
            bool is_last = true;
            for (const struct tie *later = tie + 1;
                 later < league.ties + league.tie_count; later++) {
                if (later->round == tie->round && later->slot == tie->slot) {
                    assert_int_equal(tie_winner(tie), NONE);
                    assert_int_equal(later->players[0], tie->players[1]);
                    is_last = false;
                }
            }
            went_out[loser] = is_last;
            out += is_last;
        }
        assert_int_equal(out, players - 1);
    }
}

static void the_best_seeds_meet_last_and_endless_draws_still_end(void **state)
{
    for (int players = 2; players <= MOST_MEMBERS; players++) {
        const int rounds = pairing_rounds(KNOCK_OUT, players);
        const struct league league = played(*state, KNOCK_OUT, players, by_seed);
        for (const struct tie *tie = league.ties; tie < league.ties + league.tie_count;
             tie++) {
            assert_true(tie->outcome == TIE_BYE ||
                        tie->players[0] + tie->players[1] ==
                            (2 << (rounds - tie->round)) - 1);
        }
        const struct league drawn = played(*state, KNOCK_OUT, players, always_drawn);
        assert_int_equal(drawn.tie_count, league.tie_count + players - 1);
        assert_int_equal(tie_survivor(&drawn.ties[drawn.tie_count - 1]), 0);
    }
}

static void a_knock_out_gives_the_first_side_to_whoever_has_had_it_less(void **state)
{
    for (int players = 2; players <= MOST_MEMBERS; players++) {
        const struct league league = played(*state, KNOCK_OUT, players, by_seed);
        int excess[MOST_MEMBERS] = {0};
        for (const struct tie *tie = league.ties; tie < league.ties + league.tie_count;
             tie++) {
            assert_true(tie->outcome == TIE_BYE ||
                        excess[tie->players[0]]++ <= excess[tie->players[1]]--);
        }
    }
}

static void the_table_counts_every_result_and_is_in_order(void **state)
{
    for (int players = 2; players <= MOST_MEMBERS; players++) {
        const struct league league = played(*state, ROUND_ROBIN, players, by_chance);
        const struct placing *const table = pairing_table(*state, &league, players, 0);
        int owed = 0;
        for (int i = 0; i < league.tie_count; i++) {
            owed += tie_winner(&league.ties[i]) != NONE
                        ? 3
                        : 2 * (league.ties[i].outcome == TIE_DRAWN);
        }
        for (int i = 0; i < players; i++) {
            assert_int_equal(table[i].points, 3 * table[i].won + table[i].drawn);
            assert_true(i == 0 || table[i].points <= table[i - 1].points);
            owed -= table[i].points;
        }
        assert_int_equal(owed, 0);
    }
}

static void those_level_are_parted_by_their_own_game_and_leavers_come_last(void **state)
{
    struct tie ties[] = {{.players = {0, 1}, .outcome = TIE_SECOND_WON},
                         {.players = {0, 2}, .outcome = TIE_FIRST_WON}};
    const struct league league = {.ties = ties, .tie_count = 2};
    const struct placing *table = pairing_table(*state, &league, 4, 0);
    const int expected[][2] = {{1, 1}, {0, 2}, {2, 3}, {3, 3}};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(table[i].player, expected[i][0]);
        assert_int_equal(table[i].place, expected[i][1]);
    }
    table = pairing_table(*state, &league, 4, 1U << 1);
    assert_int_equal(table[0].player, 0);
    assert_int_equal(table[3].player, 1);
}

static void a_rating_changes_as_elo_has_it_and_alike_from_either_side(void **state)
{
    (void)state;
    for (int lead = -1200; lead <= 1200; lead++) {
        for (int halves = 0; halves <= 2; halves++) {
            const double exact = 32 * (halves / 2.0 - 1 / (1 + pow(10, -lead / 400.0)));
            assert_true(fabs(rating_change(lead, halves) - exact) < 0.6);
            assert_int_equal(rating_change(lead, halves),
                             -rating_change(-lead, 2 - halves));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(all_play_all_once_a_round_with_even_sides_and_byes),
        ARENA_TEST(a_knock_out_puts_out_all_but_one_and_gives_byes_to_the_best),
        ARENA_TEST(the_best_seeds_meet_last_and_endless_draws_still_end),
        ARENA_TEST(a_knock_out_gives_the_first_side_to_whoever_has_had_it_less),
        ARENA_TEST(the_table_counts_every_result_and_is_in_order),
        ARENA_TEST(those_level_are_parted_by_their_own_game_and_leavers_come_last),
        ARENA_TEST(a_rating_changes_as_elo_has_it_and_alike_from_either_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

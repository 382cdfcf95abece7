#include "daemon/referee/club/pairing.h"

#include <stdlib.h>

#include "rules/base/geometry.h"
#include "rules/base/ref.h"

/* An odd number of players is made even by one who gives byes. */
static int32_t rounds_in_circle(int32_t players)
{
    return players + players % 2 - 1;
}

int32_t pairing_rounds(enum league_format format, int32_t players)
{
    if (format != KNOCK_OUT) {
        return rounds_in_circle(players) * (format == DOUBLE_ROUND_ROBIN ? 2 : 1);
    }
    int32_t rounds = 1;
    while (1 << rounds < players) {
        rounds++;
    }
    return rounds;
}

int32_t pairing_scenario(const struct league *league, int32_t players, int32_t round)
{
    const int32_t cycle =
        league->format == KNOCK_OUT ? round : rounds_in_circle(players);
    return (round - 1) % cycle % league->scenario_count;
}

int32_t tie_winner(const struct tie *tie)
{
    return tie->outcome == TIE_FIRST_WON    ? tie->players[0]
           : tie->outcome == TIE_SECOND_WON ? tie->players[1]
                                            : NONE;
}

int32_t tie_survivor(const struct tie *tie)
{
    if (tie->outcome == TIE_BYE) {
        return greater(tie->players[0], tie->players[1]);
    }
    if (tie_winner(tie) != NONE || tie->is_forfeit) {
        return tie_winner(tie);
    }
    return lesser(tie->players[0], tie->players[1]);
}

static void add_tie(struct arena *arena, struct league *league, struct tie tie,
                    bool swapped)
{
    *ARENA_PUSH(arena, league->ties, league->tie_count) = (struct tie){
        .round = tie.round,
        .slot = tie.slot,
        .players = {tie.players[swapped], tie.players[!swapped]},
        .outcome =
            tie.players[0] == NONE || tie.players[1] == NONE ? TIE_BYE : TIE_OPEN};
}

/* Berger's tables: one player stands still while the rest go round a circle, and sides
 * alternate along it. */
static void add_circle_round(struct arena *arena, struct league *league,
                             int32_t players, int32_t round)
{
    const int32_t circle = rounds_in_circle(players);
    const int32_t head = (round - 1) % circle;
    const bool is_return = round > circle;
    for (int32_t slot = 0; 2 * slot < circle; slot++) {
        struct tie tie = {
            .round = round,
            .slot = slot,
            .players = {(head + slot) % circle, (head + circle - slot) % circle}};
        if (slot == 0) {
            tie.players[1] = circle < players ? circle : NONE;
        }
        add_tie(arena, league, tie,
                (slot == 0 ? head % 2 == 1 : slot % 2 == 0) != is_return);
    }
}

/* Who starts on that line of a bracket, in which the better two seeds are, the later
 * they meet. */
static int32_t seed_on_line(int32_t line, int32_t rounds)
{
    int32_t seed = 0;
    for (int32_t depth = 1; depth <= rounds; depth++) {
        seed = (line >> (rounds - depth)) % 2 == 1 ? (1 << depth) - 1 - seed : seed;
    }
    return seed;
}

static int32_t entrant_on_line(const struct league *league, int32_t players,
                               int32_t round, int32_t line)
{
    for (int32_t i = league->tie_count - 1; i >= 0; i--) {
        if (league->ties[i].round == round - 1 && league->ties[i].slot == line) {
            return tie_survivor(&league->ties[i]);
        }
    }
    const int32_t seed = seed_on_line(line, pairing_rounds(KNOCK_OUT, players));
    return seed < players ? seed : NONE;
}

/* How many more games the player has had on the first side than on the second. */
static int32_t first_side_excess(const struct league *league, int32_t player)
{
    int32_t excess = 0;
    for (int32_t i = 0; i < league->tie_count; i++) {
        const struct tie *const tie = &league->ties[i];
        excess += tie->game != 0
                      ? (tie->players[0] == player) - (tie->players[1] == player)
                      : 0;
    }
    return excess;
}

static void add_bracket_round(struct arena *arena, struct league *league,
                              int32_t players, int32_t round)
{
    const int32_t slots = 1 << (pairing_rounds(KNOCK_OUT, players) - round);
    for (int32_t slot = 0; slot < slots; slot++) {
        const struct tie tie = {
            .round = round,
            .slot = slot,
            .players = {entrant_on_line(league, players, round, 2 * slot),
                        entrant_on_line(league, players, round, 2 * slot + 1)}};
        const int32_t excess = first_side_excess(league, tie.players[0]) -
                               first_side_excess(league, tie.players[1]);
        add_tie(arena, league, tie, excess != 0 ? excess > 0 : slot % 2 == 1);
    }
}

void pairing_add_round(struct arena *arena, struct league *league, int32_t players)
{
    const int32_t round =
        league->tie_count > 0 ? league->ties[league->tie_count - 1].round + 1 : 1;
    (league->format == KNOCK_OUT ? add_bracket_round
                                 : add_circle_round)(arena, league, players, round);
}

bool pairing_wants_replay(const struct league *league, const struct tie *tie)
{
    int32_t meetings = 0;
    for (int32_t i = 0; i < league->tie_count; i++) {
        meetings +=
            league->ties[i].round == tie->round && league->ties[i].slot == tie->slot;
    }
    return league->format == KNOCK_OUT && meetings == 1 && !tie->is_forfeit &&
           (tie->outcome == TIE_DRAWN || tie->outcome == TIE_VOID);
}

void pairing_add_replay(struct arena *arena, struct league *league, struct tie tie)
{
    add_tie(arena, league, tie, true);
}

static int32_t points_from(const struct tie *tie, int32_t player)
{
    return tie_winner(tie) == player   ? POINTS_FOR_WIN
           : tie->outcome == TIE_DRAWN ? POINTS_FOR_DRAW
                                       : 0;
}

static int by_merit(const struct placing *one, const struct placing *other)
{
    if (one->has_withdrawn != other->has_withdrawn) {
        return one->has_withdrawn - other->has_withdrawn;
    }
    if (one->points != other->points) {
        return other->points - one->points;
    }
    return one->among_equals != other->among_equals
               ? other->among_equals - one->among_equals
               : other->won - one->won;
}

static int by_merit_and_seed(const void *left, const void *right)
{
    const struct placing *const one = left;
    const struct placing *const other = right;
    return by_merit(one, other) != 0 ? by_merit(one, other)
                                     : one->player - other->player;
}

struct placing *pairing_table(struct arena *arena, const struct league *league,
                              int32_t players, uint32_t withdrawn)
{
    struct placing *const table = ARENA_ARRAY(arena, struct placing, players);
    const struct tie *const ties = league->ties;
    for (int32_t player = 0; player < players; player++) {
        struct placing *const row = &table[player];
        row->player = player;
        row->has_withdrawn = (withdrawn >> player & 1U) != 0;
        for (int32_t i = 0; i < league->tie_count; i++) {
            if (ties[i].players[0] == player || ties[i].players[1] == player) {
                row->won += tie_winner(&ties[i]) == player;
                row->drawn += ties[i].outcome == TIE_DRAWN;
                row->lost +=
                    tie_winner(&ties[i]) != player && tie_winner(&ties[i]) != NONE;
                row->points += points_from(&ties[i], player);
            }
        }
    }
    for (int32_t i = 0; i < league->tie_count; i++) {
        const int32_t *const pair = ties[i].players;
        if (ties[i].outcome != TIE_BYE &&
            table[pair[0]].points == table[pair[1]].points) {
            table[pair[0]].among_equals += points_from(&ties[i], pair[0]);
            table[pair[1]].among_equals += points_from(&ties[i], pair[1]);
        }
    }
    qsort(table, (size_t)players, sizeof *table, by_merit_and_seed);
    for (int32_t i = 0; i < players; i++) {
        table[i].place = i > 0 && by_merit(&table[i - 1], &table[i]) == 0
                             ? table[i - 1].place
                             : i + 1;
    }
    return table;
}

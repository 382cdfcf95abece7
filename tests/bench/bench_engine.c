/* How fast game_resolve plays a turn in which every unit moves and fires, with the real
 * dice, and how that grows with the battle. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "daemon/match/chain.h"
#include "daemon/os/memory.h"
#include "parser/text/text.h"
#include "tests/support/table.h"
#include "rules/engine/resolve.h"

/* The battle is made of like skirmishes, each on its own square of the table. */
enum { SQUARE_INCHES = 24, UNITS_IN_SQUARE = 6, SQUARES_ACROSS = 10, SAMPLES = 41 };

static void skirmish_write(struct text *scenario, struct text *orders, int32_t square)
{
    static const char *const forces[] = {"5 rifles", "4 rifles, 1 machine-gun",
                                         "3 tank"};
    const int32_t x = square % SQUARES_ACROSS * SQUARE_INCHES;
    const int32_t y = square / SQUARES_ACROSS * SQUARE_INCHES;
    text_addf(scenario,
              "[terrain Wood%d]\nkind = woods\nshape = %d,%d %d,%d %d,%d %d,%d\n",
              square, x + 2, y + 11, x + 9, y + 11, x + 8, y + 13, x + 3, y + 13);
    for (int32_t i = 0; i < UNITS_IN_SQUARE; i++) {
        const int32_t side = i % 2;
        const int32_t unit = square * UNITS_IN_SQUARE + i;
        const int32_t across = x + 4 + i / 2 * 8;
        const char *seat = side == 0 ? "red" : "blue";
        text_addf(
            scenario,
            "[unit U%d]\nseat = %s\nstands = %s\nat = %d,%d\nmotivation = fearless\n",
            unit, seat, forces[i / 2], across, y + (side == 0 ? 3 : 21));
        text_addf(&orders[side], "%s: U%d move %d.5,%d\n%s: U%d fire at U%d\n", seat,
                  unit, across, y + (side == 0 ? 8 : 16), seat, unit,
                  side == 0 ? unit + 1 : unit - 1);
    }
}

struct battle {
    const struct table *table;
    struct turn_orders orders[SIDE_COUNT];
    struct turn_hashes hashes;
    struct digest secret;
};

static struct battle battle_of(struct arena *arena, int32_t units)
{
    const int32_t squares = units / UNITS_IN_SQUARE;
    struct text scenario = text_new(arena);
    struct text orders[SIDE_COUNT] = {text_new(arena), text_new(arena)};
    text_addf(&scenario,
              "[scenario]\ntitle = Bench\nrulebook = rounds\nmeasure = inches\ntable = "
              "%d x %d\n"
              "turns-each = 6\nfirst = red\n[side red]\nedge = south\nseats = red\n"
              "[side blue]\nedge = north\nseats = blue\n",
              SQUARES_ACROSS * SQUARE_INCHES, squares / SQUARES_ACROSS * SQUARE_INCHES);
    for (int32_t square = 0; square < squares; square++) {
        skirmish_write(&scenario, orders, square);
    }
    struct battle battle = {.table = table_new(arena, scenario.data)};
    const struct key_chain *chain = chain_new(arena, &(struct digest){0});
    battle.secret = chain_secret(chain, 1);
    battle.hashes = chain_hashes(arena, &chain->keys[1], &battle.secret,
                                 &chain->keys[0], orders[0].data);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        battle.orders[side] = table_orders(battle.table, orders[side].data);
    }
    return battle;
}

struct round_cost {
    double seconds;
    size_t bytes;
    int32_t moves;
    int32_t volleys;
    int32_t rolls;
};

/* One turn of each side, so that each unit acts once. */
static struct round_cost round_play(const struct battle *battle)
{
    struct round_cost round = {0};
    const clock_t start = clock();
    struct arena *arena = arena_new();
    struct resolution last = battle->table->last;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        struct roller roller = roller_open(&battle->hashes, &battle->secret);
        const struct dice dice = roller_as_dice(&roller);
        const struct game before = last.game;
        last = game_resolve(arena, &before, &battle->orders[side], &dice);
        roller_close(&roller);
        if (last.fault != NULL) {
            (void)fprintf(stderr, "%s\n", last.fault);
            exit(1);
        }
        for (int32_t i = 0; i < last.events.count; i++) {
            round.moves += last.events.items[i].kind == EVENT_MOVE;
            round.volleys += last.events.items[i].kind == EVENT_FIRE;
        }
        round.rolls += last.rolls[STREAM_OPEN].count;
    }
    round.bytes = arena_used(arena);
    arena_free(arena);
    round.seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    return round;
}

static int by_size(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(double *samples)
{
    qsort(samples, SAMPLES, sizeof *samples, by_size);
    return samples[SAMPLES / 2];
}

/* The mean of rounds that add up to 3,000 units. */
static double sample_take(const struct battle *battle)
{
    const int32_t rounds = 3000 / battle->table->board->unit_count;
    double seconds = 0;
    for (int32_t i = 0; i < rounds; i++) {
        seconds += round_play(battle).seconds;
    }
    return seconds / rounds;
}

static size_t battle_report(const struct battle *battle, double seconds)
{
    const int32_t units = battle->table->board->unit_count;
    const struct round_cost round = round_play(battle);
    printf("%d units (%d moves, %d volleys, %d rolls): %.3f ms of CPU, %zu KB, %.0f "
           "units a second\n",
           units, round.moves, round.volleys, round.rolls, seconds * 1000,
           round.bytes / 1024, units / seconds);
    return round.bytes;
}

int main(void)
{
    memory_guard(); /* as every command does */
    struct arena *arena = arena_new();
    const struct battle small = battle_of(arena, 60);
    const struct battle large = battle_of(arena, 600);
    double small_seconds[SAMPLES];
    double large_seconds[SAMPLES];
    double ratios[SAMPLES];
    /* In pairs, so that other work on the machine slows both alike. */
    for (int32_t i = 0; i < SAMPLES; i++) {
        small_seconds[i] = sample_take(&small);
        large_seconds[i] = sample_take(&large);
        ratios[i] = large_seconds[i] / small_seconds[i];
    }
    const size_t small_bytes = battle_report(&small, median_of(small_seconds));
    const size_t large_bytes = battle_report(&large, median_of(large_seconds));
    printf("from 60 units to 600: %.1f times the time, %.1f times the memory\n",
           median_of(ratios), (double)large_bytes / (double)small_bytes);
    arena_free(arena);
    return 0;
}

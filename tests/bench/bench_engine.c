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
#include "rules/view/numbering.h"

/* The battle is made of like skirmishes, each on its own square of the table. */
enum { SQUARE_INCHES = 24, UNITS_IN_SQUARE = 6, SQUARES_ACROSS = 10, SAMPLES = 41 };

/* A ridge parts each skirmish from end to end, so that every search for the enemy
 * fails.
 */
enum sight { OPEN, DOUBLE_BLIND, DOUBLE_BLIND_BY_RIDGES };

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

/* The same orders, as a side of a double-blind game numbers its units and contacts.
 * Fire at a unit that it has not seen is left out. */
static struct turn_orders as_numbered(const struct table *table, int32_t side,
                                      const char *text)
{
    struct scenario open = *table->scenario;
    open.sides[0].units = open.sides[1].units = (struct index_list){0};
    struct table reader = *table;
    reader.scenario = &open;
    struct turn_orders orders = table_orders(&reader, text);
    const struct index_list units = units_as_numbered(table->arena, table->board, side);
    int32_t *numbers = ARENA_ARRAY(table->arena, int32_t, table->board->unit_count);
    for (int32_t i = 0; i < units.count; i++) {
        numbers[units.items[i]] = i;
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < orders.orders.count; i++) {
        struct order order = orders.orders.items[i];
        const int32_t target =
            order.target_count > 0 ? numbers[order.targets[0].index] : NONE;
        order.subject.index = numbers[order.subject.index];
        order.target_count = 0;
        if (target > 0) {
            order_add_target(table->arena, &order, unit_ref(target));
        }
        if (target != 0) {
            orders.orders.items[kept++] = order;
        }
    }
    orders.orders.count = kept;
    return orders;
}

static struct battle battle_of(struct arena *arena, int32_t units, enum sight sight)
{
    const int32_t squares = units / UNITS_IN_SQUARE;
    struct text scenario = text_new(arena);
    struct text orders[SIDE_COUNT] = {text_new(arena), text_new(arena)};
    text_addf(&scenario,
              "[scenario]\ntitle = Bench\nrulebook = rounds\nmeasure = inches\ntable = "
              "%d x %d\n"
              "turns-each = 6\nfirst = red\nsight = %s\n[side red]\nedge = "
              "south\nseats = red\n"
              "[side blue]\nedge = north\nseats = blue\n",
              SQUARES_ACROSS * SQUARE_INCHES, squares / SQUARES_ACROSS * SQUARE_INCHES,
              sight == OPEN ? "open" : "double-blind");
    for (int32_t y = 0; sight == DOUBLE_BLIND_BY_RIDGES &&
                        y < squares / SQUARES_ACROSS * SQUARE_INCHES;
         y += SQUARE_INCHES / 2) {
        text_addf(&scenario,
                  "[terrain Ridge%d]\nkind = hill\nshape = 0,%d 240,%d 240,%d 0,%d\n",
                  y, y, y, y + 1, y + 1);
    }
    for (int32_t square = 0; square < squares; square++) {
        skirmish_write(&scenario, orders, square);
    }
    struct battle battle = {.table = table_new(arena, scenario.data)};
    const struct key_chain *chain = chain_new(arena, &(struct digest){0});
    battle.secret = chain_secret(chain, 1);
    battle.hashes = chain_hashes(arena, &chain->keys[1], &battle.secret,
                                 &chain->keys[0], orders[0].data, "");
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        battle.orders[side] = sight == OPEN
                                  ? table_orders(battle.table, orders[side].data)
                                  : as_numbered(battle.table, side, orders[side].data);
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

static void sizes_compare(struct arena *arena, enum sight sight,
                          const struct battle *open)
{
    const struct battle small = battle_of(arena, 60, sight);
    const struct battle large = battle_of(arena, 600, sight);
    double small_seconds[SAMPLES];
    double large_seconds[SAMPLES];
    double ratios[SAMPLES];
    double over_open[SAMPLES];
    /* Side by side, so that other work on the machine slows all alike. */
    for (int32_t i = 0; i < SAMPLES; i++) {
        small_seconds[i] = sample_take(&small);
        large_seconds[i] = sample_take(&large);
        ratios[i] = large_seconds[i] / small_seconds[i];
        over_open[i] = open == NULL ? 1 : large_seconds[i] / sample_take(open);
    }
    const size_t small_bytes = battle_report(&small, median_of(small_seconds));
    const size_t large_bytes = battle_report(&large, median_of(large_seconds));
    printf("from 60 units to 600: %.1f times the time, %.1f times the memory\n",
           median_of(ratios), (double)large_bytes / (double)small_bytes);
    if (open != NULL) {
        printf("600 units: %.1f times the time of the open game\n",
               median_of(over_open));
    }
}

int main(void)
{
    memory_guard();
    struct arena *arena = arena_new();
    const struct battle open = battle_of(arena, 600, OPEN);
    sizes_compare(arena, OPEN, NULL);
    printf("double-blind:\n");
    sizes_compare(arena, DOUBLE_BLIND, &open);
    printf("double-blind, with ridges between the sides:\n");
    sizes_compare(arena, DOUBLE_BLIND_BY_RIDGES, &open);
    arena_free(arena);
    return 0;
}

#include "daemon/bot/simulated_game.h"

#include <stdio.h>
#include <stdlib.h>

#include "rules/model/scratch_dice.h"
#include "rules/engine/resolve.h"

enum { SEED_DIGITS = 16 };

uint64_t seed_for(const struct digest *seed, const char *purpose, int32_t number)
{
    char label[2 * DIGEST_DIGITS];
    snprintf(label, sizeof label, "%s %d %s", seed->hex, number, purpose);
    struct digest digest = digest_of(string_bytes(label));
    digest.hex[SEED_DIGITS] = '\0';
    return strtoull(digest.hex, NULL, 16);
}

static void count_deeds(struct simulated_game *simulated, struct event_list events)
{
    for (int32_t i = 0; i < events.count; i++) {
        const struct event *event = &events.items[i];
        simulated->deeds[DEED_ASSAULT] +=
            event->kind == EVENT_ASSAULT || event->kind == EVENT_CHARGE;
        simulated->deeds[DEED_FORCE_MARCH] +=
            event->kind == EVENT_MOVE && (event->outcome == REASON_FORCE_MARCHED ||
                                          event->outcome == REASON_ROAD_MARCHED);
        simulated->deeds[DEED_DETECTION] +=
            event->kind == EVENT_DETECT || event->outcome == REASON_NEW_CONTACT ||
            event->outcome == REASON_NEW_MIXED_CONTACT ||
            (event->kind == EVENT_SPOT && event->found);
    }
}

static struct resolution play_turn(struct arena *arena, const struct pairing *pairing,
                                   const struct resolution *last, uint64_t seed,
                                   const struct dice *dice)
{
    const int32_t side = last->game.board.to_move;
    struct arena *thought = arena_new();
    const struct view view =
        view_for(thought, last, pairing->scenario->sides[side].first_seat);
    const struct turn_orders orders = {
        .orders = policy_orders(thought, &view, pairing->policies[side], seed)};
    const struct resolution next = game_resolve(arena, &last->game, &orders, dice);
    arena_free(thought);
    return next;
}

struct simulated_game simulate_game_in(struct arena *arena,
                                       const struct pairing *pairing, int32_t number,
                                       struct resolution **turns)
{
    struct scratch_dice scratch = {seed_for(&pairing->seed, "dice", number)};
    const struct dice dice = scratch_as_dice(&scratch);
    const uint64_t seed = seed_for(&pairing->seed, "orders", number);
    struct simulated_game simulated = {.number = number};
    struct resolution now = game_create(arena, pairing->scenario, &dice);
    int32_t count = 0;
    *ARENA_PUSH(arena, *turns, count) = now;
    while (now.fault == NULL && now.game.board.phase != PHASE_OVER) {
        now = play_turn(arena, pairing, &now, seed, &dice);
        *ARENA_PUSH(arena, *turns, count) = now;
        simulated.turns++;
        if (now.fault == NULL) {
            count_deeds(&simulated, now.events);
        }
    }
    if (now.fault != NULL) {
        snprintf(simulated.fault, sizeof simulated.fault, "%s", now.fault);
    } else {
        simulated.winner = now.game.board.winner;
        simulated.first_won = simulated.winner == now.game.board.mission.first;
    }
    return simulated;
}

struct simulated_game simulate_game(const struct pairing *pairing, int32_t number)
{
    struct arena *arena = arena_new();
    struct resolution *turns = NULL;
    const struct simulated_game simulated =
        simulate_game_in(arena, pairing, number, &turns);
    arena_free(arena);
    return simulated;
}

#include "daemon/tactics/situation.h"

#include "daemon/tactics/suspects.h"
#include "rules/missions/victory.h"
#include "rules/model/unit.h"
#include "rules/table/sight.h"
#include "rules/weapons/arms.h"

enum { TURNS_TRUSTED = 4 };

static void force_add(struct arena *arena, struct force *force, struct piece piece)
{
    *ARENA_PUSH(arena, force->pieces, force->count) = piece;
}

/* The chance that any one enemy marker is real. */
static int32_t share_of_real_markers(const struct board *board, int32_t side)
{
    int32_t hidden = 0;
    int32_t markers = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        hidden += board->units[unit].presence == PRESENCE_UNKNOWN;
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        markers += board->markers[i].side != side &&
                   board->markers[i].state == MARKER_ON_TABLE;
    }
    return markers == 0 ? 0 : lesser(WHOLE, hidden * WHOLE / markers);
}

static void read_markers(struct situation *situation)
{
    const struct board *board = situation->board;
    const int32_t real = share_of_real_markers(board, situation->side);
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].state != MARKER_ON_TABLE) {
            continue;
        }
        if (board->markers[i].side == situation->side) {
            const struct ref unit = situation->game->secrets.markers[i].unit;
            force_add(
                situation->arena, &situation->own,
                piece_of_marker(board, i, unit.kind == REF_UNIT ? unit.index : NONE));
        } else {
            struct piece piece = piece_of_marker(board, i, NONE);
            piece.real = real;
            force_add(situation->arena, &situation->enemy, piece);
        }
    }
}

static void count_targets(struct situation *situation)
{
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        struct piece *foe = &situation->enemy.pieces[i];
        for (int32_t n = 0; n < situation->own.count; n++) {
            const struct piece *own = &situation->own.pieces[n];
            foe->targets +=
                !piece_hidden(own) && within(foe->at, own->at, foe->range) &&
                (foe->indirect || sight_between(situation->board, foe->at, own->at));
        }
    }
}

/* Ours will be turned by their orders, and so only the enemy's have flanks. */
static void read_headings(struct situation *situation)
{
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        struct piece *foe = &situation->enemy.pieces[i];
        if (!piece_hidden(foe)) {
            foe->heading = situation->board->units[foe->unit].heading;
        }
    }
}

static void note_observed(const struct board *board, int32_t side, struct force firers,
                          struct force targets)
{
    bool has_indirect = false;
    for (int32_t i = 0; i < firers.count; i++) {
        has_indirect |= firers.pieces[i].indirect;
    }
    for (int32_t i = 0; has_indirect && i < targets.count; i++) {
        struct piece *target = &targets.pieces[i];
        target->observed = !piece_hidden(target) && !target->is_unseen &&
                           observer_of(board, side, target->at) != NONE;
    }
}

static void count_turns(struct situation *situation)
{
    const struct board *board = situation->board;
    const int32_t own = board->turns_taken[situation->side];
    /* It has no clock, so with an open end it always looks a few turns ahead. */
    const int32_t foreseen = greater(board->scenario->turns_each, own + TURNS_TRUSTED);
    const int32_t turns = greater(lesser(victory_turns_each(board), foreseen), own + 1);
    situation->turns_left = greater(0, turns - own - (board->phase == PHASE_BATTLE));
    situation->enemy_replies = board->turns_taken[other_side(situation->side)] < turns;
}

struct situation situation_read(struct arena *arena, const struct game *game,
                                int32_t side, struct scratch_dice *scratch)
{
    const struct board *board = &game->board;
    struct situation situation = {.arena = arena,
                                  .game = game,
                                  .board = board,
                                  .side = side,
                                  .router = router_survey(arena, board),
                                  .scratch = scratch};
    situation.foot_router = router_on_foot(&situation.router);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_on_table(board, unit)) {
            force_add(arena,
                      board->units[unit].side == side ? &situation.own
                                                      : &situation.enemy,
                      piece_of_unit(board, unit));
        }
    }
    read_markers(&situation);
    read_headings(&situation);
    if (board->scenario->double_blind) {
        suspects_add(&situation);
    }
    note_observed(board, side, situation.own, situation.enemy);
    note_observed(board, other_side(side), situation.enemy, situation.own);
    count_targets(&situation);
    count_turns(&situation);
    return situation;
}

struct router *situation_router(struct situation *situation, const struct piece *piece)
{
    return piece->class == CLASS_INFANTRY || piece->class == CLASS_CAVALRY
               ? &situation->foot_router
               : &situation->router;
}

bool situation_scores_at_end(const struct situation *situation)
{
    const struct board *board = situation->board;
    return !mission_of(board)->has_goal && !board->scenario->terms.scores_each_turn;
}

bool situation_is_ahead(const struct situation *situation)
{
    const struct board *board = situation->board;
    const int32_t own = situation->side;
    const int32_t enemy = other_side(own);
    const int32_t scorings =
        board->scenario->terms.scores_each_turn ? situation->turns_left + 1 : 0;
    return board->score[own] + scorings * objectives_worth(board, own) >
           board->score[enemy] + scorings * objectives_worth(board, enemy);
}

const struct piece *situation_nearest_enemy(const struct situation *situation,
                                            struct point at)
{
    const struct piece *nearest = NULL;
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        const struct piece *foe = &situation->enemy.pieces[i];
        if (nearest == NULL ||
            distance_squared(at, foe->at) < distance_squared(at, nearest->at)) {
            nearest = foe;
        }
    }
    return nearest;
}

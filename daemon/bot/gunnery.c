#include "daemon/bot/gunnery.h"

#include "rules/combat/overwatch.h"
#include "rules/set_up/region.h"
#include "rules/weapons/priority.h"
#include "rules/weapons/smoke.h"

/* A foe may walk out of smoke, and fire at its lesser rate. */
enum { SMOKE_SAVES = WHOLE / 2 };

/* What a turn of digging or lying low is worth, as a share of the piece. */
enum { QUIET_WORTH = WHOLE / 20 };

bool gunnery_write_smoke(struct order_sheet *sheet, struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct situation *situation = surroundings->situation;
    const struct board *board = situation->board;
    const struct piece *piece = surroundings->piece;
    const bool digs = choice->best.kind == ORDER_DIG_IN;
    if ((choice->best.kind != ORDER_HOLD && !digs) || piece_hidden(piece) ||
        !situation->enemy_replies ||
        smoke_refusal(board, piece->unit).reason != REASON_NONE) {
        return false;
    }
    const int32_t shot = option_best_shot(&choice->best, surroundings->foe_count);
    int64_t most = shot != NONE ? choice->best.prospect.shots[shot]
                                : (int64_t)piece->points * QUIET_WORTH;
    struct piece *best = NULL;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        struct piece *foe = surroundings->foes[i];
        if (foe->smoked || foe->indirect || foe->flies || piece_hidden(foe) ||
            foe->is_unseen || (foe->attackers > 0 && combat_of(board)->charges)) {
            continue;
        }
        const int64_t saved = part_of(appraise_menace(situation, foe), SMOKE_SAVES);
        if (saved > most &&
            smoke_reach_refusal(board, piece->unit, NULL, place_rounded(board, foe->at))
                    .reason == REASON_NONE) {
            most = saved;
            best = foe;
        }
    }
    if (best != NULL) {
        best->smoked = true;
        choice->best.kind = ORDER_HOLD;
        order_sheet_add_place(sheet, piece->ref, ORDER_SMOKE,
                              place_rounded(board, best->at));
    }
    return best != NULL;
}

bool gunnery_write_overwatch(struct order_sheet *sheet,
                             const struct best_option *choice)
{
    const struct situation *situation = choice->surroundings.situation;
    const struct piece *piece = choice->surroundings.piece;
    /* On the move it may find someone, whom fire at will deals with at once. */
    if (situation->board->scenario->double_blind && choice->best.kind == ORDER_MOVE) {
        return false;
    }
    /* A mortar does better to fire at will, at whatever its friends come to see. */
    if (choice->best.enemy != NULL || piece->indirect || !situation->enemy_replies ||
        overwatch_refusal(situation->board, piece->unit).reason != REASON_NONE) {
        return false;
    }
    const struct ref unit = unit_ref(piece->unit);
    if (!situation->game->secrets.units[piece->unit].standing.overwatch) {
        order_sheet_add(sheet, unit, ORDER_OVERWATCH);
    }
    const struct taste taste = taste_of(situation->game, piece->unit);
    if (taste.for_armour && taste.prefers == 0) {
        order_sheet_add(sheet, unit, ORDER_PREFER)->class = CLASS_TANK;
    }
    return true;
}

void gunnery_write_facing(struct order_sheet *sheet, const struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct board *board = surroundings->situation->board;
    const struct piece *stance = &choice->best.stance;
    if (stance->side_armour >= stance->armour || piece_hidden(surroundings->piece) ||
        choice->best.enemy != NULL) {
        return;
    }
    struct piece flanked = *stance;
    flanked.armour = greater(1, stance->side_armour);
    const struct piece *worst = NULL;
    int32_t most = 0;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *foe = surroundings->foes[i];
        const int32_t distance = greater(0, firing_distance(foe, stance) - foe->speed);
        const int32_t gain =
            forecast_fire(board, foe, &flanked, distance, false).kills -
            forecast_fire(board, foe, stance, distance, false).kills;
        if (gain > most) {
            most = gain;
            worst = foe;
        }
    }
    if (worst != NULL && worst->is_unseen) {
        order_sheet_add_place(sheet, surroundings->piece->ref, ORDER_FACE_PLACE,
                              place_rounded(board, worst->at));
    } else if (worst != NULL) {
        order_sheet_add_targets(sheet, surroundings->piece->ref, ORDER_FACE_UNIT,
                                &worst->ref, 1);
    }
}

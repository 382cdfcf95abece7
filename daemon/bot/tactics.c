#include "daemon/bot/tactics.h"

#include "daemon/bot/gunnery.h"
#include "daemon/bot/patrolling.h"
#include "daemon/tactics/option.h"
#include "rules/model/unit.h"
#include "rules/set_up/set_up.h"
#include "daemon/bot/towing.h"
#include "rules/table/cavalry.h"
#include "rules/turn/hidden.h"

enum { MOST_TARGETS = 3 };

static bool is_under_way(const struct game *game, struct ref ref)
{
    const struct journey *journey = ref.kind == REF_UNIT
                                        ? &game->secrets.units[ref.index].journey
                                        : &game->secrets.markers[ref.index].journey;
    return journey->places.count > 0;
}

static void note_attacker(struct piece *foe, const struct piece *attacker,
                          enum compass wall)
{
    foe->attackers++;
    foe->attack_value += attacker->combat_value;
    foe->walls_taken |= 1U << wall;
}

static void write_follow_up(struct order_sheet *sheet, const struct best_option *choice)
{
    const struct piece *piece = choice->surroundings.piece;
    const struct ref unit = unit_ref(piece->unit);
    const struct piece *next =
        verb_exists(ORDER_AFTER_BREAK_THROUGH_TO, sheet->view->game.board.revision)
            ? choice_breakthrough(choice)
            : NULL;
    if (next != NULL) {
        order_sheet_add_targets(sheet, unit, ORDER_AFTER_BREAK_THROUGH_TO, &next->ref,
                                1);
    } else if (piece->assignment.stake > 0) {
        order_sheet_add_place(sheet, unit, ORDER_AFTER_CONSOLIDATE,
                              piece->assignment.at);
    } else {
        order_sheet_add(sheet, unit, ORDER_AFTER_CONSOLIDATE);
    }
}

static void write_attack(struct order_sheet *sheet, const struct best_option *choice)
{
    const struct option *best = &choice->best;
    const struct piece *piece = choice->surroundings.piece;
    const struct ref unit = unit_ref(piece->unit);
    struct piece *foe = best->enemy;
    if (best->kind == ORDER_ASSAULT && best->places.count > 0) {
        order_sheet_add_path(sheet, unit, ORDER_MOVE, best->places);
    }
    const struct ref target =
        best->side == COMPASS_NONE ? foe->ref : ref_to(REF_TERRAIN, foe->garrison);
    struct order *attack = order_sheet_add_targets(sheet, unit, best->kind, &target, 1);
    attack->compass = best->side;
    attack->places = best->kind == ORDER_CHARGE ? best->places : (struct path){0};
    if (combat_of(choice->surroundings.situation->board)->counterattacks) {
        write_follow_up(sheet, choice);
    }
    foe->kills_due += best->fight.kills;
    foe->blows_due += best->fight.kills;
    note_attacker(foe, piece, best->side);
}

static void write_move(struct order_sheet *sheet, const struct best_option *choice)
{
    const struct option *best = &choice->best;
    const struct ref ref = choice->surroundings.piece->ref;
    if (best->enemy != NULL) {
        write_attack(sheet, choice);
    } else if (order_travels(best->kind)) {
        order_sheet_add_path(sheet, ref, best->kind, best->places)->by_road =
            best->by_road;
    } else if (best->kind == ORDER_ENTER) {
        order_sheet_add_targets(sheet, ref, ORDER_ENTER, &best->building, 1);
    } else if (best->kind != ORDER_HOLD ||
               is_under_way(choice->surroundings.situation->game, ref)) {
        order_sheet_add(sheet, ref, best->kind)->compass = best->side;
    }
}

static void note_fire(const struct best_option *choice, struct piece *foe)
{
    const struct piece *stance = &choice->best.stance;
    const struct fire_forecast fire =
        forecast_fire(choice->surroundings.situation->board, stance, foe,
                      firing_distance(stance, foe), choice->best.kind != ORDER_HOLD);
    foe->hits_due += fire.hits;
    foe->kills_due += fire.kills;
}

/* Its best targets, each the `else` of the last. */
static void write_fire(struct order_sheet *sheet, struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct ref unit = unit_ref(surroundings->piece->unit);
    struct ref targets[MOST_TARGETS];
    int32_t count = 0;
    while (count < MOST_TARGETS) {
        const int32_t shot = option_best_shot(&choice->best, surroundings->foe_count);
        if (shot == NONE) {
            break;
        }
        if (count == 0) {
            note_fire(choice, surroundings->foes[shot]);
        }
        targets[count++] = surroundings->foes[shot]->ref;
        choice->best.prospect.shots[shot] = 0;
    }
    const struct standing_orders *standing =
        &surroundings->situation->game->secrets.units[unit.index].standing;
    const bool is_blind = surroundings->situation->board->scenario->double_blind;
    const bool holding = standing->hold_fire || (is_blind && standing->overwatch);
    const bool lies_low = choice->best.kind == ORDER_HOLD && !choice->best.fires;
    if (count > 0) {
        order_sheet_add_targets(sheet, unit, ORDER_FIRE_AT, targets, count);
    } else if (!gunnery_write_overwatch(sheet, choice) &&
               !piece_hidden(surroundings->piece) &&
               (holding ? choice->best.fires : lies_low)) {
        order_sheet_add(sheet, unit, holding ? ORDER_FIRE_AT_WILL : ORDER_HOLD_FIRE);
    }
}

/* Whether horsemen could ride it down next turn, and nobody else could get at it. */
static bool needs_square(const struct surroundings *surroundings)
{
    const struct situation *situation = surroundings->situation;
    const struct board *board = situation->board;
    struct piece in_line = *surroundings->piece;
    in_line.in_square = false;
    if (piece_hidden(&in_line) || !situation->enemy_replies ||
        board->phase != PHASE_BATTLE ||
        square_refusal(board, in_line.unit, FORMATION_SQUARE) != REASON_NONE) {
        return false;
    }
    bool is_threatened = false;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *foe = surroundings->foes[i];
        if (!foe->is_unseen &&
            pieces_gap(foe, &in_line) <= piece_attack_reach(board, foe, &in_line)) {
            if (forecast_shock(board, foe, &in_line) == 0) {
                return false;
            }
            is_threatened = true;
        }
    }
    return is_threatened;
}

/* Forms square or leaves it. True if the piece stands in square this turn. */
static bool write_square(struct order_sheet *sheet, struct best_option *choice)
{
    const struct piece *piece = choice->surroundings.piece;
    const bool squares = needs_square(&choice->surroundings);
    if (squares != piece->in_square && !piece_hidden(piece)) {
        order_sheet_add(sheet, piece->ref, ORDER_FORM)->formation =
            squares ? FORMATION_SQUARE : FORMATION_LINE;
    }
    if (squares) {
        choice_weigh(choice, &(struct option){
                                 .kind = ORDER_HOLD, .fires = true, .stance = *piece});
        write_move(sheet, choice);
        write_fire(sheet, choice);
    }
    return squares;
}

static void command_piece(struct order_sheet *sheet, struct situation *situation,
                          struct piece *piece)
{
    const bool battle = situation->board->phase == PHASE_BATTLE;
    struct best_option choice = {.surroundings = surroundings_open(situation, piece)};
    if (write_square(sheet, &choice)) {
        return;
    }
    if (battle) {
        weigh_staying(&choice);
    } else {
        choice_weigh(&choice, &(struct option){.kind = ORDER_HOLD, .stance = *piece});
    }
    const bool shut_in = piece_hidden(piece) &&
                         marker_building(situation->board, piece->ref.index) != NONE;
    if (piece_hidden(piece) ? !shut_in
                            : situation->board->units[piece->unit].mission.arrival !=
                                  ARRIVAL_RESTORED) {
        weigh_moves(&choice);
    }
    if (battle && !shut_in &&
        (piece->unit == NONE ||
         situation->board->units[piece->unit].mission.arrival < ARRIVAL_REDEPLOYED)) {
        weigh_attacks(&choice);
    }
    const bool has_fired = battle && (gunnery_write_smoke(sheet, &choice) ||
                                      patrolling_write_shelling(sheet, &choice));
    write_move(sheet, &choice);
    patrolling_write_contact(sheet, &choice);
    if (battle && piece->unit != NONE) {
        gunnery_write_facing(sheet, &choice);
        if (!has_fired) {
            write_fire(sheet, &choice);
        }
    }
}

/* Those massed at a building fight on unbidden, and newcomers may count on them. */
static void note_sieges(struct situation *situation)
{
    const struct board *board = situation->board;
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *piece = &situation->own.pieces[i];
        for (int32_t n = 0;
             piece_is(piece, STATUS_MASSED) && n < situation->enemy.count; n++) {
            struct piece *foe = &situation->enemy.pieces[n];
            if (!foe->is_unseen &&
                foe->garrison == board->units[piece->unit].combat.melee_with.index) {
                note_attacker(foe, piece, board->units[piece->unit].combat.wall);
            }
        }
    }
}

static bool may_act(const struct board *board, const struct piece *piece)
{
    if (board->phase == PHASE_BATTLE) {
        return !piece_helpless(piece);
    }
    return set_up_includes(board, TASK_RECCE) && !piece_hidden(piece) &&
           unit_has_trait(board, piece->unit, TRAIT_RECCE);
}

void tactics_write(struct order_sheet *sheet, struct situation *situation)
{
    note_sieges(situation);
    bool *busy = ARENA_ARRAY(situation->arena, bool, situation->own.count);
    towing_write(sheet, situation, busy);
    for (int32_t i = 0; i < situation->own.count; i++) {
        if (!busy[i] && may_act(situation->board, &situation->own.pieces[i])) {
            command_piece(sheet, situation, &situation->own.pieces[i]);
        }
    }
}

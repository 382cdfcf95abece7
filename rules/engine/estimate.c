#include "rules/engine/estimate.h"

#include "rules/combat/attack.h"
#include "rules/combat/fire.h"
#include "rules/combat/mines.h"
#include "rules/model/unit.h"
#include "rules/combat/garrison.h"
#include "rules/turn/target.h"
#include "rules/engine/admit.h"
#include "rules/engine/check.h"
#include "rules/weapons/smoke.h"

/* A trial costs about as much as its stands, and a fixed part; the budget keeps an
 * answer quick on any table without asking a clock. */
enum {
    WORK_BUDGET = 400000,
    WORK_PER_TRIAL = 100,
    WORK_PER_FIGHTER = 20,
    LEAST_TRIALS = 50,
    MOST_TRIALS = 2000,
    TRIALS_PER_ARENA = 16,
};

struct question {
    const struct view *view;
    struct order attack;
    struct ref target;        /* a unit or a marker */
    struct order_list orders; /* the attack is the last */
    const struct dice *dice;
};

struct strength {
    int64_t stands[SIDE_COUNT];
    int64_t men[SIDE_COUNT];
};

struct estimate_tally {
    int32_t outcomes[REASON_COUNT];
    struct strength lost;
    bool *assaulted; /* by unit: in any trial */
    int32_t
        attacks; /* trials in which any die was rolled for the attack, or none needed */
};

/* The attacker itself, and any who would share its melee. */
static bool takes_part(const struct question *question, struct order_list pending,
                       struct ref subject)
{
    const struct game *game = &question->view->game;
    if (subject.kind == REF_MARKER) {
        subject = game->secrets.markers[subject.index].unit;
    }
    if (ref_equals(subject, question->attack.subject)) {
        return true;
    }
    if (!attacks_are_joint(&game->board) || question->attack.kind != ORDER_ASSAULT) {
        return false;
    }
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        if (ref_equals(order->subject, subject) && order->target_count > 0 &&
            order->kind == ORDER_ASSAULT &&
            ref_equals(target_meant(game, order->targets[0]), question->target)) {
            return true;
        }
    }
    return subject.kind == REF_UNIT &&
           unit_is(&game->board, subject.index, STATUS_MASSED);
}

static struct order_list orders_that_bear(struct arena *arena,
                                          const struct question *question,
                                          struct order_list pending)
{
    struct order_list orders = {0};
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        const bool screens =
            order->kind == ORDER_SMOKE && question->attack.kind != ORDER_FIRE_AT;
        if ((screens || takes_part(question, pending, order->subject)) &&
            !orders_clash(order, &question->attack)) {
            *ARENA_PUSH(arena, orders.items, orders.count) = *order;
        }
    }
    *ARENA_PUSH(arena, orders.items, orders.count) = question->attack;
    return orders;
}

static struct outlook outlook_of(struct arena *arena, const struct question *question)
{
    return orders_check(arena, question->view,
                        question->orders)[question->orders.count - 1];
}

/* Stills what goes on by itself and has nothing to do with the attack. */
static void quieten(struct game *game, const struct question *question)
{
    struct board *board = &game->board;
    const int32_t building = storm_building(board, &question->attack);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit != question->attack.subject.index) {
            game->secrets.units[unit].journey = (struct journey){0};
        }
        if (board->units[unit].side == board->to_move &&
            board->units[unit].combat.melee_with.index != building) {
            board->units[unit].status &= ~(uint32_t)STATUS_MASSED;
        }
    }
    for (int32_t marker = 0; marker < board->marker_count; marker++) {
        if (!ref_equals(game->secrets.markers[marker].unit, question->attack.subject)) {
            game->secrets.markers[marker].journey = (struct journey){0};
        }
    }
}

/* A copy of the view's game, played as far as the end of the move step. */
static struct turn moved_up(struct arena *arena, const struct question *question)
{
    struct game *game = game_clone(arena, &question->view->game);
    quieten(game, question);
    struct turn turn = turn_begin(arena, game, question->dice);
    turn_admit(&turn, question->orders);
    turn_open(&turn);
    return turn;
}

static void add_strength(struct strength *sum, const struct board *board, int32_t sign)
{
    for (int32_t stand = 0; stand < board->stand_count; stand++) {
        const int32_t men = board->stands[stand].men;
        if (men > 0) {
            const int32_t side = board->units[board->stands[stand].unit].side;
            sum->stands[side] += sign;
            sum->men[side] += (int64_t)sign * men;
        }
    }
}

/* What the attacker has lost in the move step, as to mines. */
static void add_losses_on_the_way(struct strength *sum, const struct board *board,
                                  const struct question *question)
{
    const struct board *before = &question->view->game.board;
    const int32_t side = question->view->side;
    FOR_EACH_STAND (stand, before, question->attack.subject.index) {
        sum->stands[side] += board->stands[stand].men == 0;
        sum->men[side] += before->stands[stand].men - board->stands[stand].men;
    }
}

static enum reason fire_outcome(const struct turn *turn, int32_t target)
{
    const struct board *board = turn->board;
    const struct turn_combat *combat = &turn->conduct[target].combat;
    if (!unit_on_table(board, target)) {
        return REASON_TARGET_DESTROYED;
    }
    if (combat->step_hits >= board_numbers(board)->pinning_hits &&
        unit_is(board, target, STATUS_PINNED | STATUS_DISORDERED)) {
        return combat_of(board)->fire_disorders ? REASON_TARGET_DISORDERED
                                                : REASON_TARGET_PINNED;
    }
    return combat->took_losses ? REASON_TARGET_HURT : REASON_NO_EFFECT;
}

static enum reason outcome_of(const struct turn *turn, const struct question *question)
{
    const struct ref target = question->target;
    if (target.kind == REF_MARKER) {
        return turn->board->markers[target.index].state == MARKER_GONE
                   ? REASON_MARKER_SPOTTED
                   : REASON_MARKER_UNSPOTTED;
    }
    if (question->attack.kind == ORDER_FIRE_AT) {
        return fire_outcome(turn, target.index);
    }
    const enum reason result =
        turn->conduct[question->attack.subject.index].combat.result;
    if (!unit_on_table(turn->board, target.index) && result == REASON_NO_FIGHT) {
        return REASON_TARGET_DESTROYED; /* by its own fire, on the way in */
    }
    return result == REASON_NONE ? REASON_NO_FIGHT : result;
}

static void run_trial(struct turn *turn, const struct question *question,
                      struct estimate_tally *tally)
{
    const int32_t rolls = turn->rolls[STREAM_OPEN].count;
    add_strength(&tally->lost, turn->board, 1);
    add_losses_on_the_way(&tally->lost, turn->board, question);
    turn->step = STEP_FIRE;
    for (int32_t i = 0; i < turn->orders.count; i++) {
        if (turn->orders.items[i].kind == ORDER_FIRE_AT) {
            fire_as_ordered(turn, &turn->orders.items[i]);
        }
    }
    if (question->attack.kind != ORDER_FIRE_AT) {
        smoke_step(turn);
        turn->step = STEP_ASSAULT;
        combat_of(turn->board)->assault_step(turn);
        mines_go_off(turn);
    }
    add_strength(&tally->lost, turn->board, -1);
    for (int32_t i = 0; i < turn->events.count; i++) {
        if (turn->events.items[i].kind == EVENT_ASSAULT) {
            tally->assaulted[turn->events.items[i].unit.index] = true;
        }
    }
    const enum reason outcome = outcome_of(turn, question);
    tally->outcomes[outcome]++;
    tally->attacks += outcome == REASON_MARKER_SPOTTED ||
                      outcome == REASON_DEFENDER_BROKE ||
                      turn->rolls[STREAM_OPEN].count > rolls;
}

static void run_trials(const struct turn *first, const struct question *question,
                       int32_t trials, struct estimate_tally *tally)
{
    const bool moves_vary =
        first->rolls[STREAM_OPEN].count + first->rolls[STREAM_SECRET].count > 0;
    for (int32_t done = 0; done < trials;) {
        struct arena *arena = arena_new();
        for (int32_t i = 0; i < TRIALS_PER_ARENA && done < trials; i++, done++) {
            struct turn turn =
                moves_vary ? moved_up(arena, question) : turn_copy(arena, first);
            run_trial(&turn, question, tally);
        }
        arena_free(arena);
    }
}

static int32_t trials_that_suit(const struct question *question)
{
    const struct board *board = &question->view->game.board;
    int32_t fighters = board->units[question->attack.subject.index].stand_count;
    if (question->target.kind == REF_UNIT) {
        fighters += board->units[question->target.index].stand_count;
    }
    const int32_t work =
        WORK_PER_TRIAL + board->stand_count + WORK_PER_FIGHTER * fighters;
    return greater(LEAST_TRIALS, lesser(MOST_TRIALS, WORK_BUDGET / work));
}

/* Rounding the running total makes them add up exactly. */
void estimate_list_chances(struct estimate *estimate, int32_t *outcomes)
{
    int64_t counted = 0;
    int32_t given = 0;
    while (counted < estimate->trials &&
           estimate->chance_count < ESTIMATE_MOST_OUTCOMES) {
        enum reason best = REASON_NONE;
        for (enum reason outcome = REASON_NONE; outcome < REASON_COUNT; outcome++) {
            best = outcomes[outcome] > outcomes[best] ? outcome : best;
        }
        counted += outcomes[best];
        outcomes[best] = 0;
        const int32_t total = (int32_t)divide_rounded(1000 * counted, estimate->trials);
        estimate->chances[estimate->chance_count++] =
            (struct chance){best, total - given};
        given = total;
    }
}

static void list_attackers(struct estimate *estimate, const struct board *board,
                           const struct estimate_tally *tally)
{
    for (int32_t unit = 0;
         unit < board->unit_count && estimate->attacker_count < ESTIMATE_MOST_ATTACKERS;
         unit++) {
        if (tally->assaulted[unit]) {
            estimate->attackers[estimate->attacker_count++] = unit;
        }
    }
}

static struct expected_loss expected(const struct estimate_tally *tally, int32_t side,
                                     int32_t trials)
{
    return (struct expected_loss){
        .stands = (int32_t)divide_rounded(100 * tally->lost.stands[side], trials),
        .men = (int32_t)divide_rounded(100 * tally->lost.men[side], trials)};
}

static struct estimate answer(struct arena *arena, struct question *question,
                              struct order_list pending, int32_t trials)
{
    const int32_t side = question->view->side;
    question->orders = orders_that_bear(arena, question, pending);
    struct outlook outlook = outlook_of(arena, question);
    if (outlook.refusal.reason != REASON_NONE && question->orders.count > 1) {
        /* It is asked about instead of the orders that it cannot go with. */
        question->orders = orders_that_bear(arena, question, (struct order_list){0});
        outlook = outlook_of(arena, question);
    }
    if (outlook.refusal.reason != REASON_NONE) {
        return (struct estimate){.refusal = outlook.refusal};
    }
    struct estimate estimate = {.trials =
                                    trials > 0 ? trials : trials_that_suit(question)};
    const struct board *board = &question->view->game.board;
    struct estimate_tally tally = {.assaulted =
                                       ARENA_ARRAY(arena, bool, board->unit_count)};
    const struct turn first = moved_up(arena, question);
    run_trials(&first, question, estimate.trials, &tally);
    if (tally.attacks == 0 && outlook.caution.reason != REASON_NONE) {
        return (struct estimate){.refusal = outlook.caution};
    }
    estimate_list_chances(&estimate, tally.outcomes);
    list_attackers(&estimate, board, &tally);
    estimate.own = expected(&tally, side, estimate.trials);
    estimate.enemy = expected(&tally, other_side(side), estimate.trials);
    estimate.counts_men = estimate.own.men != estimate.own.stands ||
                          estimate.enemy.men != estimate.enemy.stands;
    return estimate;
}

struct estimate estimate_attack(const struct view *view, struct order_list pending,
                                const struct order *attack, const struct dice *dice,
                                int32_t trials)
{
    if (view->side == NONE || attack->target_count == 0 ||
        (attack->kind != ORDER_FIRE_AT && order_slot(attack->kind) != SLOT_ASSAULT)) {
        return (struct estimate){.refusal = verdict_of(REASON_NOT_UNDERSTOOD)};
    }
    /* A player may ask during the enemy's turn, of the table as it stands. */
    struct view own_turn = *view;
    if (view->game.board.phase == PHASE_BATTLE) {
        own_turn.game.board.to_move = view->side;
    }
    struct question question = {.view = &own_turn, .attack = *attack, .dice = dice};
    order_normalise(view, &question.attack);
    question.attack.target_count = 1; /* an `else` is another question */
    question.target = target_meant(&view->game, attack->targets[0]);
    struct arena *arena = arena_new();
    const struct estimate estimate = answer(arena, &question, pending, trials);
    arena_free(arena);
    return estimate;
}

bool estimate_involves(const struct estimate *estimate, struct ref unit)
{
    for (int32_t i = 0; i < estimate->attacker_count; i++) {
        if (ref_equals(unit, unit_ref(estimate->attackers[i]))) {
            return true;
        }
    }
    return false;
}

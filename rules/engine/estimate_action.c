#include "rules/engine/estimate_action.h"

#include "rules/combat/morale.h"
#include "rules/combat/overwatch.h"
#include "rules/engine/admit.h"
#include "rules/engine/check.h"
#include "rules/model/unit.h"

/* As for an attack, but each trial plays a whole move step. */
enum {
    WORK_BUDGET = 400000,
    WORK_PER_TRIAL = 300,
    WORK_PER_ORDER = 100,
    TWO_DICE = 36,
    THREE_DICE = 216,
    MOST_CAVALRY_TRIED = 4,
};

struct action {
    const struct view *view;
    struct order order;
    int32_t unit;             /* NONE for a dummy */
    struct order_list orders; /* the one asked about is the last */
    const struct dice *dice;
};

static bool is_attack(enum order_kind kind)
{
    return kind == ORDER_FIRE_AT || order_slot(kind) == SLOT_ASSAULT;
}

bool verb_has_odds(enum order_kind kind)
{
    return is_attack(kind) || order_travels(kind) || kind == ORDER_DIG_IN ||
           kind == ORDER_RALLY || kind == ORDER_OVERWATCH || kind == ORDER_FORM;
}

static bool has_leader(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_is_leader(board, stand)) {
            return true;
        }
    }
    return false;
}

/* The unit itself, and a leader who may come near enough to help it rally. */
static bool bears_on(const struct action *action, struct ref subject)
{
    return ref_equals(subject, action->order.subject) ||
           (action->order.kind == ORDER_RALLY && subject.kind == REF_UNIT &&
            has_leader(&action->view->game.board, subject.index));
}

static struct order_list orders_that_bear(struct arena *arena,
                                          const struct action *action,
                                          struct order_list pending)
{
    struct order_list orders = {0};
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        const enum slot slot = order_slot(order->kind);
        if ((slot == SLOT_MOVE || slot == SLOT_FORM || slot == SLOT_TRANSPORT) &&
            bears_on(action, order->subject) && !orders_clash(order, &action->order)) {
            *ARENA_PUSH(arena, orders.items, orders.count) = *order;
        }
    }
    *ARENA_PUSH(arena, orders.items, orders.count) = action->order;
    return orders;
}

/* A copy of the view's game, played as far as the end of the move step. */
static struct turn moved(struct arena *arena, const struct action *action,
                         const struct dice *dice)
{
    struct game *game = game_clone(arena, &action->view->game);
    for (int32_t unit = 0; unit < game->board.unit_count; unit++) {
        if (!bears_on(action, unit_ref(unit))) {
            game->secrets.units[unit].journey = (struct journey){0};
        }
    }
    for (int32_t marker = 0; marker < game->board.marker_count; marker++) {
        game->secrets.markers[marker].journey = (struct journey){0};
    }
    struct turn turn = turn_begin(arena, game, dice);
    turn_admit(&turn, action->orders);
    turn_open(&turn);
    return turn;
}

static const struct event *last_event(const struct turn *turn, enum event_kind kind,
                                      struct ref subject)
{
    for (int32_t i = turn->events.count - 1; i >= 0; i--) {
        const struct event *event = &turn->events.items[i];
        if (event->kind == kind && ref_equals(event->unit, subject)) {
            return event;
        }
    }
    return NULL;
}

static void add_losses(struct expected_loss *sum, const struct action *action,
                       const struct board *after)
{
    const struct board *before = &action->view->game.board;
    for (int32_t stand = 0; stand < before->stand_count; stand++) {
        const struct stand *was = &before->stands[stand];
        const struct unit *owner = &before->units[was->unit];
        if (was->men > 0 && action->unit != NONE &&
            (was->unit == action->unit || owner->transport == action->unit)) {
            sum->stands += after->stands[stand].men == 0;
            sum->men += was->men - after->stands[stand].men;
        }
    }
}

static enum reason move_outcome(const struct turn *turn, const struct action *action)
{
    const struct ref subject = action->order.subject;
    if (subject.kind == REF_UNIT && !unit_on_table(turn->board, subject.index)) {
        return REASON_MOVER_DESTROYED;
    }
    if (subject.kind == REF_UNIT && turn->conduct[subject.index].combat.took_losses) {
        return REASON_MOVER_HURT;
    }
    const struct event *obstacle = last_event(turn, EVENT_OBSTACLE, subject);
    if (obstacle != NULL && !obstacle->passed) {
        return obstacle->outcome;
    }
    if (last_event(turn, EVENT_MOVE_GOES_ON, subject) != NULL) {
        return REASON_STILL_ON_ITS_WAY;
    }
    const struct event *move = last_event(turn, EVENT_MOVE, subject);
    return move != NULL && move->reason != REASON_NONE ? REASON_STOPPED_SHORT
                                                       : REASON_GETS_THERE;
}

/* Most rulebooks rally a unit unbidden, at its next start step. */
static enum reason rally_outcome(struct turn *turn, struct ref unit,
                                 struct estimate *estimate)
{
    if (last_event(turn, EVENT_RALLY, unit) == NULL) {
        morale_rally_step(turn, turn->side);
    }
    const struct event *led = last_event(turn, EVENT_LED, unit);
    const struct event *rally = last_event(turn, EVENT_RALLY, unit);
    if (led != NULL) {
        estimate->other = led->target;
    }
    return rally == NULL ? REASON_NOT_RALLIED : rally->outcome;
}

static enum reason outcome_of(struct turn *turn, const struct action *action,
                              struct estimate *estimate)
{
    if (action->order.kind == ORDER_DIG_IN) {
        return unit_is(turn->board, action->unit, STATUS_DUG_IN) ? REASON_DUG_IN
                                                                 : REASON_NOT_DUG_IN;
    }
    return action->order.kind == ORDER_RALLY
               ? rally_outcome(turn, action->order.subject, estimate)
               : move_outcome(turn, action);
}

/* Who is on overwatch is a secret, so this is the worst case. True if any fired. */
static bool draw_all_overwatch(struct turn *turn)
{
    const int32_t told = turn->events.count;
    for (int32_t unit = 0; unit < turn->board->unit_count; unit++) {
        turn->game->secrets.units[unit].standing.overwatch =
            unit_on_table(turn->board, unit);
    }
    overwatch_step(turn);
    return turn->events.count > told;
}

static struct expected_loss on_average(struct expected_loss sum, int32_t trials)
{
    return (struct expected_loss){
        (int32_t)divide_rounded(100 * (int64_t)sum.stands, trials),
        (int32_t)divide_rounded(100 * (int64_t)sum.men, trials)};
}

/* A trial's first three dice are the digits of its number, so that the odds of a check
 * or two come out exact. */
struct dealt_dice {
    const struct dice *rest;
    int32_t digits;
    int32_t left;
};

static int32_t roll_dealt(void *context, enum stream stream, int32_t number,
                          int32_t sides)
{
    struct dealt_dice *dealt = context;
    if (dealt->left == 0 || sides != 6) {
        return dealt->rest->roll(dealt->rest->context, stream, number, sides);
    }
    const int32_t value = dealt->digits % 6 + 1;
    dealt->digits /= 6;
    dealt->left--;
    return value;
}

static struct estimate run_trials(const struct action *action, int32_t trials)
{
    struct estimate estimate = {0};
    int32_t outcomes[REASON_COUNT] = {0};
    for (bool varies = true; varies && estimate.trials < trials; estimate.trials++) {
        struct arena *arena = arena_new();
        struct dealt_dice dealt = {action->dice, estimate.trials, 3};
        const struct dice dice = {roll_dealt, &dealt};
        struct turn turn = moved(arena, action, &dice);
        outcomes[outcome_of(&turn, action, &estimate)]++;
        add_losses(&estimate.own, action, turn.board);
        estimate.is_exposed |=
            order_travels(action->order.kind) && draw_all_overwatch(&turn);
        add_losses(&estimate.if_watched, action, turn.board);
        varies = turn.rolls[STREAM_OPEN].count + turn.rolls[STREAM_SECRET].count > 0;
        arena_free(arena);
    }
    estimate_list_chances(&estimate, outcomes);
    estimate.counts_men = estimate.if_watched.men != estimate.if_watched.stands;
    estimate.own = on_average(estimate.own, estimate.trials);
    estimate.if_watched = on_average(estimate.if_watched, estimate.trials);
    return estimate;
}

static struct estimate refused(enum reason reason)
{
    return (struct estimate){.refusal = verdict_of(reason)};
}

/* The real overwatch picks the target, as if every enemy had moved to where it is. */
static struct estimate watchers_shot(struct arena *arena, const struct action *action,
                                     struct order_list pending, int32_t trials)
{
    struct turn turn = moved(arena, action, action->dice);
    turn.side = other_side(turn.side);
    for (int32_t unit = 0; unit < turn.board->unit_count; unit++) {
        turn.conduct[unit].moved = true;
        turn.game->secrets.units[unit].standing = (struct standing_orders){
            .overwatch = unit == action->unit,
            .prefers = turn.game->secrets.units[unit].standing.prefers};
    }
    overwatch_step(&turn);
    const struct event *shot =
        last_event(&turn, EVENT_OVERWATCH, action->order.subject);
    if (shot == NULL) {
        return refused(REASON_NOTHING_TO_WATCH);
    }
    struct order fire = action->order;
    fire.kind = ORDER_FIRE_AT;
    fire.targets = &shot->target;
    fire.target_count = 1;
    struct estimate estimate =
        estimate_attack(action->view, pending, &fire, action->dice, trials);
    estimate.other = shot->target;
    return estimate;
}

/* The enemy's melee, as the defender would tell of it. */
static struct estimate mirrored(struct estimate estimate, int32_t attacker)
{
    static const enum reason pairs[][2] = {
        {REASON_MELEE_WON, REASON_MELEE_LOST},
        {REASON_ENEMY_DRIVEN_OFF, REASON_DRIVEN_OFF}};
    for (int32_t i = 0; i < estimate.chance_count; i++) {
        enum reason *outcome = &estimate.chances[i].outcome;
        for (size_t n = 0; n < COUNT_OF(pairs); n++) {
            if (*outcome == pairs[n][0] || *outcome == pairs[n][1]) {
                *outcome = pairs[n][*outcome == pairs[n][0]];
            }
        }
    }
    const struct expected_loss own = estimate.enemy;
    estimate.enemy = estimate.own;
    estimate.own = own;
    estimate.attacker_count = 0;
    estimate.other = unit_ref(attacker);
    return estimate;
}

/* The nearest enemy cavalry that is farther off than `*beyond`, which it moves on. */
static int32_t next_cavalry(const struct board *board, int32_t unit, int64_t *beyond)
{
    int32_t nearest = NONE;
    int64_t least = INT64_MAX;
    for (int32_t other = 0; other < board->unit_count; other++) {
        const int64_t gap =
            distance_squared(board->units[unit].at, board->units[other].at);
        if (board->units[other].side != board->units[unit].side && gap > *beyond &&
            gap < least && unit_on_table(board, other) &&
            unit_has_class(board, other, CLASS_CAVALRY)) {
            least = gap;
            nearest = other;
        }
    }
    *beyond = least;
    return nearest;
}

static struct estimate cavalrys_assault(struct arena *arena,
                                        const struct action *action, int32_t trials)
{
    struct view theirs = *action->view;
    theirs.game = *moved(arena, action, action->dice).game;
    theirs.side = other_side(theirs.side);
    const struct board *board = &theirs.game.board;
    if (!combat_of(board)->reads_chart) {
        return refused(REASON_NOTHING_TO_ROLL);
    }
    int64_t beyond = -1;
    for (int32_t tried = 0; tried < MOST_CAVALRY_TRIED; tried++) {
        const int32_t horse = next_cavalry(board, action->unit, &beyond);
        if (horse == NONE) {
            break;
        }
        const struct order assault = {.kind = ORDER_ASSAULT,
                                      .seat = board->units[horse].profile->seat,
                                      .subject = unit_ref(horse),
                                      .targets = &action->order.subject,
                                      .target_count = 1};
        const struct estimate estimate = estimate_attack(
            &theirs, (struct order_list){0}, &assault, action->dice, trials);
        if (estimate.refusal.reason == REASON_NONE) {
            return mirrored(estimate, horse);
        }
    }
    return refused(REASON_NO_CAVALRY_NEAR);
}

static struct verdict refusal_of(struct arena *arena, const struct action *action)
{
    return orders_check(arena, action->view, action->orders)[action->orders.count - 1]
        .refusal;
}

static struct estimate answer(struct arena *arena, struct action *action,
                              struct order_list pending, int32_t trials)
{
    const struct game *game = &action->view->game;
    action->orders = orders_that_bear(arena, action, pending);
    struct verdict refusal = refusal_of(arena, action);
    if (refusal.reason != REASON_NONE && action->orders.count > 1) {
        /* It is asked about instead of the orders that it cannot go with. */
        action->orders = orders_that_bear(arena, action, (struct order_list){0});
        refusal = refusal_of(arena, action);
    }
    if (refusal.reason != REASON_NONE) {
        refusal.next = NULL; /* which would not outlive the arena */
        return (struct estimate){.refusal = refusal};
    }
    const struct ref subject = action->order.subject;
    action->unit = subject.kind == REF_UNIT ? subject.index : NONE;
    if (action->order.kind == ORDER_OVERWATCH) {
        return watchers_shot(arena, action, pending, trials);
    }
    if (action->order.kind == ORDER_FORM) {
        return cavalrys_assault(arena, action, trials);
    }
    const int32_t work = WORK_PER_TRIAL + WORK_PER_ORDER * action->orders.count +
                         game->board.stand_count;
    const int32_t suit = greater(WORK_BUDGET / work, TWO_DICE);
    const int32_t round = suit < THREE_DICE ? TWO_DICE : THREE_DICE;
    return run_trials(action, trials > 0 ? trials : suit / round * round);
}

struct estimate estimate_order(const struct view *view, struct order_list pending,
                               const struct order *order, const struct dice *dice,
                               int32_t trials)
{
    if (view->side == NONE || is_attack(order->kind) || !verb_has_odds(order->kind)) {
        return estimate_attack(view, pending, order, dice, trials);
    }
    struct view own_turn = *view;
    if (view->game.board.phase == PHASE_BATTLE) {
        own_turn.game.board.to_move = view->side;
    }
    struct action action = {.view = &own_turn, .order = *order, .dice = dice};
    order_normalise(view, &action.order);
    struct arena *arena = arena_new();
    const struct estimate estimate = answer(arena, &action, pending, trials);
    arena_free(arena);
    return estimate;
}

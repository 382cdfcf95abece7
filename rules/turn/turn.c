#include "rules/turn/turn.h"

#include "rules/base/limits.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/turn/lookout.h"
#include "rules/turn/witness.h"

enum { FEW_EVENTS = 4 };

struct turn turn_begin(struct arena *arena, struct game *game, const struct dice *dice)
{
    return turn_begin_with(arena, arena, game, dice);
}

struct turn turn_begin_with(struct arena *arena, struct arena *scratch,
                            struct game *game, const struct dice *dice)
{
    struct board *board = &game->board;
    return (struct turn){
        .arena = arena,
        .scratch = scratch,
        .game = game,
        .board = board,
        .side = board->to_move,
        .step = board->phase == PHASE_SET_UP ? STEP_SET_UP : STEP_MOVE,
        .conduct = ARENA_ARRAY(scratch, struct conduct, board->unit_count),
        .marker_orders = ARENA_ARRAY(arena, const struct order *, board->marker_count),
        .dice = dice,
        .vigil = board->fog == NULL ? NULL : vigil_begin(scratch, board),
    };
}

void turn_expect_events(struct turn *turn, int32_t count)
{
    struct event_list *events = &turn->events;
    if (count <= turn->event_room) {
        return;
    }
    struct event *room = arena_room(turn->scratch, (size_t)count, sizeof *room);
    for (int32_t i = 0; i < events->count; i++) {
        room[i] = events->items[i];
    }
    events->items = room;
    turn->event_room = count;
}

struct turn turn_copy(struct arena *arena, const struct turn *turn)
{
    struct turn copy = *turn;
    copy.arena = copy.scratch = arena;
    copy.game = game_clone(arena, turn->game);
    copy.board = &copy.game->board;
    copy.conduct = arena_copy(arena, turn->conduct, (size_t)turn->board->unit_count,
                              sizeof *turn->conduct);
    copy.event_room = 0;
    turn_expect_events(&copy, turn->events.count + FEW_EVENTS);
    for (enum stream stream = STREAM_OPEN; stream < STREAM_COUNT; stream++) {
        struct roll_list *rolls = &copy.rolls[stream];
        *rolls = (struct roll_list){0};
        for (int32_t i = 0; i < turn->rolls[stream].count; i++) {
            *ARENA_PUSH(arena, rolls->items, rolls->count) =
                turn->rolls[stream].items[i];
        }
    }
    return copy;
}

void turn_roll_openly(struct turn *turn, bool openly)
{
    if (turn->vigil != NULL) {
        turn->vigil->rolls_openly = openly;
    }
}

int32_t turn_roll(struct turn *turn, enum stream stream, struct roll roll)
{
    struct vigil *vigil = turn->vigil;
    const bool is_told = vigil != NULL && stream == STREAM_OPEN;
    if (is_told && !witness_rolls_openly(turn, roll.purpose)) {
        stream = STREAM_SECRET;
    }
    struct roll_list *rolls = &turn->rolls[stream];
    if (rolls->count >= LIMIT_TURN_ROLLS) {
        turn->fault = "the turn needs more dice than the limit";
        return 1;
    }
    roll.number = rolls->count + 1;
    roll.sides = roll.sides == 0 ? 6 : roll.sides;
    roll.value = turn->dice->roll(turn->dice->context, stream, roll.number, roll.sides);
    *ARENA_PUSH(turn->scratch, rolls->items, rolls->count) = roll;
    if (is_told) {
        roll.number = stream == STREAM_OPEN ? roll.number : 0;
        *ARENA_PUSH(turn->scratch, vigil->rolls.items, vigil->rolls.count) = roll;
    }
    return roll.value;
}

bool turn_test(struct turn *turn, enum purpose purpose, int32_t unit, int32_t need)
{
    const struct roll roll = {.purpose = purpose,
                              .unit = unit_ref(unit),
                              .side = turn->board->units[unit].side,
                              .hope = HOPE_AT_LEAST,
                              .need = need};
    return turn_roll(turn, STREAM_OPEN, roll) >= need;
}

static struct event *event_add(struct turn *turn, int32_t audience,
                               const struct event *event)
{
    if (turn->events.count == turn->event_room) {
        turn_expect_events(turn, greater(FEW_EVENTS, 2 * turn->event_room));
    }
    struct event *added = &turn->events.items[turn->events.count++];
    *added = *event;
    added->step = turn->step;
    added->audience = audience;
    added->first_roll = turn->rolls_told;
    added->roll_count = 0;
    return added;
}

int32_t turn_rolls_to_tell(const struct turn *turn)
{
    const struct roll_list *rolls =
        turn->vigil != NULL ? &turn->vigil->rolls : &turn->rolls[STREAM_OPEN];
    return rolls->count - turn->rolls_told;
}

void turn_tell(struct turn *turn, struct event event)
{
    const bool is_heard = turn->vigil == NULL || witness_prepare(turn, &event);
    struct event *added = event_add(turn, NONE, &event);
    added->roll_count = is_heard ? turn_rolls_to_tell(turn) : 0;
    turn->rolls_told += added->roll_count;
    if (turn->vigil != NULL && is_heard) {
        witness_event(turn, added);
    }
}

void turn_tell_side(struct turn *turn, int32_t side, struct event event)
{
    if (turn->vigil == NULL) {
        event_add(turn, side, &event);
        return;
    }
    witness_obstacle(turn, &event);
    witness_event(turn, event_add(turn, side, &event));
}

struct event verdict_event(enum event_kind kind, struct ref unit,
                           struct verdict verdict)
{
    return (struct event){.kind = kind,
                          .unit = unit,
                          .reason = verdict.reason,
                          .target = verdict.target,
                          .distance = verdict.distance,
                          .limit = verdict.limit,
                          .count = verdict.count,
                          .at = verdict.at};
}

struct outlook *turn_outlook(struct turn *turn, const struct order *order)
{
    if (turn->outlooks == NULL) {
        return NULL;
    }
    return &turn->outlooks[turn->given_as[order - turn->orders.items]];
}

void turn_refuse(struct turn *turn, const struct order *order, struct verdict verdict)
{
    turn_tell_side(turn, turn->side,
                   verdict_event(EVENT_ORDER_FAILED, order->subject, verdict));
    if (turn->outlooks != NULL) {
        turn_outlook(turn, order)->refusal = verdict;
    }
}

void turn_falls_short(struct turn *turn, const struct order *order,
                      struct verdict verdict)
{
    turn_tell_side(turn, turn->side,
                   verdict_event(EVENT_ORDER_FAILED, order->subject, verdict));
    if (turn->outlooks != NULL) {
        turn_outlook(turn, order)->caution = verdict;
    }
}

void turn_note_landing(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    FOR_EACH_STAND (stand, board, unit) {
        const int32_t piece = ground_piece(board, board->stands[stand].at, KINDS_MINED);
        if (piece != NONE && !stand_is_flyer(board, stand)) {
            *ARENA_PUSH(turn->arena, turn->treads, turn->tread_count) =
                (struct tread){stand, piece};
        }
    }
}

void turn_unit_destroyed(struct turn *turn, int32_t unit)
{
    turn->board->units[unit].mission.was_destroyed = true;
    if (mission_of(turn->board)->unit_destroyed != NULL) {
        mission_of(turn->board)->unit_destroyed(turn, unit);
    }
}

int32_t turn_roll_high(struct turn *turn, enum purpose purpose, struct ref who,
                       int32_t side)
{
    const struct roll roll = {
        .purpose = purpose, .unit = who, .side = side, .hope = HOPE_HIGH};
    return turn_roll(turn, STREAM_OPEN, roll);
}

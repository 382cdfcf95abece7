#include "rules/engine/ruling.h"

#include "rules/combat/losses.h"
#include "rules/missions/victory.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/turn/contacts.h"
#include "rules/turn/discoveries.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/turn/transport.h"

/* How far from its old place a unit may be put to find room for restored stands. */
enum { RESTORING_REACH = 6 * INCH };

/* A ruling need not keep its distance from the enemy, as a move must. */
static const struct room ANY_ROOM = {.keep_off = STAND_SPACING};

static struct ruling_refusal refused(const char *cause)
{
    return (struct ruling_refusal){.cause = cause};
}

static struct ruling_refusal refused_if(struct verdict place)
{
    return (struct ruling_refusal){
        .cause = place.reason == REASON_NONE ? NULL : "it cannot stand there",
        .place = place};
}

/* In a double-blind game, witness.c knows who else sees it. */
static void tell_of_unit(struct turn *turn, struct event event)
{
    if (unit_hidden(turn->board, event.unit.index)) {
        turn_tell_side(turn, turn->board->units[event.unit.index].side, event);
    } else {
        turn_tell(turn, event);
    }
}

static struct ruling_refusal move_marker(struct turn *turn, int32_t marker,
                                         struct point at)
{
    struct board *board = turn->board;
    if (marker == NONE || marker >= board->marker_count ||
        board->markers[marker].state != MARKER_ON_TABLE) {
        return refused("it is not on the table");
    }
    const struct ref subject = ref_to(REF_MARKER, marker);
    const struct verdict place = room_refusal(board, subject, at, &ANY_ROOM);
    if (place.reason == REASON_NONE) {
        board->markers[marker].at = at;
        turn->game->secrets.markers[marker].journey = (struct journey){0};
        turn_tell(turn,
                  (struct event){.kind = EVENT_RULED_MOVE, .unit = subject, .at = at});
    }
    return refused_if(place);
}

static struct verdict put_unit(struct board *board, int32_t unit, struct point at,
                               int32_t reach)
{
    const struct point heading = board->units[unit].heading;
    const int32_t building = building_to_garrison(board, unit, at);
    struct verdict place = verdict_of(REASON_NONE);
    if (building != NONE) {
        unit_garrison(board, unit, building);
    } else {
        place = unit_set_down(board, unit,
                              &(struct siting){.at = at,
                                               .facing = board->units[unit].facing,
                                               .reach = reach,
                                               .room = ANY_ROOM});
    }
    board->units[unit].heading = heading;
    return place;
}

static struct ruling_refusal move(struct turn *turn, const struct change *change)
{
    struct board *board = turn->board;
    const int32_t unit = change->subject.index;
    if (change->subject.kind == REF_MARKER) {
        return move_marker(turn, change->subject.index, change->at);
    }
    if (unit_hidden(board, unit)) {
        return move_marker(turn, marker_of_unit(turn->game, unit), change->at);
    }
    struct unit *it = &board->units[unit];
    if (!unit_on_table(board, unit) && it->presence != PRESENCE_MOUNTED) {
        return refused("it is not on the table");
    }
    const struct verdict place = put_unit(board, unit, change->at, 0);
    if (place.reason == REASON_NONE) {
        it->status &= ~(uint32_t)(STATUS_DUG_IN | STATUS_MASSED);
        it->combat = (struct unit_combat){0};
        turn->game->secrets.units[unit].journey = (struct journey){0};
        contacts_look_after_placing(turn, unit);
        tell_of_unit(turn, (struct event){.kind = EVENT_RULED_MOVE,
                                          .unit = change->subject,
                                          .at = it->at});
    }
    return refused_if(place);
}

/* The unit's last stand of the change's type that is lost, or is not; or NONE. */
static int32_t last_stand(const struct board *board, const struct change *change,
                          bool is_lost)
{
    const struct unit *it = &board->units[change->subject.index];
    for (int32_t i = it->first_stand + it->stand_count - 1; i >= it->first_stand; i--) {
        if ((board->stands[i].men == 0) == is_lost &&
            (change->type.kind == REF_NOTHING ||
             board->stands[i].type == change->type.index)) {
            return i;
        }
    }
    return NONE;
}

static struct ruling_refusal remove_stands(struct turn *turn,
                                           const struct change *change)
{
    const struct board *board = turn->board;
    const int32_t unit = change->subject.index;
    if (change->count == unit_stands_left(board, unit) &&
        (board->phase == PHASE_SET_UP || unit_hidden(board, unit))) {
        return refused("a unit keeps its last stand while it is hidden, and in set-up");
    }
    struct harm harm = {0};
    while (harm.stands < change->count) {
        const int32_t stand = last_stand(board, change, false);
        if (stand == NONE) {
            return refused("it has fewer such stands left");
        }
        losses_kill(turn, stand, &harm);
    }
    tell_of_unit(turn, (struct event){.kind = EVENT_RULED_LOSS,
                                      .unit = change->subject,
                                      .stands = harm.stands});
    losses_settle(turn, unit, &harm, REASON_WIPED_OUT);
    return refused(NULL);
}

static struct ruling_refusal restore_stands(struct turn *turn,
                                            const struct change *change)
{
    struct board *board = turn->board;
    const int32_t unit = change->subject.index;
    struct unit *it = &board->units[unit];
    const bool is_destroyed = it->presence == PRESENCE_DESTROYED;
    const bool needs_room = is_destroyed || unit_on_table(board, unit);
    const int32_t garrison = it->garrison;
    if (it->presence == PRESENCE_MOUNTED) {
        return refused("it is riding in a transport; move it out first");
    }
    if (needs_room) {
        unit_lift(board, unit, PRESENCE_UNPLACED);
    }
    for (int32_t i = 0; i < change->count; i++) {
        const int32_t stand = last_stand(board, change, true);
        if (stand == NONE) {
            return refused("it has lost fewer such stands");
        }
        board->stands[stand].men = stand_type_of(board, &board->stands[stand])->men;
    }
    if (is_destroyed) {
        it->status = 0;
        it->mission.was_destroyed = false;
        turn->conduct[unit].combat.loss_told = false;
    }
    if (garrison != NONE) {
        unit_garrison(board, unit, garrison);
    } else if (needs_room &&
               put_unit(board, unit, it->at, RESTORING_REACH).reason != REASON_NONE) {
        return refused("there is no room for it where it last stood");
    }
    tell_of_unit(turn, (struct event){.kind = EVENT_RULED_RETURN,
                                      .unit = change->subject,
                                      .stands = change->count});
    return refused(NULL);
}

static struct ruling_refusal change_status(struct turn *turn,
                                           const struct change *change)
{
    struct unit *it = &turn->board->units[change->subject.index];
    const uint32_t status = 1U << (uint32_t)change->status;
    const bool sets = change->kind == CHANGE_SET;
    if (it->presence == PRESENCE_DESTROYED) {
        return refused("it is destroyed");
    }
    if (((it->status & status) != 0) == sets) {
        return refused(sets ? "it has that status already" : "it has no such status");
    }
    if (status == STATUS_MASSED) {
        if (sets) {
            return refused("a unit is massed only by storming a building");
        }
        it->combat = (struct unit_combat){0};
    }
    it->status ^= status;
    tell_of_unit(turn,
                 (struct event){.kind = EVENT_RULED_STATUS,
                                .unit = change->subject,
                                .status = change->status,
                                .outcome = sets ? REASON_GIVEN : REASON_TAKEN_AWAY});
    return refused(NULL);
}

static struct ruling_refusal change_score(struct turn *turn,
                                          const struct change *change)
{
    const bool gives = change->count > 0;
    turn->board->score[change->subject.index] += change->count;
    turn->board->mission.points_ruled[change->subject.index] += change->count;
    turn_tell(turn,
              (struct event){.kind = EVENT_RULED_POINTS,
                             .side = change->subject,
                             .points = gives ? change->count : -change->count,
                             .outcome = gives ? REASON_GIVEN : REASON_TAKEN_AWAY});
    return refused(NULL);
}

static struct ruling_refusal make_changes(struct turn *turn,
                                          const struct ruling *ruling)
{
    static struct ruling_refusal (*const makers[CHANGE_KIND_COUNT])(
        struct turn *, const struct change *) = {[CHANGE_MOVE] = move,
                                                 [CHANGE_REMOVE] = remove_stands,
                                                 [CHANGE_RESTORE] = restore_stands,
                                                 [CHANGE_SET] = change_status,
                                                 [CHANGE_CLEAR] = change_status,
                                                 [CHANGE_SCORE] = change_score};
    for (int32_t i = 0; i < ruling->change_count; i++) {
        const struct change *change = &ruling->changes[i];
        struct ruling_refusal refusal = makers[change->kind](turn, change);
        if (refusal.cause != NULL) {
            refusal.change = i;
            return refusal;
        }
        transports_carry(turn->board);
        contacts_look(turn);
    }
    return refused(NULL);
}

struct ruling_refusal ruling_apply(struct turn *turn, const struct ruling *ruling)
{
    const struct board *board = turn->board;
    turn->step = STEP_RULING;
    if (ruling->taken_back != 0) {
        const bool was_answered = ruling->taken_back < board->turn - 1;
        turn_tell(turn, (struct event){.kind = EVENT_TAKE_BACK,
                                       .side = ref_to(REF_SIDE, board->to_move),
                                       .count = ruling->taken_back,
                                       .outcome = was_answered ? REASON_WITH_ANSWER
                                                               : REASON_NONE});
        return refused(NULL);
    }
    /* Said whether or not this ruling touches a secret, which would be one itself. */
    const bool has_secrets =
        (board->fog != NULL || board->marker_count > 0) && !ruling->ends_game;
    turn_tell(turn, (struct event){.kind = EVENT_RULING,
                                   .words = arena_string(turn->arena, ruling->reason),
                                   .outcome = has_secrets ? REASON_AMONG_SECRETS
                                                          : REASON_NONE});
    const struct ruling_refusal refusal = make_changes(turn, ruling);
    if (refusal.cause != NULL) {
        return refusal;
    }
    if (turn->vigil != NULL && board->phase == PHASE_BATTLE) {
        discoveries_look(turn);
        discoveries_index(turn);
    }
    victory_take_stock(turn);
    victory_reckon(turn);
    if (ruling->ends_game) {
        victory_declare(turn, ruling->winner,
                        ruling->winner == NONE ? REASON_RULED_DRAWN : REASON_RULED_WON);
    }
    return refusal;
}

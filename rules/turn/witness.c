#include "rules/turn/witness.h"

#include "rules/turn/contacts.h"
#include "rules/turn/discoveries.h"

/* Who hears of a kind of event. A new kind is its own side's secret until it is listed.
 */
enum hearing {
    HEARD_BY_OWN_SIDE,
    HEARD_BY_NOBODY,
    HEARD_BY_ALL,
    HEARD_IF_SEEN,  /* also by whoever has the unit in view */
    HEARD_AS_FIGHT, /* by all, and it shows the whole of both units */
    HEARD_AS_VOLLEY,
    HEARD_AS_HARM, /* others learn only of the stands that they see fall */
};

static const enum hearing HEARINGS[EVENT_KIND_COUNT] = {
    [EVENT_OBJECTIVE_TAKEN] = HEARD_BY_NOBODY,
    [EVENT_OBJECTIVE_LOST] = HEARD_BY_NOBODY,
    [EVENT_POINTS] = HEARD_BY_NOBODY,
    [EVENT_NOBODY_LOST] = HEARD_BY_NOBODY,
    [EVENT_NOBODY_THERE] = HEARD_BY_NOBODY,
    [EVENT_TREASURE_LIES] = HEARD_BY_NOBODY,

    [EVENT_ATTACKER] = HEARD_BY_ALL,
    [EVENT_EDGE] = HEARD_BY_ALL,
    [EVENT_SHIFT] = HEARD_BY_ALL,
    [EVENT_OBJECTIVE_PLACED] = HEARD_BY_ALL,
    [EVENT_BATTLE_BEGINS] = HEARD_BY_ALL,
    [EVENT_NO_FORTUNE] = HEARD_BY_ALL,
    [EVENT_FORTUNE] = HEARD_BY_ALL,
    [EVENT_SMOKE_CLEARS] = HEARD_BY_ALL,
    [EVENT_BUILDING_FELL] = HEARD_BY_ALL,
    [EVENT_RESIGNATION] = HEARD_BY_ALL,
    [EVENT_TIME_UP] = HEARD_BY_ALL,
    [EVENT_GAME_OVER] = HEARD_BY_ALL,
    [EVENT_TAKE_BACK] = HEARD_BY_ALL,
    [EVENT_RULING] = HEARD_BY_ALL,
    [EVENT_RULED_POINTS] = HEARD_BY_ALL,

    [EVENT_PINNED] = HEARD_IF_SEEN,
    [EVENT_DESTROYED] = HEARD_IF_SEEN,
    [EVENT_MORALE] = HEARD_IF_SEEN,
    [EVENT_RALLY] = HEARD_IF_SEEN,
    [EVENT_COUNTER_TEST] = HEARD_IF_SEEN,
    [EVENT_DIG_IN] = HEARD_IF_SEEN,
    [EVENT_ENTER] = HEARD_IF_SEEN,
    [EVENT_FLANK] = HEARD_IF_SEEN,
    [EVENT_RULED_MOVE] = HEARD_IF_SEEN,
    [EVENT_RULED_STATUS] = HEARD_IF_SEEN,

    [EVENT_ASSAULT] = HEARD_AS_FIGHT,
    [EVENT_TANK_TERROR] = HEARD_AS_FIGHT,
    [EVENT_REPULSED] = HEARD_AS_FIGHT,
    [EVENT_STALLED] = HEARD_AS_FIGHT,
    [EVENT_STRIKE] = HEARD_AS_FIGHT,
    [EVENT_CAPTURE] = HEARD_AS_FIGHT,
    [EVENT_ASSAULT_WON] = HEARD_AS_FIGHT,
    [EVENT_MELEE] = HEARD_AS_FIGHT,
    [EVENT_MELEE_LOSS] = HEARD_AS_FIGHT,
    [EVENT_IN_SIGHT] = HEARD_AS_FIGHT,
    [EVENT_CHARGE_STOPPED] = HEARD_AS_FIGHT,
    [EVENT_CHARGE] = HEARD_AS_FIGHT,

    [EVENT_FIRE] = HEARD_AS_VOLLEY,
    [EVENT_DEFENSIVE_FIRE] = HEARD_AS_VOLLEY,

    [EVENT_BOMBARDMENT] = HEARD_AS_HARM,
    [EVENT_MINES] = HEARD_AS_HARM,
    [EVENT_RULED_LOSS] = HEARD_AS_HARM,
};

bool witness_rolls_openly(const struct turn *turn, enum purpose purpose)
{
    return turn->vigil->rolls_openly || purpose == ROLL_MELEE ||
           purpose == ROLL_IN_SIGHT || purpose == ROLL_CHARGE ||
           purpose == ROLL_FORTUNE || purpose == ROLL_FORTUNE_OBJECTIVE;
}

static int32_t side_of(const struct board *board, struct ref ref)
{
    if (ref.kind == REF_UNIT) {
        return board->units[ref.index].side;
    }
    if (ref.kind == REF_SEAT) {
        return board->scenario->seats[ref.index].side;
    }
    return ref.kind == REF_SIDE ? ref.index : NONE;
}

static const struct contact *contact_of(const struct board *board, int32_t knower,
                                        struct ref unit)
{
    return &board->fog->known[knower].contacts[unit.index];
}

void witness_obstacle(struct turn *turn, struct event *event)
{
    const struct board *board = turn->board;
    const int32_t side = side_of(board, event->unit);
    const struct ref piece =
        event->target.kind == REF_TERRAIN ? event->target : event->terrain;
    if (event->unit.kind == REF_UNIT && piece.kind == REF_TERRAIN &&
        piece.index != NONE) {
        discoveries_show_works(turn, side, piece.index);
    }
    const bool is_in_the_way =
        event->reason == REASON_ENEMY_NEAR || event->reason == REASON_ENEMY_TOO_NEAR ||
        event->reason == REASON_OCCUPIED || event->reason == REASON_BUILDING_HELD;
    if (!is_in_the_way || event->unit.kind != REF_UNIT ||
        side_of(board, event->target) != other_side(side) ||
        unit_spotted(board, event->target.index)) {
        return;
    }
    if (board->phase == PHASE_SET_UP) {
        event->reason = REASON_NO_ROOM;
        event->target = (struct ref){0};
        event->limit = 0;
        event->distance = event->kind == EVENT_MOVE ? event->distance : 0;
        return;
    }
    int32_t stand = unit_nearest_stand(board, event->target.index,
                                       board->units[event->unit.index].at);
    contacts_show(turn, side, (struct index_list){&stand, stand != NONE});
}

bool witness_prepare(struct turn *turn, struct event *event)
{
    const enum hearing hearing = HEARINGS[event->kind];
    if (hearing == HEARD_BY_OWN_SIDE) {
        witness_obstacle(turn, event);
    }
    if (hearing == HEARD_AS_FIGHT) {
        contacts_show_fighter(turn, event->unit.index);
    }
    if (hearing == HEARD_AS_FIGHT && event->target.kind == REF_UNIT) {
        contacts_show_fighter(turn, event->target.index);
    }
    return hearing != HEARD_BY_NOBODY;
}

static bool has_open_rolls(const struct turn *turn, const struct event *event)
{
    for (int32_t i = 0; i < event->roll_count; i++) {
        if (turn->vigil->rolls.items[event->first_roll + i].number > 0) {
            return true;
        }
    }
    return false;
}

static void chronicle_note(struct turn *turn, int32_t knower,
                           struct chronicle_entry entry)
{
    struct chronicle *chronicle = &turn->vigil->chronicles[knower];
    *ARENA_PUSH(turn->arena, chronicle->entries, chronicle->count) = entry;
}

static void chronicle_add(struct turn *turn, int32_t knower,
                          const struct event *version)
{
    chronicle_note(
        turn, knower,
        (struct chronicle_entry){NONE, version->audience != NONE,
                                 arena_copy(turn->arena, version, 1, sizeof *version)});
}

/* The umpire's story has the sightings, but each move only once. */
void witness_tell(struct turn *turn, int32_t knower, struct event event)
{
    if (knower != KNOWER_PUBLIC && event.kind != EVENT_SEEN_MOVING) {
        turn_tell_side(turn, knower, event);
        return;
    }
    event.step = turn->step;
    event.audience = knower == KNOWER_PUBLIC ? NONE : knower;
    chronicle_add(turn, knower, &event);
}

/* A test that changes nothing cannot be seen, and that nothing is left of a unit is
 * more than its enemy can know. */
static bool is_visible(const struct event *event)
{
    switch (event->kind) {
    case EVENT_MORALE:
        return !event->passed;
    case EVENT_RALLY:
    case EVENT_DIG_IN:
        return event->passed;
    case EVENT_COUNTER_TEST:
        return event->outcome == REASON_COUNTERED;
    case EVENT_DESTROYED:
        return event->outcome == REASON_BROKEN || event->outcome == REASON_FLED ||
               event->outcome == REASON_LAST_COMPANY;
    default:
        return true;
    }
}

static bool has_in_view(const struct board *board, int32_t knower, struct ref unit)
{
    return unit.kind != REF_UNIT || side_of(board, unit) == knower ||
           contact_of(board, knower, unit)->in_view;
}

static void add_as_seen(struct turn *turn, int32_t knower, struct event event)
{
    const struct board *board = turn->board;
    if (is_visible(&event) && has_in_view(board, knower, event.unit) &&
        has_in_view(board, knower, event.target)) {
        event.at = contact_of(board, knower, event.unit)->stated;
        event.need = 0;
        event.roll_count = 0;
        chronicle_add(turn, knower, &event);
    }
}

static void add_losses_seen(struct turn *turn, int32_t knower, struct ref victim)
{
    const struct losses_seen seen = turn->vigil->losses[knower];
    if (seen.kills > 0) {
        const struct event event = {
            .kind = EVENT_SEEN_HIT,
            .step = turn->step,
            .audience = NONE,
            .unit = victim,
            .at = contact_of(turn->board, knower, victim)->stated,
            .kills = seen.kills,
            .stands = seen.stands,
            .outcome =
                seen.kills == seen.stands ? REASON_STANDS_LOST : REASON_MEN_LOST};
        chronicle_add(turn, knower, &event);
    }
}

/* Fire from out of sight. Those under it know only what it did to them. */
static void add_unseen_volley(struct turn *turn, int32_t knower, struct event event)
{
    if (knower == KNOWER_PUBLIC) {
        return;
    }
    const struct event shelling = {.kind = EVENT_BOMBARDMENT,
                                   .step = event.step,
                                   .audience = knower,
                                   .first_roll = event.first_roll,
                                   .roll_count = event.roll_count,
                                   .unit = event.target,
                                   .at = event.to,
                                   .hits = event.hits,
                                   .kills = event.kills,
                                   .stands = event.stands,
                                   .outcome = event.outcome};
    chronicle_add(turn, knower, &shelling);
}

static void add_for_other(struct turn *turn, int32_t knower, const struct event *event)
{
    switch (HEARINGS[event->kind]) {
    case HEARD_IF_SEEN:
        add_as_seen(turn, knower, *event);
        break;
    case HEARD_AS_VOLLEY:
        add_unseen_volley(turn, knower, *event);
        break;
    case HEARD_AS_HARM:
        add_losses_seen(turn, knower, event->unit);
        break;
    default:
        if (event->kind == EVENT_SMOKE) {
            chronicle_add(turn, knower,
                          &(struct event){.kind = EVENT_SMOKE_SEEN,
                                          .step = event->step,
                                          .audience = NONE,
                                          .at = event->to});
        }
    }
}

void witness_event(struct turn *turn, const struct event *event)
{
    const struct board *board = turn->board;
    const int32_t index = (int32_t)(event - turn->events.items);
    if (event->audience != NONE) {
        chronicle_note(turn, event->audience,
                       (struct chronicle_entry){index, true, NULL});
        return;
    }
    const enum hearing hearing = HEARINGS[event->kind];
    const int32_t owner =
        side_of(board, event->unit.kind != REF_NOTHING ? event->unit : event->side);
    const bool is_common = hearing == HEARD_BY_ALL || hearing == HEARD_AS_FIGHT ||
                           (hearing == HEARD_AS_VOLLEY && has_open_rolls(turn, event));
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        if (!is_common && knower != owner) {
            add_for_other(turn, knower, event);
        } else if (event->kind == EVENT_BOMBARDMENT ||
                   (event->kind == EVENT_TANK_TERROR && knower != owner)) {
            /* Its dice would count the guns, and its need would rate the troops. */
            struct event version = *event;
            version.dice = version.need = 0;
            version.audience = is_common ? NONE : owner;
            chronicle_add(turn, knower, &version);
        } else {
            chronicle_note(turn, knower,
                           (struct chronicle_entry){index, !is_common, NULL});
        }
        turn->vigil->losses[knower] = (struct losses_seen){0};
    }
}

/* Which verbs each thing is offered, before any order of this turn. */
#include "daemon/report/pages/verbs.h"
#include "daemon/report/sections/choices.h"
#include "rules/combat/shelling.h"
#include "rules/engine/check.h"
#include "rules/model/unit.h"
#include "rules/movement/force_march.h"
#include "rules/set_up/set_up.h"
#include "rules/turn/hidden.h"
#include "rules/turn/transport.h"
#include "rules/weapons/smoke.h"

static bool commands(const struct board *board, uint32_t commanded, int32_t unit)
{
    return (commanded >> (uint32_t)board->units[unit].profile->seat & 1U) != 0 &&
           board->units[unit].presence != PRESENCE_UNKNOWN;
}

/* An order that needs nothing more is offered to each unit that it would be taken for.
 */
static void offer_if_accepted(struct arena *arena, const struct view *view,
                              uint32_t commanded, uint32_t verb, struct offers *offers)
{
    const struct board *board = &view->game.board;
    struct order_list orders = {0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (commands(board, commanded, unit)) {
            *ARENA_PUSH(arena, orders.items, orders.count) =
                pad_verb_order(view, pad_verb_numbered(verb), unit_ref(unit));
            orders.items[orders.count - 1].subject = unit_ref(unit);
        }
    }
    struct arena *scratch = arena_new();
    const struct outlook *outlooks = orders_check(scratch, view, orders);
    for (int32_t i = 0; i < orders.count; i++) {
        if (outlooks[i].refusal.reason == REASON_NONE) {
            offers->units[orders.items[i].subject.index] |= UINT64_C(1) << verb;
        }
    }
    arena_free(scratch);
}

/* What infantry could get into. */
static uint64_t shelter_verbs(const struct board *board, int32_t side)
{
    uint64_t verbs = 0;
    for (int32_t i = 0; i < board->terrain_count; i++) {
        if (board->terrain[i].kind == TERRAIN_BUILDING &&
            combat_of(board)->storms_buildings) {
            verbs |= verbs_for(ORDER_ENTER);
        }
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (board->units[i].side == side && unit_on_table(board, i) &&
            unit_is_carrier(board, i)) {
            verbs |= verbs_for(ORDER_MOUNT);
        }
    }
    return verbs;
}

static uint64_t move_verbs(const struct board *board, int32_t unit)
{
    if (unit_speed(board, unit) == 0 || board->units[unit].garrison != NONE) {
        return 0;
    }
    const bool may_march = force_march_refusal(board, unit).reason == REASON_NONE;
    return verbs_for(ORDER_MOVE) | verbs_for(ORDER_RUN) |
           (may_march ? verbs_for(ORDER_FORCE_MARCH) : 0);
}

static uint64_t smoke_verbs(const struct board *board, int32_t unit)
{
    return smoke_refusal(board, unit).reason == REASON_NONE ? verbs_for(ORDER_SMOKE)
                                                            : 0;
}

/* A choice of targets is offered only where the enemy has stands to choose by. */
static bool is_pointless(const struct view *view, const struct pad_verb *verb)
{
    const struct board *board = &view->game.board;
    if (verb->kind != ORDER_PREFER && verb->kind != ORDER_PREFER_ANY) {
        return false;
    }
    uint32_t classes = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        FOR_EACH_STAND (stand, board, unit) {
            const enum stand_class class =
                stand_type_of(board, &board->stands[stand])->class;
            classes |= board->units[unit].side != view->side ? 1U << class : 0;
        }
    }
    const bool all_alike = (classes & (classes - 1)) == 0;
    return all_alike || (verb->kind == ORDER_PREFER &&
                         (classes >> (uint32_t)verb->choice & 1U) == 0);
}

static void offer_battle(const struct view *view, uint32_t commanded,
                         struct offers *offers)
{
    const struct board *board = &view->game.board;
    const bool charges = combat_of(board)->charges;
    const uint64_t attacks =
        verbs_for(ORDER_FIRE_AT) | verbs_for(charges ? ORDER_CHARGE : ORDER_ASSAULT);
    const uint64_t sequels =
        combat_of(board)->counterattacks &&
                verb_exists(ORDER_AFTER_BREAK_THROUGH_TO, board->revision)
            ? verbs_for(ORDER_AFTER_BREAK_THROUGH_TO)
            : 0;
    const uint64_t shelters = shelter_verbs(board, view->side);
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (!commands(board, commanded, i)) {
            continue;
        }
        if (unit_on_table(board, i)) {
            offers->units[i] |=
                move_verbs(board, i) | attacks | sequels | verbs_for(ORDER_FACE_PLACE) |
                smoke_verbs(board, i) |
                (shelling_refusal(board, i).reason == REASON_NONE
                     ? verbs_for(ORDER_FIRE_AT_PLACE)
                     : 0) |
                (unit_is_class(board, i, CLASS_INFANTRY) ? shelters : 0) |
                (transport_would_take(board, i) ? shelters & verbs_for(ORDER_MOUNT)
                                                : 0);
        } else if (board->units[i].presence == PRESENCE_MOUNTED) {
            offers->units[i] |= verbs_for(ORDER_MOVE) | attacks;
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].side == view->side &&
            board->markers[i].state == MARKER_ON_TABLE &&
            (commanded >> (uint32_t)marker_seat(&view->game, i) & 1U) != 0) {
            const struct ref unit = view->game.secrets.markers[i].unit;
            offers->markers[i] |=
                verbs_for(ORDER_MOVE) | verbs_for(ORDER_HOLD) |
                (unit.kind == REF_UNIT ? attacks | smoke_verbs(board, unit.index) : 0);
        }
    }
}

static uint64_t *offer_of(struct offers *offers, struct ref subject)
{
    switch (subject.kind) {
    case REF_UNIT:
        return &offers->units[subject.index];
    case REF_MARKER:
        return &offers->markers[subject.index];
    case REF_OBJECTIVE:
        return &offers->objectives[subject.index];
    case REF_TERRAIN:
        return &offers->terrain[subject.index];
    default:
        return &offers->side;
    }
}

uint64_t verbs_of_subject(const struct offers *offers, struct ref subject)
{
    struct offers copy = *offers;
    return *offer_of(&copy, subject);
}

/* The verbs that write orders like this one. */
static uint64_t verbs_like(const struct board *board, const struct order *order)
{
    uint64_t verbs = 0;
    const struct pad_verb *verb = NULL;
    for (uint32_t i = 0; (verb = pad_verb_numbered(i)) != NULL; i++) {
        const bool is_like = verb->kind == order->kind &&
                             (verb->kind != ORDER_EDGE ||
                              edge_allowed(board, (enum compass)verb->choice)) &&
                             (verb->kind != ORDER_PLACE_WORKS ||
                              verb->choice == (int32_t)order->works) &&
                             (verb->kind != ORDER_RESERVE ||
                              (verb->takes != NULL) == (order->target_count > 0));
        verbs |= is_like ? UINT64_C(1) << i : 0;
    }
    return verbs;
}

/* Some decisions give one example, where the player may choose another subject. */
static uint64_t others_verbs(const struct board *board, const struct unit *unit,
                             enum decision_kind kind)
{
    const bool waits = unit->presence == PRESENCE_UNPLACED;
    const bool is_lost = unit->presence == PRESENCE_DESTROYED;
    const bool is_eligible = unit->mission.eligible[0] || unit->mission.eligible[1];
    switch (kind) {
    case DECISION_CONVOY:
    case DECISION_HOLD_BACK:
    case DECISION_HOLD_FIGHTERS:
        return waits ? verbs_for(ORDER_DEPLOY) |
                           verbs_like(board, &(struct order){.kind = ORDER_RESERVE})
                     : 0;
    case DECISION_REDEPLOY:
        return is_eligible && !is_lost ? verbs_for(ORDER_REDEPLOY) : 0;
    case DECISION_RESTORE:
        return is_eligible && is_lost ? verbs_for(ORDER_RESTORE) : 0;
    default:
        return 0;
    }
}

static void offer_others(const struct board *board, uint32_t commanded,
                         enum decision_kind kind, struct offers *offers)
{
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (commands(board, commanded, i)) {
            offers->units[i] |= others_verbs(board, &board->units[i], kind);
        }
    }
    for (int32_t i = 0; kind == DECISION_SHIFT && i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        if (piece->name != NULL && piece->kind != TERRAIN_ROAD &&
            piece->kind != TERRAIN_WATER) {
            offers->terrain[i] |= verbs_for(ORDER_SHIFT);
        }
    }
}

struct offers verbs_offered(struct arena *arena, const struct view *view,
                            uint32_t commanded)
{
    const struct board *board = &view->game.board;
    const struct decision_list decisions = decisions_of_seats(arena, view, commanded);
    struct offers offers = {ARENA_ARRAY(arena, uint64_t, board->unit_count),
                            ARENA_ARRAY(arena, uint64_t, board->marker_count),
                            ARENA_ARRAY(arena, uint64_t, board->objective_count),
                            ARENA_ARRAY(arena, uint64_t, board->terrain_count),
                            0,
                            decisions};
    for (int32_t i = 0; i < decisions.count; i++) {
        const struct decision *decision = &decisions.items[i];
        *offer_of(&offers, decision->example.subject) |=
            verbs_like(board, &decision->example);
        if (i == 0 || decision->kind != decisions.items[i - 1].kind) {
            offer_others(board, commanded, decision->kind, &offers);
        }
    }
    if (board->phase != PHASE_BATTLE || commanded == 0) {
        return offers;
    }
    struct view planning = *view;
    planning.game.board.to_move = view->side;
    offer_battle(&planning, commanded, &offers);
    const struct pad_verb *verb = NULL;
    for (uint32_t i = 0; (verb = pad_verb_numbered(i)) != NULL; i++) {
        if (verb->takes == NULL && verb->kind != ORDER_EDGE &&
            !is_pointless(view, verb)) {
            offer_if_accepted(arena, &planning, commanded, i, &offers);
        }
    }
    return offers;
}

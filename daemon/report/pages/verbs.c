#include "daemon/report/pages/verbs.h"

#include "daemon/wording/words.h"
#include "rules/combat/shelling.h"
#include "rules/model/unit.h"
#include "rules/engine/check.h"
#include "rules/turn/hidden.h"
#include "rules/weapons/smoke.h"
#include "rules/turn/transport.h"

struct pad_verb {
    const char *name;  /* templates/ has its label as `pad.verb.NAME` */
    const char *takes; /* what the player then picks, or NULL */
    enum order_kind kind;
    int32_t choice; /* the order's formation, compass, class or works */
};

/* A subject's first verb is the one that a tap on the table uses. */
static const struct pad_verb VERBS[] = {
    {"move", "route", ORDER_MOVE, 0},
    {"run", "route", ORDER_RUN, 0},
    {"force-march", "route", ORDER_FORCE_MARCH, 0},
    {"deploy", "place", ORDER_DEPLOY, 0},
    {"redeploy", "place", ORDER_REDEPLOY, 0},
    {"restore", "place", ORDER_RESTORE, 0},
    {"shift", "place", ORDER_SHIFT, 0},
    {"objective", "place", ORDER_PLACE_OBJECTIVE, 0},
    {"fire", "enemies", ORDER_FIRE_AT, 0},
    {"assault", "enemy", ORDER_ASSAULT, 0},
    {"charge", "enemy", ORDER_CHARGE, 0},
    {"smoke", "place", ORDER_SMOKE, 0},
    {"shell", "place", ORDER_FIRE_AT_PLACE, 0},
    {"face", "place", ORDER_FACE_PLACE, 0},
    {"enter", "building", ORDER_ENTER, 0},
    {"mount", "transport", ORDER_MOUNT, 0},
    {"reserve", NULL, ORDER_RESERVE, 0},
    {"by-road", "road", ORDER_RESERVE, 0},
    {"north", NULL, ORDER_EDGE, NORTH},
    {"east", NULL, ORDER_EDGE, EAST},
    {"south", NULL, ORDER_EDGE, SOUTH},
    {"west", NULL, ORDER_EDGE, WEST},
    {"bunker", "place", ORDER_PLACE_WORKS, TERRAIN_BUNKER},
    {"trench", "line", ORDER_PLACE_WORKS, TERRAIN_TRENCH},
    {"sandbags", "line", ORDER_PLACE_WORKS, TERRAIN_SANDBAGS},
    {"wire", "line", ORDER_PLACE_WORKS, TERRAIN_WIRE},
    {"reserves", "reserves", ORDER_RESERVES, 0},
    {"dig-in", NULL, ORDER_DIG_IN, 0},
    {"hold", NULL, ORDER_HOLD, 0},
    {"rally", NULL, ORDER_RALLY, 0},
    {"leave", NULL, ORDER_LEAVE, 0},
    {"break-off", NULL, ORDER_BREAK_OFF, 0},
    {"withdraw", NULL, ORDER_WITHDRAW, 0},
    {"dismount", NULL, ORDER_DISMOUNT, 0},
    {"take-treasure", NULL, ORDER_TAKE_TREASURE, 0},
    {"fire-at-will", NULL, ORDER_FIRE_AT_WILL, 0},
    {"hold-fire", NULL, ORDER_HOLD_FIRE, 0},
    {"overwatch", NULL, ORDER_OVERWATCH, 0},
    {"prefer-tanks", NULL, ORDER_PREFER, CLASS_TANK},
    {"prefer-infantry", NULL, ORDER_PREFER, CLASS_INFANTRY},
    {"prefer-guns", NULL, ORDER_PREFER, CLASS_GUN},
    {"prefer-any", NULL, ORDER_PREFER_ANY, 0},
    {"on-contact-halt", NULL, ORDER_ON_CONTACT_HALT, 0},
    {"press-on", NULL, ORDER_ON_CONTACT_PRESS_ON, 0},
    {"line", NULL, ORDER_FORM, FORMATION_LINE},
    {"column", NULL, ORDER_FORM, FORMATION_COLUMN},
    {"block", NULL, ORDER_FORM, FORMATION_BLOCK},
    {"square", NULL, ORDER_FORM, FORMATION_SQUARE},
    {"when-break-off", NULL, ORDER_WHEN_BREAK_OFF, 0},
    {"when-counter", NULL, ORDER_WHEN_COUNTER, 0},
    {"break-through", NULL, ORDER_AFTER_BREAK_THROUGH, 0},
    {"break-through-to", "enemy", ORDER_AFTER_BREAK_THROUGH_TO, 0},
    {"consolidate", NULL, ORDER_AFTER_CONSOLIDATE, 0},
};

_Static_assert(COUNT_OF(VERBS) <= 64, "a set of verbs is 64 bits");

static const char *choice_word(const struct pad_verb *verb)
{
    switch (verb->kind) {
    case ORDER_EDGE:
        return compass_name((enum compass)verb->choice);
    case ORDER_FORM:
        return formation_words[verb->choice];
    case ORDER_PREFER:
        return stand_class_words[verb->choice];
    case ORDER_PLACE_WORKS:
        return terrain_kind_words[verb->choice];
    default:
        return verb->kind == ORDER_RESERVE && verb->takes != NULL ? "by" : NULL;
    }
}

json_t *verbs_json(const struct wording *wording)
{
    json_t *verbs = json_array();
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        const struct pad_verb *verb = &VERBS[i];
        const struct verb *row = verb_of(verb->kind);
        json_array_append_new(
            verbs,
            json_pack("{ss ss? so? ss ss}", "name", verb->name, "takes", verb->takes,
                      "slot", row->slot == SLOT_WORKS ? NULL : json_integer(row->slot),
                      "opening", row->opening, "words",
                      words_joined(wording, row->words, " ", choice_word(verb))));
    }
    return verbs;
}

uint64_t verbs_for(enum order_kind kind)
{
    uint64_t verbs = 0;
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        verbs |= VERBS[i].kind == kind ? UINT64_C(1) << i : 0;
    }
    return verbs;
}

static bool commands(const struct board *board, uint32_t commanded, int32_t unit)
{
    return (commanded >> (uint32_t)board->units[unit].profile->seat & 1U) != 0 &&
           board->units[unit].presence != PRESENCE_UNKNOWN;
}

/* An order that needs nothing more is offered to each unit that it would be taken for.
 */
static void offer_if_accepted(struct arena *arena, const struct view *view,
                              uint32_t commanded, size_t verb, struct offers *offers)
{
    const struct board *board = &view->game.board;
    struct order_list orders = {0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (commands(board, commanded, unit)) {
            *ARENA_PUSH(arena, orders.items, orders.count) =
                (struct order){.kind = VERBS[verb].kind,
                               .seat = board->units[unit].profile->seat,
                               .subject = unit_ref(unit),
                               .class = VERBS[verb].kind == ORDER_PREFER
                                            ? (enum stand_class)VERBS[verb].choice
                                            : CLASS_INFANTRY,
                               .formation = (enum formation)VERBS[verb].choice};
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
    const uint64_t moves =
        verbs_for(ORDER_MOVE) | verbs_for(ORDER_RUN) | verbs_for(ORDER_FORCE_MARCH);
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
                moves | attacks | sequels | verbs_for(ORDER_FACE_PLACE) |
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

/* The verbs that write orders like this one. */
static uint64_t verbs_like(const struct order *order)
{
    uint64_t verbs = 0;
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        const struct pad_verb *verb = &VERBS[i];
        const bool is_like = verb->kind == order->kind &&
                             (verb->kind != ORDER_PLACE_WORKS ||
                              verb->choice == (int32_t)order->works) &&
                             (verb->kind != ORDER_RESERVE ||
                              (verb->takes != NULL) == (order->target_count > 0));
        verbs |= is_like ? UINT64_C(1) << i : 0;
    }
    return verbs;
}

/* Some decisions give one example, where the player may choose another subject. */
static uint64_t others_verbs(const struct unit *unit, enum decision_kind kind)
{
    const bool waits = unit->presence == PRESENCE_UNPLACED;
    const bool is_lost = unit->presence == PRESENCE_DESTROYED;
    const bool is_eligible = unit->mission.eligible[0] || unit->mission.eligible[1];
    switch (kind) {
    case DECISION_HOLD_BACK:
    case DECISION_HOLD_FIGHTERS:
        return waits ? verbs_for(ORDER_DEPLOY) |
                           verbs_like(&(struct order){.kind = ORDER_RESERVE})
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
            offers->units[i] |= others_verbs(&board->units[i], kind);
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
                            uint32_t commanded, struct decision_list decisions)
{
    const struct board *board = &view->game.board;
    struct offers offers = {ARENA_ARRAY(arena, uint64_t, board->unit_count),
                            ARENA_ARRAY(arena, uint64_t, board->marker_count),
                            ARENA_ARRAY(arena, uint64_t, board->objective_count),
                            ARENA_ARRAY(arena, uint64_t, board->terrain_count), 0};
    for (int32_t i = 0; i < decisions.count; i++) {
        const struct decision *decision = &decisions.items[i];
        *offer_of(&offers, decision->example.subject) |= verbs_like(&decision->example);
        if (i == 0 || decision->kind != decisions.items[i - 1].kind) {
            offer_others(board, commanded, decision->kind, &offers);
        }
    }
    if (board->phase != PHASE_BATTLE) {
        return offers;
    }
    offer_battle(view, commanded, &offers);
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        if (VERBS[i].takes == NULL && VERBS[i].kind != ORDER_EDGE &&
            !is_pointless(view, &VERBS[i])) {
            offer_if_accepted(arena, view, commanded, i, &offers);
        }
    }
    return offers;
}

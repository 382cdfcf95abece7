/* What one subject may do beside the orders so far. Each answer is a trial of an order.
 */
#include "daemon/report/pages/page.h"
#include "daemon/report/sections/odds.h"
#include "daemon/wording/words.h"
#include "rules/advice/order_ways.h"
#include "rules/model/scratch_dice.h"
#include "rules/model/unit.h"
#include "rules/turn/hidden.h"

/* The page asks at every tap, so it gets fewer trials than a mail's `odds`. */
enum { MOST_OPTIONS = 10, TRIALS = 400, TRIALS_WORK = 80000 };

struct inquiry {
    const struct wording *wording;
    const struct view *view; /* with its side to move */
    const struct board *board;
    struct order_list pending;
    struct ref subject;
    struct ref unit;    /* the subject, or what it hides */
    struct turn trial;  /* of the pending orders */
    struct point start; /* where it will be once they have moved it */
    bool is_on_table;
};

static bool concerns(const struct inquiry *inquiry, const struct order *order)
{
    return ref_equals(order->subject, inquiry->subject) ||
           ref_equals(order->subject, inquiry->unit);
}

/* Another unit's move or fire cannot forbid an order, so the trial leaves them out. */
static struct outlook tried(const struct inquiry *inquiry, struct order order)
{
    struct arena *arena = inquiry->wording->arena;
    struct order_list orders = {0};
    for (int32_t i = 0; i < inquiry->pending.count; i++) {
        const struct order *other = &inquiry->pending.items[i];
        const enum slot slot = order_slot(other->kind);
        if (!orders_clash(other, &order) &&
            (concerns(inquiry, other) || (slot != SLOT_MOVE && slot != SLOT_FIRE))) {
            *ARENA_PUSH(arena, orders.items, orders.count) = *other;
        }
    }
    *ARENA_PUSH(arena, orders.items, orders.count) = order;
    return orders_check(arena, inquiry->view, orders)[orders.count - 1];
}

static struct order order_of(const struct inquiry *inquiry, const struct pad_verb *verb,
                             struct ref target)
{
    struct order order = pad_verb_order(inquiry->view, verb, inquiry->subject);
    if (target.kind != REF_NOTHING) {
        order_add_target(inquiry->wording->arena, &order, target);
        order_normalise(inquiry->view, &order);
    }
    return order;
}

static bool stands_on(const struct board *board, struct ref piece)
{
    return (piece.kind == REF_UNIT && unit_on_table(board, piece.index)) ||
           (piece.kind == REF_MARKER &&
            board->markers[piece.index].state == MARKER_ON_TABLE);
}

struct nearest {
    struct ref refs[MOST_OPTIONS + 1];
    int32_t distances[MOST_OPTIONS + 1];
    int32_t count;
};

static void consider(struct nearest *nearest, struct ref ref, int32_t distance)
{
    int32_t slot = nearest->count;
    for (; slot > 0 && nearest->distances[slot - 1] > distance; slot--) {
        nearest->refs[slot] = nearest->refs[slot - 1];
        nearest->distances[slot] = nearest->distances[slot - 1];
    }
    nearest->refs[slot] = ref;
    nearest->distances[slot] = distance;
    nearest->count = lesser(nearest->count + 1, MOST_OPTIONS);
}

/* The nearest things of the kind that a verb takes. */
static struct nearest candidates(const struct inquiry *inquiry, const char *takes)
{
    const struct board *board = inquiry->board;
    const bool wants_enemy = string_starts_with(takes, "enem");
    struct nearest nearest = {.count = 0};
    for (int32_t i = 0; i < board->unit_count + board->marker_count; i++) {
        const struct ref piece = i < board->unit_count
                                     ? unit_ref(i)
                                     : ref_to(REF_MARKER, i - board->unit_count);
        if (stands_on(board, piece) &&
            (subject_side(board, piece) != inquiry->view->side
                 ? wants_enemy
                 : string_equals(takes, "transport") && piece.kind == REF_UNIT &&
                       unit_is_carrier(board, i))) {
            consider(&nearest, piece,
                     distance_between(inquiry->start, subject_place(board, piece)));
        }
    }
    for (int32_t i = 0; string_equals(takes, "building") && i < board->terrain_count;
         i++) {
        const struct terrain *piece = &board->terrain[i];
        if (piece->kind == TERRAIN_BUILDING && piece->name != NULL) {
            consider(&nearest, ref_to(REF_TERRAIN, i),
                     distance_between(inquiry->start, shape_centre(piece->outline)));
        }
    }
    return nearest;
}

static bool is_welcome(enum reason outcome)
{
    static const enum reason WELCOME[] = {
        REASON_TARGET_HURT,      REASON_TARGET_PINNED,  REASON_TARGET_DISORDERED,
        REASON_TARGET_DESTROYED, REASON_MARKER_SPOTTED, REASON_ATTACK_WON,
        REASON_MELEE_WON,        REASON_BUILDING_TAKEN, REASON_ENEMY_DRIVEN_OFF,
        REASON_DEFENDER_BROKE};
    for (size_t i = 0; i < COUNT_OF(WELCOME); i++) {
        if (outcome == WELCOME[i]) {
            return true;
        }
    }
    return false;
}

/* Adds the odds of an attack to its option, or says why it would not go in. */
static struct verdict add_odds(const struct inquiry *inquiry, struct order attack,
                               json_t *option)
{
    const struct wording *wording = inquiry->wording;
    const struct report_draft draft = {wording, inquiry->view, inquiry->board, NULL,
                                       NULL};
    struct guide guide = guide_begin(wording->arena, inquiry->view);
    const struct order_list orders = guide_attack(&guide, inquiry->pending, &attack);
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    const struct estimate estimate = estimate_attack(
        inquiry->view, orders, &attack, &dice,
        greater(TRIALS / 8, lesser(TRIALS, TRIALS_WORK / inquiry->board->stand_count)));
    json_t *chances = json_array();
    int32_t welcome = 0;
    for (int32_t i = 0; i < estimate.chance_count; i++) {
        const struct chance chance = estimate.chances[i];
        welcome += is_welcome(chance.outcome) ? chance.per_mille : 0;
        json_array_append_new(
            chances,
            json_pack(
                "[oo]",
                words_json(wording->arena, say_chance(&draft, chance.per_mille)),
                words_json(wording->arena,
                           say_word(wording, "odds", reason_name(chance.outcome)))));
    }
    member_set(option, "chances", chances);
    member_set(option, "odds", words_json(wording->arena, say_chance(&draft, welcome)));
    return estimate.refusal;
}

/* Lists what the verb could name. If that is nothing, says why not the nearest. */
static struct verdict add_options(const struct inquiry *inquiry,
                                  const struct pad_verb *verb, json_t *options)
{
    const struct nearest nearest = candidates(inquiry, verb->takes);
    const bool attacks =
        verb->kind == ORDER_FIRE_AT || order_slot(verb->kind) == SLOT_ASSAULT;
    struct verdict first = {0};
    for (int32_t i = 0; i < nearest.count; i++) {
        const struct order order = order_of(inquiry, verb, nearest.refs[i]);
        json_t *option = json_pack(
            "{ss}", "id", subject_id(inquiry->wording->arena, nearest.refs[i]));
        struct verdict refusal = tried(inquiry, order).refusal;
        if (refusal.reason == REASON_NONE && attacks) {
            refusal = add_odds(inquiry, order, option);
        }
        if (refusal.reason == REASON_NONE) {
            json_array_append(options, option);
        }
        json_decref(option);
        first = i == 0 ? refusal : first;
    }
    return json_array_size(options) > 0 ? verdict_of(REASON_NONE) : first;
}

/* Sets `options` and `refusals`, by verb. */
static void add_verbs(const struct inquiry *inquiry, uint64_t verbs, json_t *prospect)
{
    const struct wording *wording = inquiry->wording;
    json_t *options = json_object();
    json_t *refusals = json_object();
    const struct pad_verb *verb = NULL;
    for (uint32_t i = 0; (verb = pad_verb_numbered(i)) != NULL; i++) {
        if ((verbs >> i & 1U) == 0) {
            continue;
        }
        struct order order = order_of(inquiry, verb, ref_to(REF_NOTHING, 0));
        struct verdict refusal = {0};
        if (order_travels(verb->kind) && inquiry->is_on_table) {
            const struct point here = subject_place(
                stands_on(inquiry->board, inquiry->subject) ? inquiry->board
                                                            : inquiry->trial.board,
                inquiry->subject);
            order.places = (struct path){&here, 1};
            refusal = tried(inquiry, order).refusal;
        } else if (verb->takes == NULL || order_travels(verb->kind)) {
            refusal = tried(inquiry, order).refusal;
        } else if (order.places.count == 0 && verb->kind != ORDER_RESERVE &&
                   verb->kind != ORDER_RESERVES) {
            member_set(options, verb->name, json_array());
            refusal = add_options(inquiry, verb, json_object_get(options, verb->name));
        }
        if (refusal.reason != REASON_NONE) {
            member_set(refusals, verb->name,
                       words_json(wording->arena,
                                  say_reason(wording, inquiry->board, &refusal)));
        }
    }
    member_set(prospect, "options", options);
    member_set(prospect, "refusals", refusals);
}

static json_t *paths_json(const struct board *board, const struct path *paths,
                          int32_t count)
{
    json_t *all = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(all, path_json(board, paths[i]));
    }
    return all;
}

/* From where it stands, among friends who have made their own moves. */
static void add_reach(const struct inquiry *inquiry, enum order_kind kind,
                      json_t *prospect)
{
    struct arena *arena = inquiry->wording->arena;
    struct order_list orders = {0};
    for (int32_t i = 0; i < inquiry->pending.count; i++) {
        const struct order *order = &inquiry->pending.items[i];
        const enum slot slot = order_slot(order->kind);
        if (!concerns(inquiry, order) || (slot != SLOT_MOVE && slot != SLOT_ASSAULT)) {
            *ARENA_PUSH(arena, orders.items, orders.count) = *order;
        }
    }
    *ARENA_PUSH(arena, orders.items, orders.count) =
        pad_verb_order(inquiry->view, pad_verb_named("hold"), inquiry->subject);
    const struct board *board = orders_try(arena, inquiry->view, orders).board;
    if (stands_on(board, inquiry->subject)) {
        const struct reach reach = reach_of(arena, board, inquiry->subject, kind);
        member_set(prospect, "fans", paths_json(board, reach.fans, reach.fan_count));
        member_set(prospect, "roads", paths_json(board, reach.roads, reach.road_count));
    }
}

static void add_sight(const struct inquiry *inquiry, json_t *prospect)
{
    const bool stays =
        stands_on(inquiry->board, inquiry->subject) &&
        point_equals(inquiry->start, subject_place(inquiry->board, inquiry->subject));
    const struct sight_map map =
        lookout_of(inquiry->wording->arena, inquiry->view, inquiry->subject,
                   stays ? NULL : &inquiry->start)
            .ground;
    if (map.step > 0) {
        member_set(prospect, "sight", sight_map_json(inquiry->board, &map));
    }
}

static void add_ground(const struct inquiry *inquiry, const struct pad_verb *verb,
                       json_t *prospect)
{
    const struct wording *wording = inquiry->wording;
    const struct order order = order_of(inquiry, verb, ref_to(REF_NOTHING, 0));
    const struct place_grid survey =
        placing_survey(wording->arena, inquiry->view, inquiry->pending, &order);
    json_t *ground = survey_json(inquiry->board, &survey);
    if (json_array_size(json_object_get(ground, "runs")) == 1 &&
        survey.refusal.reason != REASON_NONE) {
        member_set(json_object_get(prospect, "refusals"), verb->name,
                   words_json(wording->arena,
                              say_reason(wording, inquiry->board, &survey.refusal)));
    }
    member_set(prospect, "ground", ground);
}

json_t *prospect_json(const struct wording *wording, const struct view *view,
                      const struct report_facts *facts, struct ref subject,
                      const struct pad_verb *verb)
{
    struct arena *arena = wording->arena;
    const struct offers offers =
        verbs_offered(arena, view, seats_commanded(view, facts));
    struct view planning = *view;
    planning.game.board.to_move = view->side;
    struct inquiry inquiry = {.wording = wording,
                              .view = &planning,
                              .board = &planning.game.board,
                              .pending = facts->pending,
                              .subject = subject,
                              .unit = subject};
    uint64_t verbs = verbs_of_subject(&offers, subject);
    if (subject.kind == REF_MARKER &&
        view->game.secrets.markers[subject.index].unit.kind == REF_UNIT) {
        inquiry.unit = view->game.secrets.markers[subject.index].unit;
        verbs |= verbs_of_subject(&offers, inquiry.unit);
    }
    if (verbs == 0) {
        return json_null();
    }
    inquiry.trial = orders_try(arena, &planning, facts->pending);
    const struct board *after = inquiry.trial.board;
    const struct ref piece = stands_on(after, subject) ? subject : inquiry.unit;
    inquiry.is_on_table = stands_on(after, piece);
    json_t *prospect = json_object();
    if (inquiry.is_on_table) {
        inquiry.start = subject_place(after, piece);
        add_sight(&inquiry, prospect);
    }
    add_verbs(&inquiry, verbs, prospect);
    if (verb != NULL && (verbs >> (verb - pad_verb_numbered(0)) & 1U) != 0) {
        if (pad_verb_places(verb)) {
            add_ground(&inquiry, verb, prospect);
        } else if (order_travels(verb->kind)) {
            add_reach(&inquiry, verb->kind, prospect);
        }
    }
    return prospect;
}

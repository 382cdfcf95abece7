#include "daemon/report/pages/verbs.h"

#include <string.h>

#include "daemon/wording/words.h"
#include "rules/engine/check.h"

/* In the order of their buttons. */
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

_Static_assert(COUNT_OF(VERBS) <= MOST_PAD_VERBS, "a set of verbs is 64 bits");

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

const struct pad_verb *pad_verb_numbered(uint32_t number)
{
    return number < COUNT_OF(VERBS) ? &VERBS[number] : NULL;
}

const struct pad_verb *pad_verb_named(const char *name)
{
    for (size_t i = 0; name != NULL && i < COUNT_OF(VERBS); i++) {
        if (string_equals(name, VERBS[i].name)) {
            return &VERBS[i];
        }
    }
    return NULL;
}

struct order pad_verb_order(const struct view *view, const struct pad_verb *verb,
                            struct ref subject)
{
    const struct board *board = &view->game.board;
    struct order order = {.kind = verb->kind,
                          .seat = board->scenario->sides[view->side].first_seat,
                          .subject = subject};
    if (verb->kind == ORDER_EDGE) {
        order.compass = (enum compass)verb->choice;
    } else if (verb->kind == ORDER_FORM) {
        order.formation = (enum formation)verb->choice;
    } else if (verb->kind == ORDER_PREFER) {
        order.class = (enum stand_class)verb->choice;
    } else if (verb->kind == ORDER_PLACE_WORKS) {
        order.works = (enum terrain_kind)verb->choice;
    }
    if (verb->takes != NULL && strstr("route place line", verb->takes) != NULL) {
        static const struct point CORNER[2];
        order.places =
            (struct path){CORNER, string_equals(verb->takes, "line") ? 2 : 1};
    }
    order_normalise(view, &order);
    return order;
}

bool pad_verb_places(const struct pad_verb *verb)
{
    return verb->kind == ORDER_PLACE_WORKS ||
           (order_slot(verb->kind) == SLOT_PLACING && verb->kind != ORDER_RESERVE);
}

/* How many such orders the seat may give, and the length that bounds each. */
static void add_limits(const struct board *board, const struct pad_verb *verb,
                       struct decision_list decisions, json_t *entry)
{
    for (int32_t i = 0; pad_verb_places(verb) && i < decisions.count; i++) {
        const struct decision *decision = &decisions.items[i];
        if (decision->example.kind == verb->kind &&
            (verb->kind != ORDER_PLACE_WORKS ||
             verb->choice == (int32_t)decision->example.works)) {
            member_set(entry, "most", json_integer(decision->count));
            member_set(entry, "limit", length_json(board, decision->limit));
        }
    }
}

static uint64_t all_of(const uint64_t *sets, int32_t count)
{
    uint64_t all = 0;
    for (int32_t i = 0; i < count; i++) {
        all |= sets[i];
    }
    return all;
}

json_t *verbs_json(const struct wording *wording, const struct board *board,
                   const struct offers *offers)
{
    const uint64_t offered = offers->side | all_of(offers->units, board->unit_count) |
                             all_of(offers->markers, board->marker_count) |
                             all_of(offers->objectives, board->objective_count) |
                             all_of(offers->terrain, board->terrain_count);
    json_t *verbs = json_array();
    for (size_t i = 0; i < COUNT_OF(VERBS); i++) {
        const struct pad_verb *verb = &VERBS[i];
        const struct verb *row = verb_of(verb->kind);
        json_t *entry = json_null();
        if ((offered >> i & 1U) != 0) {
            entry = json_pack(
                "{ss so ss* so* ss* ss}", "name", verb->name, "label",
                words_json(wording->arena, say_word(wording, "pad.verb", verb->name)),
                "takes", verb->takes, "slot",
                row->slot == SLOT_WORKS ? NULL : json_integer(row->slot), "opening",
                *row->opening != '\0' ? row->opening : NULL, "words",
                words_joined(wording, row->words, " ", choice_word(verb)));
            if (pad_verb_places(verb)) {
                member_set(entry, "isPlacing", json_true());
            }
            add_limits(board, verb, offers->decisions, entry);
        }
        json_array_append_new(verbs, entry);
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

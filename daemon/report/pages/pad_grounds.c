/* The ground on which the pad's subjects may be placed, for each edge that the side may
 * choose. Things that the rules treat alike share one survey. */
#include "daemon/report/pages/page.h"
#include "rules/model/fog.h"
#include "rules/model/unit.h"
#include "rules/set_up/set_up.h"

/* Past these, the pad shades nothing and leaves the place to the referee. */
enum { MOST_SURVEYS = 32 };

struct surveyor {
    struct arena *arena;
    const struct view *view;
    struct order *edges; /* the orders that choose them */
    int32_t edge_count;
    json_t *grounds;
    json_t *known; /* by likeness: the number of a ground for each edge */
};

static const char *likeness(const struct surveyor *surveyor, const struct order *order)
{
    const struct game *game = &surveyor->view->game;
    const struct board *board = &game->board;
    if (order->kind != ORDER_DEPLOY) {
        return string_format(surveyor->arena, "%d %d %d", order->kind,
                             order->subject.index, order->places.count);
    }
    const struct ref unit = order->subject.kind == REF_MARKER
                                ? game->secrets.markers[order->subject.index].unit
                                : order->subject;
    const bool is_dummy = unit.kind == REF_NOTHING;
    return string_format(surveyor->arena, "deploy %d %d %d %d %d", order->subject.kind,
                         !is_dummy && unit_sets_up_hiding(board, unit.index),
                         order->seat,
                         is_dummy || unit_is_class(board, unit.index, CLASS_INFANTRY),
                         is_dummy ? 0 : (int)board->units[unit.index].profile->entry);
}

static json_t *surveys_of(struct surveyor *surveyor, const struct order *order)
{
    json_t *numbers = json_array();
    for (int32_t i = 0; i < greater(surveyor->edge_count, 1); i++) {
        if (i == 0 || order->kind != ORDER_SHIFT) {
            const struct order_list edge = {
                surveyor->edge_count > 0 ? &surveyor->edges[i] : NULL,
                surveyor->edge_count > 0};
            const struct place_grid survey =
                placing_survey(surveyor->arena, surveyor->view, edge, order);
            json_array_append_new(surveyor->grounds,
                                  survey_json(&surveyor->view->game.board, &survey));
        }
        json_array_append_new(
            numbers, json_integer((json_int_t)json_array_size(surveyor->grounds) - 1));
    }
    return numbers;
}

static void add_subject(struct surveyor *surveyor, struct ref ref, uint64_t verbs,
                        json_t *subject)
{
    const struct pad_verb *verb = NULL;
    for (uint32_t i = 0; (verb = pad_verb_numbered(i)) != NULL; i++) {
        if ((verbs >> i & 1U) == 0 || !pad_verb_places(verb)) {
            continue;
        }
        const struct order order = pad_verb_order(surveyor->view, verb, ref);
        const char *key = likeness(surveyor, &order);
        if (json_object_get(surveyor->known, key) == NULL) {
            if (json_array_size(surveyor->grounds) >= MOST_SURVEYS) {
                continue;
            }
            member_set(surveyor->known, key, surveys_of(surveyor, &order));
        }
        if (json_object_get(subject, "grounds") == NULL) {
            member_set(subject, "grounds", json_object());
        }
        member_set(json_object_get(subject, "grounds"), verb->name,
                   json_incref(json_object_get(surveyor->known, key)));
    }
}

/* The default comes first. */
static json_t *list_edges(struct surveyor *surveyor, const struct offers *offers)
{
    const enum compass usual = surveyor->view->game.board.edges[surveyor->view->side];
    const uint64_t offered = offers->side & verbs_for(ORDER_EDGE);
    json_t *names = json_array();
    for (int pass = 0; pass < 2; pass++) {
        const struct pad_verb *verb = NULL;
        for (uint32_t i = 0; (verb = pad_verb_numbered(i)) != NULL; i++) {
            if ((offered >> i & 1U) != 0 && (verb->choice != (int32_t)usual) == pass) {
                *ARENA_PUSH(surveyor->arena, surveyor->edges, surveyor->edge_count) =
                    pad_verb_order(surveyor->view, verb, ref_to(REF_NOTHING, 0));
                json_array_append_new(names, json_string(verb->name));
            }
        }
    }
    return names;
}

void pad_add_grounds(struct arena *arena, const struct view *view,
                     const struct offers *offers, json_t *data)
{
    struct surveyor surveyor = {
        .arena = arena, .view = view, .grounds = json_array(), .known = json_object()};
    member_set(data, "edges", list_edges(&surveyor, offers));
    const json_t *subjects = json_object_get(data, "subjects");
    for (size_t i = 0; offers->decisions.count > 0 && i < json_array_size(subjects);
         i++) {
        json_t *subject = json_array_get(subjects, i);
        struct ref ref;
        subject_named(&view->game.board,
                      json_string_value(json_object_get(subject, "id")), &ref);
        add_subject(&surveyor, ref, verbs_of_subject(offers, ref), subject);
    }
    json_decref(surveyor.known);
    member_set(data, "grounds", surveyor.grounds);
}

/* What the orders in hand will do, in words. */
#include "daemon/report/sections/advice.h"
#include "daemon/report/sections/report_draft.h"
#include "parser/stored/canonical.h"
#include "rules/model/unit.h"
#include "rules/engine/check.h"

/* An order with an optional part has a second sentence. */
static const char *key_for(const struct wording *wording, const struct order *order,
                           const struct outlook *outlook)
{
    const char *plain = key_of(wording, "will", verb_of(order->kind)->name);
    const bool has_compass = order->compass != COMPASS_NONE;
    switch (order->kind) {
    case ORDER_MOVE:
        return outlook->uncertain ? "will.move-toward" : plain;
    case ORDER_FIRE_AT:
        return order->target_count > 1 ? "will.fire-at-else" : plain;
    case ORDER_LEAVE:
        return has_compass ? "will.leave-by" : plain;
    case ORDER_ASSAULT:
        return has_compass ? "will.assault-side" : plain;
    case ORDER_CHARGE:
        return order->places.count > 0 ? "will.charge-via" : plain;
    case ORDER_WHEN_COUNTER:
        return order->number > 0 ? "will.when-counter-while" : plain;
    case ORDER_AFTER_CONSOLIDATE:
        return order->places.count > 0 ? "will.after-consolidate-to" : plain;
    case ORDER_RESERVE:
        return order->target_count > 0 ? "will.reserve-by" : plain;
    default:
        return plain;
    }
}

static const char *say_targets(const struct report_draft *draft,
                               const struct order *order, int32_t first)
{
    struct text names = text_new(draft->wording->arena);
    for (int32_t i = first; i < order->target_count; i++) {
        text_addf(&names, "%s%s", i > first ? ", " : "",
                  draft_name(draft, order->targets[i]));
    }
    return names.data;
}

static const char *say_end(const struct report_draft *draft, struct path path)
{
    return path.count > 0 ? draft_place(draft, path.points[path.count - 1]) : "";
}

static const char *say_deed(const struct report_draft *draft, const struct order *order,
                            const struct outlook *outlook)
{
    const struct wording *wording = draft->wording;
    const char *distance = draft_length(draft, outlook->distance);
    if (outlook->uncertain) {
        distance = WORDS(draft, "will.up-to", "distance", distance);
    }
    if (order->by_road) {
        distance = WORDS(draft, "will.by-road", "distance", distance);
    }
    return WORDS(
        draft, key_for(wording, order, outlook), "unit",
        draft_piece(draft, order->subject), "distance", distance, "end",
        say_end(draft, outlook->path), "places",
        say_places(wording, draft->board, order->places), "target",
        order->target_count > 0 ? draft_name(draft, order->targets[0]) : "", "targets",
        say_targets(draft, order, 0), "others", say_targets(draft, order, 1), "count",
        draft_number(draft, order->number), "compass",
        order->compass == COMPASS_NONE
            ? ""
            : say_word(wording, "compass", compass_name(order->compass)),
        "formation", say_word(wording, "formation", formation_words[order->formation]),
        "class", say_word(wording, "prey", stand_class_words[order->class]), "works",
        say_word(wording, "terrain", terrain_kind_words[order->works]));
}

static const char *say_outlook(const struct report_draft *draft,
                               const struct order *order, const struct outlook *outlook)
{
    const char *unit = draft_piece(draft, order->subject);
    const char *figure = say_figure(draft->wording, draft->board, outlook->distance);
    if (order_travels(order->kind) && string_equals(figure, "0")) {
        return WORDS(draft, "will.not-move", "unit", unit);
    }
    if (order->kind == ORDER_HOLD && order->subject.kind == REF_UNIT &&
        unit_is(draft->board, order->subject.index,
                STATUS_MASSED | STATUS_FALLING_BACK)) {
        return WORDS(draft, "will.hold-in-vain", "unit", unit);
    }
    const char *more = NULL;
    if (order_travels(order->kind) && outlook->goes_on) {
        more = WORDS(draft, "will.go-on", "place", say_end(draft, order->places));
    } else if (order_slot(order->kind) == SLOT_ASSAULT && outlook->distance > 0) {
        more = WORDS(draft, "will.approach", "distance",
                     draft_length(draft, outlook->distance), "end",
                     say_end(draft, outlook->path));
    }
    if (outlook->distance > 0 && order->subject.kind == REF_UNIT &&
        unit_is(draft->board, order->subject.index, STATUS_DUG_IN)) {
        more = words_joined(draft->wording, WORDS(draft, "will.leave-foxholes"), " ",
                            more);
    }
    return words_joined(draft->wording, say_deed(draft, order, outlook), " ", more);
}

static void add_caution(const struct report_draft *draft, struct item *item,
                        const struct verdict *verdict)
{
    if (verdict->reason != REASON_NONE) {
        const char *caution =
            words_joined(draft->wording,
                         WORDS(draft, "will.caution", "reason",
                               say_reason(draft->wording, draft->board, verdict)),
                         " ", say_fix(draft->wording, draft->board, verdict));
        item->tone = TONE_WARNING;
        item->note = words_joined(draft->wording, item->note, " ", caution);
    }
}

void draft_warn_of_mines(const struct report_draft *draft, struct item *item,
                         struct ref mines)
{
    if (mines.kind != REF_NOTHING) {
        add_caution(draft, item,
                    &(struct verdict){.reason = REASON_MINES_AHEAD, .target = mines});
    }
}

void section_order(const struct report_draft *draft, struct guide *guide,
                   const struct order *order, const struct outlook *outlook)
{
    const bool is_refused = outlook->refusal.reason != REASON_NONE;
    const struct verdict *verdict = is_refused ? &outlook->refusal : &outlook->caution;
    struct item *item =
        document_item(draft->document,
                      is_refused ? WORDS(draft, "will.fail", "order",
                                         canonical_order(draft->wording->arena,
                                                         draft->board->scenario, order))
                                 : say_outlook(draft, order, outlook));
    struct itinerary itinerary = {0};
    if (!is_refused && order_travels(order->kind)) {
        itinerary = itinerary_of(guide, order, outlook);
        item->text = words_joined(draft->wording, item->text, " ",
                                  say_itinerary(draft, &itinerary));
        verdict = itinerary.stop.reason != REASON_NONE ? &itinerary.stop : verdict;
    }
    add_caution(draft, item, verdict);
    if (verdict->reason != REASON_MINES_AHEAD) {
        draft_warn_of_mines(draft, item, itinerary.mines);
    }
}

static void add_seat(const struct report_draft *draft, struct guide *guide,
                     int32_t seat, const struct outlook *outlooks,
                     const struct turn *trial)
{
    const struct order_list pending = draft->facts->pending;
    bool is_begun = false;
    for (int32_t i = 0; i < pending.count; i++) {
        if (pending.items[i].seat != seat) {
            continue;
        }
        if (!is_begun) {
            is_begun = true;
            SUBHEADING(draft, seat == draft->view->seat ? "will.yours" : "will.theirs",
                       "seat", draft_seat(draft, seat));
        }
        section_order(draft, guide, &pending.items[i], &outlooks[i]);
    }
    if (is_begun && seat == draft->view->seat && trial != NULL) {
        section_unbidden(draft, trial);
    }
}

bool section_pending(const struct report_draft *draft)
{
    if (draft->facts->pending.count == 0) {
        return false;
    }
    struct arena *arena = draft->wording->arena;
    const struct order_list pending = draft->facts->pending;
    const struct turn *trial = NULL;
    struct turn tried;
    if (draft->board->phase == PHASE_BATTLE &&
        draft->board->to_move == draft->view->side) {
        tried = orders_try(arena, draft->view, pending);
        trial = &tried;
    }
    const struct outlook *outlooks =
        trial != NULL ? trial->outlooks : orders_check(arena, draft->view, pending);
    struct guide guide = guide_begin(arena, draft->view);
    add_seat(draft, &guide, draft->view->seat, outlooks, trial);
    for (int32_t seat = 0; seat < draft->board->scenario->seat_count; seat++) {
        if (seat != draft->view->seat) {
            add_seat(draft, &guide, seat, outlooks, trial);
        }
    }
    return true;
}

void section_played(const struct report_draft *draft, struct order_list orders)
{
    struct arena *arena = draft->wording->arena;
    const struct scenario *scenario = draft->board->scenario;
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        struct text said = text_new(arena);
        for (int32_t i = 0; i < orders.count; i++) {
            if (orders.items[i].seat == seat) {
                text_addf(&said, "%s\"%s\"", said.length > 0 ? ", " : "",
                          canonical_order(arena, scenario, &orders.items[i]));
            }
        }
        if (said.length > 0) {
            ITEM(draft, seat == draft->view->seat ? "played.yours" : "played.theirs",
                 "seat", draft_seat(draft, seat), "orders", said.data);
        }
    }
    if (orders.count == 0) {
        ITEM(draft, "played.none");
    }
}

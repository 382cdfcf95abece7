/* What units will do without being told: go on with a move or a melee, or stay put. */
#include "daemon/report/sections/report_draft.h"
#include "rules/advice/order_ways.h"
#include "rules/model/unit.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"

enum { MOST_IDLE_NAMED = 30 };

static bool is_in_command(const struct report_draft *draft, int32_t unit)
{
    return draft_commands(draft, draft->board->units[unit].profile->seat);
}

/* A melee ends by itself once the garrison has gone. */
static bool storms(const struct board *board, int32_t unit, struct ref building)
{
    return unit_on_table(board, unit) && unit_is(board, unit, STATUS_MASSED) &&
           ref_equals(board->units[unit].combat.melee_with, building) &&
           target_refusal(board, board->units[unit].side, building).reason ==
               REASON_NONE;
}

void section_melees(const struct report_draft *draft, const struct board *board)
{
    for (int32_t piece = 0; piece < board->terrain_count; piece++) {
        const struct ref building = ref_to(REF_TERRAIN, piece);
        const char **names = NULL;
        int32_t count = 0;
        for (int32_t unit = 0; board->terrain[piece].kind == TERRAIN_BUILDING &&
                               unit < draft->board->unit_count;
             unit++) {
            if (storms(board, unit, building) && is_in_command(draft, unit)) {
                *ARENA_PUSH(draft->wording->arena, names, count) =
                    draft_name(draft, unit_ref(unit));
            }
        }
        if (count > 0) {
            ITEM(draft, "will.storm-on", "units",
                 say_list(draft->wording, names, count), "count",
                 draft_number(draft, count), "target", draft_name(draft, building))
                ->note = WORDS(draft, "will.storm-stop", "unit", names[0]);
        }
    }
}

static bool has_order(const struct conduct *conduct, enum slot slot)
{
    return conduct->orders[slot] != NULL;
}

/* Whether it has an order for this turn, and not just a standing one. */
static bool is_ordered(const struct conduct *conduct)
{
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (has_order(conduct, slot) && slot != SLOT_WHEN && slot != SLOT_AFTER &&
            slot != SLOT_LEAD && slot != SLOT_PREFER && slot != SLOT_CONTACT) {
            return true;
        }
    }
    return false;
}

static enum reason why_it_waits(const struct turn *trial, struct ref piece)
{
    for (int32_t i = 0; i < trial->events.count; i++) {
        const struct event *event = &trial->events.items[i];
        if (event->kind == EVENT_MOVE_WAITS && ref_equals(event->unit, piece)) {
            return event->reason;
        }
    }
    return REASON_NONE;
}

/* For a piece with no new move. `conduct` is its unit's, or blank for a dummy. */
static void add_journey(const struct report_draft *draft, const struct turn *trial,
                        struct ref piece, struct path way,
                        const struct conduct *conduct)
{
    const struct verdict wait = verdict_of(why_it_waits(trial, piece));
    const struct order *fire = conduct->orders[SLOT_FIRE];
    const bool shoots = fire != NULL && order_shoots(fire->kind);
    const char *name = draft_piece(draft, piece);
    const char *place = draft_place(draft, way.points[way.count - 1]);
    if (has_order(conduct, SLOT_ASSAULT) ||
        (shoots && combat_of(draft->board)->one_action)) {
        ITEM(draft, "will.journey-dropped", "unit", name, "place", place);
    } else if (wait.reason != REASON_NONE) {
        ITEM(draft, "will.journey-waits", "unit", name, "place", place, "reason",
             say_reason(draft->wording, draft->board, &wait));
    } else {
        struct item *item =
            ITEM(draft, shoots ? "will.journey-and-fire" : "will.journey", "unit", name,
                 "place", place, "name", draft_name(draft, piece));
        if (piece.kind == REF_UNIT) {
            draft_warn_of_mines(
                draft, item,
                journey_mines(draft->wording->arena, draft->view, piece.index));
        }
    }
}

/* True, having added nothing, if the unit is idle. */
static bool add_unless_idle(const struct report_draft *draft, const struct turn *trial,
                            int32_t unit)
{
    const struct conduct *conduct = &trial->conduct[unit];
    const struct unit_secrets *secrets = &draft->view->game.secrets.units[unit];
    const char *name = draft_name(draft, unit_ref(unit));
    if (unit_is(trial->board, unit, STATUS_MASSED)) {
        return false;
    }
    if (unit_is(draft->board, unit, STATUS_FALLING_BACK)) {
        ITEM(draft, "will.fall-back", "unit", name);
    } else if ((conduct->combat.first_status & STATUS_RE_FORMING) != 0) {
        ITEM(draft, "will.re-form", "unit", name);
    } else if (secrets->journey.places.count > 0 && !has_order(conduct, SLOT_MOVE) &&
               trial->board->units[unit].presence != PRESENCE_MOUNTED) {
        add_journey(draft, trial, unit_ref(unit), secrets->journey.places, conduct);
    } else if (!is_ordered(conduct) && secrets->standing.overwatch) {
        ITEM(draft, "will.overwatch", "unit", name);
    } else {
        return !is_ordered(conduct);
    }
    return false;
}

static void add_markers(const struct report_draft *draft, const struct turn *trial)
{
    static const struct conduct of_a_dummy;
    const struct game *game = &draft->view->game;
    for (int32_t i = 0; i < game->board.marker_count; i++) {
        const struct marker_secrets *secrets = &game->secrets.markers[i];
        if (secrets->journey.places.count > 0 && trial->marker_orders[i] == NULL &&
            draft_commands(draft, marker_seat(game, i))) {
            add_journey(draft, trial, ref_to(REF_MARKER, i), secrets->journey.places,
                        secrets->unit.kind == REF_UNIT
                            ? &trial->conduct[secrets->unit.index]
                            : &of_a_dummy);
        }
    }
}

struct idlers {
    const char **names;
    int32_t count;
};

static void add_idlers(const struct report_draft *draft, struct idlers idlers,
                       const char *named, const char *counted)
{
    if (idlers.count > 0) {
        ITEM(draft, idlers.count > MOST_IDLE_NAMED ? counted : named, "count",
             draft_number(draft, idlers.count), "units",
             say_list(draft->wording, idlers.names, idlers.count));
    }
}

void section_unbidden(const struct report_draft *draft, const struct turn *trial)
{
    struct idlers armed = {0};
    struct idlers unarmed = {0};
    section_melees(draft, trial->board);
    for (int32_t unit = 0; unit < draft->board->unit_count; unit++) {
        if (unit_on_table(draft->board, unit) && is_in_command(draft, unit) &&
            add_unless_idle(draft, trial, unit)) {
            struct idlers *idlers =
                unit_is_armed(draft->board, unit) ? &armed : &unarmed;
            *ARENA_PUSH(draft->wording->arena, idlers->names, idlers->count) =
                draft_name(draft, unit_ref(unit));
        }
    }
    add_markers(draft, trial);
    add_idlers(draft, armed, "will.idle", "will.idle-many");
    add_idlers(draft, unarmed, "will.stay", "will.stay-many");
}

/* Where each unit and marker stands. */
#include "daemon/report/sections/report_draft.h"
#include "daemon/wording/roster.h"
#include "rules/view/numbering.h"
#include "rules/model/unit.h"
#include "rules/weapons/arms.h"
#include "parser/text/text.h"

static const char *with(const struct report_draft *draft, const char *state,
                        const char *more)
{
    return words_joined(draft->wording, state, "; ", more);
}

static const char *say_journey(const struct report_draft *draft,
                               const struct journey *journey)
{
    const struct path places = journey->places;
    return places.count == 0
               ? NULL
               : WORDS(draft, "forces.journey", "place",
                       draft_place(draft, places.points[places.count - 1]));
}

const char *say_standing_orders(const struct report_draft *draft,
                                const struct standing_orders *standing)
{
    const char *said = standing->hold_fire ? WORDS(draft, "forces.holds-fire") : NULL;
    if (standing->overwatch) {
        said = WORDS(draft, "forces.overwatch");
    }
    for (uint32_t class = 0; stand_class_words[class] != NULL; class ++) {
        if ((standing->prefers >> class & 1U) != 0) {
            said =
                with(draft, said,
                     WORDS(draft, "forces.prefers", "class",
                           say_word(draft->wording, "prey", stand_class_words[class])));
        }
    }
    if (standing->presses_on) {
        said = with(draft, said, WORDS(draft, "forces.presses-on"));
    }
    if (standing->break_off) {
        said = with(draft, said, WORDS(draft, "forces.breaks-off"));
    } else if (standing->counter_while > 0) {
        said = with(draft, said,
                    WORDS(draft, "forces.counters", "count",
                          draft_number(draft, standing->counter_while)));
    }
    if (standing->break_through_to.kind != REF_NOTHING) {
        said = with(draft, said,
                    WORDS(draft, "forces.breaks-through-to", "target",
                          draft_name(draft, standing->break_through_to)));
    } else if (standing->break_through) {
        said = with(draft, said, WORDS(draft, "forces.breaks-through"));
    } else if (standing->consolidates) {
        said = with(draft, said,
                    WORDS(draft, "forces.consolidates", "place",
                          draft_place(draft, standing->consolidate_to)));
    }
    if (standing->lead.kind != REF_NOTHING) {
        said = with(
            draft, said,
            WORDS(draft, "forces.lead", "type", draft_name(draft, standing->lead)));
    }
    return said;
}

/* What a status word may name: the unit's marker, transport or building, or the one
 * that it storms. */
static struct ref holder_of(const struct report_draft *draft,
                            const struct roster_entry *entry)
{
    const struct unit *unit = &draft->board->units[entry->unit];
    if (entry->marker != NONE) {
        return ref_to(REF_MARKER, entry->marker);
    }
    if (unit->presence == PRESENCE_MOUNTED) {
        return unit_ref(unit->transport);
    }
    if (unit_is(draft->board, entry->unit, STATUS_MASSED)) {
        return unit->combat.melee_with;
    }
    return ref_to(unit->garrison == NONE ? REF_NOTHING : REF_TERRAIN, unit->garrison);
}

static const char *say_arrival(const struct report_draft *draft, int32_t unit)
{
    const struct unit *it = &draft->board->units[unit];
    const struct unit_profile *profile = it->profile;
    if (it->presence != PRESENCE_RESERVE ||
        (profile->arrives == 0 && profile->entry == COMPASS_NONE)) {
        return NULL;
    }
    const enum compass edge = unit_entry_edge(draft->board, unit);
    return WORDS(draft, profile->arrives > 0 ? "forces.arrives" : "forces.enters",
                 "count", draft_number(draft, profile->arrives), "edge",
                 say_word(draft->wording, "compass", compass_name(edge)));
}

static const char *say_support(const struct report_draft *draft, int32_t unit)
{
    if (!unit_on_table(draft->board, unit)) {
        return NULL;
    }
    const int32_t leader = unit_leader(draft->board, unit);
    const char *said =
        unit_in_square(draft->board, unit) ? WORDS(draft, "forces.in-square") : NULL;
    return leader == NONE || leader == unit
               ? said
               : with(draft, said,
                      WORDS(draft, "forces.led", "unit",
                            draft_name(draft, unit_ref(leader))));
}

static const char *status_key(const struct report_draft *draft, int32_t unit,
                              const char *status)
{
    if (string_equals(status, "mounted") &&
        unit_has_class(draft->board, unit, CLASS_GUN)) {
        return "forces.towed";
    }
    return string_equals(status, "massed") ? "forces.massed"
                                           : key_of(draft->wording, "status", status);
}

static const char *say_state(const struct report_draft *draft,
                             const struct roster_entry *entry)
{
    const struct unit *unit = &draft->board->units[entry->unit];
    const char *state = "";
    for (int32_t i = 0; i < entry->status_count; i++) {
        state = with(draft, state,
                     WORDS(draft, status_key(draft, entry->unit, entry->status[i]),
                           "in", draft_name(draft, holder_of(draft, entry))));
    }
    if (unit_on_table(draft->board, entry->unit) &&
        unit_has_flanks(draft->board, entry->unit)) {
        const char *way = compass_name(compass_nearest(unit->heading));
        const int32_t bearing = bearing_of(unit->heading);
        state =
            with(draft, state,
                 WORDS(draft, bearing % 90 == 0 ? "forces.facing" : "forces.bearing",
                       "degrees", draft_number(draft, bearing), "compass",
                       say_word(draft->wording, "compass", way)));
    }
    state = with(draft, state, say_arrival(draft, entry->unit));
    state = with(draft, state, say_support(draft, entry->unit));
    if (unit->mission.treasures > 0) {
        state = with(draft, state,
                     WORDS(draft, "forces.treasure", "count",
                           draft_number(draft, unit->mission.treasures)));
    }
    if (unit->presence != PRESENCE_DESTROYED && draft->board->phase != PHASE_OVER) {
        const struct unit_secrets *secrets =
            &draft->view->game.secrets.units[entry->unit];
        state = with(draft, state, say_journey(draft, &secrets->journey));
        state = with(draft, state, say_standing_orders(draft, &secrets->standing));
    }
    return state;
}

static const char *say_strength(const struct report_draft *draft, int32_t unit)
{
    const int32_t stands = unit_stands_left(draft->board, unit);
    const int32_t men = unit_men_left(draft->board, unit);
    return WORDS(draft, men > stands ? "forces.stands-and-men" : "forces.stands",
                 "left", draft_number(draft, stands), "full",
                 draft_number(draft, draft->board->units[unit].stand_count), "men",
                 draft_number(draft, men));
}

static void add_unit(const struct report_draft *draft, const struct roster_entry *entry)
{
    const struct unit *unit = &draft->board->units[entry->unit];
    const char *name = unit->profile->name;
    if (draft->board->scenario->sides[unit->side].seat_count > 1) {
        name = WORDS(draft, "forces.of-seat", "unit", name, "seat",
                     draft_seat(draft, unit->profile->seat));
    }
    if (unit->profile->contact > 0 && draft->view->side != NONE) {
        name = WORDS(draft, "forces.was-contact", "unit", name, "contact",
                     name_numbered(draft->wording->arena, CONTACT_LETTER, "",
                                   unit->profile->contact));
    }
    const bool is_placed = entry->has_place && unit->presence != PRESENCE_DESTROYED;
    document_row(draft->document,
                 CELLS(name, is_placed ? draft_place(draft, entry->at) : "-",
                       say_strength(draft, entry->unit), say_state(draft, entry)));
}

static void add_marker(const struct report_draft *draft, int32_t index)
{
    const struct marker *marker = &draft->board->markers[index];
    const struct marker_secrets *secrets = &draft->view->game.secrets.markers[index];
    const char *state = WORDS(draft, "forces.marker");
    if (view_knows_side(draft->view, marker->side)) {
        state = secrets->unit.kind == REF_NOTHING
                    ? WORDS(draft, "forces.dummy")
                    : WORDS(draft, "forces.hides", "unit",
                            draft_name(draft, secrets->unit));
    }
    const bool is_placed = marker->state == MARKER_ON_TABLE;
    document_row(draft->document,
                 CELLS(draft_name(draft, ref_to(REF_MARKER, index)),
                       is_placed ? draft_place(draft, marker->at) : "-", "-",
                       with(draft, state, say_journey(draft, &secrets->journey))));
}

static void add_contact(const struct report_draft *draft,
                        const struct roster_entry *entry)
{
    const struct unit *unit = &draft->board->units[entry->unit];
    const char *state = unit_on_table(draft->board, entry->unit)
                            ? say_state(draft, entry)
                            : WORDS(draft, "contacts.last-seen", "turn",
                                    draft_number(draft, unit->profile->seen));
    document_row(draft->document,
                 CELLS(unit->profile->name, draft_place(draft, entry->at),
                       unit->stand_count > 0 ? draft_stands(draft, entry->unit)
                                             : WORDS(draft, "contacts.gone"),
                       state));
}

static void add_contacts(const struct report_draft *draft, struct roster roster,
                         int32_t side)
{
    bool any = false;
    SUBHEADING(draft, "contacts.heading", "side", draft_side(draft, side));
    for (int32_t i = 0; i < roster.count; i++) {
        if (draft->board->units[roster.entries[i].unit].side != side) {
            continue;
        }
        if (!any) {
            document_table(draft->document,
                           CELLS(WORDS(draft, "column.contact"),
                                 WORDS(draft, "column.at"), WORDS(draft, "column.seen"),
                                 WORDS(draft, "column.state")));
        }
        add_contact(draft, &roster.entries[i]);
        any = true;
    }
    if (!any) {
        PARAGRAPH(draft, "contacts.none");
    }
}

static void add_side(const struct report_draft *draft, struct roster roster,
                     int32_t side)
{
    const struct board *board = draft->board;
    if (view_withholds(draft->view, side)) {
        add_contacts(draft, roster, side);
        return;
    }
    SUBHEADING(draft, side == draft->view->side ? "forces.yours" : "forces.theirs",
               "side", draft_side(draft, side));
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.unit"), WORDS(draft, "column.at"),
                         WORDS(draft, "column.stands"), WORDS(draft, "column.state")));
    for (int32_t i = 0; i < roster.count; i++) {
        if (board->units[roster.entries[i].unit].side == side) {
            add_unit(draft, &roster.entries[i]);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].side == side && board->markers[i].state != MARKER_GONE) {
            add_marker(draft, i);
        }
    }
}

void section_forces(const struct report_draft *draft)
{
    const struct roster roster = roster_of(draft->wording->arena, draft->view);
    const int32_t first = draft->view->side == NONE ? 0 : draft->view->side;
    HEADING(draft, "forces.heading");
    if (view_withholds(draft->view, first)) {
        PARAGRAPH(draft, "contacts.public");
    }
    add_side(draft, roster, first);
    add_side(draft, roster, other_side(first));
    for (int32_t i = 0; i < draft->board->cloud_count; i++) {
        const struct cloud *cloud = &draft->board->clouds[i];
        PARAGRAPH(draft, "forces.smoke", "place", draft_place(draft, cloud->at),
                  "radius",
                  draft_length(draft, board_numbers(draft->board)->smoke_radius));
    }
}

#include "rules/turn/contacts.h"

#include <stdlib.h>

#include "rules/turn/discoveries.h"
#include "rules/turn/lookout.h"
#include "rules/turn/spotter.h"
#include "rules/turn/witness.h"

/* How far a contact's stated place may be from what can be seen of it. */
enum { STATED_SLACK = 3 * INCH };

struct seen_part contact_sight(const struct board *board, int32_t knower, int32_t unit,
                               const struct point *places)
{
    const struct known_stand *known = board->fog->known[knower].stands;
    const int32_t first = board->units[unit].first_stand;
    struct seen_part sight = {0};
    if (!unit_on_table(board, unit)) {
        return sight;
    }
    FOR_EACH_STAND (stand, board, unit) {
        if (known[stand].in_view) {
            sight.stands++;
            sight.at = point_plus(sight.at, places == NULL ? board->stands[stand].at
                                                           : places[stand - first]);
        }
    }
    if (sight.stands > 1) {
        sight.at = (struct point){sight.at.x / sight.stands, sight.at.y / sight.stands};
    }
    return sight;
}

/* The commonest type in view; of two as common, the rulebook's first. */
static int32_t main_type(const struct board *board, const struct known_stand *known,
                         int32_t unit, int32_t *most)
{
    int32_t best = NONE;
    *most = 0;
    FOR_EACH_STAND (stand, board, unit) {
        const int32_t type = board->stands[stand].type;
        int32_t count = 0;
        FOR_EACH_STAND (other, board, unit) {
            count += known[other].in_view && board->stands[other].type == type;
        }
        if (count > *most || (count == *most && count > 0 && type < best)) {
            best = type;
            *most = count;
        }
    }
    return best;
}

/* A move that is seen restates the place itself. */
static bool seems_unmoved(const struct board *board, int32_t knower, int32_t unit,
                          struct seen_part sight)
{
    const struct knowledge *known = &board->fog->known[knower];
    const struct contact *contact = &known->contacts[unit];
    if (contact->number == 0 || point_equals(contact->at, sight.at)) {
        return contact->number > 0;
    }
    if (!contact->in_view && knower != KNOWER_PUBLIC) {
        return false;
    }
    FOR_EACH_STAND (stand, board, unit) {
        if (known->stands[stand].in_view &&
            within(board->stands[stand].at, contact->stated, STATED_SLACK)) {
            return true;
        }
    }
    return false;
}

static void remember(const struct board *board, int32_t knower, int32_t unit,
                     struct seen_part sight)
{
    const struct knowledge *known = &board->fog->known[knower];
    const struct unit *it = &board->units[unit];
    for (int32_t i = it->first_stand; i < it->first_stand + it->stand_count; i++) {
        const struct stand *stand = &board->stands[i];
        known->stands[i] = known->stands[i].in_view && stand->men > 0
                               ? (struct known_stand){true, stand->men, stand->type}
                               : (struct known_stand){0};
    }
    struct contact *contact = &known->contacts[unit];
    const bool is_unmoved = seems_unmoved(board, knower, unit, sight);
    *contact = (struct contact){contact->number, true, board->turn, sight.at,
                                is_unmoved ? contact->stated : sight.at};
}

struct event contact_note(struct turn *turn, int32_t knower, int32_t unit,
                          struct seen_part sight)
{
    const struct board *board = turn->board;
    struct knowledge *known = &board->fog->known[knower];
    struct contact *contact = &known->contacts[unit];
    int32_t alike = 0;
    struct event event = {
        .kind = EVENT_SIGHTED,
        .unit = unit_ref(unit),
        .stands = sight.stands,
        .stand_type =
            ref_to(REF_STAND_TYPE, main_type(board, known->stands, unit, &alike)),
        .outcome = contact->in_view ? REASON_MORE_SEEN : REASON_SEEN_AGAIN};
    remember(board, knower, unit, sight);
    event.count = alike;
    event.at = contact->stated;
    if (contact->number == 0) {
        contact->number = ++known->contact_count;
        event.outcome =
            alike == sight.stands ? REASON_NEW_CONTACT : REASON_NEW_MIXED_CONTACT;
    }
    return event;
}

static int32_t stands_remembered(const struct board *board, int32_t knower,
                                 int32_t unit)
{
    const struct unit *it = &board->units[unit];
    const struct known_stand *known =
        &board->fog->known[knower].stands[it->first_stand];
    int32_t count = 0;
    for (int32_t i = 0; i < it->stand_count; i++) {
        count += known[i].men > 0;
    }
    return count;
}

/* Its mark keeps the stands that were not seen to fall. */
static void lose_sight(struct turn *turn, int32_t knower, int32_t unit)
{
    const struct board *board = turn->board;
    const struct unit *it = &board->units[unit];
    struct knowledge *known = &board->fog->known[knower];
    for (int32_t i = it->first_stand; i < it->first_stand + it->stand_count; i++) {
        const bool fell = known->stands[i].in_view && board->stands[i].men == 0;
        known->stands[i] = fell ? (struct known_stand){0} : known->stands[i];
        known->stands[i].in_view = false;
    }
    known->contacts[unit].in_view = false;
    const bool is_gone = stands_remembered(board, knower, unit) == 0;
    /* The public loses a unit whenever it or its watcher takes cover, which is no news.
     */
    if (is_gone || knower != KNOWER_PUBLIC) {
        witness_tell(
            turn, knower,
            (struct event){.kind = EVENT_LOST_SIGHT,
                           .unit = unit_ref(unit),
                           .at = known->contacts[unit].stated,
                           .outcome = is_gone ? REASON_SEEN_DESTROYED : REASON_NONE});
    }
}

struct tidings {
    int32_t unit;
    int32_t number;
    struct seen_part sight;
};

/* Old contacts by number, then new ones by place: never by the enemy's list. */
static int by_telling(const void *a, const void *b)
{
    const struct tidings *first = a;
    const struct tidings *second = b;
    if (first->number != second->number) {
        return first->number < second->number ? -1 : 1;
    }
    const int order = point_order(first->sight.at, second->sight.at);
    return order != 0 ? order : first->unit - second->unit;
}

/* The public follows no move as it is made, but sees where a unit has got to. */
static bool has_moved_in_public(const struct turn *turn, int32_t knower, int32_t unit)
{
    const struct board *board = turn->board;
    if (knower != KNOWER_PUBLIC || !turn->vigil->demeanours[unit].has_walked) {
        return false;
    }
    FOR_EACH_STAND (stand, board, unit) {
        const struct known_stand *known = &board->fog->known[knower].stands[stand];
        if (known->in_view && known->men > 0 &&
            turn->vigil->postures[stand].has_walked) {
            return true;
        }
    }
    return false;
}

/* The public hears only of a unit that is new, or is somewhere new. */
static void tell_sighting(struct turn *turn, int32_t knower, int32_t mover,
                          const struct tidings *news)
{
    const struct contact was = turn->board->fog->known[knower].contacts[news->unit];
    struct event event = contact_note(turn, knower, news->unit, news->sight);
    if (knower == KNOWER_PUBLIC && was.number > 0) {
        if (point_equals(was.stated, event.at)) {
            return;
        }
        event.outcome = REASON_SEEN_AGAIN;
    } else if (knower != KNOWER_PUBLIC && was.number == 0) {
        event.target =
            mover != NONE ? unit_ref(mover) : spotter_of(turn->board, news->unit, NULL);
    }
    witness_tell(turn, knower, event);
}

static void tell_news(struct turn *turn, int32_t knower, int32_t mover,
                      const struct tidings *news)
{
    struct contact *contact = &turn->board->fog->known[knower].contacts[news->unit];
    const struct contact was = *contact;
    if (news->sight.stands == 0) {
        lose_sight(turn, knower, news->unit);
    } else if (was.in_view && has_moved_in_public(turn, knower, news->unit)) {
        remember(turn->board, knower, news->unit, news->sight);
        contact->stated = news->sight.at;
        witness_tell(turn, knower,
                     event_seen_moving(turn->arena, news->unit, was.stated, news->sight,
                                       REASON_NONE));
    } else {
        tell_sighting(turn, knower, mover, news);
    }
    /* Or more of its stands showing would be told as a second move. */
    if (knower == KNOWER_PUBLIC) {
        turn->vigil->demeanours[news->unit].has_walked = false;
    }
}

struct event event_seen_moving(struct arena *arena, int32_t unit, struct point from,
                               struct seen_part to, enum reason outcome)
{
    const struct point ends[] = {from, to.at};
    return (struct event){.kind = EVENT_SEEN_MOVING,
                          .unit = unit_ref(unit),
                          .from = from,
                          .to = to.at,
                          .path = {arena_copy(arena, ends, 2, sizeof *ends), 2},
                          .stands = to.stands,
                          .outcome = outcome};
}

/* `mover` is the unit that sighted them on its way, or NONE. */
static void contacts_update(struct turn *turn, int32_t knower, int32_t mover,
                            struct index_list units)
{
    const struct board *board = turn->board;
    struct tidings *news = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < units.count; i++) {
        const int32_t unit = units.items[i];
        const struct contact *contact = &board->fog->known[knower].contacts[unit];
        const struct seen_part sight = contact_sight(board, knower, unit, NULL);
        if (contact->in_view != (sight.stands > 0) ||
            (contact->in_view &&
             (sight.stands > stands_remembered(board, knower, unit) ||
              has_moved_in_public(turn, knower, unit) ||
              (knower == KNOWER_PUBLIC &&
               !seems_unmoved(board, knower, unit, sight))))) {
            *ARENA_PUSH(turn->arena, news, count) = (struct tidings){
                unit, contact->number > 0 ? contact->number : INT32_MAX, sight};
        } else if (contact->in_view) {
            remember(board, knower, unit, sight);
        }
    }
    if (count > 1) {
        qsort(news, (size_t)count, sizeof *news, by_telling);
    }
    for (int32_t i = 0; i < count; i++) {
        tell_news(turn, knower, mover, &news[i]);
    }
}

void contacts_report(struct turn *turn, int32_t mover, struct index_list units)
{
    contacts_update(turn, turn->board->units[mover].side, mover, units);
}

void contacts_show(struct turn *turn, int32_t knower, struct index_list stands)
{
    const struct board *board = turn->board;
    int32_t unit = NONE;
    for (int32_t i = 0; turn->vigil != NULL && i < stands.count; i++) {
        struct known_stand *known = &board->fog->known[knower].stands[stands.items[i]];
        unit = known->in_view ? unit : board->stands[stands.items[i]].unit;
        known->in_view = true;
    }
    if (unit != NONE) {
        contacts_update(turn, knower, NONE, (struct index_list){&unit, 1});
    }
}

void contacts_show_fighter(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    if (turn->vigil == NULL || !unit_on_table(board, unit)) {
        return;
    }
    int32_t all[LIMIT_UNIT_STANDS];
    struct index_list stands = {all, 0};
    FOR_EACH_STAND (stand, board, unit) {
        all[stands.count++] = stand;
    }
    board->fog->watches[unit].given_away = true;
    contacts_show(turn, other_side(board->units[unit].side), stands);
    contacts_show(turn, KNOWER_PUBLIC, stands);
}

void contacts_give_away(struct turn *turn, int32_t unit)
{
    if (turn->vigil != NULL) {
        turn->board->fog->watches[unit].given_away = true;
        if (lookout_for_more_of(turn, unit)) {
            contacts_update(turn, other_side(turn->board->units[unit].side), NONE,
                            (struct index_list){&unit, 1});
        }
    }
}

static void restate_place(struct turn *turn, int32_t knower, int32_t unit)
{
    const struct board *board = turn->board;
    const struct seen_part sight = contact_sight(board, knower, unit, NULL);
    if (board->units[unit].side != knower && sight.stands > 0) {
        struct contact *contact = &board->fog->known[knower].contacts[unit];
        contact->at = contact->stated = sight.at;
    }
    turn->vigil->demeanours[unit].has_walked = false;
}

void contacts_look(struct turn *turn)
{
    contacts_look_after_placing(turn, NONE);
}

void contacts_look_after_placing(struct turn *turn, int32_t placed)
{
    const struct board *board = turn->board;
    if (turn->vigil == NULL || board->phase != PHASE_BATTLE) {
        return;
    }
    lookout_for_all(turn);
    for (int32_t knower = 0; placed != NONE && knower < KNOWER_COUNT; knower++) {
        restate_place(turn, knower, placed);
    }
    struct index_list units = {ARENA_ARRAY(turn->arena, int32_t, board->unit_count), 0};
    for (int32_t knower = 0; knower < KNOWER_COUNT; knower++) {
        units.count = 0;
        for (int32_t unit = 0; unit < board->unit_count; unit++) {
            if (board->units[unit].side != knower) {
                units.items[units.count++] = unit;
            }
        }
        contacts_update(turn, knower, NONE, units);
    }
}

void contacts_end_turn(struct turn *turn)
{
    if (turn->vigil != NULL && turn->board->phase == PHASE_BATTLE) {
        lookout_roll(turn);
        contacts_look(turn);
        discoveries_look(turn);
    }
    if (turn->vigil != NULL) {
        discoveries_index(turn);
    }
}

void contacts_note_kill(struct turn *turn, int32_t stand)
{
    const struct board *board = turn->board;
    for (int32_t knower = 0; turn->vigil != NULL && knower < KNOWER_COUNT; knower++) {
        struct known_stand *known = &board->fog->known[knower].stands[stand];
        if (known->in_view && unit_on_table(board, board->stands[stand].unit)) {
            known->men = board->stands[stand].men - 1;
            turn->vigil->losses[knower].kills++;
            turn->vigil->losses[knower].stands += known->men == 0;
        }
    }
}

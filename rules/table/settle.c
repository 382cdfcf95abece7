#include "rules/table/settle.h"

#include "rules/model/fog.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"

struct settling settling_for(const struct board *board, struct ref subject,
                             const struct room *room)
{
    const int32_t usual = board_numbers(board)->keep_off;
    const bool flies = subject_flies(board, subject);
    struct settling settling = {
        .board = board,
        .subject = subject,
        .room = *room,
        .flies = flies,
        .shuns_all = room->keep_off > usual,

        /* Over a building, a flyer would be among its garrison. */
        .barred = flies ? KIND_BIT(TERRAIN_BUILDING) : KINDS_IMPASSABLE,
        .barriers = flies ? 0 : KINDS_IMPASSABLE};
    settling.room.keep_off =
        room->keep_off == 0 ? usual : greater(STAND_SPACING, room->keep_off);
    settling.marker_keep_off = greater(usual, settling.room.keep_off);
    return settling;
}

bool settling_heeds(const struct settling *settling, int32_t stand)
{
    const struct board *board = settling->board;
    return (settling->shuns_all && stand_spotted(board, stand)) ||
           stand_blocks(board, stand, settling->flies) ||
           ref_equals(settling->bound_for, unit_ref(board->stands[stand].unit));
}

int32_t settling_keep_off(const struct settling *settling, int32_t stand)
{
    return settling->shuns_all && !stand_spotted(settling->board, stand)
               ? board_numbers(settling->board)->keep_off
               : settling->room.keep_off;
}

bool settling_heeds_markers(const struct settling *settling)
{
    return settling->shuns_all || !settling->flies ||
           !board_has(settling->board, GATE_ONLY_FIGHTERS_BLOCK);
}

/* Whether `at` is nearer than `limit` to `other`, and not merely as near as before. */
static bool crowds(struct point at, const struct point *start, struct point other,
                   int32_t limit)
{
    const int64_t squared = distance_squared(at, other);
    return squared < (int64_t)limit * limit &&
           (start == NULL || squared < distance_squared(*start, other));
}

/* The lowest-numbered stand of a side that is in the way, or NONE. */
static int32_t stand_crowded(const struct settling *settling, int32_t side,
                             struct point at, const struct point *start, int32_t limit)
{
    const struct board *board = settling->board;
    int32_t found = NONE;
    struct sweep sweep = sweep_begin(board, side, box_around(at, limit));
    for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
        if (crowds(at, start, board->stands[i].at, limit) &&
            (found == NONE || i < found) &&
            (crowds(at, start, board->stands[i].at, STAND_SPACING) ||
             (settling_heeds(settling, i) && crowds(at, start, board->stands[i].at,
                                                    settling_keep_off(settling, i)))) &&
            !ref_equals(settling->subject, unit_ref(board->stands[i].unit))) {
            found = i;
        }
    }
    return found;
}

static struct verdict too_near(bool is_enemy, struct ref target, struct point other,
                               struct point at, int32_t limit)
{
    return (struct verdict){.reason = is_enemy ? REASON_ENEMY_NEAR : REASON_OCCUPIED,
                            .target = target,
                            .distance = distance_between(at, other),
                            .limit = limit,
                            .at = at};
}

static struct verdict company_refusal(const struct settling *settling, struct point at,
                                      const struct point *start)
{
    const struct board *board = settling->board;
    const int32_t own_side = subject_side(board, settling->subject);
    for (int32_t enemy = 1; enemy >= 0; enemy--) {
        const int32_t limit = enemy ? settling->room.keep_off : STAND_SPACING;
        const int32_t stand = stand_crowded(
            settling, enemy ? other_side(own_side) : own_side, at, start, limit);
        if (stand != NONE) {
            const bool heeded = enemy && settling_heeds(settling, stand);
            return too_near(heeded, unit_ref(board->stands[stand].unit),
                            board->stands[stand].at, at,
                            heeded ? limit : STAND_SPACING);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        const struct marker *marker = &board->markers[i];
        const bool enemy = marker->side != own_side && settling_heeds_markers(settling);
        const int32_t limit = enemy ? settling->marker_keep_off : STAND_SPACING;
        if (marker->state == MARKER_ON_TABLE && crowds(at, start, marker->at, limit) &&
            !ref_equals(settling->subject, ref_to(REF_MARKER, i))) {
            return too_near(enemy, ref_to(REF_MARKER, i), marker->at, at, limit);
        }
    }
    return (struct verdict){0};
}

struct verdict settling_refusal(const struct settling *settling, struct point at,
                                const struct point *start)
{
    const struct board *board = settling->board;
    uint32_t barred = settling->barred;
    if (!ground_on_table(board, at)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = at};
    }
    if (settling->shunned != 0 &&
        (start == NULL || ground_free_of(board, *start, settling->shunned))) {
        barred |= settling->shunned;
    }
    if (!ground_free_of(board, at, barred)) {
        return (struct verdict){
            .reason = REASON_IMPASSABLE,
            .target = {REF_TERRAIN, ground_piece(board, at, barred)},
            .at = at};
    }
    if (settling->room.allows != NULL &&
        !settling->room.allows(settling->room.context, at)) {
        return (struct verdict){.reason = REASON_OUT_OF_BOUNDS, .at = at};
    }
    return company_refusal(settling, at, start);
}

/* The places given so far. */
struct company {
    const struct settling *settling;
    struct point centre;
    int32_t count;
    struct point places[LIMIT_UNIT_STANDS];
};

/* A stand must be close to one already placed, or the first to the centre, and get
 * there either straight from its start or by following that neighbour. */
static bool is_linked(const struct company *company, int32_t stand, struct point at,
                      bool may_be_apart)
{
    const struct settling *settling = company->settling;
    const struct point *links = company->count > 0 ? company->places : &company->centre;
    const bool straight =
        settling->starts != NULL &&
        ground_avoids(settling->board, settling->starts[stand], at, settling->barriers);
    if (straight && may_be_apart) {
        return true;
    }
    if (!straight && settling->astride_wire &&
        !ground_avoids(settling->board, settling->starts[stand], at,
                       settling->barriers & KIND_BIT(TERRAIN_WIRE))) {
        return false;
    }
    for (int32_t i = greater(1, company->count) - 1; i >= 0; i--) {
        if (within(at, links[i], STAND_COHESION) &&
            (straight ||
             ground_avoids(settling->board, links[i], at, settling->barriers))) {
            return true;
        }
    }
    return false;
}

/* A way that only grazes wire counts as clear of it, but may still end on it. */
static bool steps_onto_wire(const struct settling *settling, const struct point *start,
                            struct point at)
{
    const struct board *board = settling->board;
    return (settling->barriers & KIND_BIT(TERRAIN_WIRE)) != 0 && start != NULL &&
           board_has(board, GATE_WIRE_FOR_EVERY_STAND) &&
           ground_is(board, at, TERRAIN_WIRE) &&
           !ground_is(board, *start, TERRAIN_WIRE);
}

static bool will_do(const struct company *company, int32_t stand, struct point at,
                    bool may_be_apart)
{
    const struct settling *settling = company->settling;
    const struct point *start =
        settling->starts == NULL ? NULL : &settling->starts[stand];
    if (start != NULL && !within(*start, at, settling->allowance)) {
        return false;
    }
    for (int32_t i = company->count - 1; i >= 0; i--) {
        if (crowds(at, NULL, company->places[i], STAND_SPACING)) {
            return false;
        }
    }
    return settling_refusal(settling, at, start).reason == REASON_NONE &&
           !steps_onto_wire(settling, start, at) &&
           is_linked(company, stand, at, may_be_apart);
}

struct search {
    const struct company *company;
    int32_t stand;
    int64_t least; /* squared, from its wish */
    struct point best;
};

static void search_try(struct search *search, struct point at)
{
    const int64_t squared =
        distance_squared(at, search->company->settling->wishes[search->stand]);
    if (squared < search->least && will_do(search->company, search->stand, at, false)) {
        search->least = squared;
        search->best = at;
    }
}

static void search_ring(struct search *search, struct point centre, int32_t radius)
{
    const struct point wish = search->company->settling->wishes[search->stand];
    const int64_t gap = distance_between(centre, wish) - radius;
    for (int32_t mark = 0; mark < DIAL_MARKS && gap * gap < search->least; mark += 2) {
        search_try(search, point_on_dial(centre, radius, mark));
    }
}

/* Looks round the wish, and then beside each stand already placed. */
static bool search_for(const struct company *company, int32_t stand, struct point *at)
{
    const struct point wish = company->settling->wishes[stand];
    const struct point *links = company->count > 0 ? company->places : &company->centre;
    struct search search = {company, stand, INT64_MAX, wish};
    search_try(&search, wish);
    search_ring(&search, wish, INCH / 2);
    search_ring(&search, wish, STAND_SPACING);
    for (int32_t i = greater(1, company->count) - 1; i >= 0 && search.least > 0; i--) {
        search_try(&search, point_toward(links[i], wish, STAND_COHESION));
        search_try(&search, links[i]);
        search_ring(&search, links[i], STAND_INTERVAL);
        search_ring(&search, links[i], STAND_SPACING);
    }
    *at = search.best;
    return search.least != INT64_MAX;
}

/* Whether losses have left gaps between the stands before they move. */
static bool starts_apart(const struct settling *settling, int32_t count)
{
    if (settling->starts == NULL) {
        return false;
    }
    int32_t joined[LIMIT_UNIT_STANDS] = {0};
    bool is_joined[LIMIT_UNIT_STANDS] = {true};
    int32_t joined_count = 1;
    for (int32_t i = 0; i < joined_count; i++) {
        for (int32_t other = 0; other < count; other++) {
            if (!is_joined[other] && within(settling->starts[joined[i]],
                                            settling->starts[other], STAND_COHESION)) {
                is_joined[other] = true;
                joined[joined_count++] = other;
            }
        }
    }
    return joined_count < count;
}

static void sort_from_centre(const struct point *wishes, const struct layout *layout,
                             int32_t *order)
{
    for (int32_t stand = 0; stand < layout->count; stand++) {
        const int64_t squared = distance_squared(layout->centre, wishes[stand]);
        int32_t slot = stand;
        for (; slot > 0 &&
               distance_squared(layout->centre, wishes[order[slot - 1]]) > squared;
             slot--) {
            order[slot] = order[slot - 1];
        }
        order[slot] = stand;
    }
}

static void company_add(struct company *company, struct layout *layout, int32_t stand,
                        struct point at)
{
    layout->places[stand] = at;
    company->places[company->count++] = at;
}

bool settle(const struct settling *settling, struct layout *layout)
{
    const int32_t count = layout->count;
    struct company company;
    company.settling = settling;
    company.centre = layout->centre;
    company.count = 0;
    int32_t order[LIMIT_UNIT_STANDS];
    sort_from_centre(settling->wishes, layout, order);

    /* Wishes are granted first, so that no stand looking for room takes another's. */
    int32_t waiting = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t stand = order[i];
        if ((settling->anchored && stand == 0) ||
            will_do(&company, stand, settling->wishes[stand], settling->keeps_gaps)) {
            company_add(&company, layout, stand, settling->wishes[stand]);
        } else {
            order[waiting++] = stand;
        }
    }
    for (int32_t i = 0; i < waiting; i++) {
        struct point at;
        if (!search_for(&company, order[i], &at) &&
            !(will_do(&company, order[i], at, true) && starts_apart(settling, count))) {
            return false;
        }
        company_add(&company, layout, order[i], at);
    }
    return true;
}

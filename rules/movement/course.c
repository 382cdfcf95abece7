#include "rules/movement/course.h"

#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"
#include "rules/table/terrain_index.h"

enum { STANDOFF = INCH / 2, ROAD = KIND_BIT(TERRAIN_ROAD) };

/* How far a stand goes along a leg before it is `limit` from `other`; negative if it
 * never is. One that starts so near is stopped at once, unless it `may_pass` at a wide
 * angle. */
static int32_t distance_until(struct leg leg, struct point other, int32_t limit,
                              bool may_pass)
{
    const struct point step = point_minus(leg.to, leg.from);
    const int64_t toward = dot_product(step, point_minus(other, leg.from));
    struct span chord;
    if (toward <= 0 || !leg_meets_circle(leg, other, limit, &chord)) {
        return NONE;
    }
    if (within(leg.from, other, limit + 2)) {
        const int64_t head_on = (int64_t)leg.length * distance_between(leg.from, other);
        return may_pass && 2 * toward <= head_on ? NONE : 0;
    }
    int32_t distance = greater(0, chord.start);
    while (distance > 0 &&
           distance_squared(leg_point(leg, distance), other) < (int64_t)limit * limit) {
        distance--;
    }
    return distance;
}

/* One leg of a course, and the stands that go along with it. */
struct advance {
    const struct settling *settling;
    int32_t count;
    struct leg leg;
    struct point shift; /* of the stands, from their starts to the leg's beginning */
    struct box bounds;  /* of all the ground that they pass over */
    int32_t distance;
    struct verdict stop;
};

static void advance_heed(struct advance *advance, struct ref enemy, struct point at,
                         int32_t limit)
{
    if (!box_contains(box_grown(advance->bounds, limit), at)) {
        return;
    }
    const struct point step = point_minus(advance->leg.to, advance->leg.from);
    const bool is_marker = enemy.kind == REF_MARKER;
    for (int32_t i = 0; i < advance->count; i++) {
        const struct point from =
            point_plus(advance->settling->starts[i], advance->shift);
        const struct leg leg = {from, point_plus(from, step), advance->leg.length};
        const int32_t distance = distance_until(leg, at, limit, !is_marker);
        /* Merely reaching a marker's limit disturbs it; a stand's may be brushed. */
        const bool brushes = !is_marker && distance >= 0 &&
                             distance_squared(segment_nearest(leg.from, leg.to, at),
                                              at) >= (int64_t)limit * limit;
        const struct ref held = advance->stop.target;
        const bool wins_tie = is_marker
                                  ? held.kind != REF_MARKER
                                  : held.kind == REF_UNIT && enemy.index < held.index;
        if (distance >= 0 && !brushes &&
            (distance < advance->distance ||
             (distance == advance->distance && wins_tie))) {
            advance->distance = distance;
            advance->stop = (struct verdict){
                .reason = REASON_ENEMY_NEAR, .target = enemy, .limit = limit};
        }
    }
}

static void advance_heed_all(struct advance *advance)
{
    const struct settling *settling = advance->settling;
    const struct board *board = settling->board;
    const int32_t enemy = other_side(subject_side(board, settling->subject));
    const int32_t keep_off = settling->room.keep_off;
    struct sweep sweep =
        sweep_begin(board, enemy, box_grown(advance->bounds, keep_off));
    for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
        const struct ref unit = unit_ref(board->stands[i].unit);
        if (!ref_equals(unit, settling->skirts) && settling_heeds(settling, i)) {
            advance_heed(advance, unit, board->stands[i].at,
                         settling_keep_off(settling, i));
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].side == enemy && settling_heeds_markers(settling) &&
            board->markers[i].state == MARKER_ON_TABLE) {
            advance_heed(advance, ref_to(REF_MARKER, i), board->markers[i].at,
                         settling->marker_keep_off);
        }
    }
}

static struct box box_shifted(struct box box, struct point shift)
{
    return (struct box){point_plus(box.low, shift), point_plus(box.high, shift)};
}

void course_heed_enemies(struct course *course, const struct settling *settling,
                         int32_t count)
{
    const struct point *points = course->route.points;
    const struct box footprint = path_bounds((struct path){settling->starts, count});
    int32_t gone = 0;
    for (int32_t i = 1; i < course->route.count && gone < course->length; i++) {
        const struct leg leg = leg_between(points[i - 1], points[i]);
        const int32_t distance = lesser(leg.length, course->length - gone);
        const struct point shift = point_minus(leg.from, points[0]);
        const struct box last =
            box_shifted(footprint, point_minus(leg_point(leg, distance), points[0]));
        struct advance advance = {
            .settling = settling,
            .count = count,
            .leg = leg,
            .shift = shift,
            .bounds =
                box_with(box_with(box_shifted(footprint, shift), last.low), last.high),
            .distance = distance};
        advance_heed_all(&advance);
        if (advance.stop.reason != REASON_NONE) {
            course->length = gone + advance.distance;
            course->stop = advance.stop;
            return;
        }
        gone += leg.length;
    }
}

uint32_t course_risky_kinds(const struct board *board, struct ref subject)
{
    if ((board->terrain_index->kinds & (KIND_BIT(TERRAIN_WIRE) | KINDS_STEEP)) == 0) {
        return 0;
    }
    if (subject.kind == REF_UNIT &&
        (subject_flies(board, subject) || !unit_has_troops(board, subject.index))) {
        return 0;
    }
    const bool climbs = mission_switched_on(board, SWITCH_GOAT_TRAILS) &&
                        (subject.kind == REF_MARKER ||
                         unit_is_class(board, subject.index, CLASS_INFANTRY));
    return KIND_BIT(TERRAIN_WIRE) | (climbs ? KINDS_STEEP : 0);
}

static void add_snag(struct arena *arena, struct course *course, struct snag snag)
{
    int32_t slot = 0;
    while (slot < course->snag_count && course->snags[slot].piece != snag.piece) {
        slot++;
    }
    if (slot == course->snag_count) {
        *ARENA_PUSH(arena, course->snags, course->snag_count) = snag;
    } else if (course->snags[slot].distance <= snag.distance) {
        return;
    }
    for (; slot > 0 && course->snags[slot - 1].distance > snag.distance; slot--) {
        course->snags[slot] = course->snags[slot - 1];
    }
    course->snags[slot] = snag;
}

/* For a stand that goes `aside` of the route, and is `lead` ahead along it. */
static void find_snags(struct arena *arena, struct course *course,
                       const struct board *board, struct point aside, int32_t lead)
{
    const struct point *points = course->route.points;
    int32_t gone = -lead;
    for (int32_t i = 1; i < course->route.count && gone < course->length; i++) {
        struct leg leg =
            leg_between(point_plus(points[i - 1], aside), point_plus(points[i], aside));
        if (lead > 0 && i + 1 == course->route.count) {
            leg = leg_between(leg.from, leg_point(leg, leg.length + lead));
        }
        const uint32_t wire = KIND_BIT(TERRAIN_WIRE);
        int32_t along = 0;
        for (int32_t piece = ground_next_met(board, leg, wire, NONE, &along);
             piece != NONE; piece = ground_next_met(board, leg, wire, piece, &along)) {
            add_snag(arena, course, (struct snag){piece, greater(0, gone + along)});
        }
        gone += leg.length;
    }
}

void course_find_wire(struct arena *arena, struct course *course,
                      const struct board *board, struct ref subject, struct path starts)
{
    if (!board_has(board, GATE_WIRE_FOR_EVERY_STAND) ||
        (board->terrain_index->kinds & KIND_BIT(TERRAIN_WIRE)) == 0 ||
        course_risky_kinds(board, subject) == 0) {
        return;
    }
    for (int32_t i = 0; i < starts.count; i++) {
        course->astride_wire |= !ground_avoids(
            board, starts.points[i], course->route.points[0], KIND_BIT(TERRAIN_WIRE));
    }
    /* A column winds round corners behind its first stand. */
    if (subject.kind == REF_UNIT && course->route.count > 2 && !course->astride_wire &&
        board->units[subject.index].formation == FORMATION_COLUMN) {
        find_snags(arena, course, board, (struct point){0, 0},
                   (starts.count - 1) * STAND_INTERVAL / 2);
        return;
    }
    find_snags(arena, course, board, (struct point){0, 0}, 0);
    for (int32_t i = 0; i < starts.count; i++) {
        find_snags(arena, course, board,
                   point_minus(starts.points[i], course->route.points[0]), 0);
    }
}

/* The centre on its way over the ground. */
struct trek {
    const struct board *board;
    const struct walk *walk;
    struct course *course;
    uint32_t heeded;
    uint32_t risky;
    uint32_t barred;
    int32_t snags_passed;
    int32_t passes;
    int32_t last_risk;
    int32_t gone;
    int32_t allowance; /* left */
};

/* Ends the course, and is false. */
static bool trek_end(struct trek *trek, int32_t length, enum reason reason,
                     struct ref target)
{
    trek->course->length = greater(0, length);
    trek->course->stop = verdict_on(reason, target);
    return false;
}

static struct ref piece_of(const struct trek *trek, const struct stretch *stretch,
                           uint32_t kinds)
{
    return ref_to(REF_TERRAIN, ground_piece(trek->board, stretch->middle, kinds));
}

/* False if the check for a piece, met `distance` along the course, is failed. */
static bool trek_risk(struct trek *trek, struct ref piece, int32_t distance)
{
    const enum terrain_kind kind = trek->board->terrain[piece.index].kind;
    if (piece.index == trek->last_risk) {
        return true;
    }
    if (trek->passes-- == 0) {
        return trek_end(
            trek, distance - STANDOFF,
            kind == TERRAIN_WIRE ? REASON_HELD_BY_WIRE : REASON_HELD_BY_CLIFF, piece);
    }
    if (trek->last_risk == NONE) {
        trek->course->risk = piece;
    }
    trek->last_risk = piece.index;
    trek->course->crossed |=
        trek->board->terrain[piece.index].ground->kinds & trek->risky;
    return true;
}

/* The checks for the wire that is met before the centre has gone `distance`. */
static bool trek_snags(struct trek *trek, int32_t distance)
{
    const struct course *course = trek->course;
    while (trek->snags_passed < course->snag_count &&
           course->snags[trek->snags_passed].distance < distance) {
        const struct snag snag = course->snags[trek->snags_passed++];
        if (!trek_risk(trek, ref_to(REF_TERRAIN, snag.piece), snag.distance)) {
            return false;
        }
    }
    return true;
}

/* False if the course ends in or before this stretch. */
static bool trek_over(struct trek *trek, const struct stretch *stretch, int32_t length)
{
    const struct ref nothing = {REF_NOTHING, 0};
    const bool on_road = (stretch->kinds & ROAD) != 0;
    /* Wire and mines may lie across a road, which undoes all else. */
    const uint32_t kinds =
        stretch->kinds & (on_road ? KIND_BIT(TERRAIN_WIRE) | KINDS_MINED : KINDS_ALL);
    const uint32_t barred = kinds & trek->barred;
    const bool difficult = (kinds & KINDS_DIFFICULT) != 0;
    if (trek->allowance == 0) {
        return trek_end(trek, trek->gone, REASON_NONE, nothing);
    }
    if (trek->walk->road_only && !on_road) {
        return trek_end(trek, trek->gone - 2, REASON_ROAD_ENDS, nothing);
    }
    if (barred != 0) {
        return trek_end(trek, trek->gone - STANDOFF, REASON_IMPASSABLE,
                        piece_of(trek, stretch, barred));
    }
    if (difficult && trek->walk->marching) {
        return trek_end(trek, trek->gone - STANDOFF, REASON_DIFFICULT_GROUND,
                        piece_of(trek, stretch, KINDS_DIFFICULT));
    }
    if ((kinds & trek->risky) != 0 &&
        !trek_risk(trek, piece_of(trek, stretch, kinds & trek->risky), trek->gone)) {
        return false;
    }
    const int32_t cost = difficult ? 2 : 1;
    length = lesser(length, trek->course->length - trek->gone);
    if (!trek_snags(trek, trek->gone + lesser(length, trek->allowance / cost))) {
        return false;
    }
    if (length * cost > trek->allowance) {
        return trek_end(trek, trek->gone + trek->allowance / cost, REASON_NONE,
                        nothing);
    }
    trek->allowance -= length * cost;
    trek->gone += length;
    return trek->gone < trek->course->length;
}

/* How much of a leg that begins on the table stays on it. */
static int32_t length_on_table(const struct board *board, struct leg leg)
{
    int32_t on = ground_on_table(board, leg.to) ? leg.length : 0;
    for (int32_t off = leg.length; off - on > 1;) {
        const int32_t middle = (on + off) / 2;
        if (ground_on_table(board, leg_point(leg, middle))) {
            on = middle;
        } else {
            off = middle;
        }
    }
    return on;
}

static bool trek_along(struct trek *trek, struct leg leg)
{
    const int32_t on_table = length_on_table(trek->board, leg);
    for (int32_t start = 0; start < on_table;) {
        const struct stretch stretch =
            ground_stretch(trek->board, leg, start, trek->heeded);
        if (!trek_over(trek, &stretch, lesser(stretch.end, on_table) - start)) {
            return false;
        }
        start = stretch.end;
    }
    if (on_table == leg.length) {
        return true;
    }
    const enum reason reason =
        trek->walk->leaves_table ? REASON_LEFT_TABLE : REASON_OFF_TABLE;
    return trek_end(trek, trek->gone, trek->allowance > 0 ? reason : REASON_NONE,
                    (struct ref){REF_NOTHING, 0});
}

void course_heed_ground(struct course *course, const struct board *board,
                        const struct walk *walk, int32_t passes)
{
    const uint32_t risky = course_risky_kinds(board, walk->subject);
    uint32_t barred = KINDS_IMPASSABLE & ~risky;
    /* What mines did to a marker would show whether it is real. */
    if (walk->subject.kind == REF_MARKER &&
        ground_free_of(board, course->route.points[0], KINDS_MINED)) {
        barred |= KINDS_MINED;
    }
    const uint32_t snagged =
        board_has(board, GATE_WIRE_FOR_EVERY_STAND) ? KIND_BIT(TERRAIN_WIRE) : 0;
    const uint32_t heeded = ROAD | barred | KINDS_DIFFICULT | (risky & ~snagged);
    struct trek trek = {.board = board,
                        .walk = walk,
                        .course = course,
                        .heeded = subject_flies(board, walk->subject) ? 0 : heeded,
                        .risky = risky,
                        .barred = barred,
                        .passes = passes,
                        .last_risk = NONE,
                        .allowance = walk->allowance};
    const struct point *points = course->route.points;
    bool going = course->length > 0;
    for (int32_t i = 1; going && i < course->route.count; i++) {
        going = trek_along(&trek, leg_between(points[i - 1], points[i]));
    }
    course->spent = walk->allowance - trek.allowance;
}

#include "parser/orders/grammar/landmarks.h"

#include "rules/set_up/region.h"
#include "rules/table/ground.h"

enum { CLEARANCE = 2 * INCH, UNIT_CLEARANCE = 4 * INCH, COVER_CLEARANCE = INCH };
enum { MOST_PIECES_COMPARED = 200 };

static const char *const kind_words[TERRAIN_KIND_COUNT] = {
    [TERRAIN_ROAD] = "road|track|street",
    [TERRAIN_WOODS] = "wood|woods|forest|trees|tree line",
    [TERRAIN_ROUGH] = "rough|rough ground|scrub",
    [TERRAIN_HILL] = "hill|ridge|high ground|hill top",
    [TERRAIN_BUILDING] = "building|house|farm house",
    [TERRAIN_WATER] = "river|stream|water|lake|pond|river bank",
    [TERRAIN_CLIFF] = "cliff|cliffs",
    [TERRAIN_WALL] = "wall",
    [TERRAIN_WIRE] = "wire",
    [TERRAIN_TRENCH] = "trench|trenches",
    [TERRAIN_SANDBAGS] = "sand bags",
    [TERRAIN_BUNKER] = "bunker",
};

/* Ground that is called by how it looks, whatever kind it is like. */
static const char *const look_nouns[LOOK_COUNT] = {
    [LOOK_HEDGE] = "hedge|hedges|hedge row|hedge rows|hedge line|bocage",
    [LOOK_CROPS] = "field|crops|corn|corn field|wheat field",
    [LOOK_FORD] = "ford|shallows",
    [LOOK_MINEFIELD] = "mine field",
    [LOOK_MARSH] = "marsh|swamp|bog",
};

static int32_t look_here(const struct reading *reading)
{
    for (int32_t look = LOOK_HEDGE; look < LOOK_COUNT; look++) {
        if (look_nouns[look] && reading_sees(reading, look_nouns[look])) {
            return look;
        }
    }
    return NONE;
}

enum terrain_kind landmark_kind(const struct reading *reading)
{
    if (here(reading)->kind != TOKEN_WORD) {
        return TERRAIN_KIND_COUNT;
    }
    const int32_t look = look_here(reading);
    if (look != NONE) {
        return look == LOOK_HEDGE ? TERRAIN_WALL : TERRAIN_ROUGH;
    }
    enum terrain_kind kind = 0;
    while (kind < TERRAIN_KIND_COUNT &&
           !(kind_words[kind] && reading_sees(reading, kind_words[kind]))) {
        kind++;
    }
    return kind;
}

const struct terrain *landmark_nearest(const struct reading *reading,
                                       enum terrain_kind kind, struct point from)
{
    const struct board *board = reading_board(reading);
    const struct terrain *nearest = NULL;
    int64_t least = INT64_MAX;
    if (kind == TERRAIN_KIND_COUNT || reading->lexicon->effort <= 0) {
        return NULL;
    }
    reading->lexicon->effort -= board->terrain_count;
    for (const struct terrain *piece = board->terrain;
         piece < board->terrain + board->terrain_count; piece++) {
        const int64_t distance =
            piece->kind == kind
                ? distance_squared(from, path_nearest(piece->outline, from))
                : INT64_MAX;
        if (distance < least) {
            nearest = piece;
            least = distance;
        }
    }
    return nearest;
}

/* The piece nearest the mover, if all others of its kind are over `times` as far. A
 * word for a look narrows the kind. */
static int32_t clearly_nearest(const struct reading *reading, enum terrain_kind kind,
                               int64_t times)
{
    const struct board *board = reading_board(reading);
    const int32_t look = look_here(reading);
    struct point from = {0};
    if (board->terrain_count > MOST_PIECES_COMPARED) {
        return NONE;
    }
    const bool is_placed = KIND_BIT(reading->mover.kind) & MOVERS &&
                           lexicon_position(reading->lexicon, reading->mover, &from);
    int32_t nearest = NONE;
    int64_t least = INT64_MAX;
    int64_t next = INT64_MAX;
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        if (look == NONE ? piece->kind == kind : piece->ground->look == look) {
            const int64_t distance =
                distance_squared(from, path_nearest(piece->outline, from));
            next = lesser64(next, greater64(least, distance));
            nearest = distance < least ? i : nearest;
            least = lesser64(least, distance);
        }
    }
    return nearest != NONE && board->terrain[nearest].name &&
                   (is_placed ? times * times * least < next : next == INT64_MAX)
               ? nearest
               : NONE;
}

static struct ref take_only_one(struct reading *reading, uint32_t kinds)
{
    const bool says_nearest = reading_take(reading, "nearest|closest|nearby");
    const enum terrain_kind kind = landmark_kind(reading);
    if (kinds & KIND_BIT(REF_OBJECTIVE) &&
        reading_board(reading)->objective_count == 1 &&
        reading_follows(reading, "objective|obj") && reading_at_stop(reading)) {
        return ref_to(REF_OBJECTIVE, 0);
    }
    if (kind == TERRAIN_KIND_COUNT || !(kinds & KIND_BIT(REF_TERRAIN))) {
        return ref_to(REF_NOTHING, 0);
    }
    const int32_t look = look_here(reading);
    const int32_t only = look == NONE ? reading->lexicon->only_piece[kind] : NONE;
    const int32_t piece =
        only != NONE ? only : clearly_nearest(reading, kind, says_nearest ? 1 : 2);
    reading_take(reading, look == NONE ? kind_words[kind] : look_nouns[look]);
    return piece == NONE ? ref_to(REF_NOTHING, 0) : ref_to(REF_TERRAIN, piece);
}

struct ref landmark_take(struct reading *reading, uint32_t kinds)
{
    struct reading trial = *reading;
    const struct known_name *known =
        reading_take_name(&trial, kinds, "objective|obj|that|those|my|enemy|his|their");
    if (!known && here(&trial)->kind == TOKEN_WORD) {
        const struct name_match alias =
            lexicon_alias(trial.lexicon, here(&trial), kinds);
        known = alias.name;
        trial.at += alias.length;
    }
    const struct ref ref = known ? known->ref : take_only_one(&trial, kinds);
    if (known && !reading_sees_name(&trial)) {
        const char *noun =
            ref.kind == REF_TERRAIN
                ? kind_words[reading_board(reading)->terrain[ref.index].kind]
                : "objective|obj";
        const int32_t look = look_here(&trial);
        reading_take(&trial, look != NONE && ref.kind == REF_TERRAIN ? look_nouns[look]
                             : noun                                  ? noun
                                                                     : "objective");
    }
    reading->at = ref.kind == REF_NOTHING ? reading->at : trial.at;
    return ref;
}

bool landmark_place(const struct reading *reading, struct ref ref,
                    const struct point *from, struct point *place)
{
    const struct board *board = reading_board(reading);
    if (ref.kind == REF_OBJECTIVE) {
        *place = board->objectives[ref.index].at;
        return board->objectives[ref.index].placed;
    }
    if (ref.kind != REF_TERRAIN) {
        return lexicon_position(reading->lexicon, ref, place);
    }
    const struct terrain *piece = &board->terrain[ref.index];
    const struct point middle = point_between(piece->bounds.low, piece->bounds.high);
    *place = piece->is_line ? path_nearest(piece->outline, from ? *from : middle)
                            : shape_centre(piece->outline);
    return true;
}

bool landmark_has(const struct reading *reading, struct ref landmark, struct ref unit)
{
    const struct board *board = reading_board(reading);
    const struct point at = board->units[unit.index].at;
    struct point place;
    if (landmark.kind == REF_TERRAIN && !board->terrain[landmark.index].is_line) {
        return shape_contains(board->terrain[landmark.index].outline, at);
    }
    return landmark_place(reading, landmark, &at, &place) &&
           within(at, place, UNIT_CLEARANCE);
}

struct site {
    struct point centre;
    const struct terrain *area; /* NULL for a point or a line */
    int32_t clearance;          /* how far off is "just outside" */
    bool is_enemy;
};

static bool take_site(struct reading *reading, const struct point *from,
                      struct site *site)
{
    const struct ref ref = landmark_take(reading, LANDMARKS | MOVERS);
    const struct terrain *piece =
        ref.kind == REF_TERRAIN ? &reading_board(reading)->terrain[ref.index] : NULL;
    site->area = piece && !piece->is_line ? piece : NULL;
    site->is_enemy =
        KIND_BIT(ref.kind) & MOVERS && !lexicon_is_ours(reading->lexicon, ref);
    site->clearance = KIND_BIT(ref.kind) & MOVERS ? UNIT_CLEARANCE
                      : piece && piece->is_line   ? COVER_CLEARANCE
                                                  : CLEARANCE;
    return ref.kind != REF_NOTHING && landmark_place(reading, ref, from, &site->centre);
}

/* `gap` outside the site, on the line from its middle through `toward`. */
static struct point outside(const struct site *site, struct point toward, int32_t gap)
{
    if (point_equals(site->centre, toward)) {
        return toward;
    }
    const struct leg ray =
        leg_between(site->centre, point_toward(site->centre, toward, ANY_DISTANCE));
    const struct path outline = site->area ? site->area->outline : (struct path){0};
    int32_t reach = 0;
    for (int32_t i = 0; i < outline.count; i++) {
        reach = greater(reach, leg_crossing(ray, outline.points[i],
                                            outline.points[(i + 1) % outline.count]));
    }
    return point_toward(site->centre, toward, reach + gap);
}

static struct point on_side(const struct site *site, struct point way, int32_t gap)
{
    return outside(site, place_ahead(site->centre, way, ANY_DISTANCE), gap);
}

/* The point nearest `from` of those edges that face the way, or of all if it is not
 * known. Nobody stands on the edge of a building or of water, so there it is outside.
 */
static struct point on_edge(const struct site *site, struct point way,
                            struct point from)
{
    if (!site->area) {
        return way_is_known(way) ? on_side(site, way, site->clearance) : site->centre;
    }
    const struct path outline = site->area->outline;
    struct point best = on_side(site, way, 0);
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < outline.count && (way.x == 0 || way.y == 0); i++) {
        const struct point a = outline.points[i];
        const struct point b = outline.points[(i + 1) % outline.count];
        const struct point run = point_minus(b, a);
        const int32_t sign =
            cross_product(run, point_minus(site->centre, a)) > 0 ? 1 : -1;
        const struct point out = {sign * run.y, -sign * run.x};
        const int64_t aside = cross_product(out, way);
        const struct point near = segment_nearest(a, b, from);
        if (dot_product(out, way) >= greater64(aside, -aside) &&
            distance_squared(from, near) < least) {
            best = near;
            least = distance_squared(from, near);
        }
    }
    if (site->area->kind != TERRAIN_BUILDING && site->area->kind != TERRAIN_WATER) {
        return best;
    }
    return way_is_known(way) ? place_ahead(best, way, COVER_CLEARANCE)
                             : point_toward(best, from, COVER_CLEARANCE);
}

enum relation {
    BEHIND,
    IN_FRONT,
    SHORT_OF,
    BEYOND,
    EDGE,
    MIDDLE,
    HALFWAY,
    BETWEEN,
    TOWARD,
    RELATION_COUNT
};

static enum relation take_relation(struct reading *reading)
{
    static const char *const words[RELATION_COUNT] = {
        [BEHIND] = "behind|in behind|back of|rear of",
        [IN_FRONT] = "in front of|ahead of|front of",
        [SHORT_OF] = ("short of|before|near|near to|close to|next to|beside|by|outside|"
                      "alongside|near side of|this side of|up against"),
        [BEYOND] = "beyond|past|across|over|through|far side of|other side of",
        [EDGE] = "edge of|near edge of|nearest edge of|fringe of",
        [MIDDLE] = "middle of|centre of|center of|top of|inside|cover of|cover in",
        [HALFWAY] = "half way to|half way towards|half way toward",
        [BETWEEN] = "between|half way between|mid way between",
        [TOWARD] = "toward|towards|closer to|nearer|in the direction of",
    };
    enum relation longest = RELATION_COUNT;
    int32_t most = 0;
    for (enum relation relation = 0; relation < RELATION_COUNT; relation++) {
        const int32_t length = tokens_match(here(reading), words[relation]);
        longest = length > most ? relation : longest;
        most = greater(most, length);
    }
    reading->at += most;
    return longest;
}

static bool relate_to_mover(enum relation relation, const struct site *site,
                            struct point from, int32_t length, struct point *place)
{
    const int32_t gap = length > 0 ? length : site->clearance;
    switch (relation) {
    case SHORT_OF:
        *place = site->area && !shape_contains(site->area->outline, from)
                     ? point_toward(shape_nearest(site->area->outline, from), from, gap)
                     : outside(site, from, gap);
        return true;
    case BEYOND:
        *place = outside(
            site, point_plus(site->centre, point_minus(site->centre, from)), gap);
        return true;
    case EDGE:
        *place = on_edge(site, (struct point){0}, from);
        return length == 0;
    case HALFWAY:
        *place = point_between(from, site->centre);
        return length == 0;
    default:
        *place = length == 0 || within(from, site->centre, length)
                     ? site->centre
                     : point_toward(from, site->centre, length);
        return true;
    }
}

static bool take_related(struct reading *reading, const struct point *from,
                         int32_t length, struct point *place)
{
    const enum relation relation = length > 0 && reading_take(reading, "to")   ? TOWARD
                                   : reading_follows(reading, "cross|crosses") ? BEYOND
                                   : landmark_kind(reading) == TERRAIN_WATER
                                       ? EDGE
                                       : take_relation(reading);
    if (reading_follows(reading, "cross|crosses")) {
        reading_take(reading, "at");
    }
    const struct point ahead = way_forward(reading);
    struct site site;
    struct site other;
    /* With no distance, "toward Bridge" is just the place. */
    const bool is_plain =
        relation == TOWARD && length == 0 &&
        !reading_sees_unit(reading, reading->at + reading_sees(reading, "the"));
    if (relation == RELATION_COUNT || is_plain || !take_site(reading, from, &site)) {
        return false;
    }
    if (relation == BEHIND || relation == IN_FRONT) {
        /* An enemy's front is toward us. */
        const int32_t sign = (relation == BEHIND) != site.is_enemy ? -1 : 1;
        *place = on_side(&site, (struct point){sign * ahead.x, sign * ahead.y},
                         length > 0 ? length : site.clearance);
        return way_is_known(ahead);
    }
    if (relation == MIDDLE) {
        *place = site.centre;
        return length == 0;
    }
    if (relation == BETWEEN) {
        if (!reading_take(reading, "and|&") || !take_site(reading, from, &other)) {
            return false;
        }
        *place = point_between(site.centre, other.centre);
        return length == 0;
    }
    const struct point home = place_ahead(site.centre, ahead, -ANY_DISTANCE);
    return (from || relation == SHORT_OF || relation == EDGE) &&
           relate_to_mover(relation, &site, from ? *from : home, length, place);
}

/* "Where the Terrier is now", "Baker's position". */
static bool take_standpoint(struct reading *reading, struct point *place)
{
    struct reading trial = *reading;
    const bool is_clause = reading_take(&trial, "where");
    const struct ref unit = landmark_take(&trial, MOVERS);
    reading_take(&trial, "current|present|currently");
    if (unit.kind == REF_NOTHING ||
        !reading_take(&trial, is_clause ? "is|are|stands|stand|sits|sit"
                                        : "position|place|spot|location") ||
        !lexicon_position(reading->lexicon, unit, place) ||
        (!is_clause && !lexicon_is_ours(reading->lexicon, unit))) {
        return false;
    }
    while (reading_take(&trial,
                        "now|currently|standing|sitting|at present|at the moment")) {
    }
    reading->at = trial.at;
    return true;
}

/* "6 east of Bridge", "north of the Farm", "the south edge of Long Wood". */
static bool take_offset(struct reading *reading, const struct point *from,
                        struct offset bearing, struct point *place)
{
    const bool is_edge =
        reading_take(reading, "edge|side|end|corner|bank|face|tip|wall");
    struct site site;
    if (!reading_take(reading, "of") || !take_site(reading, from, &site)) {
        return false;
    }
    *place = is_edge ? on_edge(&site, bearing.way, from ? *from : site.centre)
                     : on_side(&site, bearing.way,
                               bearing.length > 0 ? bearing.length : site.clearance);
    return !is_edge || bearing.length == 0;
}

/* With no distance it is a full move, and with no direction the verb's own. */
static bool go_by_bearing(struct reading *reading, struct point from,
                          struct offset bearing, struct point *place)
{
    const struct point way = way_is_known(bearing.way) ? bearing.way : reading->drift;
    const int32_t length =
        bearing.length > 0 ? bearing.length : bearing_full_move(reading);
    *place = place_ahead(from, way, length);
    return way_is_known(way) && length > 0;
}

bool landmark_take_relative(struct reading *reading, const struct point *from,
                            struct point *place)
{
    struct reading start = *reading;
    reading_take(&start, "just|right|somewhere|directly");
    struct reading trial = start;
    struct offset bearing = {0};
    bool found = take_standpoint(&trial, place) || take_related(&trial, from, 0, place);
    if (!found) {
        trial = reading_sees(reading, "right") ? *reading : start;
        if (!bearing_take(&trial, &bearing)) {
            return false;
        }
        struct reading beside = trial;
        const bool has_way = way_is_known(bearing.way);
        found = has_way ? take_offset(&beside, from, bearing, place)
                        : take_related(&beside, from, bearing.length, place);
        trial = found ? beside : trial;
    }
    struct reading northing = trial;
    struct offset second;
    reading_take(&northing, ",|and");
    if (!found && bearing.way.x > 0 && bearing.length > 0 &&
        reading_follows(reading, "to|at") && bearing_take(&northing, &second) &&
        second.way.y > 0) {
        return false; /* "to 24 east, 18 north" is a place, and not two legs */
    }
    const bool names_flank =
        bearing.length == 0 && reading_follows(reading, "the|on|in|at");
    if (!found && (!from || names_flank ||
                   reading_sees(&trial, "of|edge|side|end|corner|flank") ||
                   !go_by_bearing(&trial, *from, bearing, place))) {
        return false;
    }
    *place = place_in_tenths(reading_board(reading), *place);
    if (bearing.length == 0) {
        *place = table_nearest(reading_board(reading), *place);
    }
    reading->at = trial.at;
    reading->names_a_place |= found;
    return true;
}

void landmark_skip_whereabouts(struct reading *reading)
{
    struct reading trial = *reading;
    if (!reading_sees_name(&trial) &&
        reading_take(&trial, "in|on|at|by|near|behind|inside")) {
        struct reading named = trial;
        reading_take(&trial, "the");
        if (landmark_take(&named, LANDMARKS).kind != REF_NOTHING) {
            reading->at = named.at;
        } else if (landmark_kind(&trial) != TERRAIN_KIND_COUNT) {
            reading->at = trial.at + 1;
        }
    }
}

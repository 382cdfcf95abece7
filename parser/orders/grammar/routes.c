/* Where a move goes: its places, what it passes, and the road that it keeps to. */
#include <string.h>

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/places.h"
#include "rules/base/limits.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"

enum { ROADSIDE = 2 * INCH };

static const char by_road[] =
    "by road|by roads|by the road|on road|on the road|on the roads|along road|"
    "along the road|along the roads|via road|via the road|using road|using roads|"
    "using the road|using the roads|down the road|up the road|following the road|"
    "keeping to the road|sticking to the road|use the road|stay on the road|"
    "stick to the road|keep to the road";
static const char onward[] = "to|into|onto|toward|towards|up to|on to|as far as|for|>";

bool route_take_straight(struct reading *reading)
{
    struct reading trial = *reading;
    reading_take_punctuation(&trial, ",");
    if (reading_sees_name(&trial) || reading_sees(&trial, "straight ahead") ||
        !reading_take(&trial, "straight|in a straight line")) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

static bool is_on_road(const struct reading *reading, struct ref road, struct point at)
{
    struct point nearest;
    return landmark_place(reading, road, &at, &nearest) &&
           within(at, nearest, ROADSIDE);
}

/* "Over the road to the Mill" crosses it, unless the move starts or ends on it. */
static bool is_way_to_goal(const struct reading *goal, struct ref road)
{
    struct reading trial = *goal;
    struct point from;
    struct point to;
    return reading_sees(goal, onward) &&
           lexicon_position(goal->lexicon, goal->mover, &from) &&
           place_read(&trial, &from, &to) &&
           (is_on_road(goal, road, from) || is_on_road(goal, road, to));
}

/* "Up the High Road". A road with no such word before it is a place, unless the way to
 * go on it follows. */
static bool take_named_road(struct reading *reading, const struct terrain **road)
{
    struct reading trial = *reading;
    const bool follows =
        reading_follows(reading, "follow|follows|take") ||
        (reading_follows(reading, "up") && reading_sees(reading, "the"));
    const bool along = !reading_sees_name(&trial) &&
                       reading_take(&trial, "along|up|down|by|using|following|via");
    const bool crosses = !along && !reading_sees_name(&trial) &&
                         reading_take(&trial, "over|through|thru");
    if (!along) {
        reading_take(&trial, "on");
    }
    const struct ref ref = landmark_take(&trial, KIND_BIT(REF_TERRAIN));
    struct reading rest = trial;
    struct offset bearing;
    if (ref.kind == REF_NOTHING ||
        reading_board(reading)->terrain[ref.index].kind != TERRAIN_ROAD ||
        !(along || follows ||
          (reading_sees(&rest, onward) && !reading_sees(&rest, ">")) ||
          bearing_take(&rest, &bearing)) ||
        (crosses && !is_way_to_goal(&trial, ref))) {
        return false;
    }
    *road = &reading_board(reading)->terrain[ref.index];
    reading->at = trial.at;
    return true;
}

/* Leaves `road` NULL for "by road". */
static bool take_road(struct reading *reading, const struct terrain **road)
{
    struct reading trial = *reading;
    if (reading_take_sequel(reading, by_road)) {
        return true;
    }
    /* The verb may have taken the "up" of "up the road". */
    if (reading_follows(reading, "up|follow|follows|take") &&
        reading_take(&trial, "the road") && !reading_sees_name(reading)) {
        reading->at = trial.at;
        return true;
    }
    return take_named_road(reading, road);
}

bool route_take_road(struct reading *reading)
{
    const struct terrain *road = NULL;
    return take_road(reading, &road);
}

static int32_t distance_along(struct path path, struct point at)
{
    const struct point joins = path_nearest(path, at);
    int32_t passed = 0;
    for (int32_t i = 0; i + 1 < path.count; i++) {
        const struct point *ends = &path.points[i];
        if (point_equals(segment_nearest(ends[0], ends[1], at), joins)) {
            return passed + distance_between(ends[0], joins);
        }
        passed += distance_between(ends[0], ends[1]);
    }
    return passed;
}

/* "Along the Lane" with no place: to its end that lies forward, or the way given. */
static bool follow_road(struct reading *reading, struct order *order,
                        const struct terrain *road, struct offset bearing)
{
    struct point from;
    if (!lexicon_position(reading->lexicon, order->subject, &from)) {
        return false;
    }
    road = road ? road : landmark_nearest(reading, TERRAIN_ROAD, from);
    if (!road || !road->is_line) {
        return false;
    }
    const struct path line = road->outline;
    const struct point way = way_is_known(bearing.way)      ? bearing.way
                             : way_is_known(reading->drift) ? reading->drift
                                                            : way_forward(reading);
    const struct point run = point_minus(line.points[line.count - 1], line.points[0]);
    const int64_t gain = dot_product(run, way);
    const int64_t aside = cross_product(run, way);
    if (2 * greater64(gain, -gain) <= greater64(aside, -aside)) {
        return false; /* the road runs across that way */
    }
    const int32_t length = bearing.length > 0 ? bearing.length : path_length(line);
    const int32_t end = distance_along(line, from) + (gain > 0 ? length : -length);
    const struct point place =
        place_in_tenths(reading_board(reading), path_point_at(line, greater(end, 0)));
    return place_append(reading, order, table_nearest(reading_board(reading), place));
}

/* "Bridge via 20,14" goes to the Bridge last. */
static bool read_via(struct reading *reading, struct order *order)
{
    struct order detour = {.kind = order->kind, .subject = order->subject};
    const int32_t start = reading->at;
    if (!route_add(reading, &detour)) {
        return false;
    }
    const struct path before = order->places;
    const int32_t count = before.count + detour.places.count;
    if (count > LIMIT_WAYPOINTS) {
        return reading_fail_count(reading, MISTAKE_TOO_MANY_PLACES,
                                  since(reading, start), LIMIT_WAYPOINTS);
    }
    struct point *points = ARENA_ARRAY(reading->arena, struct point, count);
    memcpy(points, before.points, (size_t)before.count * sizeof *points);
    memcpy(points + before.count - 1, detour.places.points,
           (size_t)detour.places.count * sizeof *points);
    points[count - 1] = before.points[before.count - 1];
    order->places = (struct path){points, count};
    return true;
}

/* "Through Long Wood to the Chapel" passes the first place; "from X to Y" does not. */
static void take_passage(struct reading *reading, struct order *order)
{
    struct reading trial = *reading;
    struct order passing = *order;
    const bool leaves = reading_take(&trial, "from|out of");
    if (!reading_sees_name(reading) &&
        (leaves ||
         reading_take(&trial, "via|through|thru|over|across|past|by way of") ||
         reading_follows(reading, "cross|crosses")) &&
        !reading_sees(&trial, onward) && route_add(&trial, &passing)) {
        if (reading_take(&trial, "and|, and")) {
            reading_take(&trial, "go on|goes on|carry on|carries on|continue|continues|"
                                 "push on|pushes on|press on|presses on|keep going");
        }
        if (reading_sees(&trial, onward)) {
            *reading = trial;
            order->places = leaves ? order->places : passing.places;
        }
    }
}

static void take_manner(struct reading *reading, struct order *order,
                        const struct terrain **road)
{
    for (;;) {
        if (route_take_straight(reading)) {
            order->straight = true;
        } else if (!order->by_road && take_road(reading, road)) {
            order->by_road = true;
        } else if (!aside_take_manner(reading)) {
            return;
        }
    }
}

/* Takes "6 north along the road" and "along the Lane", which name no place. */
static bool take_road_alone(struct reading *reading, struct order *order,
                            const struct terrain *road)
{
    struct reading trial = *reading;
    struct offset bearing = {0};
    bearing_take(&trial, &bearing);
    if (!order->by_road && (trial.at == reading->at || !take_road(&trial, &road))) {
        return false;
    }
    struct reading rest = trial;
    if (!(reading_at_stop(&rest) || reading_sees(&rest, "and|then|,|in") ||
          aside_take_manner(&rest)) ||
        (reading_take(&rest, ",") && reading_sees(&rest, onward)) ||
        (trial.at == reading->at && place_starts(&trial)) ||
        !follow_road(&trial, order, road, bearing)) {
        return false;
    }
    order->by_road = true;
    *reading = trial;
    return true;
}

/* The direction of "north along the road to the Bridge" adds nothing. */
static void skip_heading(struct reading *reading, struct order *order,
                         const struct terrain **road)
{
    struct reading trial = *reading;
    struct point way;
    if (!order->by_road && direction_take(&trial, &way) && take_road(&trial, road) &&
        reading_sees(&trial, onward)) {
        order->by_road = true;
        reading->at = trial.at;
    }
}

/* "1st advance" and "1st fall back" go a full move. */
static bool take_drift(struct reading *reading, struct order *order)
{
    struct point from;
    const int32_t length = bearing_full_move(reading);
    struct reading goal = *reading;
    const bool names_goal =
        reading_take(&goal,
                     "and stop|and halt|and take|and seize|and secure|and occupy") &&
        !reading_at_stop(&goal) &&
        (here(&goal)->kind == TOKEN_NUMBER || place_starts(&goal));
    if (names_goal || !way_is_known(reading->drift) || length == 0 || order->by_road ||
        !(reading_at_stop(reading) || reading_sees(reading, "and|&")) ||
        reading_sees_name(reading) ||
        !lexicon_position(reading->lexicon, order->subject, &from)) {
        return false;
    }
    const struct point place = place_in_tenths(
        reading_board(reading), place_ahead(from, reading->drift, length));
    return place_append(reading, order, table_nearest(reading_board(reading), place));
}

bool route_read(struct reading *reading, struct order *order)
{
    const struct terrain *road = NULL;
    reading->mover = order->subject;
    take_manner(reading, order, &road);
    skip_heading(reading, order, &road);
    if (take_road_alone(reading, order, road) || take_drift(reading, order)) {
        return true;
    }
    take_passage(reading, order);
    if (!route_add(reading, order)) {
        return false;
    }
    order->by_road |= reading_take_sequel(reading, by_road) ||
                      (!reading_sees_name(reading) && take_named_road(reading, &road));
    if (reading_take_sequel(reading, "via|by way of|through|thru|going through") &&
        !read_via(reading, order)) {
        return false;
    }
    order->by_road |= reading_take_sequel(reading, by_road);
    order->straight |= route_take_straight(reading);
    if (reading_sees(reading, "by|along")) {
        const int32_t start = reading->at++;
        return reading_fail(reading, MISTAKE_EXTRA_WORDS,
                            (struct token_span){start, reading_phrase(reading).end},
                            "by road");
    }
    return true;
}

/* What a unit is told to watch, which turns it that way. */
#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"

enum { ROADSIDE = 2 * INCH };

/* Toward the end that the enemy will come from, since the road's nearest point would
 * turn a flank to him. False if the road runs across. */
static bool face_along(struct reading *reading, struct path road, struct point from,
                       struct order *facing)
{
    const struct point first = road.points[0];
    const struct point last = road.points[road.count - 1];
    const int64_t gain = dot_product(point_minus(last, first), way_forward(reading));
    const int64_t aside = cross_product(point_minus(last, first), way_forward(reading));
    const struct point end = gain > 0 ? last : first;
    const struct point run = point_minus(end, from);
    if (2 * greater64(gain, -gain) <= greater64(aside, -aside) ||
        within(from, end, 2 * ROADSIDE)) {
        return false;
    }
    if (greater(run.x, -run.x) > ROADSIDE && greater(run.y, -run.y) > ROADSIDE) {
        facing->kind = ORDER_FACE_PLACE;
        return place_append(reading, facing,
                            table_nearest(reading_board(reading), end));
    }
    facing->compass = run.y > ROADSIDE    ? NORTH
                      : run.y < -ROADSIDE ? SOUTH
                      : run.x > 0         ? EAST
                                          : WEST;
    return true;
}

static bool take_view(struct reading *reading, struct point from, struct order *facing)
{
    const bool may_locate = reading_sees(reading, "on");
    reading_take(reading, "along|down|up");
    reading_take(reading, "on|over|at|of|for|across|out over");
    struct reading trial = *reading;
    const struct ref ref = landmark_take(&trial, LANDMARKS);
    struct point place;
    if (ref.kind == REF_NOTHING || !landmark_place(reading, ref, &from, &place)) {
        struct reading foe = *reading;
        reading_take(&foe, "the");
        const bool is_friend = reading_sees_unit(&foe, foe.at) && party_starts(&foe);
        return !is_friend && !reading_sees(&foe, "left|right") &&
               details_read(reading, facing);
    }
    reading->at = trial.at;
    const struct terrain *piece =
        ref.kind == REF_TERRAIN ? &reading_board(reading)->terrain[ref.index] : NULL;
    if (piece && piece->kind == TERRAIN_ROAD && piece->is_line &&

        face_along(reading, piece->outline, from, facing)) {
        return true;
    }
    facing->kind = ORDER_FACE_PLACE;
    /* "Overwatch on the hill" says where to stand. */
    return !(may_locate && piece && piece->kind == TERRAIN_HILL) &&
           place_append(reading, facing, place);
}

bool outlook_take(struct reading *reading, const struct order *order,
                  struct order *facing)
{
    const struct board *board = reading_board(reading);
    const struct ref subject = order->subject;
    const bool watches = order->kind == ORDER_OVERWATCH;
    if (!(watches || order_travels(order->kind) || order->kind == ORDER_HOLD ||
          order->kind == ORDER_DIG_IN) ||
        !verb_exists(ORDER_FACE, board->revision) || subject.kind != REF_UNIT ||
        !unit_on_table(board, subject.index)) {
        return false;
    }
    struct reading trial = *reading;
    const bool is_parted = reading_take_punctuation(&trial, ",-");
    const bool has_verb =
        !reading_sees_name(&trial) &&
        reading_take(
            &trial,
            "covering|watching|overlooking|observing|looking|trained|with eyes") &&
        !reading_sees(&trial, "for|out for|to");
    if (!has_verb && trial.at > reading->at + is_parted) {
        return false;
    }
    /* "Overwatch the Bridge", but not "overwatch, 2nd to the Bridge". */
    if (!has_verb && (!watches || is_parted || party_starts(&trial) ||
                      reading_sees(&trial, "at|in|from|to|into|behind|by|near"))) {
        return false;
    }
    const struct path route = order->places;
    *facing = (struct order){.kind = ORDER_FACE, .subject = subject};
    if (!take_view(&trial,
                   route.count > 0 ? route.points[route.count - 1]
                                   : board->units[subject.index].at,
                   facing)) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

#include "rules/advice/reach.h"

#include "rules/advice/way.h"
#include "rules/missions/mission.h"
#include "rules/model/unit.h"
#include "rules/movement/force_march.h"
#include "rules/movement/hindrance.h"
#include "rules/table/ground.h"
#include "rules/turn/hidden.h"

/* A place costs about a copy of the game and a look at the terrain. */
enum { SURVEY_WORK = 4000000, PLACE_WORK = 100, TERRAIN_WORK = 10 };

static struct place_grid survey_begin(struct arena *arena, const struct board *board)
{
    const struct point size = board->scenario->size;
    const int64_t each =
        PLACE_WORK + board->stand_count + TERRAIN_WORK * board->terrain_count;
    const int32_t finest =
        board->scenario->measure == MEASURE_INCHES ? INCH : 2 * CENTIMETRE;
    struct place_grid survey = {0};
    do {
        survey.step += finest;
        survey.columns = size.x / survey.step + 1;
        survey.rows = size.y / survey.step + 1;
    } while (each * survey.columns * survey.rows > SURVEY_WORK);
    survey.is_legal = ARENA_ARRAY(arena, bool, survey.columns *survey.rows);
    return survey;
}

struct place_grid placing_survey(struct arena *arena, const struct view *view,
                                 struct order_list orders, const struct order *order)
{
    struct place_grid survey = survey_begin(arena, &view->game.board);
    struct arena *scratch = arena_new();
    struct order_list all = {0};
    for (int32_t i = 0; i < orders.count; i++) {
        if (order->kind == ORDER_PLACE_WORKS ||
            !orders_clash(order, &orders.items[i])) {
            *ARENA_PUSH(scratch, all.items, all.count) = orders.items[i];
        }
    }
    *ARENA_PUSH(scratch, all.items, all.count) = *order;
    struct game game = game_copy(scratch, &view->game);
    struct turn turn = turn_begin(scratch, &game, NULL);
    struct order_batch batch = order_batch_open(
        &turn, view->side, all, ARENA_ARRAY(scratch, struct verdict, all.count));
    batch.survey = &survey;
    mission_play(&batch);
    arena_free(scratch);
    return survey;
}

/* The spokes of a fan, for each mark of the dial. */
enum { OWN_SPOKES = 4, CORNER_SPOKES = 2 };
enum { MOST_CORNERS = 12, MOST_ROADS = 8, CORNERS_WORK = 2000000 };

struct explorer {
    struct arena *arena;
    const struct board *board;
    struct ref subject;
    enum order_kind kind;
    struct point start;
    int32_t allowance;
    int32_t farthest;
    struct reach reach;
};

/* How far it gets, by the mover that the turn will use. */
static struct path way_walked(const struct explorer *explorer, struct path places,
                              bool by_road)
{
    const struct board *board = explorer->board;
    struct walk walk = {.subject = explorer->subject,
                        .places = places,
                        .by_road = by_road,
                        .allowance = explorer->allowance};
    if (walk.subject.kind == REF_UNIT &&
        route_hindrance(board, walk.subject.index, places).reason != REASON_NONE) {
        return (struct path){&explorer->start, 1};
    }
    if (explorer->kind == ORDER_FORCE_MARCH) {
        walk = force_march_walk(explorer->arena, board, walk);
    }
    struct walked walked;
    walk_plan(explorer->arena, board, &walk, &walked);
    return walked.path;
}

static struct point end_of(struct path path)
{
    return path.points[path.count - 1];
}

/* As far along the line as stays on the table. */
static struct point short_of_edge(const struct board *board, struct point from,
                                  struct point to)
{
    for (int32_t length = distance_between(from, to);
         !ground_on_table(board, to) && length > 0; length -= INCH / 4) {
        to = point_toward(from, to, length);
    }
    return table_nearest(board, to);
}

/* Straight on in every direction from `hub`, which is its start or a first waypoint. */
static void add_fan(struct explorer *explorer, struct point hub, int32_t spokes)
{
    const bool is_start = point_equals(hub, explorer->start);
    struct point *rim = ARENA_ARRAY(explorer->arena, struct point, DIAL_MARKS * spokes);
    for (int32_t i = 0; i < DIAL_MARKS * spokes; i++) {
        const struct point mark = point_on_dial(hub, explorer->farthest, i / spokes);
        const struct point next =
            point_on_dial(hub, explorer->farthest, (i / spokes + 1) % DIAL_MARKS);
        const struct point aim = point_toward(
            mark, next, distance_between(mark, next) * (i % spokes) / spokes);
        const struct point places[] = {hub, short_of_edge(explorer->board, hub, aim)};
        const struct path way = way_walked(
            explorer, (struct path){&places[is_start], is_start ? 1 : 2}, false);
        rim[i] = is_start || way.count > 2 ? end_of(way) : hub;
    }
    *ARENA_PUSH(explorer->arena, explorer->reach.fans, explorer->reach.fan_count) =
        (struct path){rim, DIAL_MARKS * spokes};
}

/* The ground round corners and over bridges. */
static void add_corners(struct explorer *explorer)
{
    int64_t work = CORNERS_WORK;
    const struct corner_list corners =
        corners_of(explorer->arena, explorer->board, &work);
    for (int32_t i = 0; i < corners.count && explorer->reach.fan_count <= MOST_CORNERS;
         i++) {
        const struct point *at = &corners.items[i].at;
        if (within(explorer->start, *at, explorer->farthest) &&
            point_equals(*at,
                         end_of(way_walked(explorer, (struct path){at, 1}, false)))) {
            add_fan(explorer, *at, CORNER_SPOKES);
        }
    }
}

static void add_roads(struct explorer *explorer)
{
    const struct board *board = explorer->board;
    struct reach *reach = &explorer->reach;
    for (int32_t i = 0; i < board->terrain_count && reach->road_count < MOST_ROADS;
         i++) {
        const struct terrain *piece = &board->terrain[i];
        if (piece->kind != TERRAIN_ROAD ||
            !boxes_meet(piece->bounds,
                        box_around(explorer->start, explorer->farthest))) {
            continue;
        }
        const struct point ends[] = {piece->outline.points[0], end_of(piece->outline)};
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            *ARENA_PUSH(explorer->arena, reach->roads, reach->road_count) =
                way_walked(explorer, (struct path){&ends[end], 1}, true);
        }
    }
}

static int32_t allowance_of(const struct board *board, struct ref subject,
                            enum order_kind kind)
{
    enum { BEST_RUN = 6 * INCH };
    if (subject.kind == REF_MARKER) {
        return marker_longest_move(board);
    }
    return walk_allowance(board, subject.index) +
           (kind == ORDER_RUN ? lesser(BEST_RUN, walk_longest_run(board, subject.index))
                              : 0);
}

struct reach reach_of(struct arena *arena, const struct board *board,
                      struct ref subject, enum order_kind kind)
{
    const struct numbers *numbers = board_numbers(board);
    const bool marches = kind == ORDER_FORCE_MARCH;
    const int32_t allowance = allowance_of(board, subject, kind);
    const int32_t multiple =
        marches ? greater(numbers->force_march_multiple, numbers->road_march_multiple)
                : 1;
    struct explorer explorer = {.arena = arena,
                                .board = board,
                                .subject = subject,
                                .kind = kind,
                                .start = subject_place(board, subject),
                                .allowance = allowance,
                                .farthest = allowance * multiple + INCH};
    add_fan(&explorer, explorer.start, OWN_SPOKES);
    add_corners(&explorer);
    if (marches && ground_is(board, explorer.start, TERRAIN_ROAD)) {
        add_roads(&explorer);
    }
    return explorer.reach;
}

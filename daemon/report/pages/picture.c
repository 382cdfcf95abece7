/* A turn's picture and story, as the pages take them. */
#include <math.h>

#include "daemon/report/drawing/svg.h"
#include "daemon/report/map/symbols.h"
#include "daemon/report/pages/page.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/words.h"

static json_t *colour_json(uint32_t colour)
{
    return json_sprintf("#%06x", colour >> 8U);
}

json_t *geometry_json(const struct board *board, const struct scene *scene)
{
    const struct projection projection = scene->projection;
    json_t *liveries = json_array();
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct livery *livery = livery_of(board->scenario, side);
        json_array_append_new(liveries, json_pack("{so so so so ss}", "body",
                                                  colour_json(livery->body), "edge",
                                                  colour_json(livery->edge), "mark",
                                                  colour_json(livery->mark), "strong",
                                                  colour_json(livery->strong), "corner",
                                                  livery->is_round ? "1em" : "2px"));
    }
    return json_pack("{so s[ff] sf so sb so}", "grid",
                     length_json(board, scene->grid_step), "origin",
                     projection.origin.x, projection.origin.y, "scale",
                     projection.scale * measure_length(board->scenario->measure),
                     "table", place_json(board, board->scenario->size), "inches",
                     board->scenario->measure == MEASURE_INCHES, "liveries", liveries);
}

static json_t *loose_name_json(const struct wording *wording, const struct name *name)
{
    const struct frame frame = name->subject;
    struct text badges = text_new(wording->arena);
    for (uint32_t bit = 0; status_words[bit] != NULL; bit++) {
        if ((name->status >> bit & 1U) != 0) {
            text_add(&badges, say_word(wording, "picture.badge", status_words[bit]));
        }
    }
    return json_pack("[o i i [iiii] s o]", words_json(wording->arena, name->words),
                     (int)name->kind, name->side, (int)lround(frame.low.x),
                     (int)lround(frame.low.y), (int)lround(frame.high.x),
                     (int)lround(frame.high.y), name->tag != NULL ? name->tag : "",
                     words_json(wording->arena, badges.data));
}

json_t *picture_json(const struct wording *wording, const struct board *board,
                     const struct scene *scene)
{
    struct arena *arena = wording->arena;
    json_t *layers = json_array();
    for (enum scene_layer layer = 0; layer < LAYER_CAPTION; layer++) {
        if (scene->layers[layer].first != NULL) {
            json_array_append_new(layers,
                                  json_string(layer_svg(arena, &scene->layers[layer])));
        }
    }
    json_t *names = json_array();
    for (int32_t i = 0; i < scene->loose_name_count; i++) {
        json_array_append_new(names, loose_name_json(wording, &scene->loose_names[i]));
    }
    json_t *edges = json_array();
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const enum compass edge = board->edges[side];
        json_array_append_new(
            edges, json_string(edge == COMPASS_NONE ? "" : compass_name(edge)));
    }
    return json_pack("{so so so ss sf}", "layers", layers, "names", names, "edges",
                     edges, "legend", layer_svg(arena, &scene->layers[LAYER_CAPTION]),
                     "height", scene->size.y);
}

static json_t *handful_json(struct arena *arena, const struct handful *handful)
{
    static const char *const RESULTS[] = {
        [DIE_COUNTS] = "counts", [DIE_PASSED] = "passed", [DIE_FAILED] = "failed"};
    json_t *faces = json_array();
    for (int32_t i = 0; i < handful->face_count; i++) {
        const struct die_face face = handful->faces[i];
        json_array_append_new(
            faces, json_pack("[isi]", face.value, RESULTS[face.result], face.number));
    }
    return json_pack("{so so}", "before", words_json(arena, handful->before), "faces",
                     faces);
}

json_t *happening_json(const struct wording *wording, const struct view *view,
                       const struct event *event)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    const struct item item = story_item(wording, view, event);
    json_t *dice = json_array();
    for (int32_t i = 0; i < item.handful_count; i++) {
        json_array_append_new(dice, handful_json(arena, &item.handfuls[i]));
    }
    json_t *happening =
        json_pack("{so so so}", "step",
                  words_json(arena, say_word(wording, "step", step_name(event->step))),
                  "text", words_json(arena, item.text), "dice", dice);
    if (event->audience != NONE) {
        member_set(happening, "secretOf", side_json(arena, board, event->audience));
    }
    if ((event->kind == EVENT_MOVE || event->kind == EVENT_SEEN_MOVING) &&
        event->path.count > 1) {
        member_set(happening, "mover", json_string(scene_tag(arena, event->unit)));
        member_set(happening, "path", path_json(board, event->path));
    }
    return happening;
}

/* The first square's middle is `offset` from the corner, each way. */
static json_t *squares_json(const struct board *board, const struct sight_map *squares,
                            int32_t offset)
{
    const int32_t count = squares->columns * squares->rows;
    json_t *runs = json_array();
    bool value = false;
    for (int32_t i = 0, start = 0; i <= count; i++) {
        if (i == count || squares->seen[i] != value) {
            json_array_append_new(runs, json_integer(i - start));
            start = i;
            value = !value;
        }
    }
    const double unit = measure_length(board->scenario->measure);
    return json_pack("{sf sf si so}", "step", squares->step / unit, "offset",
                     offset / unit, "columns", squares->columns, "runs", runs);
}

json_t *sight_map_json(const struct board *board, const struct sight_map *map)
{
    return squares_json(board, map, map->step / 2);
}

json_t *survey_json(const struct board *board, const struct place_grid *survey)
{
    const struct sight_map squares = {survey->step, survey->columns, survey->rows,
                                      survey->is_legal};
    return squares_json(board, &squares, 0);
}

#include "daemon/report/drawing/svg.h"
#include "daemon/report/pages/page.h"
#include "daemon/report/pages/pages.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/words.h"

/* Most of a picture, and of a story, is the same from turn to turn and from eye to eye.
 * Each distinct part is kept once, and referred to by its number. */
struct pool {
    json_t *parts;
    json_t *numbers; /* by the part's text */
};

/* Takes `part`. */
static json_t *pooled(struct arena *arena, const struct pool *pool, json_t *part)
{
    const char *key = json_written(arena, json_incref(part), JSON_ENCODE_ANY);
    if (json_object_get(pool->numbers, key) == NULL) {
        member_set(pool->numbers, key,
                   json_integer((json_int_t)json_array_size(pool->parts)));
        json_array_append(pool->parts, part);
    }
    json_decref(part);
    return json_incref(json_object_get(pool->numbers, key));
}

static json_t *handful_json(struct arena *arena, const struct handful *handful)
{
    static const char *const RESULTS[] = {
        [DIE_COUNTS] = "counts", [DIE_PASSED] = "passed", [DIE_FAILED] = "failed"};
    json_t *faces = json_array();
    for (int32_t i = 0; i < handful->face_count; i++) {
        json_array_append_new(faces, json_pack("[is]", handful->faces[i].value,
                                               RESULTS[handful->faces[i].result]));
    }
    return json_pack("{so so so}", "before", words_json(arena, handful->before),
                     "faces", faces, "after", words_json(arena, handful->after));
}

static json_t *happening_json(const struct wording *wording, const struct view *view,
                              const struct event *event)
{
    struct arena *arena = wording->arena;
    const struct item item = story_item(wording, view, event);
    json_t *dice = json_array();
    for (int32_t i = 0; i < item.handful_count; i++) {
        json_array_append_new(dice, handful_json(arena, &item.handfuls[i]));
    }
    return json_pack(
        "{so so so so}", "step",
        words_json(arena, say_word(wording, "step", step_name(event->step))), "text",
        words_json(arena, item.text), "dice", dice, "secretOf",
        side_json(arena, &view->game.board, event->audience));
}

static json_t *sight_json(const struct wording *wording, const struct view *view,
                          const struct pool *pool)
{
    struct arena *arena = wording->arena;
    const struct scene *scene = scene_of_turn(wording, view);
    json_t *layers = json_array();
    for (enum scene_layer layer = 0; layer < LAYER_COUNT; layer++) {
        json_array_append_new(
            layers,
            pooled(arena, pool, json_string(layer_svg(arena, &scene->layers[layer]))));
    }
    json_t *story = json_array();
    for (int32_t i = 0; i < view->events.count; i++) {
        json_array_append_new(
            story,
            pooled(arena, pool, happening_json(wording, view, &view->events.items[i])));
    }
    return json_pack("{so sf so}", "layers", layers, "height", scene->size.y, "story",
                     story);
}

/* With all secrets, and then as each side saw it. */
static json_t *sights_json(const struct wording *wording, const struct view *all,
                           const struct pool *pool)
{
    json_t *sights = json_pack("[o]", sight_json(wording, all, pool));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct view view =
            view_for(wording->arena, all->whole,
                     all->game.board.scenario->sides[side].first_seat);
        json_array_append_new(sights, sight_json(wording, &view, pool));
    }
    return sights;
}

static json_t *turn_json(const struct templates *templates, const struct view *view,
                         int32_t mover, const struct pool *pool)
{
    const struct wording wording = {arena_new(), templates};
    const struct board *board = &view->game.board;
    json_t *rolls = json_array();
    for (int32_t i = 0; i < view->rolls.count; i++) {
        if (view->rolls.items[i].number > 0) {
            json_array_append_new(rolls, json_integer(view->rolls.items[i].value));
        }
    }
    json_t *turn = json_pack("{so s[ii] so so so}", "mover",
                             side_json(wording.arena, board, mover), "score",
                             board->score[0], board->score[1], "rolls", rolls, "ending",
                             words_json(wording.arena, story_ending(&wording, view)),
                             "sights", sights_json(&wording, view, pool));
    arena_free(wording.arena);
    return turn;
}

const char *replay_page(const struct wording *wording, const struct report_facts *facts)
{
    struct arena *arena = wording->arena;
    const struct view *history = facts->history;
    const struct board *board = &history[0].game.board;
    const struct pool pool = {json_array(), json_object()};
    json_t *turns = json_array();
    for (int32_t i = 0; i < facts->history_count; i++) {
        const int32_t mover = i == 0 ? NONE : history[i - 1].game.board.to_move;
        json_array_append_new(turns,
                              turn_json(wording->templates, &history[i], mover, &pool));
    }
    json_decref(pool.numbers);
    json_t *data =
        json_pack("{so s[oo] so so}", "geometry",
                  geometry_json(board, scene_of_turn(wording, &history[0])), "sides",
                  side_json(arena, board, 0), side_json(arena, board, 1), "turns",
                  turns, "pool", pool.parts);
    const char *title = SAY(wording, "replay.title", "game", facts->game, "title",
                            board->scenario->title);
    return page_written(wording, &(struct page){"replay", title, data, facts->ledger});
}

#include "daemon/report/pages/page.h"
#include "daemon/report/pages/pages.h"
#include "daemon/report/sections/story.h"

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

/* A view's secret dice have no numbers. So that the page can check them, each gets that
 * of the next secret roll like it, negated. */
static struct roll_list numbered(struct arena *arena, struct roll_list rolls,
                                 struct roll_list secret)
{
    rolls.items =
        arena_copy(arena, rolls.items, (size_t)rolls.count, sizeof *rolls.items);
    for (int32_t i = 0, next = 0; i < rolls.count; i++) {
        struct roll *roll = &rolls.items[i];
        for (int32_t tries = 0; roll->number == 0 && tries < secret.count; tries++) {
            const struct roll *other = &secret.items[next];
            next = (next + 1) % secret.count;
            if (other->purpose == roll->purpose && other->value == roll->value) {
                roll->number = -other->number;
            }
        }
    }
    return rolls;
}

static json_t *sight_json(const struct wording *wording, struct view seen,
                          const struct resolution *whole, const struct pool *pool)
{
    struct arena *arena = wording->arena;
    const struct view *view = &seen;
    seen.rolls = numbered(arena, seen.rolls, whole->rolls[STREAM_SECRET]);
    json_t *sight = picture_json(
        wording, &view->game.board,
        scene_of_page(wording, view, (struct page_wishes){.legend = true}));
    json_t *story = json_array();
    for (int32_t i = 0; i < view->events.count; i++) {
        json_array_append_new(story,
                              happening_json(wording, view, &view->events.items[i]));
    }
    member_set(sight, "story", story);
    static const char *const LISTS[] = {"layers", "names", "story"};
    for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
        json_t *parts = json_object_get(sight, LISTS[list]);
        for (size_t i = 0; i < json_array_size(parts); i++) {
            json_array_set_new(
                parts, i, pooled(arena, pool, json_incref(json_array_get(parts, i))));
        }
    }
    member_set(sight, "legend",
               pooled(arena, pool, json_incref(json_object_get(sight, "legend"))));
    return sight;
}

/* With all secrets, and then as each side saw it. */
static json_t *sights_json(const struct wording *wording, const struct view *all,
                           const struct pool *pool)
{
    json_t *sights = json_pack("[o]", sight_json(wording, *all, all->whole, pool));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct view view =
            view_for(wording->arena, all->whole,
                     all->game.board.scenario->sides[side].first_seat);
        json_array_append_new(sights, sight_json(wording, view, all->whole, pool));
    }
    return sights;
}

static json_t *turn_json(const struct templates *templates, const struct view *view,
                         int32_t mover, const struct pool *pool)
{
    const struct wording wording = {arena_new(), templates};
    const struct board *board = &view->game.board;
    json_t *turn =
        json_pack("{so s[ii] so so}", "mover", side_json(wording.arena, board, mover),
                  "score", board->score[0], board->score[1], "ending",
                  words_json(wording.arena, story_ending(&wording, view)), "sights",
                  sights_json(&wording, view, pool));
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
        const int32_t mover = i == 0 || view_is_interlude(&history[i])
                                  ? NONE
                                  : history[i - 1].game.board.to_move;
        json_array_append_new(turns,
                              turn_json(wording->templates, &history[i], mover, &pool));
    }
    json_decref(pool.numbers);
    json_t *data = json_pack(
        "{so s[oo] so so}", "geometry",
        geometry_json(board, scene_of_page(wording, &history[0],
                                           (struct page_wishes){.legend = false})),
        "sides", side_json(arena, board, 0), side_json(arena, board, 1), "turns", turns,
        "pool", pool.parts);
    if (facts->host_plays != NULL) {
        const int32_t seat =
            scenario_seat_named(arena, board->scenario, facts->host_plays);
        member_set(data, "hostSide",
                   side_json(arena, board, board->scenario->seats[seat].side));
    }
    const char *title = SAY(wording, "replay.title", "game", facts->game, "title",
                            board->scenario->title);
    return page_written(wording,
                        &(struct page){"replay.html", title, data, facts->ledger});
}

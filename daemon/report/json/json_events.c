/* Events as JSON, driven by the table of their kinds. */
#include "daemon/report/json/json.h"
#include "daemon/report/sections/story.h"
#include "daemon/wording/plain.h"

static json_t *field_json(struct arena *arena, const struct board *board,
                          const struct event *event, const struct event_field *field)
{
    const void *value = event_value(event, field);
    switch (field->type) {
    case FIELD_REF:
        return name_json(arena, board, *(const struct ref *)value);
    case FIELD_PLACE:
        return place_json(board, *(const struct point *)value);
    case FIELD_PATH:
        return path_json(board, *(const struct path *)value);
    case FIELD_REASON:
        return words_json(arena, reason_name(*(const enum reason *)value));
    case FIELD_LENGTH:
        return length_json(board, *(const int32_t *)value);
    case FIELD_COUNT:
        return json_integer(*(const int32_t *)value);
    case FIELD_STATUS:
        return json_string(status_words[*(const int32_t *)value]);
    case FIELD_TEXT:
        return words_json(arena, *(const char *const *)value);
    case FIELD_FLAG:
        break;
    }
    return json_boolean(*(const bool *)value);
}

static void add_dice(struct arena *arena, const struct view *view,
                     const struct event *event, const struct item *item, json_t *object)
{
    json_t *numbers = json_array();
    json_t *lines = json_array();
    for (int32_t i = 0; i < event->roll_count; i++) {
        json_array_append_new(
            numbers, roll_number_json(&view->rolls.items[event->first_roll + i]));
    }
    for (int32_t i = 0; i < item->handful_count; i++) {
        json_array_append_new(
            lines, words_json(arena, plain_handful(arena, &item->handfuls[i])));
    }
    member_set(object, "rolls", numbers);
    member_set(object, "rolls_text", lines);
}

static json_t *event_json(const struct wording *wording, const struct view *view,
                          const struct event *event)
{
    const struct item item = story_item(wording, view, event);
    json_t *object = json_object();
    member_set(object, "kind", json_string(event_name(event->kind)));
    member_set(object, "step", json_string(step_name(event->step)));
    member_set(object, "private", json_boolean(event->audience != NONE));
    for (enum event_field_number i = 0; i < EVENT_FIELD_TOTAL; i++) {
        if (event_has(event->kind, i)) {
            const struct event_field *field = event_field(i);
            member_set(object, field->name,
                       field_json(wording->arena, &view->game.board, event, field));
        }
    }
    member_set(object, "text", words_json(wording->arena, item.text));
    add_dice(wording->arena, view, event, &item, object);
    return object;
}

json_t *events_json(const struct wording *wording, const struct view *view)
{
    json_t *events = json_array();
    for (int32_t i = 0; i < view->events.count; i++) {
        json_array_append_new(events,
                              event_json(wording, view, &view->events.items[i]));
    }
    return events;
}

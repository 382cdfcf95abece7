#include "daemon/report/sections/story.h"

#include <string.h>

#include "daemon/wording/placeholder.h"
#include "daemon/wording/plain.h"
#include "daemon/wording/words.h"

/* How many handfuls back a die may look for its like, which keeps long events linear.
 */
enum { HANDFUL_REACH = 8, USUAL_SIDES = 6 };

const char *step_name(enum step step)
{
    static const char *const names[] = {
        [STEP_SET_UP] = "set-up",   [STEP_MOVE] = "move",     [STEP_FIRE] = "fire",
        [STEP_ASSAULT] = "assault", [STEP_MORALE] = "morale", [STEP_START] = "start",
        [STEP_END] = "end",         [STEP_RULING] = "ruling",
    };
    return names[step];
}

static const char *say_event_reason(const struct wording *wording,
                                    const struct board *board,
                                    const struct event *event, enum reason reason)
{
    const struct verdict verdict = {
        .reason = reason,
        .target = event->target,
        .distance = event->distance,
        .limit = event->limit,
        .count = event->count,
        .at = event->at,
    };
    return reason == REASON_NONE ? "" : say_reason(wording, board, &verdict);
}

static const char *say_field(const struct wording *wording, const struct board *board,
                             const struct event *event, const struct event_field *field)
{
    const void *value = event_value(event, field);
    switch (field->type) {
    case FIELD_REF:
        return say_name(wording, board, *(const struct ref *)value);
    case FIELD_PLACE:
        return say_place(wording, board, *(const struct point *)value);
    case FIELD_PATH:
        return say_places(wording, board, *(const struct path *)value);
    case FIELD_REASON:
        return say_event_reason(wording, board, event, *(const enum reason *)value);
    case FIELD_LENGTH:
        return say_length(wording, board, *(const int32_t *)value);
    case FIELD_COUNT:
        return say_number(wording, *(const int32_t *)value);
    case FIELD_STATUS:
        return say_word(wording, "status", status_words[*(const int32_t *)value]);
    case FIELD_TEXT:
        return event->words != NULL ? event->words : "";
    case FIELD_FLAG:
        break;
    }
    /* So that {found|this|that} can choose. */
    return *(const bool *)value ? "1" : "0";
}

struct telling {
    const struct wording *wording;
    const struct board *board;
    const struct event *event;
};

static const char *field_value(const struct template_piece *piece, const void *context)
{
    const struct telling *telling = context;
    const struct event_field *field = piece_event_field(piece, telling->event->kind);
    return field == NULL
               ? NULL
               : say_field(telling->wording, telling->board, telling->event, field);
}

static const char *say_with_fields(const struct wording *wording,
                                   const struct board *board, const struct event *event,
                                   const char *key)
{
    return say_asking(wording, key, field_value,
                      &(struct telling){wording, board, event});
}

static bool tells_its_reason(const struct wording *wording, const char *key)
{
    const struct sentence *sentence = templates_find(wording->templates, key);
    return sentence != NULL && strstr(sentence->text, "{reason}") != NULL;
}

/* It went out of view at the place where it came in. */
static bool is_a_glimpse(const struct event *event)
{
    return event->kind == EVENT_SEEN_MOVING && event->outcome == REASON_CROSSED_VIEW &&
           within(event->from, event->to, INCH / 2);
}

const char *story_sentence(const struct wording *wording, const struct board *board,
                           const struct event *event)
{
    if (is_a_glimpse(event)) {
        return SAY(wording, "story.glimpse");
    }
    const char *family = key_of(wording, "event", event_name(event->kind));
    const char *key = family;
    if (event->outcome != REASON_NONE) {
        const char *own = key_of(wording, family, reason_name(event->outcome));
        key = can_say(wording, own) ? own : family;
    }
    const char *told = say_with_fields(wording, board, event, key);
    if (event->reason == REASON_NONE || tells_its_reason(wording, key)) {
        return told;
    }
    const char *why = key_of(wording, family, "why");
    if (can_say(wording, why)) {
        return words_joined(wording, told, " ",
                            say_with_fields(wording, board, event, why));
    }
    const size_t length = strlen(told) - string_ends_with(told, ".");
    return SAY(wording, "story.because", "event",
               arena_substring(wording->arena, told, length), "reason",
               say_event_reason(wording, board, event, event->reason));
}

const char *story_ending(const struct wording *wording, const struct view *view)
{
    for (int32_t i = view->events.count - 1; i >= 0; i--) {
        if (view->events.items[i].kind == EVENT_GAME_OVER) {
            return story_sentence(wording, &view->game.board, &view->events.items[i]);
        }
    }
    return NULL;
}

/* Whether they differ only in number and value. */
static bool are_alike(const struct roll *a, const struct roll *b)
{
    return a->purpose == b->purpose && ref_equals(a->unit, b->unit) &&
           a->sides == b->sides && a->hope == b->hope && a->need == b->need &&
           (a->number > 0) == (b->number > 0);
}

static enum die_result result_of(const struct roll *roll)
{
    if (roll->hope == HOPE_AT_LEAST) {
        return roll->value >= roll->need ? DIE_PASSED : DIE_FAILED;
    }
    if (roll->hope == HOPE_AT_MOST) {
        return roll->value <= roll->need ? DIE_PASSED : DIE_FAILED;
    }
    return DIE_COUNTS;
}

/* "7-9, 12" */
static const char *roll_numbers(struct arena *arena, const struct roll_list *alike)
{
    struct text numbers = text_new(arena);
    for (int32_t i = 0; i < alike->count; i++) {
        const int32_t first = alike->items[i].number;
        while (i + 1 < alike->count &&
               alike->items[i + 1].number == alike->items[i].number + 1) {
            i++;
        }
        text_addf(&numbers, "%s%d", numbers.length > 0 ? ", " : "", first);
        if (alike->items[i].number != first) {
            text_addf(&numbers, "-%d", alike->items[i].number);
        }
    }
    return text_done(&numbers);
}

static const char *roll_label(const struct wording *wording, const struct board *board,
                              const struct event *event, const struct roll *roll)
{
    const char *label = say_word(wording, "roll", purpose_name(roll->purpose));
    label = plain_capitalised(wording->arena, label);
    if (roll->unit.kind != REF_NOTHING && !ref_equals(roll->unit, event->unit)) {
        label = SAY(wording, "dice.for", "purpose", label, "unit",
                    say_name(wording, board, roll->unit));
    }
    if (roll->sides != USUAL_SIDES) {
        label = SAY(wording, "dice.sides", "purpose", label, "sides",
                    say_number(wording, roll->sides));
    }
    return label;
}

static struct handful handful_of(const struct wording *wording,
                                 const struct board *board, const struct event *event,
                                 const struct roll_list *alike)
{
    const struct roll *first = &alike->items[0];
    struct die_face *faces = ARENA_ARRAY(wording->arena, struct die_face, alike->count);
    for (int32_t i = 0; i < alike->count; i++) {
        faces[i] = (struct die_face){alike->items[i].value, result_of(&alike->items[i]),
                                     alike->items[i].number};
    }
    const char *key = "dice.rolled";
    if (result_of(first) != DIE_COUNTS) {
        key = first->hope == HOPE_AT_LEAST ? "dice.at-least" : "dice.at-most";
    }
    return (struct handful){
        .before = SAY(wording, key, "purpose", roll_label(wording, board, event, first),
                      "need", say_number(wording, first->need)),
        .faces = faces,
        .face_count = alike->count,
        .after = SAY(wording, first->number == 0 ? "dice.secret" : "dice.numbers",
                     "count", say_number(wording, alike->count), "numbers",
                     roll_numbers(wording->arena, alike)),
    };
}

static struct roll_list *group_for(struct roll_list *groups, int32_t count,
                                   const struct roll *roll)
{
    for (int32_t i = count - 1; i >= 0 && i >= count - HANDFUL_REACH; i--) {
        if (are_alike(&groups[i].items[0], roll)) {
            return &groups[i];
        }
    }
    return NULL;
}

/* The unit that the event cost something, if any. */
static struct ref loser_of(const struct event *event)
{
    switch (event->kind) {
    case EVENT_FIRE:
    case EVENT_DEFENSIVE_FIRE:
    case EVENT_STRIKE:
    case EVENT_CAPTURE:
        return event->kills + event->stands > 0 ? event->target : (struct ref){0};
    case EVENT_BOMBARDMENT:
    case EVENT_SEEN_HIT:
    case EVENT_MINES:
    case EVENT_PASSENGERS_HIT:
        return event->kills + event->stands > 0 ? event->unit : (struct ref){0};
    case EVENT_DESTROYED:
        return event->unit;
    default:
        return (struct ref){0};
    }
}

/* Losses stand out, as good or bad news for the reader. */
static enum tone tone_of(const struct view *view, const struct event *event)
{
    const struct ref loser = loser_of(event);
    if (loser.kind != REF_UNIT || view->side == NONE) {
        return event->kind == EVENT_ORDER_FAILED ? TONE_WARNING : TONE_PLAIN;
    }
    return view->game.board.units[loser.index].side == view->side ? TONE_BAD
                                                                  : TONE_GOOD;
}

/* Its order was a secret, so only the watcher's own side has an event for it. Nobody
 * else fires in the step for moving. */
static bool is_unexplained_overwatch(const struct view *view, const struct event *event)
{
    return event->kind == EVENT_FIRE && event->step == STEP_MOVE &&
           view_withholds(view, view->game.board.units[event->unit.index].side);
}

static const char *say_event(const struct wording *wording, const struct view *view,
                             const struct event *event)
{
    const struct board *board = &view->game.board;
    const char *told = story_sentence(wording, board, event);
    if (event->kind == EVENT_SIGHTED && event->target.kind == REF_UNIT) {
        return words_joined(wording, told, " ",
                            SAY(wording, "story.spotter", "unit",
                                say_name(wording, board, event->target)));
    }
    if (is_unexplained_overwatch(view, event)) {
        return words_joined(wording,
                            SAY(wording, "story.overwatch", "unit",
                                say_name(wording, board, event->unit), "target",
                                say_name(wording, board, event->target)),
                            " ", told);
    }
    return told;
}

const char *story_quiet(const struct wording *wording, const struct view *view)
{
    if (view->events.count > 0) {
        return NULL;
    }
    const bool is_set_up = view->game.board.phase == PHASE_SET_UP;
    return SAY(wording, !view_is_blind(view) ? "story.quiet"
                        : is_set_up          ? "story.unseen-set-up"
                                             : "story.unseen");
}

struct item story_item(const struct wording *wording, const struct view *view,
                       const struct event *event)
{
    const struct board *board = &view->game.board;
    struct item item = {.text = say_event(wording, view, event)};
    struct roll_list *groups = NULL;
    for (int32_t i = 0; i < event->roll_count; i++) {
        const struct roll *roll = &view->rolls.items[event->first_roll + i];
        struct roll_list *group = group_for(groups, item.handful_count, roll);
        if (group == NULL) {
            group = ARENA_PUSH(wording->arena, groups, item.handful_count);
        }
        *ARENA_PUSH(wording->arena, group->items, group->count) = *roll;
    }
    item.handfuls = ARENA_ARRAY(wording->arena, struct handful, item.handful_count);
    for (int32_t i = 0; i < item.handful_count; i++) {
        item.handfuls[i] = handful_of(wording, board, event, &groups[i]);
    }
    item.tone = tone_of(view, event);
    return item;
}

static void add_to_item(const struct wording *wording, struct item *item,
                        struct item more)
{
    struct handful *both = ARENA_ARRAY(wording->arena, struct handful,
                                       item->handful_count + more.handful_count);
    for (int32_t i = 0; i < item->handful_count + more.handful_count; i++) {
        both[i] = i < item->handful_count ? item->handfuls[i]
                                          : more.handfuls[i - item->handful_count];
    }
    item->text = words_joined(wording, item->text, " ", more.text);
    item->handfuls = both;
    item->handful_count += more.handful_count;
    item->tone = more.tone == TONE_PLAIN ? item->tone : more.tone;
}

/* A unit's dice, obstacles and move read best as one step. */
static bool continues_a_move(const struct event *before, const struct event *event)
{
    return (event->step == STEP_MOVE || event->kind == EVENT_SEEN_MOVING) &&
           event->unit.kind != REF_NOTHING && ref_equals(before->unit, event->unit);
}

static bool is_for_next_turn(const struct event *event)
{
    return event->kind == EVENT_MOVE_GOES_ON || event->kind == EVENT_STRAGGLING;
}

/* Fire that was lost because others fired first, and had no second target. */
static bool lacked_an_else(struct event_list events, int32_t index)
{
    const struct event *event = &events.items[index];
    return event->kind == EVENT_ORDER_FAILED && event->step == STEP_FIRE &&
           (event->reason == REASON_SHOT_AWAY || event->reason == REASON_TARGET_GONE) &&
           (index + 1 == events.count || event[1].kind != EVENT_ELSE_FAILED);
}

void story_tell(const struct wording *wording, const struct view *view,
                struct document *document)
{
    struct item *item = NULL;
    if (view->events.count == 0) {
        document_add(document, BLOCK_PARAGRAPH, story_quiet(wording, view));
    }
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct event *event = &view->events.items[i];
        if (is_for_next_turn(event) && view->game.board.to_move == NONE) {
            continue;
        }
        if (item == NULL || event[-1].step != event->step) {
            document_add(document, BLOCK_SUBHEADING,
                         say_word(wording, "step", step_name(event->step)));
        } else if (continues_a_move(event - 1, event)) {
            add_to_item(wording, item, story_item(wording, view, event));
            continue;
        }
        item = document_item(document, NULL);
        *item = story_item(wording, view, event);
        if (lacked_an_else(view->events, i)) {
            item->note = SAY(wording, "story.else");
        }
    }
}

#include "daemon/wording/words.h"

#include <math.h>
#include <stdlib.h>

#include "parser/stored/canonical.h"

static void add_figure(struct text *text, const struct board *board, int32_t length)
{
    const long long unit = measure_length(board->scenario->measure);
    const long long tenths = (llabs(length) * 10 + unit / 2) / unit;
    if (length < 0 && tenths > 0) {
        text_add_char(text, '-');
    }
    text_add_number(text, tenths / 10);
    if (tenths % 10 != 0) {
        text_add_char(text, '.');
        text_add_char(text, (char)('0' + tenths % 10));
    }
}

const char *say_figure(const struct wording *wording, const struct board *board,
                       int32_t length)
{
    struct text figure = text_new(wording->arena);
    add_figure(&figure, board, length);
    return text_done(&figure);
}

static const char *with_measure(const struct wording *wording,
                                const struct board *board, const char *figure)
{
    const bool inches = board->scenario->measure == MEASURE_INCHES;
    return SAY(wording, inches ? "word.inches" : "word.centimetres", "length", figure);
}

const char *say_length(const struct wording *wording, const struct board *board,
                       int32_t length)
{
    return with_measure(wording, board, say_figure(wording, board, length));
}

const char *say_place(const struct wording *wording, const struct board *board,
                      struct point at)
{
    struct text place = text_new(wording->arena);
    add_figure(&place, board, at.x);
    text_add_char(&place, ',');
    add_figure(&place, board, at.y);
    return text_done(&place);
}

int32_t bearing_of(struct point direction)
{
    return (int32_t)lround(atan2(direction.x, direction.y) * 180 / M_PI + 360) % 360;
}

const char *say_places(const struct wording *wording, const struct board *board,
                       struct path path)
{
    const char **places = ARENA_ARRAY(wording->arena, const char *, path.count);
    for (int32_t i = 0; i < path.count; i++) {
        places[i] = say_place(wording, board, path.points[i]);
    }
    return say_list(wording, places, path.count);
}

const char *say_name(const struct wording *wording, const struct board *board,
                     struct ref ref)
{
    if (ref.kind == REF_TERRAIN && board->terrain[ref.index].name == NULL) {
        const char *kind = terrain_kind_words[board->terrain[ref.index].kind];
        return SAY(wording, "word.unnamed-terrain", "kind",
                   say_word(wording, "terrain", kind));
    }
    const char *name = board_name_of(wording->arena, board, ref);
    return name != NULL ? name : SAY(wording, "word.nobody");
}

const char *key_of(const struct wording *wording, const char *family, const char *name)
{
    struct text key = text_new(wording->arena);
    text_add(&key, family);
    text_add_char(&key, '.');
    text_add(&key, name);
    return text_done(&key);
}

const char *say_word(const struct wording *wording, const char *family,
                     const char *name)
{
    return SAY(wording, key_of(wording, family, name));
}

static const char *say_verdict(const struct wording *wording, const struct board *board,
                               const char *key, const struct verdict *verdict)
{
    const char *distance = say_figure(wording, board, verdict->distance);
    const char *limit = say_figure(wording, board, verdict->limit);
    /* Rounding must never give "16 inches away, and its range is only 16 inches". */
    if (verdict->distance != verdict->limit && string_equals(distance, limit)) {
        const enum measure measure = board->scenario->measure;
        distance = canonical_length(wording->arena, measure, verdict->distance);
        limit = canonical_length(wording->arena, measure, verdict->limit);
    }
    return SAY(wording, key, "target", say_name(wording, board, verdict->target),
               "distance", with_measure(wording, board, distance), "limit",
               with_measure(wording, board, limit), "count",
               say_number(wording, verdict->count), "at",
               say_place(wording, board, verdict->at));
}

/* The distance is the nearest stand's and the limit the longest weapon's, which may be
 * another's. */
static const char *reason_key(const struct wording *wording,
                              const struct verdict *verdict)
{
    return verdict->reason == REASON_OUT_OF_RANGE && verdict->distance <= verdict->limit
               ? "reason.out-of-range.rear"
               : key_of(wording, "reason", reason_name(verdict->reason));
}

const char *say_reason(const struct wording *wording, const struct board *board,
                       const struct verdict *verdict)
{
    const char **reasons = NULL;
    int32_t count = 0;
    do {
        const char *reason =
            say_verdict(wording, board, reason_key(wording, verdict), verdict);
        *ARENA_PUSH(wording->arena, reasons, count) = reason;
        verdict = verdict->next;
    } while (verdict != NULL);
    const char *said = reasons[--count];
    while (count > 0) {
        said = SAY(wording, "word.reasons", "first", reasons[--count], "rest", said);
    }
    return said;
}

const char *say_fix(const struct wording *wording, const struct board *board,
                    const struct verdict *verdict)
{
    const char *key = key_of(wording, "fix", reason_name(verdict->reason));
    return can_say(wording, key) ? say_verdict(wording, board, key, verdict) : NULL;
}

const char *words_joined(const struct wording *wording, const char *first,
                         const char *gap, const char *second)
{
    if (first == NULL || *first == '\0') {
        return second;
    }
    return second == NULL || *second == '\0'
               ? first
               : string_format(wording->arena, "%s%s%s", first, gap, second);
}

const char *say_ground(const struct wording *wording, const struct ground *ground)
{
    return string_equals(ground->name, terrain_kind_words[ground->like])
               ? say_word(wording, "terrain", ground->name)
               : ground->name;
}

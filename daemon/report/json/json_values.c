/* The game's values as JSON's. */
#include "daemon/report/json/json.h"
#include "daemon/wording/plain.h"

/* Enough for any length on the largest table, and too few to show binary noise. */
enum { SIGNIFICANT_DIGITS = 9 };

/* The shortest decimal that means this length, as an order would have it. */
json_t *length_json(const struct board *board, int32_t length)
{
    const int64_t unit = measure_length(board->scenario->measure);
    if (length % unit == 0) {
        return json_integer(length / unit);
    }
    const int64_t sign = length < 0 ? -1 : 1;
    const int64_t size = sign * length;
    for (int64_t scale = 10;; scale *= 10) {
        const int64_t digits = (size * scale + unit / 2) / unit;
        if ((digits * unit + scale / 2) / scale == size) {
            return json_real((double)(sign * digits) / (double)scale);
        }
    }
}

json_t *place_json(const struct board *board, struct point at)
{
    json_t *place = json_array();
    json_array_append_new(place, length_json(board, at.x));
    json_array_append_new(place, length_json(board, at.y));
    return place;
}

json_t *path_json(const struct board *board, struct path path)
{
    json_t *places = json_array();
    for (int32_t i = 0; i < path.count; i++) {
        json_array_append_new(places, place_json(board, path.points[i]));
    }
    return places;
}

json_t *words_json(struct arena *arena, const char *words)
{
    return words == NULL ? json_null() : json_string(plain_lines(arena, words));
}

json_t *name_json(struct arena *arena, const struct board *board, struct ref ref)
{
    return words_json(arena, board_name_of(arena, board, ref));
}

json_t *roll_number_json(const struct roll *roll)
{
    return roll->number > 0 ? json_integer(roll->number) : json_null();
}

json_t *side_json(struct arena *arena, const struct board *board, int32_t side)
{
    return words_json(arena, side == NONE ? NULL : board->scenario->sides[side].name);
}

json_t *seat_json(struct arena *arena, const struct board *board, int32_t seat)
{
    return words_json(arena, seat == NONE ? NULL : board->scenario->seats[seat].name);
}

static int add_dumped(const char *bytes, size_t length, void *text)
{
    text_add_bytes(text, bytes, length);
    return 0;
}

const char *json_written(struct arena *arena, json_t *value, size_t flags)
{
    struct text text = text_new(arena);
    json_dump_callback(value, add_dumped, &text,
                       flags | JSON_ENSURE_ASCII |
                           JSON_REAL_PRECISION(SIGNIFICANT_DIGITS));
    json_decref(value);
    return text.data;
}

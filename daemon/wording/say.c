/* Fills sentences. */
#include "daemon/wording/placeholder.h"

static const char *listed_value(const struct template_piece *piece, const void *list)
{
    for (const char *const *blanks = list; blanks[0] != NULL; blanks += 2) {
        if (piece_is_named(piece, blanks[0])) {
            return blanks[1] == NULL ? "" : blanks[1];
        }
    }
    return NULL;
}

static struct bytes piece_filled(const struct template_piece *piece,
                                 blank_filler *filler, const void *context)
{
    if (piece->kind == PIECE_WORDS || piece->kind == PIECE_MALFORMED) {
        return piece->written;
    }
    const char *value = filler(piece, context);
    if (value == NULL) {
        return piece->written;
    }
    if (piece->kind == PIECE_VALUE) {
        return string_bytes(value);
    }
    return string_equals(value, "1") ? piece->one : piece->many;
}

const char *say_asking(const struct wording *wording, const char *key,
                       blank_filler *filler, const void *context)
{
    const struct sentence *sentence = templates_find(wording->templates, key);
    if (sentence == NULL) {
        return arena_string(wording->arena, key);
    }
    const char *cursor = sentence->text;
    if (strchr(cursor, '{') == NULL) {
        return cursor;
    }
    struct text said = text_new(wording->arena);
    struct template_piece piece;
    while (piece_next(&cursor, &piece)) {
        const struct bytes filled = piece_filled(&piece, filler, context);
        text_add_bytes(&said, filled.data, filled.length);
    }
    return text_done(&said);
}

const char *say(const struct wording *wording, const char *key,
                const char *const *blanks)
{
    return say_asking(wording, key, listed_value, (const void *)blanks);
}

bool can_say(const struct wording *wording, const char *key)
{
    return templates_find(wording->templates, key) != NULL;
}

const char *say_number(const struct wording *wording, int64_t number)
{
    struct text figure = text_new(wording->arena);
    text_add_number(&figure, number);
    return text_done(&figure);
}

const char *say_list(const struct wording *wording, const char *const *items,
                     int32_t count)
{
    if (count <= 1) {
        return count == 1 ? items[0] : "";
    }
    struct text first = text_new(wording->arena);
    for (int32_t i = 0; i < count - 1; i++) {
        text_add(&first, i == 0 ? "" : ", ");
        text_add(&first, items[i]);
    }
    return SAY(wording, "word.list", "first", first.data, "last", items[count - 1]);
}

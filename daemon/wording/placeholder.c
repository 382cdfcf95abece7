#include "daemon/wording/placeholder.h"

#include <string.h>

/* Takes the text up to `stop`, or else all of it. */
static struct bytes take_until(const char **cursor, char stop)
{
    const char *const end = strchr(*cursor, stop);
    const struct bytes taken = {*cursor, end != NULL ? (size_t)(end - *cursor)
                                                     : strlen(*cursor)};
    *cursor += taken.length;
    return taken;
}

/* The same for a part of a placeholder, which is too short to repay a call. */
static struct bytes take_part(const char **cursor)
{
    const char *const start = *cursor;
    const char *end = start;
    while (*end != '\0' && *end != '|' && *end != '{' && *end != '}') {
        end++;
    }
    *cursor = end;
    return (struct bytes){start, (size_t)(end - start)};
}

static enum piece_kind read_placeholder(const char **cursor,
                                        struct template_piece *piece)
{
    enum piece_kind kind = PIECE_VALUE;
    piece->name = take_part(cursor);
    if (**cursor == '|') {
        kind = PIECE_CHOICE;
        ++*cursor;
        piece->one = take_part(cursor);
        if (**cursor != '|') {
            return PIECE_MALFORMED;
        }
        ++*cursor;
        piece->many = take_part(cursor);
    }
    if (**cursor != '}' || piece->name.length == 0) {
        return PIECE_MALFORMED;
    }
    ++*cursor;
    return kind;
}

bool piece_next(const char **cursor, struct template_piece *piece)
{
    const char *start = *cursor;
    if (*start == '\0') {
        return false;
    }
    *piece = (struct template_piece){.kind = PIECE_WORDS};
    if (*start != '{') {
        piece->written = take_until(cursor, '{');
    } else if (start[1] == '{') {
        piece->written = (struct bytes){start, 1};
        *cursor += 2;
    } else {
        ++*cursor;
        piece->kind = read_placeholder(cursor, piece);
        piece->written = (struct bytes){start, (size_t)(*cursor - start)};
    }
    return true;
}

bool piece_is_named(const struct template_piece *piece, const char *name)
{
    size_t same = 0;
    while (same < piece->name.length && name[same] == piece->name.data[same]) {
        same++;
    }
    return same == piece->name.length && name[same] == '\0';
}

static bool sentence_uses(const char *text, const struct template_piece *wanted)
{
    struct template_piece piece;
    while (piece_next(&text, &piece)) {
        if (piece.kind != PIECE_WORDS && bytes_equal(piece.name, wanted->name)) {
            return true;
        }
    }
    return false;
}

const struct event_field *piece_event_field(const struct template_piece *piece,
                                            enum event_kind kind)
{
    for (enum event_field_number i = 0; i < EVENT_FIELD_TOTAL; i++) {
        const struct event_field *const field = event_field(i);
        if (piece_is_named(piece, field->name)) {
            return event_has(kind, i) ? field : NULL;
        }
    }
    return NULL;
}

/* `key` is what follows "event.". */
static bool event_offers(const char *key, const struct template_piece *piece)
{
    const struct bytes kind_name = take_until(&key, '.');
    for (enum event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        if (bytes_equal(kind_name, string_bytes(event_name(kind)))) {
            return piece_event_field(piece, kind) != NULL;
        }
    }
    return false;
}

/* An event's sentence may use any of its fields; others, what the built-in one uses. */
static bool is_offered(const struct sentence *built_in,
                       const struct template_piece *piece)
{
    static const char prefix[] = "event.";
    if (string_starts_with(built_in->key, prefix)) {
        return event_offers(built_in->key + strlen(prefix), piece);
    }
    return sentence_uses(built_in->text, piece);
}

bool placeholders_check(const struct sentence *sentence,
                        const struct sentence *built_in, struct fault *fault)
{
    const char *cursor = sentence->text;
    struct template_piece piece;
    while (piece_next(&cursor, &piece)) {
        const int length = (int)piece.written.length;
        if (piece.kind == PIECE_MALFORMED) {
            return FAIL(fault,
                        "%s:%d: \"%.*s\" is no placeholder: write {name} or "
                        "{name|one|many}, or {{ for a brace",
                        sentence->file, sentence->line, length, piece.written.data);
        }
        if (piece.kind != PIECE_WORDS && !is_offered(built_in, &piece)) {
            return FAIL(fault, "%s:%d: %s has no %.*s; the built-in sentence is: %s",
                        sentence->file, sentence->line, sentence->key, length,
                        piece.written.data, built_in->text);
        }
    }
    return true;
}

#include "daemon/audit/saved_messages.h"

#include <stdlib.h>

#include "parser/text/decode.h"
#include "parser/text/opening_mark.h"

/* A part runs from the line that opens it to its mark. What lies between parts is the
 * forum's own, or the player's. */
bool saved_messages_add(struct arena *arena, const char *path, struct bytes content,
                        struct saved_mails *mails)
{
    struct arena *const scratch = arena_new();
    const int32_t before = mails->part_count;
    const char *start = NULL;
    for (const char *line = decode_text(scratch, content); *line != '\0';) {
        const char *const end = line + strcspn(line, "\n");
        struct mark mark;
        if (string_starts_with(line, MAIL_MARK)) {
            start = line;
        } else if (mark_read(line, &mark)) {
            if (start != NULL && !mark.opens) {
                const struct saved_part part = {
                    mark, path, arena_substring(arena, start, (size_t)(line - start)),
                    mails->part_count};
                *ARENA_PUSH(arena, mails->parts, mails->part_count) = part;
            }
            start = mark.opens ? end : NULL;
        }
        line = end + (*end == '\n');
    }
    arena_free(scratch);
    return mails->part_count > before;
}

static int in_letter_order(const void *first, const void *second)
{
    const struct saved_part *const a = first;
    const struct saved_part *const b = second;
    const int letters = strcmp(a->mark.letter, b->mark.letter);
    if (letters != 0) {
        return letters;
    }
    return a->mark.part != b->mark.part ? a->mark.part - b->mark.part
                                        : a->index - b->index;
}

void saved_messages_join(struct arena *arena, struct saved_mails *mails)
{
    const struct saved_part *const parts = mails->parts;
    if (mails->part_count > 0) {
        qsort(mails->parts, (size_t)mails->part_count, sizeof *parts, in_letter_order);
    }
    for (int32_t first = 0, next = 0; first < mails->part_count; first = next) {
        const char *const letter = parts[first].mark.letter;
        struct text whole = text_new(arena);
        for (;
             next < mails->part_count && string_equals(parts[next].mark.letter, letter);
             next++) {
            if (next == first || parts[next].mark.part != parts[next - 1].mark.part) {
                text_add(&whole, parts[next].text);
            }
        }
        struct saved_mail *const saved = ARENA_PUSH(arena, mails->items, mails->count);
        saved->name = string_format(arena, "%s (%s)", parts[first].path, letter);
        /* A copy of a page may begin in the middle of a letter. */
        saved->from_referee = parts[first].mark.part == 1;
        saved->state = proof_read(arena, whole.data, &saved->proof);
    }
}

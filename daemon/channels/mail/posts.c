#include "daemon/channels/mail/posts.h"

#include "daemon/channels/mail/mail_channel.h"
#include "daemon/referee/core/loaded_game.h"
#include "daemon/report/map/map.h"

/* For the proof block, the thread's ids, and the headers that relays add. */
enum { RESERVED_BYTES = 4 * 1024 };

/* Discourse takes 32,000 characters. */
enum { DISCOURSE_BYTES = 31000 };

/* With less room than these, it is not worth drawing one to see if it fits. */
enum { LEAST_WHOLE_MAP = 45000, LEAST_SMALL_MAP = 6000 };

/* A line of base64, before and after. */
enum { LINE_BYTES = 57, ENCODED_LINE_BYTES = 78 };

static size_t size_of(const struct bulletin *bulletin, const struct letter *letter)
{
    const struct envelope envelope = {.to = bulletin->watcher->address,
                                      .id = "size@fieldpost.invalid",
                                      .letter = letter,
                                      .purpose = FOR_FORUM,
                                      .watcher = bulletin->watcher};
    struct bytes raw = {0};
    struct fault fault;
    mail_channel.pack(bulletin->loaded->transaction, &envelope, &raw, &fault);
    return raw.length + RESERVED_BYTES;
}

static struct letter written(const struct bulletin *bulletin,
                             const struct post_shape *shape)
{
    return letter_post(&bulletin->loaded->transaction->wording, bulletin->view,
                       bulletin->facts, shape);
}

/* None if there is no room for one that can be read. */
static struct bytes map_within(const struct bulletin *bulletin, struct post_shape shape,
                               size_t limit)
{
    /* One byte stands in for it, so that its headers are counted. */
    shape.map = string_bytes("x");
    const struct letter letter = written(bulletin, &shape);
    const size_t size = size_of(bulletin, &letter);
    const size_t room =
        size < limit ? (limit - size) / ENCODED_LINE_BYTES * LINE_BYTES : 0;
    if (room >= LEAST_WHOLE_MAP && bulletin_map(bulletin).length <= room) {
        return bulletin_map(bulletin);
    }
    return room < LEAST_SMALL_MAP
               ? string_bytes("")
               : map_png_within(&bulletin->loaded->transaction->wording, bulletin->view,
                                room);
}

/* The picture gives way first, to the map in characters; then the HTML; then the ends
 * of long lists. */
static struct letter fitted(const struct bulletin *bulletin, struct post_shape shape,
                            size_t limit)
{
    if (bulletin->facts->maps) {
        shape.map = map_within(bulletin, shape, limit);
    }
    struct letter letter = written(bulletin, &shape);
    shape.format = shape.format == FORMAT_HTML ? FORMAT_TEXT : shape.format;
    for (shape.most_bytes = limit;
         shape.most_bytes > RESERVED_BYTES && size_of(bulletin, &letter) > limit;
         shape.most_bytes = shape.most_bytes * 7 / 8) {
        letter = written(bulletin, &shape);
    }
    return letter;
}

struct letter mail_write_post(const struct bulletin *bulletin)
{
    const struct transaction *const transaction = bulletin->loaded->transaction;
    const size_t limit = (size_t)transaction->settings->forum_limit * 1024;
    struct post_shape shape = {.line = SAY(&transaction->wording, "letter.forum")};
    format_named(bulletin->watcher->format, &shape.format);
    if (bulletin->watcher->kind == WATCHER_PERSON) {
        shape.line = SAY(&transaction->wording, "watching.letter", "game",
                         bulletin->facts->game);
    } else if (shape.format == FORMAT_DISCOURSE) {
        shape.most_bytes = DISCOURSE_BYTES;
    } else if (limit > 0) {
        return fitted(bulletin, shape, limit);
    }
    shape.map = bulletin_map(bulletin);
    return written(bulletin, &shape);
}

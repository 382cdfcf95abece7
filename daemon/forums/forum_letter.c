#include "daemon/forums/forum_letter.h"

#include <glib.h>

#include "daemon/forums/session.h"
#include "daemon/report/json/json.h"

/* For a file's link with its label, and for a mark with its spacing. */
enum { LINK_ROOM = LONGEST_UPLOAD_ADDRESS + 50, MARK_ROOM = 50 };

struct bytes forum_letter_pack(struct arena *arena, const struct forum_letter *letter)
{
    json_t *const files = json_array();
    for (int32_t i = 0; i < letter->file_count; i++) {
        const struct forum_file *const each = &letter->files[i];
        g_autofree char *content = g_base64_encode(
            (const guchar *)each->file.content.data, each->file.content.length);
        json_array_append_new(files, json_pack("{ss ss ss ss ss}", "name",
                                               each->file.name, "type", each->file.type,
                                               "content", content, "label", each->label,
                                               "instead", each->instead));
    }
    return string_bytes(json_written(
        arena,
        allocated(json_pack("{si sI si si sb ss ss ss ss ss so}", "kind",
                            (int)letter->kind, "subject", (json_int_t)letter->subject,
                            "seat", letter->seat, "turn", letter->turn, "public",
                            letter->is_public, "mark", letter->mark, "title",
                            letter->titles[0], "spare-title", letter->titles[1], "text",
                            letter->text, "cover", letter->cover, "files", files)),
        JSON_COMPACT));
}

static char *kept(struct arena *arena, json_t *object, const char *name)
{
    return arena_string(arena, text_at(object, name));
}

bool forum_letter_unpack(struct arena *arena, struct bytes raw,
                         struct forum_letter *letter, struct fault *fault)
{
    json_t *const whole = json_loadb(raw.data, raw.length, 0, NULL);
    *letter = (struct forum_letter){
        .kind = (enum thread_kind)number_at(whole, "kind"),
        .subject = number_at(whole, "subject"),
        .seat = (int32_t)number_at(whole, "seat"),
        .turn = (int32_t)number_at(whole, "turn"),
        .is_public = number_at(whole, "public") != 0,
        .mark = kept(arena, whole, "mark"),
        .titles = {kept(arena, whole, "title"), kept(arena, whole, "spare-title")},
        .text = kept(arena, whole, "text"),
        .cover = kept(arena, whole, "cover")};
    json_t *const files = json_at(whole, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        json_t *const file = json_array_get(files, i);
        char *const content = kept(arena, file, "content");
        gsize length = 0;
        if (*content != '\0') {
            g_base64_decode_inplace(content, &length);
        }
        *ARENA_PUSH(arena, letter->files, letter->file_count) =
            (struct forum_file){.file = {.name = kept(arena, file, "name"),
                                         .type = kept(arena, file, "type"),
                                         .content = {content, length}},
                                .label = kept(arena, file, "label"),
                                .instead = kept(arena, file, "instead")};
    }
    json_decref(whole);
    return *letter->text != '\0' || FAIL(fault, "a letter in the outbox is damaged");
}

static const char *link_to(struct arena *arena, const struct forum_file *file,
                           const char *address)
{
    const bool is_picture = string_starts_with(file->file.type, "image/");
    /* Discourse resolves its short address in a link only if that is an attachment's.
     */
    const bool is_short = string_starts_with(address, "upload://");
    return string_format(arena, "%s[%s%s](%s)", is_picture ? "!" : "", file->label,
                         !is_picture && is_short ? "|attachment" : "", address);
}

/* The map takes the place of the same drawn in characters. */
static struct forum_posts public_posts(struct arena *arena,
                                       const struct forum_letter *letter, size_t limit,
                                       const char *const *addresses)
{
    const struct letter_parts parts =
        parts_of_markdown(arena, letter->text, limit, LINK_ROOM);
    struct forum_posts posts = {parts.items, parts.count, 0};
    if (letter->file_count > 0 && addresses != NULL && *addresses[0] != '\0') {
        const char *const link = link_to(arena, &letter->files[0], addresses[0]);
        const char *const drawn = letter->files[0].instead;
        const char *const first = posts.items[0];
        const char *const at = *drawn != '\0' ? strstr(first, drawn) : NULL;
        posts.items[0] = at != NULL
                             ? string_format(arena, "%.*s%s%s", (int)(at - first),
                                             first, link, at + strlen(drawn))
                             : string_format(arena, "%s\n\n%s", link, first);
    }
    for (int32_t i = 0; i < posts.count; i++) {
        posts.items[i] =
            part_marked(arena, posts.items[i], letter->mark, i, posts.count);
    }
    return posts;
}

/* Leaves out what would take it past `room`. */
static const char *cover_of(struct arena *arena, const struct forum_letter *letter,
                            size_t room, const char *const *addresses)
{
    struct text files = text_new(arena);
    for (int32_t i = 0; addresses != NULL && i < letter->file_count; i++) {
        const char *const line = *addresses[i] != '\0'
                                     ? link_to(arena, &letter->files[i], addresses[i])
                                     : letter->files[i].instead;
        if (*line != '\0' && files.length + strlen(line) + 2 <= room) {
            text_addf(&files, "\n\n%s", line);
        }
    }
    const bool fits = strlen(letter->cover) + files.length <= room;
    return g_strstrip(
        string_format(arena, "%s%s", fits ? letter->cover : "", files.data));
}

/* The cover heads a letter that is one post. In a chat, where the last message is the
 * one in sight, it follows the rest. */
static struct forum_posts private_posts(struct arena *arena,
                                        const struct forum_letter *letter, size_t limit,
                                        const char *const *addresses)
{
    const struct letter_parts parts = parts_of_text(arena, letter->text, limit);
    const char *const alone = part_fenced(arena, parts.items[0], letter->mark, 0, 1);
    const size_t wanted =
        strlen(letter->cover) + (size_t)letter->file_count * LINK_ROOM;
    const bool is_one = parts.count == 1 && strlen(alone) + wanted + MARK_ROOM <= limit;
    const bool has_own_post =
        !is_one && (parts.count > 1 || letter->file_count > 0) && wanted > 0;
    const int32_t count = parts.count + has_own_post;
    const struct forum_posts posts = {ARENA_ARRAY(arena, const char *, count), count,
                                      count - 1};
    for (int32_t i = 0; i < parts.count; i++) {
        posts.items[i] = part_fenced(arena, parts.items[i], letter->mark, i, count);
    }
    if (has_own_post) {
        posts.items[count - 1] =
            part_marked(arena, cover_of(arena, letter, limit - MARK_ROOM, addresses),
                        letter->mark, count - 1, count);
    } else if (is_one) {
        const char *const cover =
            cover_of(arena, letter, limit - strlen(alone) - 2, addresses);
        posts.items[0] =
            string_format(arena, "%s%s%s", cover, *cover ? "\n\n" : "", alone);
    }
    return posts;
}

struct forum_posts forum_letter_posts(struct arena *arena,
                                      const struct forum_letter *letter, size_t limit,
                                      const char *const *addresses)
{
    return (letter->is_public ? public_posts : private_posts)(arena, letter, limit,
                                                              addresses);
}

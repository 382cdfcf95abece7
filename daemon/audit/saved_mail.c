#include "daemon/audit/saved_mail.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "daemon/audit/saved_messages.h"
#include "daemon/mail/sandbox.h"
#include "daemon/os/files.h"

enum { LIMIT_MBOX_BYTES = 1024 * 1024 * 1024, LIMIT_FOLDER_DEPTH = 8 };

static void note_thread(struct arena *arena, const struct mail *mail,
                        struct saved_mail *saved)
{
    saved->id = arena_string(arena, mail->message_id);
    saved->answers =
        arena_string(arena, mail->in_reply_to_count > 0 ? mail->in_reply_to[0] : "");
    saved->date = mail->date;
    const char *places[] = {saved->from_referee ? saved->id : saved->answers,
                            mail->subject, mail->whole_text};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        struct reply_token token;
        if (token_find(&places[i], &token)) {
            saved->token = token;
            break;
        }
    }
    if (!saved->from_referee && *saved->token.signature != '\0') {
        saved->cuts = cuts_possible(arena, mail->own_text, &saved->cut_count);
    }
}

static bool add_mail(struct arena *arena, const char *name, struct bytes raw,
                     struct saved_mails *mails, struct fault *fault)
{
    struct arena *const scratch = arena_new();
    struct mail mail;
    const bool read = sandbox_read_mail(scratch, raw, &mail, fault) != SANDBOX_RETRY;
    if (read) {
        struct saved_mail *const saved = ARENA_PUSH(arena, mails->items, mails->count);
        saved->name = name;
        saved->from_referee = mail.kind == MAIL_OWN;
        saved->state = proof_read(arena, mail.plain_part, &saved->proof);
        note_thread(arena, &mail, saved);
    }
    arena_free(scratch);
    return read;
}

/* A separator is "From sender date" after an empty line; the date has a clock time. */
static bool is_separator(const char *line, const char *end)
{
    static const char prefix[] = "From ";
    const size_t room = (size_t)(end - line);
    if (room < sizeof prefix || memcmp(line, prefix, sizeof prefix - 1) != 0) {
        return false;
    }
    const char *const line_end = memchr(line, '\n', room);
    for (const char *at = line + 1; line_end != NULL && at + 1 < line_end; at++) {
        if (*at == ':' && is_digit(at[-1]) && is_digit(at[1])) {
            return true;
        }
    }
    return false;
}

static const char *next_separator(const char *start, const char *end)
{
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))) != NULL;
         at++) {
        if (is_separator(at + 1, end)) {
            return at + 1;
        }
    }
    return end;
}

static bool add_mbox(struct arena *arena, const char *path, struct bytes mbox,
                     struct saved_mails *mails, struct fault *fault)
{
    const char *const end = mbox.data + mbox.length;
    int32_t number = 1;
    for (const char *start = mbox.data; start < end; number++) {
        const char *const next = next_separator(start, end);
        if (!add_mail(arena, string_format(arena, "%s (%d)", path, number),
                      (struct bytes){start, (size_t)(next - start)}, mails, fault)) {
            return false;
        }
        start = next;
    }
    return true;
}

static bool add_file(struct arena *arena, const char *path, struct saved_mails *mails,
                     struct fault *fault)
{
    struct arena *const scratch = arena_new();
    struct bytes content;
    bool added = file_read(scratch, path, LIMIT_MBOX_BYTES, &content, fault);
    if (added) {
        added = string_starts_with(content.data, "From ")
                    ? add_mbox(arena, path, content, mails, fault)
                    : saved_messages_add(arena, path, content, mails) ||
                          add_mail(arena, path, content, mails, fault);
    }
    arena_free(scratch);
    return added;
}

struct place {
    const char *path;
    int32_t depth;
};

struct places {
    struct place *items;
    int32_t count;
};

static bool list_folder(struct arena *arena, struct place folder, struct places *places,
                        struct fault *fault)
{
    if (folder.depth == LIMIT_FOLDER_DEPTH) {
        return FAIL(fault, "%s is more than %d folders deep", folder.path,
                    LIMIT_FOLDER_DEPTH);
    }
    struct dirent **entries = NULL;
    const int count = scandir(folder.path, &entries, NULL, alphasort);
    if (count < 0) {
        return FAIL(fault, "cannot read %s: %s", folder.path, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        const char *const name = entries[i]->d_name;
        /* A Maildir's tmp holds mails that are only half delivered. */
        if (!string_equals(name, ".") && !string_equals(name, "..") &&
            !string_equals(name, "tmp")) {
            *ARENA_PUSH(arena, places->items, places->count) = (struct place){
                string_format(arena, "%s/%s", folder.path, name), folder.depth + 1};
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

bool saved_mails_add(struct arena *arena, const char *path, struct saved_mails *mails,
                     struct fault *fault)
{
    struct places places = {0};
    ARENA_PUSH(arena, places.items, places.count)->path = path;
    for (int32_t i = 0; i < places.count; i++) {
        const struct place place = places.items[i];
        struct stat status = {0};
        const bool found = stat(place.path, &status) == 0;
        bool done = true;
        if (found && S_ISDIR(status.st_mode)) {
            done = list_folder(arena, place, &places, fault);
        } else if (place.depth == 0 || S_ISREG(status.st_mode)) {
            done = add_file(arena, place.path, mails, fault);
        }
        if (!done) {
            return false;
        }
    }
    return true;
}

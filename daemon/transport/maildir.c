#include "daemon/transport/maildir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/match/digest.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "parser/mail/mail.h"

struct waiting_file {
    const char *name;
    struct timespec written;
    off_t size;
};

struct waiting_files {
    struct waiting_file *files;
    int32_t count;
};

bool maildir_make(const char *maildir, struct fault *fault)
{
    static const char *const folders[] = {"tmp", "new", "cur"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        g_autofree char *path = g_build_filename(maildir, folders[i], NULL);
        if (!folder_make(path, 0700, fault)) {
            return false;
        }
    }
    return true;
}

static int by_arrival(const void *left, const void *right)
{
    const struct waiting_file *const a = left;
    const struct waiting_file *const b = right;
    if (a->written.tv_sec != b->written.tv_sec) {
        return a->written.tv_sec < b->written.tv_sec ? -1 : 1;
    }
    if (a->written.tv_nsec != b->written.tv_nsec) {
        return a->written.tv_nsec < b->written.tv_nsec ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

/* An empty file is left alone: whoever made it has yet to write it. */
static bool list_new(struct arena *arena, const char *maildir,
                     struct waiting_files *list, struct fault *fault)
{
    const char *const path = string_format(arena, "%s/new", maildir);
    DIR *const folder = opendir(path);
    if (folder == NULL) {
        return FAIL(fault, "cannot read %s: %s", path, strerror(errno));
    }
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat file;
        if (entry->d_name[0] != '.' &&
            fstatat(dirfd(folder), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(file.st_mode) && file.st_size > 0) {
            *ARENA_PUSH(arena, list->files, list->count) = (struct waiting_file){
                arena_string(arena, entry->d_name), file.st_mtim, file.st_size};
        }
    }
    closedir(folder);
    if (list->count > 1) {
        qsort(list->files, (size_t)list->count, sizeof *list->files, by_arrival);
    }
    return true;
}

static bool read_start(struct arena *arena, const char *path, struct bytes *start,
                       struct fault *fault)
{
    FILE *const file = fopen(path, "rbe");
    if (file == NULL) {
        return FAIL(fault, "cannot read %s: %s", path, strerror(errno));
    }
    char *const data = ARENA_ARRAY(arena, char, LIMIT_MAIL_HEADER_BYTES + 1);
    *start = (struct bytes){data, fread(data, 1, LIMIT_MAIL_HEADER_BYTES, file)};
    (void)fclose(file);
    return true;
}

static bool read_mail(struct arena *arena, const char *maildir,
                      const struct waiting_file *file, struct fetched_mail *mail,
                      struct fault *fault)
{
    const char *const path = string_format(arena, "%s/new/%s", maildir, file->name);
    *mail = (struct fetched_mail){.arrived = file->written.tv_sec,
                                  .too_big = file->size > LIMIT_MAIL_BYTES};
    return mail->too_big ? read_start(arena, path, &mail->raw, fault)
                         : file_read(arena, path, LIMIT_MAIL_BYTES, &mail->raw, fault);
}

/* Not synced: if a crash undoes the move, the referee knows the mail again. */
static bool move_to_cur(struct arena *arena, const char *maildir, const char *name,
                        struct fault *fault)
{
    const char *const from = string_format(arena, "%s/new/%s", maildir, name);
    const int kept = (int)strcspn(name, ":");
    const char *const to =
        string_format(arena, "%s/cur/%.*s:2,S", maildir,
                      kept < NAME_MAX - 4 ? kept : NAME_MAX - 4, name);
    return rename(from, to) == 0 || access(from, F_OK) != 0 ||
           FAIL(fault, "cannot move %s to %s/cur", from, maildir);
}

/* Takes the first files of `list` off it. One that cannot be read stays in new/. */
static bool fetch_batch(struct arena *arena, const char *maildir,
                        struct waiting_files *list, struct intake intake,
                        struct fault *fault)
{
    struct fetched_mail mails[INTAKE_BATCH_MAILS];
    const char *names[INTAKE_BATCH_MAILS];
    int32_t count = 0;
    for (; list->count > 0 && count < INTAKE_BATCH_MAILS &&
           arena_used(arena) < INTAKE_BATCH_BYTES;
         list->files++, list->count--) {
        if (read_mail(arena, maildir, list->files, &mails[count], fault)) {
            names[count++] = list->files->name;
        } else {
            log_warning("%s", fault->message);
        }
    }
    bool done = count == 0 || intake.store(intake.context, mails, count, NULL, fault);
    for (int32_t i = 0; done && i < count; i++) {
        done = move_to_cur(arena, maildir, names[i], fault);
    }
    return done;
}

bool maildir_fetch(const char *maildir, struct intake intake, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct waiting_files list = {0};
    bool done = list_new(arena, maildir, &list, fault);
    while (done && list.count > 0) {
        struct arena *const batch = arena_new();
        done = fetch_batch(batch, maildir, &list, intake, fault);
        arena_free(batch);
    }
    arena_free(arena);
    return done;
}

static bool has_been_read(struct arena *arena, const char *maildir, const char *name)
{
    g_autoptr(GDir) folder =
        g_dir_open(string_format(arena, "%s/cur", maildir), 0, NULL);
    for (const char *entry; folder && (entry = g_dir_read_name(folder)) != NULL;) {
        if (string_starts_with(entry, name)) {
            return true;
        }
    }
    return false;
}

/* Files in a Maildir have the system's own line ends. */
static struct bytes with_line_feeds(struct arena *arena, struct bytes raw)
{
    struct text text = text_new(arena);
    text_room(&text, raw.length);
    for (const char *end;
         raw.length > 0 && (end = memchr(raw.data, '\r', raw.length)) != NULL;) {
        const size_t taken = (size_t)(end + 1 - raw.data);
        const bool ends_line = taken < raw.length && end[1] == '\n';
        text_add_bytes(&text, raw.data, taken - ends_line);
        raw = (struct bytes){end + 1, raw.length - taken};
    }
    text_add_bytes(&text, raw.data, raw.length);
    return text_bytes(&text);
}

bool maildir_deliver(const char *maildir, const struct outbox_row *mail, bool in_doubt,
                     struct fault *fault)
{
    struct arena *const arena = arena_new();
    /* The number sorts the files. The digest parts mails that share one, as they can
     * after a restore. */
    const struct digest digest = digest_of(string_bytes(mail->letter_id));
    const char *const name =
        string_format(arena, "%010" PRId64 ".%.16s.fieldpost", mail->id, digest.hex);
    const bool done = (in_doubt && has_been_read(arena, maildir, name)) ||
                      file_write_via(string_format(arena, "%s/tmp/%s", maildir, name),
                                     string_format(arena, "%s/new/%s", maildir, name),
                                     with_line_feeds(arena, mail->raw), 0600, fault);
    arena_free(arena);
    return done;
}

#include "daemon/os/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { CHUNK_SIZE = 64 * 1024 };

static bool cannot(struct fault *fault, const char *verb, const char *path)
{
    const int cause = errno;
    fault_set(fault, "cannot %s %s: %s", verb, path, strerror(cause));
    errno = cause;
    return false;
}

void descriptor_close(const int *descriptor)
{
    const int cause = errno;
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    errno = cause;
}

bool descriptor_read(struct arena *arena, int descriptor, const char *name,
                     size_t limit, struct bytes *content, struct fault *fault)
{
    struct text text = text_new(arena);
    char chunk[CHUNK_SIZE];
    for (;;) {
        const ssize_t got = read(descriptor, chunk, sizeof chunk);
        if (got == 0) {
            *content = text_bytes(&text);
            return true;
        }
        if (got < 0 && errno != EINTR) {
            return cannot(fault, "read", name);
        }
        text_add_bytes(&text, chunk, got < 0 ? 0 : (size_t)got);
        if (text.length > limit) {
            const size_t mebibyte = (size_t)1024 * 1024;
            const bool whole = limit >= mebibyte && limit % mebibyte == 0;
            fault_set(fault, "%s is larger than the limit of %zu %s", name,
                      whole ? limit / mebibyte : limit, whole ? "MiB" : "bytes");
            errno = EFBIG;
            return false;
        }
    }
}

bool file_read(struct arena *arena, const char *path, size_t limit,
               struct bytes *content, struct fault *fault)
{
    if (string_equals(path, "-")) {
        return descriptor_read(arena, STDIN_FILENO, "standard input", limit, content,
                               fault);
    }
    SCOPED_DESCRIPTOR file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? cannot(fault, "read", path)
                    : descriptor_read(arena, file, path, limit, content, fault);
}

bool descriptor_write(int descriptor, struct bytes content)
{
    size_t done = 0;
    while (done < content.length) {
        const ssize_t written =
            write(descriptor, content.data + done, content.length - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool folder_sync_parent(const char *path, struct fault *fault)
{
    g_autofree char *folder = g_path_get_dirname(path);
    SCOPED_DESCRIPTOR descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return (descriptor >= 0 || cannot(fault, "open", folder)) &&
           (fsync(descriptor) == 0 || cannot(fault, "sync", folder));
}

bool file_write_via(const char *scratch, const char *path, struct bytes content,
                    mode_t mode, struct fault *fault)
{
    SCOPED_DESCRIPTOR descriptor =
        open(scratch, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, mode);
    if (descriptor < 0) {
        return cannot(fault, "write", path);
    }
    if (!descriptor_write(descriptor, content) || fsync(descriptor) != 0 ||
        rename(scratch, path) != 0) {
        const int cause = errno;
        unlink(scratch);
        errno = cause;
        return cannot(fault, "write", path);
    }
    return folder_sync_parent(path, fault);
}

bool file_write(const char *path, struct bytes content, mode_t mode,
                struct fault *fault)
{
    g_autofree char *scratch = g_strconcat(path, ".new", NULL);
    return file_write_via(scratch, path, content, mode, fault);
}

const char *name_unused(struct arena *arena, const char *name,
                        bool (*is_taken)(const char *name, const void *context),
                        const void *context)
{
    const char *tried = name;
    for (int number = 2; is_taken(tried, context); number++) {
        tried = string_format(arena, "%s.%d", name, number);
    }
    return tried;
}

bool folder_make(const char *path, mode_t mode, struct fault *fault)
{
    return g_mkdir_with_parents(path, (int)mode) == 0 || cannot(fault, "make", path);
}

int watch_open(const char *parent, const char *name, uint32_t events,
               struct fault *fault)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    const int watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch >= 0 && inotify_add_watch(watch, path, events) >= 0) {
        return watch;
    }
    cannot(fault, "watch", path);
    descriptor_close(&watch);
    return -1;
}

void watch_drain(int watch)
{
    char events[4096];
    while (read(watch, events, sizeof events) > 0) {
    }
}

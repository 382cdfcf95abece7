/* Whole files, read with a limit and written durably. A failure leaves errno set. */
#ifndef DAEMON_OS_FILES_H
#define DAEMON_OS_FILES_H

#include <stdint.h>
#include <sys/types.h>

#include "parser/text/fault.h"
#include "parser/text/text.h"

/* Passes over a negative descriptor. A scoped one is closed at the end of its block. */
void descriptor_close(const int *descriptor);
#define SCOPED_DESCRIPTOR __attribute__((cleanup(descriptor_close))) const int

/* The path "-" is standard input. A NUL follows the content. More than `limit` bytes
 * is a fault, with errno EFBIG. */
bool file_read(struct arena *arena, const char *path, size_t limit,
               struct bytes *content, struct fault *fault);

/* Reads to the end; `name` is for the fault. */
bool descriptor_read(struct arena *arena, int descriptor, const char *name,
                     size_t limit, struct bytes *content, struct fault *fault);
bool descriptor_write(int descriptor, struct bytes content);

/* Writes and syncs `scratch`, renames it to `path`, and syncs that folder. */
bool file_write_via(const char *scratch, const char *path, struct bytes content,
                    mode_t mode, struct fault *fault);

/* The same, by way of a scratch file beside `path`. */
bool file_write(const char *path, struct bytes content, mode_t mode,
                struct fault *fault);

/* Syncs the folder that holds `path`. */
bool folder_sync_parent(const char *path, struct fault *fault);

/* The first of NAME, NAME.2, NAME.3 and so on that `is_taken` denies. */
const char *name_unused(struct arena *arena, const char *name,
                        bool (*is_taken)(const char *name, const void *context),
                        const void *context);

/* Makes the folder and its parents; one that exists is fine. */
bool folder_make(const char *path, mode_t mode, struct fault *fault);

/* A descriptor that inotify's `events` make readable until it is drained, or -1. */
int watch_open(const char *parent, const char *name, uint32_t events,
               struct fault *fault);
void watch_drain(int watch);

#endif

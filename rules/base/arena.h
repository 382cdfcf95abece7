/* Memory that lives as long as one job: a mail, a turn, a command. */
#ifndef RULES_BASE_ARENA_H
#define RULES_BASE_ARENA_H

#include <stddef.h>

struct arena;

/* Aborts. The rules cannot speak, so a program may link its own, which first says why.
 */
_Noreturn void out_of_memory(void);

/* Passes on what an allocator gave, unless that is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));

/* Nothing here returns NULL. */
struct arena *arena_new(void);
void arena_free(struct arena *arena);

/* Bytes handed out so far. */
size_t arena_used(const struct arena *arena);

/* Room for `count` items, aligned for any type; and the same, zeroed. */
void *arena_room(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
void *arena_array(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *arena_string(struct arena *arena, const char *string)
    __attribute__((returns_nonnull));
/* The first `length` bytes, with a NUL after them. */
char *arena_substring(struct arena *arena, const char *start, size_t length)
    __attribute__((returns_nonnull));

/* The `size` bytes of an allocation, with room for `new_size`; in place if nothing has
 * been taken since. The new room is not zeroed. */
void *arena_extend(struct arena *arena, void *memory, size_t size, size_t new_size)
    __attribute__((returns_nonnull));

/* Gives back all but `new_size` bytes of an allocation, if nothing has been taken
 * since.
 */
void arena_shrink(struct arena *arena, void *memory, size_t size, size_t new_size);

/* Makes room for item number `count`. The array must have grown only by this call. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

#define ARENA_NEW(arena, type) ((type *)arena_array(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count)                                                \
    ((type *)arena_array(arena, (size_t)(count), sizeof(type)))

/* Adds a zeroed item to an array that began as NULL, and gives its address. */
#define ARENA_PUSH(arena, items, count)                                                \
    ((items) = arena_grow(arena, items, (size_t)(count), sizeof *(items)),             \
     &(items)[(count)++])

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif

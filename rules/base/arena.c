#include "rules/base/arena.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define EXACT_BLOCKS
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define EXACT_BLOCKS
#endif

/* A block for each allocation lets AddressSanitizer see an overrun. */
#ifdef EXACT_BLOCKS
enum { BLOCK_SIZE = 0, ALIGNMENT = 1 };
#else
enum { BLOCK_SIZE = 32 * 1024, ALIGNMENT = alignof(max_align_t) };
#endif

enum { BLOCK_DOUBLINGS = 4, FIRST_CAPACITY = 4 };

struct arena_block {
    struct arena_block *next;
    alignas(max_align_t) unsigned char bytes[];
};

struct arena {
    struct arena_block *blocks;
    unsigned char *free_start;
    size_t free_size;
    size_t used;
};

__attribute__((weak)) void out_of_memory(void)
{
    abort();
}

void *allocated(void *memory)
{
    if (memory == NULL) {
        out_of_memory();
    }
    return memory;
}

struct arena *arena_new(void)
{
    return allocated(calloc(1, sizeof(struct arena)));
}

void arena_free(struct arena *arena)
{
    if (arena == NULL) {
        return;
    }
    while (arena->blocks != NULL) {
        struct arena_block *const next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

size_t arena_used(const struct arena *arena)
{
    return arena->used;
}

static unsigned char *add_block(struct arena *arena, size_t size)
{
    struct arena_block *const block = allocated(malloc(sizeof *block + size));
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

/* Blocks grow with the job, but not far: a command's huge pages are cleared whole, so
 * it pays for the unused end of every arena. */
static size_t next_block_size(const struct arena *arena)
{
    size_t size = BLOCK_SIZE;
    for (int i = 0; i < BLOCK_DOUBLINGS && size < 2 * arena->used; i++) {
        size *= 2;
    }
    return size;
}

static size_t aligned(size_t size)
{
    return size == 0 ? ALIGNMENT : (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static void *take(struct arena *arena, size_t count, size_t size)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2) {
        out_of_memory();
    }
    total = aligned(total);
    arena->used += total;
    if (total > arena->free_size) {
        const size_t block_size = next_block_size(arena);
        if (total > block_size / 2) {
            return add_block(arena, total);
        }
        arena->free_start = add_block(arena, block_size);
        arena->free_size = block_size;
    }
    void *const memory = arena->free_start;
    arena->free_start += total;
    arena->free_size -= total;
    return memory;
}

void *arena_room(struct arena *arena, size_t count, size_t size)
{
    return take(arena, count, size);
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    return memset(take(arena, count, size), 0, count * size);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *const copy = take(arena, count, size);
    return count == 0 ? copy : memcpy(copy, items, count * size);
}

char *arena_substring(struct arena *arena, const char *start, size_t length)
{
    char *const copy = take(arena, length + 1, 1);
    if (length > 0) {
        memcpy(copy, start, length);
    }
    copy[length] = '\0';
    return copy;
}

char *arena_string(struct arena *arena, const char *string)
{
    return arena_substring(arena, string, strlen(string));
}

static bool is_last(const struct arena *arena, const void *memory, size_t size)
{
    return (const unsigned char *)memory + aligned(size) == arena->free_start;
}

void arena_shrink(struct arena *arena, void *memory, size_t size, size_t new_size)
{
    if (is_last(arena, memory, size)) {
        const size_t spare = aligned(size) - aligned(new_size);
        arena->free_start -= spare;
        arena->free_size += spare;
        arena->used -= spare;
    }
}

void *arena_extend(struct arena *arena, void *memory, size_t size, size_t new_size)
{
    if (is_last(arena, memory, size) && new_size > aligned(size) &&
        new_size - aligned(size) <= arena->free_size) {
        take(arena, new_size - aligned(size), 1);
        return memory;
    }
    return memcpy(take(arena, new_size, 1), memory, size);
}

/* Capacities are powers of two, so the count alone tells when an array is full. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
{
    unsigned char *grown = items;
    if (count == 0) {
        grown = take(arena, FIRST_CAPACITY, size);
    } else if (count >= FIRST_CAPACITY && (count & (count - 1)) == 0) {
        grown = memcpy(take(arena, count * 2, size), items, count * size);
    }
    memset(grown + count * size, 0, size);
    return grown;
}

#include "daemon/report/drawing/palette.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Colours that agree in the top five bits of each part share a bin. */
enum { BIN_COUNT = 1 << 15 };

/* A bin with this many pixels is a flat area, not an edge, and keeps its colour. */
enum { FLAT_PIXELS = 3000 };

struct bin {
    uint32_t pixels;
    uint32_t colour; /* the commonest, by majority vote */
    uint32_t lead;
    uint32_t number;
};

/* Like pixels side by side. A picture is far narrower than 65,536. */
struct run {
    uint16_t bin;
    uint16_t length;
};

struct run_row {
    const struct run *runs;
    size_t count;
};

static uint32_t bin_of(uint32_t pixel)
{
    return (pixel >> 9U & 0x7c00U) | (pixel >> 6U & 0x3e0U) | (pixel >> 3U & 0x1fU);
}

static struct rgb rgb_of(uint32_t pixel)
{
    return (struct rgb){(uint8_t)(pixel >> 16U), (uint8_t)(pixel >> 8U),
                        (uint8_t)pixel};
}

static void vote(struct bin *bin, uint32_t colour, uint32_t votes)
{
    bin->pixels += votes;
    if (colour == bin->colour) {
        bin->lead += votes;
    } else if (votes > bin->lead) {
        bin->colour = colour;
        bin->lead = votes - bin->lead;
    } else {
        bin->lead -= votes;
    }
}

static int by_popularity(const void *first, const void *second)
{
    const struct bin *a = first;
    const struct bin *b = second;
    if (a->pixels != b->pixels) {
        return a->pixels > b->pixels ? -1 : 1;
    }
    return (int)a->number - (int)b->number;
}

/* Where the pixels that are like the one at `start` end. Most runs are long. */
static size_t run_end(const uint32_t *pixels, size_t start, size_t count)
{
    const uint64_t both = pixels[start] * (UINT64_C(1) << 32U | 1U);
    size_t end = start + 1;
    for (uint64_t pairs[2]; end + 4 <= count; end += 4) {
        memcpy(pairs, pixels + end, sizeof pairs);
        if (((pairs[0] ^ both) | (pairs[1] ^ both)) != 0) {
            break;
        }
    }
    while (end < count && pixels[end] == pixels[start]) {
        end++;
    }
    return end;
}

/* Counts a row, and gives its runs. `runs` has room for one to each pixel. */
static struct run_row count_row(struct arena *arena, struct bin *bins,
                                const uint32_t *row, size_t width, struct run *runs)
{
    size_t count = 0;
    for (size_t x = 0, end = 0; x < width; x = end) {
        end = run_end(row, x, width);
        const uint32_t bin = bin_of(row[x]);
        vote(&bins[bin], row[x], (uint32_t)(end - x));
        runs[count++] = (struct run){(uint16_t)bin, (uint16_t)(end - x)};
    }
    return (struct run_row){arena_copy(arena, runs, count, sizeof *runs), count};
}

/* Gives how many bins are used. Those come first, the fullest in front. */
static size_t rank_bins(struct bin *bins)
{
    size_t used = 0;
    for (uint32_t i = 0; i < BIN_COUNT; i++) {
        if (bins[i].pixels > 0) {
            bins[used] = bins[i];
            bins[used++].number = i;
        }
    }
    qsort(bins, used, sizeof *bins, by_popularity);
    return used;
}

static int32_t difference(struct rgb a, struct rgb b)
{
    const int32_t red = a.red - b.red;
    const int32_t green = a.green - b.green;
    const int32_t blue = a.blue - b.blue;
    return red * red + green * green + blue * blue;
}

/* The nearest colour of the palette, which grows if none is near enough. */
static uint8_t entry_for(struct indexed *indexed, const struct bin *bin,
                         int32_t tolerance)
{
    const struct rgb colour = rgb_of(bin->colour);
    int32_t nearest = 0;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < indexed->colour_count; i++) {
        const int32_t apart = difference(colour, indexed->colours[i]);
        if (apart < least) {
            least = apart;
            nearest = i;
        }
    }
    const bool deserves_own =
        bin->pixels >= FLAT_PIXELS || least > tolerance * tolerance;
    if (deserves_own && indexed->colour_count < PALETTE_COLOURS) {
        nearest = indexed->colour_count++;
        indexed->colours[nearest] = colour;
    }
    return (uint8_t)nearest;
}

static void fill_row(uint8_t *out, const uint8_t *entries, struct run_row row)
{
    for (const struct run *run = row.runs; run < row.runs + row.count; run++) {
        memset(out, entries[run->bin], run->length);
        out += run->length;
    }
}

struct indexed palette_reduce(struct arena *arena, const uint32_t *pixels,
                              int32_t width, int32_t height, enum shading shading)
{
    struct indexed indexed = {
        .width = width,
        .height = height,
        .rows = arena_array(arena, (size_t)height, (size_t)width + 1)};
    struct bin *bins = ARENA_ARRAY(arena, struct bin, BIN_COUNT);
    uint8_t *entries = ARENA_ARRAY(arena, uint8_t, BIN_COUNT);
    struct run_row *rows = ARENA_ARRAY(arena, struct run_row, height);
    struct run *runs = ARENA_ARRAY(arena, struct run, width);
    for (size_t y = 0; y < (size_t)height; y++) {
        rows[y] =
            count_row(arena, bins, pixels + y * (size_t)width, (size_t)width, runs);
    }
    const size_t used = rank_bins(bins);
    for (size_t i = 0; i < used; i++) {
        entries[bins[i].number] = entry_for(&indexed, &bins[i], (int32_t)shading);
    }
    for (size_t y = 0; y < (size_t)height; y++) {
        fill_row(indexed.rows + y * ((size_t)width + 1) + 1, entries, rows[y]);
    }
    return indexed;
}

/* Brings a picture of flat colours and soft edges down to one byte a pixel. */
#ifndef DAEMON_REPORT_DRAWING_PALETTE_H
#define DAEMON_REPORT_DRAWING_PALETTE_H

#include <stdint.h>

#include "rules/base/arena.h"

enum { PALETTE_COLOURS = 256 };

struct rgb {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
};

struct indexed {
    int32_t width;
    int32_t height;
    uint8_t *rows; /* each a zero and then its pixels, as an unfiltered PNG has them */
    struct rgb colours[PALETTE_COLOURS];
    int32_t colour_count;
};

/* How far an edge's shade may be from its colour in the palette. */
enum shading { SHADING_FINE = 17, SHADING_COARSE = 48 };

/* The low 24 bits of each pixel are 0xRRGGBB. There is at least one. */
struct indexed palette_reduce(struct arena *arena, const uint32_t *pixels,
                              int32_t width, int32_t height, enum shading shading);

#endif

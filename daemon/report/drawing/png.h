/* Drawings as PNG files, painted by cairo. */
#ifndef DAEMON_REPORT_DRAWING_PNG_H
#define DAEMON_REPORT_DRAWING_PNG_H

#include "daemon/report/drawing/drawing.h"

/* `width` is in the picture's pixels. A file of over `most_bytes` is squeezed harder.
 * No bytes, and a line in the log, on failure. */
struct bytes drawing_png(struct arena *arena, const struct drawing *drawing,
                         int32_t width, size_t most_bytes);

/* The smallest file for that width, with rougher edges. */
struct bytes drawing_png_least(struct arena *arena, const struct drawing *drawing,
                               int32_t width);

#endif

/* The PNG format, for pictures with a palette. Cairo's own writer has no palette, and
 * libpng can compress only with zlib, which takes several times as long as ISA-L or,
 * for a smaller file, libdeflate.
 */
#ifndef DAEMON_REPORT_DRAWING_PNG_FILE_H
#define DAEMON_REPORT_DRAWING_PNG_FILE_H

#include "daemon/report/drawing/palette.h"
#include "parser/text/text.h"

/* Takes more time only if that may bring the file within `most_bytes`. */
struct bytes png_file(struct arena *arena, struct indexed picture, size_t most_bytes);

/* As small as it can be made, however slowly. */
struct bytes png_file_least(struct arena *arena, struct indexed picture);

#endif

/* The PNG format, for pictures with a palette. Cairo's own writer has no palette, and
 * libpng can compress only with zlib, which is slower than libdeflate. ISA-L is quicker
 * still, but its bytes depend on its address, and a map must depend on its view alone.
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

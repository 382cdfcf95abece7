#include "daemon/report/drawing/png_file.h"

#include <glib.h>
#include <late/deflate.h>
#include <stdlib.h>

enum level { QUICK_LEVEL = 1, THOROUGH_LEVEL = 7, UTMOST_LEVEL = 10 };

static void add_word(struct text *file, uint32_t word)
{
    const uint32_t big_endian = GUINT32_TO_BE(word);
    text_add_bytes(file, (const char *)&big_endian, sizeof big_endian);
}

static void add_chunk(struct text *file, const char *type, const void *content,
                      size_t length)
{
    add_word(file, (uint32_t)length);
    const size_t start = file->length;
    text_add(file, type);
    text_add_bytes(file, content, length);
    add_word(file, libdeflate_crc32(0, file->data + start, file->length - start));
}

static void add_pixels(struct text *file, const struct indexed *picture,
                       enum level level)
{
    const size_t size = (size_t)(picture->width + 1) * (size_t)picture->height;
    struct libdeflate_compressor *const compressor =
        allocated(libdeflate_alloc_compressor((int)level));
    const size_t room = libdeflate_zlib_compress_bound(compressor, size);
    uint8_t *const packed = allocated(malloc(room));
    add_chunk(file, "IDAT", packed,
              libdeflate_zlib_compress(compressor, picture->rows, size, packed, room));
    libdeflate_free_compressor(compressor);
    free(packed);
}

static struct bytes written(struct arena *arena, const struct indexed *picture,
                            enum level level)
{
    static const char FORMAT[] = {8, 3, 0, 0, 0}; /* a byte a pixel, from a palette */
    static const char PERCEPTUAL = 0;
    struct text header = text_new(arena);
    add_word(&header, (uint32_t)picture->width);
    add_word(&header, (uint32_t)picture->height);
    text_add_bytes(&header, FORMAT, sizeof FORMAT);

    struct text file = text_new(arena);
    text_add(&file, "\x89PNG\r\n\x1a\n");
    add_chunk(&file, "IHDR", header.data, header.length);
    add_chunk(&file, "sRGB", &PERCEPTUAL, 1);
    add_chunk(&file, "PLTE", picture->colours,
              (size_t)picture->colour_count * sizeof *picture->colours);
    add_pixels(&file, picture, level);
    add_chunk(&file, "IEND", "", 0);
    return text_bytes(&file);
}

struct bytes png_file(struct arena *arena, struct indexed picture, size_t most_bytes)
{
    const struct bytes quick = written(arena, &picture, QUICK_LEVEL);
    const bool is_near = quick.length > most_bytes && quick.length < 2 * most_bytes;
    return is_near ? written(arena, &picture, THOROUGH_LEVEL) : quick;
}

struct bytes png_file_least(struct arena *arena, struct indexed picture)
{
    return written(arena, &picture, UTMOST_LEVEL);
}

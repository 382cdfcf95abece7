#include "daemon/report/drawing/png_file.h"

#include <glib.h>
#include <late/deflate.h>
#include <stdlib.h>

/* The first is ISA-L's, which is five times as fast as libdeflate's quickest and 3%
 * larger. The others are libdeflate's. */
enum level { QUICK_LEVEL = 1, THOROUGH_LEVEL = 7, UTMOST_LEVEL = 10 };

/* This and the next give the length of the zlib stream that they wrote. */
static size_t pack_quickly(uint8_t *rows, size_t size, uint8_t *packed, size_t room)
{
    /* Zeroed, or what the memory last held changes the file, by as much as a half. */
    struct isal_zstream *const stream = allocated(calloc(1, sizeof *stream));
    isal_deflate_stateless_init(stream);
    stream->level = QUICK_LEVEL;
    stream->level_buf = allocated(calloc(1, ISAL_DEF_LVL1_DEFAULT));
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = rows;
    stream->avail_in = (uint32_t)size;
    stream->next_out = packed;
    stream->avail_out = (uint32_t)room;
    const size_t length =
        isal_deflate_stateless(stream) == COMP_OK ? stream->total_out : 0;
    free(stream->level_buf);
    free(stream);
    return length;
}

static size_t pack_thoroughly(const uint8_t *rows, size_t size, uint8_t *packed,
                              size_t room, enum level level)
{
    struct libdeflate_compressor *const compressor =
        allocated(libdeflate_alloc_compressor((int)level));
    const size_t length =
        libdeflate_zlib_compress(compressor, rows, size, packed, room);
    libdeflate_free_compressor(compressor);
    return length;
}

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
    add_word(file, crc32_gzip_refl(0, (const uint8_t *)file->data + start,
                                   file->length - start));
}

static void add_pixels(struct text *file, const struct indexed *picture,
                       enum level level)
{
    const size_t size = (size_t)(picture->width + 1) * (size_t)picture->height;
    /* Bytes that will not shrink are stored, at five more for every few thousand. */
    const size_t room = size + size / 256 + 1024;
    uint8_t *const packed = allocated(malloc(room));
    add_chunk(file, "IDAT", packed,
              level == QUICK_LEVEL
                  ? pack_quickly(picture->rows, size, packed, room)
                  : pack_thoroughly(picture->rows, size, packed, room, level));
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

/* PNG for speed: the Up filter on every row, then libdeflate's quickest level. */
#include "io/image/codec.h"

#include "base/memory.h"

#include <libdeflate.h>
#include <string.h>

#define FILTER_UP         2
#define COLOR_TYPE_RGBA   6
#define COMPRESSION_LEVEL 1
#define MAX_CHUNK_BYTES   ((size_t)1 << 20)

static void store_big_endian(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void write_chunk(trf_output *output, const char *type, const void *data, size_t size)
{
    uint8_t length[4];
    uint8_t checksum[4];
    store_big_endian(length, (uint32_t)size);
    store_big_endian(checksum, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    trf_output_write(output, length, sizeof length);
    trf_output_write(output, type, 4);
    trf_output_write(output, data, size);
    trf_output_write(output, checksum, sizeof checksum);
}

static void write_chunks(trf_output *output, const trf_image *image, const uint8_t *stream,
                         size_t size)
{
    uint8_t header[13] = {[8] = 8, [9] = COLOR_TYPE_RGBA};
    store_big_endian(header, image->width);
    store_big_endian(header + 4, image->height);
    trf_output_write_text(output, TRF_PNG_SIGNATURE);
    write_chunk(output, "IHDR", header, sizeof header);
    for (size_t done = 0; done < size; done += MAX_CHUNK_BYTES) {
        write_chunk(output, "IDAT", stream + done, TRF_MIN(size - done, MAX_CHUNK_BYTES));
    }
    write_chunk(output, "IEND", "", 0);
}

static void subtract_rows(const uint8_t *restrict row, const uint8_t *restrict above, size_t size,
                          uint8_t *restrict difference)
{
    // At -O2, compilers vectorise a loop of fixed length but not one with a remainder.
    enum {
        BLOCK = 16
    };
    size_t at = 0;
    for (; at + BLOCK <= size; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            difference[at + i] = (uint8_t)(row[at + i] - above[at + i]);
        }
    }
    for (; at < size; at++) {
        difference[at] = (uint8_t)(row[at] - above[at]);
    }
}

static void filter_rows(const trf_image *image, size_t row_size, uint8_t *filtered)
{
    const uint8_t *row = image->pixels->bytes;
    for (uint32_t y = 0; y < image->height; y++, row += row_size, filtered += row_size) {
        *filtered++ = FILTER_UP;
        if (y == 0) {
            memcpy(filtered, row, row_size);
        } else {
            subtract_rows(row, row - row_size, row_size, filtered);
        }
    }
}

bool trf_png_write(const trf_image *image, trf_output *output)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    if (!compressor) {
        return false;
    }
    size_t filtered_size = image->pixels->size + image->height;
    size_t capacity = libdeflate_zlib_compress_bound(compressor, filtered_size);
    uint8_t *filtered = trf_alloc(&image->allocator, filtered_size, 1);
    uint8_t *stream = filtered ? trf_alloc(&image->allocator, capacity, 1) : NULL;
    bool has_memory = stream != NULL;
    if (has_memory) {
        filter_rows(image, image->pixels->size / image->height, filtered);
        size_t size =
            libdeflate_zlib_compress(compressor, filtered, filtered_size, stream, capacity);
        write_chunks(output, image, stream, size);
    }
    trf_free(&image->allocator, stream);
    trf_free(&image->allocator, filtered);
    libdeflate_free_compressor(compressor);
    return has_memory;
}

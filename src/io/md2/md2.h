/*
 * Quake II's MD2: a header of little-endian 32-bit numbers, which says where four tables lie. A
 * fifth, of OpenGL commands, repeats the triangles and is not read.
 */
#ifndef TRF_SRC_IO_MD2_MD2_H
#define TRF_SRC_IO_MD2_MD2_H

#include <trefoil/scene.h>

#include "io/reader.h"

enum {
    TRF_MD2_SKIN_SIZE = 64,        /* a path */
    TRF_MD2_COORDINATE_SIZE = 4,   /* s and t: signed 16-bit texels, from the top left */
    TRF_MD2_TRIANGLE_SIZE = 12,    /* three vertices, then three coordinates: 16-bit, clockwise */
    TRF_MD2_FRAME_NAME_START = 24, /* after three floats of scale and three of offset */
    TRF_MD2_FRAME_NAME_SIZE = 16,
    TRF_MD2_FRAME_HEADER_SIZE = 40,
    TRF_MD2_VERTEX_SIZE = 4, /* a byte each for x, y, z and the nearest of 162 normals */
};

/* All of it lies within the file. */
typedef struct trf_md2_table {
    const unsigned char *start;
    uint32_t count;
    uint32_t stride;
} trf_md2_table;

typedef struct trf_md2 {
    int32_t skin_width;
    int32_t skin_height;
    uint32_t vertex_count; /* of each frame */
    trf_md2_table skins;
    trf_md2_table coordinates;
    trf_md2_table triangles;
    trf_md2_table frames; /* at least one */
} trf_md2;

static inline const unsigned char *trf_md2_row(const trf_md2_table *table, uint32_t index)
{
    return table->start + (size_t)index * table->stride;
}

static inline uint16_t trf_md2_u16(const unsigned char *bytes, size_t index)
{
    return (uint16_t)(bytes[2 * index] | bytes[2 * index + 1] << 8);
}

static inline uint32_t trf_md2_u32(const unsigned char *bytes, size_t index)
{
    return trf_md2_u16(bytes, 2 * index) | (uint32_t)trf_md2_u16(bytes, 2 * index + 1) << 16;
}

/*
 * A name from a field of `size` bytes that need not end with a zero. The format gives no encoding,
 * so what is not printable ASCII becomes '?'. `out` holds one byte more than the field.
 */
void trf_md2_read_name(const unsigned char *field, size_t size, char *out);

trf_result trf_md2_read_geometry(trf_reader *reader, const trf_md2 *md2,
                                 trf_geometry *out_geometry);

/* Asks for each picture that could be the skin. Once they are answered, the best; or NULL. */
const char *trf_md2_choose_skin(trf_reader *reader, const trf_md2 *md2);

#endif

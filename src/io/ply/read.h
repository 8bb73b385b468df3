/* Reading PLY: a header that lists elements and their properties, then a row for each item. */
#ifndef TRF_SRC_IO_PLY_READ_H
#define TRF_SRC_IO_PLY_READ_H

#include "io/assemble.h"
#include "io/polygon.h"
#include "io/text/scan.h"

typedef enum ply_type {
    PLY_NO_TYPE,
    PLY_INT8,
    PLY_UINT8,
    PLY_INT16,
    PLY_UINT16,
    PLY_INT32,
    PLY_UINT32,
    PLY_FLOAT32,
    PLY_FLOAT64,
} ply_type;

/* What a property means here. The lists come last. */
typedef enum ply_role {
    PLY_UNUSED,
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_U,
    PLY_V,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_INDICES,
    PLY_CORNER_UVS,
    PLY_ROLES
} ply_role;

typedef struct ply_property {
    ply_type type;
    ply_type count_type; /* of a list */
    ply_role role;
} ply_property;

typedef struct ply_element {
    trf_word name;
    uint64_t count;
    uint32_t first_property;
    uint32_t property_count;
    ply_type types[PLY_ROLES]; /* of the property that has each role, if any does */
} ply_element;

typedef struct ply_model {
    trf_reader *reader;
    trf_scanner scan;
    bool is_binary;
    bool is_big_endian;
    trf_word texture; /* the image that a comment names */
    TRF_ARRAY(ply_element) elements;
    TRF_ARRAY(ply_property) properties;

    /* The row last read. */
    float values[PLY_INDICES];
    TRF_ARRAY(double) lists[PLY_ROLES - PLY_INDICES];

    trf_geometry_data *vertices;
    TRF_ARRAY(uint32_t) indices;
    TRF_ARRAY(trf_vec2) corner_uvs; /* these two: one for each index, or none */
    TRF_ARRAY(trf_color) corner_colors;
    trf_polygon polygon;
    float byte_to_linear[256];
} ply_model;

/* Leaves the scanner at the first row. */
trf_result trf_ply_read_header(ply_model *ply);

/* Fails if the rest of the file is too short for so many rows. */
trf_result trf_ply_check_room(ply_model *ply, const ply_element *element);
trf_result trf_ply_read_row(ply_model *ply, const ply_element *element, uint64_t number);
/* The line of a text file, or else such as "face 3". */
trf_place trf_ply_place(const ply_model *ply, const ply_element *element, uint64_t number);

/* From all the rows. */
trf_result trf_ply_create_mesh(ply_model *ply, trf_node *out_mesh);

#endif

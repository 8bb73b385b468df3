/* A tube is a grid: rings along the path, and columns around the cross-section. */
#ifndef TRF_SRC_GEOMETRY_GENERATORS_TUBE_H
#define TRF_SRC_GEOMETRY_GENERATORS_TUBE_H

#include <trefoil/geometry/tube.h>

#include "curve/frames.h"
#include "geometry/generators/generator.h"

typedef struct trf_tube_column {
    trf_vec2 point;
    trf_vec2 normal;
    float v;
    bool opens_face; /* false where the next column is the other side of a crease */
} trf_tube_column;

/* The columns run clockwise and end where they began. The cap's triangles run anticlockwise. */
typedef struct trf_tube_section {
    trf_tube_column *columns;
    uint32_t column_count;
    uint32_t face_count;
    trf_tube_column *cap_points; /* only `point` is set */
    uint32_t cap_point_count;
    uint32_t *cap_indices;
    uint32_t cap_index_count;
    float extent; /* of its farthest point from the path */
} trf_tube_section;

typedef struct trf_tube_rings {
    uint32_t count;
    trf_curve_frame *frames;
    float *u;
    /* The rest is NULL unless the tube is mitred. */
    /* A vertex slides along the tangent by the dot product of this and its offset from the path. */
    trf_vec3 *shears;
    /* The ring whose positions each takes: itself, or its twin on the other side of a mitre. */
    uint32_t *twins;
} trf_tube_rings;

/* All that the vertices are made from. */
typedef struct trf_tube_plan {
    const trf_tube_desc *desc;
    const trf_curve_data *path;
    trf_tube_section section; /* once the tube is made, without its `cap_indices` */
    trf_tube_rings rings;
    double thickness; /* the farthest that the wall is from the path */
} trf_tube_plan;

/* The arrays are the generator's scratch memory. */
trf_tube_section trf_tube_make_section(trf_generator *gen, const trf_tube_desc *desc);

bool trf_tube_is_mitred(const trf_tube_desc *desc, const trf_curve_data *path);

/* It stays the same however the path moves. */
uint32_t trf_tube_count_rings(const trf_tube_desc *desc, const trf_curve_data *path);

/* Fills in the rings along a path that has a length. False if a callback gave a bad point. */
bool trf_tube_place_rings(const trf_tube_plan *plan);

/* The wall's vertices ring by ring, then the start cap's, then the end cap's. */
void trf_tube_write_vertices(const trf_tube_plan *plan, trf_vec3 *positions, trf_vec3 *normals);
void trf_tube_write_uvs(const trf_tube_plan *plan, trf_vec2 *uvs);

#endif

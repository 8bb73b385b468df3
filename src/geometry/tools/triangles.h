/* A geometry read as triangles, with or without indices. Corner c belongs to triangle c / 3. */
#ifndef TRF_SRC_GEOMETRY_TOOLS_TRIANGLES_H
#define TRF_SRC_GEOMETRY_TOOLS_TRIANGLES_H

#include "geometry/geometry.h"
#include "math/wide.h"

typedef struct trf_triangles {
    const trf_vec3 *positions;
    const uint32_t *indices; /* NULL for none */
    uint32_t first_element;
    uint32_t count;
} trf_triangles;

static inline trf_triangles trf_triangles_in(const trf_geometry_data *data, trf_range elements)
{
    return (trf_triangles){trf_geometry_positions(data), trf_blob_data(data->indices.blob),
                           elements.first, elements.count / 3};
}

static inline trf_triangles trf_triangles_all(const trf_geometry_data *data)
{
    return trf_triangles_in(data, (trf_range){0, trf_geometry_element_count(data)});
}

/* Those within the draw range. */
static inline trf_triangles trf_triangles_drawn(const trf_geometry_data *data)
{
    return trf_triangles_in(data, trf_geometry_clip_range(data, 0, TRF_ALL));
}

static inline uint32_t trf_triangles_vertex(const trf_triangles *triangles, uint32_t corner)
{
    uint32_t element = triangles->first_element + corner;
    return triangles->indices ? triangles->indices[element] : element;
}

static inline trf_vec3 trf_triangles_point(const trf_triangles *triangles, uint32_t corner)
{
    return triangles->positions[trf_triangles_vertex(triangles, corner)];
}

/* As long as twice the area; zero for a triangle that is not finite. */
static inline wide3 trf_triangles_normal(const trf_triangles *triangles, uint32_t triangle)
{
    wide3 normal =
        wide_triangle_normal((trf_triangle){trf_triangles_point(triangles, 3 * triangle),
                                            trf_triangles_point(triangles, 3 * triangle + 1),
                                            trf_triangles_point(triangles, 3 * triangle + 2)});
    return isfinite(normal.x + normal.y + normal.z) ? normal : (wide3){0};
}

/* The longest side of the box around the finite positions, or 0. */
static inline double trf_geometry_size(const trf_geometry_data *data)
{
    trf_box3 box = trf_box_of_finite_points(trf_geometry_positions(data), data->vertex_count);
    wide3 sides = wide_between(box.min, box.max);
    return wide_max(wide_max(0, sides.x), wide_max(sides.y, sides.z));
}

/* A sum of normals as a unit one; +Y where it has no direction. */
static inline trf_vec3 trf_normal_from_sum(wide3 sum)
{
    double length = wide_length(sum);
    return length > 0 && isfinite(length) ? narrow(wide_scale(sum, 1 / length))
                                          : (trf_vec3){0, 1, 0};
}

#endif

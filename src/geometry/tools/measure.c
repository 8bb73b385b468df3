#include <trefoil/geometry/tools.h>

#include "geometry/tools/triangles.h"

static trf_triangles triangles_of(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data ? trf_triangles_drawn(data) : (trf_triangles){0};
}

double trf_geometry_get_area(const trf_context *ctx, trf_geometry geometry)
{
    trf_triangles triangles = triangles_of(ctx, geometry);
    double sum = 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        sum += wide_length(trf_triangles_normal(&triangles, i));
    }
    return sum / 2;
}

double trf_geometry_get_volume(const trf_context *ctx, trf_geometry geometry)
{
    // The signed volumes of the pyramids from the origin to each triangle.
    trf_triangles triangles = triangles_of(ctx, geometry);
    double sum = 0;
    for (uint32_t i = 0; i < triangles.count; i++) {
        wide3 normal = trf_triangles_normal(&triangles, i);
        if (wide_square(normal) > 0) {
            sum += wide_dot(normal, widen(trf_triangles_point(&triangles, 3 * i)));
        }
    }
    return sum / 6;
}

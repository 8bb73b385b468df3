#include "io/polygon.h"

#include <trefoil/curve/triangulate.h>

#include <math.h>
#include <string.h>

/* Twice the area of the fan's triangle that ends at this corner, along its normal. */
static void measure_blade(const trf_vec3 *corners, uint32_t last, double *area)
{
    trf_vec3 hub = corners[0], b = corners[last - 1], c = corners[last];
    double u[3] = {(double)b.x - hub.x, (double)b.y - hub.y, (double)b.z - hub.z};
    double v[3] = {(double)c.x - hub.x, (double)c.y - hub.y, (double)c.z - hub.z};
    area[0] = u[1] * v[2] - u[2] * v[1];
    area[1] = u[2] * v[0] - u[0] * v[2];
    area[2] = u[0] * v[1] - u[1] * v[0];
}

static double dot(const double *a, const double *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* A fan covers just the face if none of its triangles is turned over by more than rounding does. */
static bool fan_fits(const trf_vec3 *corners, uint32_t count, double *normal)
{
    double blade[3];
    for (uint32_t i = 2; i < count; i++) {
        measure_blade(corners, i, blade);
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] += blade[axis];
        }
    }
    for (uint32_t i = 2; i < count; i++) {
        measure_blade(corners, i, blade);
        if (dot(blade, normal) < -1e-6 * dot(normal, normal)) {
            return false;
        }
    }
    return true;
}

static trf_result make_fan(trf_reader *reader, trf_polygon *polygon, uint32_t hub)
{
    uint32_t count = polygon->corners.count;
    TRF_TRY(TRF_READER_RESERVE(reader, &polygon->triangles, 3 * (uint64_t)count));
    for (uint32_t i = hub + 2; i < hub + count; i++) {
        polygon->triangles.items[polygon->triangles.count++] = hub;
        polygon->triangles.items[polygon->triangles.count++] = i - 1;
        polygon->triangles.items[polygon->triangles.count++] = i < count ? i : 0;
    }
    return TRF_OK;
}

/* As seen from the front, along the axis that is nearest to the normal. */
static void flatten(trf_polygon *polygon, const double *normal)
{
    int depth = fabs(normal[0]) > fabs(normal[1]) ? 0 : 1;
    depth = fabs(normal[depth]) > fabs(normal[2]) ? depth : 2;
    int right = (depth + (normal[depth] > 0 ? 1 : 2)) % 3;
    for (uint32_t i = 0; i < polygon->corners.count; i++) {
        trf_vec3 corner = polygon->corners.items[i];
        float along[3] = {corner.x, corner.y, corner.z};
        polygon->outline.items[i] = (trf_vec2){along[right], along[3 - depth - right]};
    }
}

/* Leaves no triangles for a face that crosses itself, since those would need new vertices. */
static trf_result cut_concave(trf_reader *reader, trf_polygon *polygon, const double *normal)
{
    uint32_t count = polygon->corners.count;
    TRF_TRY(TRF_READER_RESERVE(reader, &polygon->outline, count));
    flatten(polygon, normal);
    trf_triangulation *cut;
    trf_result result =
        trf_triangulate(reader->ctx, 1, &count, polygon->outline.items, TRF_FILL_NONZERO, &cut);
    if (result != TRF_OK) {
        polygon->crossings += result == TRF_ERROR_LIMIT ? TRF_MAX_POLYGON_CROSSINGS : 0;
        return result == TRF_ERROR_OUT_OF_MEMORY ? trf_reader_fail_memory(reader) : TRF_OK;
    }
    polygon->crossings += cut->point_count - count;
    if (cut->point_count == count && cut->index_count &&
        TRF_READER_RESERVE(reader, &polygon->triangles, cut->index_count) == TRF_OK) {
        memcpy(polygon->triangles.items, cut->indices, cut->index_count * sizeof *cut->indices);
        polygon->triangles.count = cut->index_count;
    }
    trf_triangulation_destroy(cut);
    return trf_reader_status(reader);
}

trf_result trf_polygon_cut(trf_reader *reader, trf_polygon *polygon)
{
    uint32_t count = polygon->corners.count;
    double normal[3] = {0};
    polygon->triangles.count = 0;
    if (count <= 3 || fan_fits(polygon->corners.items, count, normal)) {
        return make_fan(reader, polygon, 0);
    }
    if (count == 4) {
        return make_fan(reader, polygon, 1);
    }
    // Crossings cost time that the size of the file does not bound, so a file gets only so many.
    if (polygon->crossings < TRF_MAX_POLYGON_CROSSINGS) {
        TRF_TRY(cut_concave(reader, polygon, normal));
    }
    return polygon->triangles.count ? TRF_OK : make_fan(reader, polygon, 0);
}

void trf_polygon_free(trf_reader *reader, trf_polygon *polygon)
{
    trf_free(&reader->allocator, polygon->corners.items);
    trf_free(&reader->allocator, polygon->triangles.items);
    trf_free(&reader->allocator, polygon->outline.items);
}

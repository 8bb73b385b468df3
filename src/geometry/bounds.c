#include "geometry/geometry.h"

#include "base/simd.h"

/* Joint numbers past this get no box: no skin that large fits in memory. */
#define MAX_JOINT_BOXES (1U << 20)

/* How far from 1 the sum of weights may be while the joint boxes still bound the pose. */
#define WEIGHT_SUM_SLACK 1e-3F

trf_box3 trf_box_of_finite_points(const trf_vec3 *points, uint32_t count)
{
    trf_f4 infinity = trf_f4_splat(INFINITY);
    trf_f4 low = infinity;
    trf_f4 high = trf_f4_splat(-INFINITY);
    for (uint32_t i = 0; i < count; i++) {
        trf_f4 point = trf_f4_make(points[i].x, points[i].y, points[i].z, 0);
        if (trf_mask4_bits(trf_f4_less(trf_f4_abs(point), infinity)) == 0xf) {
            low = trf_f4_min(low, point);
            high = trf_f4_max(high, point);
        }
    }
    return (trf_box3){{trf_f4_get(low, 0), trf_f4_get(low, 1), trf_f4_get(low, 2)},
                      {trf_f4_get(high, 0), trf_f4_get(high, 1), trf_f4_get(high, 2)}};
}

static bool expand_joint_box(trf_context *ctx, trf_geometry_extent *extent, float joint,
                             trf_vec3 position)
{
    if (!(joint >= 0 && joint < (float)MAX_JOINT_BOXES)) {
        extent->weights_sum_to_one = false;
        return true;
    }
    uint32_t index = (uint32_t)joint;
    while (extent->joint_boxes.count <= index) {
        if (!TRF_ARRAY_PUSH(&ctx->allocator, &extent->joint_boxes, trf_box3_empty())) {
            return false;
        }
    }
    extent->joint_boxes.items[index] = trf_box3_expand(extent->joint_boxes.items[index], position);
    return true;
}

/* Adds one set's influences to the joint boxes, and its weights to each vertex's sum. */
static bool add_skin_set(trf_context *ctx, trf_geometry_data *data, trf_skin_set set, float *sums)
{
    const trf_vec3 *positions = trf_geometry_positions(data);
    for (size_t i = 0; i < (size_t)data->vertex_count * 4; i++) {
        float weight = set.weights[i];
        // A negative weight puts a vertex outside its joints' hull, so it must spoil the sum.
        sums[i / 4] += weight < 0 ? INFINITY : weight;
        if (weight != 0 && !expand_joint_box(ctx, &data->extent, set.joints[i], positions[i / 4])) {
            return false;
        }
    }
    return true;
}

static bool refresh_joint_boxes(trf_context *ctx, trf_geometry_data *data)
{
    data->extent.joint_boxes.count = 0;
    data->extent.weights_sum_to_one = true;
    trf_skin_set set;
    if (!trf_geometry_find_skin_set(data, 0, &set)) {
        return true;
    }
    float *sums = trf_alloc_zeroed(&ctx->allocator, data->vertex_count, sizeof *sums);
    bool done = sums != NULL;
    for (uint32_t number = 0; done && trf_geometry_find_skin_set(data, number, &set); number++) {
        done = add_skin_set(ctx, data, set, sums);
    }
    for (uint32_t i = 0; done && i < data->vertex_count; i++) {
        if (!(fabsf(sums[i] - 1) <= WEIGHT_SUM_SLACK)) {
            data->extent.weights_sum_to_one = false;
        }
    }
    trf_free(&ctx->allocator, sums);
    return done;
}

bool trf_geometry_refresh_extent(trf_context *ctx, trf_geometry_data *data)
{
    if (!data->extent.current) {
        data->extent.box =
            trf_box_of_finite_points(trf_geometry_positions(data), data->vertex_count);
        data->extent.current = refresh_joint_boxes(ctx, data);
    }
    return data->extent.current;
}

trf_box3 trf_geometry_get_bounding_box(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    if (!data) {
        return trf_box3_empty();
    }
    return data->extent.current
               ? data->extent.box
               : trf_box_of_finite_points(trf_geometry_positions(data), data->vertex_count);
}

trf_sphere trf_geometry_get_bounding_sphere(const trf_context *ctx, trf_geometry geometry)
{
    trf_box3 box = trf_geometry_get_bounding_box(ctx, geometry);
    if (trf_box3_is_empty(box)) {
        return trf_sphere_empty();
    }
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    const trf_vec3 *positions = trf_geometry_positions(data);
    trf_sphere sphere = {trf_box3_center(box), 0};
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        if (trf_vec3_is_finite(positions[i])) {
            sphere.radius = trf_max(sphere.radius, trf_vec3_distance(sphere.center, positions[i]));
        }
    }
    return sphere;
}

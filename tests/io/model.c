#include "io/model.h"

#include <string.h>

trf_node model_load(fixture *fix, const char *name, const void *bytes, size_t size)
{
    folder_write(name, bytes, size);
    trf_node root;
    if (trf_node_load(fix->ctx, TRF_NO_NODE, name, NULL, &root) != TRF_OK) {
        fail_msg("%s", trf_context_get_error(fix->ctx)->message);
    }
    return root;
}

trf_node model_load_text(fixture *fix, const char *name, const char *text)
{
    return model_load(fix, name, text, strlen(text));
}

void model_assert_refused(const char *name, const char *text, trf_result code, const char *part)
{
    folder_write(name, text, strlen(text));
    trf_asset *asset;
    trf_error error = {0};
    trf_result result = trf_asset_load(name, NULL, &asset, &error);
    assert_contains(error.message, part);
    assert_int_equal(result, code);
}

static trf_result load_and_drop(fixture *fix, void *name)
{
    trf_load_desc desc = fixture_load_desc(fix);
    trf_asset *asset;
    trf_result result = trf_asset_load(name, &desc, &asset, NULL);
    trf_asset_destroy(asset);
    return result;
}

void model_fail_each_allocation(const char *name)
{
    fail_each_allocation(NULL, load_and_drop, (void *)name);
}

trf_measure model_measure(trf_context *ctx, trf_node root)
{
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(ctx, root, &measure));
    return measure;
}

trf_material_desc model_material(const trf_context *ctx, trf_node mesh, uint32_t index)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    assert_ok(trf_material_get_desc(ctx, trf_mesh_get_material(ctx, mesh, index), &desc));
    return desc;
}

static size_t gather_corners(const trf_context *ctx, trf_node mesh, const char *name, float *out,
                             size_t capacity)
{
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    uint32_t width;
    uint32_t count;
    const float *values = trf_geometry_get_attribute(ctx, geometry, name, &width);
    const uint32_t *indices = trf_geometry_get_indices(ctx, geometry, &count);
    count = indices ? count : trf_geometry_get_vertex_count(ctx, geometry);
    assert_non_null(values);
    assert_true(count * width <= capacity);
    for (uint32_t i = 0; i < count; i++) {
        memcpy(out + i * width, values + (indices ? indices[i] : i) * width, width * sizeof *out);
    }
    return count * width;
}

float model_area_facing_z(const trf_context *ctx, trf_node mesh)
{
    float corners[1024] = {0};
    size_t count = gather_corners(ctx, mesh, TRF_ATTRIBUTE_POSITION, corners, COUNT_OF(corners));
    float area = 0;
    for (const float *p = corners; p < corners + count; p += 9) {
        area += ((p[3] - p[0]) * (p[7] - p[1]) - (p[4] - p[1]) * (p[6] - p[0])) / 2;
    }
    return area;
}

void check_corners(const trf_context *ctx, trf_node mesh, const char *name, const float *expected,
                   size_t count, const char *file, int line)
{
    float corners[1024];
    check_near((double)gather_corners(ctx, mesh, name, corners, COUNT_OF(corners)), (double)count,
               0, file, line);
    check_floats_near(corners, expected, count, 1e-5, file, line);
}

void skip_without(const char *library)
{
    for (uint32_t i = 0; trf_get_optional_library(i); i++) {
        if (strstr(trf_get_optional_library(i), library)) {
            return;
        }
    }
    skip();
}

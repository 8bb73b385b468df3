/* Reading `userData.trefoil`. */
#include "io/three/own.h"

#include "io/three/generators.h"
#include "scene/camera.h"
#include "scene/mesh.h"

#include <string.h>

#define MAX_UNIFORMS 1024

trf_result trf_three_check_version(trf_json root)
{
    uint32_t version = trf_json_uint(trf_three_own(root), "version", 0);
    if (version <= TRF_THREE_OWN_VERSION) {
        return TRF_OK;
    }
    return trf_json_fail(trf_three_own(root), TRF_ERROR_UNSUPPORTED,
                         "a later Trefoil saved this in format %u; this one reads up to %d",
                         version, TRF_THREE_OWN_VERSION);
}

void trf_three_refine_fields(trf_json own, const trf_field *fields, void *desc)
{
    const float same_turn = 0.99999F;
    for (const trf_field *field = fields; field->key && trf_json_exists(own); field++) {
        void *place = (char *)desc + field->offset;
        float v[4];
        if (field->type == TRF_FIELD_COLOR && trf_json_floats(own, field->key, 3, v)) {
            trf_color exact = {v[0], v[1], v[2]};
            if (trf_color_to_hex(exact) == trf_color_to_hex(*(trf_color *)place)) {
                *(trf_color *)place = exact;
            }
        } else if (field->type == TRF_FIELD_EULER && trf_json_floats(own, field->key, 4, v)) {
            trf_quat exact = {v[0], v[1], v[2], v[3]};
            if (fabsf(trf_quat_dot(trf_quat_normalize(exact), *(trf_quat *)place)) > same_turn) {
                *(trf_quat *)place = exact;
            }
        }
    }
}

void *trf_three_read_floats(trf_three *three, trf_json array, uint32_t item_size,
                            uint32_t *out_count)
{
    uint32_t count = trf_json_count(trf_json_array(array, NULL)) / item_size;
    float *values =
        count ? trf_reader_alloc(three->reader, count, item_size * sizeof *values) : NULL;
    *out_count = values && trf_json_floats(array, NULL, count * item_size, values) ? count : 0;
    return values;
}

/* Normalising it again could change its last bits. */
static void restore_rotation(trf_context *ctx, trf_json json, uint32_t row)
{
    const float slack = 1e-6F;
    float v[4];
    if (trf_json_floats(json, "quaternion", 4, v)) {
        trf_quat rotation = {v[0], v[1], v[2], v[3]};
        if (fabsf(trf_quat_dot(rotation, rotation) - 1) < slack) {
            trf_graph_set_rotation(ctx->graph, row, rotation);
        }
    }
}

trf_result trf_three_read_own_transform(trf_three *three, trf_json json, trf_node node)
{
    trf_context *ctx = three->ctx;
    uint32_t row = trf_node_row(ctx, node);
    restore_rotation(ctx, json, row);
    trf_mat4 matrix;
    if (!trf_three_matrix(trf_three_own(json), "matrix", &matrix)) {
        if (!trf_three_matrix(json, "matrix", &matrix)) {
            return TRF_OK;
        }
        TRF_TRY(trf_node_set_auto_update(ctx, node, false));
    }
    ctx->graph->rows.local[row] = trf_affine_from_mat4(&matrix);
    return TRF_OK;
}

trf_result trf_three_read_own_camera(trf_three *three, trf_json json, trf_node camera)
{
    trf_json own = trf_three_own(json);
    if (!trf_three_is_as_saved(three, json)) {
        return TRF_OK;
    }
    trf_mat4 projection;
    if (trf_json_floats(own, "projection", 16, projection.m)) {
        return trf_camera_set_projection_matrix(three->ctx, camera, projection);
    }
    trf_camera_desc desc = trf_camera_find(three->ctx, camera)->desc;
    trf_three_read_fields(own, trf_three_own_camera_fields, &desc);
    desc.far_plane = trf_three_flag(own, "endless", false) ? INFINITY : desc.far_plane;
    return trf_camera_set_desc(three->ctx, camera, &desc);
}

trf_result trf_three_read_overrides(trf_three *three, trf_json own, trf_node mesh)
{
    trf_json list = trf_json_array(own, "overrides");
    for (uint32_t i = 0; i < trf_json_count(list); i++) {
        trf_json item = trf_json_at(list, i);
        for (trf_material_property each = 0; trf_material_property_get_size(each); each++) {
            float values[3];
            if (trf_json_floats(item, trf_three_property_field(each)->key,
                                trf_material_property_get_size(each), values)) {
                TRF_TRY(trf_mesh_set_property(three->ctx, mesh, trf_json_uint(item, "index", 0),
                                              each, values));
            }
        }
    }
    return TRF_OK;
}

static trf_result read_uniform(trf_three *three, trf_json json, trf_material material)
{
    trf_uniform_type type = trf_three_choose(trf_json_require(json, "type"),
                                             trf_three_uniform_types, TRF_UNIFORM_FLOAT);
    trf_json array = trf_json_array(json, "values");
    uint32_t count = trf_json_count(array);
    void *values = trf_reader_alloc(three->reader, count, sizeof(trf_texture));
    for (uint32_t i = 0; values && i < count; i++) {
        trf_json item = trf_json_at(array, i);
        if (type == TRF_UNIFORM_TEXTURE) {
            ((trf_texture *)values)[i] = trf_three_get_texture(three, item);
        } else if (type >= TRF_UNIFORM_INT && type <= TRF_UNIFORM_IVEC4) {
            ((uint32_t *)values)[i] = trf_three_bits(item, NULL, 0);
        } else {
            ((float *)values)[i] = trf_json_float(item, NULL, 0);
        }
    }
    TRF_TRY(trf_reader_status(three->reader));
    return trf_material_set_uniform(three->ctx, material, trf_json_string(json, "name", ""), type,
                                    count / trf_three_uniform_sizes[type], values);
}

trf_result trf_three_read_own_shader(trf_three *three, trf_json json, trf_material material)
{
    trf_json own = trf_three_own(json);
    const char *vertex =
        trf_json_string(own, "vertexHook", trf_json_string(json, "vertexShader", NULL));
    const char *fragment =
        trf_json_string(own, "fragmentHook", trf_json_string(json, "fragmentShader", NULL));
    if (vertex || fragment) {
        TRF_TRY(trf_material_set_shader(three->ctx, material, vertex, fragment));
    }
    trf_json list = trf_json_array(own, "uniforms");
    if (trf_json_count(list) > MAX_UNIFORMS) {
        return trf_json_fail(list, TRF_ERROR_LIMIT, "more uniforms than the limit of %d",
                             MAX_UNIFORMS);
    }
    for (uint32_t i = 0; i < trf_json_count(list); i++) {
        TRF_TRY(read_uniform(three, trf_json_at(list, i), material));
    }
    return TRF_OK;
}

trf_result trf_three_read_own_geometry(trf_three *three, trf_json own, trf_geometry geometry)
{
    trf_context *ctx = three->ctx;
    uint32_t range[2];
    if (trf_json_uints(own, "drawRange", 2, range)) {
        TRF_TRY(trf_geometry_set_draw_range(ctx, geometry, (trf_range){range[0], range[1]}));
    }
    // The vertices are in the file, and may have more than the generator gives them.
    trf_geometry generated = trf_three_read_geometry(three, trf_json_object(own, "generator"));
    trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    const trf_geometry_data *twin = trf_geometry_find(ctx, generated);
    if (twin && !data->recipe && trf_three_have_one_shape(data, twin)) {
        data->recipe = trf_resource_hold(twin->recipe);
    }
    trf_geometry_release(ctx, generated);
    return trf_reader_status(three->reader);
}

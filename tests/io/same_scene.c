#include "io/every_field.h"

#include <stdlib.h>
#include <string.h>

/* Each compares what a getter gives for `a` and for `b`. */
#define SAME_INT(get)  assert_int_equal(get(ctx, a), get(ctx, b))
#define SAME_TEXT(get) assert_same_text(get(ctx, a), get(ctx, b))
#define SAME_FLOATS(type, get, ...)                                                                \
    assert_floats_near((const float *)(const type[]){get(ctx, a __VA_ARGS__)},                     \
                       (const float *)(const type[]){get(ctx, b __VA_ARGS__)},                     \
                       sizeof(type) / sizeof(float), 0)
#define AT(index) , index

static void assert_same_text(const char *a, const char *b)
{
    assert_string_equal(a ? a : "(none)", b ? b : "(none)");
}

static void assert_same_bytes(const void *a, const void *b, size_t size)
{
    assert_int_equal(!a, !b);
    if (a && b && size > 0) {
        assert_memory_equal(a, b, size);
    }
}

void assert_same_file(const char *path, const char *other)
{
    size_t sizes[2];
    char *a = folder_read(path, &sizes[0]);
    char *b = folder_read(other, &sizes[1]);
    size_t at = 0;
    while (at < sizes[0] && at < sizes[1] && a[at] == b[at]) {
        at++;
    }
    if (at < sizes[0] || at < sizes[1]) {
        at -= at < 60 ? at : 60;
        fail_msg("%s has\n%.120s\nwhere %s has\n%.120s", path, a + at, other, b + at);
    }
    free(a);
    free(b);
}

static void assert_same_texture(const trf_context *ctx, trf_texture a, trf_texture b)
{
    assert_int_equal(!a.id, !b.id);
    trf_texture_desc descs[] = {trf_texture_desc_default(), trf_texture_desc_default()};
    trf_texture_get_desc(ctx, a, &descs[0]);
    trf_texture_get_desc(ctx, b, &descs[1]);
    assert_memory_equal(&descs[0], &descs[1], offsetof(trf_texture_desc, use_matrix) + 1);
    assert_floats_near(&descs[0].offset.x, &descs[1].offset.x, 16, 0);
    SAME_TEXT(trf_texture_get_name);
    SAME_TEXT(trf_texture_get_extras);
    for (uint32_t face = 0; face <= 6; face++) {
        const trf_image *x =
            face < 6 ? trf_texture_get_face(ctx, a, face) : trf_texture_get_image(ctx, a);
        const trf_image *y =
            face < 6 ? trf_texture_get_face(ctx, b, face) : trf_texture_get_image(ctx, b);
        assert_int_equal(trf_image_get_width(x), trf_image_get_width(y));
        assert_same_bytes(trf_image_get_pixels(x), trf_image_get_pixels(y),
                          (size_t)trf_image_get_width(y) * trf_image_get_height(y) *
                              trf_pixel_format_get_size(trf_image_get_format(y)));
    }
}

static void assert_same_uniforms(const trf_context *ctx, trf_material a, trf_material b)
{
    static const size_t sizes[] = {4, 8, 12, 16, 4, 8, 12, 16, 36, 64};
    const char *name;
    for (uint32_t i = 0; (name = trf_material_get_uniform_name(ctx, b, i)); i++) {
        trf_uniform_type types[2] = {0};
        uint32_t counts[2] = {0};
        const void *x = trf_material_get_uniform(ctx, a, name, &types[0], &counts[0]);
        const void *y = trf_material_get_uniform(ctx, b, name, &types[1], &counts[1]);
        assert_true(types[0] == types[1] && counts[0] == counts[1]);
        for (uint32_t at = 0; types[1] == TRF_UNIFORM_TEXTURE && at < counts[1]; at++) {
            assert_same_texture(ctx, ((const trf_texture *)x)[at], ((const trf_texture *)y)[at]);
        }
        assert_same_bytes(x, y, types[1] < COUNT_OF(sizes) ? counts[1] * sizes[types[1]] : 0);
    }
}

static void assert_same_material(const trf_context *ctx, trf_material a, trf_material b)
{
    assert_int_equal(!a.id, !b.id);
    trf_material_desc descs[] = {trf_material_desc_default(0), trf_material_desc_default(0)};
    trf_material_get_desc(ctx, a, &descs[0]);
    trf_material_get_desc(ctx, b, &descs[1]);
    size_t maps = offsetof(trf_material_desc, map);
    assert_memory_equal(&descs[0], &descs[1], maps);
    for (size_t at = maps; at < sizeof descs[0]; at += sizeof(trf_texture)) {
        assert_same_texture(ctx, *(trf_texture *)((char *)&descs[0] + at),
                            *(trf_texture *)((char *)&descs[1] + at));
    }
    SAME_TEXT(trf_material_get_name);
    SAME_TEXT(trf_material_get_extras);
    SAME_TEXT(trf_material_get_vertex_shader);
    SAME_TEXT(trf_material_get_fragment_shader);
    uint32_t count;
    const trf_plane *planes = trf_material_get_clipping_planes(ctx, b, &count);
    assert_same_bytes(trf_material_get_clipping_planes(ctx, a, NULL), planes,
                      count * sizeof *planes);
    assert_same_uniforms(ctx, a, b);
}

static void assert_same_geometry(const trf_context *ctx, trf_geometry a, trf_geometry b)
{
    assert_same_parameters(ctx, a, b);
    SAME_TEXT(trf_geometry_get_name);
    SAME_INT(trf_geometry_get_vertex_count);
    SAME_INT(trf_geometry_get_morph_target_count);
    SAME_TEXT(trf_geometry_get_extras);
    assert_int_equal(trf_geometry_get_draw_range(ctx, a).first,
                     trf_geometry_get_draw_range(ctx, b).first);
    assert_int_equal(trf_geometry_get_draw_range(ctx, a).count,
                     trf_geometry_get_draw_range(ctx, b).count);
    size_t size = trf_geometry_get_vertex_count(ctx, b) * sizeof(float);
    uint32_t count;
    const char *name;
    for (uint32_t i = 0; (name = trf_geometry_get_attribute_name(ctx, b, i)); i++) {
        const float *values = trf_geometry_get_attribute(ctx, b, name, &count);
        assert_same_bytes(trf_geometry_get_attribute(ctx, a, name, NULL), values, size * count);
    }
    const uint32_t *indices = trf_geometry_get_indices(ctx, b, &count);
    assert_same_bytes(trf_geometry_get_indices(ctx, a, NULL), indices, count * sizeof *indices);
    const trf_group *groups = trf_geometry_get_groups(ctx, b, &count);
    assert_same_bytes(trf_geometry_get_groups(ctx, a, NULL), groups, count * sizeof *groups);
    for (uint32_t i = 0; i < trf_geometry_get_morph_target_count(ctx, b); i++) {
        trf_morph_target_desc x = trf_morph_target_desc_default();
        trf_morph_target_desc y = x;
        assert_ok(trf_geometry_get_morph_target(ctx, a, i, &x));
        assert_ok(trf_geometry_get_morph_target(ctx, b, i, &y));
        assert_same_text(x.name, y.name);
        assert_same_bytes(x.positions, y.positions, 3 * size);
        assert_same_bytes(x.normals, y.normals, 3 * size);
        trf_geometry_get_attribute(ctx, b, TRF_ATTRIBUTE_COLOR, &count);
        assert_same_bytes(x.colors, y.colors, count * size);
    }
}

static void assert_same_skin(const trf_context *ctx, trf_skin a, trf_skin b)
{
    SAME_INT(trf_skin_get_joint_count);
    for (uint32_t i = 0; i < trf_skin_get_joint_count(ctx, b); i++) {
        SAME_FLOATS(trf_mat4, trf_skin_get_inverse_bind_matrix, AT(i));
        assert_same_text(trf_node_get_name(ctx, trf_skin_get_joint(ctx, a, i)),
                         trf_node_get_name(ctx, trf_skin_get_joint(ctx, b, i)));
    }
}

static void assert_same_mesh(const trf_context *ctx, trf_node a, trf_node b)
{
    SAME_INT(trf_mesh_get_topology);
    SAME_INT(trf_mesh_get_material_count);
    SAME_INT(trf_mesh_get_instance_count);
    SAME_INT(trf_mesh_is_instanced);
    SAME_INT(trf_mesh_uses_groups);
    SAME_INT(trf_mesh_get_bind_mode);
    SAME_INT(trf_mesh_casts_shadow);
    SAME_INT(trf_mesh_receives_shadow);
    SAME_INT(trf_mesh_get_frustum_culled);
    SAME_FLOATS(float, trf_mesh_get_render_order, );
    SAME_FLOATS(float, trf_mesh_get_morph_weight, AT(0));
    SAME_FLOATS(trf_mat4, trf_mesh_get_bind_matrix, );
    SAME_FLOATS(trf_mat4, trf_mesh_get_instance_matrix, AT(1));
    SAME_FLOATS(trf_color, trf_mesh_get_instance_color, AT(1));
    assert_same_geometry(ctx, trf_mesh_get_geometry(ctx, a), trf_mesh_get_geometry(ctx, b));
    for (uint32_t i = 0; i < trf_mesh_get_material_count(ctx, b); i++) {
        assert_same_material(ctx, trf_mesh_get_material(ctx, a, i),
                             trf_mesh_get_material(ctx, b, i));
    }
    for (trf_material_property each = 0; trf_material_property_get_size(each); each++) {
        float values[2][3] = {0};
        trf_mesh_get_property(ctx, a, 0, each, values[0]);
        trf_mesh_get_property(ctx, b, 0, each, values[1]);
        assert_floats_near(values[0], values[1], 3, 0);
    }
    assert_same_skin(ctx, trf_mesh_get_skin(ctx, a), trf_mesh_get_skin(ctx, b));
}

static void assert_same_clip(const trf_context *ctx, trf_clip a, trf_clip b)
{
    SAME_TEXT(trf_clip_get_name);
    SAME_TEXT(trf_clip_get_extras);
    SAME_INT(trf_clip_is_additive);
    SAME_INT(trf_clip_get_track_count);
    assert_near(trf_clip_get_duration(ctx, a), trf_clip_get_duration(ctx, b), 0);
    assert_same_text(trf_clip_get_marker_name(ctx, a, 0), trf_clip_get_marker_name(ctx, b, 0));
    assert_near(trf_clip_get_marker_time(ctx, a, 0), trf_clip_get_marker_time(ctx, b, 0), 0);
    for (uint32_t i = 0; i < trf_clip_get_track_count(ctx, b); i++) {
        trf_track_desc x = trf_track_desc_default(0);
        trf_track_desc y = x;
        assert_ok(trf_clip_get_track(ctx, a, i, &x));
        assert_ok(trf_clip_get_track(ctx, b, i, &y));
        x.source_index = y.source_index;
        assert_memory_equal(&x, &y, offsetof(trf_track_desc, node_name));
        assert_same_text(x.node_name, y.node_name);
        assert_same_text(x.morph_name, y.morph_name);
        assert_floats_near(x.times, y.times, y.key_count, 0);
        assert_floats_near(x.values, y.values, y.value_count, 0);
    }
}

static void assert_same_settings(const trf_context *ctx, trf_node a, trf_node b)
{
    trf_camera_desc lenses[] = {trf_camera_desc_default(), trf_camera_desc_default()};
    trf_light_desc lights[] = {trf_light_desc_default(0), trf_light_desc_default(0)};
    trf_scene_desc scenes[] = {trf_scene_desc_default(), trf_scene_desc_default()};
    for (int i = 0; i < 2; i++) {
        trf_camera_get_desc(ctx, i ? b : a, &lenses[i]);
        trf_light_get_desc(ctx, i ? b : a, &lights[i]);
        trf_scene_get_desc(ctx, i ? b : a, &scenes[i]);
    }
    assert_memory_equal(&lenses[0], &lenses[1], sizeof lenses[0]);
    SAME_FLOATS(trf_mat4, trf_camera_get_projection_matrix, );
    // Padding follows `cast_shadow`.
    assert_memory_equal(&lights[0], &lights[1], offsetof(trf_light_desc, cast_shadow) + 1);
    assert_memory_equal(&lights[0].shadow_map_size, &lights[1].shadow_map_size,
                        offsetof(trf_light_desc, shadow_distance) + 4 -
                            offsetof(trf_light_desc, shadow_map_size));
    assert_int_equal(trf_node_get_kind(ctx, lights[0].target),
                     trf_node_get_kind(ctx, lights[1].target));
    assert_memory_equal(&scenes[0], &scenes[1], offsetof(trf_scene_desc, background_map));
    assert_same_texture(ctx, scenes[0].background_map, scenes[1].background_map);
    assert_same_texture(ctx, scenes[0].environment, scenes[1].environment);
}

static void assert_same_node(const trf_context *ctx, trf_node a, trf_node b)
{
    SAME_INT(trf_node_get_kind);
    SAME_INT(trf_node_get_visible);
    SAME_INT(trf_node_get_layers);
    SAME_INT(trf_node_get_auto_update);
    SAME_INT(trf_node_get_clip_count);
    SAME_INT(trf_lod_get_level_count);
    SAME_TEXT(trf_node_get_name);
    SAME_TEXT(trf_node_get_extras);
    SAME_FLOATS(trf_transform, trf_node_get_transform, );
    SAME_FLOATS(trf_mat4, trf_node_get_world_matrix, );
    SAME_FLOATS(trf_vec3, trf_node_get_up, );
    assert_near(trf_node_get_euler(ctx, a).y, trf_node_get_euler(ctx, b).y, 0);
    assert_int_equal(trf_node_get_euler(ctx, a).order, trf_node_get_euler(ctx, b).order);
    for (uint32_t i = 0; i < trf_lod_get_level_count(ctx, b); i++) {
        trf_lod_level x = trf_lod_get_level(ctx, a, i);
        trf_lod_level y = trf_lod_get_level(ctx, b, i);
        assert_same_text(trf_node_get_name(ctx, x.node), trf_node_get_name(ctx, y.node));
        assert_near(x.distance, y.distance, 0);
        assert_near(x.hysteresis, y.hysteresis, 0);
    }
    assert_same_settings(ctx, a, b);
    assert_same_mesh(ctx, a, b);
    for (uint32_t i = 0; i < trf_node_get_clip_count(ctx, b); i++) {
        assert_same_clip(ctx, trf_node_get_clip(ctx, a, i), trf_node_get_clip(ctx, b, i));
    }
}

void assert_same_scene(const trf_context *ctx, trf_node actual, trf_node expected)
{
    for (trf_node a = actual, b = expected; a.id || b.id;
         a = trf_node_get_next(ctx, actual, a), b = trf_node_get_next(ctx, expected, b)) {
        assert_same_node(ctx, a, b);
    }
}

#include "scene/props.h"

#include <string.h>

/* FNV-1a. */
static void mix_bytes(uint64_t *hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        uint8_t byte;
        memcpy(&byte, (const char *)bytes + i, 1);
        *hash = (*hash ^ byte) * 0x100000001b3U;
    }
}

static void mix_text(uint64_t *hash, const char *text)
{
    mix_bytes(hash, text, strlen(text) + 1);
}

/* For a value that has no padding. */
#define MIX(hash, ...)                                                                             \
    mix_bytes((hash), (__typeof__(__VA_ARGS__)[1]){__VA_ARGS__}, sizeof(__VA_ARGS__))

static void mix_material(uint64_t *hash, const trf_context *ctx, trf_node mesh, uint32_t index)
{
    trf_material material = trf_mesh_get_material(ctx, mesh, index);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    MIX(hash, trf_material_get_desc(ctx, material, &desc));
    MIX(hash, desc.kind);
    mix_text(hash, trf_material_get_name(ctx, material));
    mix_text(hash, trf_texture_get_name(ctx, desc.map));
    for (trf_material_property property = 0; trf_material_property_get_size(property); property++) {
        float values[3] = {0};
        MIX(hash, trf_mesh_get_property(ctx, mesh, index, property, values));
        mix_bytes(hash, values, sizeof values);
    }
    trf_texture_desc sampling = trf_texture_desc_default();
    MIX(hash, trf_texture_get_desc(ctx, desc.map, &sampling));
    MIX(hash, sampling.wrap_u);
    const trf_image *image = trf_texture_get_image(ctx, desc.map);
    mix_bytes(hash, trf_image_get_pixels(image), image ? 4 : 0);
}

static void mix_skin(uint64_t *hash, const trf_context *ctx, trf_node mesh)
{
    trf_skin skin = trf_mesh_get_skin(ctx, mesh);
    MIX(hash, trf_mesh_get_bind_mode(ctx, mesh));
    MIX(hash, trf_mesh_get_bind_matrix(ctx, mesh));
    for (uint32_t i = 0; i < trf_skin_get_joint_count(ctx, skin); i++) {
        mix_text(hash, trf_node_get_name(ctx, trf_skin_get_joint(ctx, skin, i)));
        MIX(hash, trf_skin_get_inverse_bind_matrix(ctx, skin, i));
    }
}

static void mix_mesh(uint64_t *hash, const trf_context *ctx, trf_node mesh)
{
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    uint32_t group_count;
    const trf_group *groups = trf_geometry_get_groups(ctx, geometry, &group_count);
    mix_bytes(hash, groups, group_count * sizeof *groups);
    mix_text(hash, trf_geometry_get_name(ctx, geometry));
    MIX(hash, trf_geometry_get_bounding_box(ctx, geometry));
    MIX(hash, trf_geometry_get_draw_range(ctx, geometry));
    MIX(hash, trf_mesh_get_topology(ctx, mesh));
    MIX(hash, trf_mesh_get_render_order(ctx, mesh));
    MIX(hash, trf_mesh_get_frustum_culled(ctx, mesh));
    MIX(hash, trf_mesh_uses_groups(ctx, mesh));
    MIX(hash, trf_mesh_is_instanced(ctx, mesh));
    for (uint32_t i = 0; i < trf_geometry_get_morph_target_count(ctx, geometry); i++) {
        MIX(hash, trf_mesh_get_morph_weight(ctx, mesh, i));
    }
    for (uint32_t i = 0; i < trf_mesh_get_instance_count(ctx, mesh); i++) {
        MIX(hash, trf_mesh_get_instance_matrix(ctx, mesh, i));
        MIX(hash, trf_mesh_get_instance_color(ctx, mesh, i));
    }
    for (uint32_t i = 0; i < trf_mesh_get_material_count(ctx, mesh); i++) {
        mix_material(hash, ctx, mesh, i);
    }
    mix_skin(hash, ctx, mesh);
}

static void mix_node(uint64_t *hash, const trf_context *ctx, trf_node node)
{
    mix_text(hash, trf_node_get_name(ctx, node));
    MIX(hash, trf_node_get_kind(ctx, node));
    MIX(hash, trf_node_get_transform(ctx, node));
    MIX(hash, trf_node_get_euler(ctx, node));
    MIX(hash, trf_node_get_matrix(ctx, node));
    MIX(hash, trf_node_get_world_matrix(ctx, node));
    MIX(hash, trf_node_get_auto_update(ctx, node));
    MIX(hash, trf_node_get_up(ctx, node));
    MIX(hash, trf_node_get_visible(ctx, node));
    MIX(hash, trf_node_get_layers(ctx, node));
    MIX(hash, trf_node_get_source_index(ctx, node));
    MIX(hash, trf_node_get_user_data(ctx, node));
    MIX(hash, trf_camera_get_projection_matrix(ctx, node));

    trf_light_desc light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
    MIX(hash, trf_light_get_desc(ctx, node, &light));
    MIX(hash, light.kind);
    MIX(hash, light.intensity);
    mix_text(hash, trf_node_get_name(ctx, light.target));
    mix_mesh(hash, ctx, node);
}

uint64_t fingerprint(const trf_context *ctx, trf_node root)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        mix_node(&hash, ctx, node);
        MIX(&hash, trf_node_get_first_child(ctx, node).id != 0);
        MIX(&hash, node.id != root.id && trf_node_get_next_sibling(ctx, node).id != 0);
    }
    return hash;
}

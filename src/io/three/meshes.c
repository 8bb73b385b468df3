/* Meshes, lines, points and sprites, with their materials, instances and skins. */
#include "io/three/attribute.h"
#include "io/three/fields.h"
#include "io/three/own.h"

#include <trefoil/geometry/morph.h>

#define INSTANCE_BATCH 64

/* A material for each group: an array of uuids, or in old files a MultiMaterial's own array. */
static trf_json find_material_list(trf_three *three, trf_json material)
{
    if (trf_json_type_of(material) == TRF_JSON_ARRAY) {
        return material;
    }
    const trf_library_entry *entry = trf_three_find(three, TRF_THREE_MATERIALS, material);
    return entry ? trf_json_array(entry->json, "materials") : (trf_json){0};
}

static trf_result read_materials(trf_three *three, trf_json material, trf_node mesh)
{
    trf_json list = find_material_list(three, material);
    if (!trf_json_exists(list)) {
        return trf_mesh_set_material(three->ctx, mesh, trf_three_get_material(three, material));
    }
    uint32_t count = trf_json_count(list);
    TRF_TRY(trf_reader_count_decoded(three->reader, count, sizeof(trf_material)));
    trf_material *materials = trf_alloc(&three->ctx->allocator, count, sizeof *materials);
    if (!materials) {
        return trf_reader_fail_memory(three->reader);
    }
    for (uint32_t i = 0; i < count; i++) {
        trf_json item = trf_json_at(list, i);
        materials[i] = trf_three_get_material(
            three, trf_json_has(item, "uuid") ? trf_json_get(item, "uuid") : item);
    }
    trf_result result = trf_mesh_set_materials(three->ctx, mesh, count, materials);
    trf_free(&three->ctx->allocator, materials);
    return result;
}

static trf_result read_morph_weights(trf_three *three, trf_json weights, trf_node mesh)
{
    trf_context *ctx = three->ctx;
    uint32_t targets = trf_geometry_get_morph_target_count(ctx, trf_mesh_get_geometry(ctx, mesh));
    TRF_TRY(trf_reader_count_decoded(three->reader, targets, sizeof(float)));
    for (uint32_t i = 0; i < TRF_MIN(targets, trf_json_count(weights)); i++) {
        float weight = trf_json_float(trf_json_at(weights, i), NULL, 0);
        if (weight != 0) {
            TRF_TRY(trf_mesh_set_morph_weights(ctx, mesh, i, 1, &weight));
        }
    }
    return TRF_OK;
}

static trf_result fill_instances(trf_context *ctx, trf_node mesh,
                                 const trf_three_attribute *matrices,
                                 const trf_three_attribute *colors)
{
    uint32_t total = trf_mesh_get_instance_count(ctx, mesh);
    for (uint32_t first = 0; first < total; first += INSTANCE_BATCH) {
        uint32_t count = TRF_MIN(total - first, INSTANCE_BATCH);
        union {
            float numbers[INSTANCE_BATCH * 16];
            trf_mat4 matrices[INSTANCE_BATCH];
            trf_color colors[INSTANCE_BATCH];
        } batch;
        trf_three_read_items(matrices, first, count, 16, batch.numbers);
        for (uint32_t i = 0; i < count; i++) {
            trf_three_make_affine(&batch.matrices[i]);
        }
        TRF_TRY(trf_mesh_set_instance_matrices(ctx, mesh, first, count, batch.matrices));
        if (first < colors->count) {
            count = TRF_MIN(count, colors->count - first);
            trf_three_read_items(colors, first, count, 3, batch.numbers);
            TRF_TRY(trf_mesh_set_instance_colors(ctx, mesh, first, count, batch.colors));
        }
    }
    return TRF_OK;
}

static trf_result read_instances(trf_three *three, trf_json json, trf_node mesh)
{
    trf_three_attribute matrices = {0};
    trf_three_attribute colors = {0};
    trf_three_open_attribute(three, trf_json_require(json, "instanceMatrix"), &matrices);
    trf_three_open_attribute(three, trf_json_get(json, "instanceColor"), &colors);
    uint32_t stored = matrices.item_size == 16 ? matrices.count : 0;
    uint32_t count = trf_three_count(json, "count", stored);
    if (count > stored) {
        return trf_json_fail(json, TRF_ERROR_FORMAT, "%u instances have only %u matrices", count,
                             stored);
    }
    TRF_TRY(trf_reader_count_decoded(three->reader, count, sizeof(trf_mat4)));
    TRF_TRY(trf_mesh_set_instance_count(three->ctx, mesh, count));
    return fill_instances(three->ctx, mesh, &matrices, &colors);
}

/* Groups may overlap, so they can draw far more than the geometry has. */
static trf_result count_drawn(trf_three *three, trf_node mesh)
{
    trf_geometry geometry = trf_mesh_get_geometry(three->ctx, mesh);
    uint32_t vertices = trf_geometry_get_vertex_count(three->ctx, geometry);
    uint32_t elements;
    if (!trf_geometry_get_indices(three->ctx, geometry, &elements)) {
        elements = vertices;
    }
    uint64_t drawn = elements;
    if (trf_mesh_uses_groups(three->ctx, mesh)) {
        uint32_t count;
        const trf_group *groups = trf_geometry_get_groups(three->ctx, geometry, &count);
        drawn = count;
        for (uint32_t i = 0; i < count; i++) {
            drawn += TRF_MIN(groups[i].count, elements);
        }
    }
    return trf_reader_count_drawn(three->reader, TRF_MAX(drawn, vertices),
                                  trf_mesh_get_instance_count(three->ctx, mesh));
}

static uint64_t build_geometry(trf_three *three, trf_json json)
{
    return trf_three_read_geometry(three, json).id;
}

static trf_result read_drawing(trf_three *three, trf_json json, trf_node mesh)
{
    trf_context *ctx = three->ctx;
    TRF_TRY(trf_mesh_set_render_order(ctx, mesh, trf_json_float(json, "renderOrder", 0)));
    TRF_TRY(trf_mesh_set_frustum_culled(ctx, mesh, trf_three_flag(json, "frustumCulled", true)));
    TRF_TRY(trf_mesh_set_shadows(ctx, mesh, trf_three_flag(json, "castShadow", false),
                                 trf_three_flag(json, "receiveShadow", false)));
    trf_json own = trf_three_own(json);
    bool has_overrides = trf_three_is_as_saved(three, json) && trf_json_has(own, "overrides");
    TRF_TRY(read_materials(three, trf_json_get(has_overrides ? own : json, "material"), mesh));
    TRF_TRY(has_overrides ? trf_three_read_overrides(three, own, mesh) : TRF_OK);
    bool is_instanced = trf_json_equals(json, "type", "InstancedMesh") ||
                        (three->is_own && trf_json_has(json, "instanceMatrix"));
    return is_instanced ? read_instances(three, json, mesh) : TRF_OK;
}

trf_result trf_three_make_sprite(trf_three *three, trf_json json, int variant, trf_node parent,
                                 trf_node *out_node)
{
    if (trf_three_is_as_saved(three, json) && trf_json_has(json, "geometry")) {
        return trf_three_make_mesh(three, json, variant, parent, out_node);
    }
    TRF_TRY(trf_sprite_create(three->ctx, parent, TRF_NO_MATERIAL, out_node));
    if (trf_json_has(json, "center")) {
        trf_vec3 center = trf_three_point(trf_json_get(json, "center"));
        TRF_TRY(trf_sprite_set_center(three->ctx, *out_node, (trf_vec2){center.x, center.y}));
    }
    TRF_TRY(read_drawing(three, json, *out_node));
    return count_drawn(three, *out_node);
}

trf_result trf_three_make_mesh(trf_three *three, trf_json json, int variant, trf_node parent,
                               trf_node *out_node)
{
    trf_context *ctx = three->ctx;
    trf_geometry geometry = {trf_three_resolve(three, TRF_THREE_GEOMETRIES,
                                               trf_json_get(json, "geometry"), build_geometry)};
    TRF_TRY(trf_reader_status(three->reader));
    if (!geometry.id) {
        return trf_node_create(ctx, parent, out_node);
    }
    TRF_TRY(trf_mesh_create(ctx, parent, geometry, TRF_NO_MATERIAL, out_node));
    trf_node mesh = *out_node;
    TRF_TRY(trf_mesh_set_topology(ctx, mesh, (trf_topology)variant));
    TRF_TRY(read_drawing(three, json, mesh));
    TRF_TRY(read_morph_weights(three, trf_json_array(json, "morphTargetInfluences"), mesh));
    return count_drawn(three, mesh);
}

/* Null if a bone is missing: the mesh then stays as it was bound, which beats a torn one. */
static uint64_t build_skeleton(trf_three *three, trf_json json)
{
    trf_json own = trf_json_object(json, TRF_OWN_KEY);
    trf_json bones = trf_json_array(trf_json_has(own, "bones") ? own : json, "bones");
    trf_json inverses = trf_json_array(json, "boneInverses");
    uint32_t count = trf_json_count(bones);
    trf_node *joints = trf_reader_alloc(three->reader, count, sizeof *joints);
    trf_mat4 *matrices = trf_reader_alloc(three->reader, count, sizeof *matrices);
    for (uint32_t i = 0; i < count && trf_three_ok(three); i++) {
        const char *uuid = trf_json_string(trf_json_at(bones, i), NULL, "");
        const trf_library_entry *bone = trf_library_find(&three->lists[TRF_THREE_OBJECTS], uuid);
        if (!bone) {
            trf_json_warn(json, "the skeleton is left out: the file lacks its bone \"%s\"", uuid);
            return 0;
        }
        joints[i].id = bone->id;
        if (!trf_three_matrix(trf_json_at(inverses, i), NULL, &matrices[i])) {
            trf_json_fail(json, TRF_ERROR_FORMAT, "bone %u has no matrix in \"boneInverses\"", i);
        }
    }
    trf_skin skin = {0};
    if (count > 0 && trf_three_ok(three)) {
        trf_json_check(json, trf_skin_create(three->ctx, count, joints, matrices, &skin));
    }
    return skin.id;
}

void trf_three_bind_skin(trf_three *three, trf_json json, trf_node mesh)
{
    trf_skin skin = {trf_three_resolve(three, TRF_THREE_SKELETONS, trf_json_get(json, "skeleton"),
                                       build_skeleton)};
    // Each mesh needs a palette of its own, however many share the skeleton.
    uint32_t joints = trf_skin_get_joint_count(three->ctx, skin);
    if (skin.id && trf_reader_count_decoded(three->reader, joints, sizeof(trf_mat4)) == TRF_OK) {
        trf_mat4 matrix;
        bool has_matrix = trf_three_matrix(json, "bindMatrix", &matrix);
        trf_bind_mode mode =
            trf_json_equals(json, "bindMode", "detached") ? TRF_BIND_DETACHED : TRF_BIND_ATTACHED;
        trf_json_check(
            json, trf_mesh_set_skin(three->ctx, mesh, skin, mode, has_matrix ? &matrix : NULL));
    }
}

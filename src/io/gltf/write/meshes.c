/* Meshes, with a primitive for each part, and their skins and instances. */
#include "io/gltf/write/writer.h"

#include <string.h>

static const struct {
    uint32_t mode;
    uint32_t multiple; /* of elements */
    uint32_t least;
} topologies[] = {
    [TRF_TOPOLOGY_TRIANGLES] = {4, 3, 3},  [TRF_TOPOLOGY_LINES] = {1, 2, 2},
    [TRF_TOPOLOGY_LINE_STRIP] = {3, 1, 2}, [TRF_TOPOLOGY_LINE_LOOP] = {2, 1, 2},
    [TRF_TOPOLOGY_POINTS] = {0, 1, 1},     [TRF_TOPOLOGY_SPRITE] = {4, 3, 3},
};

/* The next part, from `*index` on, that has a whole primitive. */
static bool next_part(const trf_mesh_data *mesh, uint32_t *index, trf_mesh_part *part)
{
    while (*index < trf_mesh_part_count(mesh)) {
        if (trf_mesh_get_part(mesh, (*index)++, part) &&
            part->range.count >= topologies[mesh->topology].least) {
            part->range.count -= part->range.count % topologies[mesh->topology].multiple;
            return true;
        }
    }
    return false;
}

static uint32_t add_indices(gltf_writer *gltf, const trf_geometry_data *geometry, trf_range range)
{
    static const char in_order = 0;
    const uint32_t *indices = trf_blob_data(geometry->indices.blob);
    // The greatest value of a type restarts a strip.
    bool is_short = geometry->vertex_count <= UINT16_MAX;
    gltf_accessor_key key = {indices ? (const void *)indices : &in_order,
                             {range.first, range.count, is_short, GLTF_OUT_INDICES}};
    uint32_t index;
    if (!trf_gltf_needs_accessor(gltf, key, &index)) {
        return index;
    }
    char *packed = (char *)trf_gltf_reserve_floats(gltf, range.count);
    size_t size = is_short ? sizeof(uint16_t) : sizeof(uint32_t);
    for (uint32_t i = 0; packed && i < range.count; i++) {
        // The bytes that a shorter type leaves are the next one's.
        uint32_t vertex = indices ? indices[range.first + i] : range.first + i;
        memcpy(packed + i * size, &vertex, sizeof vertex);
    }
    gltf_component component = is_short ? GLTF_OUT_UINT16 : GLTF_OUT_UINT32;
    trf_gltf_add_accessor(gltf, (gltf_layout){range.count, 1, component, GLTF_OUT_INDICES, false},
                          packed);
    return index;
}

/* glTF shades flat where there are no normals, and shows colours wherever there are any. */
static gltf_vertex_needs needs_of(const trf_material_data *material, uint32_t joints)
{
    gltf_vertex_needs needs = {!material->desc.flat_shading, material->desc.vertex_colors, 0,
                               joints};
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        const trf_texture_data *texture = material->maps[map];
        if (texture && texture->source->face_count == 1 && map != TRF_MAP_ENV &&
            map != TRF_MAP_MATCAP && map != TRF_MAP_GRADIENT) {
            needs.uv_sets = TRF_MAX(needs.uv_sets, texture->desc.channel + 1);
        }
    }
    return needs;
}

static void emit_primitive(gltf_writer *gltf, trf_emit *json, const trf_mesh_data *mesh,
                           const trf_mesh_part *part, uint32_t joints)
{
    const trf_geometry_data *geometry = mesh->geometry;
    trf_emit_object(json, NULL);
    trf_gltf_emit_vertices(gltf, json, geometry, needs_of(part->material, joints));
    if (geometry->indices.blob || part->range.count != geometry->vertex_count) {
        trf_emit_uint(json, "indices", add_indices(gltf, geometry, part->range));
    }
    trf_emit_uint(json, "material", trf_gltf_add_material(gltf, mesh, part));
    trf_emit_uint(json, "mode", topologies[mesh->topology].mode);
    trf_gltf_emit_extras(json, geometry->resource.extras);
    trf_emit_end_object(json);
}

static void emit_target_names(trf_emit *json, const trf_geometry_data *geometry)
{
    bool named = false;
    for (uint32_t i = 0; i < geometry->morph_targets.count; i++) {
        named |= geometry->morph_targets.items[i].name != NULL;
    }
    if (named) {
        trf_emit_object(json, "extras");
        trf_emit_array(json, "targetNames");
        for (uint32_t i = 0; i < geometry->morph_targets.count; i++) {
            const char *name = geometry->morph_targets.items[i].name;
            trf_emit_string(json, NULL, name ? name : "");
        }
        trf_emit_end_array(json);
        trf_emit_end_object(json);
    }
}

static uint32_t add_mesh(gltf_writer *gltf, const trf_mesh_data *mesh, uint32_t joints)
{
    trf_emit *json = trf_catalog_begin(&gltf->catalogs[GLTF_OUT_MESHES]);
    trf_emit_name(json, "name", mesh->geometry->resource.name);
    trf_emit_array(json, "primitives");
    trf_mesh_part part;
    for (uint32_t i = 0; next_part(mesh, &i, &part);) {
        emit_primitive(gltf, json, mesh, &part, joints);
    }
    trf_emit_end_array(json);
    emit_target_names(json, mesh->geometry);
    return trf_catalog_end_unless_repeated(&gltf->catalogs[GLTF_OUT_MESHES]);
}

/* Puts the joints' indices into `numbers`. glTF wants them in the file, and each once. */
static bool list_joints(gltf_writer *gltf, const trf_skin_data *skin)
{
    trf_node_record *records = gltf->ctx->graph->records.items;
    if (!trf_saving_check_memory(
            gltf->saving,
            TRF_ARRAY_RESERVE(&gltf->ctx->allocator, &gltf->numbers, skin->joint_count))) {
        return false;
    }
    bool fit = skin->joint_count <= UINT16_MAX;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        uint32_t slot = trf_node_slot(gltf->ctx, skin->joints[i]);
        fit &= gltf->indices[slot] && !records[slot].marked;
        records[slot].marked = true;
        gltf->numbers.items[i] = gltf->indices[slot] - 1;
    }
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        records[trf_node_slot(gltf->ctx, skin->joints[i])].marked = false;
    }
    trf_saving_lose(gltf->saving, !fit,
                    "skins whose joints are repeated, or not among those saved,");
    return fit;
}

/* glTF has no bind matrix, so that goes into those of the joints. */
static uint32_t add_skin(gltf_writer *gltf, trf_node node, const trf_skin_data *skin)
{
    trf_mat4 bind = trf_mesh_get_bind_matrix(gltf->ctx, node);
    trf_saving_lose(gltf->saving,
                    trf_mesh_get_bind_mode(gltf->ctx, node) == TRF_BIND_DETACHED &&
                        !trf_mat4_equals(bind, trf_node_get_world_matrix(gltf->ctx, node)),
                    "the transforms of detached skinned meshes");
    const struct {
        uint64_t skin;
        trf_mat4 bind;
    } key = {skin->resource.id, bind};
    uint32_t index;
    trf_emit *json =
        trf_catalog_begin_once(&gltf->catalogs[GLTF_OUT_SKINS], &key, sizeof key, &index);
    float *matrices = json ? trf_gltf_reserve_floats(gltf, (uint64_t)skin->joint_count * 16) : NULL;
    if (!matrices) {
        return index;
    }
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        trf_mat4 matrix = trf_mat4_multiply(
            trf_skin_get_inverse_bind_matrix(gltf->ctx, (trf_skin){key.skin}, i), bind);
        memcpy(matrices + (size_t)i * 16, &matrix, sizeof matrix);
    }
    gltf_layout layout = {.count = skin->joint_count, .width = 16};
    trf_emit_uint(json, "inverseBindMatrices", trf_gltf_add_floats(gltf, layout, matrices));
    trf_emit_uints(json, "joints", gltf->numbers.items, skin->joint_count);
    return trf_catalog_end(&gltf->catalogs[GLTF_OUT_SKINS]);
}

bool trf_gltf_emit_mesh(gltf_writer *gltf, trf_emit *json, trf_node node)
{
    const trf_mesh_data *mesh = trf_mesh_find(gltf->ctx, node);
    trf_saving_lose(gltf->saving, mesh->topology == TRF_TOPOLOGY_SPRITE, "sprites");
    if (mesh->topology == TRF_TOPOLOGY_SPRITE ||
        trf_mesh_get_instance_count(gltf->ctx, node) == 0 ||
        !next_part(mesh, &(uint32_t){0}, &(trf_mesh_part){0})) {
        return false;
    }
    trf_saving_lose(gltf->saving, mesh->render_order != 0, "render orders");
    const trf_skin_data *skin = trf_mesh_active_skin(mesh);
    uint32_t joints = skin && list_joints(gltf, skin) ? skin->joint_count : 0;
    if (joints > 0) {
        trf_emit_uint(json, "skin", add_skin(gltf, node, skin));
    }
    trf_emit_uint(json, "mesh", add_mesh(gltf, mesh, joints));
    if (trf_mesh_morph_weight_count(mesh) > 0) {
        trf_emit_array(json, "weights");
        for (uint32_t i = 0; i < mesh->geometry->morph_targets.count; i++) {
            trf_emit_float(json, NULL, trf_mesh_get_morph_weight(gltf->ctx, node, i));
        }
        trf_emit_end_array(json);
    }
    return true;
}

void trf_gltf_emit_instances(gltf_writer *gltf, trf_emit *json, trf_node node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE", "_COLOR_0"};
    static const uint32_t widths[] = {3, 4, 3, 3};
    uint32_t count = trf_mesh_get_instance_count(gltf->ctx, node);
    float *values = trf_gltf_reserve_floats(gltf, (uint64_t)count * 13);
    if (!values) {
        return;
    }
    size_t size = count;
    float *arrays[] = {values, values + 3 * size, values + 7 * size, values + 10 * size};
    for (uint32_t i = 0; i < count; i++) {
        trf_mat4 matrix = trf_mesh_get_instance_matrix(gltf->ctx, node, i);
        trf_transform parts = trf_mat4_decompose(matrix);
        trf_color color = trf_mesh_get_instance_color(gltf->ctx, node, i);
        const void *items[] = {&parts.position, &parts.rotation, &parts.scale, &color};
        for (size_t each = 0; each < TRF_COUNT_OF(items); each++) {
            memcpy(arrays[each] + (size_t)i * widths[each], items[each],
                   widths[each] * sizeof(float));
        }
        trf_saving_lose(gltf->saving, trf_mat4_has_shear(matrix), "shears");
    }
    bool has_colors = trf_mesh_find(gltf->ctx, node)->extras->instance_colors.count > 0;
    trf_gltf_begin_extension(gltf, json, "EXT_mesh_gpu_instancing");
    trf_emit_object(json, "attributes");
    for (size_t i = 0; i < TRF_COUNT_OF(names) - !has_colors; i++) {
        gltf_layout layout = {.count = count, .width = widths[i]};
        trf_emit_uint(json, names[i], trf_gltf_add_floats(gltf, layout, arrays[i]));
    }
    trf_emit_end_object(json);
    trf_emit_end_object(json);
}

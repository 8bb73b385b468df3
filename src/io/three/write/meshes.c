/* Meshes, lines, points and sprites, with their materials, instances and skins. */
#include "io/three/write/writer.h"

#include "scene/sprite.h"

static bool has_overrides(const trf_mesh_data *mesh, uint32_t index)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    for (uint32_t i = 0; i < extras->overrides.count; i++) {
        if (extras->overrides.items[i].index == index) {
            return true;
        }
    }
    return false;
}

/* three.js has no values of a mesh's own, so it is shown copies of the materials that have them. */
static void emit_materials(three_writer *three, trf_emit *json, const trf_mesh_data *mesh,
                           bool as_drawn)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    if (extras->uses_groups) {
        trf_emit_array(json, "material");
        for (uint32_t i = 0; i < extras->group_materials.count; i++) {
            trf_three_emit_material(three, json, NULL, extras->group_materials.items[i],
                                    as_drawn && has_overrides(mesh, i) ? mesh : NULL, i);
        }
        trf_emit_end_array(json);
    } else if (mesh->material || (as_drawn && has_overrides(mesh, 0))) {
        trf_three_emit_material(three, json, "material", trf_mesh_material_at(mesh, 0),
                                as_drawn && has_overrides(mesh, 0) ? mesh : NULL, 0);
    }
}

static void emit_overrides(three_writer *three, trf_emit *json, const trf_mesh_data *mesh)
{
    emit_materials(three, json, mesh, false);
    trf_emit_array(json, "overrides");
    for (uint32_t i = 0; i < mesh->extras->overrides.count; i++) {
        const trf_override *override = &mesh->extras->overrides.items[i];
        trf_emit_object(json, NULL);
        trf_emit_uint(json, "index", override->index);
        trf_emit_floats(json, trf_three_property_field(override->property)->key, override->values,
                        trf_material_property_get_size(override->property));
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

static void emit_instances(three_writer *three, trf_emit *json, trf_node node, bool has_colors)
{
    uint32_t count = trf_mesh_get_instance_count(three->ctx, node);
    trf_emit_uint(json, "count", count);
    for (int is_color = 0; is_color <= has_colors; is_color++) {
        trf_emit_object(json, is_color ? "instanceColor" : "instanceMatrix");
        trf_emit_uint(json, "itemSize", is_color ? 3 : 16);
        trf_emit_string(json, "type", "Float32Array");
        trf_emit_array(json, "array");
        for (uint32_t i = 0; i < count; i++) {
            trf_color color = trf_mesh_get_instance_color(three->ctx, node, i);
            trf_mat4 values = is_color ? (trf_mat4){{color.r, color.g, color.b}}
                                       : trf_mesh_get_instance_matrix(three->ctx, node, i);
            for (int at = 0; at < (is_color ? 3 : 16); at++) {
                trf_emit_float(json, NULL, values.m[at]);
            }
        }
        trf_emit_end_array(json);
        trf_emit_end_object(json);
    }
}

/* Returns whether any joint has a stand-in. */
static bool emit_bones(three_writer *three, trf_emit *json, const trf_skin_data *skin,
                       bool as_shown)
{
    bool any = false;
    trf_emit_array(json, "bones");
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        bool stands_in = trf_three_needs_bone(three, skin->joints[i]);
        trf_three_emit_uuid(json, NULL,
                            stands_in && as_shown ? THREE_STAND_IN_BONES : TRF_THREE_OBJECTS,
                            three->numbers[trf_node_slot(three->ctx, skin->joints[i])]);
        any |= stands_in;
    }
    trf_emit_end_array(json);
    return any;
}

static uint32_t add_skeleton(three_writer *three, const trf_skin_data *skin)
{
    trf_skin handle = {skin->resource.id};
    uint32_t number;
    trf_emit *json =
        trf_three_begin_entry(three, TRF_THREE_SKELETONS, &handle, sizeof handle, &number);
    if (!json) {
        return number;
    }
    if (emit_bones(three, json, skin, true)) {
        trf_emit_object(json, TRF_OWN_KEY); // a skeleton has no `userData`
        emit_bones(three, json, skin, false);
        trf_emit_end_object(json);
    }
    trf_emit_array(json, "boneInverses");
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        trf_mat4 matrix = trf_skin_get_inverse_bind_matrix(three->ctx, handle, i);
        trf_emit_floats(json, NULL, &matrix, 16);
    }
    trf_emit_end_array(json);
    return trf_catalog_end(&three->catalogs[TRF_THREE_SKELETONS]);
}

static bool emit_skin(three_writer *three, trf_emit *json, trf_node node,
                      const trf_mesh_extras *extras)
{
    for (uint32_t i = 0; i < extras->skin->joint_count; i++) {
        if (!three->numbers[trf_node_slot(three->ctx, extras->skin->joints[i])]) {
            trf_saving_lose(three->saving, true, "skins whose joints are not among those saved");
            return false;
        }
    }
    trf_mat4 bind = trf_mesh_get_bind_matrix(three->ctx, node);
    trf_three_emit_uuid(json, "skeleton", TRF_THREE_SKELETONS, add_skeleton(three, extras->skin));
    trf_emit_string(json, "bindMode",
                    extras->bind_mode == TRF_BIND_DETACHED ? "detached" : "attached");
    trf_emit_floats(json, "bindMatrix", &bind, 16);
    return true;
}

static void emit_shape(three_writer *three, trf_emit *json, trf_node node,
                       const trf_mesh_data *mesh)
{
    if (mesh->topology == TRF_TOPOLOGY_SPRITE) {
        trf_vec2 center = trf_sprite_get_center(three->ctx, node);
        trf_emit_floats(json, "center", &center, 2);
        if (trf_sprite_is_plain_square(mesh->geometry, center)) {
            return; // three.js draws no other, and needs no geometry for it
        }
    }
    trf_three_emit_uuid(json, "geometry", TRF_THREE_GEOMETRIES,
                        trf_three_add_geometry(three, mesh->geometry));
    if (trf_mesh_morph_weight_count(mesh) > 0) {
        trf_emit_array(json, "morphTargetInfluences");
        for (uint32_t i = 0; i < mesh->geometry->morph_targets.count; i++) {
            trf_emit_float(json, NULL, trf_mesh_get_morph_weight(three->ctx, node, i));
        }
        trf_emit_end_array(json);
    }
}

void trf_three_emit_mesh(three_writer *three, trf_emit *json, trf_node node, const char *extras)
{
    static const char *const types[] = {
        [TRF_TOPOLOGY_TRIANGLES] = "Mesh",  [TRF_TOPOLOGY_LINES] = "LineSegments",
        [TRF_TOPOLOGY_LINE_STRIP] = "Line", [TRF_TOPOLOGY_LINE_LOOP] = "LineLoop",
        [TRF_TOPOLOGY_POINTS] = "Points",   [TRF_TOPOLOGY_SPRITE] = "Sprite",
    };
    const trf_mesh_data *mesh = trf_mesh_find(three->ctx, node);
    const trf_mesh_extras *more = trf_mesh_peek_extras(mesh);
    bool bends = more->skin && emit_skin(three, json, node, more) && trf_mesh_active_skin(mesh);
    const char *solid_type = more->instanced ? "InstancedMesh" : bends ? "SkinnedMesh" : "Mesh";
    trf_emit_string(json, "type",
                    mesh->topology == TRF_TOPOLOGY_TRIANGLES ? solid_type : types[mesh->topology]);
    emit_shape(three, json, node, mesh);
    emit_materials(three, json, mesh, true);
    if (more->instanced) {
        emit_instances(three, json, node, more->instance_colors.count > 0);
    }
    trf_emit_bool(json, "castShadow", mesh->casts_shadow);
    trf_emit_bool(json, "receiveShadow", mesh->receives_shadow);
    trf_emit_float_unless(json, "renderOrder", mesh->render_order, 0);
    if (!mesh->frustum_culled) {
        trf_emit_bool(json, "frustumCulled", false);
    }
    trf_three_begin_own(json, extras);
    if (more->overrides.count > 0) {
        emit_overrides(three, json, mesh);
    }
}

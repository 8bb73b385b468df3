/* Reading and writing the single floats that a rig drives. */
#include "animation/rig.h"

#include <trefoil/scene/transform.h>

#include "scene/mesh.h"

#include <string.h>

/* The vector that an address lies in; for a number, in the first float. */
static void read_vector(const trf_context *ctx, const trf_address *address, float *floats)
{
    trf_vec3 vector = {0};
    if (address->kind == TRF_TRACK_POSITION) {
        vector = trf_node_get_position(ctx, address->node);
    } else if (address->kind == TRF_TRACK_SCALE) {
        vector = trf_node_get_scale(ctx, address->node);
    } else if (address->kind == TRF_TRACK_EULER) {
        trf_euler angles = trf_node_get_euler(ctx, address->node);
        vector = trf_vec3_make(angles.x, angles.y, angles.z);
    }
    memcpy(floats, &vector, sizeof vector);
    if (address->kind == TRF_TRACK_MATERIAL) {
        trf_mesh_get_property(ctx, address->node, address->material_index, address->property,
                              floats);
    }
}

static void write_vector(trf_context *ctx, const trf_address *address, const float *floats)
{
    trf_vec3 vector = trf_vec3_make(floats[0], floats[1], floats[2]);
    if (address->kind == TRF_TRACK_POSITION) {
        trf_node_set_position(ctx, address->node, vector);
    } else if (address->kind == TRF_TRACK_SCALE) {
        trf_node_set_scale(ctx, address->node, vector);
    } else if (address->kind == TRF_TRACK_EULER) {
        trf_euler_order order = trf_node_record_of(ctx, address->node)->euler_order;
        trf_node_set_euler(ctx, address->node, trf_euler_make(vector.x, vector.y, vector.z, order));
    } else {
        trf_mesh_set_property(ctx, address->node, address->material_index, address->property,
                              floats);
    }
}

static float read_float(const trf_context *ctx, const trf_address *address)
{
    if (address->kind == TRF_TRACK_MORPH_WEIGHTS) {
        return trf_mesh_get_morph_weight(ctx, address->node, address->component);
    }
    if (address->kind == TRF_TRACK_VISIBLE) {
        return trf_node_get_visible(ctx, address->node) ? 1 : 0;
    }
    float floats[3];
    read_vector(ctx, address, floats);
    return floats[address->component];
}

/* The node may have gone since it was bound, or have fewer morph targets or materials. */
static bool still_exists(const trf_context *ctx, const trf_address *address)
{
    if (address->kind == TRF_TRACK_MORPH_WEIGHTS) {
        const trf_mesh_data *mesh = trf_mesh_find(ctx, address->node);
        return mesh && address->component < mesh->geometry->morph_targets.count;
    }
    if (address->kind == TRF_TRACK_MATERIAL) {
        const trf_mesh_data *mesh = trf_mesh_find(ctx, address->node);
        return mesh && trf_mesh_material_at(mesh, address->material_index);
    }
    return trf_node_slot(ctx, address->node) != 0;
}

static void write_float(trf_context *ctx, const trf_address *address, float value)
{
    if (!still_exists(ctx, address) || !isfinite(value)) {
        return;
    }
    if (address->kind == TRF_TRACK_MORPH_WEIGHTS) {
        trf_mesh_set_morph_weights(ctx, address->node, address->component, 1, &value);
    } else if (address->kind == TRF_TRACK_VISIBLE) {
        trf_node_set_visible(ctx, address->node, value != 0);
    } else {
        float floats[3];
        read_vector(ctx, address, floats);
        floats[address->component] = value;
        write_vector(ctx, address, floats);
    }
}

bool trf_address_reserve(trf_context *ctx, const trf_address *address)
{
    if (address->kind != TRF_TRACK_MORPH_WEIGHTS && address->kind != TRF_TRACK_MATERIAL) {
        return true;
    }
    trf_mesh_data *mesh = trf_mesh_find(ctx, address->node);
    trf_mesh_extras *extras = trf_mesh_edit_extras(ctx, mesh);
    if (!extras) {
        return false;
    }
    if (address->kind == TRF_TRACK_MORPH_WEIGHTS) {
        return TRF_ARRAY_RESERVE(&ctx->allocator, &extras->morph_weights,
                                 mesh->geometry->morph_targets.count);
    }
    uint64_t property_count = 0;
    while (trf_material_property_get_size((trf_material_property)property_count)) {
        property_count++;
    }
    return TRF_ARRAY_RESERVE(&ctx->allocator, &extras->overrides,
                             property_count * trf_mesh_get_material_count(ctx, address->node));
}

/* What the shared material has at a material address that exists. */
static void read_shared(const trf_context *ctx, const trf_address *address, float *floats)
{
    const trf_mesh_data *mesh = trf_mesh_find(ctx, address->node);
    trf_material_desc desc = trf_mesh_material_at(mesh, address->material_index)->desc;
    memcpy(floats, trf_material_desc_property(&desc, address->property),
           trf_material_property_get_size(address->property) * sizeof(float));
}

void trf_property_note_rest(const trf_context *ctx, trf_property *property)
{
    const trf_address *address = &property->address;
    property->rest = read_float(ctx, address);
    if (address->kind == TRF_TRACK_MATERIAL && still_exists(ctx, address)) {
        float shared[3] = {0};
        read_shared(ctx, address, shared);
        property->followed_material = property->rest == shared[address->component];
    }
}

void trf_property_restore(trf_context *ctx, const trf_property *property)
{
    const trf_address *address = &property->address;
    if (!property->followed_material || !still_exists(ctx, address)) {
        write_float(ctx, address, property->rest);
        return;
    }
    // With its last channel restored the mesh follows its material again, and so can be batched.
    float shared[3] = {0};
    float own[3];
    read_shared(ctx, address, shared);
    read_vector(ctx, address, own);
    own[address->component] = shared[address->component];
    bool differs = own[0] != shared[0] || own[1] != shared[1] || own[2] != shared[2];
    trf_mesh_set_property(ctx, address->node, address->material_index, address->property,
                          differs ? own : NULL);
}

void trf_rig_write_properties(trf_context *ctx, const trf_rig *rig)
{
    for (uint32_t i = 0; i < rig->properties.count; i++) {
        const trf_property *property = &rig->properties.items[i];
        if (property->playing) {
            write_float(ctx, &property->address, property->value);
        }
    }
}

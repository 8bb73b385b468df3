/* Meshes: each primitive is a mesh node, and all nodes that use it share its geometry. */
#include "io/gltf/gltf.h"

#include <trefoil/geometry/morph.h>

/* By glTF's number for the mode. */
static const trf_topology topologies[] = {
    TRF_TOPOLOGY_POINTS,    TRF_TOPOLOGY_LINES,     TRF_TOPOLOGY_LINE_LOOP, TRF_TOPOLOGY_LINE_STRIP,
    TRF_TOPOLOGY_TRIANGLES, TRF_TOPOLOGY_TRIANGLES, TRF_TOPOLOGY_TRIANGLES,
};

/* A primitive without positions is passed over, as the specification says. */
static trf_result list_primitive(gltf_model *gltf, gltf_mesh *mesh, trf_json json)
{
    trf_json attributes = trf_json_object(trf_json_require(json, "attributes"), NULL);
    gltf_accessor *positions = trf_gltf_accessor(gltf, trf_json_get(attributes, "POSITION"));
    const gltf_accessor *indices = trf_gltf_accessor(gltf, trf_json_get(json, "indices"));
    uint32_t mode = trf_json_uint(json, "mode", GLTF_TRIANGLES);
    if (mode >= TRF_COUNT_OF(topologies)) {
        return trf_json_fail(json, TRF_ERROR_FORMAT, "%u is not a mode of primitive", mode);
    }
    if (positions) {
        positions->position_uses++;
        uint64_t elements = indices ? indices->count : positions->count;
        uint64_t drawn = mode > GLTF_TRIANGLES ? 3 * elements : elements;
        mesh->drawn_vertices += drawn;
        mesh->primitives[mesh->primitive_count++] = (gltf_primitive){
            .json = json, .topology = topologies[mode], .mode = mode, .drawn_vertices = drawn};
        return trf_gltf_list_draco(gltf, &mesh->primitives[mesh->primitive_count - 1]);
    }
    return trf_gltf_status(gltf);
}

static trf_result list_primitives(gltf_model *gltf, gltf_mesh *mesh, trf_json json)
{
    trf_json primitives = trf_json_array(json, "primitives");
    mesh->json = json;
    mesh->weights = trf_json_array(json, "weights");
    mesh->target_names = trf_json_get(trf_json_get(json, "extras"), "targetNames");
    mesh->primitives =
        trf_reader_alloc(gltf->reader, trf_json_count(primitives), sizeof *mesh->primitives);
    for (uint32_t i = 0; mesh->primitives && i < trf_json_count(primitives); i++) {
        TRF_TRY(list_primitive(gltf, mesh, trf_json_at(primitives, i)));
    }
    return trf_gltf_status(gltf);
}

trf_result trf_gltf_measure_mesh(gltf_model *gltf, gltf_node *node)
{
    uint32_t index = trf_gltf_index(&gltf->lists.meshes, trf_json_get(node->json, "mesh"));
    if (index == TRF_NO_INDEX) {
        return trf_gltf_status(gltf);
    }
    gltf_mesh *mesh = node->mesh = &gltf->meshes[index];
    if (!trf_json_exists(mesh->json)) {
        TRF_TRY(list_primitives(gltf, mesh, trf_json_at(gltf->lists.meshes.items, index)));
    }
    for (uint32_t i = 0; mesh->primitive_count > 1 && i < mesh->primitive_count; i++) {
        TRF_TRY(trf_reader_count_node(gltf->reader, node->depth));
    }
    uint32_t instances = node->instances = trf_gltf_count_instances(gltf, node->json);
    if (instances == TRF_NO_INDEX) {
        return trf_reader_count_drawn(gltf->reader, mesh->drawn_vertices, 1);
    }
    TRF_TRY(trf_reader_count_drawn(gltf->reader, mesh->drawn_vertices, instances));
    return trf_reader_count_decoded(gltf->reader, (uint64_t)instances * mesh->primitive_count,
                                    sizeof(trf_mat4));
}

static trf_result set_morph_weights(gltf_model *gltf, const gltf_node *node, trf_geometry geometry,
                                    trf_node mesh)
{
    uint32_t target_count = trf_geometry_get_morph_target_count(gltf->ctx, geometry);
    if (target_count == 0) {
        return TRF_OK;
    }
    TRF_TRY(trf_reader_count_decoded(gltf->reader, target_count, sizeof(float)));
    trf_json weights = trf_json_array(node->json, "weights");
    weights = trf_json_exists(weights) ? weights : node->mesh->weights;
    // From the last on down, so that the mesh makes room for its weights once.
    for (uint32_t i = TRF_MIN(target_count, trf_json_count(weights)); i-- > 0;) {
        float weight = trf_json_float(trf_json_at(weights, i), NULL, 0);
        if (weight != 0) {
            TRF_TRY(trf_mesh_set_morph_weights(gltf->ctx, mesh, i, 1, &weight));
        }
    }
    return trf_gltf_status(gltf);
}

/* A compressed primitive may turn out larger than its accessors said when it was counted. */
static trf_result count_excess(gltf_model *gltf, const gltf_node *node, const gltf_primitive *part)
{
    uint64_t drawn = trf_geometry_element_count(trf_geometry_find(gltf->ctx, part->geometry));
    return trf_reader_count_drawn(gltf->reader, drawn - TRF_MIN(drawn, part->drawn_vertices),
                                  node->instances == TRF_NO_INDEX ? 1 : node->instances);
}

trf_result trf_gltf_create_mesh(gltf_model *gltf, const gltf_node *node, uint32_t primitive,
                                trf_node parent, trf_node *out_mesh)
{
    gltf_primitive *part = &node->mesh->primitives[primitive];
    if (!part->geometry.id) {
        TRF_TRY(trf_json_check(part->json, trf_gltf_read_geometry(gltf, node->mesh, part)));
        TRF_TRY(trf_gltf_read_material(gltf, part));
    }
    if (part->draco) {
        TRF_TRY(count_excess(gltf, node, part));
    }
    TRF_TRY(trf_mesh_create(gltf->ctx, parent, part->geometry, part->material, out_mesh));
    TRF_TRY(part->topology == TRF_TOPOLOGY_TRIANGLES
                ? trf_mesh_set_shadows(gltf->ctx, *out_mesh, true, true)
                : trf_mesh_set_topology(gltf->ctx, *out_mesh, part->topology));
    TRF_TRY(set_morph_weights(gltf, node, part->geometry, *out_mesh));
    return node->instances == TRF_NO_INDEX ? TRF_OK : trf_gltf_set_instances(gltf, node, *out_mesh);
}

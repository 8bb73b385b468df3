#include "io/output/surfaces.h"

#include "scene/mesh.h"

void trf_saving_lose_structure(trf_saving *saving, bool materials_too)
{
    const trf_graph *graph = saving->ctx->graph;
    uint32_t root = trf_node_slot(saving->ctx, saving->root);
    for (uint32_t slot = root; slot; slot = trf_graph_next(graph, root, slot)) {
        const trf_node_record *record = &graph->records.items[slot];
        trf_saving_lose(saving, record->kind == TRF_NODE_CAMERA, "cameras");
        trf_saving_lose(saving, record->kind == TRF_NODE_LIGHT, "lights");
        trf_saving_lose(saving, record->extras && record->extras->clips.count, "clips");
        trf_saving_lose(saving, record->extras && record->extras->json, "extras");
        if (record->kind == TRF_NODE_MESH) {
            const trf_mesh_data *mesh = record->component;
            const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
            trf_saving_lose(saving, mesh->topology == TRF_TOPOLOGY_SPRITE, "sprites");
            trf_saving_lose(saving, extras->skin || mesh->geometry->morph_targets.count,
                            "skins and morph targets, but for their pose,");
            trf_saving_lose(saving, extras->instance_colors.count, "the colours of instances");
            trf_saving_lose(saving, materials_too && (mesh->material || extras->uses_groups),
                            "materials");
        }
    }
}

bool trf_saving_keeps_triangle(trf_saving *saving, const trf_surface *surface, uint64_t first)
{
    const uint32_t *triangle = surface->indices + first;
    bool finite = trf_vec3_is_finite(surface->positions[triangle[0]]) &&
                  trf_vec3_is_finite(surface->positions[triangle[1]]) &&
                  trf_vec3_is_finite(surface->positions[triangle[2]]);
    if (!finite) {
        trf_saving_lose(saving, true, "triangles that are not finite");
    }
    return finite;
}

const float *trf_surface_colors(const trf_context *ctx, const trf_surface *surface,
                                uint32_t *out_components)
{
    const trf_mesh_data *mesh = trf_mesh_find(ctx, surface->mesh);
    const trf_material_data *material = trf_mesh_material_at(mesh, 0);
    const float *colors = trf_geometry_get_attribute(ctx, trf_mesh_get_geometry(ctx, surface->mesh),
                                                     TRF_ATTRIBUTE_COLOR, out_components);
    return material && material->desc.vertex_colors ? colors : NULL;
}

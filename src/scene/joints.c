/* Joints are plain groups, so only the skins can tell which they are. */
#include "scene/joints.h"

#include "scene/mesh.h"

bool trf_graph_mark_joints(trf_context *ctx, uint32_t root, bool marked)
{
    const trf_skin_data *last = NULL;
    for (uint32_t slot = root; slot; slot = trf_graph_next(ctx->graph, root, slot)) {
        const trf_node_record *record = &ctx->graph->records.items[slot];
        const trf_skin_data *skin =
            record->kind == TRF_NODE_MESH ? trf_mesh_peek_extras(record->component)->skin : NULL;
        for (uint32_t i = 0; skin && skin != last && i < skin->joint_count; i++) {
            trf_node_record *joint = trf_node_record_of(ctx, skin->joints[i]);
            if (joint) {
                joint->marked = marked;
            }
        }
        last = skin ? skin : last;
    }
    return last != NULL;
}

/** @file Work done once on a scene, so that every frame of it costs less. */
#ifndef TRF_BAKE_H
#define TRF_BAKE_H

#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** How meshes are merged. Start from trf_merge_desc_default(). */
typedef struct trf_merge_desc {
    uint32_t struct_size;
    /** The most vertices in a merged mesh; 8,192. Fewer cull better, and more take fewer draws. */
    uint32_t cluster_vertices;
    /** How far apart along an axis the middles of a merged mesh's parts may be; INFINITY. */
    float cluster_size;
    uint32_t keep_count;
    const trf_node *keep; /**< The nodes that the program will move, hide or change; none. */
} trf_merge_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_merge_desc_init(trf_merge_desc *desc, uint32_t struct_size);

/** The default way to merge. */
static inline trf_merge_desc trf_merge_desc_default(void)
{
    trf_merge_desc desc;
    trf_merge_desc_init(&desc, sizeof desc);
    return desc;
}

/**
 * Replaces the static meshes below `root` by a few that draw the same. Neighbours are merged if
 * they agree in material, attributes, topology, layers, shadows, render order and culling. The
 * meshes that went into one are destroyed or, if they still have children, left with an empty
 * geometry.
 *
 * An anchor is kept as it is, and what is below it merges only there, so it can still be moved and
 * hidden. Anchors are `root`, the nodes to keep, joints, cameras, levels of detail, hidden nodes,
 * the targets of lights and of the model's clips, and nodes with user data or event handlers.
 *
 * These meshes are left alone: those with a skin, morph targets, instances or properties of their
 * own; sprites, line strips and loops; those whose material needs sorting or the geometry's own
 * space; and those whose geometry, with all its copies, is too large for a cluster.
 *
 * @param desc NULL for defaults.
 */
TRF_API trf_result trf_node_merge_static(trf_context *ctx, trf_node root,
                                         const trf_merge_desc *desc);

TRF_END_DECLS

#endif

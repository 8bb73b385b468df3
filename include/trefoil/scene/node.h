/**
 * @file Nodes: their life, their tree, their names and their events.
 *
 * Meshes, cameras, lights and scenes are nodes too, and all of this applies to them. A node with
 * no parent is a root; it lives until it is destroyed, or its context is.
 */
#ifndef TRF_SCENE_NODE_H
#define TRF_SCENE_NODE_H

#include <trefoil/base.h>

TRF_BEGIN_DECLS

/** A place in a tree. Zero is null. */
typedef struct trf_node {
    uint64_t id;
} trf_node;

/** The null node: as a parent, it makes a root. */
static const trf_node TRF_NO_NODE = {0};

/** As an index: none, as the source index of a node that came from no file is. */
#define TRF_NO_INDEX UINT32_MAX

/** What a node is, for all its life. */
typedef enum trf_node_kind {
    TRF_NODE_NONE = 0,  /**< Not a live node. */
    TRF_NODE_GROUP = 1, /**< A transform and nothing more; joints are groups. */
    TRF_NODE_SCENE = 2,
    TRF_NODE_MESH = 3, /**< Triangles, lines, points or a sprite. */
    TRF_NODE_CAMERA = 4,
    TRF_NODE_LIGHT = 5,
} trf_node_kind;

/**
 * Creates a group, as the last child of `parent`.
 *
 * @param[out] out_node Null on failure.
 */
TRF_API trf_result trf_node_create(trf_context *ctx, trf_node parent, trf_node *out_node);

/**
 * Destroys a node and its subtree, and lets go of the resources that they use.
 *
 * @return TRF_ERROR_INVALID_HANDLE for a null node too; TRF_ERROR_BUSY during a traversal.
 */
TRF_API trf_result trf_node_destroy(trf_context *ctx, trf_node node);

/**
 * Copies a subtree, as the last child of `parent`. The copy shares geometries, materials and
 * clips. Its skins and light targets refer to the copied nodes, where those are in the subtree.
 * User data is copied; event handlers are not.
 *
 * @param[out] out_node Null on failure.
 */
TRF_API trf_result trf_node_clone(trf_context *ctx, trf_node node, trf_node parent,
                                  trf_node *out_node);

/** Whether the handle names a live node. */
TRF_API bool trf_node_is_valid(const trf_context *ctx, trf_node node);

/** What the node is. */
TRF_API trf_node_kind trf_node_get_kind(const trf_context *ctx, trf_node node);

/** How many nodes the context has. */
TRF_API uint32_t trf_nodes_get_count(const trf_context *ctx);

/**
 * Makes a node the last child of `parent`, keeping its local transform.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT if `parent` is the node or lies below it.
 */
TRF_API trf_result trf_node_set_parent(trf_context *ctx, trf_node node, trf_node parent);

/**
 * As trf_node_set_parent(), but the node stays where it is in the world, even if that takes shear
 * (see trf_node_set_matrix()). A parent with a scale of zero is refused.
 */
TRF_API trf_result trf_node_attach(trf_context *ctx, trf_node node, trf_node parent);

/** The parent, or null. */
TRF_API trf_node trf_node_get_parent(const trf_context *ctx, trf_node node);

/** The first child, or null. */
TRF_API trf_node trf_node_get_first_child(const trf_context *ctx, trf_node node);

/** The parent's next child, or null. */
TRF_API trf_node trf_node_get_next_sibling(const trf_context *ctx, trf_node node);

/**
 * The node after `node` in the subtree of `root`, depth first and parents first; null at the end.
 *
 *     for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node))
 */
TRF_API trf_node trf_node_get_next(const trf_context *ctx, trf_node root, trf_node node);

/** What a traversal does next. */
typedef enum trf_visit {
    TRF_VISIT_CONTINUE = 0,
    TRF_VISIT_SKIP = 1, /**< Leave out this node's descendants. */
    TRF_VISIT_STOP = 2,
} trf_visit;

/** Gets each node of trf_node_traverse() in turn. */
typedef trf_visit trf_node_visitor(trf_context *ctx, trf_node node, void *user);

/**
 * Visits a subtree depth first, parents first. Meanwhile, creating, destroying or reparenting any
 * node fails with TRF_ERROR_BUSY; all else is allowed.
 */
TRF_API trf_result trf_node_traverse(trf_context *ctx, trf_node root, trf_node_visitor *visitor,
                                     void *user);

/** Sets the name, which is copied and need not be unique. */
TRF_API trf_result trf_node_set_name(trf_context *ctx, trf_node node, const char *name);

/** The name, valid until it is set again, or "". */
TRF_API const char *trf_node_get_name(const trf_context *ctx, trf_node node);

/**
 * The first node of this name in the subtree of `root`, depth first; null if there is none. A name
 * that is unique there is found through an index, whatever the size of the tree.
 */
TRF_API trf_node trf_node_find(const trf_context *ctx, trf_node root, const char *name);

/** The first node of this kind in the subtree of `root`, depth first, or null. */
TRF_API trf_node trf_node_find_kind(const trf_context *ctx, trf_node root, trf_node_kind kind);

/**
 * Records the node's number in the file that it came from. Clones keep it, and clips use it to
 * tell apart nodes that have the same name or none.
 */
TRF_API trf_result trf_node_set_source_index(trf_context *ctx, trf_node node, uint32_t index);

/** The node's number in its file, or TRF_NO_INDEX. */
TRF_API uint32_t trf_node_get_source_index(const trf_context *ctx, trf_node node);

/** Shows (the default) or hides a node and its subtree. Hidden lights are off. */
TRF_API trf_result trf_node_set_visible(trf_context *ctx, trf_node node, bool visible);

/** The node's own setting, whatever its ancestors' are; or false. */
TRF_API bool trf_node_get_visible(const trf_context *ctx, trf_node node);

/**
 * Sets the node's layers, one a bit; the default is 1. A camera sees the meshes and lights with
 * which it shares a layer. Children do not inherit them.
 */
TRF_API trf_result trf_node_set_layers(trf_context *ctx, trf_node node, uint32_t layers);

/** The node's layers, or 0. */
TRF_API uint32_t trf_node_get_layers(const trf_context *ctx, trf_node node);

/** Stores a pointer of the program's own, which Trefoil never follows. */
TRF_API trf_result trf_node_set_user_data(trf_context *ctx, trf_node node, void *data);

/** That pointer, or NULL. */
TRF_API void *trf_node_get_user_data(const trf_context *ctx, trf_node node);

/** trf_emitter_on() for a node. An event's `source` is the node's id. */
TRF_API trf_result trf_node_on(trf_context *ctx, trf_node node, const char *name,
                               trf_event_handler *handler, void *user);

/** trf_emitter_once() for a node. */
TRF_API trf_result trf_node_once(trf_context *ctx, trf_node node, const char *name,
                                 trf_event_handler *handler, void *user);

/** trf_emitter_off() for a node. */
TRF_API void trf_node_off(trf_context *ctx, trf_node node, const char *name,
                          trf_event_handler *handler, void *user);

/** trf_emitter_trigger() for a node. A handler may destroy the node. */
TRF_API trf_result trf_node_trigger(trf_context *ctx, trf_node node, const char *name,
                                    const void *payload);

TRF_END_DECLS

#endif

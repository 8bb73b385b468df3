/*
 * The nodes of a context.
 *
 * A handle names a slot, which never moves and holds a record: links, name and settings. The
 * transforms lie apart in flat arrays, one row for each node, with every parent's row before its
 * children's. So an update is one pass from front to back. Rows move only when the tree changes.
 * Slot 0 and row 0 mean "none"; row 0's world matrix is the identity, and roots hang from it.
 */
#ifndef TRF_SRC_SCENE_GRAPH_H
#define TRF_SRC_SCENE_GRAPH_H

#include <trefoil/scene/node.h>

#include "base/resource.h"
#include "scene/affine.h"

/* Where a level of detail is drawn; see trf_lod_level. */
typedef struct trf_lod_range {
    float distance;
    float hysteresis;
} trf_lod_range;

/* What few nodes need, allocated when one first does. */
typedef struct trf_node_extras {
    trf_vec3 up;
    trf_vec3 manual_position; /* the position while auto-update is off */
    trf_lod_range lod_range;  /* while the node is a level */
    void *user_data;
    char *json; /* compact text, or NULL: see trefoil/io/extras.h */
    trf_emitter *emitter;
    /* Held as plain resources, since their module is above this one. Clones share them. */
    TRF_ARRAY(trf_resource *) clips;
} trf_node_extras;

/* Links are slots. The first child's `previous_sibling` is the last child. */
typedef struct trf_node_record {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next_sibling;
    uint32_t previous_sibling;
    uint32_t next_namesake; /* among the nodes whose names have one hash */
    uint32_t previous_namesake;
    char *name;
    void *component; /* the data of a mesh, camera, light or scene */
    trf_node_extras *extras;
    trf_vec3 angles; /* as set, while the row has TRF_ROW_HAS_ANGLES */
    uint32_t layers;
    uint32_t source_index;
    uint8_t kind;
    uint8_t euler_order;
    bool visible;
    bool is_level : 1; /* of detail; see scene/lod.h */
    bool marked : 1;   /* for one call's own use; false between calls */
} trf_node_record;

enum trf_row_flag {
    TRF_ROW_MANUAL = 1, /* auto-update is off */
    TRF_ROW_HAS_ANGLES = 2,
    TRF_ROW_HAS_CHILDREN = 4,
};

typedef struct trf_rows {
    trf_affine *local; /* holds the position too */
    trf_affine *world;
    trf_quat *rotation;
    trf_vec3 *scale;
    uint32_t *parent; /* a row */
    uint32_t *slot;   /* 0 in a vacant row */
    uint8_t *flags;
    uint8_t *moved; /* 1 if the local matrix has changed since the last update */
    uint32_t count;
    uint32_t capacity;
    uint32_t vacant_count;
    uint32_t moved_count;
    uint32_t first_moved; /* no row before it has moved */
} trf_rows;

typedef struct trf_graph {
    trf_pool pool; /* a slot's value is its row */
    trf_rows rows;
    TRF_ARRAY(trf_node_record) records;
    trf_map names; /* from the hash of a name to a slot that has it */
    /* Raised whenever rows move, or what a tree would draw changes other than by moving. */
    uint64_t structure_version;
    uint32_t traversals; /* how many are running */
    uint64_t
        sprite_square; /* the geometry that sprites share, while it lives and has this version */
    uint64_t sprite_square_version;
} trf_graph;

/* The slot of a live node, or 0. `ctx` may be NULL. */
static inline uint32_t trf_node_slot(const trf_context *ctx, trf_node node)
{
    return ctx && ctx->graph ? trf_pool_find(&ctx->graph->pool, node.id) : 0;
}

static inline uint32_t trf_graph_row(const trf_graph *graph, uint32_t slot)
{
    return graph->pool.slots.items[slot].value;
}

static inline trf_node trf_graph_handle(const trf_graph *graph, uint32_t slot)
{
    return (trf_node){trf_pool_id(&graph->pool, slot)};
}

/* The row of a live node, or 0. It holds until `structure_version` changes. */
static inline uint32_t trf_node_row(const trf_context *ctx, trf_node node)
{
    return ctx && ctx->graph ? trf_pool_find_value(&ctx->graph->pool, node.id) : 0;
}

/* The record of a live node, or NULL. It moves when a node is created. */
static inline trf_node_record *trf_node_record_of(const trf_context *ctx, trf_node node)
{
    uint32_t slot = trf_node_slot(ctx, node);
    return slot ? &ctx->graph->records.items[slot] : NULL;
}

/* The data of a live node of this kind, or NULL. */
static inline void *trf_node_component(const trf_context *ctx, trf_node node, trf_node_kind kind)
{
    const trf_node_record *record = trf_node_record_of(ctx, node);
    return record && record->kind == kind ? record->component : NULL;
}

/* For a handle that is not a live `noun`. Worth TRF_ERROR_INVALID_HANDLE. */
#define trf_fail_handle(ctx, noun)                                                                 \
    trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "the handle is null, destroyed or not a " noun)

/* The slot after `slot` and its descendants in the subtree of `root`, depth first; 0 at the end. */
static inline uint32_t trf_graph_skip(const trf_graph *graph, uint32_t root, uint32_t slot)
{
    const trf_node_record *records = graph->records.items;
    while (slot && slot != root && !records[slot].next_sibling) {
        slot = records[slot].parent;
    }
    return slot == root ? 0 : records[slot].next_sibling;
}

/* The slot after `slot` in the subtree of `root`, depth first; 0 at the end. */
static inline uint32_t trf_graph_next(const trf_graph *graph, uint32_t root, uint32_t slot)
{
    uint32_t child = graph->records.items[slot].first_child;
    return child ? child : trf_graph_skip(graph, root, slot);
}

/* Whether a walk from `root` that has no camera enters a node: not if hidden, or a far level. */
static inline bool trf_graph_is_present(const trf_graph *graph, uint32_t root, uint32_t slot)
{
    const trf_node_record *record = &graph->records.items[slot];
    return record->visible && (!record->is_level || slot == root ||
                               graph->records.items[record->parent].first_child == slot);
}

/* Whether `slot` is `root` or lies below it. */
bool trf_graph_contains(const trf_graph *graph, uint32_t root, uint32_t slot);

static inline void trf_rows_mark_moved(trf_rows *rows, uint32_t row)
{
    rows->moved_count += !rows->moved[row];
    rows->moved[row] = 1;
    rows->first_moved = TRF_MIN(rows->first_moved, row);
}

/* Where a row's position is kept while auto-update is off. */
static inline trf_vec3 *trf_graph_manual_position(const trf_graph *graph, uint32_t row)
{
    return &graph->records.items[graph->rows.slot[row]].extras->manual_position;
}

/*
 * The transform of a row, with no checks: values must be finite and quaternions of unit length.
 * After writing `rotation` or `scale` in the rows, call trf_graph_rebuild_basis().
 */
static inline trf_vec3 trf_graph_position(const trf_graph *graph, uint32_t row)
{
    return graph->rows.flags[row] & TRF_ROW_MANUAL ? *trf_graph_manual_position(graph, row)
                                                   : trf_affine_column(&graph->rows.local[row], 3);
}

static inline void trf_graph_set_position(trf_graph *graph, uint32_t row, trf_vec3 position)
{
    if (graph->rows.flags[row] & TRF_ROW_MANUAL) {
        *trf_graph_manual_position(graph, row) = position;
        return;
    }
    trf_affine_set_column(&graph->rows.local[row], 3, position);
    trf_rows_mark_moved(&graph->rows, row);
}

static inline void trf_graph_rebuild_basis(trf_graph *graph, uint32_t row)
{
    trf_rows *rows = &graph->rows;
    if (!(rows->flags[row] & TRF_ROW_MANUAL)) {
        trf_affine_set_basis(&rows->local[row], rows->rotation[row], rows->scale[row]);
        trf_rows_mark_moved(rows, row);
    }
}

static inline void trf_graph_set_rotation(trf_graph *graph, uint32_t row, trf_quat rotation)
{
    graph->rows.rotation[row] = rotation;
    graph->rows.flags[row] &= (uint8_t)~TRF_ROW_HAS_ANGLES;
    trf_graph_rebuild_basis(graph, row);
}

static inline void trf_graph_set_transform(trf_graph *graph, uint32_t row,
                                           const trf_transform *transform)
{
    graph->rows.scale[row] = transform->scale;
    trf_graph_set_rotation(graph, row, transform->rotation);
    trf_graph_set_position(graph, row, transform->position);
}

/* The current world matrix of a row, whether or not the stored one is. It writes nothing. */
trf_affine trf_graph_world(const trf_graph *graph, uint32_t row);

/*
 * Creates a node below `parent`, with a copy of `component` if its size is not 0. It sets the last
 * error on failure.
 */
trf_result trf_graph_add(trf_context *ctx, trf_node parent, trf_node_kind kind,
                         const void *component, size_t component_size, trf_node *out_node);

/* The slot of a parent argument: 0 for null. It fails where the tree may not be changed now. */
trf_result trf_graph_check_parent(trf_context *ctx, trf_node parent, uint32_t *parent_slot);

/* Makes `slot` the last child of `parent`, or a root for 0. False when out of memory. */
bool trf_graph_reparent(trf_context *ctx, uint32_t slot, uint32_t parent);

/* Moves a node in front of one of its siblings. */
void trf_graph_move_before(trf_graph *graph, uint32_t slot, uint32_t sibling);

/* Sets a row's local matrix, and the position, rotation and scale that it decomposes to. */
void trf_graph_set_matrix(trf_graph *graph, uint32_t row, const trf_affine *matrix);

/* The local matrix that gives `world` below a row. It fails if that row's scale is zero. */
trf_result trf_graph_to_local(trf_context *ctx, uint32_t parent_row, const trf_affine *world,
                              trf_affine *local);

/* Destroys a subtree, with no checks. */
void trf_graph_remove(trf_context *ctx, uint32_t root);

/* A node's extras, allocated if need be. NULL when out of memory. */
trf_node_extras *trf_graph_extras(trf_context *ctx, uint32_t slot);
trf_result trf_node_require_extras(trf_context *ctx, trf_node node, trf_node_extras **extras);

/* Holds `resource` as the last of a node's clips. False when out of memory. */
bool trf_graph_add_clip(trf_context *ctx, uint32_t slot, void *resource);

/* Names a node; NULL and "" are no name. False when out of memory, which those never are. */
bool trf_graph_set_name(trf_context *ctx, uint32_t slot, const char *name);

/* Makes room for `extra` more rows, which may move them all. False when out of memory. */
bool trf_rows_reserve(trf_context *ctx, uint32_t extra);

/* Appends a row for `slot`, whose parent's is `parent_row`: an unmoved one, or its own moved. */
void trf_rows_append(trf_graph *graph, uint32_t slot, uint32_t parent_row);
void trf_rows_move_to_end(trf_graph *graph, uint32_t slot, uint32_t parent_row);

void trf_rows_vacate(trf_rows *rows, uint32_t row);
void trf_rows_free(const trf_allocator *allocator, trf_rows *rows);

#endif

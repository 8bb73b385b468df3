/*
 * What one mixer drives, and the bindings that lead there from the tracks of its actions.
 *
 * Joints are nodes whose whole position, quaternion or scale is driven; they are blended four
 * floats at a time. Every other float is a property, and is blended on its own.
 */
#ifndef TRF_SRC_ANIMATION_RIG_H
#define TRF_SRC_ANIMATION_RIG_H

#include "animation/clip.h"
#include "scene/graph.h"

/*
 * A pose is an array of cells, four for each joint; a cell's index is called a channel. The first
 * three are numbered as the kinds of track are. The spare one holds the rotation's weight in a
 * blend.
 */
enum {
    TRF_CELL_SPARE = 3,
    TRF_JOINT_CELLS = 4,
    TRF_WHOLE_TRANSFORM = 1 << TRF_TRACK_POSITION | 1 << TRF_TRACK_ROTATION | 1 << TRF_TRACK_SCALE,
    /* Up to this many joints are blended on the stack, which stays in the cache across mixers. */
    TRF_STACK_JOINTS = 129,
};

/* All that an update reads of a joint. */
typedef struct trf_joint {
    uint32_t row;    /* as of the rig's `rows_version` */
    uint32_t driven; /* a bit for each cell that is in use; none if the node is gone */
} trf_joint;

typedef struct trf_joint_state {
    trf_node node;
    uint32_t playing[3]; /* tracks of scheduled actions, for each cell */
    uint32_t bound;      /* tracks of any action; a joint with none is vacant */
} trf_joint_state;

/* One float of a node. */
typedef struct trf_address {
    trf_node node;
    trf_track_kind kind;
    uint32_t component;
    trf_material_property property;
    uint32_t material_index;
} trf_address;

typedef struct trf_property {
    trf_address address;
    uint32_t playing;
    uint32_t bound;
    float rest;
    float value;
    float layer_value; /* these two are the layer that is being blended */
    float layer_weight;
    bool followed_material; /* the mesh had no value of its own at rest */
} trf_property;

/* Joint 0 takes the tracks that have no target. The others come in fours, for SIMD. */
typedef struct trf_rig {
    TRF_ARRAY(trf_joint) joints;
    TRF_ARRAY(trf_property) properties;
    TRF_ARRAY(trf_cell) rest;
    uint64_t rows_version;
    uint32_t first_row; /* these two enclose the rows that it drives; both 0 before it has any */
    uint32_t last_row;
    struct trf_binder *binder;   /* see binding.c */
    TRF_ARRAY(trf_cell) scratch; /* two poses, if they are too big for the stack */
    TRF_ARRAY(trf_joint_state) joint_states;
} trf_rig;

/* Leads from one float of a track to a property. */
typedef struct trf_link {
    uint32_t track;
    uint32_t component;
    uint32_t property;
} trf_link;

typedef struct trf_binding {
    const uint32_t *channels; /* for each of the tape's tracks; in the blob */
    uint32_t channel_count;
    TRF_ARRAY(trf_link) links; /* in order of track */
    uint32_t *cursors;         /* for each band, how many keys had passed the last time */
    float *mask;               /* a factor for each channel and then each link, or NULL */
    trf_blob *channel_blob;
} trf_binding;

/* Finds the targets of a clip that has a tape, below `root`. False when out of memory. */
bool trf_rig_bind(trf_context *ctx, trf_rig *rig, const trf_clip_data *clip, uint32_t root,
                  trf_binding *binding);

/* Gives back the joints and properties of a binding that is not playing. */
void trf_rig_unbind(const trf_allocator *allocator, trf_rig *rig, const trf_binding *binding);

/* Frees what binding keeps for the next time. */
void trf_rig_drop_binder(const trf_allocator *allocator, trf_rig *rig);

void trf_binding_free(const trf_allocator *allocator, trf_binding *binding);
void trf_rig_free(const trf_allocator *allocator, trf_rig *rig);

/* Paints `weight` over the mask in the subtree of `slot`. False when out of memory. */
bool trf_binding_paint_mask(trf_context *ctx, const trf_rig *rig, trf_binding *binding,
                            uint32_t slot, float weight);

/* The first track to play on a value notes its rest; the last to stop restores that. */
void trf_rig_start(trf_context *ctx, trf_rig *rig, const trf_binding *binding);
void trf_rig_stop(trf_context *ctx, trf_rig *rig, const trf_binding *binding);

/* Brings the joints' rows up to date. */
void trf_rig_refresh(const trf_context *ctx, trf_rig *rig);

/* One cell of a node as it stands. */
static inline trf_cell trf_joint_read(const trf_graph *graph, uint32_t row, trf_track_kind kind)
{
    if (kind == TRF_TRACK_ROTATION) {
        return trf_cell_from_quat(graph->rows.rotation[row]);
    }
    return trf_cell_from_vec3(kind == TRF_TRACK_SCALE ? graph->rows.scale[row]
                                                      : trf_graph_position(graph, row));
}

/*
 * Writes a pose into the joints' rows, and nothing that another rig's joints share. So it only
 * returns how many rows it has newly marked as moved, for the caller to add to the graph's count.
 */
uint32_t trf_rig_write_joints(const trf_graph *graph, const trf_rig *rig, trf_cell *pose);

/* Marks the rows. False if another rig has claimed one of them and not written it yet. */
bool trf_rig_claim_rows(trf_graph *graph, const trf_rig *rig);

/* Makes sure that writing to an address will not allocate. False when out of memory. */
bool trf_address_reserve(trf_context *ctx, const trf_address *address);

void trf_property_note_rest(const trf_context *ctx, trf_property *property);
void trf_property_restore(trf_context *ctx, const trf_property *property);
void trf_rig_write_properties(trf_context *ctx, const trf_rig *rig);

#endif

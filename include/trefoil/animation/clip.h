/**
 * @file Clips: tracks of keys that say how nodes change over time, in seconds.
 *
 * A clip refers to no node. Its tracks name their targets, so one clip plays on every clone of a
 * model, and on any other model whose nodes have the same names.
 */
#ifndef TRF_ANIMATION_CLIP_H
#define TRF_ANIMATION_CLIP_H

#include <trefoil/scene/material.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The most floats in the values of one track. */
#define TRF_MAX_TRACK_VALUES (1U << 26)

/** A counted resource. Zero is null. */
typedef struct trf_clip {
    uint64_t id;
} trf_clip;

/** What a track drives, and how many floats a value has. */
typedef enum trf_track_kind {
    TRF_TRACK_POSITION = 0,      /**< 3. */
    TRF_TRACK_ROTATION = 1,      /**< 4: a quaternion, which is normalised as it plays. */
    TRF_TRACK_SCALE = 2,         /**< 3. */
    TRF_TRACK_EULER = 3,         /**< 3: angles, in the node's order; they may pass a full turn. */
    TRF_TRACK_MORPH_WEIGHTS = 4, /**< Any number: a weight for each target, from the first on. */
    TRF_TRACK_VISIBLE = 5,       /**< 1: zero hides the node. It always steps. */
    TRF_TRACK_MATERIAL = 6,      /**< As many as the property has. It sets the mesh's own value. */
} trf_track_kind;

/** How a track gets from one key to the next. Before the first and after the last it holds. */
typedef enum trf_interpolation {
    TRF_INTERPOLATION_LINEAR = 0, /**< Rotations turn at constant speed, the short way. */
    TRF_INTERPOLATION_STEP = 1,
    /** glTF's. A key has three values: slope in, value and slope out; slopes are per second. */
    TRF_INTERPOLATION_CUBIC_SPLINE = 2,
    /** A spline through the keys, as three.js's InterpolateSmooth. Rotations stay linear. */
    TRF_INTERPOLATION_SMOOTH = 3,
} trf_interpolation;

/**
 * One track; all is copied. Start from trf_track_desc_default().
 *
 * Its target is looked for in the mixer's subtree, depth first: the first node with this name and
 * source index, else the first with this name if that is not empty. With neither, it is the root.
 * A morph or material track whose target is not a mesh drives those of its children that are
 * meshes of the same name and source index, as the parts of a glTF mesh are.
 */
typedef struct trf_track_desc {
    uint32_t struct_size;
    trf_track_kind kind;
    trf_interpolation interpolation; /**< Linear. */
    uint32_t source_index;           /**< See trf_node_set_source_index(); TRF_NO_INDEX. */
    /**
     * Drives one float alone: an axis, a colour channel or the weight of one morph target.
     * TRF_NO_INDEX (the default) drives them all, and is all that a quaternion allows.
     */
    uint32_t component;
    trf_material_property property; /**< For a material track; the colour. */
    uint32_t material_index; /**< Which of the mesh's materials; TRF_NO_INDEX (default) is all. */
    uint32_t key_count;      /**< At least 1. */
    size_t value_count;      /**< How many floats `values` has. */
    const char *node_name;   /**< NULL is "". */
    const char *morph_name;  /**< Drives the one morph target of this name; NULL or "" for none. */
    const float *times;      /**< Finite, and none less than the one before. */
    const float *values;     /**< Finite; key after key. */
} trf_track_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults of a kind. */
TRF_API void trf_track_desc_init(trf_track_desc *desc, uint32_t struct_size, trf_track_kind kind);

/** A linear track of this kind on the mixer's root, still without keys. */
static inline trf_track_desc trf_track_desc_default(trf_track_kind kind)
{
    trf_track_desc desc;
    trf_track_desc_init(&desc, sizeof desc, kind);
    return desc;
}

/**
 * Creates a clip with no tracks. Release it with trf_clip_release().
 *
 * @param name Copied; may be NULL.
 * @param[out] out_clip Null on failure.
 */
TRF_API trf_result trf_clip_create(trf_context *ctx, const char *name, trf_clip *out_clip);

/** Creates a copy that shares the keys. */
TRF_API trf_result trf_clip_clone(trf_context *ctx, trf_clip clip, trf_clip *out_clip);

/**
 * Creates a clip that plays what `clip` does from `start` to `end`, markers included. Tracks are
 * cut between keys where need be, and smooth ones become cubic splines.
 */
TRF_API trf_result trf_clip_create_subclip(trf_context *ctx, trf_clip clip, const char *name,
                                           double start, double end, trf_clip *out_clip);

/**
 * Creates an additive clip of the same name, whose values are the differences between `clip` and
 * the pose of `reference` at `time`. Tracks that the reference lacks are kept as they are.
 *
 * @param reference Null for `clip` itself.
 */
TRF_API trf_result trf_clip_create_additive(trf_context *ctx, trf_clip clip, trf_clip reference,
                                            double time, trf_clip *out_clip);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_clip_retain(trf_context *ctx, trf_clip clip);

/** Gives up a reference. A clip lives while a node or an action has it. Null is ignored. */
TRF_API void trf_clip_release(trf_context *ctx, trf_clip clip);

/** Whether the handle names a live clip. */
TRF_API bool trf_clip_is_valid(const trf_context *ctx, trf_clip clip);

/** Sets the name, which is copied. */
TRF_API trf_result trf_clip_set_name(trf_context *ctx, trf_clip clip, const char *name);

/** The name, or "". */
TRF_API const char *trf_clip_get_name(const trf_context *ctx, trf_clip clip);

/** Sets the duration. If it is negative, as at first, the clip ends at its last key. */
TRF_API trf_result trf_clip_set_duration(trf_context *ctx, trf_clip clip, double duration);

/** The duration, or 0. */
TRF_API double trf_clip_get_duration(const trf_context *ctx, trf_clip clip);

/** Says that the values are differences already, which new actions add to the pose; false. */
TRF_API trf_result trf_clip_set_additive(trf_context *ctx, trf_clip clip, bool additive);

/** Whether the values are differences. */
TRF_API bool trf_clip_is_additive(const trf_context *ctx, trf_clip clip);

/**
 * Appends a track.
 *
 * @return TRF_ERROR_INVALID_ARGUMENT, with a message that says which key is at fault;
 *         TRF_ERROR_LIMIT past TRF_MAX_TRACK_VALUES; TRF_ERROR_BUSY while the clip has an action.
 */
TRF_API trf_result trf_clip_add_track(trf_context *ctx, trf_clip clip, const trf_track_desc *desc);

/** How many tracks the clip has, or 0. */
TRF_API uint32_t trf_clip_get_track_count(const trf_context *ctx, trf_clip clip);

/**
 * Reads a track back, with "" for no name and the interpolation that it really plays with. Its
 * pointers are valid while the clip lives.
 *
 * @param[in,out] out_desc From trf_track_desc_default().
 */
TRF_API trf_result trf_clip_get_track(const trf_context *ctx, trf_clip clip, uint32_t index,
                                      trf_track_desc *out_desc);

/**
 * The value of one track at a time.
 *
 * @param capacity How many floats `out_values` holds; too few is TRF_ERROR_INVALID_ARGUMENT.
 */
TRF_API trf_result trf_clip_sample_track(const trf_context *ctx, trf_clip clip, uint32_t index,
                                         double time, uint32_t capacity, float *out_values);

/** Names a moment, such as a footstep. A mixer raises `marker` whenever an action passes it. */
TRF_API trf_result trf_clip_add_marker(trf_context *ctx, trf_clip clip, const char *name,
                                       double time);

/** How many markers the clip has, or 0. They are kept in order of time. */
TRF_API uint32_t trf_clip_get_marker_count(const trf_context *ctx, trf_clip clip);

/** The name of a marker, valid while the clip lives; or "". */
TRF_API const char *trf_clip_get_marker_name(const trf_context *ctx, trf_clip clip, uint32_t index);

/** The time of a marker, or 0. */
TRF_API double trf_clip_get_marker_time(const trf_context *ctx, trf_clip clip, uint32_t index);

/** Hangs a clip on a model's root, which keeps it alive. Clones of the node share it. */
TRF_API trf_result trf_node_add_clip(trf_context *ctx, trf_node node, trf_clip clip);

/** How many clips hang on the node itself, or 0. */
TRF_API uint32_t trf_node_get_clip_count(const trf_context *ctx, trf_node node);

/** One of those, in the order in which they were added; or null. */
TRF_API trf_clip trf_node_get_clip(const trf_context *ctx, trf_node node, uint32_t index);

/**
 * The first clip of this name on the node, or else on a node below it.
 *
 * @param[out] out_clip Null on failure.
 * @return TRF_ERROR_NOT_FOUND, with a message that lists the clips there are.
 */
TRF_API trf_result trf_node_find_clip(trf_context *ctx, trf_node node, const char *name,
                                      trf_clip *out_clip);

TRF_END_DECLS

#endif

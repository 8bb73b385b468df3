/**
 * @file Levels of detail: children of a node, of which a view draws one, by the camera's distance.
 *
 * Any node that has levels is an LOD. A renderer chooses among them for each camera and changes
 * nothing in the scene, so no call is needed on a frame. Measuring, picking and colliding always
 * use the nearest level, wherever a camera is.
 */
#ifndef TRF_SCENE_LOD_H
#define TRF_SCENE_LOD_H

#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The most levels of one node. */
#define TRF_MAX_LOD_LEVELS 64

/** A level, and where it takes over from the one before it. */
typedef struct trf_lod_level {
    trf_node node;
    /** From the camera to the LOD's origin, divided by the camera's zoom; 0 or more. */
    float distance;
    /** Once shown, it stays until the camera is nearer by this share of `distance`; 0 to 1. */
    float hysteresis;
} trf_lod_level;

/**
 * Makes a node a level of `lod`, or changes one that is. It becomes a child, keeping its local
 * transform, and is a level until it is reparented. Levels come before other children, nearest
 * first. The nearest is also drawn within its own distance; an empty group draws nothing.
 *
 * @return TRF_ERROR_LIMIT past TRF_MAX_LOD_LEVELS.
 */
TRF_API trf_result trf_lod_add_level(trf_context *ctx, trf_node lod, trf_node node, float distance,
                                     float hysteresis);

/** How many levels the node has, or 0. */
TRF_API uint32_t trf_lod_get_level_count(const trf_context *ctx, trf_node lod);

/** The level at `index`, counting from the nearest; or zeros. */
TRF_API trf_lod_level trf_lod_get_level(const trf_context *ctx, trf_node lod, uint32_t index);

/**
 * The index of the level that a renderer draws at a distance; TRF_NO_INDEX if there are none.
 *
 * @param previous The one drawn last time, or TRF_NO_INDEX, which counts as coming from afar.
 */
TRF_API uint32_t trf_lod_choose_level(const trf_context *ctx, trf_node lod, float distance,
                                      uint32_t previous);

TRF_END_DECLS

#endif

/**
 * @file Helpers: axes, grids, arrows, and outlines of shapes, cameras, lights and skeletons.
 *
 * A helper is a mesh of coloured lines that holds any number of shapes, and draws them in one call.
 * To update it, clear it and add them again; that allocates only when it has more lines than ever.
 *
 *     trf_helper_clear(ctx, helper);
 *     trf_helper_add_capsule(ctx, helper, capsule, trf_color_from_hex(0x00ff00));
 *     trf_helper_add_skeleton(ctx, helper, model);
 *
 * Shapes given by numbers are in the helper's own space. Those of other nodes are drawn where the
 * nodes are now, wherever the helper is. Sizes and colours are those of three.js's helpers.
 */
#ifndef TRF_SCENE_HELPER_H
#define TRF_SCENE_HELPER_H

#include <trefoil/math.h>
#include <trefoil/scene/node.h>

TRF_BEGIN_DECLS

/** The most lines in one helper. */
#define TRF_MAX_HELPER_LINES (1U << 22)

/** Whether the scene can cover a helper. */
typedef enum trf_helper_depth {
    TRF_HELPER_IN_SCENE = 0,
    TRF_HELPER_ON_TOP = 1, /**< For what lies within a model, as its skeleton does. */
} trf_helper_depth;

/**
 * Creates an empty helper, as the last child of `parent`. It has a Line material of its own.
 *
 * @param[out] out_helper Null on failure.
 */
TRF_API trf_result trf_helper_create(trf_context *ctx, trf_node parent, trf_helper_depth depth,
                                     trf_node *out_helper);

/** Removes all shapes, and keeps their memory. */
TRF_API trf_result trf_helper_clear(trf_context *ctx, trf_node helper);

/** Adds one line. */
TRF_API trf_result trf_helper_add_line(trf_context *ctx, trf_node helper, trf_vec3 from,
                                       trf_vec3 to, trf_color color);

/** Adds axes of this length from the origin: X red, Y green and Z blue. */
TRF_API trf_result trf_helper_add_axes(trf_context *ctx, trf_node helper, float length);

/**
 * Adds a square grid in the XZ plane, around the origin.
 *
 * @param divisions Cells along a side; at least 1.
 * @param center_color Of the two lines through the origin, which an even number of divisions has.
 */
TRF_API trf_result trf_helper_add_grid(trf_context *ctx, trf_node helper, float size,
                                       uint32_t divisions, trf_color center_color, trf_color color);

/** Adds an arrow from `origin` to `origin + vector`, a fifth of it head. Zero adds nothing. */
TRF_API trf_result trf_helper_add_arrow(trf_context *ctx, trf_node helper, trf_vec3 origin,
                                        trf_vec3 vector, trf_color color);

/** Adds the edges of a box. An empty one adds nothing. */
TRF_API trf_result trf_helper_add_box(trf_context *ctx, trf_node helper, trf_box3 box,
                                      trf_color color);

/** Adds a capsule's two rings and two outlines; three circles if it is a sphere, none if empty. */
TRF_API trf_result trf_helper_add_capsule(trf_context *ctx, trf_node helper, trf_capsule capsule,
                                          trf_color color);

/** Adds the box that trf_node_measure() finds around a subtree, and allocates as that does. */
TRF_API trf_result trf_helper_add_bounds(trf_context *ctx, trf_node helper, trf_node subject,
                                         trf_color color);

/**
 * Adds what a camera sees: its frustum, its line of sight, and a triangle that points up. An
 * infinite far plane is drawn at 10,000 times the distance of the near one.
 */
TRF_API trf_result trf_helper_add_camera(trf_context *ctx, trf_node helper, trf_node camera);

/**
 * Adds a light, in its own colours. A directional one is a square and a line to its target; a point
 * or hemisphere light, an octahedron; a spot light, its cone, to its `distance` or else to 1000. An
 * ambient light adds nothing.
 *
 * @param size From the middle of the square or octahedron to a side or tip.
 */
TRF_API trf_result trf_helper_add_light(trf_context *ctx, trf_node helper, trf_node light,
                                        float size);

/**
 * Adds a line from each joint in a subtree, in blue, to its parent joint, in green. The joints are
 * those of the subtree's skins or, if it has none, all of its groups.
 */
TRF_API trf_result trf_helper_add_skeleton(trf_context *ctx, trf_node helper, trf_node root);

TRF_END_DECLS

#endif

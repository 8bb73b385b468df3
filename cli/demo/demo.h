/* The built-in demo: a garden among the clouds, and Sprig, who walks it. */
#ifndef CLI_DEMO_DEMO_H
#define CLI_DEMO_DEMO_H

#include <trefoil/scene.h>

/* The child of the level's scene that is solid. The rest is scenery, out of reach. */
#define DEMO_GROUND "garden"

/* The level's clip, which drives its moving platforms. */
#define DEMO_MOTION "Platforms"

/* A failure in any of these leaves what was made to the context. */

/* A scene with its sky and lights. The plaza is at the origin, and the knot lies along +Z. */
trf_result create_demo_level(trf_context *ctx, trf_node *out_scene);

/* A skinned model with clips, 1.7 tall, that stands on the origin and faces +Z. */
trf_result create_demo_character(trf_context *ctx, trf_node parent, trf_node *out_model);

/* Both, with a camera: the character waves from the plaza. */
trf_result create_demo(trf_context *ctx, trf_node *out_scene);

#endif

/* Things to take shots of. */
#ifndef TESTS_APP_PROPS_H
#define TESTS_APP_PROPS_H

#include "support/fixture.h"

#include <trefoil/trefoil.h>

/* A white, matte box. */
trf_node add_box(trf_context *ctx, trf_node parent, trf_vec3 size, trf_vec3 position);

/* A cube of side 2 at the origin. */
trf_node add_cube(trf_context *ctx, trf_node parent);

trf_node add_scene(trf_context *ctx, const trf_scene_desc *desc);

/* It looks along -Z. */
trf_node add_camera(trf_context *ctx, trf_node parent, trf_vec3 position);

/* Of 32 by 32 pixels. */
trf_shot_desc small_shot(void);

#endif

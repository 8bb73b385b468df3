/* The few shapes that all of the demo is made of. Each is about 1 wide, 1 high and 1 deep. */
#ifndef CLI_DEMO_SHAPES_H
#define CLI_DEMO_SHAPES_H

#include "report.h"

#include <trefoil/geometry.h>

typedef enum shape {
    /* These stand on the origin. */
    BOX,
    WEDGE, /* rises along +Z */
    ARCH,  /* open along Z */
    DRUM,
    POST, /* a drum of fewer sides */
    DOME,
    CYPRESS,
    /* These hang from it. */
    TURF,
    CRAG, /* fits under a turf of its size */
    LIMB, /* a post with rings enough to bend */
    /* These lie around it. */
    BALL,
    PEBBLE, /* between a ball and a box */
    BOULDER,
    GEM,
    SHAPE_COUNT
} shape;

/* It has positions, normals and uvs. */
trf_result create_shape(trf_context *ctx, shape kind, trf_geometry *out);

/* A number from -1 to 1 that looks random, and is always the same for a point. */
float scatter(trf_vec3 point);

#endif

/* The parts of the demo's level. Seen from the plaza, +Z is ahead and +X is to the left. */
#ifndef CLI_DEMO_GARDEN_H
#define CLI_DEMO_GARDEN_H

#include "kit.h"

/* The palette: warm stone and clay, cool glazes, and greens that lean toward them. */
enum {
    IVORY = 0xfff4e0,
    SAND = 0xf6dfbc,
    CLAY = 0xe8875f,
    TEAL = 0x2cb5ad,
    GOLD = 0xffc43d,
    GRASS = 0x93c560,
    LEAF = 0x62b564,
    PINE = 0x35906c,
    BLOSSOM = 0xffa9bd,
    AMBER = 0xffbd59,
    BARK = 0x8d604a,
    ROCK = 0xc79a86,
    SLATE = 0xbdb8c6,
};

/* The grass lies just under the paving, which is at 0. */
#define LAWN_HEIGHT (-0.06F)

/* Walls, stairs, ramps and floors, which take the flagstone texture; and their plain trimmings. */
void add_buildings(kit *masonry, kit *plain);

/* The islands, and what grows on them. */
void add_landscape(kit *plain);

/* Clouds and far islands. */
void add_scenery(kit *plain);

/* Flagstones in shades of white, for uvs in metres. */
trf_result create_flagstones(trf_context *ctx, trf_texture *out);

/* The knot, the ferry and the lift, and on `parent` the clip that moves them. */
trf_result add_moving_parts(trf_context *ctx, trf_node parent, trf_material plain);

#endif

/* Builds a curve through a random walk, and a fine tube along it. */
#include "support/motion.h"
#include "support/solid.h"

#define POINTS 100

static trf_vec3 points[POINTS];

static trf_geometry generate(void)
{
    trf_tube_desc desc = trf_tube_desc_default();
    desc.tubular_segments = scaled(10000);
    desc.radial_segments = 32;
    desc.radius = 0.05F;
    check(trf_curve_create_catmull_rom(ctx, POINTS, points, false, &desc.path));
    trf_geometry tube;
    check(trf_geometry_create_tube(ctx, &desc, &tube));
    trf_curve_release(ctx, desc.path);
    return tube;
}

int main(int argc, char **argv)
{
    (void)argv;
    start(argc, 0, "tube");
    for (uint32_t i = 1; i < POINTS; i++) {
        points[i] = trf_vec3_add(points[i - 1], scatter_point(i));
    }
    return serve_solid(generate);
}

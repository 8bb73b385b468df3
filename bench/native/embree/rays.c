/* Finds the nearest hits of scattered rays, in robust mode. */
#include "knot.h"

static knot input;
static RTCScene scene;
static struct RTCRayHit *hits;

static void step(uint32_t number)
{
    (void)number;
    knot_cast(&input, scene, hits);
}

static void step_as_stream(uint32_t number)
{
    (void)number;
    for (size_t i = 0; i < input.ray_count; i++) {
        knot_load_ray(&input.rays[i], &hits[i]);
    }
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1M(scene, &context, hits, (unsigned)input.ray_count, sizeof *hits);
}

static void answer(void)
{
    knot_put_hits(&input, hits);
}

int main(int argc, char **argv)
{
    expect_arguments(argc, 3, "rays TRIANGLES RAYS single|stream");
    input = knot_read(argv[1], argv[2]);
    scene = knot_build(&input);
    hits = allocate(input.ray_count, sizeof *hits);
    return serve(
        (work){.step = strcmp(argv[3], "single") == 0 ? step : step_as_stream, .answer = answer});
}

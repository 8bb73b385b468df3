/* Frees a tree, and builds another of the default quality. */
#include "knot.h"

static knot input;
static RTCScene scene;

static void step(uint32_t number)
{
    if (number) {
        rtcReleaseScene(scene);
    }
    scene = knot_build(&input);
}

static void answer(void)
{
    struct RTCRayHit *hits = allocate(input.ray_count, sizeof *hits);
    knot_cast(&input, scene, hits);
    knot_put_hits(&input, hits);
}

int main(int argc, char **argv)
{
    expect_arguments(argc, 2, "bvh-build TRIANGLES RAYS");
    input = knot_read(argv[1], argv[2]);
    return serve((work){.step = step, .answer = answer});
}

/* Frees a tree of triangles, and builds another. */
#include "support/knot.h"

static knot input;
static trf_bvh *bvh;

static void step(uint32_t number)
{
    (void)number;
    trf_bvh_destroy(bvh);
    bvh = knot_build(&input);
}

static void answer(void)
{
    knot_cast(&input, bvh);
    knot_put_hits(&input);
}

int main(int argc, char **argv)
{
    start(argc, 2, "bvh-build TRIANGLES RAYS");
    input = knot_read(argv[1], argv[2]);
    return serve((work){.step = step, .answer = answer});
}

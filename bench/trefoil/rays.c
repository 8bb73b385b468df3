/* Finds the nearest hits of scattered rays. */
#include "support/knot.h"

#include <string.h>

static knot input;
static trf_bvh *bvh;

static void step(uint32_t number)
{
    (void)number;
    knot_cast(&input, bvh);
}

static void step_in_bulk(uint32_t number)
{
    (void)number;
    check(trf_bvh_cast_rays(bvh, input.ray_count, input.rays, NULL, scheduler, input.hits));
}

static void answer(void)
{
    knot_put_hits(&input);
}

int main(int argc, char **argv)
{
    start(argc, 3, "rays TRIANGLES RAYS single|bulk");
    input = knot_read(argv[1], argv[2]);
    bvh = knot_build(&input);
    bool single = strcmp(argv[3], "single") == 0;
    return serve((work){.step = single ? step : step_in_bulk, .answer = answer});
}

/* Builds a level's collision world, or pushes capsules out of it. Both answer with those pushes. */
#include "support/worker.h"

#include <string.h>

#define RADIUS 0.35F
#define HEIGHT 1.7F

static trf_node level;
static trf_world world;
static const trf_vec3 *feet;
static trf_vec3 *pushes;
static size_t count;

static void build(uint32_t number)
{
    (void)number;
    trf_world_destroy(ctx, world);
    check(trf_world_create(ctx, level, &world));
}

static void push(uint32_t number)
{
    (void)number;
    const trf_capsule upright = {{0, RADIUS, 0}, {0, HEIGHT - RADIUS, 0}, RADIUS};
    for (size_t i = 0; i < count; i++) {
        trf_world_hit hit;
        trf_world_push_capsule(ctx, world, trf_capsule_translate(upright, feet[i]), NULL, &hit);
        pushes[i] = trf_vec3_scale(hit.normal, hit.depth);
    }
}

static void answer(void)
{
    push(0);
    put_name("pushes");
    for (size_t i = 0; i < count; i++) {
        put_vec3(pushes[i]);
    }
}

int main(int argc, char **argv)
{
    start(argc, 3, "world build|push LEVEL PLACES");
    check(trf_node_load(ctx, TRF_NO_NODE, argv[2], NULL, &level));
    feet = read_items(argv[3], sizeof *feet, &count);
    pushes = allocate(count, sizeof *pushes);
    build(0);
    return serve((work){strcmp(argv[1], "build") ? push : build, NULL, answer});
}

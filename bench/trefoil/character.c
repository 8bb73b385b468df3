/* Characters that wander through a level. */
#include "support/worker.h"
#include "wander.h"

#include <stdlib.h>

static uint32_t count;
static trf_character *characters;
static trf_character_input *inputs;
static wanderer *crowd;

static void step(uint32_t number)
{
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = (trf_character_input){.forward = 1, .yaw = wander_yaw(i, number)};
    }
    check(trf_characters_update(ctx, count, characters, inputs, 1.0 / WANDER_RATE));
}

static void settle(void)
{
    for (uint32_t i = 0; i < count; i++) {
        trf_vec3 feet = trf_character_get_position(ctx, characters[i]);
        wanderer_note(&crowd[i], feet.x, feet.y, feet.z,
                      trf_character_is_grounded(ctx, characters[i]));
    }
}

static void answer(void)
{
    put_wanderers(crowd, count);
}

int main(int argc, char **argv)
{
    start(argc, 3, "character LEVEL SPAWNS STEPS_PER_SECOND");
    trf_node level;
    trf_world world;
    check(trf_node_load(ctx, TRF_NO_NODE, argv[1], NULL, &level));
    check(trf_world_create(ctx, level, &world));
    size_t spawn_count;
    const trf_vec3 *spawns = read_items(argv[2], sizeof *spawns, &spawn_count);
    count = scaled((uint32_t)spawn_count);
    characters = allocate(count, sizeof *characters);
    inputs = allocate(count, sizeof *inputs);
    crowd = allocate(count, sizeof *crowd);

    trf_character_desc desc = trf_character_desc_default();
    desc.speed = WANDER_SPEED;
    desc.steps_per_second = (uint32_t)strtoul(argv[3], NULL, 10);
    desc.start_time = 0; // the peer has no inertia
    desc.air_control = 1;
    for (uint32_t i = 0; i < count; i++) {
        desc.spawn = trf_vec3_add(spawns[i % spawn_count], trf_vec3_make(0, 0.05F, 0));
        check(trf_character_create(ctx, world, &desc, &characters[i]));
    }
    return serve((work){step, settle, answer});
}

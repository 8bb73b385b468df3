/* Animates and draws whole frames of a crowd. */
#include "support/herd.h"
#include "support/view.h"

#define CLONES 200

static view stage;
static herd crowd;

static void add_lights(void)
{
    trf_light_desc sun = trf_light_desc_default(TRF_LIGHT_DIRECTIONAL);
    sun.intensity = 2;
    trf_node light;
    check(trf_light_create(ctx, stage.scene, &sun, &light));
    check(trf_node_set_position(ctx, light, trf_vec3_make(1, 2, 3)));
    check(trf_light_create(ctx, stage.scene, NULL, &light));
}

static void step(uint32_t number)
{
    (void)number;
    herd_advance(&crowd);
    view_draw(&stage);
}

static void answer(void)
{
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    start(argc, 1, "crowd-frame MODEL");
    stage = view_create(NULL, trf_vec3_make(600, 1300, 1500));
    add_lights();
    crowd = herd_create(stage.scene, argv[1], scaled(CLONES), 80);
    return serve((work){.step = step, .answer = answer});
}

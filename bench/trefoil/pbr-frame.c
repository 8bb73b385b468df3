/* Draws whole frames of a model that a panorama lights. */
#include "support/view.h"

static view stage;

static void step(uint32_t number)
{
    (void)number;
    view_draw(&stage);
}

static void answer(void)
{
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    start(argc, 2, "pbr-frame MODEL PANORAMA");
    stage = view_create(NULL, trf_vec3_make(0, 0, 3));
    view_reshape(&stage, 1024, 768, 4);
    view_load(&stage, argv[1]);
    trf_scene_desc look = trf_scene_desc_default();
    check(trf_scene_get_desc(ctx, stage.scene, &look));
    check(trf_texture_load(ctx, argv[2], NULL, &look.environment));
    check(trf_scene_set_desc(ctx, stage.scene, &look));
    return serve((work){.step = step, .answer = answer});
}

/* Draws whole frames of a still scene. */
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
    start(argc, 1, "frame MODEL");
    stage = view_create(NULL, trf_vec3_make(0, 0, 60));
    view_load(&stage, argv[1]);
    return serve((work){.step = step, .answer = answer});
}

/* Moves every mesh of a scene and submits a frame, whose draws never reach the rasteriser. */
#include "support/movers.h"
#include "support/stubs.h"
#include "support/view.h"

static view stage;
static movers moving;

static void step(uint32_t number)
{
    stubs.triangles = 0;
    movers_move(&moving, number);
    view_submit(&stage);
}

static void settle(void)
{
    check(trf_renderer_finish(stage.renderer));
}

static void answer(void)
{
    put_name("triangles");
    put_number((double)stubs.triangles);
    stubs.lifted = true;
    view_draw(&stage);
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    start(argc, 1, "submit MODEL");
    stage = view_create(stubs_create_renderer(), trf_vec3_make(0, 0, 60));
    view_load(&stage, argv[1]);
    moving = movers_create(trf_nodes_get_count(ctx));
    for (trf_node node = stage.scene; node.id; node = trf_node_get_next(ctx, stage.scene, node)) {
        if (trf_node_get_kind(ctx, node) == TRF_NODE_MESH) {
            movers_add(&moving, node);
        }
    }
    return serve((work){.step = step, .settle = settle, .answer = answer});
}

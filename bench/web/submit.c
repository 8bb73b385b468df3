/* An app whose every frame moves every mesh of a scene, seen as in three/support/view.mjs. */
#include "support/motion.h"

#include <trefoil/trefoil.h>

#include <stdio.h>
#include <stdlib.h>

#define DISTANCE 60.0F

typedef struct mover {
    trf_node node;
    trf_vec3 rest;
} mover;

typedef struct swarm {
    mover *movers;
    uint32_t count;
    uint32_t step;
} swarm;

static trf_result gather(const trf_context *ctx, trf_node scene, swarm *all)
{
    all->movers = calloc(trf_nodes_get_count(ctx), sizeof *all->movers);
    for (trf_node node = scene; all->movers && node.id;
         node = trf_node_get_next(ctx, scene, node)) {
        if (trf_node_get_kind(ctx, node) == TRF_NODE_MESH) {
            all->movers[all->count++] = (mover){node, trf_node_get_position(ctx, node)};
        }
    }
    return all->movers ? TRF_OK : TRF_ERROR_OUT_OF_MEMORY;
}

static trf_result move(trf_app *app, double seconds, void *user)
{
    (void)seconds;
    swarm *all = user;
    trf_context *ctx = trf_app_get_context(app);
    trf_vec3 offset = drift(all->step++);
    trf_result result = TRF_OK;
    for (const mover *at = all->movers; result == TRF_OK && at < all->movers + all->count; at++) {
        result = trf_node_set_position(ctx, at->node, trf_vec3_add(at->rest, offset));
    }
    return result;
}

int main(void)
{
    trf_window_desc window = trf_window_desc_default();
    window.width = 640;
    window.height = 480;
    window.resizable = false;
    trf_app_desc desc = trf_app_desc_default();
    desc.window = &window;
    desc.samples = 1;
    trf_camera_desc lens = trf_camera_desc_default();
    lens.near_plane = DISTANCE / 10;
    lens.far_plane = DISTANCE * 10;

    trf_context *ctx;
    trf_app *app;
    trf_node scene, camera, model;
    swarm all = {0};
    bool failed = trf_context_create(NULL, &ctx) || trf_scene_create(ctx, NULL, &scene) ||
                  trf_scene_set_background(ctx, scene, trf_color_from_hex(0)) ||
                  trf_node_load(ctx, scene, "model", NULL, &model) || gather(ctx, scene, &all) ||
                  trf_camera_create(ctx, TRF_NO_NODE, &lens, &camera) ||
                  trf_node_set_position(ctx, camera, trf_vec3_make(0, 0, DISTANCE)) ||
                  trf_app_create(ctx, &desc, &app) || trf_app_set_view(app, scene, camera) ||
                  trf_app_run(app, move, &all);
    fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    free(all.movers);
    return failed;
}

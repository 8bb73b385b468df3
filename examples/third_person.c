/* A third-person game in any level, with any model: third_person LEVEL CHARACTER */
#include <trefoil/trefoil.h>

#include <stdio.h>

static trf_result update(trf_app *app, double seconds, void *player)
{
    return trf_player_update(player, app, seconds);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: third_person LEVEL CHARACTER\n", stderr);
        return 2;
    }
    trf_context *ctx;
    trf_node scene, level, model;
    trf_world world;
    trf_character hero;
    trf_player *player = NULL;
    trf_app *app = NULL;
    bool failed = trf_context_create(NULL, &ctx) || trf_scene_create(ctx, NULL, &scene) ||
                  trf_scene_add_daylight(ctx, scene, NULL) ||
                  trf_node_load(ctx, scene, argv[1], NULL, &level) ||
                  trf_node_load(ctx, scene, argv[2], NULL, &model) ||
                  trf_world_create(ctx, level, &world) ||
                  trf_character_create(ctx, world, NULL, &hero) ||
                  trf_player_create(ctx, hero, model, NULL, &player) ||
                  trf_app_create(ctx, NULL, &app) || trf_app_run(app, update, player);
    if (failed) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    }
    trf_app_destroy(app);
    trf_player_destroy(player);
    trf_context_destroy(ctx);
    return failed;
}

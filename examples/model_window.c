/* A lit, animated model in a window, with orbit controls: model_window MODEL CLIP */
#include <stdio.h>
#include <trefoil/trefoil.h>

static trf_result update(trf_app *app, double seconds, void *mixer)
{
    return trf_mixer_update(trf_app_get_context(app), *(trf_mixer *)mixer, seconds);
}

int main(int argc, char **argv)
{
    trf_context *ctx = NULL;
    trf_app *app = NULL;
    trf_node model;
    trf_mixer mixer;
    bool failed = argc != 3 || trf_context_create(NULL, &ctx) ||
                  trf_node_load(ctx, TRF_NO_NODE, argv[1], NULL, &model) ||
                  trf_mixer_create(ctx, model, &mixer) || trf_mixer_play(ctx, mixer, argv[2]) ||
                  trf_app_create(ctx, NULL, &app) || trf_app_show(app, model, NULL) ||
                  trf_app_run(app, update, &mixer);
    if (failed) {
        fprintf(stderr, "%s\n", ctx ? trf_context_get_error(ctx)->message : "give MODEL and CLIP");
    }
    trf_app_destroy(app);
    trf_context_destroy(ctx);
    return failed;
}

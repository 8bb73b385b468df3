/*
 * The game of `trefoil walk`, in its built-in level and with its built-in character. Those are made
 * by code, so this program links no reader of files, which keeps its page small.
 */
#include "game/play.h"
#include "report.h"

int main(void)
{
    trf_context_desc desc = trf_context_desc_default();
    desc.on_warning = report_warning;
    trf_context *ctx;
    if (trf_context_create(&desc, &ctx) != TRF_OK) {
        return fail("out of memory");
    }
    game demo = {0};
    play playing = {.game = &demo};
    trf_app *app = NULL;
    bool failed = trf_app_create(ctx, NULL, &app) ||
                  game_open(&demo, ctx, TRF_NO_NODE, (trf_mixer){0}) || game_spawn(&demo, NULL) ||
                  game_dress(&demo, TRF_NO_NODE, 0) || play_run(&playing, app);
    if (failed) {
        report("%s", trf_context_get_error(ctx)->message);
    }
    trf_app_destroy(app);
    game_close(&demo);
    trf_context_destroy(ctx);
    return failed;
}

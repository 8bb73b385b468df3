/* The pictures of a replay. */
#include "walk.h"

#include <trefoil/scene.h>

status walk_film_open(walk *self, walk_film *film)
{
    const walk_options *options = self->options;
    trf_context *ctx = self->session.ctx;
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = options->size.width;
    shape.height = options->size.height;
    shape.samples = options->samples;
    TRY(check(ctx, NULL, trf_render_target_create(ctx, &shape, &film->target)));

    // The camera keeps its near plane out of walls, so its shape counts from the first frame on.
    trf_node camera = trf_player_get_camera(self->game.player);
    float aspect = (float)shape.width / (float)shape.height;
    TRY(check(ctx, NULL, trf_camera_set_aspect(ctx, camera, aspect)));

    trf_renderer_desc desc = trf_renderer_desc_default();
    desc.device = options->device;
    return check(ctx, NULL, trf_renderer_create(ctx, &desc, &film->renderer));
}

status walk_film_save(const walk *self, const walk_film *film, const char *path)
{
    const game *shown = &self->game;
    trf_node camera = trf_player_get_camera(shown->player);
    trf_image *picture;
    TRY(check(shown->ctx, path,
              trf_renderer_draw(film->renderer, shown->scene, camera, film->target, NULL)));
    TRY(check(shown->ctx, path, trf_renderer_read_image(film->renderer, film->target, &picture)));
    trf_error error;
    trf_result result = trf_image_save(picture, path, &error);
    trf_image_destroy(picture);
    return result == TRF_OK ? STATUS_DONE : fail("%s", error.message);
}

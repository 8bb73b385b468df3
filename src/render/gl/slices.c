/*
 * Order-independent transparency. Depth peeling finds, at each pixel, the depths of the nearest
 * transparent surfaces. Those cut space into slices of one surface each, which are then drawn from
 * the back as ever: so multisampling and every kind of blending work, and nothing is lost past the
 * last layer, where whole meshes are still in order.
 */
#include "render/gl/renderer.h"

/* Limits a pass to what lies behind peel `start - 1`, and not behind peel `end`. */
static trf_result set_slice(trf_renderer *renderer, trf_pass *pass, uint32_t start, bool has_end)
{
    const trf_canvas *peels = &renderer->canvases[TRF_CANVAS_PEELS];
    const bool closed[2] = {start > 0, has_end};
    pass->slice_is_closed = trf_vec2_make(closed[0], closed[1]);
    for (uint32_t i = 0; i < 2; i++) {
        if (closed[i]) {
            trf_gpu_bind(&renderer->gpu, TRF_UNIT_SLICE_START + i, GL_TEXTURE_2D,
                         peels[start + i - 1].texture, 0);
        } else {
            TRF_TRY(trf_gpu_bind_texture(&renderer->gpu,
                                         &(trf_texture_use){.unit = TRF_UNIT_SLICE_START + i}));
        }
    }
    return TRF_OK;
}

static trf_result peel(trf_renderer *renderer, const trf_pass *main_pass, uint32_t layer)
{
    trf_canvas *canvas = &renderer->canvases[TRF_CANVAS_PEELS + layer];
    TRF_TRY(trf_canvas_prepare(&renderer->gpu, canvas,
                               (trf_canvas_shape){.width = (uint32_t)main_pass->box[2],
                                                  .height = (uint32_t)main_pass->box[3]}));
    trf_pass pass = trf_pass_over(main_pass->frame, canvas);
    pass.kind = TRF_PASS_PEEL;
    pass.depth = main_pass->depth;
    pass.selection = TRF_DEPTH_TESTED_DRAWS;
    pass.sliced = true;
    trf_pass_begin(renderer, &pass);
    trf_gpu_clear(&renderer->gpu.gl, NULL, 1);
    TRF_TRY(set_slice(renderer, &pass, layer, false));
    return trf_pass_draw(renderer, &pass, renderer->list.transparent);
}

trf_result trf_draw_in_slices(trf_renderer *renderer, const trf_pass *pass)
{
    uint32_t layers = pass->frame->scene.transparent_layers;
    for (uint32_t layer = 0; layer < layers; layer++) {
        TRF_TRY(peel(renderer, pass, layer));
    }
    trf_pass part = *pass;
    part.selection = TRF_DEPTH_TESTED_DRAWS;
    part.sliced = true;
    trf_pass_begin(renderer, &part);
    for (uint32_t slice = layers + 1; slice-- > 0;) {
        TRF_TRY(set_slice(renderer, &part, slice, slice < layers));
        TRF_TRY(trf_pass_draw(renderer, &part, renderer->list.transparent));
    }
    part.selection = TRF_UNTESTED_DRAWS;
    part.sliced = false;
    return trf_pass_draw(renderer, &part, renderer->list.transparent);
}

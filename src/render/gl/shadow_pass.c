/* Drawing the shadow atlas. */
#include "render/gl/renderer.h"

/*
 * A side that holds `needed`. It never shrinks, and is never a power of two: llvmpipe compiles a
 * shader anew when that changes. With no shadows at all, programs still need an atlas to sample.
 */
static uint32_t side_for(uint32_t needed, uint32_t present)
{
    uint32_t side = TRF_MAX(TRF_MAX(needed, present), 3);
    return side & (side - 1) ? side : side + 1;
}

static trf_pass pass_for(const trf_renderer *renderer, const trf_frame *frame,
                         const trf_shadow_tile *tile)
{
    return (trf_pass){
        .frame = frame,
        .kind = TRF_PASS_SHADOW,
        .framebuffer = renderer->canvases[TRF_CANVAS_SHADOWS].framebuffer,
        .box = {(GLint)tile->x, (GLint)tile->y, (GLint)tile->size, (GLint)tile->size},
        .tile = tile,
    };
}

trf_result trf_draw_shadows(trf_renderer *renderer, const trf_frame *frame)
{
    const trf_shadow_atlas *atlas = &renderer->list.atlas;
    trf_canvas *canvas = &renderer->canvases[TRF_CANVAS_SHADOWS];
    trf_canvas_shape shape = {side_for(atlas->width, canvas->shape.width),
                              side_for(atlas->height, canvas->shape.height), .compared = true};
    TRF_TRY(trf_canvas_prepare(&renderer->gpu, canvas, shape));
    trf_gpu_bind(&renderer->gpu, TRF_UNIT_SHADOWS, GL_TEXTURE_2D, canvas->texture, 0);
    for (uint32_t i = 0; i < atlas->tile_count; i++) {
        trf_pass pass = pass_for(renderer, frame, &atlas->tiles[i]);
        trf_pass_begin(renderer, &pass);
        if (i == 0) {
            trf_gpu_clear(&renderer->gpu.gl, NULL, 1);
        }
        TRF_TRY(trf_pass_draw(renderer, &pass, atlas->tiles[i].draws));
    }
    return TRF_OK;
}

trf_result trf_rehearse_shadows(trf_renderer *renderer, const trf_frame *frame)
{
    const trf_draw_list *list = &renderer->list;
    const trf_shadow_tile tile = {.projection = trf_mat4_identity(), .size = 1, .slope_bias = 1};
    trf_pass pass = pass_for(renderer, frame, &tile);
    pass.selection = TRF_CASTERS;
    pass.rehearsal = true;
    trf_pass_begin(renderer, &pass);
    return trf_pass_draw(renderer, &pass,
                         (trf_range){0, list->transparent.first + list->transparent.count});
}

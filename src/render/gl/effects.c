/* A chain of effects, from the scene's canvas to the frame's destination. */
#include "render/gl/renderer.h"

typedef struct chain {
    trf_renderer *renderer;
    const trf_pass *destination;
    bool replace;              /* what the destination has, rather than lie over it */
    const trf_canvas *picture; /* so far */
    bool encoded;
} chain;

static trf_result read_effect(trf_context *ctx, const trf_draw_desc *options, uint32_t index,
                              trf_effect_desc *effect)
{
    size_t stride = options->effect_stride ? options->effect_stride : options->effects->struct_size;
    *effect = trf_effect_desc_default(TRF_EFFECT_OUTPUT);
    return trf_read_desc(ctx, (const char *)options->effects + index * stride, sizeof *effect,
                         effect);
}

/* What is wrong with an effect, or NULL. */
static const char *fault_of(const trf_context *ctx, const trf_effect_desc *effect, bool encoded)
{
    const trf_material_data *material =
        trf_resource_find(ctx, &trf_material_type, effect->material.id);
    switch (effect->kind) {
    case TRF_EFFECT_BLOOM: {
        bool sound = isfinite(effect->strength) && isfinite(effect->threshold) &&
                     effect->knee >= 0 && effect->radius >= 0 && effect->radius <= 1;
        return encoded ? "bloom must come before the output and FXAA"
               : sound ? NULL
                       : "a number is not finite, or out of its range";
    }
    case TRF_EFFECT_FXAA:
        return NULL;
    case TRF_EFFECT_SHADER:
        return material && trf_material_kind_is_shader(material->desc.kind)
                   ? NULL
                   : "its material is not a live one of a Shader kind";
    case TRF_EFFECT_OUTPUT:
        return encoded ? "the output must come once, and before FXAA" : NULL;
    }
    return "its kind is unknown";
}

trf_result trf_check_effects(trf_context *ctx, const trf_draw_desc *options)
{
    if (options->effect_count && !options->effects) {
        return trf_fail_argument(ctx, "draw: the effects are NULL");
    }
    bool encoded = false;
    for (uint32_t i = 0; i < options->effect_count; i++) {
        trf_effect_desc effect;
        TRF_TRY(read_effect(ctx, options, i, &effect));
        const char *fault = fault_of(ctx, &effect, encoded);
        if (fault) {
            return trf_fail_argument(ctx, "draw: effect %u: %s", i, fault);
        }
        encoded |= effect.kind == TRF_EFFECT_OUTPUT || effect.kind == TRF_EFFECT_FXAA;
    }
    return TRF_OK;
}

static void aim_at(const chain *work, const trf_canvas *canvas)
{
    trf_pass pass = trf_pass_over(NULL, canvas);
    pass.framebuffer = trf_canvas_result(canvas);
    trf_pass_aim(work->renderer, &pass);
}

/* Blurs what is bright through ever smaller pictures, and mixes those on the way back up. */
static trf_result add_bloom(const chain *work, const trf_effect_desc *effect)
{
    trf_renderer *renderer = work->renderer;
    trf_canvas *levels = &renderer->canvases[TRF_CANVAS_BLOOM];
    for (int i = 0; i < TRF_BLOOM_LEVELS; i++) {
        const trf_canvas *finer = i ? &levels[i - 1] : work->picture;
        trf_canvas_shape shape = {(finer->shape.width + 1) / 2, (finer->shape.height + 1) / 2,
                                  .color = GL_RGBA16F};
        TRF_TRY(trf_canvas_prepare(&renderer->gpu, &levels[i], shape));
        aim_at(work, &levels[i]);
        trf_filter_job down = {i ? TRF_FILTER_PASS_BLOOM_DOWN : TRF_FILTER_PASS_BLOOM_START,
                               finer->texture, .values = {effect->threshold, effect->knee, 0, 0}};
        TRF_TRY(trf_draw_filter(renderer, &down));
    }
    float share = 0.05F + 0.9F * effect->radius;
    for (int i = TRF_BLOOM_LEVELS - 1; i >= 0; i--) {
        aim_at(work, i ? &levels[i - 1] : work->picture);
        trf_filter_job up = {TRF_FILTER_PASS_BLOOM_UP,
                             levels[i].texture,
                             {i ? share : effect->strength, i ? share : 0, 0, 0},
                             .kept = i ? TRF_BLEND_ONE_MINUS_SOURCE_ALPHA : TRF_BLEND_ONE};
        TRF_TRY(trf_draw_filter(renderer, &up));
    }
    return TRF_OK;
}

/* A shader that has failed passes the picture on as it is. */
static trf_result draw_users_effect(const chain *work, const trf_effect_desc *effect,
                                    const trf_filter_job *copy, trf_vec2 size)
{
    trf_renderer *renderer = work->renderer;
    trf_gpu *gpu = &renderer->gpu;
    const trf_material_data *material =
        trf_resource_find(gpu->ctx, &trf_material_type, effect->material.id);
    trf_variant variant = {
        .features = TRF_FEATURE(SCREEN) | TRF_FEATURE(SHADER) | TRF_FEATURE(LINEAR_OUTPUT) |
                    (material->desc.kind == TRF_MATERIAL_RAW_SHADER ? TRF_FEATURE(RAW_SHADER)
                                                                    : TRF_FEATURE(USER_CODE)),
        .shader = trf_resource_id(material->shader),
    };
    trf_program *program;
    TRF_TRY(trf_programs_use(gpu, &renderer->programs, &variant, material, &program));
    if (!program->name) {
        return trf_draw_filter(renderer, copy);
    }
    TRF_TRY(trf_bind_user_uniforms(renderer, program, material));
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        const trf_input *input = &program->uniforms.items[i];
        if (input->type == GL_SAMPLER_2D && strcmp(input->name, "tDiffuse") == 0) {
            trf_gpu_bind(gpu, input->unit, GL_TEXTURE_2D, copy->picture, 0);
        } else if (input->type == GL_FLOAT_VEC2 && strcmp(input->name, "resolution") == 0) {
            gpu->gl.Uniform2fv(input->location, 1, (const float *)&size);
        }
    }
    trf_raster raster = trf_raster_of_picture(copy->kept);
    trf_draw_screen(renderer, &raster);
    return TRF_OK;
}

/* Draws from the picture into the next one or, at the end of the chain, into the destination. */
static trf_result advance(chain *work, const trf_effect_desc *effect, bool last)
{
    trf_renderer *renderer = work->renderer;
    trf_canvas_shape shape = {work->picture->shape.width, work->picture->shape.height,
                              .color = GL_RGBA16F};
    trf_filter_job job = {.filter = TRF_FILTER_PASS_COPY, .picture = work->picture->texture};
    if (last) {
        trf_pass_aim(renderer, work->destination);
        job.kept = work->replace ? TRF_BLEND_ZERO : TRF_BLEND_ONE_MINUS_SOURCE_ALPHA;
    } else {
        trf_canvas *next = &renderer->canvases[TRF_CANVAS_EFFECTS];
        next += next == work->picture;
        TRF_TRY(trf_canvas_prepare(&renderer->gpu, next, shape));
        aim_at(work, next);
        work->picture = next;
    }
    if (effect->kind == TRF_EFFECT_SHADER) {
        return draw_users_effect(work, effect, &job,
                                 trf_vec2_make((float)shape.width, (float)shape.height));
    }
    job.filter = effect->kind == TRF_EFFECT_FXAA ? TRF_FILTER_PASS_FXAA : TRF_FILTER_PASS_OUTPUT;
    job.tone_mapping = effect->kind == TRF_EFFECT_OUTPUT
                           ? work->destination->frame->scene.tone_mapping
                           : TRF_TONE_MAPPING_NONE;
    work->encoded = true;
    return trf_draw_filter(renderer, &job);
}

trf_result trf_draw_effects(trf_renderer *renderer, const trf_pass *destination, bool replace)
{
    const trf_draw_desc *options = &destination->frame->options;
    const trf_effect_desc output = trf_effect_desc_default(TRF_EFFECT_OUTPUT);
    chain work = {renderer, destination, replace, &renderer->canvases[TRF_CANVAS_SCENE], false};
    TRF_TRY(trf_canvas_resolve(renderer, work.picture));
    for (uint32_t i = 0; i < options->effect_count; i++) {
        trf_effect_desc effect;
        TRF_TRY(read_effect(renderer->gpu.ctx, options, i, &effect));
        if (effect.kind == TRF_EFFECT_FXAA && !work.encoded) {
            TRF_TRY(advance(&work, &output, false));
        }
        bool last =
            i + 1 == options->effect_count && (work.encoded || effect.kind == TRF_EFFECT_OUTPUT);
        TRF_TRY(effect.kind == TRF_EFFECT_BLOOM ? add_bloom(&work, &effect)
                                                : advance(&work, &effect, last));
    }
    return work.encoded ? TRF_OK : advance(&work, &output, true);
}

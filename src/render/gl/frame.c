/* The passes of a frame, in their order. */
#include "render/gl/renderer.h"

/* An instance finds its pose by a float, which counts exactly only this far. */
#define MAX_POSE_VALUES (1U << 24)

/* For a chain of effects in a host's framebuffer, whose own count says nothing of what is wanted.
 */
#define HOST_SAMPLES 4

trf_result trf_renderer_start_frame(trf_renderer *renderer)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_draw_list *list = &renderer->list;
    gpu->uploaded_bytes = 0;
    gpu->gl.BindBuffer(GL_ARRAY_BUFFER, gpu->instance_buffer);
    gpu->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(trf_instance)),
                       list->instances.items, GL_STREAM_DRAW);
    if (list->poses.count > MAX_POSE_VALUES) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT, "the scene has over %u joints and morph weights",
                        MAX_POSE_VALUES / 3);
    }
    if (list->poses.count > 0) {
        TRF_TRY(trf_gpu_table_reserve(gpu, &renderer->poses, list->poses.count));
        trf_gpu_table_write(gpu, 0, list->poses.count, list->poses.items);
        trf_gpu_bind(gpu, TRF_UNIT_POSES, GL_TEXTURE_2D, renderer->poses.texture, 0);
    }
    TRF_TRY(trf_refresh_target_textures(renderer));
    renderer->stats = trf_render_stats_default();
    return TRF_OK;
}

static GLint to_coordinate(int64_t value)
{
    return (GLint)TRF_MAX(TRF_MIN(value, INT32_MAX / 2), INT32_MIN / 2);
}

static trf_result find_destination(trf_renderer *renderer, const trf_frame *frame, trf_pass *pass)
{
    *pass = (trf_pass){
        .frame = frame, .framebuffer = (GLuint)renderer->host.draw_framebuffer, .scissored = true};
    memcpy(pass->box, renderer->host.viewport, sizeof pass->box);
    if (frame->target) {
        trf_gpu_target *target;
        TRF_TRY(trf_gpu_sync_target(&renderer->gpu, frame->target, &target));
        target->drawing = ++renderer->gpu.drawings;
        *pass = trf_pass_over(frame, &target->canvas);
        pass->depth = trf_renderer_choose_depth(renderer);
    }
    trf_viewport part = frame->options.viewport;
    if (part.width && part.height) {
        GLint *box = pass->box;
        box[0] = to_coordinate((int64_t)box[0] + part.x);
        box[1] = to_coordinate((int64_t)box[1] + box[3] - part.y - part.height);
        box[2] = to_coordinate(part.width);
        box[3] = to_coordinate(part.height);
        pass->scissored = true;
    }
    return TRF_OK;
}

static trf_vec4 backdrop(const trf_pass *pass)
{
    const trf_scene_desc *scene = &pass->frame->scene;
    trf_color linear = scene->background;
    trf_vec3 color =
        pass->linear ? trf_vec3_make(linear.r, linear.g, linear.b) : trf_color_to_srgb(linear);
    return trf_vec4_scale(trf_vec4_make(color.x, color.y, color.z, 1), scene->background_alpha);
}

static void clear(const trf_renderer *renderer, const trf_pass *pass, const trf_vec4 *color)
{
    trf_gpu_clear(&renderer->gpu.gl, color, pass->depth == TRF_DEPTH_REVERSED ? 0 : 1);
}

/* Whether the opaque draws leave their depth exactly where they leave their colour. */
static bool opaque_hides_background(const trf_draw_list *list)
{
    bool hides = true;
    for (uint32_t i = 0; hides && i < list->opaque.count; i++) {
        const trf_material_desc *material = &list->draws.items[i].part.material->desc;
        hides = material->depth_test && material->depth_write && material->color_write &&
                material->blending == TRF_BLENDING_NORMAL &&
                material->kind != TRF_MATERIAL_SHADER && material->kind != TRF_MATERIAL_RAW_SHADER;
    }
    return hides;
}

/* Drawn last, a background is not shaded where it is hidden. */
static trf_result draw_opaque(trf_renderer *renderer, const trf_pass *pass, bool with_background)
{
    with_background = with_background && pass->frame->background;
    bool last = with_background && opaque_hides_background(&renderer->list);
    if (with_background && !last) {
        TRF_TRY(trf_draw_background(renderer, pass, false));
    }
    TRF_TRY(trf_pass_draw(renderer, pass, renderer->list.opaque));
    return last ? trf_draw_background(renderer, pass, true) : TRF_OK;
}

/* A pass in linear light into one of the renderer's canvases, as large as the viewport of `other`.
 */
static trf_result begin_aside(trf_renderer *renderer, const trf_pass *other, trf_canvas_role role,
                              uint32_t samples, trf_pass *pass)
{
    trf_canvas *canvas = &renderer->canvases[role];
    bool behind = role == TRF_CANVAS_BEHIND;
    trf_canvas_shape shape = {
        (uint32_t)other->box[2], (uint32_t)other->box[3], samples,          GL_RGBA16F,
        .depth = true,           .buffered = behind,      .mipmaps = behind};
    TRF_TRY(trf_canvas_prepare(&renderer->gpu, canvas, shape));
    *pass = trf_pass_over(other->frame, canvas);
    pass->depth = trf_renderer_choose_depth(renderer);
    pass->linear = true;
    trf_pass_begin(renderer, pass);
    return TRF_OK;
}

/* Draws what transmissive materials show: all that is opaque, and their own far sides. */
static trf_result draw_behind(trf_renderer *renderer, const trf_pass *main_pass)
{
    const trf_draw_list *list = &renderer->list;
    const trf_canvas *canvas = &renderer->canvases[TRF_CANVAS_BEHIND];
    trf_pass pass;
    TRF_TRY(begin_aside(renderer, main_pass, TRF_CANVAS_BEHIND, 0, &pass));
    // Glass over nothing shows half white, as in three.js, so that it can be seen on any page.
    trf_vec4 color = pass.frame->scene.background_alpha < 1 ? trf_vec4_make(0.5F, 0.5F, 0.5F, 0.5F)
                                                            : backdrop(&pass);
    clear(renderer, &pass, &color);
    TRF_TRY(draw_opaque(renderer, &pass, true));
    TRF_TRY(trf_canvas_resolve(renderer, canvas));
    trf_gpu_bind(&renderer->gpu, TRF_UNIT_BEHIND, GL_TEXTURE_2D, canvas->texture, 0);

    uint32_t calls_before = renderer->stats.draw_calls;
    pass.selection = TRF_BACKS_OF_DOUBLE_SIDED;
    trf_pass_aim(renderer, &pass);
    TRF_TRY(trf_pass_draw(renderer, &pass, list->transmissive));
    return renderer->stats.draw_calls == calls_before ? TRF_OK
                                                      : trf_canvas_resolve(renderer, canvas);
}

static trf_result draw_scene(trf_renderer *renderer, const trf_pass *pass, bool with_background)
{
    const trf_draw_list *list = &renderer->list;
    TRF_TRY(draw_opaque(renderer, pass, with_background));
    TRF_TRY(trf_pass_draw(renderer, pass, list->transmissive));
    bool sliced = pass->frame->scene.transparent_layers > 0 && list->transparent.count > 0;
    return sliced ? trf_draw_in_slices(renderer, pass)
                  : trf_pass_draw(renderer, pass, list->transparent);
}

static trf_result draw_with_effects(trf_renderer *renderer, const trf_pass *destination,
                                    bool replace)
{
    const trf_target_data *target = destination->frame->target;
    trf_pass pass;
    TRF_TRY(begin_aside(renderer, destination, TRF_CANVAS_SCENE,
                        target ? target->desc.samples : HOST_SAMPLES, &pass));
    trf_vec4 color = replace ? backdrop(&pass) : (trf_vec4){0};
    clear(renderer, &pass, &color);
    TRF_TRY(draw_scene(renderer, &pass, replace));
    return trf_draw_effects(renderer, destination, replace);
}

trf_result trf_renderer_draw_frame(trf_renderer *renderer, const trf_frame *frame)
{
    uint64_t made_before = renderer->programs.made_count;
    trf_pass pass;
    TRF_TRY(trf_renderer_start_frame(renderer));
    TRF_TRY(find_destination(renderer, frame, &pass));
    if (pass.box[2] <= 0 || pass.box[3] <= 0) {
        return TRF_OK;
    }
    TRF_TRY(trf_draw_shadows(renderer, frame));
    if (renderer->list.transmissive.count > 0) {
        TRF_TRY(draw_behind(renderer, &pass));
    }
    trf_clear what = frame->options.clear;
    what = what != TRF_CLEAR_AUTO ? what : frame->target ? TRF_CLEAR_ALL : TRF_CLEAR_NONE;
    trf_vec4 color = backdrop(&pass);
    trf_pass_begin(renderer, &pass);
    if (what != TRF_CLEAR_NONE) {
        clear(renderer, &pass, what == TRF_CLEAR_ALL ? &color : NULL);
    }
    TRF_TRY((frame->options.effect_count ? draw_with_effects : draw_scene)(renderer, &pass,
                                                                           what == TRF_CLEAR_ALL));
    bool rehearses = renderer->programs.made_count != made_before && !frame->options.fixed_lights;
    return rehearses ? trf_rehearse_shadows(renderer, frame) : TRF_OK;
}

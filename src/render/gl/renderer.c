/* A renderer's life, and its calls that draw. Each takes the GL context over, and gives it back. */
#include "render/gl/renderer.h"

/* Wider rows would waste more on each small table than they would add to the largest. */
#define WIDEST_TABLE_SHIFT 12

static trf_result take_context(trf_renderer *renderer)
{
    renderer->gpu.host = renderer->headless || renderer->exclusive ? NULL : &renderer->host;
    if (renderer->exclusive) {
        trf_host_state_save_surface(&renderer->gpu.gl, &renderer->host);
        trf_gl_set_baseline(&renderer->gpu.gl);
    } else if (!renderer->headless) {
        trf_host_state_save(&renderer->gpu.gl, &renderer->host);
        trf_gl_set_baseline(&renderer->gpu.gl);
    } else if (!trf_headless_enter(renderer->headless)) {
        return trf_fail(
            renderer->gpu.ctx, TRF_ERROR_DEVICE,
            "the renderer's GL context is lost, or the thread has one current that is not "
            "EGL's: draw in that with trf_renderer_create_gl()");
    }
    return TRF_OK;
}

trf_result trf_renderer_leave(trf_renderer *renderer, trf_result result)
{
    if (renderer->headless) {
        trf_headless_leave(renderer->headless);
    } else if (renderer->exclusive) {
        trf_host_state_restore_surface(&renderer->gpu.gl, &renderer->host);
    } else {
        trf_host_state_restore(&renderer->gpu.gl, &renderer->host);
    }
    return result;
}

trf_result trf_renderer_enter(trf_renderer *renderer)
{
    TRF_TRY(take_context(renderer));
    trf_programs_sweep(&renderer->gpu, &renderer->programs);
    trf_result result = trf_gpu_prepare(&renderer->gpu);
    // Even a filter's program has the block, and WebGL draws nothing unless a buffer backs it.
    renderer->gpu.gl.BindBufferBase(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_BINDING,
                                    renderer->frame_block);
    return result == TRF_OK ? TRF_OK : trf_renderer_leave(renderer, result);
}

/* It leaves the bindings as they were, since a host's state has not been saved yet. */
static void create_objects(trf_renderer *renderer)
{
    const trf_gl *gl = &renderer->gpu.gl;
    GLint vertex_array = trf_gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    GLint uniform_buffer = trf_gl_integer(gl, GL_UNIFORM_BUFFER_BINDING);
    gl->GenBuffers(1, &renderer->gpu.instance_buffer);
    gl->GenBuffers(1, &renderer->frame_block);
    gl->GenFramebuffers(1, &renderer->loose_framebuffer);
    gl->GenVertexArrays(TRF_ARRAY_ROLES, renderer->vertex_arrays);
    gl->BindVertexArray(renderer->vertex_arrays[TRF_ARRAY_INSTANCES]);
    trf_gpu_enable_instances(gl);
    gl->BindBuffer(GL_UNIFORM_BUFFER, renderer->frame_block);
    gl->BufferData(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_SIZE, NULL, GL_STREAM_DRAW);
    gl->BindVertexArray((GLuint)vertex_array);
    gl->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)uniform_buffer);
}

/* The GL context is current. */
static trf_result start(trf_renderer *renderer, trf_gl_loader *loader)
{
    trf_gpu *gpu = &renderer->gpu;
    TRF_TRY(trf_gl_load(gpu->ctx, loader, &gpu->gl));
    gpu->table_shift = WIDEST_TABLE_SHIFT;
    while (1 << gpu->table_shift > gpu->gl.max_texture_size && gpu->table_shift > 0) {
        gpu->table_shift--;
    }
    create_objects(renderer);
    return TRF_OK;
}

static trf_result start_headless(trf_renderer *renderer, trf_device device)
{
    TRF_TRY(trf_headless_create(renderer->gpu.ctx, device, &renderer->headless));
    TRF_TRY(take_context(renderer));
    trf_result result = start(renderer, trf_headless_loader(renderer->headless));
    if (result == TRF_OK) {
        trf_gl_set_baseline(&renderer->gpu.gl);
        trf_gl_load_own_resolve(trf_headless_loader(renderer->headless), &renderer->gpu.gl);
    }
    return trf_renderer_leave(renderer, result);
}

/* Makes no GL call. */
static void free_parts(trf_renderer *renderer)
{
    trf_context *ctx = renderer->gpu.ctx;
    if (renderer->headless) {
        trf_headless_destroy(ctx, renderer->headless);
    }
    trf_draw_list_free(&ctx->allocator, &renderer->list);
    trf_programs_free(&ctx->allocator, &renderer->programs);
    trf_gpu_free(&renderer->gpu);
}

static void free_renderer(trf_renderer *renderer)
{
    free_parts(renderer);
    trf_free(&renderer->gpu.ctx->allocator, renderer);
}

/* With no loader, it is headless. */
static trf_result create(trf_context *ctx, trf_gl_loader *loader, trf_device device,
                         trf_renderer **out_renderer)
{
    trf_renderer *renderer = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *renderer);
    if (!renderer) {
        return trf_fail_memory(ctx);
    }
    renderer->gpu.ctx = ctx;
    trf_result result = loader ? start(renderer, loader) : start_headless(renderer, device);
    if (result != TRF_OK) {
        free_renderer(renderer);
        return result;
    }
    *out_renderer = renderer;
    return TRF_OK;
}

trf_result trf_renderer_create(trf_context *ctx, const trf_renderer_desc *desc,
                               trf_renderer **out_renderer)
{
    TRF_CLEAR_OUTPUT(ctx, out_renderer);
    trf_renderer_desc options = trf_renderer_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof options, &options));
    if ((unsigned)options.device > TRF_DEVICE_SOFTWARE) {
        return trf_fail_argument(ctx, "renderer: the device is unknown");
    }
    return create(ctx, NULL, options.device, out_renderer);
}

trf_result trf_renderer_create_gl(trf_context *ctx, trf_gl_loader *loader,
                                  trf_renderer **out_renderer)
{
    TRF_CLEAR_OUTPUT(ctx, out_renderer);
    if (!loader) {
        return trf_fail_argument(ctx, "renderer: the GL loader is NULL");
    }
    return create(ctx, loader, TRF_DEVICE_ANY, out_renderer);
}

void trf_renderer_set_exclusive(trf_renderer *renderer, bool exclusive)
{
    if (renderer && !renderer->headless) {
        renderer->exclusive = exclusive;
    }
}

trf_result trf_renderer_restart(trf_renderer *renderer, trf_gl_loader *loader)
{
    trf_context *ctx = renderer ? renderer->gpu.ctx : NULL;
    if (!renderer || renderer->headless || !loader) {
        return trf_fail_argument(ctx, "restart: it takes a host's GL context, and its loader");
    }
    TRF_TRY(trf_gl_load(ctx, loader, &(trf_gl){0})); // while a failure still changes nothing
    free_parts(renderer);
    *renderer = (trf_renderer){.gpu.ctx = ctx, .exclusive = renderer->exclusive};
    return start(renderer, loader);
}

void trf_renderer_destroy(trf_renderer *renderer)
{
    if (!renderer) {
        return;
    }
    // A context of our own takes its objects with it.
    if (!renderer->headless) {
        const trf_gl *gl = &renderer->gpu.gl;
        trf_programs_delete_all(gl, &renderer->programs);
        for (int i = 0; i < TRF_CANVAS_COUNT; i++) {
            trf_canvas_delete(gl, &renderer->canvases[i]);
        }
        gl->DeleteVertexArrays(TRF_ARRAY_ROLES, renderer->vertex_arrays);
        gl->DeleteFramebuffers(1, &renderer->loose_framebuffer);
        gl->DeleteBuffers(1, &renderer->frame_block);
        gl->DeleteTextures(1, &renderer->poses.texture);
        trf_gpu_delete_all(&renderer->gpu);
    }
    free_renderer(renderer);
}

const char *trf_renderer_get_device_name(const trf_renderer *renderer)
{
    return renderer ? renderer->gpu.gl.device_name : "";
}

static trf_result describe_frame(trf_renderer *renderer, trf_node scene, trf_render_target target,
                                 const trf_draw_desc *desc, trf_frame *frame)
{
    trf_context *ctx = renderer->gpu.ctx;
    *frame = (trf_frame){.scene = trf_scene_desc_default(), .options = trf_draw_desc_default()};
    trf_scene_get_desc(ctx, scene, &frame->scene);
    const trf_texture_data *environment = trf_texture_find(ctx, frame->scene.environment);
    const trf_texture_data *background = trf_texture_find(ctx, frame->scene.background_map);
    frame->environment = environment && environment->source->face_count ? environment : NULL;
    frame->background = trf_texture_has_pixels(background) ? background : NULL;
    if (target.id || renderer->headless) {
        frame->target = trf_resource_require(ctx, &trf_target_type, target.id);
        if (!frame->target) {
            return TRF_ERROR_INVALID_HANDLE;
        }
    }
    const trf_draw_desc *options = &frame->options;
    TRF_TRY(trf_read_desc(ctx, desc, sizeof frame->options, &frame->options));
    TRF_TRY(
        trf_check_clipping_planes(ctx, options->clipping_plane_count, options->clipping_planes));
    TRF_TRY(trf_check_effects(ctx, options));
    return (unsigned)options->clear > TRF_CLEAR_NONE
               ? trf_fail_argument(ctx, "draw: what to clear is unknown")
               : TRF_OK;
}

static void warn_of_lights(trf_renderer *renderer)
{
    const trf_lighting *lighting = &renderer->list.lighting;
    if (lighting->left_out_count && !renderer->warned_of_lights) {
        renderer->warned_of_lights = true;
        trf_warn(renderer->gpu.ctx, "%u lights are left out: a view can have %d",
                 lighting->left_out_count, TRF_MAX_LIGHTS);
    }
    if (lighting->unshadowed_count && !renderer->warned_of_shadows) {
        renderer->warned_of_shadows = true;
        trf_warn(renderer->gpu.ctx, "%u lights cast no shadow: a view can have %d that do",
                 lighting->unshadowed_count, TRF_MAX_SHADOWS);
    }
}

trf_result trf_renderer_list(trf_renderer *renderer, trf_node scene, trf_node camera, bool identify)
{
    trf_context *ctx = renderer->gpu.ctx;
    if (!trf_node_is_valid(ctx, scene)) {
        return trf_fail_handle(ctx, "node");
    }
    if (!trf_camera_find(ctx, camera)) {
        return trf_fail_handle(ctx, "camera");
    }
    // The atlas may get one texel more than it asks for.
    trf_list_request request = {scene, camera, (uint32_t)renderer->gpu.gl.max_target_size - 1,
                                identify};
    if (!trf_draw_list_build(ctx, &renderer->list, &request)) {
        return trf_fail_memory(ctx);
    }
    warn_of_lights(renderer);
    return TRF_OK;
}

trf_result trf_renderer_draw(trf_renderer *renderer, trf_node scene, trf_node camera,
                             trf_render_target target, const trf_draw_desc *desc)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_frame frame;
    TRF_TRY(describe_frame(renderer, scene, target, desc, &frame));
    TRF_TRY(trf_renderer_list(renderer, scene, camera, false));
    TRF_TRY(trf_renderer_enter(renderer));
    return trf_renderer_leave(renderer, trf_renderer_draw_frame(renderer, &frame));
}

/* As it would be drawn on a mesh with every attribute that is usual. */
static trf_result try_material(trf_renderer *renderer, const trf_material_data *material)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_frame frame = {.scene = trf_scene_desc_default(), .options = trf_draw_desc_default()};
    const trf_traits traits = {.locations = (1U << (TRF_LOCATION_UV + 2)) - 1};
    trf_variant variant =
        trf_variant_of(&gpu->gl, &(trf_pass){.frame = &frame}, &traits, material, &material->desc);
    GLuint program;
    TRF_TRY(trf_link_variant(gpu, &variant, material, &program, &gpu->ctx->error));
    gpu->gl.DeleteProgram(program);
    return TRF_OK;
}

trf_result trf_renderer_compile(trf_renderer *renderer, trf_material material, trf_error *error)
{
    if (!renderer) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT, "the renderer is NULL");
    }
    const trf_material_data *data =
        trf_resource_require(renderer->gpu.ctx, &trf_material_type, material.id);
    trf_result result = data ? trf_renderer_enter(renderer) : TRF_ERROR_INVALID_HANDLE;
    if (result == TRF_OK) {
        result = trf_renderer_leave(renderer, try_material(renderer, data));
    }
    if (result != TRF_OK && error) {
        *error = renderer->gpu.ctx->error;
    }
    return result;
}

trf_result trf_renderer_finish(trf_renderer *renderer)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    TRF_TRY(take_context(renderer));
    renderer->gpu.gl.Finish();
    return trf_renderer_leave(renderer, TRF_OK);
}

trf_result trf_renderer_get_stats(const trf_renderer *renderer, trf_render_stats *out_stats)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_render_stats stats = renderer->stats;
    stats.geometries = renderer->gpu.counts[TRF_GPU_GEOMETRY];
    stats.textures = renderer->gpu.counts[TRF_GPU_IMAGE];
    stats.targets = renderer->gpu.counts[TRF_GPU_TARGET];
    stats.programs = renderer->programs.all.count;
    stats.uploaded_bytes = renderer->gpu.uploaded_bytes;
    return trf_desc_export(&stats, sizeof stats, out_stats);
}

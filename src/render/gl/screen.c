/* Draws that cover a whole viewport: filters, and a scene's background. */
#include "render/gl/renderer.h"

#define F(name) TRF_FEATURE(name)

void trf_draw_screen(trf_renderer *renderer, const trf_raster *raster)
{
    const trf_gl *gl = &renderer->gpu.gl;
    trf_raster_set(gl, raster, NULL);
    gl->BindVertexArray(renderer->vertex_arrays[TRF_ARRAY_EMPTY]);
    gl->DrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
}

trf_result trf_draw_filter(trf_renderer *renderer, const trf_filter_job *job)
{
    trf_gpu *gpu = &renderer->gpu;
    trf_variant variant = {.features = F(SCREEN),
                           .filter = (uint8_t)job->filter,
                           .tone_mapping = (uint8_t)job->tone_mapping};
    trf_program *program;
    TRF_TRY(trf_programs_use(gpu, &renderer->programs, &variant, NULL, &program));
    GLenum target =
        job->filter == TRF_FILTER_PASS_RESOLVE ? TRF_GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    trf_gpu_bind(gpu, TRF_UNIT_PICTURE, target, job->picture, 0);
    gpu->gl.Uniform4fv(program->material, 1, (const float *)&job->values);
    trf_raster raster = trf_raster_of_picture(job->kept);
    trf_draw_screen(renderer, &raster);
    return TRF_OK;
}

trf_result trf_canvas_resolve(trf_renderer *renderer, const trf_canvas *canvas)
{
    const trf_gl *gl = &renderer->gpu.gl;
    trf_pass pass = trf_pass_over(NULL, canvas);
    pass.framebuffer = trf_canvas_result(canvas);
    trf_pass_aim(renderer, &pass);
    if (canvas->samples_texture) {
        TRF_TRY(trf_draw_filter(renderer, &(trf_filter_job){.filter = TRF_FILTER_PASS_RESOLVE,
                                                            .picture = canvas->samples_texture}));
    } else if (canvas->resolved) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
        gl->BlitFramebuffer(0, 0, pass.box[2], pass.box[3], 0, 0, pass.box[2], pass.box[3],
                            GL_COLOR_BUFFER_BIT, GL_NEAREST);
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas->resolved);
    }
    if (canvas->shape.mipmaps) {
        trf_gpu_bind(&renderer->gpu, TRF_UNIT_PICTURE, GL_TEXTURE_2D, canvas->texture, 0);
        gl->GenerateMipmap(GL_TEXTURE_2D);
    }
    return TRF_OK;
}

static trf_variant background_variant(const trf_pass *pass)
{
    const trf_frame *frame = pass->frame;
    const trf_texture_data *texture = frame->background;
    bool cube = trf_texture_is_cube(texture);
    bool all_around = cube || texture->desc.mapping != TRF_MAPPING_SCREEN;
    // A picture that was made for a screen is shown as it is.
    bool is_light =
        texture->desc.color_space == TRF_COLOR_SPACE_LINEAR ||
        (texture->source->face_count && texture->source->faces[0].format == TRF_PIXEL_RGBA32F);
    trf_variant variant = {
        .features = F(SCREEN) | F(BACKGROUND) | (pass->linear ? F(LINEAR_OUTPUT) : 0),
        .tone_mapping = is_light && !pass->linear ? (uint8_t)frame->scene.tone_mapping : 0,
    };
    if (all_around && frame->scene.background_blurriness > 0 && texture->source->face_count) {
        variant.features |= F(ENVIRONMENT);
    } else {
        variant.features |= cube ? F(CUBE_ENV_MAP) : 0;
        variant.maps[all_around ? TRF_MAP_ENV : TRF_MAP_COLOR] = variant.map_count = 1;
    }
    return variant;
}

trf_result trf_draw_background(trf_renderer *renderer, const trf_pass *pass, bool behind_all)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_scene_desc *scene = &pass->frame->scene;
    const trf_texture_data *texture = pass->frame->background;
    trf_variant variant = background_variant(pass);
    trf_program *program;
    TRF_TRY(trf_programs_use(gpu, &renderer->programs, &variant, NULL, &program));
    trf_texture_use use = {texture, trf_texture_is_cube(texture), true, TRF_UNIT_MAPS, "background",
                           false};
    TRF_TRY(variant.map_count ? trf_gpu_bind_texture(gpu, &use)
                              : trf_gpu_bind_radiance(gpu, texture));

    float intensity = scene->background_intensity;
    trf_vec4 values[8] = {{intensity, intensity, intensity, 1},
                          {.x = scene->background_blurriness}};
    trf_mat4 turn = trf_view_to_turned(&renderer->list.view, scene->background_rotation);
    memcpy(values + 5, turn.m, 3 * sizeof *values);
    gpu->gl.Uniform4fv(program->material, TRF_COUNT_OF(values), (const float *)values);
    trf_write_uv_rows(texture, values);
    gpu->gl.Uniform4fv(program->uv_rows, 2, (const float *)values);

    trf_raster raster = trf_raster_of_picture(
        variant.maps[TRF_MAP_COLOR] ? TRF_BLEND_ONE_MINUS_SOURCE_ALPHA : TRF_BLEND_ZERO);
    raster.depth_test = behind_all;
    raster.depth_function =
        pass->depth == TRF_DEPTH_REVERSED ? TRF_DEPTH_GREATER_EQUAL : TRF_DEPTH_LESS_EQUAL;
    trf_draw_screen(renderer, &raster);
    renderer->stats.draw_calls++;
    return TRF_OK;
}

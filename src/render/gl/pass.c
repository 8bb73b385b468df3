/* Setting up a pass: its viewport, its depth and the values that all its draws share. */
#include "render/gl/renderer.h"

/* Past this far / near, ordinary depth is coarser than a thousandth of the distance at the far end.
 */
#define LOG_DEPTH_RATIO 16384

/* What stands for a far plane at infinity, over the near plane. */
#define MAX_DEPTH_RATIO 1e18F

/* The start of the block in frame.glsl; a trf_light_block follows it. */
typedef struct frame_values {
    trf_mat4 projection;
    trf_mat4 camera_projection;
    trf_mat4 world_to_view;
    trf_mat4 view_to_world;
    float view_to_environment[12];
    trf_vec3 fog_color;
    float fog_density;
    trf_vec2 fog_range;
    trf_vec2 half_size;
    trf_vec2 log_depth;
    trf_vec2 flat_depth;
    trf_vec2 depth_range;
    trf_vec2 viewport_corner;
    float perspective;
    float reversed_depth;
    float exposure;
    float padding;
} frame_values;

_Static_assert(sizeof(frame_values) + sizeof(trf_light_block) <= TRF_FRAME_BLOCK_SIZE, "it fits");

trf_depth_mode trf_renderer_choose_depth(const trf_renderer *renderer)
{
    if (renderer->gpu.gl.ClipControl) {
        return TRF_DEPTH_REVERSED;
    }
    const trf_camera_desc *lens = &renderer->list.view.camera->desc;
    bool deep = lens->projection == TRF_PROJECTION_PERSPECTIVE &&
                lens->far_plane > lens->near_plane * LOG_DEPTH_RATIO;
    return deep ? TRF_DEPTH_LOGARITHMIC : TRF_DEPTH_ORDINARY;
}

static void reverse_depth(const trf_camera_data *camera, float *m)
{
    if (camera->given_as_matrix) {
        for (int column = 0; column < 4; column++) {
            m[4 * column + 2] = (m[4 * column + 3] - m[4 * column + 2]) / 2;
        }
        return;
    }
    // From the planes themselves: the ordinary matrix has already rounded the far one away.
    double near_plane = camera->desc.near_plane;
    double span = camera->desc.far_plane - near_plane;
    double scale = camera->desc.projection == TRF_PROJECTION_PERSPECTIVE ? near_plane : 1;
    m[10] = (float)(scale / span);
    m[14] = (float)(scale * (1 + near_plane / span));
}

static void set_up_depth(const trf_camera_data *camera, trf_depth_mode mode, frame_values *values)
{
    float near_plane = camera->desc.near_plane;
    float far_plane =
        isfinite(camera->desc.far_plane) ? camera->desc.far_plane : near_plane * MAX_DEPTH_RATIO;
    values->depth_range = trf_vec2_make(near_plane, 1 / (far_plane - near_plane));
    values->flat_depth = trf_vec2_make(far_plane - near_plane, near_plane);
    float *m = values->projection.m;
    if (mode == TRF_DEPTH_REVERSED) {
        reverse_depth(camera, m);
        values->flat_depth = trf_vec2_make(near_plane - far_plane, far_plane);
        values->reversed_depth = 1;
    } else if (mode == TRF_DEPTH_LOGARITHMIC) {
        // The fragment shader clips at the far plane, which the matrix cannot place exactly.
        m[10] = m[11];
        m[14] = 2 * near_plane * m[11];
        float scale = 1 / log2f(far_plane / near_plane);
        values->log_depth = trf_vec2_make(scale, -log2f(near_plane) * scale);
    }
}

static frame_values values_of(const trf_view *view, const trf_pass *pass)
{
    const trf_scene_desc *scene = &pass->frame->scene;
    trf_affine from_world = trf_view_from_world(view);
    trf_color fog = scene->fog_color;
    float fog_span = scene->fog_far - scene->fog_near;
    frame_values values = {
        .projection = pass->tile ? pass->tile->projection : view->camera->projection,
        .camera_projection = view->camera->projection,
        .world_to_view = trf_affine_to_mat4(&from_world),
        .view_to_world = trf_view_to_world(view),
        .fog_color = pass->linear ? trf_vec3_make(fog.r, fog.g, fog.b) : trf_color_to_srgb(fog),
        .fog_density = scene->fog_density,
        .fog_range = {scene->fog_near, fog_span != 0 ? 1 / fog_span : 1e30F},
        .half_size = {(float)pass->box[2] / 2, (float)pass->box[3] / 2},
        .viewport_corner = {(float)pass->box[0], (float)pass->box[1]},
        .perspective = view->camera->desc.projection == TRF_PROJECTION_PERSPECTIVE,
        .exposure = scene->exposure,
    };
    trf_mat4 turn = trf_view_to_turned(view, scene->environment_rotation);
    memcpy(values.view_to_environment, turn.m, sizeof values.view_to_environment);
    set_up_depth(view->camera, pass->depth, &values);
    return values;
}

void trf_pass_aim(const trf_renderer *renderer, const trf_pass *pass)
{
    const trf_gl *gl = &renderer->gpu.gl;
    const GLint *box = pass->box;
    gl->BindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    gl->Viewport(box[0], box[1], box[2], box[3]);
    // The scissor is for the sake of clears and large points.
    gl->Scissor(box[0], box[1], pass->rehearsal ? 0 : box[2], pass->rehearsal ? 0 : box[3]);
    trf_gl_set_enabled(gl, GL_SCISSOR_TEST, pass->scissored || pass->rehearsal);
    if (gl->ClipControl) {
        gl->ClipControl(TRF_GL_LOWER_LEFT, pass->depth == TRF_DEPTH_REVERSED
                                               ? TRF_GL_ZERO_TO_ONE
                                               : TRF_GL_NEGATIVE_ONE_TO_ONE);
    }
}

void trf_pass_begin(trf_renderer *renderer, const trf_pass *pass)
{
    const trf_gl *gl = &renderer->gpu.gl;
    const trf_light_block *lights = &renderer->list.lighting.block;
    trf_pass_aim(renderer, pass);
    frame_values values = values_of(&renderer->list.view, pass);
    // New storage each time, so that the driver need not wait for the last pass to finish with it.
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_BINDING, renderer->frame_block);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof values + sizeof *lights, NULL, GL_STREAM_DRAW);
    gl->BufferSubData(GL_UNIFORM_BUFFER, 0, sizeof values, &values);
    if (pass->kind == TRF_PASS_COLOR) {
        size_t used = offsetof(trf_light_block, lights) +
                      (size_t)lights->ends[TRF_LAMPS] * sizeof *lights->lights;
        gl->BufferSubData(GL_UNIFORM_BUFFER, sizeof values, (GLsizeiptr)used, lights);
    }
}

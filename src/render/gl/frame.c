/* Setting up a frame: its viewport, its depth and the values that all its draws share. */
#include "render/gl/renderer.h"

/* Past this far / near, ordinary depth is coarser than a thousandth of the distance at the far end.
 */
#define LOG_DEPTH_RATIO 16384

/* What stands for a far plane at infinity in logarithmic depth, over the near plane. */
#define LOG_DEPTH_MAX_RATIO 1e18F

/* An instance finds its pose by a float, which counts exactly only this far. */
#define MAX_POSE_VALUES (1U << 24)

typedef enum depth_mode {
    DEPTH_ORDINARY,
    DEPTH_REVERSED,   /* 1 at the near plane and 0 at the far, where floats are finest */
    DEPTH_LOGARITHMIC /* written by the fragment shader, which costs early depth tests */
} depth_mode;

/* The start of the block Frame in shared.glsl; a trf_lighting follows it. */
typedef struct frame_values {
    trf_mat4 projection;
    float perspective;
    float half_height;
    trf_vec2 log_depth;
    trf_vec3 fog_color;
    float fog_density;
    trf_vec2 fog_range;
    trf_vec2 padding;
} frame_values;

static depth_mode choose_depth(const trf_gl *gl, const trf_frame *frame,
                               const trf_camera_desc *lens)
{
    if (!frame->target) {
        return DEPTH_ORDINARY;
    }
    if (gl->ClipControl) {
        return DEPTH_REVERSED;
    }
    bool deep = lens->projection == TRF_PROJECTION_PERSPECTIVE &&
                lens->far_plane > lens->near_plane * LOG_DEPTH_RATIO;
    return deep ? DEPTH_LOGARITHMIC : DEPTH_ORDINARY;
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

static void set_up_depth(const trf_camera_data *camera, depth_mode mode, frame_values *values)
{
    float *m = values->projection.m;
    if (mode == DEPTH_REVERSED) {
        reverse_depth(camera, m);
    } else if (mode == DEPTH_LOGARITHMIC) {
        // The fragment shader clips at the far plane, which the matrix cannot place exactly.
        float near_plane = camera->desc.near_plane;
        m[10] = m[11];
        m[14] = 2 * near_plane * m[11];
        float scale = 1 / log2f(trf_min(camera->desc.far_plane / near_plane, LOG_DEPTH_MAX_RATIO));
        values->log_depth = trf_vec2_make(scale, -log2f(near_plane) * scale);
    }
}

static void upload_frame_block(trf_renderer *renderer, const trf_scene_desc *scene,
                               depth_mode depth, GLint height)
{
    const trf_gl *gl = &renderer->gpu.gl;
    const trf_camera_data *camera = renderer->list.view.camera;
    const trf_lighting *lighting = &renderer->list.lighting;
    float fog_span = scene->fog_far - scene->fog_near;
    frame_values values = {
        .projection = camera->projection,
        .perspective = camera->desc.projection == TRF_PROJECTION_PERSPECTIVE,
        .half_height = (float)height / 2,
        .fog_color = trf_color_to_srgb(scene->fog_color),
        .fog_density = scene->fog_density,
        .fog_range = {scene->fog_near, fog_span != 0 ? 1 / fog_span : 1e30F},
    };
    set_up_depth(camera, depth, &values);
    size_t used =
        offsetof(trf_lighting, lights) + (size_t)lighting->count * sizeof *lighting->lights;
    // New storage each time, so that the driver need not wait for the last frame to finish with it.
    gl->BindBufferBase(GL_UNIFORM_BUFFER, TRF_FRAME_BLOCK_BINDING, renderer->frame_block);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof values + sizeof *lighting, NULL, GL_STREAM_DRAW);
    gl->BufferSubData(GL_UNIFORM_BUFFER, 0, sizeof values, &values);
    gl->BufferSubData(GL_UNIFORM_BUFFER, sizeof values, (GLsizeiptr)used, lighting);
}

static trf_result upload_instances(trf_renderer *renderer)
{
    trf_gpu *gpu = &renderer->gpu;
    const trf_draw_list *list = &renderer->list;
    gpu->gl.BindBuffer(GL_ARRAY_BUFFER, gpu->instance_buffer);
    gpu->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->instances.count * sizeof(trf_instance)),
                       list->instances.items, GL_STREAM_DRAW);
    if (list->poses.count > MAX_POSE_VALUES) {
        return trf_fail(gpu->ctx, TRF_ERROR_LIMIT, "over %u joints and morph weights are in view",
                        MAX_POSE_VALUES / 3);
    }
    if (list->poses.count > 0) {
        TRF_TRY(trf_gpu_table_reserve(gpu, &renderer->poses, list->poses.count));
        trf_gpu_table_write(gpu, 0, list->poses.count, list->poses.items);
        gpu->gl.ActiveTexture(GL_TEXTURE0 + TRF_UNIT_POSES);
        gpu->gl.BindTexture(GL_TEXTURE_2D, renderer->poses.texture);
    }
    return TRF_OK;
}

static GLint to_coordinate(int64_t value)
{
    return (GLint)TRF_MAX(TRF_MIN(value, INT32_MAX / 2), INT32_MIN / 2);
}

/* Sets the viewport, and a scissor around it for the sake of clears and large points. */
static GLint set_viewport(const trf_renderer *renderer, const trf_frame *frame)
{
    const trf_gl *gl = &renderer->gpu.gl;
    GLint box[4];
    memcpy(box, renderer->host.viewport, sizeof box);
    if (frame->target) {
        box[0] = box[1] = 0;
        box[2] = (GLint)frame->target->desc.width;
        box[3] = (GLint)frame->target->desc.height;
    }
    trf_viewport part = frame->options.viewport;
    bool partial = part.width && part.height;
    if (partial) {
        box[0] = to_coordinate((int64_t)box[0] + part.x);
        box[1] = to_coordinate((int64_t)box[1] + box[3] - part.y - part.height);
        box[2] = to_coordinate(part.width);
        box[3] = to_coordinate(part.height);
    }
    gl->Viewport(box[0], box[1], box[2], box[3]);
    gl->Scissor(box[0], box[1], box[2], box[3]);
    trf_gl_set_enabled(gl, GL_SCISSOR_TEST, partial || !frame->target);
    return box[3];
}

static void clear(const trf_gl *gl, const trf_frame *frame, depth_mode depth)
{
    trf_clear what = frame->options.clear;
    if (what == TRF_CLEAR_AUTO) {
        what = frame->target ? TRF_CLEAR_ALL : TRF_CLEAR_NONE;
    }
    float alpha = frame->scene.background_alpha;
    trf_vec3 encoded = trf_vec3_scale(trf_color_to_srgb(frame->scene.background), alpha);
    trf_vec4 color = {encoded.x, encoded.y, encoded.z, alpha};
    if (what != TRF_CLEAR_NONE) {
        trf_gpu_clear(gl, what == TRF_CLEAR_ALL ? &color : NULL, depth == DEPTH_REVERSED ? 0 : 1);
    }
}

static uint32_t frame_features(const trf_renderer *renderer, const trf_frame *frame,
                               depth_mode depth)
{
    return (frame->scene.fog != TRF_FOG_NONE ? TRF_FEATURE(FOG) : 0) |
           (frame->scene.fog == TRF_FOG_EXPONENTIAL ? TRF_FEATURE(EXPONENTIAL_FOG) : 0) |
           (depth == DEPTH_LOGARITHMIC ? TRF_FEATURE(LOG_DEPTH) : 0) |
           (renderer->list.lighting.reflected_count ? TRF_FEATURE(REFLECTED_SURROUND) : 0);
}

trf_result trf_renderer_draw_frame(trf_renderer *renderer, const trf_frame *frame)
{
    const trf_gl *gl = &renderer->gpu.gl;
    if (frame->target) {
        TRF_TRY(trf_gpu_bind_target(&renderer->gpu, frame->target));
    }
    TRF_TRY(upload_instances(renderer));
    depth_mode depth = choose_depth(gl, frame, &renderer->list.view.camera->desc);
    if (gl->ClipControl) {
        gl->ClipControl(TRF_GL_LOWER_LEFT,
                        depth == DEPTH_REVERSED ? TRF_GL_ZERO_TO_ONE : TRF_GL_NEGATIVE_ONE_TO_ONE);
    }
    gl->DepthFunc(depth == DEPTH_REVERSED ? GL_GEQUAL : GL_LEQUAL);
    upload_frame_block(renderer, &frame->scene, depth, set_viewport(renderer, frame));
    clear(gl, frame, depth);
    trf_result result = trf_renderer_submit(renderer, frame_features(renderer, frame, depth));
    gl->Disable(GL_SCISSOR_TEST);
    return result;
}

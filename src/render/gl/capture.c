/* Depth, normals and identities, drawn as whole numbers in one pass and then taken apart. */
#include "render/gl/renderer.h"

#define BAND_BYTES (1U << 20)

/* A pixel as fragment.glsl writes it. */
typedef struct captured {
    float depth;
    uint32_t normal;
    uint32_t slot;
    uint32_t instance;
} captured;

static trf_vec3 unpack_normal(uint32_t packed)
{
    float x = (float)(packed & 0xffff) / 32767 - 1;
    float y = (float)(packed >> 16 & 0x7fff) / 16383 - 1;
    float z = trf_max(1 - fabsf(x) - fabsf(y), 0);
    return trf_vec3_normalize(trf_vec3_make(x, y, packed >> 31 ? -z : z));
}

static void store_row(const trf_renderer *renderer, const trf_capture_desc *desc,
                      const captured *row, size_t first)
{
    const trf_graph *graph = renderer->gpu.ctx->graph;
    trf_mat4 turn =
        desc->world_normals ? trf_view_to_world(&renderer->list.view) : trf_mat4_identity();
    for (size_t x = 0; x < desc->width; x++) {
        uint32_t slot = row[x].slot < graph->pool.slots.count ? row[x].slot : 0;
        if (desc->depths) {
            desc->depths[first + x] = row[x].depth;
        }
        if (desc->normals) {
            desc->normals[first + x] =
                slot ? trf_mat4_transform_vector(turn, unpack_normal(row[x].normal))
                     : (trf_vec3){0};
        }
        if (desc->nodes) {
            desc->nodes[first + x] = trf_graph_handle(graph, slot);
        }
        if (desc->instances) {
            desc->instances[first + x] = row[x].instance;
        }
    }
}

static trf_result read_back(trf_renderer *renderer, const trf_capture_desc *desc)
{
    uint32_t band = TRF_MAX(BAND_BYTES / sizeof(captured) / desc->width, 1);
    captured *rows = trf_gpu_scratch(&renderer->gpu, (uint64_t)band * desc->width * sizeof *rows);
    if (!rows) {
        return trf_fail_memory(renderer->gpu.ctx);
    }
    for (uint32_t bottom = 0; bottom < desc->height; bottom += band) {
        uint32_t count = TRF_MIN(band, desc->height - bottom);
        renderer->gpu.gl.ReadPixels(0, (GLint)bottom, (GLsizei)desc->width, (GLsizei)count,
                                    GL_RGBA_INTEGER, GL_UNSIGNED_INT, rows);
        for (size_t y = 0; y < count; y++) {
            store_row(renderer, desc, rows + y * desc->width,
                      (desc->height - 1 - bottom - y) * desc->width);
        }
    }
    return TRF_OK;
}

static trf_result capture(trf_renderer *renderer, const trf_capture_desc *desc)
{
    const trf_gl *gl = &renderer->gpu.gl;
    const trf_frame frame = {.scene = trf_scene_desc_default(), .options = trf_draw_desc_default()};
    trf_canvas *canvas = &renderer->canvases[TRF_CANVAS_CAPTURE];
    TRF_TRY(trf_renderer_start_frame(renderer));
    TRF_TRY(trf_canvas_prepare(
        &renderer->gpu, canvas,
        (trf_canvas_shape){desc->width, desc->height, 0, GL_RGBA32UI, .depth = true}));
    trf_pass pass = trf_pass_over(&frame, canvas);
    pass.kind = TRF_PASS_CAPTURE;
    pass.depth = trf_renderer_choose_depth(renderer);
    trf_pass_begin(renderer, &pass);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->ClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    trf_gpu_clear(gl, NULL, pass.depth == TRF_DEPTH_REVERSED ? 0 : 1);
    TRF_TRY(trf_pass_draw(renderer, &pass, renderer->list.opaque));
    return read_back(renderer, desc);
}

trf_result trf_renderer_capture(trf_renderer *renderer, trf_node scene, trf_node camera,
                                const trf_capture_desc *desc)
{
    if (!renderer) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    trf_context *ctx = renderer->gpu.ctx;
    trf_capture_desc wanted = trf_capture_desc_default();
    TRF_TRY(trf_read_desc(ctx, desc, sizeof wanted, &wanted));
    if (wanted.width == 0 || wanted.height == 0) {
        return trf_fail_argument(ctx, "capture: the width or height is 0");
    }
    TRF_TRY(trf_renderer_list(renderer, scene, camera, true));
    TRF_TRY(trf_renderer_enter(renderer));
    return trf_renderer_leave(renderer, capture(renderer, &wanted));
}

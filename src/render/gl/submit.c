/* From the draw list to GL calls, setting only what differs from the draw before. */
#include "render/gl/renderer.h"

enum raster_flag {
    BLEND = 1,
    DEPTH_TEST = 2,
    DEPTH_WRITE = 4,
    COLOR_WRITE = 8,
    CULL = 16,
    CULL_FRONT = 32,
    CLOCKWISE = 64,
};

/*
 * A software rasteriser shades vertices on the calling thread and pixels on its own, and starts on
 * the pixels only at a flush. Flushing after this many elements keeps both at work.
 */
#define ELEMENTS_PER_FLUSH 24576

/* What the last draw left set. */
typedef struct bound {
    bool any;
    unsigned raster;
    trf_variant variant;
    trf_program program;
    const trf_material_data *material; /* NULL if a mesh had overridden it */
    trf_side side;
    uint64_t unflushed_elements;
} bound;

static void set_raster(const trf_gl *gl, const trf_draw *draw, bound *last)
{
    const trf_material_desc *material = &draw->part.material->desc;
    unsigned wanted = material->transparent * BLEND | material->depth_test * DEPTH_TEST |
                      material->depth_write * DEPTH_WRITE | material->color_write * COLOR_WRITE |
                      (draw->side != TRF_SIDE_DOUBLE) * CULL |
                      (draw->side == TRF_SIDE_BACK) * CULL_FRONT | draw->mirrored * CLOCKWISE;
    if (last->any && wanted == last->raster) {
        return;
    }
    last->raster = wanted;
    GLboolean color = material->color_write;
    trf_gl_set_enabled(gl, GL_BLEND, wanted & BLEND);
    trf_gl_set_enabled(gl, GL_DEPTH_TEST, wanted & DEPTH_TEST);
    trf_gl_set_enabled(gl, GL_CULL_FACE, wanted & CULL);
    gl->DepthMask(material->depth_write);
    gl->ColorMask(color, color, color, color);
    gl->CullFace(wanted & CULL_FRONT ? GL_FRONT : GL_BACK);
    gl->FrontFace(wanted & CLOCKWISE ? GL_CW : GL_CCW);
}

static trf_result set_shading(trf_renderer *renderer, const trf_draw *draw,
                              const trf_gpu_geometry *geometry, uint32_t features, bound *last)
{
    const trf_material_data *material = draw->part.material;
    const trf_material_desc *values = &material->desc;
    trf_material_desc overridden;
    if (draw->mesh->extras && draw->mesh->extras->overrides.count) {
        overridden = material->desc;
        trf_mesh_apply_overrides(draw->mesh, draw->part.material_index, &overridden);
        values = &overridden;
    }
    const trf_material_data *shared = values == &material->desc ? material : NULL;
    trf_variant variant = trf_variant_of(draw, values, geometry, features);
    if (!last->any || trf_variant_key(variant) != trf_variant_key(last->variant)) {
        TRF_TRY(trf_programs_use(&renderer->gpu, &renderer->programs, variant, &last->program));
        last->variant = variant;
    } else if (shared && shared == last->material && draw->side == last->side) {
        return TRF_OK;
    }
    last->material = shared;
    last->side = draw->side;
    return trf_bind_material(&renderer->gpu, &last->program, variant, material, values, draw->side);
}

static void set_deformation(const trf_gl *gl, const trf_gpu_deformation *deformation,
                            const bound *last)
{
    if (last->variant.features & (TRF_FEATURE(MORPHS) | TRF_FEATURE(MORE_SKIN_SETS))) {
        gl->ActiveTexture(GL_TEXTURE0 + TRF_UNIT_DEFORMATION);
        gl->BindTexture(GL_TEXTURE_2D, deformation->table.texture);
        gl->Uniform4iv(last->program.deformation_shape, 1, deformation->shape);
    }
}

static void issue(const trf_gl *gl, const trf_draw *draw, const trf_gpu_geometry *geometry)
{
    static const GLenum modes[] = {
        [TRF_TOPOLOGY_TRIANGLES] = GL_TRIANGLES,   [TRF_TOPOLOGY_LINES] = GL_LINES,
        [TRF_TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP, [TRF_TOPOLOGY_LINE_LOOP] = GL_LINE_LOOP,
        [TRF_TOPOLOGY_POINTS] = GL_POINTS,         [TRF_TOPOLOGY_SPRITE] = GL_TRIANGLES,
    };
    GLenum mode = modes[draw->mesh->topology];
    trf_range range = draw->part.range;
    if (geometry->indices) {
        size_t index_size = geometry->index_type == GL_UNSIGNED_SHORT ? 2 : 4;
        gl->DrawElementsInstanced(mode, (GLsizei)range.count, geometry->index_type,
                                  trf_gl_offset(range.first * index_size),
                                  (GLsizei)draw->instance_count);
    } else {
        gl->DrawArraysInstanced(mode, (GLint)range.first, (GLsizei)range.count,
                                (GLsizei)draw->instance_count);
    }
}

static void count(trf_render_stats *stats, const trf_draw *draw)
{
    uint64_t elements = draw->part.range.count;
    uint64_t instances = draw->instance_count;
    stats->draw_calls++;
    switch (draw->mesh->topology) {
    case TRF_TOPOLOGY_TRIANGLES:
        stats->triangles += instances * (elements / 3);
        break;
    case TRF_TOPOLOGY_LINES:
        stats->lines += instances * (elements / 2);
        break;
    case TRF_TOPOLOGY_POINTS:
        stats->points += instances * elements;
        break;
    default:
        stats->lines += instances * (elements - (draw->mesh->topology == TRF_TOPOLOGY_LINE_STRIP));
    }
}

trf_result trf_renderer_submit(trf_renderer *renderer, uint32_t features)
{
    trf_gpu *gpu = &renderer->gpu;
    bound last = {0};
    for (uint32_t i = 0; i < renderer->list.draws.count; i++) {
        const trf_draw *draw = &renderer->list.draws.items[i];
        trf_gpu_geometry *geometry;
        TRF_TRY(trf_gpu_sync_geometry(gpu, draw->mesh->geometry, &geometry));
        TRF_TRY(set_shading(renderer, draw, geometry, features, &last));
        set_raster(&gpu->gl, draw, &last);
        set_deformation(&gpu->gl, &geometry->deformation, &last);
        last.any = true;
        gpu->gl.BindVertexArray(geometry->vertex_array);
        trf_gpu_point_at_instances(gpu, geometry, draw->first_instance);
        issue(&gpu->gl, draw, geometry);
        count(&renderer->stats, draw);
        last.unflushed_elements += (uint64_t)draw->part.range.count * draw->instance_count;
        if (gpu->gl.software && last.unflushed_elements >= ELEMENTS_PER_FLUSH) {
            gpu->gl.Flush();
            last.unflushed_elements = 0;
        }
    }
    return TRF_OK;
}

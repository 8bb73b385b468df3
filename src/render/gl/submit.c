/* From the draw list to GL calls, setting only what differs from the draw before. */
#include "render/gl/renderer.h"

/*
 * A software rasteriser shades vertices on the calling thread and pixels on its own, and starts on
 * the pixels only at a flush. Flushing after this many elements keeps both at work.
 */
#define ELEMENTS_PER_FLUSH 24576

#define MOST_FAN_TRIANGLES 16

/* A pass at work, with what the last draw left set. */
typedef struct submission {
    trf_renderer *renderer;
    const trf_pass *pass;
    bool any_raster;
    trf_raster raster;
    trf_variant variant; /* for any lights */
    trf_program *program;
    const trf_material_data *material; /* NULL if a mesh had overridden it */
    trf_traits traits;
    trf_side side;
    uint64_t unflushed_elements;
} submission;

/* What one call draws. */
typedef struct primitives {
    GLenum mode;
    GLenum index_type; /* 0 for none */
    uint32_t first;
    uint32_t count;
} primitives;

/*
 * A software rasteriser runs every loop once more than it has lights for, so it gains much from a
 * program made for their counts. When those change, the one for any lights is there to take over.
 */
static trf_result use_program(submission *work, const trf_variant *general,
                              const trf_material_data *material)
{
    trf_renderer *renderer = work->renderer;
    trf_programs *programs = &renderer->programs;
    trf_variant tailored = *general;
    bool tailors =
        renderer->gpu.gl.software && !work->pass->rehearsal &&
        trf_variant_tailor(&tailored, work->pass, &renderer->list.lighting) &&
        (work->pass->frame->options.fixed_lights || trf_programs_find(programs, &tailored) ||
         !trf_programs_find(programs, general));
    work->variant = *general;
    return trf_programs_use(&renderer->gpu, programs, tailors ? &tailored : general, material,
                            &work->program);
}

static trf_result set_shading(submission *work, const trf_draw *draw,
                              const trf_gpu_geometry *geometry, const trf_material_desc *values)
{
    const trf_material_data *material = draw->part.material;
    const trf_material_data *shared = values == &material->desc ? material : NULL;
    bool same_values = shared && shared == work->material && draw->side == work->side;
    trf_traits traits = trf_traits_of(draw, geometry);
    if (same_values && memcmp(&traits, &work->traits, sizeof traits) == 0) {
        return TRF_OK;
    }
    work->material = shared;
    work->traits = traits;
    work->side = draw->side;
    trf_variant variant =
        trf_variant_of(&work->renderer->gpu.gl, work->pass, &traits, material, values);
    if (!work->program || memcmp(&variant, &work->variant, sizeof variant) != 0) {
        TRF_TRY(use_program(work, &variant, material));
    } else if (same_values) {
        return TRF_OK;
    }
    return work->program->name
               ? trf_bind_material(work->renderer, work->pass, work->program, draw, values)
               : TRF_OK;
}

static uint32_t segment_count(trf_topology topology, uint32_t elements)
{
    switch (topology) {
    case TRF_TOPOLOGY_TRIANGLES:
        return elements - elements % 3;
    case TRF_TOPOLOGY_LINES:
        return elements / 2;
    default:
        return elements < 2 ? 0 : elements - (topology == TRF_TOPOLOGY_LINE_STRIP);
    }
}

/* Enough for a round end to be true within a sixth of a pixel. */
static uint32_t fan_triangles(const trf_material_desc *values)
{
    if (values->line_width <= 1.5F) {
        return 0;
    }
    bool round = values->line_cap == TRF_CAP_ROUND || values->line_join == TRF_JOIN_ROUND;
    return round ? (uint32_t)trf_min(ceilf(2 * sqrtf(values->line_width)), MOST_FAN_TRIANGLES) : 2;
}

static trf_result bind_wide_lines(submission *work, const trf_draw *draw,
                                  trf_gpu_geometry *geometry, const trf_material_desc *values,
                                  primitives *call)
{
    trf_gpu *gpu = &work->renderer->gpu;
    TRF_TRY(trf_gpu_sync_lines(gpu, draw->mesh->geometry, &geometry->lines));
    trf_gpu_bind(gpu, TRF_UNIT_LINES, GL_TEXTURE_2D, geometry->lines.table.texture, 0);
    trf_range range = draw->part.range;
    uint32_t fan = fan_triangles(values);
    GLint shape[12] = {(GLint)range.first, (GLint)range.count, draw->mesh->topology, (GLint)fan};
    memcpy(shape + 4, geometry->lines.starts, sizeof geometry->lines.starts);
    gpu->gl.Uniform4iv(work->program->line_shape, 3, shape);
    gpu->gl.BindVertexArray(work->renderer->vertex_arrays[TRF_ARRAY_INSTANCES]);
    *call = (primitives){GL_TRIANGLES, 0, 0,
                         segment_count(draw->mesh->topology, range.count) * (6 + 6 * fan)};
    return TRF_OK;
}

static bool is_wireframe(const trf_draw *draw)
{
    return draw->mesh->topology == TRF_TOPOLOGY_TRIANGLES && draw->part.material->desc.wireframe;
}

static trf_result bind_vertices(submission *work, const trf_draw *draw, trf_gpu_geometry *geometry,
                                primitives *call)
{
    static const GLenum modes[] = {
        [TRF_TOPOLOGY_TRIANGLES] = GL_TRIANGLES,   [TRF_TOPOLOGY_LINES] = GL_LINES,
        [TRF_TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP, [TRF_TOPOLOGY_LINE_LOOP] = GL_LINE_LOOP,
        [TRF_TOPOLOGY_POINTS] = GL_POINTS,         [TRF_TOPOLOGY_SPRITE] = GL_TRIANGLES,
    };
    trf_gpu *gpu = &work->renderer->gpu;
    if (work->program->attributes.count) {
        TRF_TRY(trf_bind_user_attributes(work->renderer, work->program, draw->mesh->geometry,
                                         geometry));
    } else {
        gpu->gl.BindVertexArray(geometry->vertex_array);
    }
    trf_range range = draw->part.range;
    if (is_wireframe(draw)) {
        *call = (primitives){GL_LINES, GL_UNSIGNED_INT, range.first / 3 * 6, range.count / 3 * 6};
        return trf_gpu_bind_edges(gpu, draw->mesh->geometry, geometry);
    }
    *call = (primitives){modes[draw->mesh->topology], geometry->indices ? geometry->index_type : 0,
                         range.first, range.count};
    return TRF_OK;
}

static void point_at_instances(const submission *work, trf_gpu_geometry *geometry, uint32_t first)
{
    uint64_t features = work->variant.features;
    bool own_array = !work->program->attributes.count && !(features & TRF_FEATURE(WIDE_LINES));
    if (!(features & TRF_FEATURE(RAW_SHADER)) &&
        !(own_array && geometry->first_instance == first)) {
        trf_gpu_point_at_instances(&work->renderer->gpu, first);
        geometry->first_instance = own_array ? first : geometry->first_instance;
    }
}

static void issue(const trf_gl *gl, primitives call, uint32_t instance_count)
{
    if (call.index_type) {
        size_t index_size = call.index_type == GL_UNSIGNED_SHORT ? 2 : 4;
        gl->DrawElementsInstanced(call.mode, (GLsizei)call.count, call.index_type,
                                  trf_gl_offset(call.first * index_size), (GLsizei)instance_count);
    } else {
        gl->DrawArraysInstanced(call.mode, (GLint)call.first, (GLsizei)call.count,
                                (GLsizei)instance_count);
    }
}

static void count(trf_render_stats *stats, const trf_draw *draw, uint32_t calls)
{
    trf_topology topology = draw->mesh->topology;
    uint32_t elements = draw->part.range.count;
    uint64_t instances = draw->instance_count;
    stats->draw_calls += calls;
    if (topology == TRF_TOPOLOGY_POINTS) {
        stats->points += instances * elements;
    } else if (topology == TRF_TOPOLOGY_SPRITE ||
               (topology == TRF_TOPOLOGY_TRIANGLES && !is_wireframe(draw))) {
        stats->triangles += instances * (elements / 3);
    } else {
        stats->lines += instances * segment_count(topology, elements);
    }
}

static void issue_instances(submission *work, const trf_draw *draw, trf_gpu_geometry *geometry,
                            primitives call)
{
    trf_renderer *renderer = work->renderer;
    const trf_gl *gl = &renderer->gpu.gl;
    if (work->pass->rehearsal) {
        point_at_instances(work, geometry, draw->first_instance);
        call.count = TRF_MIN(call.count, 6);
        issue(gl, call, 1);
        return;
    }
    uint32_t calls = work->program->reads_model_uniforms ? draw->instance_count : 1;
    for (uint32_t i = 0; i < calls; i++) {
        if (work->program->reads_model_uniforms) {
            trf_bind_model_uniforms(renderer, work->program,
                                    &renderer->list.instances.items[draw->first_instance + i]);
        }
        point_at_instances(work, geometry, draw->first_instance + i);
        issue(gl, call, draw->instance_count / calls);
    }
    count(&renderer->stats, draw, calls);
    work->unflushed_elements += (uint64_t)call.count * draw->instance_count;
    if (gl->software && work->unflushed_elements >= ELEMENTS_PER_FLUSH) {
        gl->Flush();
        work->unflushed_elements = 0;
    }
}

static trf_result submit(submission *work, const trf_draw *draw)
{
    trf_gpu *gpu = &work->renderer->gpu;
    trf_gpu_geometry *geometry;
    trf_material_desc overridden;
    const trf_material_desc *values = trf_draw_values(draw, &overridden);
    TRF_TRY(trf_gpu_sync_geometry(gpu, draw->mesh->geometry, &geometry));
    TRF_TRY(set_shading(work, draw, geometry, values));
    if (!work->program->name) {
        return TRF_OK;
    }
    bool wide = work->variant.features & TRF_FEATURE(WIDE_LINES);
    trf_raster raster = trf_raster_of_draw(work->pass, draw, wide);
    trf_raster_set(&gpu->gl, &raster, work->any_raster ? &work->raster : NULL);
    work->raster = raster;
    work->any_raster = true;
    if (work->variant.features & (TRF_FEATURE(MORPHS) | TRF_FEATURE(MORE_SKIN_SETS))) {
        trf_gpu_bind(gpu, TRF_UNIT_DEFORMATION, GL_TEXTURE_2D, geometry->deformation.table.texture,
                     0);
        gpu->gl.Uniform4iv(work->program->deformation_shape, 1, geometry->deformation.shape);
    }
    primitives call;
    TRF_TRY(wide ? bind_wide_lines(work, draw, geometry, values, &call)
                 : bind_vertices(work, draw, geometry, &call));
    issue_instances(work, draw, geometry, call);
    if (is_wireframe(draw) && !wide) {
        gpu->gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
    }
    return TRF_OK;
}

/* Whether a pass makes a draw, which it may turn to another side. */
static bool select_draw(trf_selection selection, trf_draw *draw)
{
    const trf_material_desc *material = &draw->part.material->desc;
    switch (selection) {
    case TRF_DEPTH_TESTED_DRAWS:
        return material->depth_test;
    case TRF_UNTESTED_DRAWS:
        return !material->depth_test;
    case TRF_BACKS_OF_DOUBLE_SIDED: {
        bool has_back = material->side == TRF_SIDE_DOUBLE && draw->side != TRF_SIDE_FRONT;
        draw->side = TRF_SIDE_BACK;
        return has_back;
    }
    case TRF_CASTERS:
        draw->side = material->shadow_side;
        return draw->mesh->casts_shadow && draw->mesh->topology != TRF_TOPOLOGY_SPRITE;
    default:
        return true;
    }
}

static trf_result submit_range(trf_renderer *renderer, const trf_pass *pass, trf_range draws)
{
    submission work = {.renderer = renderer, .pass = pass};
    for (uint32_t i = draws.first; i < draws.first + draws.count; i++) {
        trf_draw draw = renderer->list.draws.items[i];
        if (select_draw(pass->selection, &draw)) {
            TRF_TRY(submit(&work, &draw));
        }
    }
    return TRF_OK;
}

trf_result trf_pass_draw(trf_renderer *renderer, const trf_pass *pass, trf_range draws)
{
    uint64_t made_before = renderer->programs.made_count;
    TRF_TRY(submit_range(renderer, pass, draws));
    if (renderer->programs.made_count == made_before || pass->kind != TRF_PASS_COLOR ||
        !renderer->gpu.gl.software || pass->frame->options.fixed_lights) {
        return TRF_OK;
    }
    // This frame has had to wait for the compiler anyway, so let one that adds a light not have to.
    trf_pass rehearsal = *pass;
    rehearsal.rehearsal = true;
    trf_pass_aim(renderer, &rehearsal);
    trf_result result = submit_range(renderer, &rehearsal, draws);
    trf_pass_aim(renderer, pass);
    return result;
}

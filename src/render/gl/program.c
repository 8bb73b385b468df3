/* The cache of programs. */
#include "render/gl/program.h"

#include <stdio.h>
#include <string.h>

/* Ties a linked program to the units and the block that the renderer binds. */
static void connect(const trf_gl *gl, trf_program *program)
{
    static const char *const samplers[TRF_UNIT_MAPS] = {
        [TRF_UNIT_POSES] = "trf_poses",
        [TRF_UNIT_DEFORMATION] = "trf_deformation",
        [TRF_UNIT_LINES] = "trf_line_table",
        [TRF_UNIT_SHADOWS] = "trf_shadow_atlas",
        [TRF_UNIT_RADIANCE] = "trf_radiance_strip",
        [TRF_UNIT_BEHIND] = "trf_behind",
        [TRF_UNIT_SLICE_START] = "trf_slice_start",
        [TRF_UNIT_SLICE_END] = "trf_slice_end",
        [TRF_UNIT_PICTURE] = "trf_picture",
    };
    GLuint name = program->name;
    gl->UseProgram(name);
    GLuint block = gl->GetUniformBlockIndex(name, "trf_frame_block");
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(name, block, TRF_FRAME_BLOCK_BINDING);
    }
    for (int unit = 0; unit < TRF_UNIT_MAPS + program->variant.map_count; unit++) {
        char map[24];
        (void)snprintf(map, sizeof map, "trf_map%d", unit - TRF_UNIT_MAPS);
        gl->Uniform1iv(gl->GetUniformLocation(name, unit < TRF_UNIT_MAPS ? samplers[unit] : map), 1,
                       &unit);
    }
    program->material = gl->GetUniformLocation(name, "trf_material");
    program->uv_rows = gl->GetUniformLocation(name, "trf_uv_rows");
    program->deformation_shape = gl->GetUniformLocation(name, "trf_deformation_shape");
    program->line_shape = gl->GetUniformLocation(name, "trf_line_shape");
    program->clipping_planes = gl->GetUniformLocation(name, "trf_clipping_planes");
    program->clipping_ends = gl->GetUniformLocation(name, "trf_clipping_ends");
    program->slice_is_closed = gl->GetUniformLocation(name, "trf_slice_is_closed");
}

/* The key that a variant has, or would have: its hash, or the next that no other has taken. */
static uint64_t key_of(const trf_programs *programs, const trf_variant *variant)
{
    for (uint64_t key = trf_hash_bytes(variant, sizeof *variant);; key++) {
        uint64_t number = trf_map_get(&programs->numbers, key);
        if (!number ||
            memcmp(&programs->all.items[number - 1]->variant, variant, sizeof *variant) == 0) {
            return key;
        }
    }
}

trf_program *trf_programs_find(const trf_programs *programs, const trf_variant *variant)
{
    uint64_t number = trf_map_get(&programs->numbers, key_of(programs, variant));
    return number ? programs->all.items[number - 1] : NULL;
}

/* There is room. */
static void enter(const trf_allocator *allocator, trf_programs *programs, trf_program *program)
{
    uint64_t key = key_of(programs, &program->variant);
    programs->all.items[programs->all.count++] = program;
    trf_map_set(allocator, &programs->numbers, key, programs->all.count);
}

static void free_program(const trf_allocator *allocator, trf_program *program)
{
    trf_free(allocator, program->uniforms.items);
    trf_free(allocator, program->attributes.items);
    trf_free(allocator, program);
}

static bool has_failed_before(const trf_programs *programs, uint64_t shader)
{
    bool failed = false;
    for (uint32_t i = 0; i < programs->all.count; i++) {
        failed |= !programs->all.items[i]->name && programs->all.items[i]->variant.shader == shader;
    }
    return failed;
}

static bool has_warned_of_maps(const trf_programs *programs, const trf_variant *variant)
{
    bool warned = false;
    for (uint32_t i = 0; i < programs->all.count; i++) {
        const trf_variant *other = &programs->all.items[i]->variant;
        warned |= (other->features & TRF_FEATURE(MAPS_LEFT_OUT)) &&
                  memcmp(other->maps, variant->maps, sizeof other->maps) == 0;
    }
    return warned;
}

static trf_result build(trf_gpu *gpu, const trf_programs *programs,
                        const trf_material_data *material, trf_program *program)
{
    trf_error error;
    trf_result result = trf_link_variant(gpu, &program->variant, material, &program->name, &error);
    if (result == TRF_ERROR_FORMAT) {
        if (!has_failed_before(programs, program->variant.shader)) {
            trf_warn(gpu->ctx, "%s", error.message);
        }
        return TRF_OK;
    }
    if (result != TRF_OK) {
        gpu->ctx->error = error;
        return result;
    }
    connect(&gpu->gl, program);
    if ((program->variant.features & TRF_FEATURE(MAPS_LEFT_OUT)) &&
        !has_warned_of_maps(programs, &program->variant)) {
        trf_warn(gpu->ctx, "material \"%s\": maps are left out: the device has room for %d",
                 material->resource.name ? material->resource.name : "",
                 program->variant.map_count);
    }
    bool has_inputs =
        program->variant.shader || (program->variant.features & TRF_FEATURE(RAW_SHADER));
    return has_inputs ? trf_program_find_inputs(gpu, program, material) : TRF_OK;
}

trf_result trf_programs_use(trf_gpu *gpu, trf_programs *programs, const trf_variant *variant,
                            const trf_material_data *material, trf_program **program)
{
    *program = trf_programs_find(programs, variant);
    if (*program) {
        gpu->gl.UseProgram((*program)->name);
        return TRF_OK;
    }
    const trf_allocator *allocator = &gpu->ctx->allocator;
    bool has_room = TRF_ARRAY_RESERVE(allocator, &programs->all, programs->all.count + 1) &&
                    trf_map_reserve(allocator, &programs->numbers, programs->all.count + 1);
    trf_program *made = has_room ? trf_alloc_zeroed(allocator, 1, sizeof *made) : NULL;
    if (!made) {
        return trf_fail_memory(gpu->ctx);
    }
    made->variant = *variant;
    trf_result result = build(gpu, programs, material, made);
    if (result != TRF_OK) {
        gpu->gl.DeleteProgram(made->name);
        free_program(allocator, made);
        return result;
    }
    enter(allocator, programs, made);
    programs->made_count++;
    *program = made;
    return TRF_OK;
}

void trf_programs_sweep(trf_gpu *gpu, trf_programs *programs)
{
    trf_context *ctx = gpu->ctx;
    if (programs->swept_at == ctx->destroyed_resources) {
        return;
    }
    programs->swept_at = ctx->destroyed_resources;
    uint32_t count = programs->all.count;
    programs->all.count = 0;
    trf_map_clear(&programs->numbers);
    for (uint32_t i = 0; i < count; i++) {
        trf_program *program = programs->all.items[i];
        if (!program->variant.shader ||
            trf_pool_find(&ctx->resource_pool, program->variant.shader)) {
            enter(&ctx->allocator, programs, program);
        } else {
            gpu->gl.DeleteProgram(program->name);
            free_program(&ctx->allocator, program);
        }
    }
}

void trf_programs_delete_all(const trf_gl *gl, const trf_programs *programs)
{
    for (uint32_t i = 0; i < programs->all.count; i++) {
        gl->DeleteProgram(programs->all.items[i]->name);
    }
}

void trf_programs_free(const trf_allocator *allocator, trf_programs *programs)
{
    for (uint32_t i = 0; i < programs->all.count; i++) {
        free_program(allocator, programs->all.items[i]);
    }
    trf_free(allocator, programs->all.items);
    trf_map_free(allocator, &programs->numbers);
}

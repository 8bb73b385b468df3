#include "geometry/generators/generator.h"

#include "geometry/finite.h"

#include <inttypes.h>
#include <math.h>

trf_generator trf_generator_begin(trf_context *ctx, trf_geometry_kind kind, const void *desc,
                                  size_t own_size, void *merged)
{
    return (trf_generator){
        .ctx = ctx,
        .kind = kind,
        .result = trf_read_desc(ctx, desc, own_size, merged),
        .desc = merged,
        .desc_size = own_size,
    };
}

void trf_generator_fail(trf_generator *gen, trf_result code, const char *format, ...)
{
    if (!trf_generator_ok(gen)) {
        return;
    }
    char cause[sizeof gen->ctx->error.message];
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gen->result = trf_fail(gen->ctx, code, "%s: %s", trf_geometry_kind_get_name(gen->kind), cause);
}

bool trf_generator_check_memory(trf_generator *gen, bool allocated)
{
    if (!allocated) {
        trf_generator_fail(gen, TRF_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    return allocated && trf_generator_ok(gen);
}

void trf_generator_check_finite(trf_generator *gen, const char *field, double value)
{
    if (!isfinite(value)) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "%s is %g, but must be finite", field,
                           value);
    }
}

uint32_t trf_generator_check_segments(trf_generator *gen, const char *field, uint32_t count,
                                      uint32_t least)
{
    if (count > TRF_MAX_SEGMENTS) {
        trf_generator_fail(gen, TRF_ERROR_LIMIT, "%s is %u, past the limit of %u", field, count,
                           TRF_MAX_SEGMENTS);
        return least;
    }
    return TRF_MAX(count, least);
}

void trf_generator_check_points(trf_generator *gen, const char *field, const void *points,
                                uint32_t count, uint32_t components, uint32_t least)
{
    if (count < least) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "too few %s: %u, but it needs %u",
                           field, count, least);
    } else if (count > TRF_MAX_SEGMENTS) {
        trf_generator_fail(gen, TRF_ERROR_LIMIT, "%u %s, past the limit of %u", count, field,
                           TRF_MAX_SEGMENTS);
    } else if (count && !points) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "%s is NULL", field);
        return;
    }
    const float *values = points;
    for (uint32_t i = 0; trf_generator_ok(gen) && i < count * components; i++) {
        if (!isfinite(values[i])) {
            trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT,
                               "%s[%u] holds %g, but must be finite", field, i / components,
                               values[i]);
        }
    }
}

bool trf_generator_check_size(trf_generator *gen, uint64_t vertex_count)
{
    if (vertex_count > TRF_MAX_GENERATED_VERTICES) {
        trf_generator_fail(gen, TRF_ERROR_LIMIT,
                           "it would have %" PRIu64 " vertices, past the limit of %u", vertex_count,
                           TRF_MAX_GENERATED_VERTICES);
    }
    return trf_generator_ok(gen);
}

static void *add_attribute(trf_generator *gen, const char *name, uint32_t components)
{
    float *values = trf_generator_ok(gen)
                        ? trf_geometry_new_attribute(gen->ctx, gen->data, name, components)
                        : NULL;
    trf_generator_check_memory(gen, values != NULL);
    return values;
}

bool trf_generator_allocate_lines(trf_generator *gen, uint64_t vertex_count)
{
    if (!trf_generator_check_size(gen, vertex_count)) {
        return false;
    }
    gen->data = trf_geometry_new(gen->ctx, (uint32_t)vertex_count);
    gen->recipe = trf_recipe_create(gen->ctx, gen->kind, gen->desc, gen->desc_size);
    trf_generator_check_memory(gen, gen->data && gen->recipe);
    gen->positions = add_attribute(gen, TRF_ATTRIBUTE_POSITION, 3);
    return trf_generator_ok(gen);
}

bool trf_generator_allocate(trf_generator *gen, uint64_t vertex_count, uint64_t index_count)
{
    if (trf_generator_check_size(gen, vertex_count) && index_count > TRF_MAX_INDICES) {
        trf_generator_fail(gen, TRF_ERROR_LIMIT,
                           "it would have %" PRIu64 " indices, past the limit of %u", index_count,
                           TRF_MAX_INDICES);
    }
    trf_generator_allocate_lines(gen, vertex_count);
    gen->normals = add_attribute(gen, TRF_ATTRIBUTE_NORMAL, 3);
    gen->uvs = add_attribute(gen, TRF_ATTRIBUTE_UV, 2);
    if (trf_generator_ok(gen) && index_count) {
        gen->indices = trf_geometry_new_indices(gen->ctx, gen->data, (uint32_t)index_count);
        gen->next_index = gen->indices;
        trf_generator_check_memory(gen, gen->indices != NULL);
    }
    return trf_generator_ok(gen);
}

void *trf_generator_scratch(trf_generator *gen, size_t count, size_t item_size)
{
    if (!trf_generator_ok(gen)) {
        return NULL;
    }
    const trf_allocator *allocator = &gen->ctx->allocator;
    void *block = trf_alloc(allocator, count, item_size);
    if (!trf_generator_check_memory(gen,
                                    block && TRF_ARRAY_PUSH(allocator, &gen->scratch, block))) {
        trf_free(allocator, block);
        return NULL;
    }
    return block;
}

static size_t offset_of(const trf_generator *gen, const void *field)
{
    return (size_t)((const char *)field - (const char *)gen->desc);
}

void trf_generator_keep_array(trf_generator *gen, const void *field, size_t count, size_t item_size)
{
    if (trf_generator_ok(gen)) {
        trf_generator_check_memory(
            gen,
            trf_recipe_keep_array(gen->ctx, gen->recipe, offset_of(gen, field), count, item_size));
    }
}

void trf_generator_keep_handle(trf_generator *gen, const void *field)
{
    if (trf_generator_ok(gen)) {
        trf_generator_check_memory(
            gen, trf_recipe_keep_handle(gen->ctx, gen->recipe, offset_of(gen, field)));
    }
}

void trf_generator_keep_handles(trf_generator *gen, const void *field, uint32_t count)
{
    if (trf_generator_ok(gen)) {
        trf_generator_check_memory(
            gen, trf_recipe_keep_handles(gen->ctx, gen->recipe, offset_of(gen, field), count));
    }
}

void trf_generator_add_group(trf_generator *gen, trf_group group)
{
    if (trf_generator_ok(gen)) {
        trf_generator_check_memory(gen,
                                   TRF_ARRAY_PUSH(&gen->ctx->allocator, &gen->data->groups, group));
    }
}

void trf_generator_end_group(trf_generator *gen, uint32_t material_index)
{
    uint32_t count = gen->data->groups.count;
    trf_group last = count ? gen->data->groups.items[count - 1] : (trf_group){0};
    uint32_t first = last.first + last.count;
    uint32_t end = (uint32_t)(gen->next_index - gen->indices);
    trf_generator_add_group(gen, (trf_group){first, end - first, material_index});
}

void trf_generator_add_grid(trf_generator *gen, uint32_t first, uint32_t rows, uint32_t columns,
                            trf_grid_cut cut)
{
    // Steps from a cell's top left corner.
    const uint32_t right = 1, down = columns + 1, across = down + right;
    const uint32_t cuts[][6] = {
        [TRF_GRID_RISING] = {0, down, right, down, across, right},
        [TRF_GRID_RISING_LATHE] = {0, down, right, across, right, down},
        [TRF_GRID_BACK_RISING] = {0, right, down, right, across, down},
        [TRF_GRID_BACK_FALLING] = {down, 0, across, 0, right, across},
    };
    uint32_t *indices = gen->next_index;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            for (int i = 0; i < 6; i++) {
                *indices++ = first + row * down + column + cuts[cut][i];
            }
        }
    }
    gen->next_index = indices;
}

static void check_overflow(trf_generator *gen, const void *values, uint32_t components)
{
    if (trf_generator_ok(gen) && values &&
        !trf_floats_are_finite(values, (size_t)gen->data->vertex_count * components)) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "it is too large for floats to hold");
    }
}

trf_result trf_generator_finish(trf_generator *gen, trf_geometry *out_geometry)
{
    trf_context *ctx = gen->ctx;
    check_overflow(gen, gen->positions, 3);
    check_overflow(gen, gen->uvs, 2);
    if (!out_geometry) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "out_geometry is NULL");
    }
    trf_geometry geometry = {trf_resource_id(gen->data)};
    if (trf_generator_ok(gen)) {
        trf_recipe_attach(ctx, gen->recipe, gen->data);
    } else {
        trf_resource_drop(ctx, gen->recipe);
        trf_geometry_release(ctx, geometry);
        geometry.id = 0;
    }
    if (gen->scratch.items) {
        for (uint32_t i = 0; i < gen->scratch.count; i++) {
            trf_free(&ctx->allocator, gen->scratch.items[i]);
        }
        trf_free(&ctx->allocator, gen->scratch.items);
    }
    if (out_geometry) {
        *out_geometry = geometry;
    }
    return gen->result;
}

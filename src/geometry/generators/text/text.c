#include <trefoil/geometry/text.h>

#include "curve/font.h"
#include "geometry/generators/text/stamp.h"

#include <string.h>

static const trf_text_desc defaults = {
    .size = 100,
    .line_spacing = 1,
    .curve_segments = 12,
    .kerning = true,
    .depth = 50,
    .steps = 1,
    .bevel_thickness = 10,
    .bevel_size = 8,
    .bevel_segments = 3,
};

typedef struct typesetter {
    trf_generator *gen;
    const trf_text_desc *desc;
    const trf_font_desc *font;
    double scale;
    uint32_t curve_segments;
    trf_sweep sweep;

    trf_text_layout layout;
    trf_imprint *imprints; /* one for each of those; scratch */
    TRF_ARRAY(trf_stamp) stamps;
    trf_map stamp_numbers; /* by glyph, from 1 */
    uint64_t cap_count, wall_count, index_count;
} typesetter;

void trf_text_desc_init(trf_text_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

static void check_text(typesetter *t)
{
    trf_generator *gen = t->gen;
    const trf_text_desc *desc = t->desc;
    TRF_CHECK_FINITE(gen, desc, size);
    TRF_CHECK_FINITE(gen, desc, line_spacing);
    t->curve_segments = TRF_CHECK_SEGMENTS(gen, desc, curve_segments, 1);
    t->font = trf_font_find(gen->ctx, desc->font);
    if (!t->font) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_HANDLE, "the font is null or destroyed");
    } else if (!desc->text) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "text is NULL");
    } else if (strnlen(desc->text, TRF_MAX_TEXT_BYTES + 1) > TRF_MAX_TEXT_BYTES) {
        trf_generator_fail(gen, TRF_ERROR_LIMIT, "text is longer than the limit of %u bytes",
                           TRF_MAX_TEXT_BYTES);
    } else if ((unsigned)desc->align > TRF_TEXT_ALIGN_RIGHT) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "align is %d, which is no alignment",
                           (int)desc->align);
    } else {
        t->scale = (double)desc->size / t->font->units_per_em;
    }
}

static bool begin_sweep(typesetter *t)
{
    const trf_text_desc *text = t->desc;
    trf_extrude_desc extrude = {
        .steps = text->steps,
        .depth = text->depth,
        .bevel_enabled = text->bevel_enabled,
        .bevel_thickness = text->bevel_thickness,
        .bevel_size = text->bevel_size,
        .bevel_offset = text->bevel_offset,
        .bevel_segments = text->bevel_segments,
    };
    return trf_sweep_begin(t->gen, &extrude, &t->sweep);
}

static void lay_out(typesetter *t)
{
    trf_context *ctx = t->gen->ctx;
    trf_layout_options options = {t->desc->kerning, t->desc->align / 2.0, TRF_MAX_TEXT_BYTES};
    trf_result result = trf_font_lay_out_text(ctx, t->font, t->desc->text, options, &t->layout);
    if (result != TRF_OK) {
        trf_error cause = ctx->error;
        trf_generator_fail(t->gen, result, "%s", cause.message);
        memcpy(ctx->error.place, cause.place, sizeof cause.place);
    }
    t->imprints = trf_generator_scratch(t->gen, t->layout.glyphs.count, sizeof *t->imprints);
}

static void measure_stamp(typesetter *t, uint32_t glyph, trf_stamp *stamp)
{
    trf_generator *gen = t->gen;
    trf_result result = trf_font_build_glyph(gen->ctx, t->font, glyph, t->scale, t->curve_segments,
                                             &stamp->profile.region);
    if (result != TRF_OK) {
        trf_generator_fail(gen, result, "glyph %u: %s", glyph, gen->ctx->error.message);
    } else if (t->desc->flat) {
        stamp->cap_count = stamp->profile.region.corners.count;
    } else if (trf_sweep_prepare(gen, &t->sweep, &stamp->profile)) {
        stamp->cap_count = trf_sweep_cap_vertex_count(&stamp->profile);
        stamp->wall_count = (uint32_t)trf_sweep_wall_vertex_count(&t->sweep, &stamp->profile);
    }
}

/* NULL on failure. */
static const trf_stamp *find_stamp(typesetter *t, uint32_t glyph)
{
    const trf_allocator *allocator = &t->gen->ctx->allocator;
    uint64_t number = trf_map_get(&t->stamp_numbers, glyph);
    if (!number) {
        number = t->stamps.count + 1;
        if (!TRF_ARRAY_PUSH(allocator, &t->stamps, (trf_stamp){0}) ||
            !trf_map_set(allocator, &t->stamp_numbers, glyph, number)) {
            trf_generator_check_memory(t->gen, false);
            return NULL;
        }
        measure_stamp(t, glyph, &t->stamps.items[number - 1]);
    }
    return trf_generator_ok(t->gen) ? &t->stamps.items[number - 1] : NULL;
}

/* Finds each glyph its stamp, its place in the text and its place in the arrays. */
static void plan_imprints(typesetter *t)
{
    double line_height = (double)t->font->line_height * t->desc->line_spacing;
    for (uint32_t i = 0; i < t->layout.glyphs.count; i++) {
        trf_placed_glyph placed = t->layout.glyphs.items[i];
        const trf_stamp *stamp = find_stamp(t, placed.glyph);
        if (!stamp) {
            return;
        }
        t->imprints[i] = (trf_imprint){
            .stamp = (uint32_t)(stamp - t->stamps.items),
            .origin = {(float)(placed.x * t->scale),
                       (float)((placed.y - placed.line * line_height) * t->scale)},
            .first_cap = (uint32_t)t->cap_count,
            .first_wall = (uint32_t)t->wall_count,
        };
        t->cap_count += stamp->cap_count;
        t->wall_count += stamp->wall_count;
        t->index_count += t->desc->flat ? stamp->profile.region.indices.count : 0;
        if (t->cap_count + t->wall_count > TRF_MAX_GENERATED_VERTICES) {
            trf_generator_fail(t->gen, TRF_ERROR_LIMIT,
                               "it passes the limit of %u vertices at glyph %u of %u; split it, or "
                               "use fewer curve or bevel segments",
                               TRF_MAX_GENERATED_VERTICES, i + 1, t->layout.glyphs.count);
            return;
        }
    }
}

static void print(typesetter *t)
{
    trf_generator *gen = t->gen;
    if (t->desc->flat) {
        for (uint32_t i = 0; i < t->layout.glyphs.count; i++) {
            const trf_imprint *imprint = &t->imprints[i];
            trf_profile_add_flat(gen, &t->stamps.items[imprint->stamp].profile, imprint->origin);
        }
        return;
    }
    for (uint32_t i = 0; i < t->stamps.count; i++) {
        trf_stamp_cut(gen, &t->sweep, &t->stamps.items[i]);
    }
    uint32_t first_wall = (uint32_t)t->cap_count;
    trf_generator_add_group(gen, (trf_group){0, first_wall, 0});
    trf_generator_add_group(gen, (trf_group){first_wall, (uint32_t)t->wall_count, 1});
    if (trf_generator_ok(gen)) {
        trf_stamps_print(gen, t->stamps.items, t->imprints, t->layout.glyphs.count, first_wall);
    }
}

static void typeset(typesetter *t)
{
    trf_generator *gen = t->gen;
    lay_out(t);
    if (t->imprints) {
        plan_imprints(t);
    }
    if (t->imprints && trf_generator_allocate(gen, t->cap_count + t->wall_count, t->index_count)) {
        trf_generator_keep_array(gen, &t->desc->text, strlen(t->desc->text) + 1, 1);
        trf_generator_keep_handle(gen, &t->desc->font);
        print(t);
    }
    for (uint32_t i = 0; i < t->stamps.count; i++) {
        trf_profile_free(gen->ctx, &t->stamps.items[i].profile);
    }
    trf_free(&gen->ctx->allocator, t->stamps.items);
    trf_text_layout_free(t->gen->ctx, &t->layout);
    trf_map_free(&gen->ctx->allocator, &t->stamp_numbers);
}

trf_result trf_geometry_create_text(trf_context *ctx, const trf_text_desc *desc,
                                    trf_geometry *out_geometry)
{
    trf_text_desc text = trf_text_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_TEXT, desc, sizeof text, &text);
    typesetter t = {.gen = &gen, .desc = &text};
    check_text(&t);
    if (begin_sweep(&t) && t.font && text.text) {
        typeset(&t);
    }
    return trf_generator_finish(&gen, out_geometry);
}

#include "support/curves.h"

enum {
    MOST_POINTS = 8,
    MOST_PARTS = 3
};

static void read_ellipse(oracle *record, trf_curve_desc *desc)
{
    desc->radii = oracle_read(record, trf_vec2);
    desc->start_angle = oracle_float(record);
    desc->end_angle = oracle_float(record);
    desc->clockwise = oracle_int(record);
    desc->rotation = oracle_float(record);
}

static trf_curve create(trf_context *ctx, const trf_curve_desc *desc)
{
    trf_curve curve;
    assert_ok(trf_curve_create(ctx, desc, &curve));
    for (uint32_t i = 0; i < desc->part_count; i++) {
        trf_curve_release(ctx, desc->parts[i]);
    }
    return curve;
}

trf_curve curve_read(trf_context *ctx, oracle *record)
{
    trf_vec3 points[MOST_POINTS];
    trf_curve parts[MOST_PARTS];
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = (trf_curve_kind)oracle_int(record);
    desc.arc_length_divisions = (uint32_t)oracle_int(record);
    desc.point_count = (uint32_t)oracle_int(record);
    assert_in_range(desc.point_count, 0, MOST_POINTS);
    desc.points = oracle_floats(record, points, 3 * desc.point_count);
    if (desc.kind == TRF_CURVE_CATMULL_ROM) {
        desc.closed = oracle_int(record);
        desc.catmull_rom_type = (trf_catmull_rom_type)oracle_int(record);
        desc.tension = oracle_float(record);
    } else if (desc.kind == TRF_CURVE_ELLIPSE) {
        read_ellipse(record, &desc);
    } else if (desc.kind == TRF_CURVE_CHAIN) {
        assert_int_equal(oracle_int(record), MOST_PARTS);
        for (desc.parts = parts; desc.part_count < MOST_PARTS; desc.part_count++) {
            parts[desc.part_count] = curve_read(ctx, record);
        }
    }
    return create(ctx, &desc);
}

static float small_number(rng *random)
{
    return (float)rng_below(random, 3) - 1;
}

static trf_curve awkward_piece(trf_context *ctx, rng *random)
{
    static const uint32_t fixed_counts[TRF_CURVE_ELLIPSE + 1] = {
        [TRF_CURVE_LINE] = 2,
        [TRF_CURVE_QUADRATIC_BEZIER] = 3,
        [TRF_CURVE_CUBIC_BEZIER] = 4,
        [TRF_CURVE_ELLIPSE] = 1,
    };
    trf_vec3 points[MOST_POINTS] = {0};
    uint32_t dimensions = 1 + rng_below(random, 3);
    for (uint32_t i = 0; i < MOST_POINTS; i++) {
        points[i].x = small_number(random);
        points[i].y = dimensions > 1 ? small_number(random) : 0;
        points[i].z = dimensions > 2 ? small_number(random) : 0;
    }
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = (trf_curve_kind)rng_below(random, COUNT_OF(fixed_counts));
    desc.point_count = fixed_counts[desc.kind] ? fixed_counts[desc.kind] : 2 + rng_below(random, 7);
    desc.points = points;
    desc.closed = rng_below(random, 2);
    desc.catmull_rom_type = (trf_catmull_rom_type)rng_below(random, 3);
    desc.tension = small_number(random);
    desc.radii.x = small_number(random);
    desc.start_angle = small_number(random) * TRF_PI;
    return create(ctx, &desc);
}

trf_curve curve_awkward(trf_context *ctx, rng *random)
{
    if (rng_below(random, 4) > 0) {
        return awkward_piece(ctx, random);
    }
    trf_curve parts[MOST_PARTS];
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = TRF_CURVE_CHAIN;
    for (desc.parts = parts; desc.part_count < MOST_PARTS; desc.part_count++) {
        parts[desc.part_count] = awkward_piece(ctx, random);
    }
    return create(ctx, &desc);
}

void assert_frame_is_sound(trf_curve_frame frame)
{
    trf_vec3 binormal = trf_vec3_cross(frame.tangent, frame.normal);
    assert_true(trf_vec3_is_finite(frame.position));
    assert_near(trf_vec3_length(frame.tangent), 1, 1e-6);
    assert_near(trf_vec3_length(frame.normal), 1, 1e-6);
    assert_near(trf_vec3_dot(frame.tangent, frame.normal), 0, 1e-6);
    assert_xyz_near(frame.binormal, binormal.x, binormal.y, binormal.z, 1e-6);
}

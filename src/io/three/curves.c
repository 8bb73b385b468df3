/* Curves, and the CurvePath, Path and Shape that chain them. */
#include "io/three/fields.h"
#include "io/three/tables.h"
#include "io/three/three.h"

#include <string.h>

typedef struct curve_type {
    const char *name;
    trf_curve_kind kind;
    const char *point_keys[4]; /* of those whose points are not in an array */
} curve_type;

static const curve_type curve_types[] = {
    {"LineCurve", TRF_CURVE_LINE, {"v1", "v2"}},
    {"LineCurve3", TRF_CURVE_LINE, {"v1", "v2"}},
    {"QuadraticBezierCurve", TRF_CURVE_QUADRATIC_BEZIER, {"v0", "v1", "v2"}},
    {"QuadraticBezierCurve3", TRF_CURVE_QUADRATIC_BEZIER, {"v0", "v1", "v2"}},
    {"CubicBezierCurve", TRF_CURVE_CUBIC_BEZIER, {"v0", "v1", "v2", "v3"}},
    {"CubicBezierCurve3", TRF_CURVE_CUBIC_BEZIER, {"v0", "v1", "v2", "v3"}},
    {"SplineCurve", TRF_CURVE_SPLINE, {0}},
    {"CatmullRomCurve3", TRF_CURVE_CATMULL_ROM, {0}},
    {"Polyline", TRF_CURVE_POLYLINE, {0}}, // Trefoil's own, as are "autoDivisions" and "aZ"
    {"EllipseCurve", TRF_CURVE_ELLIPSE, {0}},
    {"ArcCurve", TRF_CURVE_ELLIPSE, {0}},
    {"CurvePath", TRF_CURVE_CHAIN, {0}},
    {"Path", TRF_CURVE_CHAIN, {0}},
    {"Shape", TRF_CURVE_CHAIN, {0}},
};

static const curve_type *read_type(trf_json json)
{
    const char *name = trf_json_string(trf_json_require(json, "type"), NULL, "");
    for (size_t i = 0; i < TRF_COUNT_OF(curve_types); i++) {
        if (strcmp(name, curve_types[i].name) == 0) {
            return &curve_types[i];
        }
    }
    trf_json_fail(json, TRF_ERROR_UNSUPPORTED,
                  "a curve of type \"%s\" is a program's own, and the file lacks its points", name);
    return NULL;
}

static trf_result create(trf_three *three, const trf_curve_desc *desc, trf_curve *out_curve)
{
    // The table of lengths can be far larger than the text that asks for it.
    uint32_t divisions = TRF_MIN(desc->arc_length_divisions, TRF_MAX_CURVE_DIVISIONS);
    TRF_TRY(trf_reader_count_decoded(three->reader, divisions, sizeof(double)));
    return trf_curve_create(three->ctx, desc, out_curve);
}

static trf_result read_chain(trf_three *three, trf_json json, trf_curve_desc desc,
                             trf_curve *out_curve)
{
    trf_json array = trf_json_array(json, "curves");
    trf_curve *parts = trf_alloc(&three->ctx->allocator, trf_json_count(array), sizeof *parts);
    if (!parts) {
        return trf_reader_fail_memory(three->reader);
    }
    desc.parts = parts;
    desc.part_count = trf_json_count(array);
    for (uint32_t i = 0; i < desc.part_count; i++) {
        parts[i] = trf_three_read_curve(three, trf_json_at(array, i));
    }
    trf_result result = create(three, &desc, out_curve);
    for (uint32_t i = 0; i < desc.part_count; i++) {
        trf_curve_release(three->ctx, parts[i]);
    }
    trf_free(&three->ctx->allocator, parts);
    return result;
}

static trf_result read_spline(trf_three *three, trf_json json, trf_curve_desc desc,
                              trf_curve *out_curve)
{
    desc.catmull_rom_type = trf_three_constant(trf_json_get(json, "curveType"),
                                               trf_three_curve_spacings, 0, desc.catmull_rom_type);
    trf_json array = trf_json_array(json, "points");
    trf_vec3 *points = trf_alloc(&three->ctx->allocator, trf_json_count(array), sizeof *points);
    if (!points) {
        return trf_reader_fail_memory(three->reader);
    }
    desc.points = points;
    desc.point_count = trf_json_count(array);
    for (uint32_t i = 0; i < desc.point_count; i++) {
        points[i] = trf_three_point(trf_json_at(array, i));
    }
    trf_result result = create(three, &desc, out_curve);
    trf_free(&three->ctx->allocator, points);
    return result;
}

static trf_result read_typed(trf_three *three, trf_json json, const curve_type *type,
                             trf_curve *out_curve)
{
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = type->kind;
    trf_three_read_fields(json, trf_three_curve_fields, &desc);
    desc.arc_length_divisions =
        trf_three_flag(json, "autoDivisions", false) ? 0 : desc.arc_length_divisions;
    if (type->kind == TRF_CURVE_CHAIN) {
        return read_chain(three, json, desc, out_curve);
    }
    if (type->kind == TRF_CURVE_SPLINE || type->kind == TRF_CURVE_CATMULL_ROM ||
        type->kind == TRF_CURVE_POLYLINE) {
        return read_spline(three, json, desc, out_curve);
    }
    trf_vec3 points[TRF_COUNT_OF(type->point_keys)];
    desc.points = points;
    if (type->kind == TRF_CURVE_ELLIPSE) {
        points[desc.point_count++] =
            (trf_vec3){trf_json_float(json, "aX", 0), trf_json_float(json, "aY", 0),
                       trf_json_float(json, "aZ", 0)};
    }
    for (size_t i = 0; i < TRF_COUNT_OF(points) && type->point_keys[i]; i++) {
        points[desc.point_count++] = trf_three_point(trf_json_require(json, type->point_keys[i]));
    }
    return create(three, &desc, out_curve);
}

trf_curve trf_three_read_curve(trf_three *three, trf_json json)
{
    trf_curve curve = {0};
    if (trf_three_descend(three, json)) {
        const curve_type *type = read_type(json);
        if (type) {
            trf_json_check(json, read_typed(three, json, type, &curve));
        }
        three->nesting--;
    }
    return curve;
}

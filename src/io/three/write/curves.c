/* The curves and shapes that generators were given. */
#include "io/three/write/writer.h"

/* As three.js has each kind in a shape and as a path; it has no polyline. */
static const struct {
    const char *flat;
    const char *solid;
    const char *first_key; /* of its points, if they are not in an array */
} types[] = {
    [TRF_CURVE_CATMULL_ROM] = {NULL, "CatmullRomCurve3", NULL},
    [TRF_CURVE_LINE] = {"LineCurve", "LineCurve3", "v1"},
    [TRF_CURVE_QUADRATIC_BEZIER] = {"QuadraticBezierCurve", "QuadraticBezierCurve3", "v0"},
    [TRF_CURVE_CUBIC_BEZIER] = {"CubicBezierCurve", "CubicBezierCurve3", "v0"},
    [TRF_CURVE_SPLINE] = {"SplineCurve", NULL, NULL},
    [TRF_CURVE_ELLIPSE] = {"EllipseCurve", NULL, NULL},
    [TRF_CURVE_CHAIN] = {"Path", NULL, NULL},
};

static trf_curve_desc desc_of(const trf_context *ctx, trf_curve curve)
{
    trf_curve_desc desc = trf_curve_desc_default();
    trf_curve_get_desc(ctx, curve, &desc);
    return desc;
}

static three_builder curve_builder(const trf_context *ctx, trf_curve curve, bool flat)
{
    trf_curve_desc desc = desc_of(ctx, curve);
    bool is_threes = flat ? desc.kind == TRF_CURVE_CHAIN : types[desc.kind].solid != NULL;
    for (uint32_t i = 0; trf_curve_get_part_desc(ctx, curve, i, &desc) == TRF_OK; i++) {
        if (desc.kind == TRF_CURVE_FUNCTION) {
            return THREE_BUILT_BY_NONE;
        }
        is_threes &= !flat || types[desc.kind].flat;
    }
    return is_threes ? THREE_BUILT_BY_BOTH : THREE_BUILT_BY_TREFOIL;
}

three_builder trf_three_find_path_builder(const trf_context *ctx, trf_curve path)
{
    return path.id ? curve_builder(ctx, path, false) : THREE_BUILT_BY_TREFOIL;
}

three_builder trf_three_find_shape_builder(const trf_context *ctx, trf_shape shape)
{
    three_builder builder = curve_builder(ctx, trf_shape_get_outline(ctx, shape), true);
    for (uint32_t i = 0; i < trf_shape_get_hole_count(ctx, shape); i++) {
        three_builder each = curve_builder(ctx, trf_shape_get_hole(ctx, shape, i), true);
        builder = TRF_MIN(builder, each);
    }
    return builder;
}

static void emit_points(trf_emit *json, const trf_curve_desc *desc)
{
    const char *first_key = types[desc->kind].first_key;
    if (desc->kind == TRF_CURVE_ELLIPSE) {
        trf_emit_float(json, "aX", desc->points[0].x);
        trf_emit_float(json, "aY", desc->points[0].y);
        trf_emit_float_unless(json, "aZ", desc->points[0].z, 0);
    } else if (first_key) {
        for (uint32_t i = 0; i < desc->point_count; i++) {
            char key[] = {'v', (char)(first_key[1] + (int)i), '\0'};
            trf_emit_floats(json, key, &desc->points[i], 3);
        }
    } else {
        trf_emit_array(json, "points");
        for (uint32_t i = 0; i < desc->point_count; i++) {
            trf_emit_floats(json, NULL, &desc->points[i], 3);
        }
        trf_emit_end_array(json);
    }
}

/* three.js's fromJSON() has no defaults, so a kind gets every field that it reads. */
static void emit_settings(trf_emit *json, const trf_curve_desc *desc, bool flat)
{
    const uint32_t usual_divisions = 200;
    const char *type = flat || !types[desc->kind].solid ? types[desc->kind].flat : NULL;
    type = type ? type : types[desc->kind].solid;
    trf_emit_string(json, "type", type ? type : "Polyline");
    trf_curve_desc shown = *desc;
    trf_curve_desc defaults = trf_curve_desc_default();
    shown.arc_length_divisions =
        desc->arc_length_divisions ? desc->arc_length_divisions : usual_divisions;
    bool is_straight_or_bezier = types[desc->kind].first_key != NULL;
    trf_three_emit_fields(json, trf_three_curve_fields, &shown,
                          is_straight_or_bezier ? &defaults : NULL);
    if (desc->arc_length_divisions == 0) {
        trf_emit_bool(json, "autoDivisions", true);
    }
    if (desc->kind == TRF_CURVE_CATMULL_ROM) {
        trf_emit_string(json, "curveType", trf_three_curve_spacings[desc->catmull_rom_type]);
    }
}

static void emit_curve(const trf_context *ctx, trf_emit *json, trf_curve curve, bool flat)
{
    trf_curve_desc desc = desc_of(ctx, curve);
    emit_settings(json, &desc, flat);
    if (desc.kind != TRF_CURVE_CHAIN) {
        emit_points(json, &desc);
        return;
    }
    trf_emit_floats(json, "currentPoint",
                    desc.point_count ? &desc.points[desc.point_count - 1] : &(trf_vec3){0}, 2);
    trf_emit_array(json, "curves");
    for (uint32_t i = 0; trf_curve_get_part_desc(ctx, curve, i, &desc) == TRF_OK; i++) {
        trf_emit_object(json, NULL);
        emit_settings(json, &desc, flat);
        emit_points(json, &desc);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

void trf_three_emit_path(three_writer *three, trf_emit *json, const char *key, trf_curve path)
{
    trf_emit_object(json, key);
    emit_curve(three->ctx, json, path, false);
    trf_emit_end_object(json);
}

static void emit_outlines(const trf_context *ctx, trf_emit *json, trf_shape shape)
{
    emit_curve(ctx, json, trf_shape_get_outline(ctx, shape), true);
    trf_emit_array(json, "holes");
    for (uint32_t i = 0; i < trf_shape_get_hole_count(ctx, shape); i++) {
        trf_emit_object(json, NULL);
        emit_curve(ctx, json, trf_shape_get_hole(ctx, shape, i), true);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

void trf_three_emit_shape(three_writer *three, trf_emit *json, trf_shape shape, bool in_place)
{
    if (in_place) {
        trf_emit_object(json, NULL);
        emit_outlines(three->ctx, json, shape);
        trf_emit_end_object(json);
        return;
    }
    uint32_t number;
    trf_emit *entry = trf_three_begin_entry(three, TRF_THREE_SHAPES, &shape, sizeof shape, &number);
    if (entry) {
        emit_outlines(three->ctx, entry, shape);
        trf_catalog_end(&three->catalogs[TRF_THREE_SHAPES]);
    }
    trf_three_emit_uuid(json, NULL, TRF_THREE_SHAPES, number);
}

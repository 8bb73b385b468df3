/* The generators that take curves and shapes. */
#include "io/three/fields.h"
#include "io/three/generators.h"
#include "io/three/own.h"

#include <trefoil/geometry.h>

/* Trefoil's own: the generator was given no path or shapes, and made its default. */
static bool has_default_form(trf_json json)
{
    return trf_three_flag(json, "defaultForm", false);
}

trf_result trf_three_read_tube(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_tube_desc desc = trf_tube_desc_default();
    trf_three_read_fields(json, trf_three_generators[TRF_GEOMETRY_TUBE].fields(), &desc);
    trf_three_read_fields(json, trf_three_own_tube_fields, &desc);
    desc.section =
        trf_three_read_floats(three, trf_json_get(json, "section"), 2, &desc.section_count);
    desc.scales = trf_three_read_floats(three, trf_json_get(json, "scales"), 1, &desc.scale_count);
    desc.rolls = trf_three_read_floats(three, trf_json_get(json, "rolls"), 1, &desc.roll_count);
    if (!has_default_form(json)) {
        desc.path = trf_three_read_curve(three, trf_json_require(json, "path"));
    }
    TRF_TRY(trf_reader_status(three->reader));
    return trf_geometry_create_tube(three->ctx, &desc, out_geometry);
}

static uint64_t build_shape(trf_three *three, trf_json json)
{
    trf_curve outline = trf_three_read_curve(three, json);
    trf_json array = trf_json_array(json, "holes");
    uint32_t count = trf_json_count(array);
    trf_curve *holes = trf_reader_alloc(three->reader, count, sizeof *holes);
    for (uint32_t i = 0; holes && i < count; i++) {
        holes[i] = trf_three_read_curve(three, trf_json_at(array, i));
    }
    trf_shape shape = {0};
    if (trf_three_ok(three)) {
        trf_json_check(json, trf_shape_create(three->ctx, outline, count, holes, &shape));
    }
    return shape.id;
}

static const trf_shape *read_shapes(trf_three *three, trf_json json, uint32_t *out_count)
{
    if (has_default_form(json)) {
        return NULL;
    }
    trf_json uuids = trf_json_array(trf_json_require(json, "shapes"), NULL);
    *out_count = trf_json_count(uuids);
    trf_shape *shapes = trf_reader_alloc(three->reader, *out_count, sizeof *shapes);
    for (uint32_t i = 0; i < *out_count && trf_three_ok(three); i++) {
        trf_json uuid = trf_json_at(uuids, i);
        shapes[i].id = trf_json_type_of(uuid) == TRF_JSON_OBJECT
                           ? build_shape(three, uuid)
                           : trf_three_resolve(three, TRF_THREE_SHAPES, uuid, build_shape);
        if (!shapes[i].id) {
            trf_json_fail(uuids, TRF_ERROR_FORMAT, "\"%s\" is not among the shapes",
                          trf_json_string(uuid, NULL, ""));
        }
    }
    return shapes;
}

/* Given no shapes, the generators would make their default one. */
static trf_result create_empty(trf_three *three, trf_geometry *out_geometry)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    return trf_geometry_create(three->ctx, &desc, out_geometry);
}

trf_result trf_three_read_shape(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_shape_desc desc = trf_shape_desc_default();
    trf_three_read_fields(json, trf_three_generators[TRF_GEOMETRY_SHAPE].fields(), &desc);
    desc.shapes = read_shapes(three, json, &desc.shape_count);
    TRF_TRY(trf_reader_status(three->reader));
    return desc.shape_count > 0 || has_default_form(json)
               ? trf_geometry_create_shape(three->ctx, &desc, out_geometry)
               : create_empty(three, out_geometry);
}

trf_result trf_three_read_extrude(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_json options = trf_json_object(json, "options");
    trf_extrude_desc desc = trf_extrude_desc_default();
    trf_three_read_fields(options, trf_three_generators[TRF_GEOMETRY_EXTRUDE].fields(), &desc);
    // In three.js the default size follows the thickness.
    desc.bevel_size = trf_json_float(options, "bevelSize", desc.bevel_thickness - 0.1f);
    desc.path = trf_three_read_curve(three, trf_json_get(options, "extrudePath"));
    desc.shapes = read_shapes(three, json, &desc.shape_count);
    TRF_TRY(trf_reader_status(three->reader));
    return desc.shape_count > 0 || has_default_form(json)
               ? trf_geometry_create_extrude(three->ctx, &desc, out_geometry)
               : create_empty(three, out_geometry);
}

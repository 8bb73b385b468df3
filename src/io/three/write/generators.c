/* The parameters of generators. */
#include "io/three/generators.h"
#include "geometry/generators/recipe.h"
#include "io/three/write/writer.h"

#include <trefoil/geometry.h>

#include <stdio.h>
#include <string.h>

static three_builder shapes_builder(const trf_context *ctx, uint32_t count, const trf_shape *shapes)
{
    three_builder builder = count > 0 ? THREE_BUILT_BY_BOTH : THREE_BUILT_BY_TREFOIL;
    for (uint32_t i = 0; i < count; i++) {
        three_builder each = trf_three_find_shape_builder(ctx, shapes[i]);
        builder = TRF_MIN(builder, each);
    }
    return builder;
}

static three_builder tube_builder(const trf_context *ctx, const trf_tube_desc *tube)
{
    trf_tube_desc plain = trf_tube_desc_default();
    bool is_plain = !tube->capped && tube->corners == plain.corners &&
                    tube->crease_angle == plain.crease_angle &&
                    tube->section_count + tube->scale_count + tube->roll_count == 0;
    three_builder builder = trf_three_find_path_builder(ctx, tube->path);
    return is_plain ? builder : TRF_MIN(builder, THREE_BUILT_BY_TREFOIL);
}

static three_builder extrude_builder(const trf_context *ctx, const trf_extrude_desc *extrude)
{
    three_builder shapes = shapes_builder(ctx, extrude->shape_count, extrude->shapes);
    three_builder path =
        extrude->path.id ? trf_three_find_path_builder(ctx, extrude->path) : shapes;
    return TRF_MIN(shapes, path);
}

static const trf_geometry_data *source_of(const trf_context *ctx, const trf_recipe *recipe)
{
    return trf_geometry_find(ctx, recipe->kind == TRF_GEOMETRY_EDGES
                                      ? ((const trf_edges_desc *)recipe->desc)->geometry
                                      : ((const trf_wireframe_desc *)recipe->desc)->geometry);
}

/* The edges of edges are baked, which bounds how deep geometries nest. */
static three_builder edges_builder(const trf_geometry_data *source)
{
    bool is_nested = !source || trf_recipe_of(source, TRF_GEOMETRY_EDGES) ||
                     trf_recipe_of(source, TRF_GEOMETRY_WIREFRAME);
    return is_nested ? THREE_BUILT_BY_NONE : THREE_BUILT_BY_TREFOIL;
}

static three_builder recipe_builder(const trf_context *ctx, const trf_recipe *recipe)
{
    switch (recipe->kind) {
    case TRF_GEOMETRY_TUBE:
        return tube_builder(ctx, recipe->desc);
    case TRF_GEOMETRY_EXTRUDE:
        return extrude_builder(ctx, recipe->desc);
    case TRF_GEOMETRY_SHAPE:
        return shapes_builder(ctx, ((const trf_shape_desc *)recipe->desc)->shape_count,
                              ((const trf_shape_desc *)recipe->desc)->shapes);
    case TRF_GEOMETRY_EDGES:
    case TRF_GEOMETRY_WIREFRAME:
        return edges_builder(source_of(ctx, recipe));
    default:
        return trf_three_generators[recipe->kind].stem ? THREE_BUILT_BY_BOTH : THREE_BUILT_BY_NONE;
    }
}

static bool has_additions(const trf_geometry_data *geometry, const trf_geometry_data *fresh)
{
    uint32_t groups = geometry->groups.count;
    return geometry->attributes.count != fresh->attributes.count ||
           geometry->morph_targets.count > 0 || groups != fresh->groups.count ||
           (groups &&
            memcmp(geometry->groups.items, fresh->groups.items, groups * sizeof(trf_group)) != 0);
}

/* Running the generator again shows what has been added since, and whether its curves have moved.
 */
three_builder trf_three_find_builder(three_writer *three, const trf_geometry_data *geometry)
{
    const trf_recipe *recipe = (const trf_recipe *)geometry->recipe;
    three_builder builder = recipe ? recipe_builder(three->ctx, recipe) : THREE_BUILT_BY_NONE;
    trf_geometry again = {0};
    if (builder != THREE_BUILT_BY_NONE && trf_saving_ok(three->saving)) {
        trf_result result =
            trf_three_generators[recipe->kind].create(three->ctx, recipe->desc, &again);
        trf_saving_check_memory(three->saving, result != TRF_ERROR_OUT_OF_MEMORY);
    }
    const trf_geometry_data *fresh = trf_geometry_find(three->ctx, again);
    if (!fresh || !trf_three_have_one_shape(geometry, fresh)) {
        builder = THREE_BUILT_BY_NONE;
    } else if (has_additions(geometry, fresh)) {
        builder = THREE_BUILT_BY_TREFOIL;
    }
    trf_geometry_release(three->ctx, again);
    trf_saving_lose(three->saving, recipe && recipe->kind == TRF_GEOMETRY_TEXT,
                    "the fonts and parameters of text, though not its triangles,");
    return builder;
}

static void emit_profile(trf_emit *json, const trf_lathe_desc *lathe)
{
    trf_emit_array(json, "points");
    for (uint32_t i = 0; i < lathe->point_count; i++) {
        trf_emit_object(json, NULL);
        trf_emit_float(json, "x", lathe->points[i].x);
        trf_emit_float(json, "y", lathe->points[i].y);
        trf_emit_end_object(json);
    }
    trf_emit_end_array(json);
}

static void emit_faces(trf_emit *json, const trf_polyhedron_desc *polyhedron)
{
    trf_emit_floats(json, "vertices", polyhedron->vertices, (size_t)polyhedron->vertex_count * 3);
    trf_emit_uints(json, "indices", polyhedron->indices, polyhedron->index_count);
}

static void emit_tube(three_writer *three, trf_emit *json, const trf_tube_desc *tube, bool is_own)
{
    if (tube->path.id) {
        trf_three_emit_path(three, json, "path", tube->path);
    } else {
        trf_emit_bool(json, "defaultForm", true);
    }
    if (is_own) {
        trf_three_emit_fields(json, trf_three_own_tube_fields, tube, NULL);
        trf_emit_floats(json, "section", tube->section, (size_t)tube->section_count * 2);
        trf_emit_floats(json, "scales", tube->scales, tube->scale_count);
        trf_emit_floats(json, "rolls", tube->rolls, tube->roll_count);
    }
}

static void emit_shapes(three_writer *three, trf_emit *json, uint32_t count,
                        const trf_shape *shapes, bool is_own)
{
    if (count == 0) {
        trf_emit_bool(json, "defaultForm", true);
        return;
    }
    trf_emit_array(json, "shapes");
    for (uint32_t i = 0; i < count; i++) {
        trf_three_emit_shape(three, json, shapes[i], is_own);
    }
    trf_emit_end_array(json);
}

static void emit_extrusion(three_writer *three, trf_emit *json, const trf_extrude_desc *extrude,
                           bool is_own)
{
    emit_shapes(three, json, extrude->shape_count, extrude->shapes, is_own);
    trf_emit_object(json, "options");
    trf_three_emit_fields(json, trf_three_generators[TRF_GEOMETRY_EXTRUDE].fields(), extrude, NULL);
    if (extrude->path.id) {
        trf_three_emit_path(three, json, "extrudePath", extrude->path);
    }
    trf_emit_end_object(json);
}

void trf_three_emit_generator(three_writer *three, trf_emit *json,
                              const trf_geometry_data *geometry, three_builder builder)
{
    const trf_recipe *recipe = (const trf_recipe *)geometry->recipe;
    const trf_three_generator *generator = &trf_three_generators[recipe->kind];
    bool is_own = builder == THREE_BUILT_BY_TREFOIL;
    char type[32];
    snprintf(type, sizeof type, "%sGeometry", generator->stem);
    trf_emit_string(json, "type", type);
    if (recipe->kind == TRF_GEOMETRY_EXTRUDE) {
        emit_extrusion(three, json, recipe->desc, is_own);
        return;
    }
    trf_three_emit_fields(json, generator->fields(), recipe->desc, NULL);
    if (recipe->kind == TRF_GEOMETRY_LATHE) {
        emit_profile(json, recipe->desc);
    } else if (recipe->kind == TRF_GEOMETRY_POLYHEDRON) {
        emit_faces(json, recipe->desc);
    } else if (recipe->kind == TRF_GEOMETRY_TUBE) {
        emit_tube(three, json, recipe->desc, is_own);
    } else if (recipe->kind == TRF_GEOMETRY_SHAPE) {
        const trf_shape_desc *flat = recipe->desc;
        emit_shapes(three, json, flat->shape_count, flat->shapes, is_own);
    } else if (recipe->kind == TRF_GEOMETRY_EDGES || recipe->kind == TRF_GEOMETRY_WIREFRAME) {
        trf_emit_object(json, "geometry");
        trf_three_emit_geometry(three, json, source_of(three->ctx, recipe));
        trf_emit_end_object(json);
    }
}

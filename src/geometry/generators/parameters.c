#include "geometry/generators/recipe.h"

const char *trf_geometry_kind_get_name(trf_geometry_kind kind)
{
    static const char *const names[] = {
        [TRF_GEOMETRY_CUSTOM] = "custom",
        [TRF_GEOMETRY_BOX] = "box",
        [TRF_GEOMETRY_CAPSULE] = "capsule",
        [TRF_GEOMETRY_CIRCLE] = "circle",
        [TRF_GEOMETRY_CONE] = "cone",
        [TRF_GEOMETRY_CYLINDER] = "cylinder",
        [TRF_GEOMETRY_DODECAHEDRON] = "dodecahedron",
        [TRF_GEOMETRY_EDGES] = "edges",
        [TRF_GEOMETRY_EXTRUDE] = "extrude",
        [TRF_GEOMETRY_ICOSAHEDRON] = "icosahedron",
        [TRF_GEOMETRY_LATHE] = "lathe",
        [TRF_GEOMETRY_OCTAHEDRON] = "octahedron",
        [TRF_GEOMETRY_PARAMETRIC] = "parametric",
        [TRF_GEOMETRY_PLANE] = "plane",
        [TRF_GEOMETRY_POLYHEDRON] = "polyhedron",
        [TRF_GEOMETRY_RING] = "ring",
        [TRF_GEOMETRY_SHAPE] = "shape",
        [TRF_GEOMETRY_SPHERE] = "sphere",
        [TRF_GEOMETRY_TETRAHEDRON] = "tetrahedron",
        [TRF_GEOMETRY_TEXT] = "text",
        [TRF_GEOMETRY_TORUS] = "torus",
        [TRF_GEOMETRY_TORUS_KNOT] = "torus knot",
        [TRF_GEOMETRY_TUBE] = "tube",
        [TRF_GEOMETRY_WIREFRAME] = "wireframe",
    };
    return names[(size_t)kind < TRF_COUNT_OF(names) ? kind : TRF_GEOMETRY_CUSTOM];
}

trf_geometry_kind trf_geometry_get_kind(const trf_context *ctx, trf_geometry geometry)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    return data && data->recipe ? ((const trf_recipe *)data->recipe)->kind : TRF_GEOMETRY_CUSTOM;
}

trf_result trf_geometry_get_parameters(const trf_context *ctx, trf_geometry geometry,
                                       trf_geometry_kind kind, void *out_desc)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    const trf_recipe *recipe = trf_recipe_of(data, kind);
    return recipe ? trf_desc_export(recipe->desc, recipe->desc_size, out_desc)
                  : TRF_ERROR_NOT_FOUND;
}

/* The generators that take points or another geometry. */
#include "io/three/generators.h"

#include "io/three/fields.h"

#include <trefoil/geometry.h>

trf_result trf_three_read_lathe(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_lathe_desc desc = trf_lathe_desc_default();
    trf_three_read_fields(json, trf_three_generators[TRF_GEOMETRY_LATHE].fields(), &desc);
    trf_json array = trf_json_array(json, "points");
    if (trf_json_exists(array)) {
        trf_vec2 *points = trf_reader_alloc(three->reader, trf_json_count(array), sizeof *points);
        desc.points = points;
        desc.point_count = trf_json_count(array);
        for (uint32_t i = 0; points && i < desc.point_count; i++) {
            trf_vec3 point = trf_three_point(trf_json_at(array, i));
            points[i] = (trf_vec2){point.x, point.y};
        }
    }
    TRF_TRY(trf_reader_status(three->reader));
    return trf_geometry_create_lathe(three->ctx, &desc, out_geometry);
}

trf_result trf_three_read_polyhedron(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_polyhedron_desc desc = trf_polyhedron_desc_default();
    trf_three_read_fields(json, trf_three_generators[TRF_GEOMETRY_POLYHEDRON].fields(), &desc);
    desc.vertex_count = trf_json_count(trf_json_array(json, "vertices")) / 3;
    desc.index_count = trf_json_count(trf_json_array(json, "indices"));
    void *vertices = trf_reader_alloc(three->reader, desc.vertex_count, sizeof(trf_vec3));
    uint32_t *indices = trf_reader_alloc(three->reader, desc.index_count, sizeof *indices);
    TRF_TRY(trf_reader_status(three->reader));
    trf_json_floats(json, "vertices", desc.vertex_count * 3, vertices);
    trf_json_uints(json, "indices", desc.index_count, indices);
    desc.vertices = vertices;
    desc.indices = indices;
    TRF_TRY(trf_reader_status(three->reader));
    return trf_geometry_create_polyhedron(three->ctx, &desc, out_geometry);
}

trf_result trf_three_read_edges(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_edges_desc desc = trf_edges_desc_default();
    desc.threshold_angle = trf_radians(trf_json_float(json, "thresholdAngle", 1));
    trf_three_read_fields(json, trf_three_generators[TRF_GEOMETRY_EDGES].fields(), &desc);
    desc.geometry = trf_three_read_geometry(three, trf_json_require(json, "geometry"));
    TRF_TRY(trf_reader_status(three->reader));
    return trf_geometry_create_edges(three->ctx, &desc, out_geometry);
}

trf_result trf_three_read_wireframe(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_wireframe_desc desc = trf_wireframe_desc_default();
    desc.geometry = trf_three_read_geometry(three, trf_json_require(json, "geometry"));
    TRF_TRY(trf_reader_status(three->reader));
    return trf_geometry_create_wireframe(three->ctx, &desc, out_geometry);
}

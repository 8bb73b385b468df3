/* The types of geometry, and the generators whose parameters are all numbers. */
#include "io/three/fields.h"
#include "io/three/generators.h"
#include "io/three/legacy.h"

#include <trefoil/geometry.h>

#include <string.h>

/* Defines read_<name>() from rows of FIELD(), which fill in a trf_<desc_name>_desc. */
#define GENERATOR(name, desc_name, ...)                                                            \
    static trf_result read_##name(trf_three *three, trf_json json, trf_geometry *out_geometry)     \
    {                                                                                              \
        typedef trf_##desc_name##_desc desc_type;                                                  \
        static const trf_field fields[] = {__VA_ARGS__, {0}};                                      \
        desc_type desc = trf_##desc_name##_desc_default();                                         \
        trf_three_read_fields(json, fields, &desc);                                                \
        TRF_TRY(trf_reader_status(three->reader));                                                 \
        return trf_geometry_create_##name(three->ctx, &desc, out_geometry);                        \
    }
#define FIELD(key, field) TRF_FIELD(desc_type, key, field)

#define GRID     FIELD("widthSegments", width_segments), FIELD("heightSegments", height_segments)
#define AROUND_Y FIELD("radialSegments", radial_segments), FIELD("heightSegments", height_segments)
#define TUBE                                                                                       \
    FIELD("tube", tube), FIELD("radialSegments", radial_segments),                                 \
        FIELD("tubularSegments", tubular_segments)
#define THETA  FIELD("thetaStart", theta_start), FIELD("thetaLength", theta_length)
#define RADIUS FIELD("radius", radius)
#define HEIGHT FIELD("height", height)

GENERATOR(box, box, FIELD("width", width), HEIGHT, FIELD("depth", depth), GRID,
          FIELD("depthSegments", depth_segments))
GENERATOR(plane, plane, FIELD("width", width), HEIGHT, GRID)
GENERATOR(circle, circle, RADIUS, FIELD("segments", segments), THETA)
GENERATOR(ring, ring, FIELD("innerRadius", inner_radius), FIELD("outerRadius", outer_radius),
          FIELD("thetaSegments", theta_segments), FIELD("phiSegments", phi_segments), THETA)
GENERATOR(sphere, sphere, RADIUS, GRID, FIELD("phiStart", phi_start),
          FIELD("phiLength", phi_length), THETA)
// Older files call a capsule's height its length.
GENERATOR(capsule, capsule, RADIUS, FIELD("length", height), HEIGHT,
          FIELD("capSegments", cap_segments), AROUND_Y)
GENERATOR(cylinder, cylinder, FIELD("radiusTop", radius_top), FIELD("radiusBottom", radius_bottom),
          HEIGHT, AROUND_Y, FIELD("openEnded", open_ended), THETA)
GENERATOR(cone, cone, RADIUS, HEIGHT, AROUND_Y, FIELD("openEnded", open_ended), THETA)
GENERATOR(torus, torus, RADIUS, TUBE, FIELD("arc", arc), THETA)
GENERATOR(torus_knot, torus_knot, RADIUS, TUBE, FIELD("p", p), FIELD("q", q))
GENERATOR(tetrahedron, platonic, RADIUS, FIELD("detail", detail))
GENERATOR(octahedron, platonic, RADIUS, FIELD("detail", detail))
GENERATOR(dodecahedron, platonic, RADIUS, FIELD("detail", detail))
GENERATOR(icosahedron, platonic, RADIUS, FIELD("detail", detail))

typedef struct geometry_type {
    const char *stem; /* of "<stem>Geometry", or as before r125, of "<stem>BufferGeometry" */
    trf_three_geometry_reader *read;
} geometry_type;

static const geometry_type geometry_types[] = {
    {"Buffer", trf_three_read_buffers},
    {"Instanced", trf_three_read_buffers},
    {"", trf_legacy_read_geometry},
    {"Box", read_box},
    {"Capsule", read_capsule},
    {"Circle", read_circle},
    {"Cone", read_cone},
    {"Cube", read_box},
    {"Cylinder", read_cylinder},
    {"Dodecahedron", read_dodecahedron},
    {"Edges", trf_three_read_edges},
    {"Extrude", trf_three_read_extrude},
    {"Icosahedron", read_icosahedron},
    {"Lathe", trf_three_read_lathe},
    {"Octahedron", read_octahedron},
    {"Plane", read_plane},
    {"Polyhedron", trf_three_read_polyhedron},
    {"Ring", read_ring},
    {"Shape", trf_three_read_shape},
    {"Sphere", read_sphere},
    {"Tetrahedron", read_tetrahedron},
    {"Torus", read_torus},
    {"TorusKnot", read_torus_knot},
    {"Tube", trf_three_read_tube},
    {"Wireframe", trf_three_read_wireframe},
};

static trf_three_geometry_reader *find_reader(trf_json json)
{
    bool has_faces = trf_json_exists(trf_legacy_find_model(json));
    const char *name = trf_json_string(json, "type", has_faces ? "Geometry" : "BufferGeometry");
    for (size_t i = 0; i < TRF_COUNT_OF(geometry_types); i++) {
        size_t length = strlen(geometry_types[i].stem);
        if (strncmp(name, geometry_types[i].stem, length) == 0 &&
            (strcmp(name + length, "Geometry") == 0 ||
             strcmp(name + length, "BufferGeometry") == 0)) {
            return geometry_types[i].read;
        }
    }
    // A subclass that has no parameters is saved with its vertices.
    if (has_faces) {
        return trf_legacy_read_geometry;
    }
    return trf_json_has(trf_json_get(json, "data"), "attributes") ? trf_three_read_buffers : NULL;
}

/* A few bytes of parameters can ask for many vertices. The generators' own limit bounds each. */
static trf_result count_generated(trf_three *three, trf_geometry geometry)
{
    if (trf_geometry_get_kind(three->ctx, geometry) == TRF_GEOMETRY_CUSTOM) {
        return TRF_OK;
    }
    uint32_t index_count;
    trf_geometry_get_indices(three->ctx, geometry, &index_count);
    TRF_TRY(trf_reader_count_decoded(three->reader, index_count, sizeof(uint32_t)));
    return trf_reader_count_decoded(three->reader,
                                    trf_geometry_get_vertex_count(three->ctx, geometry),
                                    sizeof(float[3 + 3 + 2]));
}

static trf_result read_typed(trf_three *three, trf_json json, trf_geometry *out_geometry)
{
    trf_three_geometry_reader *read = find_reader(json);
    if (!read) {
        return trf_json_fail(json, TRF_ERROR_UNSUPPORTED,
                             "a geometry of type \"%s\" cannot be built from what the file stores",
                             trf_json_string(json, "type", ""));
    }
    TRF_TRY(read(three, json, out_geometry));
    TRF_TRY(count_generated(three, *out_geometry));
    return trf_geometry_set_name(three->ctx, *out_geometry, trf_json_string(json, "name", NULL));
}

trf_geometry trf_three_read_geometry(trf_three *three, trf_json json)
{
    trf_geometry geometry = {0};
    if (trf_three_descend(three, json)) {
        trf_json_check(json, read_typed(three, json, &geometry));
        three->nesting--;
    }
    return trf_three_ok(three) ? geometry : (trf_geometry){0};
}

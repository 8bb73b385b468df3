/* What three.js calls each generator, and those of its parameters that are plain numbers. */
#include "io/three/generators.h"

#include <trefoil/geometry.h>

#include <string.h>

/* Defines <name>_fields() and create_<name>() from rows of FIELD() for a trf_<desc_name>_desc. */
#define GENERATOR(name, desc_name, ...)                                                            \
    static const trf_field *name##_fields(void)                                                    \
    {                                                                                              \
        typedef trf_##desc_name##_desc desc_type;                                                  \
        static const trf_field fields[] = {__VA_ARGS__, {0}};                                      \
        return fields;                                                                             \
    }                                                                                              \
    static trf_result create_##name(trf_context *ctx, const void *desc, trf_geometry *out)         \
    {                                                                                              \
        return trf_geometry_create_##name(ctx, desc, out);                                         \
    }

/* The same with read_<name>(), for one whose parameters are all in that table. */
#define PLAIN(name, desc_name, ...)                                                                \
    GENERATOR(name, desc_name, __VA_ARGS__)                                                        \
    static trf_result read_##name(trf_three *three, trf_json json, trf_geometry *out_geometry)     \
    {                                                                                              \
        trf_##desc_name##_desc desc = trf_##desc_name##_desc_default();                            \
        trf_three_read_fields(json, name##_fields(), &desc);                                       \
        TRF_TRY(trf_reader_status(three->reader));                                                 \
        return create_##name(three->ctx, &desc, out_geometry);                                     \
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

PLAIN(box, box, FIELD("width", width), HEIGHT, FIELD("depth", depth), GRID,
      FIELD("depthSegments", depth_segments))
PLAIN(plane, plane, FIELD("width", width), HEIGHT, GRID)
PLAIN(circle, circle, RADIUS, FIELD("segments", segments), THETA)
PLAIN(ring, ring, FIELD("innerRadius", inner_radius), FIELD("outerRadius", outer_radius),
      FIELD("thetaSegments", theta_segments), FIELD("phiSegments", phi_segments), THETA)
PLAIN(sphere, sphere, RADIUS, GRID, FIELD("phiStart", phi_start), FIELD("phiLength", phi_length),
      THETA)
// Older files call a capsule's height its length.
PLAIN(capsule, capsule, RADIUS, FIELD("length", height), HEIGHT, FIELD("capSegments", cap_segments),
      AROUND_Y)
PLAIN(cylinder, cylinder, FIELD("radiusTop", radius_top), FIELD("radiusBottom", radius_bottom),
      HEIGHT, AROUND_Y, FIELD("openEnded", open_ended), THETA)
PLAIN(cone, cone, RADIUS, HEIGHT, AROUND_Y, FIELD("openEnded", open_ended), THETA)
PLAIN(torus, torus, RADIUS, TUBE, FIELD("arc", arc), THETA)
PLAIN(torus_knot, torus_knot, RADIUS, TUBE, FIELD("p", p), FIELD("q", q))
PLAIN(tetrahedron, platonic, RADIUS, FIELD("detail", detail))
PLAIN(octahedron, platonic, RADIUS, FIELD("detail", detail))
PLAIN(dodecahedron, platonic, RADIUS, FIELD("detail", detail))
PLAIN(icosahedron, platonic, RADIUS, FIELD("detail", detail))

GENERATOR(lathe, lathe, FIELD("segments", segments), FIELD("phiStart", phi_start),
          FIELD("phiLength", phi_length))
GENERATOR(polyhedron, polyhedron, RADIUS, FIELD("detail", detail))
GENERATOR(tube, tube, FIELD("tubularSegments", tubular_segments), RADIUS,
          FIELD("radialSegments", radial_segments), FIELD("closed", closed))
GENERATOR(shape, shape, FIELD("curveSegments", curve_segments))
GENERATOR(extrude, extrude, FIELD("curveSegments", curve_segments), FIELD("steps", steps),
          FIELD("depth", depth), FIELD("bevelEnabled", bevel_enabled),
          FIELD("bevelThickness", bevel_thickness), FIELD("bevelSize", bevel_size),
          FIELD("bevelOffset", bevel_offset), FIELD("bevelSegments", bevel_segments))
// three.js's "thresholdAngle" is in degrees.
GENERATOR(edges, edges, FIELD("thresholdRadians", threshold_angle))

static trf_result create_wireframe(trf_context *ctx, const void *desc, trf_geometry *out)
{
    return trf_geometry_create_wireframe(ctx, desc, out);
}

static const trf_field *wireframe_fields(void)
{
    static const trf_field none[] = {{0}};
    return none;
}

const trf_three_generator trf_three_generators[TRF_THREE_GENERATOR_COUNT] = {
    [TRF_GEOMETRY_BOX] = {"Box", box_fields, create_box, read_box},
    [TRF_GEOMETRY_CAPSULE] = {"Capsule", capsule_fields, create_capsule, read_capsule},
    [TRF_GEOMETRY_CIRCLE] = {"Circle", circle_fields, create_circle, read_circle},
    [TRF_GEOMETRY_CONE] = {"Cone", cone_fields, create_cone, read_cone},
    [TRF_GEOMETRY_CYLINDER] = {"Cylinder", cylinder_fields, create_cylinder, read_cylinder},
    [TRF_GEOMETRY_DODECAHEDRON] = {"Dodecahedron", dodecahedron_fields, create_dodecahedron,
                                   read_dodecahedron},
    [TRF_GEOMETRY_EDGES] = {"Edges", edges_fields, create_edges, trf_three_read_edges},
    [TRF_GEOMETRY_EXTRUDE] = {"Extrude", extrude_fields, create_extrude, trf_three_read_extrude},
    [TRF_GEOMETRY_ICOSAHEDRON] = {"Icosahedron", icosahedron_fields, create_icosahedron,
                                  read_icosahedron},
    [TRF_GEOMETRY_LATHE] = {"Lathe", lathe_fields, create_lathe, trf_three_read_lathe},
    [TRF_GEOMETRY_OCTAHEDRON] = {"Octahedron", octahedron_fields, create_octahedron,
                                 read_octahedron},
    [TRF_GEOMETRY_PLANE] = {"Plane", plane_fields, create_plane, read_plane},
    [TRF_GEOMETRY_POLYHEDRON] = {"Polyhedron", polyhedron_fields, create_polyhedron,
                                 trf_three_read_polyhedron},
    [TRF_GEOMETRY_RING] = {"Ring", ring_fields, create_ring, read_ring},
    [TRF_GEOMETRY_SHAPE] = {"Shape", shape_fields, create_shape, trf_three_read_shape},
    [TRF_GEOMETRY_SPHERE] = {"Sphere", sphere_fields, create_sphere, read_sphere},
    [TRF_GEOMETRY_TETRAHEDRON] = {"Tetrahedron", tetrahedron_fields, create_tetrahedron,
                                  read_tetrahedron},
    [TRF_GEOMETRY_TORUS] = {"Torus", torus_fields, create_torus, read_torus},
    [TRF_GEOMETRY_TORUS_KNOT] = {"TorusKnot", torus_knot_fields, create_torus_knot,
                                 read_torus_knot},
    [TRF_GEOMETRY_TUBE] = {"Tube", tube_fields, create_tube, trf_three_read_tube},
    [TRF_GEOMETRY_WIREFRAME] = {"Wireframe", wireframe_fields, create_wireframe,
                                trf_three_read_wireframe},
};

bool trf_three_have_one_shape(const trf_geometry_data *a, const trf_geometry_data *b)
{
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           memcmp(trf_blob_data(a->attributes.items[0].values.blob),
                  trf_blob_data(b->attributes.items[0].values.blob),
                  a->vertex_count * sizeof(trf_vec3)) == 0;
}

#include "geometry/solids.h"

#define ADAPT(name, member)                                                                        \
    static solid_desc default_##name(void)                                                         \
    {                                                                                              \
        return (solid_desc){.member = trf_##member##_desc_default()};                              \
    }                                                                                              \
    static trf_result create_##name(trf_context *ctx, const solid_desc *desc, trf_geometry *out)   \
    {                                                                                              \
        return trf_geometry_create_##name(ctx, desc ? &desc->member : NULL, out);                  \
    }

ADAPT(box, box)
ADAPT(plane, plane)
ADAPT(circle, circle)
ADAPT(ring, ring)
ADAPT(sphere, sphere)
ADAPT(capsule, capsule)
ADAPT(cylinder, cylinder)
ADAPT(cone, cone)
ADAPT(torus, torus)
ADAPT(torus_knot, torus_knot)
ADAPT(tetrahedron, platonic)
ADAPT(octahedron, platonic)
ADAPT(dodecahedron, platonic)
ADAPT(icosahedron, platonic)
ADAPT(lathe, lathe)
ADAPT(parametric, parametric)

// clang-format off
#define TYPE_OF(value) _Generic((value), float: FIELD_FLOAT, uint32_t: FIELD_COUNT, bool: FIELD_FLAG)
#define F(member, name) \
    {#name, offsetof(trf_##member##_desc, name), TYPE_OF(((trf_##member##_desc *)0)->name)}

const solid solids[SOLID_COUNT] = {
    {"Box", TRF_GEOMETRY_BOX, default_box, create_box,
     {F(box, width), F(box, height), F(box, depth), F(box, width_segments), F(box, height_segments),
      F(box, depth_segments)}},
    {"Plane", TRF_GEOMETRY_PLANE, default_plane, create_plane,
     {F(plane, width), F(plane, height), F(plane, width_segments), F(plane, height_segments)}},
    {"Circle", TRF_GEOMETRY_CIRCLE, default_circle, create_circle,
     {F(circle, radius), F(circle, segments), F(circle, theta_start), F(circle, theta_length)}},
    {"Ring", TRF_GEOMETRY_RING, default_ring, create_ring,
     {F(ring, inner_radius), F(ring, outer_radius), F(ring, theta_segments), F(ring, phi_segments),
      F(ring, theta_start), F(ring, theta_length)}},
    {"Sphere", TRF_GEOMETRY_SPHERE, default_sphere, create_sphere,
     {F(sphere, radius), F(sphere, width_segments), F(sphere, height_segments),
      F(sphere, phi_start), F(sphere, phi_length), F(sphere, theta_start),
      F(sphere, theta_length)}},
    {"Capsule", TRF_GEOMETRY_CAPSULE, default_capsule, create_capsule,
     {F(capsule, radius), F(capsule, height), F(capsule, cap_segments), F(capsule, radial_segments),
      F(capsule, height_segments)}},
    {"Cylinder", TRF_GEOMETRY_CYLINDER, default_cylinder, create_cylinder,
     {F(cylinder, radius_top), F(cylinder, radius_bottom), F(cylinder, height),
      F(cylinder, radial_segments), F(cylinder, height_segments), F(cylinder, open_ended),
      F(cylinder, theta_start), F(cylinder, theta_length)}},
    {"Cone", TRF_GEOMETRY_CONE, default_cone, create_cone,
     {F(cone, radius), F(cone, height), F(cone, radial_segments), F(cone, height_segments),
      F(cone, open_ended), F(cone, theta_start), F(cone, theta_length)}},
    {"Torus", TRF_GEOMETRY_TORUS, default_torus, create_torus,
     {F(torus, radius), F(torus, tube), F(torus, radial_segments), F(torus, tubular_segments),
      F(torus, arc), F(torus, theta_start), F(torus, theta_length)}},
    {"TorusKnot", TRF_GEOMETRY_TORUS_KNOT, default_torus_knot, create_torus_knot,
     {F(torus_knot, radius), F(torus_knot, tube), F(torus_knot, tubular_segments),
      F(torus_knot, radial_segments), F(torus_knot, p), F(torus_knot, q)}},
    {"Tetrahedron", TRF_GEOMETRY_TETRAHEDRON, default_tetrahedron, create_tetrahedron,
     {F(platonic, radius), F(platonic, detail)}},
    {"Octahedron", TRF_GEOMETRY_OCTAHEDRON, default_octahedron, create_octahedron,
     {F(platonic, radius), F(platonic, detail)}},
    {"Dodecahedron", TRF_GEOMETRY_DODECAHEDRON, default_dodecahedron, create_dodecahedron,
     {F(platonic, radius), F(platonic, detail)}},
    {"Icosahedron", TRF_GEOMETRY_ICOSAHEDRON, default_icosahedron, create_icosahedron,
     {F(platonic, radius), F(platonic, detail)}},
    {"Lathe", TRF_GEOMETRY_LATHE, default_lathe, create_lathe,
     {F(lathe, segments), F(lathe, phi_start), F(lathe, phi_length)}},
    {"Parametric", TRF_GEOMETRY_PARAMETRIC, default_parametric, create_parametric,
     {F(parametric, slices), F(parametric, stacks)}},
};
// clang-format on

const solid *solid_of_kind(trf_geometry_kind kind)
{
    const solid *generator = solids;
    while (generator < solids + SOLID_COUNT - 1 && generator->kind != kind) {
        generator++;
    }
    assert_int_equal(generator->kind, kind);
    return generator;
}

double solid_get(const solid_desc *desc, const solid_field *field)
{
    const void *at = (const char *)desc + field->offset;
    if (field->type == FIELD_FLOAT) {
        return *(const float *)at;
    }
    return field->type == FIELD_COUNT ? *(const uint32_t *)at : *(const bool *)at;
}

void solid_set(solid_desc *desc, const solid_field *field, double value)
{
    void *at = (char *)desc + field->offset;
    if (field->type == FIELD_FLOAT) {
        *(float *)at = (float)value;
    } else if (field->type == FIELD_COUNT) {
        *(uint32_t *)at = (uint32_t)value;
    } else {
        *(bool *)at = value != 0;
    }
}

solid_desc solid_read(const solid *generator, oracle *record)
{
    solid_desc desc = generator->defaults();
    for (const solid_field *field = generator->fields; field->name; field++) {
        solid_set(&desc, field, oracle_double(record));
    }
    return desc;
}

static void expect_elements(oracle *record, const trf_context *ctx, trf_geometry geometry)
{
    uint32_t count;
    const uint32_t *indices = trf_geometry_get_indices(ctx, geometry, &count);
    uint32_t hash = 0;
    for (uint32_t i = 0; i < count; i++) {
        hash = (hash * 31 + indices[i]) % 1000003;
    }
    oracle_expect(record, count, 0);
    oracle_expect(record, hash, 0);

    const trf_group *groups = trf_geometry_get_groups(ctx, geometry, &count);
    oracle_expect(record, count, 0);
    for (uint32_t i = 0; i < count; i++) {
        oracle_expect(record, groups[i].first, 0);
        oracle_expect(record, groups[i].count, 0);
        oracle_expect(record, groups[i].material_index, 0);
    }
}

void expect_summary(oracle *record, const trf_context *ctx, trf_geometry geometry, double tolerance)
{
    uint32_t vertex_count = trf_geometry_get_vertex_count(ctx, geometry);
    oracle_expect(record, vertex_count, 0);
    expect_elements(record, ctx, geometry);
    const char *names[] = {"position", "normal", "uv", "tangent"};
    for (size_t name = 0; name < COUNT_OF(names); name++) {
        uint32_t components;
        const float *values = trf_geometry_get_attribute(ctx, geometry, names[name], &components);
        for (uint32_t component = 0; component < components; component++) {
            double sum = 0;
            for (uint32_t i = 0; i < vertex_count; i++) {
                double weight = (i % 2 ? -1 : 1) * (1 + i * 7 % 31 / 31.0);
                sum += weight * values[i * components + component];
            }
            oracle_expect(record, sum, tolerance);
        }
    }
    assert_false(oracle_has_more(record));
}

/* Descriptors are changed word by word, so that no field can be forgotten here. */
#include "io/every_field.h"

#include <trefoil/curve.h>

#include <string.h>

/* Creates something from a descriptor, and gives its handle's id. */
typedef trf_result maker(trf_context *ctx, const void *desc, uint64_t *out_id);

/* Where a descriptor has numbers and choices, and which of its bytes are runs of flags. */
typedef struct layout {
    maker *make;
    size_t first;
    size_t end;
    struct {
        size_t first;
        size_t count;
    } flags[3];
} layout;

#define END_OF(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))
// clang-format off
#define FLAGS(type, first, last) {offsetof(type, first), END_OF(type, last) - offsetof(type, first)}
// clang-format on

/* A field that is appended must be saved too, and tested in a scene of its own. */
#define ENDS_WITH(type, field)                                                                     \
    _Static_assert(sizeof(type) == END_OF(type, field), #type " has a field that is not tested")
ENDS_WITH(trf_material_desc, thickness_map);
ENDS_WITH(trf_texture_desc, matrix);
ENDS_WITH(trf_light_desc, target);
ENDS_WITH(trf_camera_desc, top);
ENDS_WITH(trf_scene_desc, environment);
ENDS_WITH(trf_tube_desc, path);
ENDS_WITH(trf_extrude_desc, path);

/* Nothing says what type a word has, so it gets the first of these values that is not refused. */
static void change_word(trf_context *ctx, maker *make, char *desc, size_t at)
{
    float number;
    uint32_t word;
    memcpy(&number, desc + at, sizeof number);
    memcpy(&word, desc + at, sizeof word);
    // These are exact, and so the same on every machine.
    number = number / 2 + (float)at / 1024;
    uint32_t candidates[] = {0, word + 1, word - 1};
    memcpy(candidates, &number, sizeof number);
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        memcpy(desc + at, &candidates[i], sizeof word);
        if (candidates[i] != word && make(ctx, desc, &(uint64_t){0}) == TRF_OK) {
            return;
        }
    }
    fail_msg("byte %zu takes no other value: %s", at, trf_context_get_error(ctx)->message);
}

static bool is_flag(const layout *form, size_t at)
{
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(form->flags); i++) {
        found |= at >= form->flags[i].first && at - form->flags[i].first < form->flags[i].count;
    }
    return found;
}

/* A flag may switch other fields off, so descriptors are tried with theirs both ways. */
static uint64_t make_changed(trf_context *ctx, const layout *form, void *desc, bool flip)
{
    for (size_t at = form->first; at < form->end; at++) {
        if (is_flag(form, at)) {
            ((bool *)desc)[at] = ((bool *)desc)[at] != flip;
        } else if (at % sizeof(uint32_t) == 0) {
            change_word(ctx, form->make, desc, at);
        }
    }
    uint64_t id;
    assert_ok(form->make(ctx, desc, &id));
    return id;
}

#define MAKER(name, type, call)                                                                    \
    static trf_result make_##name(trf_context *ctx, const void *desc, uint64_t *out_id)            \
    {                                                                                              \
        type made = {0};                                                                           \
        trf_result result = (call);                                                                \
        *out_id = made.id;                                                                         \
        return result;                                                                             \
    }

MAKER(material, trf_material, trf_material_create(ctx, desc, &made))
MAKER(texture, trf_texture, trf_texture_create(ctx, NULL, desc, &made))
MAKER(light, trf_node, trf_light_create(ctx, TRF_NO_NODE, desc, &made))
MAKER(camera, trf_node, trf_camera_create(ctx, TRF_NO_NODE, desc, &made))
MAKER(scene, trf_node, trf_scene_create(ctx, desc, &made))
MAKER(curve, trf_curve, trf_curve_create(ctx, desc, &made))

/* The kind, the names of its function and its descriptor, and its first field that is no number. */
#define ALL(desc)          sizeof(trf_##desc##_desc)
#define UP_TO(desc, field) offsetof(trf_##desc##_desc, field)
#define FLAG(desc, field)  FLAGS(trf_##desc##_desc, field, field)
#define GENERATORS(X)                                                                              \
    X(BOX, box, box, ALL(box), {0})                                                                \
    X(CAPSULE, capsule, capsule, ALL(capsule), {0})                                                \
    X(CIRCLE, circle, circle, ALL(circle), {0})                                                    \
    X(CONE, cone, cone, ALL(cone), FLAG(cone, open_ended))                                         \
    X(CYLINDER, cylinder, cylinder, ALL(cylinder), FLAG(cylinder, open_ended))                     \
    X(DODECAHEDRON, dodecahedron, platonic, ALL(platonic), {0})                                    \
    X(EDGES, edges, edges, UP_TO(edges, geometry), {0})                                            \
    X(EXTRUDE, extrude, extrude, UP_TO(extrude, shape_count), FLAG(extrude, bevel_enabled))        \
    X(ICOSAHEDRON, icosahedron, platonic, ALL(platonic), {0})                                      \
    X(LATHE, lathe, lathe, UP_TO(lathe, point_count), {0})                                         \
    X(OCTAHEDRON, octahedron, platonic, ALL(platonic), {0})                                        \
    X(PLANE, plane, plane, ALL(plane), {0})                                                        \
    X(POLYHEDRON, polyhedron, polyhedron, UP_TO(polyhedron, vertex_count), {0})                    \
    X(RING, ring, ring, ALL(ring), {0})                                                            \
    X(SHAPE, shape, shape, UP_TO(shape, shape_count), {0})                                         \
    X(SPHERE, sphere, sphere, ALL(sphere), {0})                                                    \
    X(TETRAHEDRON, tetrahedron, platonic, ALL(platonic), {0})                                      \
    X(TORUS, torus, torus, ALL(torus), {0})                                                        \
    X(TORUS_KNOT, torus_knot, torus_knot, ALL(torus_knot), {0})                                    \
    X(TUBE, tube, tube, UP_TO(tube, section_count), FLAGS(trf_tube_desc, closed, capped))          \
    X(WIREFRAME, wireframe, wireframe, END_OF(trf_wireframe_desc, struct_size), {0})

typedef union parameters {
    trf_edges_desc edges;
    trf_extrude_desc extrude;
    trf_lathe_desc lathe;
    trf_polyhedron_desc polyhedron;
    trf_shape_desc shape;
    trf_tube_desc tube;
    trf_wireframe_desc wireframe;
} parameters;

#define FUNCTIONS(kind, name, type, ...)                                                           \
    MAKER(name, trf_geometry, trf_geometry_create_##name(ctx, desc, &made))                        \
    static void reset_##name(parameters *out)                                                      \
    {                                                                                              \
        trf_##type##_desc_init((void *)out, sizeof(trf_##type##_desc));                            \
    }
GENERATORS(FUNCTIONS)

#define ROW(kind, name, type, end, ...)                                                            \
    [TRF_GEOMETRY_##kind] = {reset_##name, {make_##name, sizeof(uint32_t), end, {__VA_ARGS__}}},
static const struct {
    void (*reset)(parameters *out);
    layout form;
} generators[] = {GENERATORS(ROW)};

void assert_same_parameters(const trf_context *ctx, trf_geometry a, trf_geometry b)
{
    trf_geometry_kind kind = trf_geometry_get_kind(ctx, b);
    assert_int_equal(trf_geometry_get_kind(ctx, a), kind);
    if (generators[kind].reset) {
        parameters descs[2];
        for (int i = 0; i < 2; i++) {
            generators[kind].reset(&descs[i]);
            assert_ok(trf_geometry_get_parameters(ctx, i ? b : a, kind, &descs[i]));
        }
        assert_memory_equal(&descs[0], &descs[1], generators[kind].form.end);
    }
}

static const trf_vec3 corners[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {-1, -1, 0.5F}};

static trf_curve create_curve(trf_context *ctx, trf_curve_kind kind, bool flip)
{
    static const uint32_t counts[] = {
        [TRF_CURVE_CATMULL_ROM] = 4,      [TRF_CURVE_LINE] = 2,         [TRF_CURVE_POLYLINE] = 3,
        [TRF_CURVE_QUADRATIC_BEZIER] = 3, [TRF_CURVE_CUBIC_BEZIER] = 4, [TRF_CURVE_SPLINE] = 3,
        [TRF_CURVE_ELLIPSE] = 1,
    };
    static const layout form = {make_curve,
                                offsetof(trf_curve_desc, closed),
                                offsetof(trf_curve_desc, part_count),
                                {FLAGS(trf_curve_desc, closed, auto_close)}};
    trf_curve_desc desc = trf_curve_desc_default();
    desc.kind = kind;
    desc.points = corners;
    desc.point_count = counts[kind];
    desc.arc_length_divisions = flip ? 17 : 0;
    return (trf_curve){make_changed(ctx, &form, &desc, flip)};
}

static void add_generated(trf_context *ctx, trf_node parent, trf_geometry_kind kind,
                          parameters desc, bool flip)
{
    trf_geometry geometry = {make_changed(ctx, &generators[kind].form, &desc, flip)};
    assert_ok(trf_geometry_set_name(ctx, geometry, trf_geometry_kind_get_name(kind)));
    trf_node mesh = showcase_add_mesh(ctx, parent, "", geometry, NULL);
    if (kind == TRF_GEOMETRY_EDGES || kind == TRF_GEOMETRY_WIREFRAME) {
        assert_ok(trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_LINES));
    }
}

/* With no curves, shapes or points but those that a generator cannot do without. */
static parameters least_parameters(trf_geometry_kind kind, trf_geometry plane)
{
    static const uint32_t face[] = {0, 1, 2};
    parameters desc;
    generators[kind].reset(&desc);
    if (kind == TRF_GEOMETRY_EDGES) {
        desc.edges.geometry = plane;
    } else if (kind == TRF_GEOMETRY_WIREFRAME) {
        desc.wireframe.geometry = plane;
    } else if (kind == TRF_GEOMETRY_POLYHEDRON) {
        desc.polyhedron.vertex_count = desc.polyhedron.index_count = COUNT_OF(face);
        desc.polyhedron.vertices = corners;
        desc.polyhedron.indices = face;
    } else if (kind == TRF_GEOMETRY_TUBE) {
        desc.tube.tubular_segments = desc.tube.radial_segments = 2;
    } else if (kind == TRF_GEOMETRY_EXTRUDE) {
        desc.extrude.curve_segments = 2;
        desc.extrude.bevel_segments = 1;
    }
    return desc;
}

static void add_sweeps(trf_context *ctx, trf_node parent, trf_geometry plane, bool flip)
{
    static const trf_vec2 outline[] = {{0, 0}, {2, 0}, {0, 1}};
    parameters desc = least_parameters(TRF_GEOMETRY_TUBE, plane);
    desc.tube.section = outline;
    desc.tube.scales = desc.tube.rolls = (const float[]){1, 0.5F, 2};
    desc.tube.section_count = desc.tube.scale_count = desc.tube.roll_count = flip ? 3 : 0;
    trf_curve curves[TRF_CURVE_ELLIPSE + 2];
    for (trf_curve_kind kind = 0; kind <= TRF_CURVE_ELLIPSE; kind++) {
        curves[kind] = create_curve(ctx, kind, flip);
    }
    assert_ok(trf_curve_create_chain(ctx, 2, curves, &curves[COUNT_OF(curves) - 1]));
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        desc.tube.path = curves[i];
        add_generated(ctx, parent, TRF_GEOMETRY_TUBE, desc, flip);
    }
    trf_shape shape;
    assert_ok(trf_shape_create_polygon(ctx, COUNT_OF(outline), outline, &shape));
    desc = least_parameters(TRF_GEOMETRY_EXTRUDE, plane);
    desc.extrude.shape_count = 1;
    desc.extrude.shapes = &shape;
    desc.extrude.path = flip ? curves[TRF_CURVE_CUBIC_BEZIER] : desc.extrude.path;
    add_generated(ctx, parent, TRF_GEOMETRY_EXTRUDE, desc, flip);
    desc = least_parameters(TRF_GEOMETRY_LATHE, plane);
    desc.lathe.point_count = COUNT_OF(outline);
    desc.lathe.points = outline;
    add_generated(ctx, parent, TRF_GEOMETRY_LATHE, desc, flip);
}

static trf_texture create_texture(trf_context *ctx, uint8_t first, bool flip)
{
    static const layout form = {make_texture,
                                offsetof(trf_texture_desc, wrap_u),
                                sizeof(trf_texture_desc),
                                {FLAGS(trf_texture_desc, flip_v, use_matrix)}};
    trf_texture_desc desc = trf_texture_desc_default();
    make_changed(ctx, &form, &desc, flip);
    desc.anisotropy = 4;
    trf_texture texture = showcase_texture(ctx, first, &desc);
    assert_ok(trf_texture_set_name(ctx, texture, AWKWARD_NAME));
    return texture;
}

static void add_materials(trf_context *ctx, trf_node parent, trf_geometry plane, bool flip)
{
    static const layout form = {make_material,
                                offsetof(trf_material_desc, color),
                                END_OF(trf_material_desc, attenuation_color),
                                {FLAGS(trf_material_desc, visible, premultiplied_alpha),
                                 FLAGS(trf_material_desc, clip_intersection, size_attenuation),
                                 FLAGS(trf_material_desc, use_ambient, per_pixel)}};
    const size_t first_map = offsetof(trf_material_desc, map);
    trf_texture maps[(sizeof(trf_material_desc) - offsetof(trf_material_desc, map)) /
                     sizeof(trf_texture)] = {0};
    for (size_t i = 0; flip && i < COUNT_OF(maps); i++) {
        maps[i] = create_texture(ctx, (uint8_t)i, flip);
    }
    for (trf_material_kind kind = 0; kind <= TRF_MATERIAL_RAW_SHADER; kind++) {
        trf_material_desc desc = trf_material_desc_default(kind);
        make_changed(ctx, &form, &desc, flip);
        memcpy((char *)&desc + first_map, maps, sizeof maps);
        trf_node mesh = showcase_add_mesh(ctx, parent, "", plane, &desc);
        for (trf_material_property each = 0;
             kind == TRF_MATERIAL_STANDARD && trf_material_property_get_size(each); each++) {
            const float values[] = {(float)each / 64, 0.25F, 0.75F};
            assert_ok(trf_mesh_set_property(ctx, mesh, 0, each, values));
        }
    }
}

static void add_optics(trf_context *ctx, trf_node parent, bool flip)
{
    static const layout light = {make_light,
                                 offsetof(trf_light_desc, color),
                                 END_OF(trf_light_desc, shadow_distance),
                                 {FLAGS(trf_light_desc, reflected, cast_shadow)}};
    static const layout lens = {
        make_camera, offsetof(trf_camera_desc, near_plane), sizeof(trf_camera_desc), {{0}}};
    for (trf_light_kind kind = 0; kind <= TRF_LIGHT_SPOT; kind++) {
        trf_light_desc desc = trf_light_desc_default(kind);
        desc.aim = flip ? TRF_AIM_FORWARD : TRF_AIM_TARGET;
        desc.target = parent;
        trf_node node = {make_changed(ctx, &light, &desc, flip)};
        assert_ok(trf_node_set_parent(ctx, node, parent));
    }
    trf_camera_desc desc = trf_camera_desc_default();
    desc.projection = flip ? TRF_PROJECTION_ORTHOGRAPHIC : TRF_PROJECTION_PERSPECTIVE;
    trf_node camera = {make_changed(ctx, &lens, &desc, flip)};
    assert_ok(trf_node_set_parent(ctx, camera, parent));
    trf_mat4 projection = trf_camera_get_projection_matrix(ctx, camera);
    assert_ok(trf_camera_create(ctx, parent, NULL, &camera));
    assert_ok(trf_camera_set_projection_matrix(ctx, camera, projection));
}

/* Levels and joints that are no plain groups, and sprites and instances of unusual kinds. */
static void add_oddities(trf_context *ctx, trf_node parent, trf_geometry plane)
{
    trf_node lod = showcase_add_mesh(ctx, parent, "levels", plane, NULL);
    trf_node joints[] = {lod, showcase_add_mesh(ctx, lod, "sign", plane, NULL),
                         showcase_add_mesh(ctx, lod, "none", plane, NULL)};
    assert_ok(trf_lod_add_level(ctx, lod, joints[1], 1.5F, 0.25F));
    assert_ok(trf_lod_add_level(ctx, lod, joints[2], 7, 0.5F));
    assert_ok(trf_node_set_position(ctx, joints[1], (trf_vec3){1, 2, 3}));
    assert_ok(trf_mesh_set_topology(ctx, joints[1], TRF_TOPOLOGY_SPRITE));
    assert_ok(trf_mesh_set_instance_count(ctx, joints[2], 0));

    const float numbers[16] = {1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    trf_geometry bent;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &bent));
    assert_ok(trf_geometry_set_attribute(ctx, bent, TRF_ATTRIBUTE_SKIN_INDEX, 4, numbers));
    assert_ok(trf_geometry_set_attribute(ctx, bent, TRF_ATTRIBUTE_SKIN_WEIGHT, 4, numbers));
    assert_ok(trf_geometry_set_attribute(ctx, bent, TRF_ATTRIBUTE_COLOR, 4, numbers));
    assert_ok(trf_geometry_set_draw_range(ctx, bent, (trf_range){3, 3}));
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = target.normals = target.colors = numbers;
    assert_ok(trf_geometry_add_morph_target(ctx, bent, &target));
    trf_skin skin;
    assert_ok(trf_skin_create(ctx, COUNT_OF(joints), joints, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, showcase_add_mesh(ctx, parent, "bent", bent, NULL), skin,
                                TRF_BIND_DETACHED, NULL));
}

static trf_node create_scene(trf_context *ctx, bool flip)
{
    static const layout form = {make_scene,
                                offsetof(trf_scene_desc, background),
                                END_OF(trf_scene_desc, environment_rotation),
                                {{0}}};
    trf_scene_desc desc = trf_scene_desc_default();
    desc.environment = create_texture(ctx, 1, flip);
    desc.background_map = flip ? desc.environment : desc.background_map;
    trf_node scene = {make_changed(ctx, &form, &desc, flip)};
    trf_geometry plane;
    assert_ok(trf_geometry_create_plane(ctx, NULL, &plane));
    add_optics(ctx, scene, flip);
    add_materials(ctx, scene, plane, flip);
    add_sweeps(ctx, scene, plane, flip);
    for (trf_geometry_kind kind = 0; kind < COUNT_OF(generators); kind++) {
        if (generators[kind].reset) {
            add_generated(ctx, scene, kind, least_parameters(kind, plane), flip);
        }
    }
    if (flip) {
        add_oddities(ctx, scene, plane);
    }
    return scene;
}

trf_node every_field_create(trf_context *ctx)
{
    trf_node scene = create_scene(ctx, false);
    assert_ok(trf_node_set_parent(ctx, create_scene(ctx, true), scene));
    return scene;
}

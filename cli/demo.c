/* A trefoil knot and a few trinkets, in a pool of light on a floor that fades into the dark. */
#include "demo.h"

#include "demo_shade.h"
#include "report.h"

#include <trefoil/geometry.h>

#define CHECKED(call)                                                                              \
    do {                                                                                           \
        trf_result checked_result = (call);                                                        \
        if (checked_result != TRF_OK) {                                                            \
            return checked_result;                                                                 \
        }                                                                                          \
    } while (0)

#define DUSK_COLOR  0x0b1226
#define FLOOR_COLOR 0x5672a6
#define KEY_LAMP                                                                                   \
    {                                                                                              \
        -4.2F, 7.5F, 4.0F                                                                          \
    }

/* What is left of the floor's colour in full shadow. */
#define SHADOW_DEPTH 0.3F

typedef enum shape {
    KNOT,
    BALL,
    RING,
    GEM
} shape;

typedef struct prop {
    const char *name;
    shape shape;
    float radius;
    float tube;
    trf_vec2 place;  /* x and z; it is set down on the floor */
    trf_vec3 angles; /* degrees */
    uint32_t color;  /* the knot has its own */
    float roughness;
    float metalness;
} prop;

static const prop props[] = {
    {"knot", KNOT, 0.97F, 0.28F, {0, 0}, {0, -8, 90}, 0xffffff, 0.27F, 0},
    {"pearl", BALL, 0.44F, 0, {-1.95F, 1.0F}, {0, 0, 0}, 0xe4e0dc, 0.22F, 0},
    {"bead", BALL, 0.17F, 0, {-1.05F, 1.95F}, {0, 0, 0}, 0xff5a47, 0.25F, 0},
    {"gem", GEM, 0.56F, 0, {2.3F, 0.1F}, {20.9F, 25, 0}, 0x1fdcc6, 0.35F, 0},
    {"ring", RING, 0.36F, 0.11F, {1.3F, 1.8F}, {90, 0, 0}, 0xffcb5c, 0.3F, 0.4F},
    {"far ball", BALL, 0.3F, 0, {-2.55F, -2.9F}, {0, 0, 0}, 0x8f7bff, 0.3F, 0},
};

typedef struct lamp {
    const char *name;
    trf_light_kind kind;
    trf_vec3 position;
    uint32_t color;
    float intensity;
} lamp;

static const lamp lamps[] = {
    {"key", TRF_LIGHT_SPOT, KEY_LAMP, 0xfff1e0, 240},
    {"sky", TRF_LIGHT_HEMISPHERE, {0, 1, 0.6F}, 0xc4d0ff, 1.1F},
    {"rim", TRF_LIGHT_DIRECTIONAL, {5, 1.2F, -2.5F}, 0x7fd4ff, 1.8F},
    {"fill", TRF_LIGHT_DIRECTIONAL, {2, 0.1F, 5}, 0xffd9c4, 0.6F},
};

static trf_result create_shape(trf_context *ctx, const prop *item, trf_geometry *out)
{
    if (item->shape == KNOT) {
        trf_torus_knot_desc knot = trf_torus_knot_desc_default();
        knot.radius = item->radius;
        knot.tube = item->tube;
        knot.tubular_segments = 320;
        knot.radial_segments = 40;
        return trf_geometry_create_torus_knot(ctx, &knot, out);
    }
    if (item->shape == RING) {
        trf_torus_desc ring = trf_torus_desc_default();
        ring.radius = item->radius;
        ring.tube = item->tube;
        ring.radial_segments = 24;
        return trf_geometry_create_torus(ctx, &ring, out);
    }
    if (item->shape == GEM) {
        trf_platonic_desc gem = trf_platonic_desc_default();
        gem.radius = item->radius;
        return trf_geometry_create_icosahedron(ctx, &gem, out);
    }
    trf_sphere_desc ball = trf_sphere_desc_default();
    ball.radius = item->radius;
    ball.width_segments = 48;
    ball.height_segments = 32;
    return trf_geometry_create_sphere(ctx, &ball, out);
}

/* The scene takes over the caller's reference to the geometry. */
static trf_result add_mesh(trf_context *ctx, trf_node scene, trf_geometry geometry,
                           trf_material_desc look, trf_node *out)
{
    trf_material material;
    look.vertex_colors = true;
    CHECKED(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 3, NULL));
    CHECKED(trf_material_create(ctx, &look, &material));
    CHECKED(trf_mesh_create(ctx, scene, geometry, material, out));
    trf_material_release(ctx, material);
    trf_geometry_release(ctx, geometry);
    return TRF_OK;
}

static trf_result add_prop(trf_context *ctx, trf_node scene, const prop *item, trf_node *out)
{
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    look.color = trf_color_from_hex(item->color);
    look.roughness = item->roughness;
    look.metalness = item->metalness;
    trf_geometry geometry;
    CHECKED(create_shape(ctx, item, &geometry));
    CHECKED(add_mesh(ctx, scene, geometry, look, out));
    CHECKED(trf_node_set_name(ctx, *out, item->name));

    trf_euler angles = {trf_radians(item->angles.x), trf_radians(item->angles.y),
                        trf_radians(item->angles.z), TRF_EULER_YXZ};
    trf_measure measure = trf_measure_default();
    CHECKED(trf_node_set_euler(ctx, *out, angles));
    CHECKED(trf_node_measure(ctx, *out, &measure));
    return trf_node_set_position(
        ctx, *out, trf_vec3_make(item->place.x, -measure.bounds.min.y, item->place.y));
}

/* Its vertices crowd toward the middle, where the shadows fall. */
static trf_vec3 floor_point(double u, double v, void *user)
{
    (void)user;
    double across = 2 * u - 1, along = 1 - 2 * v;
    return trf_vec3_make((float)(4 * across + 36 * pow(across, 9)), 0,
                         (float)(4 * along + 36 * pow(along, 9)));
}

static trf_result add_floor(trf_context *ctx, trf_node scene, trf_node *out)
{
    trf_parametric_desc grid = trf_parametric_desc_default();
    grid.slices = grid.stacks = 160;
    grid.function = floor_point;
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    look.color = trf_color_from_hex(FLOOR_COLOR);
    trf_geometry geometry;
    CHECKED(trf_geometry_create_parametric(ctx, &grid, &geometry));
    CHECKED(add_mesh(ctx, scene, geometry, look, out));
    return trf_node_set_name(ctx, *out, "floor");
}

typedef struct shading {
    trf_context *ctx;
    const prop *item; /* NULL for the floor */
    occluders casters;
} shading;

static trf_result gather_occluders(const trf_surface *surface, void *user)
{
    shading *work = user;
    const prop *item = work->item;
    if (item->tube == 0) {
        trf_vec3 center = trf_node_get_position(work->ctx, surface->mesh);
        add_occluder(&work->casters, trf_sphere_make(center, center.y));
    }
    for (uint32_t i = 0; item->tube > 0 && i < surface->vertex_count; i++) {
        trf_vec3 core =
            trf_vec3_add_scaled(surface->positions[i], surface->normals[i], -item->tube);
        add_occluder(&work->casters, trf_sphere_make(core, item->tube));
    }
    return TRF_OK;
}

/* From gold through coral to magenta and back, once along the knot. */
static trf_color knot_color(float along)
{
    float warmth = 0.5F + 0.5F * cosf(2 * TRF_PI * (along - 0.05F));
    return trf_color_from_hsl(trf_lerp(0.88F, 1.11F, warmth), 0.95F, 0.58F);
}

static trf_color shade(const shading *work, trf_vec3 point, trf_vec3 normal, trf_vec2 uv)
{
    float light = sky_visibility(&work->casters, point, normal);
    if (!work->item) {
        light *=
            trf_lerp(SHADOW_DEPTH, 1, lamp_visibility(&work->casters, point, (trf_vec3)KEY_LAMP));
    }
    bool knot = work->item && work->item->shape == KNOT;
    return trf_color_scale(knot ? knot_color(uv.x) : trf_color_make(1, 1, 1), light);
}

static trf_result paint(shading *work, trf_node mesh)
{
    trf_context *ctx = work->ctx;
    trf_geometry geometry = trf_mesh_get_geometry(ctx, mesh);
    uint32_t count = trf_geometry_get_vertex_count(ctx, geometry);
    float *colors;
    CHECKED(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 0, count, &colors));
    const trf_vec3 *points =
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, NULL);
    const trf_vec3 *normals =
        (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_NORMAL, NULL);
    const trf_vec2 *uvs =
        (const trf_vec2 *)trf_geometry_get_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, NULL);
    trf_mat4 world = trf_node_get_world_matrix(ctx, mesh);
    for (uint32_t i = 0; i < count; i++) {
        ((trf_color *)colors)[i] = shade(work, trf_mat4_transform_point(world, points[i]),
                                         trf_mat4_transform_vector(world, normals[i]), uvs[i]);
    }
    return TRF_OK;
}

static trf_result add_still_life(trf_context *ctx, trf_node scene)
{
    shading work = {.ctx = ctx};
    trf_node meshes[COUNT_OF(props)];
    for (size_t i = 0; i < COUNT_OF(props); i++) {
        work.item = &props[i];
        CHECKED(add_prop(ctx, scene, work.item, &meshes[i]));
        CHECKED(trf_node_visit_surfaces(ctx, meshes[i], gather_occluders, &work));
    }
    for (size_t i = 0; i < COUNT_OF(props); i++) {
        work.item = &props[i];
        CHECKED(paint(&work, meshes[i]));
    }
    trf_node ground;
    work.item = NULL;
    CHECKED(add_floor(ctx, scene, &ground));
    return paint(&work, ground);
}

static trf_result add_lamp(trf_context *ctx, trf_node scene, const lamp *source)
{
    trf_light_desc desc = trf_light_desc_default(source->kind);
    desc.color = trf_color_from_hex(source->color);
    desc.ground_color = trf_color_from_hex(FLOOR_COLOR);
    desc.intensity = source->intensity;
    desc.angle = trf_radians(32);
    desc.penumbra = 0.9F;
    desc.reflected = true;
    trf_node light;
    CHECKED(trf_light_create(ctx, scene, &desc, &light));
    CHECKED(trf_node_set_position(ctx, light, source->position));
    return trf_node_set_name(ctx, light, source->name);
}

static trf_result add_camera(trf_context *ctx, trf_node scene)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(27);
    lens.far_plane = 100;
    trf_node camera;
    CHECKED(trf_camera_create(ctx, scene, &lens, &camera));
    CHECKED(trf_node_set_position(ctx, camera, trf_vec3_make(0.4F, 3.6F, 10)));
    CHECKED(trf_node_look_at(ctx, camera, trf_vec3_make(0, 1.3F, 0)));
    return trf_node_set_name(ctx, camera, "camera");
}

trf_result create_demo(trf_context *ctx, trf_node *out_scene)
{
    trf_scene_desc desc = trf_scene_desc_default();
    desc.background = desc.fog_color = trf_color_from_hex(DUSK_COLOR);
    desc.background_alpha = 1;
    desc.fog = TRF_FOG_LINEAR;
    desc.fog_near = 10.5F;
    desc.fog_far = 26;
    CHECKED(trf_scene_create(ctx, &desc, out_scene));
    CHECKED(add_still_life(ctx, *out_scene));
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        CHECKED(add_lamp(ctx, *out_scene, &lamps[i]));
    }
    return add_camera(ctx, *out_scene);
}

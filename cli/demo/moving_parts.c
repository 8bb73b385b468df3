#include "demo.h"
#include "garden.h"

#include <trefoil/animation.h>

#define PERIOD 16.0F /* seconds in which each platform goes there and back */
#define WAIT   2.0F  /* at each end */

typedef struct platform {
    const char *name;
    trf_vec3 from, to; /* of the middle of its deck */
    float column;      /* how far it reaches down */
} platform;

static const platform platforms[] = {
    {"ferry", {-21.1F, 0, 2}, {-28.9F, 0, 14}, 0},
    // A column, so that nobody can stand under it.
    {"lift", {-10.2F, 0.05F, 19.2F}, {-10.2F, 5, 19.2F}, 5.4F},
};

/* Cubic keys with no slope, so that it pulls away and arrives gently. */
static trf_result add_route(trf_context *ctx, trf_clip clip, const platform *route)
{
    const float times[] = {0, WAIT, PERIOD / 2, PERIOD / 2 + WAIT, PERIOD};
    const trf_vec3 stops[] = {route->from, route->from, route->to, route->to, route->from};
    trf_vec3 keys[COUNT_OF(times)][3] = {0};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        keys[i][1] = stops[i];
    }
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    track.interpolation = TRF_INTERPOLATION_CUBIC_SPLINE;
    track.node_name = route->name;
    track.key_count = COUNT_OF(times);
    track.times = times;
    track.value_count = sizeof keys / sizeof(float);
    track.values = (const float *)keys;
    return trf_clip_add_track(ctx, clip, &track);
}

static trf_result add_platform(trf_context *ctx, trf_node parent, trf_material plain,
                               const platform *route)
{
    kit parts = {.ctx = ctx};
    kit_add(&parts, (piece){DRUM, {0, -0.3F, 0}, {3, 0.29F, 3}, GOLD, {0, 0, 0}});
    kit_add(&parts, (piece){DRUM, {0, -0.1F, 0}, {2.4F, 0.1F, 2.4F}, TEAL, {0, 0, 0}});
    if (route->column > 0) {
        trf_vec3 foot = {0, -0.3F - route->column, 0};
        kit_add(&parts, (piece){DRUM, foot, {2.9F, route->column, 2.9F}, IVORY, {0, 0, 0}});
    } else {
        kit_add(&parts, (piece){DOME, {0, -0.3F, 0}, {2.7F, 1.5F, 2.7F}, IVORY, {180, 0, 0}});
    }
    trf_node mesh;
    CHECKED(kit_finish(&parts, parent, route->name, plain, &mesh));
    return trf_node_set_position(ctx, mesh, route->from);
}

/* From gold through coral to magenta and back, once along the knot. */
static trf_result paint_knot(trf_context *ctx, trf_geometry knot)
{
    uint32_t count = trf_geometry_get_vertex_count(ctx, knot);
    float *colors;
    CHECKED(trf_geometry_set_attribute(ctx, knot, TRF_ATTRIBUTE_COLOR, 3, NULL));
    CHECKED(trf_geometry_edit_attribute(ctx, knot, TRF_ATTRIBUTE_COLOR, 0, count, &colors));
    const float *uvs = trf_geometry_get_attribute(ctx, knot, TRF_ATTRIBUTE_UV, NULL);
    for (uint32_t i = 0; i < count; i++) {
        float warmth = 0.5F + 0.5F * cosf(2 * TRF_PI * (uvs[2 * i] - 0.05F));
        ((trf_color *)colors)[i] = trf_color_from_hsl(trf_lerp(0.9F, 1.12F, warmth), 0.95F, 0.58F);
    }
    return TRF_OK;
}

static trf_result add_knot(trf_context *ctx, trf_node parent)
{
    trf_torus_knot_desc desc = trf_torus_knot_desc_default();
    desc.radius = 1.75F;
    desc.tube = 0.47F;
    desc.tubular_segments = 120;
    desc.radial_segments = 12;
    trf_material_desc glaze = trf_material_desc_default(TRF_MATERIAL_PHONG);
    glaze.specular = trf_color_from_hex(0x555555);
    glaze.shininess = 60;

    trf_geometry knot;
    trf_material material;
    trf_node mesh;
    CHECKED(trf_geometry_create_torus_knot(ctx, &desc, &knot));
    CHECKED(paint_knot(ctx, knot));
    trf_quat upright = trf_quat_from_axis_angle(trf_vec3_make(0, 0, 1), TRF_PI / 2);
    CHECKED(trf_geometry_transform(ctx, knot, trf_mat4_from_quat(upright)));
    CHECKED(create_paint(ctx, glaze, &material));
    CHECKED(trf_mesh_create(ctx, parent, knot, material, &mesh));
    trf_geometry_release(ctx, knot);
    trf_material_release(ctx, material);
    CHECKED(trf_node_set_position(ctx, mesh, trf_vec3_make(0, 5.2F, 16.5F)));
    return trf_node_set_name(ctx, mesh, "knot");
}

static trf_result add_spin(trf_context *ctx, trf_clip clip, const char *node_name)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_EULER);
    track.node_name = node_name;
    track.component = 1;
    track.key_count = 2;
    track.times = (const float[]){0, PERIOD};
    track.value_count = 2;
    track.values = (const float[]){0, 2 * TRF_PI};
    return trf_clip_add_track(ctx, clip, &track);
}

trf_result add_moving_parts(trf_context *ctx, trf_node parent, trf_material plain)
{
    trf_clip clip;
    CHECKED(trf_clip_create(ctx, DEMO_MOTION, &clip));
    CHECKED(add_knot(ctx, parent));
    CHECKED(add_spin(ctx, clip, "knot"));
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        CHECKED(add_platform(ctx, parent, plain, &platforms[i]));
        CHECKED(add_route(ctx, clip, &platforms[i]));
    }
    CHECKED(trf_node_add_clip(ctx, parent, clip));
    trf_clip_release(ctx, clip);
    return TRF_OK;
}

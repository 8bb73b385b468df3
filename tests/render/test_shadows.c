/* Shadows, against the exact ones of a ball over a wall. */
#include "render/canvas.h"

#define FAR_AWAY 1e4F

typedef struct setting {
    trf_node wall;
    trf_node light;
    trf_light_desc desc;
    trf_sphere ball;
} setting;

static const trf_vec3 origin = {0, 0, 0};

/* It casts a shadow but is not seen, so that the whole shadow is. */
static trf_material_desc ghost_desc(void)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color_write = desc.depth_write = false;
    return desc;
}

static trf_node add_caster(canvas *sheet, trf_geometry geometry, trf_material_desc desc,
                           trf_vec3 place)
{
    trf_node mesh = canvas_add(sheet, geometry, canvas_material(sheet, desc), place);
    assert_ok(trf_mesh_set_shadows(sheet->ctx, mesh, true, false));
    return mesh;
}

static trf_geometry ball_geometry(canvas *sheet, float radius)
{
    trf_sphere_desc desc = trf_sphere_desc_default();
    desc.radius = radius;
    trf_geometry geometry;
    assert_ok(trf_geometry_create_sphere(sheet->ctx, &desc, &geometry));
    return geometry;
}

/* The wall casts too, so that any acne would show. */
static setting set_up(canvas *sheet, trf_light_kind kind, trf_vec3 light_place, float wall_size)
{
    setting made = {.desc = trf_light_desc_default(kind)};
    made.desc.cast_shadow = true;
    made.desc.intensity = 3;
    made.desc.decay = 0;
    made.light = canvas_light(sheet, made.desc, light_place);
    trf_material matte = canvas_material(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    made.wall = canvas_add(sheet, canvas_square(sheet, wall_size), matte, origin);
    assert_ok(trf_mesh_set_shadows(sheet->ctx, made.wall, true, true));
    return made;
}

/* How far outside the ball the way from a pixel's point of the wall to the light passes, in radii.
 */
static float clearance(const canvas *sheet, const setting *scene, int x, int y)
{
    trf_vec2 pixel = {(float)x + 0.5F, (float)y + 0.5F};
    trf_ray ray = trf_camera_get_pixel_ray(sheet->ctx, sheet->camera, pixel,
                                           trf_vec2_make(CANVAS_SIZE, CANVAS_SIZE));
    float t;
    if (!trf_ray_intersect_plane(ray, trf_plane_make(trf_vec3_make(0, 0, 1), 0), &t)) {
        return INFINITY;
    }
    trf_vec3 point = trf_ray_at(ray, t);
    trf_vec3 light = trf_node_get_position(sheet->ctx, scene->light);
    trf_vec3 way = scene->desc.kind == TRF_LIGHT_DIRECTIONAL ? trf_vec3_scale(light, FAR_AWAY)
                                                             : trf_vec3_sub(light, point);
    trf_vec3 to_ball = trf_vec3_sub(scene->ball.center, point);
    float along = trf_clamp(trf_vec3_dot(to_ball, way) / trf_vec3_dot(way, way), 0, 1);
    return trf_vec3_distance(trf_vec3_scale(way, along), to_ball) / scene->ball.radius - 1;
}

/* Black well inside the ball's shadow, and untouched well outside it. Returns how many are inside.
 */
static int check_shadow(canvas *sheet, const setting *scene, float margin)
{
    trf_light_desc plain = scene->desc;
    plain.cast_shadow = false;
    assert_ok(trf_light_set_desc(sheet->ctx, scene->light, &scene->desc));
    canvas_draw(sheet);
    picture shadowed = sheet->drawn;
    assert_ok(trf_light_set_desc(sheet->ctx, scene->light, &plain));
    canvas_draw(sheet);
    int inside = 0;
    for (int i = 0; i < CANVAS_SIZE * CANVAS_SIZE; i++) {
        int x = i % CANVAS_SIZE;
        int y = i / CANVAS_SIZE;
        float apart = clearance(sheet, scene, x, y);
        if (apart < -margin) {
            assert_int_equal(shadowed.rows[y][x].r, 0);
            inside += sheet->drawn.rows[y][x].r > 0;
        } else if (apart > margin) {
            assert_near(shadowed.rows[y][x].r, sheet->drawn.rows[y][x].r, 1);
        }
    }
    return inside;
}

static void every_kind_of_light_casts_the_exact_shadow_from_anywhere(void **state)
{
    canvas *sheet = *state;
    rng random = {5};
    setting scene = set_up(sheet, TRF_LIGHT_POINT, origin, 3);
    scene.ball.radius = 0.2F;
    trf_node ball =
        add_caster(sheet, ball_geometry(sheet, scene.ball.radius), ghost_desc(), origin);
    int inside[TRF_LIGHT_SPOT + 1] = {0};
    for (int round = 0; round < 36; round++) {
        scene.desc.kind = (trf_light_kind)(TRF_LIGHT_DIRECTIONAL + round % 3);
        // Lamps come close, so that the sides of a point light's cube are used too.
        trf_vec3 place = {rng_between(&random, -1.2F, 1.2F), rng_between(&random, -1.2F, 1.2F),
                          rng_between(&random, 0.7F, 1.5F)};
        scene.ball.center = trf_vec3_make(rng_between(&random, -0.4F, 0.4F),
                                          rng_between(&random, -0.4F, 0.4F), 0.25F);
        assert_ok(trf_node_set_position(sheet->ctx, scene.light, place));
        assert_ok(trf_node_set_position(sheet->ctx, ball, scene.ball.center));
        inside[scene.desc.kind] += check_shadow(sheet, &scene, 0.1F);
    }
    for (int kind = TRF_LIGHT_DIRECTIONAL; kind <= TRF_LIGHT_SPOT; kind++) {
        assert_true(inside[kind] > 1000);
    }
}

static void a_point_light_casts_through_all_six_faces(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    set_up(sheet, TRF_LIGHT_POINT, trf_vec3_make(0, 0, 1), 3);
    add_caster(sheet, canvas_square(sheet, 0.4F), ghost_desc(), trf_vec3_make(0.2F, 0.1F, 0.5F));
    // The cube is upright in the world, so turning the whole scene shows it each side.
    assert_ok(trf_node_set_parent(ctx, sheet->camera, sheet->scene));
    for (int side = 0; side < 6; side++) {
        trf_vec3 axis = side < 4 ? trf_vec3_make(0, 1, 0) : trf_vec3_make(1, 0, 0);
        float quarters = side < 4 ? (float)side : (float)(2 * side - 7);
        assert_ok(trf_node_set_rotation(ctx, sheet->scene,
                                        trf_quat_from_axis_angle(axis, quarters * TRF_PI / 2)));
        canvas_draw(sheet);
        assert_int_equal(canvas_at(sheet, 0.4F, 0.2F).r, 0);
        assert_true(canvas_at(sheet, -0.4F, 0.2F).r > 200);
        assert_true(canvas_at(sheet, 0.4F, -0.4F).r > 200);
    }
}

static void a_fitted_sun_is_sharp_nearby_on_a_vast_ground_and_has_no_acne_when_low(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    setting scene = set_up(sheet, TRF_LIGHT_DIRECTIONAL, origin, 200);
    scene.ball = trf_sphere_make(trf_vec3_make(0, 4, 0.6F), 0.5F);
    add_caster(sheet, ball_geometry(sheet, scene.ball.radius), ghost_desc(), scene.ball.center);
    canvas_use_perspective(sheet, 0.1F, 1000);
    assert_ok(trf_node_set_up(ctx, sheet->camera, trf_vec3_make(0, 0, 1)));
    assert_ok(trf_node_set_position(ctx, sheet->camera, trf_vec3_make(0, 0, 0.6F)));
    assert_ok(trf_node_look_at(ctx, sheet->camera, trf_vec3_make(0, 4, 0)));
    // One map of 1,024 texels over the whole ground would have five to the ball's width.
    const trf_vec3 suns[] = {{0.1F, 0.2F, 1}, {1, 0.3F, 1}, {0, 1, 0.2F}};
    for (size_t i = 0; i < COUNT_OF(suns); i++) {
        assert_ok(trf_node_set_position(ctx, scene.light, suns[i]));
        assert_true(check_shadow(sheet, &scene, 0.12F) > 20);
    }
}

static void a_fitted_shadow_does_not_crawl_as_the_camera_slides(void **state)
{
    canvas *sheet = *state;
    setting scene = set_up(sheet, TRF_LIGHT_DIRECTIONAL, trf_vec3_make(1, 2, 3), 50);
    scene.desc.shadow_map_size = 32;
    assert_ok(trf_light_set_desc(sheet->ctx, scene.light, &scene.desc));
    add_caster(sheet, ball_geometry(sheet, 0.4F), ghost_desc(), trf_vec3_make(0, 0, 0.5F));
    canvas_draw(sheet);
    picture before = sheet->drawn;
    assert_ok(
        trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(2.0F / CANVAS_SIZE, 0, 5)));
    canvas_draw(sheet);
    for (int y = 0; y < CANVAS_SIZE; y++) {
        for (int x = 0; x < CANVAS_SIZE - 1; x++) {
            assert_near(sheet->drawn.rows[y][x].r, before.rows[y][x + 1].r, 2);
        }
    }
    assert_true(count_differences(&before, &sheet->drawn, 8) > 30);
}

/* A sun straight ahead, so that shadows lie right behind what casts them. */
static setting set_up_noon(canvas *sheet)
{
    setting scene = set_up(sheet, TRF_LIGHT_DIRECTIONAL, trf_vec3_make(0, 0, 3), 2);
    scene.desc.intensity = TRF_PI;
    assert_ok(trf_light_set_desc(sheet->ctx, scene.light, &scene.desc));
    return scene;
}

static void a_box_a_range_an_intensity_and_the_flags_limit_a_shadow(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    setting scene = set_up_noon(sheet);
    trf_node cover =
        add_caster(sheet, canvas_square(sheet, 2), ghost_desc(), trf_vec3_make(0, 0, 1));
    scene.desc.shadow_intensity = 0.75F;
    scene.desc.shadow_box_min = trf_vec2_make(0, -1);
    scene.desc.shadow_box_max = trf_vec2_make(1, 0.5F);
    assert_ok(trf_light_set_desc(ctx, scene.light, &scene.desc));
    canvas_draw(sheet);
    assert_grey(canvas_at(sheet, 0.5F, 0), 0.25);
    assert_grey(canvas_at(sheet, -0.5F, 0), 1);
    assert_grey(canvas_at(sheet, 0.5F, 0.75F), 1);

    for (int flags = 0; flags < 4; flags++) {
        assert_ok(trf_mesh_set_shadows(ctx, cover, flags & 1, false));
        assert_ok(trf_mesh_set_shadows(ctx, scene.wall, false, flags & 2));
        canvas_draw(sheet);
        assert_grey(canvas_at(sheet, 0.5F, 0), flags == 3 ? 0.25 : 1);
    }
    scene.desc.shadow_near = 2.5F;
    scene.desc.shadow_far = 10;
    assert_ok(trf_light_set_desc(ctx, scene.light, &scene.desc));
    canvas_draw(sheet);
    assert_grey(canvas_at(sheet, 0.5F, 0), 1);
}

static void the_radius_widens_the_edge(void **state)
{
    canvas *sheet = *state;
    setting scene = set_up_noon(sheet);
    add_caster(sheet, canvas_square(sheet, 4), ghost_desc(), trf_vec3_make(2, 0, 1));
    scene.desc.shadow_map_size = CANVAS_SIZE;
    scene.desc.shadow_box_min = trf_vec2_make(-1, -1);
    scene.desc.shadow_box_max = trf_vec2_make(1, 1);
    for (int radius = 1; radius <= 4; radius += 3) {
        scene.desc.shadow_radius = (float)radius;
        assert_ok(trf_light_set_desc(sheet->ctx, scene.light, &scene.desc));
        canvas_draw(sheet);
        int grey = 0;
        for (int x = 0; x < CANVAS_SIZE; x++) {
            grey += sheet->drawn.rows[CANVAS_SIZE / 2][x].r % 255 != 0;
        }
        assert_in_range(grey, 2 * radius - 2 + (radius == 1), 2 * radius);
    }
}

static void assert_shadow_only_at(canvas *sheet, float x)
{
    canvas_draw(sheet);
    for (int place = -1; place <= 1; place++) {
        assert_grey(canvas_at(sheet, 0.6F * (float)place, 0),
                    fabsf(0.6F * (float)place - x) < 0.1F ? 0 : 1);
    }
}

/* On one bone, which has carried it out of its geometry's bounds. */
static void a_skinned_mesh_casts_in_its_pose(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    set_up_noon(sheet);
    trf_geometry square = canvas_square(sheet, 0.4F);
    assert_ok(
        trf_geometry_set_attribute(ctx, square, TRF_ATTRIBUTE_SKIN_INDEX, 4, (const float[16]){0}));
    assert_ok(trf_geometry_set_attribute(ctx, square, TRF_ATTRIBUTE_SKIN_WEIGHT, 4,
                                         (const float[16]){[0] = 1, [4] = 1, [8] = 1, [12] = 1}));
    trf_node mesh = add_caster(sheet, square, ghost_desc(), origin);
    trf_node bone;
    trf_skin skin;
    assert_ok(trf_node_create(ctx, mesh, &bone));
    assert_ok(trf_skin_create(ctx, 1, &bone, NULL, &skin));
    assert_ok(trf_mesh_set_skin(ctx, mesh, skin, TRF_BIND_ATTACHED, NULL));
    // Behind the camera, too: only the light sees it.
    assert_ok(trf_node_set_position(ctx, bone, trf_vec3_make(0.6F, 0, 8)));
    assert_shadow_only_at(sheet, 0.6F);
}

static void morphs_and_instances_cast_where_they_are(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    set_up_noon(sheet);
    trf_geometry square = canvas_square(sheet, 0.4F);
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.positions = (const float[12]){[0] = 1.2F, [3] = 1.2F, [6] = 1.2F, [9] = 1.2F};
    assert_ok(trf_geometry_add_morph_target(ctx, square, &target));
    trf_node mesh = add_caster(sheet, square, ghost_desc(), trf_vec3_make(0, 0, 1));
    assert_ok(trf_mesh_set_morph_weights(ctx, mesh, 0, 1, (const float[]){0.5F}));
    assert_shadow_only_at(sheet, 0.6F);

    trf_mat4 shift = trf_mat4_identity();
    shift.m[12] = -1.2F;
    assert_ok(trf_mesh_set_instance_count(ctx, mesh, 1));
    assert_ok(trf_mesh_set_instance_matrices(ctx, mesh, 0, 1, &shift));
    assert_shadow_only_at(sheet, -0.6F);
}

static void masks_planes_and_sides_cut_a_shadow(void **state)
{
    canvas *sheet = *state;
    trf_context *ctx = sheet->ctx;
    set_up_noon(sheet);
    trf_texture_desc crisp = trf_texture_desc_default();
    crisp.mag_filter = TRF_FILTER_NEAREST;
    trf_material_desc desc = ghost_desc();
    desc.map = canvas_texture(sheet, 3, 1,
                              (const rgba[]){{0, 0, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 100}}, &crisp);
    desc.alpha_test = 0.5F;
    trf_node mesh = add_caster(sheet, canvas_square(sheet, 2), desc, trf_vec3_make(0, 0, 1));
    assert_shadow_only_at(sheet, 0);

    trf_material material = trf_mesh_get_material(ctx, mesh, 0);
    trf_plane keeps_right = trf_plane_make(trf_vec3_make(1, 0, 0), -0.3F);
    desc = ghost_desc();
    desc.clip_shadows = true;
    assert_ok(trf_material_set_desc(ctx, material, &desc));
    assert_ok(trf_material_set_clipping_planes(ctx, material, 1, &keeps_right));
    assert_shadow_only_at(sheet, 0.6F);

    desc.shadow_side = TRF_SIDE_BACK;
    assert_ok(trf_material_set_desc(ctx, material, &desc));
    assert_shadow_only_at(sheet, FAR_AWAY);
}

static void lights_with_shadows_come_and_go_with_no_new_program(void **state)
{
    canvas *sheet = *state;
    setting scene = set_up(sheet, TRF_LIGHT_AMBIENT, origin, 2);
    scene.desc.intensity = 0;
    assert_ok(trf_light_set_desc(sheet->ctx, scene.light, &scene.desc));
    add_caster(sheet, canvas_square(sheet, 0.5F), ghost_desc(), trf_vec3_make(0, 0, 1));
    canvas_draw(sheet);
    uint32_t programs = sheet->stats.programs;

    scene.desc.shadow_map_size = 256;
    scene.desc.intensity = 0.02F * TRF_PI;
    trf_node lights[TRF_MAX_SHADOWS + 2];
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        scene.desc.kind = (trf_light_kind)(TRF_LIGHT_DIRECTIONAL + i % 3);
        lights[i] = canvas_light(sheet, scene.desc, trf_vec3_make(0, 0, 4));
        canvas_draw(sheet);
        assert_grey(canvas_at(sheet, 0, 0),
                    i < TRF_MAX_SHADOWS ? 0 : 0.02 * (double)(i + 1 - TRF_MAX_SHADOWS));
        assert_true(canvas_at(sheet, 0.8F, 0).r > srgb_level(0.018 * (double)(i + 1)));
    }
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        trf_node_destroy(sheet->ctx, lights[i]);
        canvas_draw(sheet);
    }
    assert_int_equal(sheet->stats.programs, programs);
    assert_int_equal(sheet->fix->warning_count, 1);
    assert_contains(sheet->fix->warnings, "cast no shadow");
}

static void a_steady_frame_with_shadows_allocates_nothing(void **state)
{
    canvas *sheet = *state;
    set_up_noon(sheet);
    trf_node ball =
        add_caster(sheet, ball_geometry(sheet, 0.2F), ghost_desc(), trf_vec3_make(0, 0, 1));
    canvas_draw(sheet);
    size_t before = sheet->fix->allocations;
    assert_ok(trf_node_set_position(sheet->ctx, ball, trf_vec3_make(0.6F, 0, 1)));
    assert_shadow_only_at(sheet, 0.6F);
    assert_int_equal(sheet->fix->allocations, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(every_kind_of_light_casts_the_exact_shadow_from_anywhere),
        canvas_test(a_point_light_casts_through_all_six_faces),
        canvas_test(a_fitted_sun_is_sharp_nearby_on_a_vast_ground_and_has_no_acne_when_low),
        canvas_test(a_fitted_shadow_does_not_crawl_as_the_camera_slides),
        canvas_test(a_box_a_range_an_intensity_and_the_flags_limit_a_shadow),
        canvas_test(the_radius_widens_the_edge),
        canvas_test(a_skinned_mesh_casts_in_its_pose),
        canvas_test(morphs_and_instances_cast_where_they_are),
        canvas_test(masks_planes_and_sides_cut_a_shadow),
        canvas_test(lights_with_shadows_come_and_go_with_no_new_program),
        canvas_test(a_steady_frame_with_shadows_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

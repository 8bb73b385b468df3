/* Lines, points and sprites. */
#include "query/pickable.h"

static const trf_vec3 square[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}};
static const trf_vec2 viewport = {200, 200};

static trf_pick_hit pick_within(const pickable *scene, float x, float y, float threshold)
{
    trf_pick_filter filter = trf_pick_filter_default();
    filter.threshold = threshold;
    return pickable_pick(scene, ray_down_z(x, y), &filter);
}

static void each_topology_has_its_own_segments(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node mesh = pickable_add_vertices(&scene, TRF_TOPOLOGY_LINES, 4, square);
    const trf_vec2 beside[] = {{1, -0.25F}, {4.25F, 1}, {3, 4.25F}, {-0.25F, 3}};
    const struct {
        trf_topology topology;
        int faces[4];
    } cases[] = {{TRF_TOPOLOGY_LINES, {0, -1, 1, -1}},
                 {TRF_TOPOLOGY_LINE_STRIP, {0, 1, 2, -1}},
                 {TRF_TOPOLOGY_LINE_LOOP, {0, 1, 2, 3}},
                 {TRF_TOPOLOGY_POINTS, {-1, -1, -1, -1}}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        assert_ok(trf_mesh_set_topology(scene.ctx, mesh, cases[c].topology));
        for (uint32_t side = 0; side < 4; side++) {
            trf_pick_hit hit = pick_within(&scene, beside[side].x, beside[side].y, 0.3F);
            assert_int_equal(hit.node.id ? (int)hit.face : -1, cases[c].faces[side]);
            if (hit.node.id) {
                assert_true(hit.vertices[0] == side && hit.vertices[1] == (side + 1) % 4);
                assert_xyz_near(hit.weights, 0.75, 0.25, 0, 0);
                assert_true(hit.gap == 0.25F && hit.distance == 5);
            }
        }
    }
}

static void the_threshold_is_round_in_the_world_whatever_the_scale(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node mesh = pickable_add_vertices(&scene, TRF_TOPOLOGY_POINTS, 4, square);
    assert_ok(trf_node_set_scale(scene.ctx, mesh, (trf_vec3){100, 0.01F, 1}));
    trf_pick_hit hit = pick_within(&scene, 400.375F, -0.5F, 0.63F);
    assert_int_equal(hit.face, 1);
    assert_near(hit.gap, 0.625, 0);
    assert_xyz_near(hit.point, 400, 0, 0, 0);
    assert_false(pick_within(&scene, 400.375F, -0.5F, 0.62F).node.id);

    trf_pick_filter filter = trf_pick_filter_default();
    filter.threshold = 1;
    filter.only_faces = true;
    assert_false(pickable_pick(&scene, ray_down_z(0, 0), &filter).node.id);
}

static void a_line_without_vertices_is_missed(void **state)
{
    pickable scene = pickable_create(context_of(state));
    for (int topology = TRF_TOPOLOGY_LINES; topology <= TRF_TOPOLOGY_LINE_LOOP; topology++) {
        pickable_add_vertices(&scene, (trf_topology)topology, 0, NULL);
        pickable_add_vertices(&scene, (trf_topology)topology, 1, square);
    }
    assert_false(pick_within(&scene, 0, 0, 1).node.id);
}

/* At z = 10, with a view as wide as twice the depth, or else 20 wide. */
static trf_node add_camera(const pickable *scene, trf_projection projection)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = projection;
    lens.fov = (float)TRF_PI / 2;
    lens.zoom = projection == TRF_PROJECTION_PERSPECTIVE ? 1 : 0.1F;
    trf_node camera;
    assert_ok(trf_camera_create(scene->ctx, TRF_NO_NODE, &lens, &camera));
    assert_ok(trf_node_set_position(scene->ctx, camera, (trf_vec3){0, 0, 10}));
    return camera;
}

/* At so many pixels right of and above the middle. */
static trf_pick_hit pick_pixel(const pickable *scene, trf_node camera, float right, float up)
{
    trf_pick_hit hit;
    trf_vec2 pixel = {viewport.x / 2 + right, viewport.y / 2 - up};
    assert_ok(
        trf_picker_pick_pixel(scene->ctx, scene->picker, camera, pixel, viewport, NULL, &hit));
    return hit;
}

static void a_pixel_reaches_four_pixels_at_any_depth(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node point = pickable_add_vertices(&scene, TRF_TOPOLOGY_POINTS, 1, square);
    const trf_node cameras[] = {add_camera(&scene, TRF_PROJECTION_PERSPECTIVE),
                                add_camera(&scene, TRF_PROJECTION_ORTHOGRAPHIC)};
    for (int i = 0; i < 4; i++) {
        assert_ok(trf_node_set_position(scene.ctx, point, (trf_vec3){0, 0, i < 2 ? 9 : -900}));
        assert_int_equal(pick_pixel(&scene, cameras[i % 2], 3.9F, 0).node.id, point.id);
        assert_false(pick_pixel(&scene, cameras[i % 2], 3, 3).node.id);
    }
}

static trf_node add_sprite(const pickable *scene, float rotation, bool attenuates, trf_vec3 scale)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_SPRITE);
    desc.rotation = rotation;
    desc.size_attenuation = attenuates;
    trf_material material;
    trf_node sprite;
    assert_ok(trf_material_create(scene->ctx, &desc, &material));
    assert_ok(trf_sprite_create(scene->ctx, scene->root, material, &sprite));
    assert_ok(trf_node_set_scale(scene->ctx, sprite, scale));
    return sprite;
}

static void a_sprite_faces_the_camera_however_its_node_is_turned(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node sprite = add_sprite(&scene, 0, true, (trf_vec3){4, 2, 0});
    assert_ok(trf_node_rotate(scene.ctx, sprite, (trf_vec3){1, 2, 3}, 1));
    trf_pick_filter filter = trf_pick_filter_default();
    const trf_ray ray = {{10, 0.5F, -1.5F}, {-1, 0, 0}};
    assert_false(pickable_pick(&scene, ray, &filter).node.id);

    filter.camera = add_camera(&scene, TRF_PROJECTION_PERSPECTIVE);
    assert_ok(trf_node_set_position(scene.ctx, filter.camera, (trf_vec3){10, 0, 0}));
    assert_ok(trf_node_look_at(scene.ctx, filter.camera, (trf_vec3){0}));
    trf_pick_hit hit = pickable_pick(&scene, ray, &filter);
    assert_near(hit.distance, 10, 1e-5);
    assert_xyz_near(hit.normal, 1, 0, 0, 1e-6);
    assert_near(hit.uv.x, 0.875, 1e-5);
    assert_near(hit.uv.y, 0.75, 1e-5);
    assert_false(pickable_pick(&scene, (trf_ray){{10, 1.1F, 0}, {-1, 0, 0}}, &filter).node.id);
    filter.only_faces = true;
    assert_false(pickable_pick(&scene, ray, &filter).node.id);
}

static void a_sprite_turns_about_its_centre(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node camera = add_camera(&scene, TRF_PROJECTION_PERSPECTIVE);
    trf_node sprite = add_sprite(&scene, (float)TRF_PI / 2, true, (trf_vec3){4, 2, 1});
    assert_ok(trf_sprite_set_center(scene.ctx, sprite, (trf_vec2){0, 0}));

    // Ten pixels to a unit. Its long side now points up, and its short side to the left.
    trf_pick_hit hit = pick_pixel(&scene, camera, -5, 30);
    assert_near(hit.uv.x, 0.75, 1e-5);
    assert_near(hit.uv.y, 0.25, 1e-5);
    assert_false(pick_pixel(&scene, camera, 30, 5).node.id);
    assert_ok(trf_mesh_set_property(scene.ctx, sprite, 0, TRF_PROPERTY_ROTATION, (float[]){0}));
    assert_int_equal(pick_pixel(&scene, camera, 30, 5).node.id, sprite.id);
}

static void a_sprite_without_attenuation_keeps_its_size_on_the_screen(void **state)
{
    pickable scene = pickable_create(context_of(state));
    trf_node camera = add_camera(&scene, TRF_PROJECTION_PERSPECTIVE);
    trf_node sprite = add_sprite(&scene, 0, false, (trf_vec3){0.5F, 0.5F, 1});
    const float depths[] = {9, -500};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        assert_ok(trf_node_set_position(scene.ctx, sprite, (trf_vec3){0, 0, depths[i]}));
        assert_int_equal(pick_pixel(&scene, camera, 24, -24).node.id, sprite.id);
        assert_false(pick_pixel(&scene, camera, 26, 0).node.id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(each_topology_has_its_own_segments),
        fixture_test(the_threshold_is_round_in_the_world_whatever_the_scale),
        fixture_test(a_line_without_vertices_is_missed),
        fixture_test(a_pixel_reaches_four_pixels_at_any_depth),
        fixture_test(a_sprite_faces_the_camera_however_its_node_is_turned),
        fixture_test(a_sprite_turns_about_its_centre),
        fixture_test(a_sprite_without_attenuation_keeps_its_size_on_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

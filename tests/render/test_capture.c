/* Depth, normals and identities, and the lens of a calibrated camera. */
#include "render/wall.h"

#define WIDTH  80
#define HEIGHT 60

typedef struct sensor {
    float depths[HEIGHT][WIDTH];
    trf_vec3 normals[HEIGHT][WIDTH];
    trf_node nodes[HEIGHT][WIDTH];
    uint32_t instances[HEIGHT][WIDTH];
} sensor;

static const sensor *capture(canvas *sheet, bool world_normals)
{
    static sensor seen;
    trf_capture_desc desc = trf_capture_desc_default();
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.world_normals = world_normals;
    desc.depths = seen.depths[0];
    desc.normals = seen.normals[0];
    desc.nodes = seen.nodes[0];
    desc.instances = seen.instances[0];
    assert_ok(trf_renderer_capture(sheet->renderer, sheet->scene, sheet->camera, &desc));
    assert_string_equal(sheet->fix->warnings, "");
    return &seen;
}

static void calibrate(canvas *sheet)
{
    assert_ok(trf_camera_set_intrinsics(sheet->ctx, sheet->camera, trf_vec2_make(100, 120),
                                        trf_vec2_make(35, 22), trf_vec2_make(WIDTH, HEIGHT)));
}

static void a_point_lands_on_the_pixel_that_opencv_projects_it_to(void **state)
{
    canvas *sheet = *state;
    calibrate(sheet);
    // OpenCV's camera has y down and z ahead: (0.8, 0.5, 4) is at u = 100 * 0.2 + 35, v = 15 + 22.
    // The square is a sixth of a pixel wide, so half a pixel's error would miss it.
    trf_node speck = canvas_add(sheet, canvas_square(sheet, 0.006F), TRF_NO_MATERIAL,
                                trf_vec3_make(0.8F, -0.5F, 1));
    const sensor *seen = capture(sheet, false);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool hit = i == 37 * WIDTH + 55;
        assert_int_equal(seen->nodes[i / WIDTH][i % WIDTH].id, hit ? speck.id : 0);
        assert_near(seen->depths[i / WIDTH][i % WIDTH], hit ? 4 : 0, 1e-5);
        assert_xyz_near(seen->normals[i / WIDTH][i % WIDTH], 0, 0, hit, 1e-4);
    }
}

static void a_slanted_wall_has_exact_depths_and_normals_in_either_space(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.side = TRF_SIDE_DOUBLE;
    trf_node wall = wall_add(sheet, desc);
    trf_node_set_scale(sheet->ctx, wall, trf_vec3_make(9, 9, 9));
    trf_node_rotate(sheet->ctx, wall, trf_vec3_make(0, 1, 0), TRF_PI + asinf(0.6F));
    assert_near(capture(sheet, false)->depths[0][0], 5 - 0.75 * (1 - 1.0 / WIDTH), 1e-3);

    calibrate(sheet);
    const sensor *seen = capture(sheet, false);
    for (int u = 0; u < WIDTH; u++) {
        assert_near(seen->depths[7][u], 4 / (0.8 - 0.6 * (u - 35) / 100), 1e-3);
        assert_xyz_near(seen->normals[7][u], 0.6, 0, 0.8, 2e-4);
    }
    trf_node_rotate(sheet->ctx, sheet->camera, trf_vec3_make(0, 0, 1), TRF_PI / 2);
    assert_xyz_near(capture(sheet, false)->normals[22][35], 0, -0.6, 0.8, 2e-4);
    assert_xyz_near(capture(sheet, true)->normals[22][35], 0.6, 0, 0.8, 2e-4);
}

static void batched_meshes_and_far_instances_keep_their_identities(void **state)
{
    canvas *sheet = *state;
    trf_geometry square = canvas_square(sheet, 0.5F);
    trf_node left = canvas_add(sheet, square, TRF_NO_MATERIAL, trf_vec3_make(-0.6F, 0, 0));
    trf_node right = canvas_add(sheet, square, TRF_NO_MATERIAL, trf_vec3_make(0.6F, 0, 0));
    trf_node many = canvas_add(sheet, square, TRF_NO_MATERIAL, trf_vec3_make(0, 50, 0));
    trf_mat4 into_view = trf_mat4_identity();
    into_view.m[13] = -50;
    assert_ok(trf_mesh_set_instance_count(sheet->ctx, many, 70001));
    assert_ok(trf_mesh_set_instance_matrices(sheet->ctx, many, 70000, 1, &into_view));
    canvas_draw(sheet);
    picture before = sheet->drawn;

    const sensor *seen = capture(sheet, false);

    assert_int_equal(seen->nodes[30][16].id, left.id);
    assert_int_equal(seen->nodes[30][64].id, right.id);
    assert_int_equal(seen->instances[30][64], 0);
    assert_int_equal(seen->nodes[30][40].id, many.id);
    assert_int_equal(seen->instances[30][40], 70000);
    canvas_draw(sheet);
    assert_int_equal(count_differences(&before, &sheet->drawn, 0), 0);
}

static void a_surface_counts_from_half_opaque_with_its_maps_and_hooks(void **state)
{
    canvas *sheet = *state;
    trf_node behind = wall_add_shaded(sheet, TRF_MATERIAL_SHADER, NULL, NULL);
    trf_node_set_position(sheet->ctx, behind, trf_vec3_make(0, 0, -1));
    trf_node veil = wall_add_shaded(sheet, TRF_MATERIAL_PHONG,
                                    "void onVertex(inout Vertex v) { v.position.z = 2.0; }", NULL);
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_PHONG);
    desc.transparent = true;
    desc.map = canvas_texture(sheet, 2, 1, (rgba[]){{0, 0, 0, 120}, {0, 0, 0, 135}}, NULL);
    desc.normal_map = wall_texel(sheet, 0.5F, 0.8F, 0.9F, 1);
    assert_ok(trf_material_set_desc(sheet->ctx, wall_material(sheet, veil), &desc));

    const sensor *seen = capture(sheet, false);

    assert_int_equal(seen->nodes[30][10].id, behind.id);
    assert_near(seen->depths[30][10], 6, 1e-5);
    assert_int_equal(seen->nodes[30][70].id, veil.id);
    assert_near(seen->depths[30][70], 3, 1e-5);
    assert_xyz_near(seen->normals[30][70], 0, 0.6, 0.8, 1e-3);
}

static void a_sprite_faces_the_sensor_and_impossible_sizes_are_refused(void **state)
{
    canvas *sheet = *state;
    trf_node sprite;
    assert_ok(trf_sprite_create(sheet->ctx, sheet->scene, TRF_NO_MATERIAL, &sprite));
    trf_node_rotate(sheet->ctx, sprite, trf_vec3_make(0, 1, 0), 2);
    const sensor *seen = capture(sheet, false);
    assert_int_equal(seen->nodes[30][40].id, sprite.id);
    assert_xyz_near(seen->normals[30][40], 0, 0, 1, 1e-4);

    trf_capture_desc desc = trf_capture_desc_default();
    desc.height = 0;
    assert_int_equal(trf_renderer_capture(sheet->renderer, sheet->scene, sheet->camera, &desc),
                     TRF_ERROR_INVALID_ARGUMENT);
    desc.height = 1U << 30;
    assert_int_equal(trf_renderer_capture(sheet->renderer, sheet->scene, sheet->camera, &desc),
                     TRF_ERROR_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(a_point_lands_on_the_pixel_that_opencv_projects_it_to),
        canvas_test(a_slanted_wall_has_exact_depths_and_normals_in_either_space),
        canvas_test(batched_meshes_and_far_instances_keep_their_identities),
        canvas_test(a_surface_counts_from_half_opaque_with_its_maps_and_hooks),
        canvas_test(a_sprite_faces_the_sensor_and_impossible_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* An app in a real window. */
#include "app/props.h"
#include "io/folder.h"
#include "window/desktop.h"

#include <string.h>

enum {
    WIDTH = 256,
    HEIGHT = 160
};

static trf_context *ctx;
static trf_app *app;

static trf_result stop(trf_app *self, double seconds, void *user)
{
    (void)seconds, (void)user;
    trf_window_close(trf_app_get_window(self));
    return TRF_OK;
}

#define run_until(condition) wait_until(trf_app_run(app, stop, NULL) == TRF_OK && (condition))

static void resize(uint32_t width, uint32_t height)
{
    desktop_place_window(width, height);
    run_until(trf_window_get_size(trf_app_get_window(app)).x == (float)width);
    assert_ok(trf_app_run(app, stop, NULL)); // the driver's buffers follow a frame later
}

static int open_app(void **state)
{
    folder_set_up(state);
    ctx = context_of(state);
    assert_ok(trf_app_create(ctx, NULL, &app));
    resize(WIDTH, HEIGHT);
    return 0;
}

static int close_app(void **state)
{
    trf_app_destroy(app);
    return folder_tear_down(state);
}

#define app_test(test) cmocka_unit_test_setup_teardown(test, open_app, close_app)

static bool screen_shows(const char *path)
{
    trf_image *saved;
    assert_ok(trf_image_load(NULL, path, &saved, NULL));
    trf_image *screen = desktop_capture(WIDTH, HEIGHT);
    assert_int_equal(trf_image_get_width(saved), WIDTH);
    bool same = !memcmp(trf_image_get_pixels(saved), trf_image_get_pixels(screen),
                        (size_t)WIDTH * HEIGHT * 4);
    trf_image_destroy(saved);
    trf_image_destroy(screen);
    return same;
}

/* With the same driver there is no tolerance at all. */
static void the_window_shows_the_picture_that_is_drawn_without_one(void **state)
{
    (void)state;
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    trf_shot_desc desc = trf_shot_desc_default();
    desc.width = WIDTH, desc.height = HEIGHT;
    desc.eye = &(trf_vec3){0, 3, 6};
    desc.background = &(trf_color){0.1F, 0.2F, 0.3F};
    assert_ok(trf_node_save_picture(ctx, cube, "headless.png", &desc));
    assert_false(screen_shows("headless.png"));
    assert_ok(trf_app_show(app, cube, &desc));
    run_until(screen_shows("headless.png"));
    assert_ok(trf_app_save_screenshot(app, "screenshot.png"));
    assert_true(screen_shows("screenshot.png"));
}

static trf_result stop_and_mark(trf_app *self, double seconds, void *user)
{
    assert_ok(trf_overlay_add_rectangle(trf_app_get_overlay(self), (trf_overlay_rect){5, 5, 1, 1},
                                        0, (trf_color){1, 0, 1}, 1));
    return stop(self, seconds, user);
}

static void a_lower_quality_spares_the_overlay_and_screenshots(void **state)
{
    (void)state;
    trf_shot_desc desc = trf_shot_desc_default();
    desc.background = &(trf_color){0, 1, 0};
    assert_ok(trf_app_show(app, add_cube(ctx, TRF_NO_NODE), &desc));
    assert_ok(trf_app_save_screenshot(app, "before.png"));
    assert_int_equal(trf_app_set_quality(app, 0, 1), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_app_set_quality(app, 0.25F, 1));
    wait_until(trf_app_run(app, stop_and_mark, NULL) == TRF_OK &&
               desktop_get_color(5, 5) == 0xff00ff);
    assert_int_equal(desktop_get_color(6, 5), 0x00ff00);
    assert_int_equal(desktop_get_color(WIDTH - 1, HEIGHT - 1), 0x00ff00);
    trf_render_target_desc shape = trf_render_target_desc_default();
    assert_ok(trf_render_target_get_desc(ctx, trf_app_get_target(app), &shape));
    assert_int_equal(shape.width, WIDTH / 4);

    assert_ok(trf_app_save_screenshot(app, "after.png"));
    assert_ok(trf_app_set_quality(app, 1, 4));
    run_until(screen_shows("before.png") && screen_shows("after.png"));
}

static void grey_reaches_the_screen_unchanged(void **state)
{
    (void)state;
    trf_material_desc unlit = trf_material_desc_default(TRF_MATERIAL_BASIC);
    unlit.color = trf_color_from_hex(0x808080);
    trf_material grey;
    assert_ok(trf_material_create(ctx, &unlit, &grey));
    trf_node cube = add_cube(ctx, TRF_NO_NODE);
    assert_ok(trf_mesh_set_material(ctx, cube, grey));
    assert_ok(trf_app_show(app, cube, NULL));
    run_until(desktop_get_color(WIDTH / 2, HEIGHT / 2) == 0x808080);
}

static double white_in_middle_column(void)
{
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++) {
        sum += (desktop_get_color(WIDTH / 2, y) & 255) / 255.0;
    }
    return sum;
}

static void a_line_of_five_pixels_is_that_thick(void **state)
{
    (void)state;
    trf_geometry_desc shape = trf_geometry_desc_default();
    shape.vertex_count = 2;
    shape.positions = (float[]){-50, 0, 0, 50, 0, 0};
    trf_material_desc ink = trf_material_desc_default(TRF_MATERIAL_LINE);
    ink.line_width = 5;
    trf_geometry geometry;
    trf_material material;
    trf_node scene = add_scene(ctx, NULL), line;
    assert_ok(trf_geometry_create(ctx, &shape, &geometry));
    assert_ok(trf_material_create(ctx, &ink, &material));
    assert_ok(trf_mesh_create(ctx, scene, geometry, material, &line));
    assert_ok(trf_mesh_set_topology(ctx, line, TRF_TOPOLOGY_LINES));
    assert_ok(trf_app_set_view(app, scene, add_camera(ctx, scene, (trf_vec3){0, 0, 150})));
    run_until(white_in_middle_column() > 0);
    assert_near(white_in_middle_column(), 5, 0.05);
}

static bool is_eye_at(float x, float y, float z)
{
    trf_vec3 eye = trf_node_get_world_position(ctx, trf_app_get_camera(app));
    return trf_vec3_distance(eye, (trf_vec3){x, y, z}) < 1e-3F;
}

/* Each run starts its clock anew, so the damping is given its time here. */
static bool comes_to(float x, float y, float z)
{
    assert_ok(trf_orbit_update(trf_app_get_orbit(app), 10));
    return is_eye_at(x, y, z);
}

static void the_mouse_orbits_zooms_and_pans(void **state)
{
    (void)state;
    trf_shot_desc desc = trf_shot_desc_default();
    desc.eye = &(trf_vec3){0, 0, 10};
    desc.fov = (float)TRF_PI_DOUBLE / 2;
    assert_ok(trf_app_show(app, add_cube(ctx, TRF_NO_NODE), &desc));
    xdotool("mousemove 100 80 mousedown 1 mousemove 140 80 mouseup 1"); // a quarter of the height
    run_until(comes_to(-10, 0, 0));
    xdotool("click 4");
    run_until(comes_to(-9.5F, 0, 0));
    xdotool("mousedown 3 mousemove 140 120 mouseup 3");
    run_until(comes_to(-9.5F, 4.75F, 0));
}

static void target_and_camera_keep_the_shape_of_the_window(void **state)
{
    (void)state;
    trf_node scene = add_scene(ctx, NULL);
    trf_node camera = add_camera(ctx, scene, (trf_vec3){0, 0, 5});
    assert_ok(trf_app_set_view(app, scene, camera));
    resize(300, 100);
    trf_render_target_desc shape = trf_render_target_desc_default();
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_render_target_get_desc(ctx, trf_app_get_target(app), &shape));
    assert_ok(trf_camera_get_desc(ctx, camera, &lens));
    assert_true(shape.width == 300 && shape.height == 100 && lens.aspect == 3);

    lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
    assert_ok(trf_camera_set_desc(ctx, camera, &lens));
    resize(200, 100);
    assert_ok(trf_camera_get_desc(ctx, camera, &lens));
    assert_true(lens.left == -2 && lens.right == 2 && lens.top == 1);
}

static void a_model_is_handed_back_but_not_by_a_failed_show(void **state)
{
    (void)state;
    trf_node first = add_cube(ctx, TRF_NO_NODE);
    assert_ok(trf_app_show(app, first, NULL));
    assert_int_not_equal(trf_app_show(app, TRF_NO_NODE, NULL), TRF_OK);
    assert_int_not_equal(trf_node_get_parent(ctx, first).id, 0);
    assert_ok(trf_app_show(app, add_cube(ctx, TRF_NO_NODE), NULL));
    assert_int_equal(trf_node_get_parent(ctx, first).id, 0);
}

static void steady_frames_allocate_nothing(void **state)
{
    fixture *fix = *state;
    assert_ok(trf_app_show(app, add_cube(ctx, TRF_NO_NODE), NULL));
    assert_ok(trf_app_run(app, stop, NULL));
    size_t before = fix->allocations;
    for (int i = 0; i < 3; i++) {
        assert_ok(trf_app_run(app, stop, NULL));
    }
    assert_int_equal(fix->allocations, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        app_test(the_window_shows_the_picture_that_is_drawn_without_one),
        app_test(a_lower_quality_spares_the_overlay_and_screenshots),
        app_test(grey_reaches_the_screen_unchanged),
        app_test(a_line_of_five_pixels_is_that_thick),
        app_test(the_mouse_orbits_zooms_and_pans),
        app_test(target_and_camera_keep_the_shape_of_the_window),
        app_test(a_model_is_handed_back_but_not_by_a_failed_show),
        app_test(steady_frames_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, desktop_set_up, desktop_tear_down);
}

#include "render/canvas.h"

#include <math.h>
#include <stdlib.h>

void canvas_furnish(canvas *sheet, fixture *fix)
{
    *sheet = (canvas){.fix = fix, .ctx = fix->ctx, .stats = trf_render_stats_default()};
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = shape.height = CANVAS_SIZE;
    shape.samples = 1;
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens.far_plane = 100;
    assert_ok(trf_render_target_create(sheet->ctx, &shape, &sheet->target));
    assert_ok(trf_scene_create(sheet->ctx, NULL, &sheet->scene));
    assert_ok(trf_camera_create(sheet->ctx, TRF_NO_NODE, &lens, &sheet->camera));
    assert_ok(trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_make(0, 0, 5)));
}

int canvas_set_up(void **state)
{
    void *fix = NULL;
    canvas *sheet = test_calloc(1, sizeof *sheet);
    assert_ok(fixture_set_up(&fix));
    canvas_furnish(sheet, fix);
    *state = sheet;
    if (trf_renderer_create(sheet->ctx, NULL, &sheet->renderer) != TRF_OK) {
        fail_msg("%s", trf_context_get_error(sheet->ctx)->message);
    }
    return 0;
}

int canvas_tear_down(void **state)
{
    canvas *sheet = *state;
    void *fix = sheet->fix;
    trf_renderer_destroy(sheet->renderer);
    test_free(sheet);
    return fixture_tear_down(&fix);
}

void canvas_draw_with(canvas *sheet, const trf_draw_desc *desc)
{
    if (trf_renderer_draw(sheet->renderer, sheet->scene, sheet->camera, sheet->target, desc)) {
        fail_msg("%s", trf_context_get_error(sheet->ctx)->message);
    }
    assert_ok(trf_renderer_get_stats(sheet->renderer, &sheet->stats));
    assert_ok(trf_renderer_read_pixels(sheet->renderer, sheet->target, sizeof sheet->drawn,
                                       &sheet->drawn));
}

void canvas_draw(canvas *sheet)
{
    canvas_draw_with(sheet, NULL);
}

rgba canvas_at(const canvas *sheet, float x, float y)
{
    return sheet->drawn.rows[(int)((1 - y) / 2 * CANVAS_SIZE)][(int)((1 + x) / 2 * CANVAS_SIZE)];
}

void canvas_use_perspective(canvas *sheet, float near_plane, float far_plane)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = 2 * atanf(0.2F);
    lens.near_plane = near_plane;
    lens.far_plane = far_plane;
    assert_ok(trf_camera_set_desc(sheet->ctx, sheet->camera, &lens));
}

trf_material canvas_material(canvas *sheet, trf_material_desc desc)
{
    trf_material material;
    assert_ok(trf_material_create(sheet->ctx, &desc, &material));
    return material;
}

trf_material canvas_unlit(canvas *sheet, uint32_t hex)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_from_hex(hex);
    return canvas_material(sheet, desc);
}

trf_geometry canvas_square(canvas *sheet, float side)
{
    trf_plane_desc desc = trf_plane_desc_default();
    desc.width = desc.height = side;
    trf_geometry geometry;
    assert_ok(trf_geometry_create_plane(sheet->ctx, &desc, &geometry));
    return geometry;
}

trf_node canvas_add(canvas *sheet, trf_geometry geometry, trf_material material, trf_vec3 position)
{
    trf_node mesh;
    assert_ok(trf_mesh_create(sheet->ctx, sheet->scene, geometry, material, &mesh));
    assert_ok(trf_node_set_position(sheet->ctx, mesh, position));
    return mesh;
}

trf_node canvas_light(canvas *sheet, trf_light_desc desc, trf_vec3 position)
{
    trf_node light;
    assert_ok(trf_light_create(sheet->ctx, sheet->scene, &desc, &light));
    assert_ok(trf_node_set_position(sheet->ctx, light, position));
    return light;
}

trf_texture canvas_texture(canvas *sheet, uint32_t width, uint32_t height, const rgba *texels,
                           const trf_texture_desc *desc)
{
    trf_image *image;
    trf_texture texture;
    assert_ok(
        trf_image_create(&sheet->fix->allocator, width, height, TRF_PIXEL_RGBA8, texels, &image));
    assert_ok(trf_texture_create(sheet->ctx, image, desc, &texture));
    trf_image_destroy(image);
    return texture;
}

uint32_t count_differences(const picture *a, const picture *b, int tolerance)
{
    uint32_t count = 0;
    for (int i = 0; i < CANVAS_SIZE * CANVAS_SIZE; i++) {
        rgba p = a->rows[i / CANVAS_SIZE][i % CANVAS_SIZE];
        rgba q = b->rows[i / CANVAS_SIZE][i % CANVAS_SIZE];
        count += abs(p.r - q.r) > tolerance || abs(p.g - q.g) > tolerance ||
                 abs(p.b - q.b) > tolerance || abs(p.a - q.a) > tolerance;
    }
    return count;
}

uint32_t count_covered(const picture *drawn)
{
    static const picture blank;
    return count_differences(drawn, &blank, 0);
}

double srgb_level(double linear)
{
    return 255 *
           fmin(linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055, 1);
}

void check_pixel(rgba pixel, const double expected[4], const char *file, int line)
{
    const float actual[4] = {pixel.r, pixel.g, pixel.b, pixel.a};
    const float wanted[4] = {(float)expected[0], (float)expected[1], (float)expected[2],
                             (float)expected[3]};
    check_floats_near(actual, wanted, 4, 1.25, file, line);
}

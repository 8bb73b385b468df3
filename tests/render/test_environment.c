/* Image-based light, backgrounds and tone mapping. */
#include "render/canvas.h"

#include <math.h>

#define PANORAMA_WIDTH 256

typedef float light_function(trf_vec3 way);

static const trf_vec3 origin = {0, 0, 0};

/* As three.js lays a panorama out: +X in the middle, +Z to the right of it and +Y at the top. */
static trf_vec3 panorama_way(int x, int y)
{
    float turn = (((float)x + 0.5F) / PANORAMA_WIDTH - 0.5F) * 2 * TRF_PI;
    float rise = (0.5F - ((float)y + 0.5F) * 2 / PANORAMA_WIDTH) * TRF_PI;
    return trf_vec3_make(cosf(turn) * cosf(rise), sinf(rise), sinf(turn) * cosf(rise));
}

static trf_texture panorama_of(canvas *sheet, light_function *light)
{
    static trf_vec4 texels[PANORAMA_WIDTH / 2][PANORAMA_WIDTH];
    for (int i = 0; i < PANORAMA_WIDTH * PANORAMA_WIDTH / 2; i++) {
        float value = light(panorama_way(i % PANORAMA_WIDTH, i / PANORAMA_WIDTH));
        texels[i / PANORAMA_WIDTH][i % PANORAMA_WIDTH] = trf_vec4_make(value, value, value, 1);
    }
    trf_image *image;
    trf_texture texture;
    assert_ok(trf_image_create(&sheet->fix->allocator, PANORAMA_WIDTH, PANORAMA_WIDTH / 2,
                               TRF_PIXEL_RGBA32F, texels, &image));
    assert_ok(trf_texture_create(sheet->ctx, image, NULL, &texture));
    trf_image_destroy(image);
    return texture;
}

static const trf_vec3 bright_side = {0.48F, 0.6F, 0.64F};

static float ramp(trf_vec3 way)
{
    return 0.4F + 0.3F * trf_vec3_dot(way, bright_side);
}

static float small_sun(trf_vec3 way)
{
    return 0.05F + 20 * expf(-400 * (1 - trf_vec3_dot(way, bright_side)));
}

static float even(trf_vec3 way)
{
    (void)way;
    return 0.5F;
}

static void look_along(canvas *sheet, trf_vec3 way)
{
    assert_ok(trf_node_set_position(sheet->ctx, sheet->camera, trf_vec3_scale(way, -5)));
    assert_ok(trf_node_look_at(sheet->ctx, sheet->camera, origin));
}

static trf_vec3 random_way(rng *random)
{
    // One by one, since compilers differ in the order that they evaluate arguments in.
    float z = rng_between(random, -1, 1);
    float y = rng_between(random, -1, 1);
    float x = rng_between(random, -1, 1);
    return trf_vec3_normalize(trf_vec3_make(x, y, z));
}

static void assert_light(const canvas *sheet, double linear, double levels)
{
    assert_near(canvas_at(sheet, 0, 0).g, (float)srgb_level(linear), (float)levels);
}

/* A square that always faces the camera. */
static trf_node add_facing(canvas *sheet, trf_material_desc desc)
{
    trf_node mesh = canvas_add(sheet, canvas_square(sheet, 2), canvas_material(sheet, desc),
                               trf_vec3_make(0, 0, -5));
    assert_ok(trf_node_set_parent(sheet->ctx, sheet->camera, sheet->scene));
    assert_ok(trf_node_set_parent(sheet->ctx, mesh, sheet->camera));
    return mesh;
}

/* Light that is linear in the direction falls on a surface with two thirds of its slope. */
static void an_environment_lights_a_matte_surface_by_its_cosine_mean(void **state)
{
    canvas *sheet = *state;
    rng random = {3};
    add_facing(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_scene_desc look = trf_scene_desc_default();
    look.environment = panorama_of(sheet, ramp);
    for (int round = 0; round < 30; round++) {
        trf_vec3 normal = random_way(&random);
        look.environment_intensity = rng_between(&random, 0.5F, 1.2F);
        look.environment_rotation =
            trf_quat_from_axis_angle(random_way(&random), rng_between(&random, 0, 3));
        assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
        look_along(sheet, trf_vec3_negate(normal));
        canvas_draw(sheet);
        float facing =
            trf_vec3_dot(normal, trf_quat_rotate(look.environment_rotation, bright_side));
        assert_light(sheet, look.environment_intensity * (0.4 + 0.2 * facing), 2);
    }
}

static void white_surfaces_vanish_in_even_light_at_any_roughness(void **state)
{
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_STANDARD);
    desc.env_map = panorama_of(sheet, even);
    desc.env_map_intensity = 0.8F;
    trf_geometry ball;
    assert_ok(trf_geometry_create_sphere(sheet->ctx, NULL, &ball));
    trf_material material = canvas_material(sheet, desc);
    canvas_add(sheet, ball, material, origin);
    for (int i = 0; i < 10; i++) {
        desc.metalness = (float)(i % 2);
        desc.roughness = (float)(i - i % 2) / 8;
        assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
        canvas_draw(sheet);
        assert_grey(canvas_at(sheet, 0, 0), 0.4);
        assert_grey(canvas_at(sheet, 0.6F, 0.6F), 0.4);
    }
}

/* The mean of the light around a direction, weighted by GGX's lobe and the cosine, texel by texel.
 */
static double integrate_lobe(light_function *light, trf_vec3 around, double roughness)
{
    double alpha_squared = pow(roughness, 4);
    double sum = 0;
    double total = 0;
    for (int i = 0; i < PANORAMA_WIDTH * PANORAMA_WIDTH / 2; i++) {
        trf_vec3 way = panorama_way(i % PANORAMA_WIDTH, i / PANORAMA_WIDTH);
        double cosine = trf_vec3_dot(way, around);
        double spread = (1 + cosine) / 2 * (alpha_squared - 1) + 1;
        double weight = fmax(cosine, 0) / (spread * spread) * sqrt(1 - (double)way.y * way.y);
        sum += weight * light(way);
        total += weight;
    }
    return sum / total;
}

static void blurring_follows_the_lobe_around_a_sun(void **state)
{
    canvas *sheet = *state;
    rng random = {8};
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = 0.01F;
    assert_ok(trf_camera_set_desc(sheet->ctx, sheet->camera, &lens));
    trf_scene_desc look = trf_scene_desc_default();
    look.background_map = panorama_of(sheet, small_sun);
    for (int round = 0; round < 40; round++) {
        // The roughnesses that levels are made for, with none mixed.
        look.background_blurriness = 1 - sqrtf(1 - (float)(2 + round % 4) / 5);
        trf_vec3 way = trf_vec3_normalize(
            trf_vec3_add(bright_side, trf_vec3_scale(random_way(&random), (float)round / 40)));
        double expected = integrate_lobe(small_sun, way, look.background_blurriness);
        look.background_intensity = (float)(0.4 / expected);
        assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
        look_along(sheet, way);
        canvas_draw(sheet);
        assert_light(sheet, 0.4, 13); // a sixth of the light; a few other directions are worse
    }
}

static void a_panorama_is_seen_in_every_direction_and_behind_what_is_opaque(void **state)
{
    canvas *sheet = *state;
    rng random = {4};
    canvas_use_perspective(sheet, 0.1F, 100);
    trf_scene_desc look = trf_scene_desc_default();
    look.background_map = panorama_of(sheet, ramp);
    look.background_rotation = trf_quat_from_axis_angle(trf_vec3_make(0, 1, 0), 1);
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
    trf_texture_release(sheet->ctx, look.background_map); // the scene keeps it
    for (int round = 0; round < 20; round++) {
        trf_vec3 way = random_way(&random);
        look_along(sheet, way);
        canvas_draw(sheet);
        assert_light(sheet,
                     ramp(trf_quat_rotate(trf_quat_conjugate(look.background_rotation), way)), 1.5);
    }
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_material material = trf_mesh_get_material(sheet->ctx, add_facing(sheet, desc), 0);
    for (int writes = 0; writes < 2; writes++) {
        desc.depth_write = writes;
        assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
        canvas_draw(sheet);
        assert_grey(canvas_at(sheet, 0, 0), 1);
    }
}

/* Each face has a level of its own, which is doubled in its top left quarter. */
static trf_texture marked_cube(canvas *sheet)
{
    trf_image *faces[6];
    for (int face = 0; face < 6; face++) {
        rgba texels[16][16];
        for (int i = 0; i < 16 * 16; i++) {
            uint8_t level = (uint8_t)((40 + 15 * face) * (i % 16 < 8 && i / 16 < 8 ? 2 : 1));
            texels[i / 16][i % 16] = (rgba){level, level, level, 255};
        }
        assert_ok(trf_image_create(&sheet->fix->allocator, 16, 16, TRF_PIXEL_RGBA8, texels,
                                   &faces[face]));
    }
    trf_texture cube;
    assert_ok(trf_texture_create_cube(sheet->ctx, (const trf_image *const *)faces, NULL, &cube));
    for (int face = 0; face < 6; face++) {
        trf_image_destroy(faces[face]);
    }
    return cube;
}

static void a_cube_lies_the_same_way_sharp_and_blurred(void **state)
{
    // By the GL specification's table of faces, with x mirrored as three.js has it.
    static const trf_vec3 top_lefts[6] = {{-2, 1, 1}, {2, 1, -1}, {1, 2, -1},
                                          {1, -2, 1}, {1, 1, 2},  {-1, 1, -2}};
    static const trf_vec3 top_rights[6] = {{-2, 1, -1}, {2, 1, 1},  {-1, 2, -1},
                                           {-1, -2, 1}, {-1, 1, 2}, {1, 1, -2}};
    canvas *sheet = *state;
    canvas_use_perspective(sheet, 0.1F, 100);
    trf_scene_desc look = trf_scene_desc_default();
    look.background_map = marked_cube(sheet);
    look.tone_mapping = TRF_TONE_MAPPING_ACES; // which leaves a picture in sRGB alone
    for (int i = 0; i < 24; i++) {
        int face = i / 2 % 6;
        look.background_blurriness = i < 12 ? 0 : 0.01F;
        assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
        look_along(sheet, i % 2 ? top_lefts[face] : top_rights[face]);
        canvas_draw(sheet);
        assert_near(canvas_at(sheet, 0, 0).r, (40 + 15 * face) * (1 + i % 2), 1);
    }
}

static void a_picture_is_stretched_over_the_view_and_the_colour(void **state)
{
    canvas *sheet = *state;
    trf_texture_desc sampling = trf_texture_desc_default();
    sampling.mapping = TRF_MAPPING_SCREEN;
    sampling.mag_filter = TRF_FILTER_NEAREST;
    trf_scene_desc look = trf_scene_desc_default();
    look.background = trf_color_make(0, 0, 1);
    look.background_alpha = 1;
    look.background_map =
        canvas_texture(sheet, 1, 2, (const rgba[]){{200, 100, 0, 255}, {9, 9, 9, 0}}, &sampling);
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0.9F, 0.5F), 200, 100, 0, 255);
    assert_pixel(canvas_at(sheet, 0.9F, -0.5F), 0, 0, 255, 255);
}

static void a_changed_environment_is_blurred_anew(void **state)
{
    canvas *sheet = *state;
    add_facing(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_scene_desc look = trf_scene_desc_default();
    look.environment = canvas_texture(sheet, 1, 1, &(rgba){200, 100, 50, 255}, NULL);
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 200, 100, 50, 255);
    canvas_draw(sheet);
    assert_int_equal(sheet->stats.uploaded_bytes, 0);

    assert_ok(
        trf_texture_update(sheet->ctx, look.environment, 0, 0, 1, 1, &(rgba){30, 60, 90, 255}));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 30, 60, 90, 255);
}

static float broken(trf_vec3 way)
{
    return way.y > 0.99F ? NAN : way.y < -0.99F ? -5 : 0.5F;
}

static void texels_that_are_no_light_count_as_black(void **state)
{
    canvas *sheet = *state;
    add_facing(sheet, trf_material_desc_default(TRF_MATERIAL_LAMBERT));
    trf_scene_desc look = trf_scene_desc_default();
    look.environment = panorama_of(sheet, broken);
    assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
    canvas_draw(sheet);
    assert_grey(canvas_at(sheet, 0, 0), 0.5);
}

/* From the published formulas: Hill's ACES fit, AgX, and Khronos's PBR Neutral. */
static void tone_mapping_compresses_by_its_curve_after_the_exposure(void **state)
{
    static const struct {
        trf_tone_mapping mapping;
        double rgb[3];
    } cases[] = {
        {TRF_TONE_MAPPING_NONE, {255, 188, 89}},
        {TRF_TONE_MAPPING_LINEAR, {255, 137, 63}},
        {TRF_TONE_MAPPING_ACES, {255.0, 174.3, 95.6}},
        {TRF_TONE_MAPPING_AGX, {238.4, 160.8, 126.1}},
        {TRF_TONE_MAPPING_NEUTRAL, {250.5, 128.4, 101.9}},
    };
    canvas *sheet = *state;
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.color = trf_color_make(4, 0.5F, 0.1F);
    trf_material material = trf_mesh_get_material(sheet->ctx, add_facing(sheet, desc), 0);
    trf_scene_desc look = trf_scene_desc_default();
    look.exposure = 0.5F;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        look.tone_mapping = cases[i].mapping;
        assert_ok(trf_scene_set_desc(sheet->ctx, sheet->scene, &look));
        canvas_draw(sheet);
        assert_pixel(canvas_at(sheet, 0, 0), cases[i].rgb[0], cases[i].rgb[1], cases[i].rgb[2],
                     255);
    }
    desc.tone_mapped = false;
    assert_ok(trf_material_set_desc(sheet->ctx, material, &desc));
    canvas_draw(sheet);
    assert_pixel(canvas_at(sheet, 0, 0), 255, 188, 89, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        canvas_test(an_environment_lights_a_matte_surface_by_its_cosine_mean),
        canvas_test(white_surfaces_vanish_in_even_light_at_any_roughness),
        canvas_test(blurring_follows_the_lobe_around_a_sun),
        canvas_test(a_panorama_is_seen_in_every_direction_and_behind_what_is_opaque),
        canvas_test(a_cube_lies_the_same_way_sharp_and_blurred),
        canvas_test(a_picture_is_stretched_over_the_view_and_the_colour),
        canvas_test(a_changed_environment_is_blurred_anew),
        canvas_test(texels_that_are_no_light_count_as_black),
        canvas_test(tone_mapping_compresses_by_its_curve_after_the_exposure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A small scene, a renderer and its picture. The camera sees -1..1 both ways, from z = 5. */
#ifndef TESTS_RENDER_CANVAS_H
#define TESTS_RENDER_CANVAS_H

#include "support/fixture.h"

#include <trefoil/geometry.h>
#include <trefoil/render.h>
#include <trefoil/scene.h>

#define CANVAS_SIZE 64

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

typedef struct picture {
    rgba rows[CANVAS_SIZE][CANVAS_SIZE];
} picture;

typedef struct canvas {
    fixture *fix;
    trf_context *ctx;
    trf_renderer *renderer;
    trf_render_target target; /* of one sample */
    trf_node scene;
    trf_node camera;
    picture drawn;
    trf_render_stats stats;
} canvas;

/* A test whose `*state` is a canvas. */
#define canvas_test(test) cmocka_unit_test_setup_teardown(test, canvas_set_up, canvas_tear_down)

int canvas_set_up(void **state);
int canvas_tear_down(void **state);

/* All but the renderer, in a fixture of the caller's. */
void canvas_furnish(canvas *sheet, fixture *fix);

/* Draws, and fills in `drawn` and `stats`. */
void canvas_draw(canvas *sheet);
void canvas_draw_with(canvas *sheet, const trf_draw_desc *desc);

/* The pixel at a point of the view, in -1..1 with y up. */
rgba canvas_at(const canvas *sheet, float x, float y);

void canvas_use_perspective(canvas *sheet, float near_plane, float far_plane);

trf_material canvas_material(canvas *sheet, trf_material_desc desc);
trf_material canvas_unlit(canvas *sheet, uint32_t hex);

/* A square in the XY plane, facing +Z. */
trf_geometry canvas_square(canvas *sheet, float side);
trf_node canvas_add(canvas *sheet, trf_geometry geometry, trf_material material, trf_vec3 position);
trf_node canvas_light(canvas *sheet, trf_light_desc desc, trf_vec3 position);

/* The first texel is the top left one. */
trf_texture canvas_texture(canvas *sheet, uint32_t width, uint32_t height, const rgba *texels,
                           const trf_texture_desc *desc);

/* How many pixels differ by more than `tolerance` in some channel. */
uint32_t count_differences(const picture *a, const picture *b, int tolerance);
uint32_t count_covered(const picture *drawn);

/* The 8-bit sRGB level of a linear value, from the standard's formula. */
double srgb_level(double linear);

/* Within one level. */
#define assert_pixel(pixel, red, green, blue, alpha)                                               \
    check_pixel((pixel), (const double[]){(red), (green), (blue), (alpha)}, __FILE__, __LINE__)

#define assert_grey(pixel, linear)                                                                 \
    assert_pixel(pixel, srgb_level(linear), srgb_level(linear), srgb_level(linear), 255)

void check_pixel(rgba pixel, const double expected[4], const char *file, int line);

#endif

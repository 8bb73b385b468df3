/* What the tests of materials share: a wall that fills a canvas's view, and things to put on it. */
#ifndef TESTS_RENDER_WALL_H
#define TESTS_RENDER_WALL_H

#include "render/canvas.h"

/* How far the middle of the pixel that canvas_at(0, 0) reads is from the axis, right and down. */
#define HALF_PIXEL (1.0 / CANVAS_SIZE)

/* A square at z = 0 that fills the view. */
trf_node wall_add(canvas *sheet, trf_material_desc desc);

/* The same with the user's code, in a material named "mine". */
trf_node wall_add_shaded(canvas *sheet, trf_material_kind kind, const char *vertex,
                         const char *fragment);

trf_material wall_material(const canvas *sheet, trf_node mesh);

/* Gives a mesh's material these settings, draws, and returns the pixel in the middle. */
rgba wall_show(canvas *sheet, trf_node mesh, trf_material_desc desc);

/* Draws, and returns the pixel in the middle. */
rgba wall_middle(canvas *sheet);

/* A light under which a white matte surface that faces it has this linear brightness. */
trf_node wall_light(canvas *sheet, trf_light_kind kind, float brightness, trf_vec3 position);

/* One texel of linear floats. */
trf_texture wall_texel(canvas *sheet, float red, float green, float blue, float alpha);

/* Four crisp texels: red and green above, blue and white below. */
trf_texture wall_quarters(canvas *sheet);

/* Fails unless the picture has those four colours, this far from its middle both ways. */
#define assert_quarters(sheet, reach)                                                              \
    do {                                                                                           \
        assert_pixel(canvas_at(sheet, -(reach), reach), 255, 0, 0, 255);                           \
        assert_pixel(canvas_at(sheet, reach, reach), 0, 255, 0, 255);                              \
        assert_pixel(canvas_at(sheet, -(reach), -(reach)), 0, 0, 255, 255);                        \
        assert_pixel(canvas_at(sheet, reach, -(reach)), 255, 255, 255, 255);                       \
    } while (0)

/* A cube whose faces, from +X to -Z, are greys of 0.1 to 0.6. */
trf_texture wall_cube(canvas *sheet);

/* Binds all of a mesh to one new joint, which it returns. */
trf_node wall_bind_to_joint(canvas *sheet, trf_node mesh);

#define assert_linear(pixel, red, green, blue)                                                     \
    assert_pixel(pixel, srgb_level(red), srgb_level(green), srgb_level(blue), 255)

#endif

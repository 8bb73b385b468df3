#include "view.h"

#include <stdlib.h>
#include <string.h>

#define WIDTH  640
#define HEIGHT 480

#define MOST_PIXELS (1280 * 768)

static trf_renderer *create_renderer(trf_device device)
{
    trf_renderer_desc desc = trf_renderer_desc_default();
    desc.device = device;
    trf_renderer *renderer;
    check(trf_renderer_create(ctx, &desc, &renderer));
    return renderer;
}

view view_create(trf_renderer *renderer, trf_vec3 eye)
{
    // The peers draw on llvmpipe, so a GPU gives times but no ratio.
    trf_device device = getenv("BENCH_GPU") ? TRF_DEVICE_GPU : TRF_DEVICE_SOFTWARE;
    view self = {.renderer = renderer ? renderer : create_renderer(device)};
    if (device == TRF_DEVICE_SOFTWARE &&
        !strstr(trf_renderer_get_device_name(self.renderer), "llvmpipe")) {
        fail("Trefoil is not drawing on llvmpipe");
    }
    trf_scene_desc scene = trf_scene_desc_default();
    scene.background_alpha = 1;
    check(trf_scene_create(ctx, &scene, &self.scene));

    trf_camera_desc lens = trf_camera_desc_default();
    lens.aspect = (float)WIDTH / HEIGHT;
    lens.near_plane = trf_vec3_length(eye) / 10;
    lens.far_plane = trf_vec3_length(eye) * 10;
    check(trf_camera_create(ctx, TRF_NO_NODE, &lens, &self.camera));
    check(trf_node_set_position(ctx, self.camera, eye));
    check(trf_node_look_at(ctx, self.camera, trf_vec3_make(0, 0, 0)));

    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = WIDTH;
    shape.height = HEIGHT;
    shape.samples = 1;
    check(trf_render_target_create(ctx, &shape, &self.target));
    disregard_memory();
    return self;
}

void view_reshape(const view *self, uint32_t width, uint32_t height, uint32_t samples)
{
    trf_render_target_desc shape = trf_render_target_desc_default();
    shape.width = width;
    shape.height = height;
    shape.samples = samples;
    check(trf_render_target_set_desc(ctx, self->target, &shape));
    check(trf_camera_set_aspect(ctx, self->camera, (float)width / (float)height));
}

void view_load(const view *self, const char *path)
{
    trf_node model;
    check(trf_node_load(ctx, self->scene, path, NULL, &model));
    for (uint32_t i = 1; i < scaled(1); i++) {
        trf_node copy;
        check(trf_node_clone(ctx, model, self->scene, &copy));
        check(trf_node_rotate(ctx, copy, trf_vec3_make(0, 0, 1), (float)i));
        for (trf_node node = copy; node.id; node = trf_node_get_next(ctx, copy, node)) {
            if (trf_node_get_kind(ctx, node) == TRF_NODE_LIGHT) {
                check(trf_node_set_visible(ctx, node, false));
            }
        }
    }
}

void view_submit(const view *self)
{
    check(trf_renderer_draw(self->renderer, self->scene, self->camera, self->target, NULL));
}

void view_draw(const view *self)
{
    view_submit(self);
    trf_render_target_desc shape = trf_render_target_desc_default();
    check(trf_render_target_get_desc(ctx, self->target, &shape));
    // The peer's wait resolves its samples, which here only reading the picture does.
    static uint8_t pixels[MOST_PIXELS * 4];
    check(shape.samples > 1
              ? trf_renderer_read_pixels(self->renderer, self->target, sizeof pixels, pixels)
              : trf_renderer_finish(self->renderer));
}

void view_put_picture(const view *self)
{
    trf_image *image;
    check(trf_renderer_read_image(self->renderer, self->target, &image));
    uint32_t width = trf_image_get_width(image), height = trf_image_get_height(image);
    const uint8_t *pixels = trf_image_get_pixels(image);
    put_name("picture");
    put_number(width);
    put_number(height);
    for (size_t i = 0; i < (size_t)width * height * 4; i++) {
        put_number(pixels[i]);
    }
    trf_image_destroy(image);
}

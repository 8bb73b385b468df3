/* Draws labels and a game's HUD over a small scene, with no window: hud OUT.png */
#include <trefoil/trefoil.h>

#include <stdio.h>

#define WIDTH  720
#define HEIGHT 360

static const struct {
    const char *name;
    trf_vec3 position;
    uint32_t color;
} crates[] = {
    {"Apples", {-1.9F, 0, 0.4F}, 0xd1553e},
    {"Crème brûlée", {0.1F, 0, -1.5F}, 0xe3b04b},
    {"Ice, −18 °C", {3.6F, 0, -6}, 0x5aa9d6},
};

#define CRATE_COUNT (sizeof crates / sizeof *crates)

typedef struct stage {
    trf_context *ctx;
    trf_node scene, camera, crates[CRATE_COUNT];
    trf_renderer *renderer;
    trf_render_target target;
    trf_overlay *overlay;
} stage;

static bool add_crate(stage *self, size_t index)
{
    trf_context *ctx = self->ctx;
    trf_material_desc paint = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    paint.color = trf_color_from_hex(crates[index].color);
    trf_geometry box;
    trf_material material;
    return !(trf_geometry_create_box(ctx, NULL, &box) ||
             trf_material_create(ctx, &paint, &material) ||
             trf_mesh_create(ctx, self->scene, box, material, &self->crates[index]) ||
             trf_node_set_position(ctx, self->crates[index], crates[index].position));
}

static bool set_up(stage *self)
{
    trf_context *ctx = self->ctx;
    trf_scene_desc sky = trf_scene_desc_default();
    sky.background = trf_color_from_hex(0x39465a);
    sky.background_alpha = 1;
    trf_render_target_desc size = trf_render_target_desc_default();
    size.width = WIDTH;
    size.height = HEIGHT;
    trf_node lights;
    bool done = !(trf_scene_create(ctx, &sky, &self->scene) ||
                  trf_light_create_studio(ctx, self->scene, &lights) ||
                  trf_camera_create(ctx, self->scene, NULL, &self->camera) ||
                  trf_camera_set_aspect(ctx, self->camera, (float)WIDTH / HEIGHT) ||
                  trf_node_set_position(ctx, self->camera, trf_vec3_make(0.6F, 1.8F, 4.6F)) ||
                  trf_node_look_at(ctx, self->camera, trf_vec3_make(0, 0.3F, 0)) ||
                  trf_renderer_create(ctx, NULL, &self->renderer) ||
                  trf_render_target_create(ctx, &size, &self->target) ||
                  trf_overlay_create(ctx, &self->overlay));
    for (size_t i = 0; done && i < CRATE_COUNT; i++) {
        done = add_crate(self, i);
    }
    return done;
}

static bool add_labels(const stage *self)
{
    trf_text_style tag = trf_text_style_default();
    tag.size = 14;
    tag.anchor = (trf_vec2){0.5F, 1};
    tag.backing_opacity = 0.6F;
    bool done = true;
    for (size_t i = 0; done && i < CRATE_COUNT; i++) {
        done = !trf_overlay_add_label(self->overlay, crates[i].name, self->crates[i],
                                      trf_vec3_make(0, 0.8F, 0), self->camera, &tag);
    }
    return done;
}

static bool add_hud(trf_overlay *overlay, float health)
{
    trf_vec2 corner = trf_overlay_get_size(overlay);
    trf_text_style score = trf_text_style_default(), help = score;
    score.size = 32;
    score.anchor = (trf_vec2){1, 0};
    help.anchor = (trf_vec2){0.5F, 1};
    trf_overlay_rect track = {16, 42, 180, 12}, bar = {18, 44, 176 * health, 8};
    return !(trf_overlay_add_text(overlay, "Health", (trf_vec2){16, 16}, NULL) ||
             trf_overlay_add_rectangle(overlay, track, 6, trf_color_from_hex(0), 0.5F) ||
             trf_overlay_add_rectangle(overlay, bar, 4, trf_color_from_hex(0x6fd08c), 1) ||
             trf_overlay_add_text(overlay, "12,450", (trf_vec2){corner.x - 16, 12}, &score) ||
             trf_overlay_add_text(overlay, "WASD move · Space jump · ← → turn",
                                  (trf_vec2){corner.x / 2, corner.y - 12}, &help));
}

static bool draw_frame(const stage *self)
{
    return !trf_renderer_draw(self->renderer, self->scene, self->camera, self->target, NULL) &&
           !trf_overlay_begin(self->overlay, WIDTH, HEIGHT, 1) && add_labels(self) &&
           add_hud(self->overlay, 0.7F) &&
           !trf_overlay_draw(self->overlay, self->renderer, self->target);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: hud OUT.png\n", stderr);
        return 2;
    }
    stage self = {0};
    trf_image *image = NULL;
    bool drawn = !trf_context_create(NULL, &self.ctx) && set_up(&self) && draw_frame(&self) &&
                 !trf_renderer_read_image(self.renderer, self.target, &image);
    trf_error error = *trf_context_get_error(self.ctx);
    bool saved = drawn && !trf_image_save(image, argv[1], &error);
    if (!saved) {
        fprintf(stderr, "%s\n", error.message);
    }
    trf_image_destroy(image);
    trf_overlay_destroy(self.overlay);
    trf_renderer_destroy(self.renderer);
    trf_context_destroy(self.ctx);
    return !saved;
}

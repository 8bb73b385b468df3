/* A field of pillars in a window. The one under the pointer lights up and says its number. */
#include <trefoil/trefoil.h>

#include <stdio.h>

#define SIDE 30

typedef struct field {
    trf_node pillars;
    trf_picker picker;
    uint32_t lit;
} field;

static trf_result plant(trf_context *ctx, field *self)
{
    trf_geometry box;
    trf_material plain;
    trf_material_desc matte = trf_material_desc_default(TRF_MATERIAL_LAMBERT);
    trf_result result = trf_geometry_create_box(ctx, NULL, &box);
    result = result ? result : trf_material_create(ctx, &matte, &plain);
    result = result ? result : trf_mesh_create(ctx, TRF_NO_NODE, box, plain, &self->pillars);
    result = result ? result : trf_mesh_set_instance_count(ctx, self->pillars, SIDE * SIDE);
    for (uint32_t i = 0; !result && i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float x = (float)column, z = (float)row, height = 3 + 2 * sinf(x / 3) * cosf(z / 4);
        trf_mat4 matrix = trf_mat4_compose(
            (trf_transform){{x, height / 2, z}, trf_quat_identity(), {0.7F, height, 0.7F}});
        result = trf_mesh_set_instance_matrices(ctx, self->pillars, i, 1, &matrix);
    }
    return result ? result : trf_picker_create(ctx, self->pillars, &self->picker);
}

static trf_result light_up(trf_context *ctx, field *self, uint32_t pillar)
{
    const trf_color white = {1, 1, 1}, orange = {1, 0.2F, 0};
    trf_result result = trf_mesh_set_instance_colors(ctx, self->pillars, self->lit, 1, &white);
    self->lit = pillar;
    return result ? result : trf_mesh_set_instance_colors(ctx, self->pillars, pillar, 1, &orange);
}

static trf_result update(trf_app *app, double seconds, void *user)
{
    (void)seconds;
    field *self = user;
    trf_context *ctx = trf_app_get_context(app);
    trf_vec2 pointer = trf_input_get_pointer(trf_app_get_input(app));
    trf_pick_hit hit;
    trf_result result =
        trf_picker_pick_pixel(ctx, self->picker, trf_app_get_camera(app), pointer,
                              trf_window_get_size(trf_app_get_window(app)), NULL, &hit);
    if (result || !hit.node.id) {
        return result;
    }
    char text[64];
    snprintf(text, sizeof text, "Pillar %u, %.1f m up", (unsigned)hit.instance, hit.point.y);
    result = trf_overlay_add_text(trf_app_get_overlay(app), text, (trf_vec2){16, 16}, NULL);
    return result ? result : light_up(ctx, self, hit.instance);
}

int main(void)
{
    trf_context *ctx = NULL;
    trf_app *app = NULL;
    field self = {0};
    bool failed = trf_context_create(NULL, &ctx) || plant(ctx, &self) ||
                  trf_app_create(ctx, NULL, &app) || trf_app_show(app, self.pillars, NULL) ||
                  trf_app_run(app, update, &self);
    if (failed) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    }
    trf_app_destroy(app);
    trf_context_destroy(ctx);
    return failed;
}

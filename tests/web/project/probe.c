/* Shows a model, and prints all that its window is told: probe MODEL WORD [FONT] */
#include <trefoil/trefoil.h>

#include <stdio.h>

typedef struct probe {
    trf_context *ctx;
    trf_vec2 size;
    trf_vec2 stick;
    trf_mouse_capture capture;
    bool wants_mouse;
    trf_load_job *job;
} probe;

static void print_vector(const char *name, trf_vec2 value, trf_vec2 usual)
{
    if (!trf_vec2_equals(value, usual)) {
        printf("%s %.2f %.2f\n", name, value.x + 0.0, value.y + 0.0);
    }
}

static void print_input(probe *self, const trf_window *window, const trf_input *input)
{
    for (int button = 1; button <= TRF_PAD_HOME; button++) {
        if (trf_input_was_pressed(input, button)) {
            printf("down %d\n", button);
        }
        if (trf_input_was_released(input, button)) {
            printf("up %d\n", button);
        }
    }
    const trf_vec2 zero = {0, 0};
    if (trf_input_was_clicked(input, TRF_MOUSE_LEFT)) {
        print_vector("click", trf_input_get_pointer(input), zero);
    }
    print_vector("motion", trf_input_get_motion(input), zero);
    print_vector("wheel", trf_input_get_wheel(input), zero);
    print_vector("stick", trf_input_get_stick(input, TRF_STICK_LEFT), self->stick);
    print_vector("size", trf_window_get_size(window), self->size);
    if (trf_input_get_capture(input) != self->capture) {
        printf("capture %d\n", trf_input_get_capture(input));
    }
    self->stick = trf_input_get_stick(input, TRF_STICK_LEFT);
    self->size = trf_window_get_size(window);
    self->capture = trf_input_get_capture(input);
}

static trf_result finish_job(probe *self, trf_app *app)
{
    trf_asset *asset;
    trf_error error;
    trf_result result = trf_load_job_finish(self->job, &asset, &error);
    self->job = NULL;
    printf("job %d %s\n", result, result ? error.message : "");
    if (result != TRF_OK) {
        return TRF_OK;
    }
    trf_node model;
    result = trf_asset_instantiate(self->ctx, asset, TRF_NO_NODE, &model);
    trf_asset_destroy(asset);
    return result ? result : trf_app_show(app, model, NULL);
}

/* M: clicks capture the mouse. L: load a model. K: do not wait for it. E: fail. Q: close.
 * P: save a picture, by a renderer of its own. */
static trf_result update(trf_app *app, double seconds, void *user)
{
    (void)seconds;
    probe *self = user;
    trf_window *window = trf_app_get_window(app);
    const trf_input *input = trf_app_get_input(app);
    print_input(self, window, input);
    self->wants_mouse |= trf_input_was_pressed(input, TRF_KEY_M);
    if (self->wants_mouse && trf_input_was_clicked(input, TRF_MOUSE_LEFT)) {
        trf_window_capture_mouse(window, true);
    }
    if (trf_input_was_pressed(input, TRF_KEY_Q)) {
        trf_window_close(window);
    }
    if (trf_input_was_pressed(input, TRF_KEY_E)) {
        return trf_node_load(self->ctx, TRF_NO_NODE, "<i>absent</i>.glb", NULL, &(trf_node){0});
    }
    if (trf_input_was_pressed(input, TRF_KEY_P)) {
        trf_node model;
        trf_result result =
            trf_node_load(self->ctx, TRF_NO_NODE, "models/red #1.obj", NULL, &model);
        return result ? result : trf_node_save_picture(self->ctx, model, "red.png", NULL);
    }
    if (trf_input_was_pressed(input, TRF_KEY_L)) {
        return trf_load_job_start("later/blue 100%.obj", NULL, &self->job);
    }
    if (!self->job) {
        return TRF_OK;
    }
    printf("fraction %.3f\n", trf_load_job_get_fraction(self->job));
    bool ends = trf_load_job_is_done(self->job) || trf_input_was_pressed(input, TRF_KEY_K);
    return ends ? finish_job(self, app) : TRF_OK;
}

static trf_result print_width(trf_context *ctx, trf_app *app, const char *path)
{
    trf_text_style style = trf_text_style_default();
    style.size = 256;
    trf_vec2 size = {0, 0};
    trf_result result = trf_font_load(ctx, path, 0, &style.font);
    result =
        result ? result : trf_overlay_measure_text(trf_app_get_overlay(app), "HH", &style, &size);
    printf("width %.0f\n", size.x);
    return result;
}

int main(int argc, char **argv)
{
    probe self = {0};
    trf_app *app = NULL;
    trf_node model;
    puts(argv[2]);
    bool failed = trf_context_create(NULL, &self.ctx) ||
                  trf_node_load(self.ctx, TRF_NO_NODE, argv[1], NULL, &model) ||
                  trf_app_create(self.ctx, NULL, &app) || trf_app_show(app, model, NULL) ||
                  (argc > 3 && print_width(self.ctx, app, argv[3])) ||
                  trf_app_run(app, update, &self);
    if (failed) {
        fprintf(stderr, "%s\n", trf_context_get_error(self.ctx)->message);
    }
    trf_app_destroy(app);
    trf_context_destroy(self.ctx);
    return failed;
}

#include "viewer.h"

#include "drops.h"
#include "hud.h"
#include "text.h"
#include "tree.h"

#include <trefoil/query.h>

#include <inttypes.h>
#include <string.h>

#define HELP                                                                                       \
    "Drag: orbit  Right drag: pan  Wheel: zoom  Click: pick  C: centre on it  F: frame  "          \
    "Left, Right: clip  Space: pause"

#define FADE_SECONDS  0.25
#define MARKER_RADIUS 4.0F
#define MARKER_COLOR  0xffb020

/* Clips are numbered from 1 here. */
#define REST_POSE 0

typedef struct viewer {
    const session *session;
    const viewer_options *options;
    trf_context *ctx;
    trf_app *app;
    hud hud;
    drops drops;

    model model;
    char title[256];
    uint64_t triangles;
    trf_picker picker;
    trf_node picked;
    trf_vec3 picked_point; /* in that node's space, so that it moves along */
    uint32_t clip_count;
    uint32_t clip;
    bool paused;
} viewer;

static trf_clip clip_at(const viewer *self, uint32_t number)
{
    clip_cursor cursor = {self->model.root, self->model.root, 0};
    trf_clip clip = {0};
    for (uint32_t i = 0; i < number; i++) {
        clip = next_clip(self->ctx, &cursor);
    }
    return clip;
}

/* Also finds the one that the options have started. */
static void count_clips(viewer *self)
{
    trf_action first = trf_mixer_get_scheduled(self->ctx, self->model.mixer, 0);
    trf_clip playing = trf_action_get_clip(self->ctx, first);
    clip_cursor cursor = {self->model.root, self->model.root, 0};
    self->clip_count = 0;
    self->clip = REST_POSE;
    for (trf_clip clip; (clip = next_clip(self->ctx, &cursor)).id;) {
        self->clip_count++;
        self->clip = clip.id == playing.id ? self->clip_count : self->clip;
    }
}

static trf_result play_clip(viewer *self, uint32_t number, double fade)
{
    self->clip = number;
    self->paused = false;
    if (number == REST_POSE) {
        return trf_mixer_stop_all(self->ctx, self->model.mixer);
    }
    trf_action action;
    CHECKED(trf_mixer_get_action(self->ctx, self->model.mixer, clip_at(self, number), &action));
    return trf_action_take_over(self->ctx, action, fade);
}

static void announce(viewer *self)
{
    const char *folder_end = strrchr(self->model.name, '/');
    snprintf(self->title, sizeof self->title, "%s", folder_end ? folder_end + 1 : self->model.name);
    self->model.name = self->title; // a dropped path lasts only until the next drop
    trf_window_set_title(trf_app_get_window(self->app), self->title);
    if (self->options->prints_tree) {
        fputs("Opened ", stdout);
        put_plain_text(stdout, self->title);
        putchar('\n');
        print_tree(self->ctx, self->model.root, false);
        fflush(stdout);
    }
}

/* Takes up the model that the app has begun to show. */
static trf_result adopt(viewer *self)
{
    trf_measure measure = trf_measure_default();
    CHECKED(trf_node_measure(self->ctx, self->model.root, &measure));
    self->triangles = measure.triangles;
    self->picked = TRF_NO_NODE;
    self->paused = false;
    count_clips(self);
    announce(self);
    trf_picker_destroy(self->ctx, self->picker);
    CHECKED(trf_picker_create(self->ctx, self->model.root, &self->picker));
    if (self->model.mixer.id) {
        return TRF_OK;
    }
    CHECKED(trf_mixer_create(self->ctx, self->model.root, &self->model.mixer));
    return play_clip(self, self->clip_count ? 1 : REST_POSE, 0);
}

/* A failure leaves the old model on show. */
static trf_result replace_model(viewer *self, const trf_asset *asset)
{
    model next = {.name = self->drops.current};
    CHECKED(trf_asset_instantiate(self->ctx, asset, TRF_NO_NODE, &next.root));
    trf_result result = trf_app_show(self->app, next.root, &self->options->shot);
    if (result == TRF_OK) {
        model_destroy(self->session, &self->model);
        self->model = next;
    } else {
        model_destroy(self->session, &next);
    }
    return result;
}

static trf_result open_dropped_files(viewer *self, const trf_input *input)
{
    trf_asset *asset;
    if (!drops_update(&self->drops, input, &asset)) {
        if (self->drops.job) {
            char notice[32];
            snprintf(notice, sizeof notice, "Loading: %.0f%%",
                     100 * trf_load_job_get_fraction(self->drops.job));
            hud_notify(&self->hud, notice);
        }
        return TRF_OK;
    }
    const trf_error *failure = asset ? trf_context_get_error(self->ctx) : &self->drops.failure;
    bool replaced = asset && replace_model(self, asset) == TRF_OK;
    trf_asset_destroy(asset);
    if (!replaced) {
        hud_report(&self->hud, failure->message);
        return TRF_OK;
    }
    hud_dismiss(&self->hud);
    return adopt(self);
}

/* A mesh is often a nameless part of the node that its author knows. */
static const char *name_of(const trf_context *ctx, trf_node node)
{
    while (node.id && !*trf_node_get_name(ctx, node)) {
        node = trf_node_get_parent(ctx, node);
    }
    return node.id ? trf_node_get_name(ctx, node) : "(no name)";
}

static trf_result pick(viewer *self, trf_vec2 pixel)
{
    trf_pick_hit hit;
    CHECKED(trf_picker_pick_pixel(self->ctx, self->picker, trf_app_get_camera(self->app), pixel,
                                  trf_window_get_size(trf_app_get_window(self->app)), NULL, &hit));
    self->picked = hit.node;
    if (hit.node.id) {
        self->picked_point = trf_node_world_to_local(self->ctx, hit.node, hit.point);
        fputs("Picked ", stdout);
        put_plain_text(stdout, name_of(self->ctx, hit.node));
        printf(", face %" PRIu32 ", at %g,%g,%g\n", hit.face, hit.point.x, hit.point.y,
               hit.point.z);
        fflush(stdout);
    }
    return TRF_OK;
}

static trf_result obey(viewer *self, const trf_input *input)
{
    CHECKED(open_dropped_files(self, input));
    if (trf_input_was_clicked(input, TRF_MOUSE_LEFT)) {
        CHECKED(pick(self, trf_input_get_pointer(input)));
    }
    if (trf_input_was_pressed(input, TRF_KEY_C) && self->picked.id) {
        trf_vec3 point = trf_node_local_to_world(self->ctx, self->picked, self->picked_point);
        CHECKED(trf_orbit_set_target(trf_app_get_orbit(self->app), point));
    }
    if (trf_input_was_pressed(input, TRF_KEY_F)) {
        CHECKED(trf_app_show(self->app, self->model.root, &self->options->shot));
    }
    self->paused ^= trf_input_was_pressed(input, TRF_KEY_SPACE);
    int step =
        trf_input_was_pressed(input, TRF_KEY_RIGHT) - trf_input_was_pressed(input, TRF_KEY_LEFT);
    uint32_t choices = self->clip_count + 1;
    return step ? play_clip(self, (self->clip + choices + (uint32_t)step) % choices, FADE_SECONDS)
                : TRF_OK;
}

static trf_result add_caption(const viewer *self, trf_overlay *overlay)
{
    char text[1024];
    int length =
        snprintf(text, sizeof text, "%s\n%" PRIu64 " triangles", self->title, self->triangles);
    if (self->clip != REST_POSE) {
        snprintf(text + length, sizeof text - (size_t)length,
                 "\nClip %" PRIu32 " of %" PRIu32 ": %.200s%s", self->clip, self->clip_count,
                 trf_clip_get_name(self->ctx, clip_at(self, self->clip)),
                 self->paused ? " (paused)" : "");
    } else if (self->clip_count) {
        snprintf(text + length, sizeof text - (size_t)length, "\nRest pose");
    }
    trf_text_style style = hud_style((trf_vec2){0, 0});
    return trf_overlay_add_text(overlay, text, (trf_vec2){HUD_MARGIN, HUD_MARGIN}, &style);
}

static trf_result add_marker(const viewer *self, trf_overlay *overlay)
{
    trf_vec3 point = trf_node_local_to_world(self->ctx, self->picked, self->picked_point);
    trf_vec3 ndc = trf_camera_project(self->ctx, trf_app_get_camera(self->app), point);
    if (!(fabsf(ndc.x) <= 1 && fabsf(ndc.y) <= 1 && fabsf(ndc.z) <= 1)) {
        return TRF_OK;
    }
    trf_vec2 size = trf_overlay_get_size(overlay);
    trf_vec2 at = {(1 + ndc.x) / 2 * size.x, (1 - ndc.y) / 2 * size.y};
    trf_overlay_rect dot = {at.x - MARKER_RADIUS, at.y - MARKER_RADIUS, 2 * MARKER_RADIUS,
                            2 * MARKER_RADIUS};
    CHECKED(trf_overlay_add_rectangle(overlay, dot, MARKER_RADIUS, trf_color_from_hex(MARKER_COLOR),
                                      1));
    trf_text_style style = hud_style((trf_vec2){0.5F, 1});
    at.y -= 2 * MARKER_RADIUS;
    return trf_overlay_add_text(overlay, name_of(self->ctx, self->picked), at, &style);
}

static trf_result update(trf_app *app, double seconds, void *user)
{
    viewer *self = user;
    CHECKED(obey(self, trf_app_get_input(app))); // first, so a click meets the pose it saw
    CHECKED(trf_mixer_update(self->ctx, self->model.mixer, self->paused ? 0 : seconds));
    if (!self->hud.hidden) {
        CHECKED(add_caption(self, trf_app_get_overlay(app)));
    }
    if (self->picked.id) {
        CHECKED(add_marker(self, trf_app_get_overlay(app)));
    }
    return hud_update(&self->hud, app);
}

static trf_result run(viewer *self)
{
    trf_app_desc desc = trf_app_desc_default();
    desc.window = &self->options->window;
    desc.samples = self->options->samples;
    CHECKED(trf_app_create(self->ctx, &desc, &self->app));
    CHECKED(trf_app_show(self->app, self->model.root, &self->options->shot));
    CHECKED(adopt(self));
    return trf_app_run(self->app, update, self);
}

status view_model(const session *owner, model first, const viewer_options *options)
{
    viewer self = {
        .session = owner, .options = options, .ctx = owner->ctx, .hud.help = HELP, .model = first};
    status result = check(self.ctx, NULL, run(&self));
    drops_clear(&self.drops);
    trf_app_destroy(self.app);
    trf_picker_destroy(self.ctx, self.picker);
    model_destroy(owner, &self.model);
    return result;
}

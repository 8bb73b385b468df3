#include "support/blocks.h"

#include <trefoil/app.h>

#include <math.h>

#define FRAME (1.0 / 60)

/* A floor with a wall at z = 30, and a model 4 tall whose feet are 1 under its origin. */
typedef struct play {
    trf_context *ctx;
    trf_node scene;
    trf_node model;
    trf_world world;
    trf_character hero;
    trf_input *input;
    trf_player *player;
} play;

static play build_level(trf_context *ctx)
{
    play self = {.ctx = ctx};
    assert_ok(trf_scene_create(ctx, NULL, &self.scene));
    add_block(ctx, self.scene, (trf_vec3){-50, -1, -50}, (trf_vec3){50, 0, 50});
    add_block(ctx, self.scene, (trf_vec3){-50, 0, 30}, (trf_vec3){50, 20, 31});
    assert_ok(trf_world_create(ctx, self.scene, &self.world));
    trf_character_desc body = trf_character_desc_default();
    body.spawn.y = 0;
    assert_ok(trf_character_create(ctx, self.world, &body, &self.hero));

    self.model = add_gauge_model(ctx, self.scene);
    add_block(ctx, self.model, (trf_vec3){-1, -1, -0.5F}, (trf_vec3){1, 3, 1});
    static const char *const clips[] = {"Idle", "Walking", "Running", "Jump"};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        add_gauge_clip(ctx, self.model, clips[i], 0, 1, 1);
    }
    return self;
}

static play start(void **state, const trf_player_desc *desc)
{
    play self = build_level(context_of(state));
    assert_ok(trf_input_create(self.ctx, &self.input));
    assert_ok(trf_player_create(self.ctx, self.hero, self.model, desc, &self.player));
    return self;
}

static void finish(const play *self)
{
    trf_player_destroy(self->player);
    trf_input_destroy(self->input);
}

static void run_frames(const play *self, int frames)
{
    for (int i = 0; i < frames; i++) {
        trf_character_input input = trf_player_steer(self->player, self->input, FRAME);
        assert_ok(trf_world_update(self->ctx, self->world));
        assert_ok(trf_character_update(self->ctx, self->hero, input, FRAME));
        assert_ok(trf_player_follow(self->player, input, FRAME));
        trf_input_next_frame(self->input);
    }
}

static void tap(const play *self, trf_button button)
{
    trf_input_feed_button(self->input, button, true);
    trf_input_feed_button(self->input, button, false);
    run_frames(self, 1);
}

static trf_vec3 eye_from_centre(const play *self)
{
    trf_vec3 eye = trf_node_get_world_position(self->ctx, trf_player_get_camera(self->player));
    return trf_vec3_sub(eye, trf_capsule_center(trf_character_get_capsule(self->ctx, self->hero)));
}

static trf_box3 drawn_bounds(const play *self)
{
    trf_measure measure = trf_measure_default();
    assert_ok(trf_node_measure(self->ctx, trf_player_get_node(self->player), &measure));
    return measure.bounds;
}

static const char *clip_name(const play *self)
{
    return trf_clip_get_name(self->ctx,
                             trf_animator_get_clip(trf_player_get_animator(self->player)));
}

static void the_model_stands_in_the_capsule_and_is_given_back(void **state)
{
    play self = start(state, NULL);
    assert_xyz_near(drawn_bounds(&self).min, -0.425, 0, -0.2125, 1e-5);
    assert_xyz_near(drawn_bounds(&self).max, 0.425, 1.7, 0.425, 1e-5);
    finish(&self);
    assert_int_equal(trf_node_get_parent(self.ctx, self.model).id, self.scene.id);
    assert_int_equal(trf_node_find_kind(self.ctx, self.scene, TRF_NODE_CAMERA).id, 0);

    trf_player_desc desc = trf_player_desc_default();
    desc.model_scale = 0.5F;
    self = start(state, &desc);
    assert_near(drawn_bounds(&self).min.y, 0, 1e-5);
    assert_near(drawn_bounds(&self).max.y, 2, 1e-5);
    finish(&self);
}

static void a_key_switches_between_the_cameras_behind_and_in_front(void **state)
{
    play self = start(state, NULL);
    assert_xyz_near(eye_from_centre(&self), 0, 2, -5, 1e-4);
    tap(&self, TRF_KEY_C);
    assert_xyz_near(eye_from_centre(&self), 0, 2, 5, 1e-2);
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(self.ctx, trf_player_get_camera(self.player), &lens));
    assert_near(trf_degrees(lens.fov), 70, 1e-4);
    tap(&self, TRF_PAD_RIGHT_STICK);
    assert_int_equal(trf_player_get_view(self.player), TRF_PLAYER_BEHIND);
    finish(&self);
}

static void the_mouse_turns_and_pitches_only_while_it_is_captured(void **state)
{
    play self = start(state, NULL);
    trf_input_feed_motion(self.input, (trf_vec2){0, 0}, (trf_vec2){100, 50});
    run_frames(&self, 1);
    assert_near(trf_player_get_yaw(self.player), 0, 0);

    trf_input_feed_capture(self.input, TRF_MOUSE_CAPTURE_ON);
    trf_input_feed_motion(self.input, (trf_vec2){0, 0}, (trf_vec2){100, 50});
    run_frames(&self, 1);
    assert_near(trf_player_get_pitch(self.player), 0.15, 1e-6);
    // Right of +Z is -X.
    assert_xyz_near(trf_node_get_world_direction(self.ctx, self.model), -sin(0.3), 0, cos(0.3),
                    1e-5);
    trf_input_feed_motion(self.input, (trf_vec2){0, 0}, (trf_vec2){0, 5000});
    run_frames(&self, 1);
    trf_input_feed_motion(self.input, (trf_vec2){0, 0}, (trf_vec2){0, -10});
    run_frames(&self, 1);
    assert_near(trf_player_get_pitch(self.player), trf_radians(22.5F) - 0.03, 1e-6);
    finish(&self);
}

static void releasing_one_key_leaves_the_other_held(void **state)
{
    play self = start(state, NULL);
    trf_input_feed_button(self.input, TRF_KEY_W, true);
    trf_input_feed_button(self.input, TRF_KEY_D, true);
    run_frames(&self, 30);
    trf_input_feed_button(self.input, TRF_KEY_W, false);
    run_frames(&self, 60);
    assert_xyz_near(trf_character_get_velocity(self.ctx, self.hero), -6, 0, 0, 1e-3);
    assert_string_equal(clip_name(&self), "Running");
    assert_near(trf_node_get_world_direction(self.ctx, self.model).x, -sinf(trf_radians(80)), 1e-3);

    trf_input_feed_button(self.input, TRF_KEY_LEFT_SHIFT, true);
    run_frames(&self, 30);
    assert_string_equal(clip_name(&self), "Walking");
    tap(&self, TRF_KEY_SPACE);
    run_frames(&self, 2);
    assert_string_equal(clip_name(&self), "Jump");
    finish(&self);
}

static void backing_away_it_faces_forward_and_its_stride_runs_in_reverse(void **state)
{
    play self = start(state, NULL);
    trf_input_feed_button(self.input, TRF_KEY_S, true);
    run_frames(&self, 40);
    float before = read_gauge(self.ctx, self.model);
    run_frames(&self, 1);
    assert_near(trf_wrap(read_gauge(self.ctx, self.model) - before, -0.5F, 0.5F), -FRAME * 6 / 5.5,
                1e-4);
    assert_xyz_near(trf_node_get_world_direction(self.ctx, self.model), 0, 0, 1, 1e-4);
    finish(&self);
}

static void a_gamepad_moves_turns_and_jumps(void **state)
{
    play self = start(state, NULL);
    trf_input_feed_stick(self.input, TRF_STICK_RIGHT, (trf_vec2){-1, 0});
    run_frames(&self, 30);
    assert_near(trf_player_get_yaw(self.player), 1.25, 1e-4);
    trf_input_feed_stick(self.input, TRF_STICK_RIGHT, (trf_vec2){0, 0});
    trf_input_feed_stick(self.input, TRF_STICK_LEFT, (trf_vec2){0, 1});
    run_frames(&self, 30);
    assert_xyz_near(trf_character_get_velocity(self.ctx, self.hero), 6 * sin(1.25), 0,
                    6 * cos(1.25), 1e-3);
    tap(&self, TRF_PAD_SOUTH);
    run_frames(&self, 1);
    assert_int_equal(trf_character_get_gait(self.ctx, self.hero), TRF_GAIT_JUMP);
    finish(&self);
}

static void the_model_is_hidden_while_a_wall_presses_the_camera_into_it(void **state)
{
    play self = start(state, NULL);
    assert_ok(trf_player_teleport(self.player, trf_vec3_make(0, 0, 29.64F), TRF_PI));
    assert_true(trf_box3_is_empty(drawn_bounds(&self)));
    assert_true(eye_from_centre(&self).z < 0.36F);
    trf_input_feed_button(self.input, TRF_KEY_W, true);
    run_frames(&self, 30);
    assert_false(trf_box3_is_empty(drawn_bounds(&self)));
    finish(&self);
}

static void a_turning_platform_turns_the_player_and_no_frame_allocates(void **state)
{
    play self = start(state, NULL);
    trf_node table = add_block(self.ctx, self.scene, (trf_vec3){-2, 0, -2}, (trf_vec3){2, 1, 2});
    trf_body body;
    assert_ok(trf_world_add_body(self.ctx, self.world, table, NULL, &body));
    assert_ok(trf_character_teleport(self.ctx, self.hero, trf_vec3_make(1, 1, 0)));
    run_frames(&self, 10);
    size_t allocations = ((fixture *)*state)->allocations;
    for (int i = 0; i < 100; i++) {
        assert_ok(trf_node_rotate(self.ctx, table, trf_vec3_make(0, 1, 0), 0.01F));
        run_frames(&self, 1);
    }
    assert_near(trf_player_get_yaw(self.player), 1, 1e-3);
    assert_int_equal(((fixture *)*state)->allocations, allocations);
    finish(&self);
}

static void bad_input_is_refused(void **state)
{
    play self = start(state, NULL);
    trf_player *other;
    assert_int_equal(trf_player_create(self.ctx, self.hero, self.scene, NULL, &other),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(trf_context_get_error(self.ctx)->message, "no parent");
    assert_int_equal(trf_player_set_yaw(self.player, NAN), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_player_set_view(self.player, (trf_player_view)2),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_player_update(self.player, NULL, FRAME), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_node_destroy(self.ctx, self.scene));
    assert_int_equal(trf_player_follow(self.player, (trf_character_input){0}, FRAME),
                     TRF_ERROR_INVALID_HANDLE);
    finish(&self);
}

static void prepare_level(fixture *fix, void *user)
{
    *(play *)user = build_level(fix->ctx);
}

static trf_result create_player(fixture *fix, void *user)
{
    play *self = user;
    uint32_t nodes = trf_nodes_get_count(fix->ctx);
    trf_result result = trf_player_create(fix->ctx, self->hero, self->model, NULL, &self->player);
    if (result != TRF_OK) {
        assert_int_equal(trf_nodes_get_count(fix->ctx), nodes);
        assert_int_equal(trf_node_get_parent(fix->ctx, self->model).id, self->scene.id);
    }
    trf_player_destroy(self->player);
    return result;
}

static void running_out_of_memory_leaves_the_scene_as_it_was(void **state)
{
    (void)state;
    play self;
    fail_each_allocation(prepare_level, create_player, &self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_model_stands_in_the_capsule_and_is_given_back),
        fixture_test(a_key_switches_between_the_cameras_behind_and_in_front),
        fixture_test(the_mouse_turns_and_pitches_only_while_it_is_captured),
        fixture_test(releasing_one_key_leaves_the_other_held),
        fixture_test(backing_away_it_faces_forward_and_its_stride_runs_in_reverse),
        fixture_test(a_gamepad_moves_turns_and_jumps),
        fixture_test(the_model_is_hidden_while_a_wall_presses_the_camera_into_it),
        fixture_test(a_turning_platform_turns_the_player_and_no_frame_allocates),
        fixture_test(bad_input_is_refused),
        cmocka_unit_test(running_out_of_memory_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Speed, jumps, platforms and spawns. */
#include "course.h"

static course on_flat_ground(trf_context *ctx, float jump_speed, float gravity)
{
    course self = flat_course(ctx);
    add_block(ctx, self.level, (trf_vec3){1, 0, -5}, (trf_vec3){2, 10, 5});
    self.desc.jump_speed = jump_speed;
    self.desc.gravity = gravity;
    start_course(&self);
    hold(&self, rest, 0.1);
    return self;
}

static void frames_between_steps_see_even_motion(void **state)
{
    course self = on_flat_ground(context_of(state), 5, 9.8F);
    hold(&self, ahead, 0.15);
    assert_xyz_near(velocity_of(&self), 0, 0, 6, 1e-5);
    assert_near(feet_of(&self).z, 0.45, 1e-5);
    assert_int_equal(trf_character_get_gait(self.ctx, self.hero), TRF_GAIT_RUN);
    for (int i = 1; i <= 100; i++) {
        hold_at(&self, ahead, 0.0031, 0.0031);
        assert_near(feet_of(&self).z, 0.45 + 6 * 0.0031 * i, 1e-5);
    }
    hold(&self, rest, 0.15);
    assert_xyz_near(velocity_of(&self), 0, 0, 0, 0);
}

static void the_classic_preset_has_its_constants(void **state)
{
    course self = flat_course(context_of(state));
    self.desc.preset = TRF_CHARACTER_CLASSIC;
    start_course(&self);
    hold(&self, (trf_character_input){.forward = 1, .right = 1}, 1);
    assert_xyz_near(velocity_of(&self), -1, 0, 5, 1e-5);
    hold(&self, ahead, 4);
    assert_near(trf_vec3_length(velocity_of(&self)), sqrt(200), 1e-5);
    hold(&self, rest, 0.1);
    assert_near(trf_vec3_length(velocity_of(&self)), sqrt(200) * pow(0.75, 6), 1e-5);
}

static void a_jump_peaks_alike_at_every_frame_rate(void **state)
{
    const double rates[] = {30, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        course self = on_flat_ground(context_of(state), 15, 30);
        assert_ok(trf_character_update(self.ctx, self.hero, leap, 0)); // the shortest press
        outing seen = hold_at(&self, rest, 2, 1 / rates[i]);
        assert_near(seen.feet.max.y, 3.75, SKIN);
        assert_int_equal(seen.jumps, 1);
        assert_int_equal(seen.landings, 1);
    }
}

static void a_wall_is_never_ground(void **state)
{
    course self = on_flat_ground(context_of(state), 15, 30);
    trf_character_input push = {.forward = 1, .yaw = TRF_PI / 2};
    hold(&self, push, 1);
    push.jump = true;
    outing seen = hold(&self, push, 0.5);
    push.jump = false;
    assert_near(seen.air_time + hold(&self, push, 1).air_time, 1, 0.02);
    assert_near(seen.feet.max.y, 3.75, SKIN);
    assert_xyz_near(feet_of(&self), 0.65, 0, 0, SKIN);
}

static void a_jump_pressed_just_before_landing_counts(void **state)
{
    for (int early = 0; early <= 1; early++) {
        course self = on_flat_ground(context_of(state), 5, 10); // a second in the air
        hold(&self, leap, FRAME);
        hold(&self, rest, early ? 0.8 : 0.9);
        hold(&self, leap, FRAME);
        assert_int_equal(hold(&self, rest, 0.5).jumps, !early);
    }
}

static void a_jump_pressed_just_after_a_ledge_counts_once(void **state)
{
    for (int late = 0; late <= 1; late++) {
        course self = empty_course(context_of(state));
        add_block(self.ctx, self.level, (trf_vec3){-1, -1, -1}, (trf_vec3){1, 0, 3});
        start_course(&self);
        while (hold(&self, ahead, FRAME).air_time == 0) {
        }
        hold(&self, ahead, late ? 0.12 : 0.05);
        assert_int_equal(hold(&self, leap, 0.5).jumps, !late);
    }
}

static void a_jump_clears_the_slope_that_it_runs_up(void **state)
{
    course self = flat_course(context_of(state));
    add_ramp(&self, 1, 44, 40);
    start_course(&self);
    hold(&self, ahead, 1);
    hold(&self, (trf_character_input){.forward = 1, .jump = true}, FRAME);
    assert_near(hold(&self, ahead, 1).air_time, 0.5, 0.05);
}

static void a_spring_throws_it_and_gives_no_second_jump(void **state)
{
    course self = on_flat_ground(context_of(state), 5, 10);
    assert_ok(trf_character_set_velocity(self.ctx, self.hero, (trf_vec3){0, 10, 2}));
    outing seen = hold(&self, leap, 1);
    assert_int_equal(seen.jumps, 0);
    assert_xyz_near(feet_of(&self), 0, 5, 2, SKIN);
}

static trf_body add_platform(course *self, trf_vec3 low, trf_vec3 high)
{
    trf_body_desc desc = trf_body_desc_default();
    desc.follow = false;
    trf_body body;
    trf_node block = add_block(self->ctx, TRF_NO_NODE, low, high);
    assert_ok(trf_world_add_body(self->ctx, self->world, block, &desc, &body));
    return body;
}

/* Moves a body for a time, and adds up how long the character is in the air and how it turns. */
static outing drive(course *self, trf_body body, trf_vec3 velocity, float spin, double seconds,
                    float *turn)
{
    const double frame = 1.0 / 144;
    outing seen = {0};
    trf_quat twist = trf_quat_from_axis_angle((trf_vec3){0, 1, 0}, (float)(spin * frame));
    for (long frames = lround(seconds / frame); frames > 0; frames--) {
        trf_vec3 at = trf_body_get_position(self->ctx, body);
        assert_ok(
            trf_body_set_pose(self->ctx, body, trf_vec3_add_scaled(at, velocity, (float)frame),
                              trf_quat_multiply(twist, trf_body_get_rotation(self->ctx, body))));
        seen.air_time += hold_at(self, rest, frame, frame).air_time;
        *turn += trf_character_get_turn(self->ctx, self->hero);
    }
    return seen;
}

static void it_rides_a_platform_that_moves_and_turns(void **state)
{
    course self = empty_course(context_of(state));
    self.desc.spawn.z = 2;
    start_course(&self);
    trf_body raft = add_platform(&self, (trf_vec3){-3, -1, -3}, (trf_vec3){3, 0, 3});
    hold(&self, rest, 0.1);
    float turn = 0;
    assert_near(drive(&self, raft, (trf_vec3){3, 8, 0}, TRF_PI / 2, 1, &turn).air_time, 0, 0);
    assert_xyz_near(feet_of(&self), 5, 8, 0, SKIN);
    assert_near(turn, TRF_PI / 2, 1e-4);
    assert_near(drive(&self, raft, (trf_vec3){0, -15, 4}, 0, 1, &turn).air_time, 0, 0);
    assert_xyz_near(feet_of(&self), 5, -7, 4, SKIN);
    assert_int_equal(trf_character_get_gait(self.ctx, self.hero), TRF_GAIT_IDLE);
    trf_body_destroy(self.ctx, raft);
    assert_near(hold(&self, rest, 0.5).air_time, 0.5, 1e-9);
}

static void a_jump_on_a_platform_lands_where_it_left(void **state)
{
    course self = empty_course(context_of(state));
    start_course(&self);
    trf_body raft = add_platform(&self, (trf_vec3){-1, -1, -1}, (trf_vec3){1, 0, 1});
    hold(&self, rest, 0.1);
    float turn = 0;
    const trf_vec3 velocity = {4, 2, 0};
    drive(&self, raft, velocity, 0, 0.5, &turn);
    assert_ok(trf_character_update(self.ctx, self.hero, leap, 0));
    assert_near(drive(&self, raft, velocity, 0, 2, &turn).air_time, 10 / 9.8, 0.03);
    assert_xyz_near(feet_of(&self), 10, 5, 0, 0.05);
}

static void walls_scrape_it_off_a_platform_and_moving_ones_push_it(void **state)
{
    course self = flat_course(context_of(state));
    add_block(self.ctx, self.level, (trf_vec3){2, 1.5F, -5}, (trf_vec3){2.1F, 5, 5});
    self.desc.spawn.y = 1;
    start_course(&self);
    trf_body raft = add_platform(&self, (trf_vec3){-1, 0.8F, -1}, (trf_vec3){1, 1, 1});
    hold(&self, rest, 0.1);
    float turn = 0;
    drive(&self, raft, (trf_vec3){3, 0, 0}, 0, 0.8125, &turn);
    assert_xyz_near(feet_of(&self), 1.65, 1, 0, SKIN);
    drive(&self, raft, (trf_vec3){3, 0, 0}, 0, 2, &turn);
    assert_near(feet_of(&self).y, 0, SKIN);

    assert_ok(trf_character_teleport(self.ctx, self.hero, (trf_vec3){-10, 0, 0}));
    trf_body ram = add_platform(&self, (trf_vec3){-12, 0, -2}, (trf_vec3){-8, 3, -1});
    drive(&self, ram, (trf_vec3){0, 0, 5}, 0, 1, &turn);
    assert_xyz_near(feet_of(&self), -10, 0, 4.35, SKIN);
}

static void a_crushing_body_never_presses_it_through_the_floor(void **state)
{
    course self = flat_course(context_of(state));
    start_course(&self);
    trf_body press = add_platform(&self, (trf_vec3){-5, 2, -5}, (trf_vec3){5, 2.2F, 5});
    float turn = 0;
    drive(&self, press, (trf_vec3){0, -1, 0}, 0, 1.875, &turn);
    drive(&self, press, (trf_vec3){0, 1, 0}, 0, 0.125, &turn);
    trf_body_destroy(self.ctx, press);
    assert_int_equal(hold(&self, rest, 3).respawns, 0);
    assert_near(feet_of(&self).y, 0, SKIN);
}

static void it_respawns_twenty_below_a_deep_level(void **state)
{
    for (int deep = 0; deep <= 1; deep++) {
        course self = empty_course(context_of(state));
        add_block(self.ctx, self.level, (trf_vec3){-1, deep ? -50 : -19, -1}, (trf_vec3){1, 0, 1});
        start_course(&self);
        hold(&self, ahead, 0.5);
        outing seen = hold(&self, rest, 5);
        assert_int_equal(seen.respawns, 1);
        assert_near(seen.feet.min.y, deep ? -70 : -20, 0.7);
        assert_xyz_near(feet_of(&self), 0, 0, 0, SKIN);
    }
}

static trf_result find_spawn(course *self, trf_vec3 *feet)
{
    assert_ok(trf_world_create(self->ctx, self->level, &self->world));
    return trf_character_find_spawn(self->ctx, self->world, NULL, feet);
}

static void the_nearest_free_floor_is_the_spawn(void **state)
{
    course self = empty_course(context_of(state));
    trf_vec3 feet;
    assert_int_equal(find_spawn(&self, &feet), TRF_ERROR_NOT_FOUND);
    assert_xyz_near(feet, 0, 2, 0, 0);

    add_block(self.ctx, self.level, (trf_vec3){300, 40, -9}, (trf_vec3){320, 50, 9});
    assert_ok(find_spawn(&self, &feet));
    assert_xyz_near(feet, 300, 50, 0, SKIN);

    add_block(self.ctx, self.level, (trf_vec3){-9, -3, -9}, (trf_vec3){9, 0, 9});
    assert_ok(find_spawn(&self, &feet));
    assert_xyz_near(feet, 0, 2, 0, 0);

    add_block(self.ctx, self.level, (trf_vec3){-9, 3.5F, -9}, (trf_vec3){9, 4, 9});
    assert_ok(find_spawn(&self, &feet));
    assert_xyz_near(feet, 0, 1.8, 0, SKIN);

    add_block(self.ctx, self.level, (trf_vec3){-0.2F, 0, -3}, (trf_vec3){3, 9, 3});
    assert_ok(find_spawn(&self, &feet));
    assert_near(feet.y, 0, SKIN);
    assert_true(feet.x < -0.55F && trf_vec3_length(feet) < 1.5F);
}

static void a_spawn_leaves_a_pillar_but_not_a_room(void **state)
{
    course self = empty_course(context_of(state));
    trf_vec3 feet;
    add_block(self.ctx, self.level, (trf_vec3){-2, 0, -2}, (trf_vec3){2, 9, 2});
    assert_ok(find_spawn(&self, &feet));
    assert_xyz_near(feet, 0, 2, 0, 0);

    add_block(self.ctx, self.level, (trf_vec3){-9, -3, -9}, (trf_vec3){9, 0, 9});
    assert_ok(find_spawn(&self, &feet));
    assert_near(feet.y, 0, SKIN);
    assert_true(trf_max(fabsf(feet.x), fabsf(feet.z)) > 2.35F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(frames_between_steps_see_even_motion),
        fixture_test(the_classic_preset_has_its_constants),
        fixture_test(a_jump_peaks_alike_at_every_frame_rate),
        fixture_test(a_wall_is_never_ground),
        fixture_test(a_jump_pressed_just_before_landing_counts),
        fixture_test(a_jump_pressed_just_after_a_ledge_counts_once),
        fixture_test(a_jump_clears_the_slope_that_it_runs_up),
        fixture_test(a_spring_throws_it_and_gives_no_second_jump),
        fixture_test(it_rides_a_platform_that_moves_and_turns),
        fixture_test(a_jump_on_a_platform_lands_where_it_left),
        fixture_test(walls_scrape_it_off_a_platform_and_moving_ones_push_it),
        fixture_test(a_crushing_body_never_presses_it_through_the_floor),
        fixture_test(it_respawns_twenty_below_a_deep_level),
        fixture_test(the_nearest_free_floor_is_the_spawn),
        fixture_test(a_spawn_leaves_a_pillar_but_not_a_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

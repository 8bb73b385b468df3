/* Floors, slopes, steps and walls. */
#include "course.h"

#include <stdlib.h>

static const trf_character_input along_x = {.forward = 1, .yaw = TRF_PI / 2};
static const trf_character_input back = {.forward = -1};

static void add_wall_across_x(course *self, float x)
{
    add_sheet(self->ctx, self->level, (trf_vec3){x, 0, -50}, (trf_vec3){0, 0, 100},
              (trf_vec3){0, 10, 0}, 37);
}

static void add_stairs(course *self, int count, float rise, float run)
{
    for (int i = 0; i < count; i++) {
        add_block(self->ctx, self->level, (trf_vec3){-5, 0, 2 + run * (float)i},
                  (trf_vec3){5, rise * (float)(i + 1), 30});
    }
}

static void it_rests_without_trembling(void **state)
{
    course self = flat_course(context_of(state));
    start_course(&self);
    outing seen = hold(&self, rest, 60);
    assert_near(seen.air_time, 0, 0);
    assert_xyz_near(trf_box3_size(seen.feet), 0, 0, 0, 1e-7);
    assert_near(feet_of(&self).y, 0, SKIN);
    assert_int_equal(trf_character_get_ground(self.ctx, self.hero).id,
                     trf_world_get_level(self.ctx, self.world).id);
}

static void a_thin_wall_stops_it_at_any_speed_and_frame_rate(void **state)
{
    const double frames[] = {1.0 / 144, 1.0 / 30, 0.25};
    const float speeds[] = {15, 1000};
    for (size_t i = 0; i < 6; i++) {
        course self = flat_course(context_of(state));
        add_wall_across_x(&self, 2);
        self.desc.speed = speeds[i / 3];
        start_course(&self);
        assert_true(hold_at(&self, along_x, 2, frames[i % 3]).feet.max.x <= 1.65F);
        assert_near(feet_of(&self).x, 1.65, SKIN);
        assert_xyz_near(velocity_of(&self), 0, 0, 0, 1e-3);
    }
}

static void it_slides_along_a_wall_without_catching_on_seams(void **state)
{
    course self = flat_course(context_of(state));
    add_wall_across_x(&self, 1);
    start_course(&self);
    const trf_character_input aslant = {.forward = 1, .yaw = TRF_PI / 6};
    hold(&self, aslant, 2);
    for (int i = 0; i < 300; i++) {
        float before = feet_of(&self).z;
        hold(&self, aslant, FRAME);
        assert_near((feet_of(&self).z - before) / FRAME, 6 * sqrt(0.75), 1e-3);
    }
    trf_world_hit contacts[TRF_MAX_CHARACTER_CONTACTS];
    assert_int_equal(trf_character_get_contacts(self.ctx, self.hero, 8, contacts), 2);
    assert_xyz_near(trf_vec3_add(contacts[0].normal, contacts[1].normal), -1, 1, 0, 1e-6);
}

static void it_holds_on_a_gentle_ramp_and_slides_off_a_steep_one(void **state)
{
    for (int steep = 0; steep <= 1; steep++) {
        course self = flat_course(context_of(state));
        add_ramp(&self, 0, steep ? 60 : 20, 10);
        self.desc.radius = 0.5F;
        self.desc.gravity = 30;
        self.desc.spawn = (trf_vec3){0, steep ? 6 : 1.5F, 3};
        start_course(&self);
        hold(&self, rest, 0.5);
        outing seen = hold(&self, rest, 10);
        if (steep) {
            assert_near(feet_of(&self).y, 0, SKIN);
        } else {
            assert_xyz_near(trf_box3_size(seen.feet), 0, 0, 0, 1e-6);
            assert_near(feet_of(&self).z, 3, 1e-6);
        }
    }
}

static void pushing_does_not_hold_it_on_a_steep_slope(void **state)
{
    course self = flat_course(context_of(state));
    add_ramp(&self, 0, 50, 10);
    self.desc.spawn = (trf_vec3){0, 5, 4};
    self.desc.air_control = 1;
    start_course(&self);
    assert_near(hold(&self, ahead, 1).air_time, 1, 1e-9);
    assert_true(hold(&self, ahead, 1).feet.max.y < 3);
    assert_near(hold(&self, ahead, 2).feet.max.y, 0, SKIN);
}

static void a_ramp_at_the_limit_is_walked_at_full_speed_both_ways(void **state)
{
    course self = flat_course(context_of(state));
    add_ramp(&self, 2, 45, 30);
    start_course(&self);
    hold(&self, ahead, 1);
    float z = feet_of(&self).z;
    assert_near(hold(&self, ahead, 2).air_time, 0, 0);
    assert_near(feet_of(&self).z - z, 12, 1e-3);
    assert_near(hold(&self, back, 4).air_time, 0, 0);
    assert_near(feet_of(&self).y, 0, SKIN);
}

static void it_takes_stairs_on_the_ground_and_a_ledge_blocks_it(void **state)
{
    course self = flat_course(context_of(state));
    add_stairs(&self, 10, 0.18F, 0.28F);
    add_block(self.ctx, self.level, (trf_vec3){-5, 0, 7}, (trf_vec3){5, 2.3F, 9});
    self.desc.speed = 3;
    start_course(&self);
    assert_near(hold(&self, ahead, 4).air_time, 0, 0);
    assert_xyz_near(feet_of(&self), 0, 1.8, 6.65, SKIN);
    assert_near(hold(&self, back, 3).air_time, 0, 0);
    assert_near(feet_of(&self).y, 0, SKIN);
}

/* Whatever the size of the foot, the speed and the angle of approach. */
static void the_step_height_is_the_limit(void **state)
{
    rng random = {7};
    for (int i = 0; i < 200; i++) {
        course self = flat_course(context_of(state));
        self.desc.radius = rng_between(&random, 0.1F, 0.85F);
        self.desc.step_height = rng_between(&random, 0.05F, 0.6F);
        self.desc.speed = rng_between(&random, 0.3F, i % 4 < 2 ? 2 : 15);
        trf_character_input input = {.forward = 1, .yaw = rng_between(&random, -0.9F, 0.9F)};
        bool too_high = i % 2;
        float rise = self.desc.step_height + (too_high ? 0.01F : 0);
        add_block(self.ctx, self.level, (trf_vec3){-50, 0, 1}, (trf_vec3){50, rise, 50});
        start_course(&self);
        assert_near(hold(&self, input, 4 / self.desc.speed + 0.2).air_time, 0, 0);
        assert_near(feet_of(&self).y, too_high ? 0 : rise, SKIN);
        input.forward = -1;
        assert_near(hold(&self, input, 5 / self.desc.speed + 0.4).air_time, 0, 0);
        assert_near(feet_of(&self).y, 0, SKIN);
    }
}

static void it_keeps_its_speed_on_steep_stairs_beside_a_wall(void **state)
{
    course self = flat_course(context_of(state));
    add_stairs(&self, 20, 0.3F, 0.2F);
    add_wall_across_x(&self, 0.4F);
    start_course(&self);
    const trf_character_input aslant = {.forward = 1, .yaw = 0.2F};
    assert_near(hold(&self, aslant, 1.5).air_time, 0, 0);
    assert_near(feet_of(&self).y, 6, SKIN);
    assert_true(feet_of(&self).z > 8);
}

static void it_can_stop_on_the_edge_of_a_step_but_not_hang_on_a_ledge(void **state)
{
    for (int ledge = 0; ledge <= 1; ledge++) {
        course self = flat_course(context_of(state));
        add_stairs(&self, 1, ledge ? 1 : 0.28F, 1);
        self.desc.spawn = (trf_vec3){0, 1.5F, 1.7F};
        start_course(&self);
        hold(&self, rest, 3);
        float perched = 0.28F + sqrtf(0.35F * 0.35F - 0.3F * 0.3F) - 0.35F;
        assert_near(feet_of(&self).y, ledge ? 0 : perched, 2 * SKIN);
        assert_true(trf_character_is_grounded(self.ctx, self.hero));
    }
}

static void it_walks_along_and_jumps_from_a_crease_of_steep_faces(void **state)
{
    course self = empty_course(context_of(state));
    for (int side = -1; side <= 1; side += 2) {
        add_sheet(self.ctx, self.level, (trf_vec3){0, 0, -5}, (trf_vec3){0, 0, 40},
                  (trf_vec3){3 * (float)side, 5, 0}, 5);
    }
    self.desc.spawn = (trf_vec3){1, 4, 0};
    start_course(&self);
    hold(&self, rest, 3);
    assert_near(hold(&self, (trf_character_input){.forward = 1, .yaw = 0.3F}, 2).air_time, 0, 0);
    assert_near(feet_of(&self).x, 0, SKIN);
    assert_true(feet_of(&self).z > 10);
    assert_int_equal(hold(&self, leap, 0.5).jumps, 1);
}

static void it_is_pushed_out_of_what_it_starts_in(void **state)
{
    course self = flat_course(context_of(state));
    add_wall_across_x(&self, 0.1F);
    self.desc.spawn.y = -0.6F;
    start_course(&self);
    assert_true(hold(&self, rest, 0.5).feet.max.y < SKIN);
    assert_xyz_near(feet_of(&self), -0.25, 0, 0, SKIN);
}

static void it_never_sinks_into_rubble_or_gets_stuck(void **state)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        course self = rubble_course(context_of(state), seed);
        self.desc.preset = seed == 5 ? TRF_CHARACTER_CLASSIC : TRF_CHARACTER_DEFAULT;
        self.desc.speed = 2 + 4 * (float)seed;
        start_course(&self);
        drawn_triangles all = list_triangles(self.ctx, self.level);
        rng random = {seed};
        trf_character_input input = rest;
        double in_air = 0;
        for (int frame = 0; frame < 3000; frame++) {
            wander(&random, &input);
            input.jump &= frame % 600 < 300;
            in_air = hold(&self, input, FRAME).landings ? 0 : in_air + FRAME;
            float gap = gap_to_triangles(all, trf_character_get_capsule(self.ctx, self.hero));
            assert_true(gap > 0);
            if (trf_character_is_grounded(self.ctx, self.hero)) {
                assert_true(gap < SKIN);
                in_air = 0;
            }
            assert_true(in_air < 3);
        }
        free(all.items);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(it_rests_without_trembling),
        fixture_test(a_thin_wall_stops_it_at_any_speed_and_frame_rate),
        fixture_test(it_slides_along_a_wall_without_catching_on_seams),
        fixture_test(it_holds_on_a_gentle_ramp_and_slides_off_a_steep_one),
        fixture_test(pushing_does_not_hold_it_on_a_steep_slope),
        fixture_test(a_ramp_at_the_limit_is_walked_at_full_speed_both_ways),
        fixture_test(it_takes_stairs_on_the_ground_and_a_ledge_blocks_it),
        fixture_test(the_step_height_is_the_limit),
        fixture_test(it_keeps_its_speed_on_steep_stairs_beside_a_wall),
        fixture_test(it_can_stop_on_the_edge_of_a_step_but_not_hang_on_a_ledge),
        fixture_test(it_walks_along_and_jumps_from_a_crease_of_steep_faces),
        fixture_test(it_is_pushed_out_of_what_it_starts_in),
        fixture_test(it_never_sinks_into_rubble_or_gets_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

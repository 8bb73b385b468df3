#include "support/blocks.h"

#include <trefoil/control.h>

#include <math.h>

typedef struct rig {
    trf_node camera;
    trf_follow_camera *follow;
} rig;

static const trf_vec3 PIVOT = {0, 1.5F, 0};

static rig rig_up(trf_context *ctx, trf_node level, const trf_follow_camera_desc *desc,
                  float near_plane)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(70);
    lens.aspect = 16.0F / 9;
    lens.near_plane = near_plane;
    trf_world world = {0};
    rig self;
    if (level.id) {
        assert_ok(trf_world_create(ctx, level, &world));
    }
    assert_ok(trf_camera_create(ctx, TRF_NO_NODE, &lens, &self.camera));
    assert_ok(trf_follow_camera_create(ctx, self.camera, world, desc, &self.follow));
    return self;
}

static trf_follow_camera_desc level_arm(float length)
{
    trf_follow_camera_desc desc = trf_follow_camera_desc_default();
    desc.offset = trf_vec3_make(0, 0, -length);
    desc.climb = 0;
    return desc;
}

static trf_node add_wall(trf_context *ctx, float z)
{
    return add_block(ctx, TRF_NO_NODE, (trf_vec3){-20, -20, z}, (trf_vec3){20, 20, z + 0.01F});
}

/* The four corners of the near plane, and then the eye. */
static trf_vec3 front_point(const trf_context *ctx, trf_node camera, int index)
{
    trf_vec3 corner = {index & 1 ? 1.0F : -1.0F, index & 2 ? 1.0F : -1.0F, -1};
    return index < 4 ? trf_camera_unproject(ctx, camera, corner)
                     : trf_node_get_world_position(ctx, camera);
}

static void it_looks_at_the_pivot_from_its_offset_whatever_its_parent(void **state)
{
    trf_context *ctx = context_of(state);
    rig self = rig_up(ctx, TRF_NO_NODE, NULL, 0.1F);
    trf_node parent;
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &parent));
    assert_ok(trf_node_set_position(ctx, parent, trf_vec3_make(7, 8, 9)));
    assert_ok(trf_node_rotate(ctx, parent, trf_vec3_make(1, 2, 3), 1));
    assert_ok(trf_node_set_parent(ctx, self.camera, parent));

    assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 0));
    assert_xyz_near(front_point(ctx, self.camera, 4), 0, 3.5, -5, 1e-5);
    assert_ok(trf_follow_camera_update(self.follow, PIVOT, TRF_PI / 2, 0, 0));
    assert_xyz_near(front_point(ctx, self.camera, 4), -5, 3.5, 0, 1e-5);
    trf_vec3 seen = trf_camera_project(ctx, self.camera, PIVOT);
    assert_near(hypotf(seen.x, seen.y), 0, 1e-5);
    assert_near(front_point(ctx, self.camera, 0).y, front_point(ctx, self.camera, 1).y, 1e-5);
    trf_follow_camera_destroy(self.follow);
}

static void pitch_looks_down_and_stops_at_its_limits(void **state)
{
    trf_context *ctx = context_of(state);
    for (int side = -1; side <= 1; side += 2) {
        trf_follow_camera_desc desc = level_arm((float)side * 3);
        rig self = rig_up(ctx, TRF_NO_NODE, &desc, 0.1F);
        const float asked[] = {10, 80, -80}, given[] = {10, 22.5F, -22.5F};
        for (size_t i = 0; i < COUNT_OF(asked); i++) {
            assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, trf_radians(asked[i]), 0));
            assert_near(trf_node_get_world_direction(ctx, self.camera).y,
                        -sinf(trf_radians(given[i])), 1e-5);
        }
        trf_follow_camera_destroy(self.follow);
    }
}

/* The last near plane is wider than the gap between the pivot and the wall. */
static void the_eye_and_the_near_plane_stay_before_a_wall_all_the_way_round(void **state)
{
    trf_context *ctx = context_of(state);
    trf_follow_camera_desc desc = level_arm(3);
    desc.clearance = 0;
    const float near_planes[] = {0.1F, 0.001F, 0.5F};
    for (size_t i = 0; i < COUNT_OF(near_planes); i++) {
        rig self = rig_up(ctx, add_wall(ctx, 0.4F), &desc, near_planes[i]);
        float nearest = -INFINITY;
        for (int degrees = 0; degrees <= 360; degrees++) {
            assert_ok(
                trf_follow_camera_update(self.follow, PIVOT, trf_radians((float)degrees), 0, 1));
            for (int point = 0; point < 5; point++) {
                nearest = trf_max(nearest, front_point(ctx, self.camera, point).z);
            }
        }
        assert_true(nearest < 0.4F);
        assert_true(nearest > 0.4F - 2 * near_planes[i]);
        trf_follow_camera_destroy(self.follow);
    }
}

static void the_arm_gives_way_at_once_and_eases_out_alike_at_any_frame_rate(void **state)
{
    trf_context *ctx = context_of(state);
    trf_follow_camera_desc desc = level_arm(3);
    const int rates[] = {10, 30, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig self = rig_up(ctx, add_wall(ctx, 1.2F), &desc, 0.05F);
        assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 0));
        assert_ok(trf_follow_camera_update(self.follow, PIVOT, TRF_PI, 0, 1e-3));
        assert_near(front_point(ctx, self.camera, 4).z, 1, 2e-3);
        for (int frame = 0; frame < rates[i] * 3 / 10; frame++) {
            assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 1.0 / rates[i]));
        }
        assert_near(front_point(ctx, self.camera, 4).z, -2.5, 2e-3); // a quarter of 2 is left
        trf_follow_camera_cut(self.follow);
        assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 0));
        assert_near(front_point(ctx, self.camera, 4).z, -3, 1e-5);
        trf_follow_camera_destroy(self.follow);
    }
}

static void the_eye_trails_a_rising_pivot_alike_at_any_frame_rate(void **state)
{
    trf_context *ctx = context_of(state);
    trf_follow_camera_desc desc = level_arm(5);
    const int rates[] = {7, 60, 1000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig self = rig_up(ctx, TRF_NO_NODE, &desc, 0.1F);
        for (int frame = 0; frame <= rates[i]; frame++) {
            trf_vec3 pivot = {0, 2 * (float)frame / (float)rates[i], 0};
            assert_ok(trf_follow_camera_update(self.follow, pivot, 0, 0, 1.0 / rates[i]));
        }
        assert_near(front_point(ctx, self.camera, 4).y, 2 - 2 * 0.06 / log(2), 1e-3);
        trf_follow_camera_destroy(self.follow);
    }
}

static void walls_on_other_layers_do_not_stop_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_follow_camera_desc desc = level_arm(-3);
    desc.layers = 2;
    rig self = rig_up(ctx, add_wall(ctx, 1), &desc, 0.1F);
    assert_ok(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 0));
    assert_near(front_point(ctx, self.camera, 4).z, 3, 1e-5);
    trf_follow_camera_destroy(self.follow);
}

static trf_vec3 random_point(rng *random, trf_box3 box)
{
    trf_vec3 point;
    point.x = rng_between(random, box.min.x, box.max.x);
    point.y = rng_between(random, box.min.y, box.max.y);
    point.z = rng_between(random, box.min.z, box.max.z);
    return point;
}

static void it_never_leaves_a_low_room_or_enters_its_pillar(void **state)
{
    trf_context *ctx = context_of(state);
    const trf_box3 room = {{-3, 0, -2}, {3, 1.9F, 2}}, pillar = {{1, -1, 0}, {1.2F, 3, 0.2F}};
    trf_node level = add_block(ctx, TRF_NO_NODE, room.min, room.max);
    assert_ok(trf_node_attach(ctx, add_block(ctx, TRF_NO_NODE, pillar.min, pillar.max), level));
    rig self = rig_up(ctx, level, NULL, 0.15F);
    rng random = {11};
    for (int i = 0; i < 5000; i++) {
        trf_vec3 pivot = random_point(&random, trf_box3_inflate(room, -0.05F));
        if (trf_box3_distance_to_point(pillar, pivot) < 0.05F) {
            continue;
        }
        float yaw = rng_between(&random, -4, 4), pitch = rng_between(&random, -1, 1);
        assert_ok(trf_follow_camera_update(self.follow, pivot, yaw, pitch, i % 2 ? 0.01 : 1));
        for (int point = 0; point < 5; point++) {
            assert_true(trf_box3_contains_point(room, front_point(ctx, self.camera, point)));
            assert_false(trf_box3_contains_point(pillar, front_point(ctx, self.camera, point)));
        }
    }
    trf_follow_camera_destroy(self.follow);
}

static void bad_input_is_refused_and_moves_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    rig self = rig_up(ctx, TRF_NO_NODE, NULL, 0.1F);
    trf_follow_camera_desc desc = level_arm(0);
    assert_int_equal(trf_follow_camera_set_desc(self.follow, &desc), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_follow_camera_get_desc(self.follow, &desc));
    assert_xyz_near(desc.offset, 0, 2, -5, 0);
    desc.min_pitch = 1;
    assert_int_equal(trf_follow_camera_set_desc(self.follow, &desc), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_follow_camera_update(self.follow, PIVOT, NAN, 0, 0),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_follow_camera_update(self.follow, PIVOT, 0, 0, -1),
                     TRF_ERROR_INVALID_ARGUMENT);
    assert_xyz_near(front_point(ctx, self.camera, 4), 0, 0, 0, 0);
    assert_ok(trf_node_destroy(ctx, self.camera));
    assert_int_equal(trf_follow_camera_update(self.follow, PIVOT, 0, 0, 0),
                     TRF_ERROR_INVALID_HANDLE);
    trf_follow_camera_destroy(self.follow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(it_looks_at_the_pivot_from_its_offset_whatever_its_parent),
        fixture_test(pitch_looks_down_and_stops_at_its_limits),
        fixture_test(the_eye_and_the_near_plane_stay_before_a_wall_all_the_way_round),
        fixture_test(the_arm_gives_way_at_once_and_eases_out_alike_at_any_frame_rate),
        fixture_test(the_eye_trails_a_rising_pivot_alike_at_any_frame_rate),
        fixture_test(walls_on_other_layers_do_not_stop_it),
        fixture_test(it_never_leaves_a_low_room_or_enters_its_pillar),
        fixture_test(bad_input_is_refused_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

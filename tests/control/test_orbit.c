#include "support/fixture.h"
#include "support/oracle.h"

#include <trefoil/control.h>
#include <trefoil/scene.h>

typedef struct rig {
    trf_context *ctx;
    trf_node camera;
    trf_orbit *orbit;
} rig;

static rig create_rig(void **state, const trf_camera_desc *lens, const trf_orbit_desc *desc)
{
    rig made = {.ctx = context_of(state)};
    assert_ok(trf_camera_create(made.ctx, TRF_NO_NODE, lens, &made.camera));
    assert_ok(trf_node_set_position(made.ctx, made.camera, (trf_vec3){0, 0, 10}));
    assert_ok(trf_orbit_create(made.ctx, made.camera, desc, &made.orbit));
    return made;
}

static trf_vec3 eye_of(rig self)
{
    return trf_node_get_world_position(self.ctx, self.camera);
}

static trf_vec3 axis_of(rig self, trf_vec3 axis)
{
    return trf_quat_rotate(trf_node_get_world_rotation(self.ctx, self.camera), axis);
}

static rig start_session(void **state, oracle *record)
{
    trf_camera_desc lens = trf_camera_desc_default();
    lens.projection = oracle_int(record);
    trf_orbit_desc desc = trf_orbit_desc_default();
    desc.pan_on_ground = oracle_int(record);
    desc.min_polar = 0.25F, desc.max_polar = 2.75F;
    if (oracle_int(record)) {
        desc.min_distance = 5, desc.max_distance = 7;
        desc.min_zoom = 0.875F, desc.max_zoom = 1.25F;
        desc.min_azimuth = -0.5F, desc.max_azimuth = 1.5F;
    }
    rig made = create_rig(state, &lens, &desc);
    assert_ok(trf_node_set_up(made.ctx, made.camera, oracle_read(record, trf_vec3)));
    assert_ok(trf_node_set_position(made.ctx, made.camera, oracle_read(record, trf_vec3)));
    assert_ok(trf_orbit_set_target(made.orbit, oracle_read(record, trf_vec3)));
    assert_ok(trf_orbit_update(made.orbit, 0));
    return made;
}

static void expect_pose(rig self, oracle *record)
{
    assert_ok(trf_orbit_update(self.orbit, 0));
    trf_vec3 pose[] = {eye_of(self), axis_of(self, (trf_vec3){0, 0, -1}),
                       trf_orbit_get_target(self.orbit)};
    oracle_expect_value(record, pose, 2e-5);
    trf_camera_desc lens = trf_camera_desc_default();
    assert_ok(trf_camera_get_desc(self.ctx, self.camera, &lens));
    oracle_expect(record, lens.zoom, 1e-6);
}

static void moves_match_three_js(void **state)
{
    oracle record = oracle_open("orbit");
    rig session = {0};
    while (oracle_next(&record)) {
        if (oracle_is(&record, "start")) {
            trf_orbit_destroy(session.orbit);
            session = start_session(state, &record);
            continue;
        }
        if (oracle_is(&record, "rotate")) {
            assert_ok(trf_orbit_rotate(session.orbit, oracle_read(&record, trf_vec2)));
        } else if (oracle_is(&record, "pan")) {
            assert_ok(trf_orbit_pan(session.orbit, oracle_read(&record, trf_vec2)));
        } else {
            assert_ok(trf_orbit_zoom(session.orbit, oracle_float(&record)));
        }
        expect_pose(session, &record);
    }
    trf_orbit_destroy(session.orbit);
    oracle_close(&record);
}

static void damping_is_the_same_at_any_frame_rate(void **state)
{
    trf_orbit_desc desc = trf_orbit_desc_default();
    desc.damping = 0.5F;
    for (int frames = 1; frames < 200; frames *= 3) {
        rig self = create_rig(state, NULL, &desc);
        assert_ok(trf_orbit_rotate(self.orbit, (trf_vec2){-0.5F, 0}));
        for (int i = 0; i < frames; i++) {
            assert_ok(trf_orbit_update(self.orbit, 0.5 / frames));
        }
        assert_xyz_near(eye_of(self), 10, 0, 0, 1e-5); // half of half a turn
        trf_orbit_destroy(self.orbit);
    }
}

static void at_the_pole_it_still_turns_and_comes_back(void **state)
{
    rig self = create_rig(state, NULL, NULL);
    assert_ok(trf_orbit_rotate(self.orbit, (trf_vec2){0, 3}));
    assert_ok(trf_orbit_update(self.orbit, 0));
    assert_ok(trf_orbit_rotate(self.orbit, (trf_vec2){-0.25F, 0}));
    assert_ok(trf_orbit_update(self.orbit, 0));
    assert_xyz_near(eye_of(self), 0, 10, 0, 1e-5);
    assert_xyz_near(axis_of(self, (trf_vec3){1, 0, 0}), 0, 0, -1, 1e-6);
    assert_ok(trf_orbit_rotate(self.orbit, (trf_vec2){0, -0.25F}));
    assert_ok(trf_orbit_update(self.orbit, 0));
    assert_xyz_near(eye_of(self), 10, 0, 0, 1e-5);
    trf_orbit_destroy(self.orbit);
}

static void left_alone_the_camera_does_not_creep(void **state)
{
    rig self = create_rig(state, NULL, NULL);
    assert_ok(trf_orbit_set_target(self.orbit, (trf_vec3){1000.1F, 3.3F, 7}));
    assert_ok(trf_orbit_update(self.orbit, 0));
    trf_vec3 first = eye_of(self);
    for (int i = 0; i < 10000; i++) {
        assert_ok(trf_orbit_update(self.orbit, 1 / 60.0));
    }
    assert_true(trf_vec3_equals(eye_of(self), first));
    trf_orbit_destroy(self.orbit);
}

static void a_camera_with_a_parent_circles_in_the_world(void **state)
{
    trf_orbit_desc desc = trf_orbit_desc_default();
    desc.auto_rotate = (float)TRF_PI_DOUBLE / 2;
    rig self = create_rig(state, NULL, &desc);
    trf_node parent;
    assert_ok(trf_node_create(self.ctx, TRF_NO_NODE, &parent));
    assert_ok(trf_node_set_position(self.ctx, parent, (trf_vec3){1, 2, 3}));
    assert_ok(trf_node_set_rotation(self.ctx, parent,
                                    trf_quat_from_axis_angle((trf_vec3){0.6F, 0.8F, 0}, 1)));
    assert_ok(trf_node_attach(self.ctx, self.camera, parent));
    assert_ok(trf_orbit_update(self.orbit, 1));
    assert_xyz_near(eye_of(self), -10, 0, 0, 1e-4);
    assert_xyz_near(axis_of(self, (trf_vec3){0, 0, -1}), 1, 0, 0, 1e-5);
    trf_orbit_destroy(self.orbit);
}

static void bad_input_is_refused_and_moves_nothing(void **state)
{
    rig self = create_rig(state, NULL, NULL);
    trf_orbit_desc desc = trf_orbit_desc_default();
    desc.min_distance = 3, desc.max_distance = 2;
    assert_int_equal(trf_orbit_set_desc(self.orbit, &desc), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_orbit_rotate(self.orbit, (trf_vec2){NAN, 0}), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_orbit_pan(self.orbit, (trf_vec2){3e38F, 0}), TRF_ERROR_INVALID_ARGUMENT);
    assert_int_equal(trf_orbit_update(self.orbit, -1), TRF_ERROR_INVALID_ARGUMENT);
    assert_ok(trf_orbit_update(self.orbit, 0));
    assert_xyz_near(eye_of(self), 0, 0, 10, 1e-6);
    assert_ok(trf_node_destroy(self.ctx, self.camera));
    assert_int_equal(trf_orbit_update(self.orbit, 0), TRF_ERROR_INVALID_HANDLE);
    trf_orbit_destroy(self.orbit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(moves_match_three_js),
        fixture_test(damping_is_the_same_at_any_frame_rate),
        fixture_test(at_the_pole_it_still_turns_and_comes_back),
        fixture_test(left_alone_the_camera_does_not_creep),
        fixture_test(a_camera_with_a_parent_circles_in_the_world),
        fixture_test(bad_input_is_refused_and_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

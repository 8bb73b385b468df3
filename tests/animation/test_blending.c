#include "animation/puppet.h"

static trf_quat random_rotation(rng *random)
{
    float parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = rng_between(random, -1, 1);
    }
    return trf_quat_normalize(trf_quat_make(parts[0], parts[1], parts[2], parts[3]));
}

/* The textbook formula, in doubles. */
static trf_quat exact_slerp(trf_quat a, trf_quat b, double t)
{
    double dot = (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
    double angle = fmax(acos(fmin(fabs(dot), 1)), 1e-9);
    double of_a = sin((1 - t) * angle) / sin(angle);
    double of_b = copysign(sin(t * angle) / sin(angle), dot);
    return trf_quat_make((float)(a.x * of_a + b.x * of_b), (float)(a.y * of_a + b.y * of_b),
                         (float)(a.z * of_a + b.z * of_b), (float)(a.w * of_a + b.w * of_b));
}

static void assert_rotation(const trf_context *ctx, trf_node node, trf_quat expected,
                            double tolerance)
{
    trf_quat q = trf_node_get_rotation(ctx, node);
    float sign = copysignf(1, trf_quat_dot(q, expected));
    assert_xyz_near(expected, sign * q.x, sign * q.y, sign * q.z, tolerance);
    assert_near(expected.w, sign * q.w, tolerance);
}

/* Turns of up to `widest`, on enough joints to fill several batches and leave some over. */
static void check_slerps(trf_context *ctx, float widest)
{
    enum {
        JOINTS = 203
    };
    static trf_quat keys[JOINTS][2];
    static trf_node joints[JOINTS];
    rng random = {6};
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_clip clip = add_slide(ctx, root, "turn", "", 0, 0, 2);
    for (uint32_t i = 0; i < JOINTS; i++) {
        joints[i] = add_node(ctx, root, "");
        assert_ok(trf_node_set_source_index(ctx, joints[i], i));
        trf_quat axis = random_rotation(&random);
        trf_quat turn = trf_quat_from_axis_angle(trf_vec3_make(axis.x, axis.y, axis.z),
                                                 widest * i / JOINTS + (i % 2 ? 2 * TRF_PI : 0));
        keys[i][0] = random_rotation(&random);
        keys[i][1] = trf_quat_multiply(keys[i][0], turn);
        trf_track_desc track =
            track_of(TRF_TRACK_ROTATION, "", FLOATS(0, 1), (floats){&keys[i][0].x, 8});
        track.source_index = i;
        add_track(ctx, clip, track);
    }
    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "turn", 1);
    for (int step = 0; step <= 32; step++) {
        assert_ok(trf_mixer_set_time(ctx, mixer, step / 32.0));
        for (int i = 0; i < JOINTS; i++) {
            assert_rotation(ctx, joints[i], exact_slerp(keys[i][0], keys[i][1], step / 32.0), 1e-6);
        }
    }
}

static void rotations_between_keys_are_within_a_millionth(void **state)
{
    trf_context *ctx = context_of(state);
    check_slerps(ctx, 1.04f);
    check_slerps(ctx, 1.5f);
    check_slerps(ctx, TRF_PI);
}

static void the_local_matrix_is_the_one_that_setting_the_transform_gives(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {7};
    trf_quat from = random_rotation(&random);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_clip clip = add_slide(ctx, root, "all", "", 1, 2, 1);
    add_track(ctx, clip, track_of(TRF_TRACK_SCALE, "", FLOATS(0), FLOATS(2, -3, 0.5f)));
    trf_track_desc spline = track_of(TRF_TRACK_ROTATION, "", FLOATS(0, 1),
                                     FLOATS(0, 0, 0, 0, from.x, from.y, from.z, from.w, 1, 0, 0, 0,
                                            0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0));
    spline.interpolation = TRF_INTERPOLATION_CUBIC_SPLINE;
    add_track(ctx, clip, spline);
    trf_mixer mixer = mixer_for(ctx, root);
    start(ctx, mixer, "all", 1);
    advance(ctx, mixer, 1, 0.5);

    // Halfway, a cubic spline is the mean of its values and an eighth of the slopes' difference.
    trf_quat halfway =
        trf_quat_make(from.x / 2 + 0.125f, from.y / 2 - 0.25f, from.z / 2, from.w / 2 + 0.5f);
    trf_node twin = add_node(ctx, TRF_NO_NODE, "");
    assert_ok(
        trf_node_set_transform(ctx, twin, (trf_transform){{1.5f, 0, 0}, halfway, {2, -3, 0.5f}}));
    assert_floats_near(trf_node_get_matrix(ctx, root).m, trf_node_get_matrix(ctx, twin).m, 16,
                       2e-6);
}

/* Every clip moves all three joints: "walk" to x = 1, "wave" to 10 and "punch" to 20. */
typedef struct body {
    trf_node root;
    trf_node leg;
    trf_node arm;
    trf_node hand;
    trf_mixer mixer;
} body;

static void add_body_clip(trf_context *ctx, trf_node root, const char *name, float x)
{
    trf_clip clip = add_slide(ctx, root, name, "leg", x, x, 1);
    trf_quat turn = trf_quat_from_axis_angle(trf_vec3_make(0, 0, 1), x / 10);
    add_track(ctx, clip, track_of(TRF_TRACK_POSITION, "arm", FLOATS(0), FLOATS(x, 0, 0)));
    add_track(ctx, clip, track_of(TRF_TRACK_POSITION, "hand", FLOATS(0), FLOATS(x, 0, 0)));
    add_track(ctx, clip, track_of(TRF_TRACK_MORPH_WEIGHTS, "hand", FLOATS(0), FLOATS(x)));
    for (int i = 0; i < 3; i++) {
        const char *joint = (const char *[]){"leg", "arm", "hand"}[i];
        add_track(ctx, clip, track_of(TRF_TRACK_ROTATION, joint, FLOATS(0), (floats){&turn.x, 4}));
    }
}

static body walking_body(trf_context *ctx)
{
    body b = {.root = add_node(ctx, TRF_NO_NODE, "")};
    b.leg = add_node(ctx, b.root, "leg");
    b.arm = add_node(ctx, b.root, "arm");
    b.hand = add_morphing_mesh(ctx, b.arm, "hand", TRF_NO_MATERIAL);
    add_body_clip(ctx, b.root, "walk", 1);
    add_body_clip(ctx, b.root, "wave", 10);
    add_body_clip(ctx, b.root, "punch", 20);
    b.mixer = mixer_for(ctx, b.root);
    assert_ok(trf_mixer_play(ctx, b.mixer, "walk"));
    return b;
}

static void assert_body(const trf_context *ctx, const body *b, float leg, float arm, float hand)
{
    const trf_node joints[] = {b->leg, b->arm, b->hand};
    const float expected[] = {leg, arm, hand};
    for (int i = 0; i < 3; i++) {
        assert_near(x_of(ctx, joints[i]), expected[i], 1e-5);
        assert_near(trf_node_get_euler(ctx, joints[i]).z, expected[i] / 10, 1e-5);
    }
    assert_near(trf_mesh_get_morph_weight(ctx, b->hand, 0), hand, 1e-5);
}

static void a_masked_action_replaces_what_lies_under_it(void **state)
{
    trf_context *ctx = context_of(state);
    body b = walking_body(ctx);
    trf_action wave = start(ctx, b.mixer, "wave", 1);
    assert_ok(trf_action_set_mask(ctx, wave, b.arm, 1));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 1, 10, 10);

    assert_ok(trf_action_set_mask(ctx, wave, b.hand, 0.5f));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 1, 10, 5.5f);

    assert_ok(trf_action_set_layer(ctx, wave, 0));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 1, 5.5f, 4);

    assert_ok(trf_action_clear_mask(ctx, wave));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 5.5f, 5.5f, 5.5f);
}

static void a_fade_within_a_layer_neither_stops_nor_shows_the_one_below(void **state)
{
    trf_context *ctx = context_of(state);
    body b = walking_body(ctx);
    assert_ok(trf_action_set_mask(ctx, action_named(ctx, b.mixer, "wave"), b.arm, 1));
    assert_ok(trf_action_set_mask(ctx, action_named(ctx, b.mixer, "punch"), b.arm, 1));
    assert_ok(trf_mixer_play(ctx, b.mixer, "wave"));
    assert_ok(trf_mixer_fade_to(ctx, b.mixer, "punch", 1));
    advance(ctx, b.mixer, 1, 0.5);
    assert_body(ctx, &b, 1, 15, 15);
}

static void an_additive_action_obeys_its_mask_and_outlasts_a_fade(void **state)
{
    trf_context *ctx = context_of(state);
    body b = walking_body(ctx);
    trf_action lean = start(ctx, b.mixer, "wave", 0.5f);
    assert_ok(trf_action_set_additive(ctx, lean, true));
    assert_ok(trf_mixer_play(ctx, b.mixer, "punch"));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 25, 25, 25);

    assert_ok(trf_action_set_mask(ctx, lean, b.hand, 1));
    advance(ctx, b.mixer, 1, 0.1);
    assert_body(ctx, &b, 20, 20, 25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(rotations_between_keys_are_within_a_millionth),
        fixture_test(the_local_matrix_is_the_one_that_setting_the_transform_gives),
        fixture_test(a_masked_action_replaces_what_lies_under_it),
        fixture_test(a_fade_within_a_layer_neither_stops_nor_shows_the_one_below),
        fixture_test(an_additive_action_obeys_its_mask_and_outlasts_a_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

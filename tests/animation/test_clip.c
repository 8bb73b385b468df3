#include "animation/puppet.h"

static trf_clip clip_of(trf_context *ctx, trf_track_desc track)
{
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, "clip", &clip));
    add_track(ctx, clip, track);
    return clip;
}

static float sample_x(const trf_context *ctx, trf_clip clip, double time)
{
    float values[4];
    assert_ok(trf_clip_sample_track(ctx, clip, 0, time, 4, values));
    return values[0];
}

static void the_duration_is_the_last_key_unless_it_is_given(void **state)
{
    trf_context *ctx = context_of(state);
    trf_clip clip = clip_of(ctx, track_of(TRF_TRACK_VISIBLE, "a", FLOATS(0, 2), FLOATS(1, 0)));
    add_track(ctx, clip, track_of(TRF_TRACK_VISIBLE, "b", FLOATS(1), FLOATS(1)));
    assert_near(trf_clip_get_duration(ctx, clip), 2, 0);
    assert_ok(trf_clip_set_duration(ctx, clip, 0.5));
    add_track(ctx, clip, track_of(TRF_TRACK_VISIBLE, "c", FLOATS(3), FLOATS(1)));
    assert_near(trf_clip_get_duration(ctx, clip), 0.5, 0);
    assert_ok(trf_clip_set_duration(ctx, clip, -1));
    assert_near(trf_clip_get_duration(ctx, clip), 3, 0);
}

static void a_track_reads_back_as_it_was_added(void **state)
{
    trf_context *ctx = context_of(state);
    trf_track_desc given = track_of(TRF_TRACK_MORPH_WEIGHTS, "face", FLOATS(0, 1), FLOATS(2, 3));
    given.morph_name = "smile";
    given.source_index = 7;
    trf_clip clip = clip_of(ctx, given);

    trf_track_desc read = trf_track_desc_default(TRF_TRACK_POSITION);
    assert_ok(trf_clip_get_track(ctx, clip, 0, &read));

    assert_int_equal(read.kind, TRF_TRACK_MORPH_WEIGHTS);
    assert_string_equal(read.node_name, "face");
    assert_string_equal(read.morph_name, "smile");
    assert_int_equal(read.source_index, 7);
    assert_int_equal(read.value_count, 2);
    assert_floats_near(read.times, given.times, 2, 0);
    assert_floats_near(read.values, given.values, 2, 0);
    assert_int_equal(trf_clip_get_track(ctx, clip, 1, &read), TRF_ERROR_INVALID_ARGUMENT);
}

static void a_cubic_spline_reproduces_a_cubic(void **state)
{
    trf_context *ctx = context_of(state);
    // t^3 and its slope 3t^2, at 1 s and 3 s. The slopes outside the track must not matter.
    trf_track_desc track =
        track_of(TRF_TRACK_MORPH_WEIGHTS, "", FLOATS(1, 3), FLOATS(99, 1, 3, 27, 27, 99));
    track.interpolation = TRF_INTERPOLATION_CUBIC_SPLINE;
    trf_clip clip = clip_of(ctx, track);
    assert_near(sample_x(ctx, clip, 0), 1, 0);
    assert_near(sample_x(ctx, clip, 1.5), 3.375, 1e-6);
    assert_near(sample_x(ctx, clip, 2), 8, 1e-6);
    assert_near(sample_x(ctx, clip, 4), 27, 0);
}

static void two_keys_at_one_time_make_a_jump(void **state)
{
    trf_context *ctx = context_of(state);
    for (int interpolation = 0; interpolation <= TRF_INTERPOLATION_SMOOTH; interpolation += 3) {
        trf_track_desc track =
            track_of(TRF_TRACK_MORPH_WEIGHTS, "", FLOATS(0, 1, 1, 2), FLOATS(0, 0, 5, 5));
        track.interpolation = interpolation;
        trf_clip clip = clip_of(ctx, track);
        assert_near(sample_x(ctx, clip, 0.999), 0, 0);
        assert_near(sample_x(ctx, clip, 1), 5, 0);
    }
}

static void assert_refused(trf_context *ctx, trf_track_desc track, const char *cause)
{
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, NULL, &clip));
    assert_int_equal(trf_clip_add_track(ctx, clip, &track), TRF_ERROR_INVALID_ARGUMENT);
    assert_contains(last_message(ctx), cause);
    assert_int_equal(trf_clip_get_track_count(ctx, clip), 0);
}

static void bad_keys_are_refused_by_number(void **state)
{
    trf_context *ctx = context_of(state);
    trf_track_kind morph = TRF_TRACK_MORPH_WEIGHTS;
    assert_refused(ctx, track_of(morph, "jaw", FLOATS(0, 2, 1), FLOATS(0, 0, 0)),
                   "\"jaw\": key times are not sorted: key 2");
    assert_refused(ctx, track_of(morph, "", FLOATS(0, NAN), FLOATS(0, 0)), "time of key 1");
    assert_refused(ctx, track_of(morph, "", FLOATS(0, 1), FLOATS(0, 0, INFINITY, 0)), "of key 1");
    assert_refused(ctx, track_of(morph, "", FLOATS(0, 1), FLOATS(0, 0, 0)), "3 values for 2 keys");
    assert_refused(ctx, track_of(TRF_TRACK_ROTATION, "", FLOATS(0), FLOATS(0, 0, 0)), "not 4");
    assert_refused(ctx, trf_track_desc_default(morph), "no keys");
}

static void targets_that_cannot_exist_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_track_desc track = track_of(TRF_TRACK_POSITION, "", FLOATS(0), FLOATS(0));
    track.component = 3;
    assert_refused(ctx, track, "component 3");
    track.kind = TRF_TRACK_ROTATION;
    assert_refused(ctx, track, "component 3");
    track.kind = TRF_TRACK_MATERIAL;
    track.property = 999;
    assert_refused(ctx, track, "property 999");
    track.interpolation = 4444;
    assert_refused(ctx, track, "interpolation 4444");
    track.kind = 77;
    assert_refused(ctx, track, "kind of track 77");
}

static void too_many_values_are_refused_unread(void **state)
{
    trf_context *ctx = context_of(state);
    trf_track_desc track = track_of(TRF_TRACK_MORPH_WEIGHTS, "", FLOATS(0), FLOATS(0));
    trf_clip clip = clip_of(ctx, track);
    track.value_count = (size_t)TRF_MAX_TRACK_VALUES + 1;
    assert_int_equal(trf_clip_add_track(ctx, clip, &track), TRF_ERROR_LIMIT);
}

static trf_clip random_clip(trf_context *ctx, rng *random, trf_track_kind kind,
                            trf_interpolation interpolation)
{
    float times[5];
    float values[5 * 3 * 4];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        times[i] = i + rng_between(random, 0.2f, 0.8f);
    }
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = rng_between(random, -1, 1) + (i % 4 == 3);
    }
    size_t keys = 1 + rng_below(random, 5);
    size_t per_key = (kind == TRF_TRACK_ROTATION ? 4 : 3) *
                     (interpolation == TRF_INTERPOLATION_CUBIC_SPLINE ? 3 : 1);
    trf_track_desc track =
        track_of(kind, "", (floats){times, keys}, (floats){values, keys * per_key});
    track.interpolation = interpolation;
    return clip_of(ctx, track);
}

static void a_subclip_plays_as_its_source_does(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {3};
    for (int round = 0; round < 400; round++) {
        trf_clip source = random_clip(ctx, &random, round % 2, round / 2 % 4);
        float from = rng_between(&random, 0, 5);
        float length = rng_between(&random, 0, 3);
        trf_clip part;
        assert_ok(trf_clip_create_subclip(ctx, source, "part", from, (double)from + length, &part));
        assert_near(trf_clip_get_duration(ctx, part), length, 1e-9);
        for (int i = 0; i < 8; i++) {
            double time = rng_between(&random, 0, length);
            float expected[4] = {0};
            float actual[4] = {0};
            assert_ok(trf_clip_sample_track(ctx, source, 0, from + time, 4, expected));
            assert_ok(trf_clip_sample_track(ctx, part, 0, time, 4, actual));
            bool opposite = round % 2 && actual[3] * expected[3] < 0;
            for (int c = 0; c < 4; c++) {
                assert_near(opposite ? -actual[c] : actual[c], expected[c], 2e-5);
            }
        }
    }
}

static void markers_are_sorted_and_move_with_a_subclip(void **state)
{
    trf_context *ctx = context_of(state);
    trf_clip clip = clip_of(ctx, track_of(TRF_TRACK_VISIBLE, "", FLOATS(0, 4), FLOATS(1, 0)));
    assert_ok(trf_clip_add_marker(ctx, clip, "late", 3.5));
    assert_ok(trf_clip_add_marker(ctx, clip, "early", 0.5));
    assert_ok(trf_clip_add_marker(ctx, clip, "middle", 2));
    assert_int_equal(trf_clip_add_marker(ctx, clip, "never", NAN), TRF_ERROR_INVALID_ARGUMENT);
    assert_string_equal(trf_clip_get_marker_name(ctx, clip, 0), "early");

    trf_clip part;
    assert_ok(trf_clip_create_subclip(ctx, clip, NULL, 1.5, 3, &part));
    assert_int_equal(trf_clip_get_marker_count(ctx, part), 1);
    assert_string_equal(trf_clip_get_marker_name(ctx, part, 0), "middle");
    assert_near(trf_clip_get_marker_time(ctx, part, 0), 0.5, 0);
    assert_int_equal(trf_clip_create_subclip(ctx, clip, NULL, 2, 1, &part),
                     TRF_ERROR_INVALID_ARGUMENT);
}

static void an_additive_clip_added_to_its_reference_gives_the_source(void **state)
{
    trf_context *ctx = context_of(state);
    rng random = {4};
    for (int round = 0; round < 40; round++) {
        trf_clip source = random_clip(ctx, &random, round % 2, round / 2 % 4);
        trf_clip reference = random_clip(ctx, &random, round % 2, TRF_INTERPOLATION_LINEAR);
        trf_clip difference;
        assert_ok(trf_clip_create_additive(ctx, source, reference, 1.25, &difference));
        assert_true(trf_clip_is_additive(ctx, difference) && !trf_clip_is_additive(ctx, source));

        trf_quat whole = {0};
        trf_quat base = {0};
        trf_quat added = {0};
        assert_ok(trf_clip_sample_track(ctx, source, 0, 2, 4, &whole.x));
        assert_ok(trf_clip_sample_track(ctx, reference, 0, 1.25, 4, &base.x));
        assert_ok(trf_clip_sample_track(ctx, difference, 0, 2, 4, &added.x));
        if (round % 2 == TRF_TRACK_ROTATION) {
            assert_near(trf_quat_angle(trf_quat_multiply(base, added), whole), 0, 1e-5);
        } else {
            assert_xyz_near(whole, base.x + added.x, base.y + added.y, base.z + added.z, 1e-5);
        }
    }
}

static void an_unknown_name_lists_the_clips(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node scene = add_node(ctx, TRF_NO_NODE, "scene");
    trf_clip found;
    assert_int_equal(trf_node_find_clip(ctx, scene, "Walk", &found), TRF_ERROR_NOT_FOUND);
    assert_contains(last_message(ctx), "no clips");

    trf_node model = add_node(ctx, scene, "model");
    add_slide(ctx, model, "Idle", "", 0, 0, 1);
    trf_clip walk = add_slide(ctx, model, "Walk", "", 0, 1, 1);
    assert_ok(trf_node_find_clip(ctx, scene, "Walk", &found));
    assert_int_equal(found.id, walk.id);
    assert_int_equal(trf_mixer_play(ctx, mixer_for(ctx, model), "Fly"), TRF_ERROR_NOT_FOUND);
    assert_contains(last_message(ctx), "\"Fly\"; the model has \"Idle\", \"Walk\"");
}

static void clones_and_instances_share_a_clip_that_outlives_its_asset(void **state)
{
    trf_context *ctx = context_of(state);
    trf_context *workshop;
    assert_ok(trf_context_create(NULL, &workshop));
    trf_node original = add_node(workshop, TRF_NO_NODE, "");
    trf_clip slide = add_slide(workshop, original, "slide", "", 0, 8, 1);
    assert_ok(trf_clip_add_marker(workshop, slide, "step", 0.5));
    trf_asset *asset;
    assert_ok(trf_asset_create(workshop, original, &asset));

    trf_node models[3];
    assert_ok(trf_asset_instantiate(ctx, asset, TRF_NO_NODE, &models[0]));
    assert_ok(trf_mixer_play(ctx, mixer_for(ctx, models[0]), "slide"));
    assert_ok(trf_asset_instantiate(ctx, asset, TRF_NO_NODE, &models[1]));
    assert_ok(trf_node_clone(ctx, models[0], TRF_NO_NODE, &models[2]));
    trf_asset_destroy(asset);

    trf_clip shared = trf_node_get_clip(ctx, models[0], 0);
    assert_int_equal(trf_node_get_clip_count(ctx, models[2]), 1);
    assert_int_equal(trf_node_get_clip(ctx, models[1], 0).id, shared.id);
    assert_int_equal(trf_node_get_clip(ctx, models[2], 0).id, shared.id);
    assert_string_equal(trf_clip_get_marker_name(ctx, shared, 0), "step");
    assert_near(sample_x(ctx, shared, 0.25), 2, 0);
}

static void tracks_can_be_added_only_while_a_clip_has_no_action(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_clip clip = add_slide(ctx, root, "slide", "", 0, 1, 1);
    trf_track_desc grow = track_of(TRF_TRACK_SCALE, "", FLOATS(0), FLOATS(2, 2, 2));
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action = action_named(ctx, mixer, "slide");
    assert_int_equal(trf_clip_add_track(ctx, clip, &grow), TRF_ERROR_BUSY);

    trf_action_destroy(ctx, action);
    add_track(ctx, clip, grow);
    start(ctx, mixer, "slide", 1);
    advance(ctx, mixer, 1, 0);
    assert_xyz_near(trf_node_get_scale(ctx, root), 2, 2, 2, 0);
}

static void a_clip_plays_on_when_its_model_and_its_references_are_gone(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node donor = add_node(ctx, TRF_NO_NODE, "");
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_clip clip = add_slide(ctx, donor, "slide", "", 0, 8, 1);
    trf_mixer mixer = mixer_for(ctx, root);
    trf_action action;
    assert_ok(trf_mixer_get_action(ctx, mixer, clip, &action));
    assert_ok(trf_action_play(ctx, action));

    assert_ok(trf_node_destroy(ctx, donor));
    trf_clip_release(ctx, clip); // once too often
    advance(ctx, mixer, 1, 0.25);
    assert_near(x_of(ctx, root), 2, 0);
    trf_mixer_destroy(ctx, mixer);
    assert_false(trf_clip_is_valid(ctx, clip));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_duration_is_the_last_key_unless_it_is_given),
        fixture_test(a_track_reads_back_as_it_was_added),
        fixture_test(a_cubic_spline_reproduces_a_cubic),
        fixture_test(two_keys_at_one_time_make_a_jump),
        fixture_test(bad_keys_are_refused_by_number),
        fixture_test(targets_that_cannot_exist_are_refused),
        fixture_test(too_many_values_are_refused_unread),
        fixture_test(a_subclip_plays_as_its_source_does),
        fixture_test(markers_are_sorted_and_move_with_a_subclip),
        fixture_test(an_additive_clip_added_to_its_reference_gives_the_source),
        fixture_test(an_unknown_name_lists_the_clips),
        fixture_test(clones_and_instances_share_a_clip_that_outlives_its_asset),
        fixture_test(tracks_can_be_added_only_while_a_clip_has_no_action),
        fixture_test(a_clip_plays_on_when_its_model_and_its_references_are_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

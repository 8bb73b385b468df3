/* Replays the random clips and calls of tests/oracle/mixer.mjs. */
#include "animation/puppet.h"
#include "support/oracle.h"

enum {
    JOINTS = 6,
    CLIPS = 4
};

static const char *const JOINT_NAMES[JOINTS] = {"j0", "j1", "j2", "j3", "j4", "j5"};

typedef struct replay {
    trf_context *ctx;
    oracle script;
    trf_node root;
    trf_node mesh;
    trf_mixer mixer;
    trf_clip clip;
    trf_action actions[CLIPS];
    int action_count;
    double events;
} replay;

static void count_event(const trf_event *event, void *user)
{
    replay *run = user;
    const trf_mixer_event *payload = event->payload;
    bool loop = strcmp(event->name, "loop") == 0;
    for (int i = 0; i < CLIPS; i++) {
        if (run->actions[i].id == payload->action.id) {
            run->events += (i + 1) * (loop ? fabs(payload->loop_delta) : 100 * payload->direction);
        }
    }
}

static void build_model(replay *run)
{
    trf_context *ctx = run->ctx;
    run->root = add_node(ctx, TRF_NO_NODE, "");
    for (int i = 0; i < JOINTS; i++) {
        trf_node joint = add_node(ctx, run->root, JOINT_NAMES[i]);
        assert_ok(trf_node_set_position(ctx, joint, trf_vec3_make(i, 1, 0)));
        assert_ok(
            trf_node_set_euler(ctx, joint, trf_euler_make(0.25f * i, 0.5f, 0, TRF_EULER_XYZ)));
    }
    run->mesh = add_morphing_mesh(ctx, run->root, "mesh", TRF_NO_MATERIAL);
    assert_ok(trf_mesh_set_morph_weights(ctx, run->mesh, 0, 1, &(float){0.25f}));
    run->mixer = mixer_for(ctx, run->root);
    run->action_count = 0;
    assert_ok(trf_mixer_on(ctx, run->mixer, "loop", count_event, run));
    assert_ok(trf_mixer_on(ctx, run->mixer, "finished", count_event, run));
}

static trf_track_desc track_for_target(int target)
{
    static const struct {
        trf_track_kind kind;
        uint32_t component;
        trf_material_property property;
    } on_mesh[] = {
        {TRF_TRACK_POSITION, 1, 0},
        {TRF_TRACK_EULER, 2, 0},
        {TRF_TRACK_MORPH_WEIGHTS, TRF_NO_INDEX, 0},
        {TRF_TRACK_MATERIAL, TRF_NO_INDEX, TRF_PROPERTY_COLOR},
        {TRF_TRACK_MATERIAL, TRF_NO_INDEX, TRF_PROPERTY_OPACITY},
        {TRF_TRACK_VISIBLE, TRF_NO_INDEX, 0},
    };
    trf_track_desc track = trf_track_desc_default(target % 3);
    track.node_name = target < 3 * JOINTS ? JOINT_NAMES[target / 3] : "mesh";
    if (target >= 3 * JOINTS) {
        track.kind = on_mesh[target - 3 * JOINTS].kind;
        track.component = on_mesh[target - 3 * JOINTS].component;
        track.property = on_mesh[target - 3 * JOINTS].property;
    }
    return track;
}

static void read_track(replay *run)
{
    float times[4];
    float values[16];
    trf_track_desc track = track_for_target(oracle_int(&run->script));
    track.interpolation = oracle_int(&run->script);
    track.key_count = oracle_int(&run->script);
    track.times = oracle_floats(&run->script, times, track.key_count);
    track.values = values;
    while (oracle_has_more(&run->script)) {
        values[track.value_count++] = oracle_float(&run->script);
    }
    add_track(run->ctx, run->clip, track);
}

static void read_action(replay *run)
{
    if (oracle_int(&run->script)) {
        assert_ok(trf_clip_create_additive(run->ctx, run->clip, (trf_clip){0}, 0, &run->clip));
    }
    assert_ok(
        trf_mixer_get_action(run->ctx, run->mixer, run->clip, &run->actions[run->action_count++]));
}

typedef struct digest {
    double sum;
    int count;
} digest;

static void digest_add(digest *total, double value)
{
    total->sum += value * (1 + total->count++ * 7 % 11) / 8;
}

static double pose_digest(const replay *run)
{
    const trf_context *ctx = run->ctx;
    digest pose = {0};
    for (trf_node node = trf_node_get_first_child(ctx, run->root); node.id;
         node = trf_node_get_next_sibling(ctx, node)) {
        for (int i = 0; i < 16; i++) {
            digest_add(&pose, trf_node_get_matrix(ctx, node).m[i]);
        }
    }
    float rest[7] = {trf_mesh_get_morph_weight(ctx, run->mesh, 0),
                     trf_mesh_get_morph_weight(ctx, run->mesh, 1)};
    assert_ok(trf_mesh_get_property(ctx, run->mesh, 0, TRF_PROPERTY_COLOR, rest + 2));
    assert_ok(trf_mesh_get_property(ctx, run->mesh, 0, TRF_PROPERTY_OPACITY, rest + 5));
    rest[6] = trf_node_get_visible(ctx, run->mesh);
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        digest_add(&pose, rest[i]);
    }
    return pose.sum;
}

static void check_state(replay *run)
{
    const trf_context *ctx = run->ctx;
    int flags = 0;
    digest clocks = {0};
    for (int i = 0; i < CLIPS; i++) {
        trf_action action = run->actions[i];
        bool scheduled = trf_action_is_scheduled(ctx, action);
        flags = flags << 4 | scheduled << 3 | trf_action_is_running(ctx, action) << 2 |
                trf_action_is_enabled(ctx, action) << 1 | trf_action_is_paused(ctx, action);
        digest_add(&clocks, trf_action_get_time(ctx, action));
        digest_add(&clocks, trf_action_get_time_scale(ctx, action));
        digest_add(&clocks, scheduled ? trf_action_get_effective_weight(ctx, action) : 0);
    }
    oracle_expect(&run->script, flags, 0);
    oracle_expect(&run->script, run->events, 0);
    oracle_expect(&run->script, clocks.sum, 2e-6);
    oracle_expect(&run->script, pose_digest(run), 5e-6);
    run->events = 0;
}

/* The calls that take only an action, or that and one number. False if the record is none. */
static bool call_simple(replay *run, trf_action action, double number)
{
    typedef trf_result plain_call(trf_context *, trf_action);
    typedef trf_result switch_call(trf_context *, trf_action, bool);
    typedef trf_result number_call(trf_context *, trf_action, double);
    static const struct {
        const char *word;
        plain_call *plain;
        switch_call *with_switch;
        number_call *with_number;
    } calls[] = {
        {"play", .plain = trf_action_play},
        {"stop", .plain = trf_action_stop},
        {"reset", .plain = trf_action_reset},
        {"unfade", .plain = trf_action_stop_fading},
        {"unwarp", .plain = trf_action_stop_warping},
        {"pause", .with_switch = trf_action_set_paused},
        {"enable", .with_switch = trf_action_set_enabled},
        {"clamp", .with_switch = trf_action_set_clamp_when_finished},
        {"time", .with_number = trf_action_set_time},
        {"speed", .with_number = trf_action_set_time_scale},
        {"in", .with_number = trf_action_fade_in},
        {"out", .with_number = trf_action_fade_out},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        if (oracle_is(&run->script, calls[i].word)) {
            assert_ok(calls[i].plain         ? calls[i].plain(run->ctx, action)
                      : calls[i].with_switch ? calls[i].with_switch(run->ctx, action, number != 0)
                                             : calls[i].with_number(run->ctx, action, number));
            return true;
        }
    }
    return false;
}

static trf_result call_other(replay *run, trf_action action, const double *numbers)
{
    trf_context *ctx = run->ctx;
    const oracle *script = &run->script;
    double first = numbers[0];
    if (oracle_is(script, "weight")) {
        return trf_action_set_weight(ctx, action, (float)first);
    }
    if (oracle_is(script, "slope")) {
        return trf_action_set_zero_slope(ctx, action, first != 0, first != 0);
    }
    if (oracle_is(script, "loop")) {
        return trf_action_set_loop(ctx, action, (trf_loop)first, (uint32_t)(int)numbers[1]);
    }
    if (oracle_is(script, "cross")) {
        return trf_action_cross_fade(ctx, action, run->actions[(int)first], numbers[1],
                                     numbers[2] != 0);
    }
    if (oracle_is(script, "warp")) {
        return trf_action_warp(ctx, action, first, numbers[1], numbers[2]);
    }
    if (oracle_is(script, "halt")) {
        assert_ok(trf_action_stop_warping(ctx, action));
        return trf_action_halt(ctx, action, first);
    }
    if (oracle_is(script, "sync")) {
        return trf_action_sync_with(ctx, action, run->actions[(int)first]);
    }
    if (oracle_is(script, "last")) {
        return trf_action_set_duration(ctx, action, first + 0.50137);
    }
    if (oracle_is(script, "start")) {
        return trf_action_start_at(ctx, action, trf_mixer_get_time(ctx, run->mixer) + first);
    }
    assert_true(oracle_is(script, "tempo"));
    return trf_mixer_set_time_scale(ctx, run->mixer, first);
}

static void call(replay *run)
{
    trf_action action = run->actions[oracle_int(&run->script)];
    double numbers[3] = {0};
    for (size_t i = 0; i < COUNT_OF(numbers) && oracle_has_more(&run->script); i++) {
        numbers[i] = oracle_double(&run->script);
    }
    if (!call_simple(run, action, numbers[0])) {
        assert_ok(call_other(run, action, numbers));
    }
}

static void random_calls_agree_with_three_js(void **state)
{
    replay run = {.ctx = context_of(state), .script = oracle_open("mixer")};
    oracle *script = &run.script;
    while (oracle_next(script)) {
        if (oracle_is(script, "model")) {
            build_model(&run);
        } else if (oracle_is(script, "clip")) {
            assert_ok(trf_clip_create(run.ctx, NULL, &run.clip));
            assert_ok(trf_clip_set_duration(run.ctx, run.clip, oracle_double(script) / 1e7));
        } else if (oracle_is(script, "track")) {
            read_track(&run);
        } else if (oracle_is(script, "action")) {
            read_action(&run);
        } else if (oracle_is(script, "update")) {
            assert_ok(trf_mixer_update(run.ctx, run.mixer, oracle_double(script)));
        } else if (oracle_is(script, "seek")) {
            assert_ok(trf_mixer_set_time(run.ctx, run.mixer, oracle_double(script)));
        } else if (oracle_is(script, "state")) {
            check_state(&run);
        } else {
            call(&run);
        }
    }
    oracle_close(script);
}

int main(void)
{
    const struct CMUnitTest tests[] = {fixture_test(random_calls_agree_with_three_js)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

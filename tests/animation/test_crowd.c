#include "animation/puppet.h"

enum {
    CLONES = 150,
    JOINTS = 6
};

static void add_random_clip(trf_context *ctx, trf_node root, const char *name, rng *random)
{
    trf_clip clip = add_clip(ctx, root, name,
                             track_of(TRF_TRACK_MORPH_WEIGHTS, "face", FLOATS(0, 1), FLOATS(0, 1)));
    add_track(ctx, clip, track_of(TRF_TRACK_MATERIAL, "face", FLOATS(0), FLOATS(1, 0, 0)));
    assert_ok(trf_clip_add_marker(ctx, clip, "step", 0.5));
    for (uint32_t i = 0; i < 2 * JOINTS; i++) {
        float values[3 * 4];
        for (size_t v = 0; v < COUNT_OF(values); v++) {
            values[v] = rng_between(random, -1, 1);
        }
        trf_track_desc track =
            track_of(i % 2, "", FLOATS(0, 0.4f, 1), (floats){values, i % 2 ? 12 : 9});
        track.source_index = i / 2;
        track.interpolation = i == 0 ? TRF_INTERPOLATION_SMOOTH : TRF_INTERPOLATION_LINEAR;
        add_track(ctx, clip, track);
    }
}

static trf_node add_model(trf_context *ctx)
{
    rng random = {8};
    trf_node root = add_node(ctx, TRF_NO_NODE, "");
    trf_node joint = root;
    for (uint32_t i = 0; i < JOINTS; i++) {
        joint = add_node(ctx, joint, "");
        assert_ok(trf_node_set_source_index(ctx, joint, i));
    }
    add_morphing_mesh(ctx, joint, "face", TRF_NO_MATERIAL);
    add_random_clip(ctx, root, "walk", &random);
    add_random_clip(ctx, root, "run", &random);
    return root;
}

typedef struct crowd {
    trf_node roots[CLONES];
    trf_mixer mixers[CLONES];
    uint64_t event_order;
} crowd;

static void note_event(const trf_event *event, void *user)
{
    crowd *people = user;
    people->event_order = people->event_order * 31 + event->source;
}

typedef enum casting {
    IN_ORDER,
    SHUFFLED,
    OVERLAPPING, /* pairs of mixers far apart in the list drive one clone */
} casting;

static void gather(trf_context *ctx, crowd *people, casting cast)
{
    trf_node model = add_model(ctx);
    people->event_order = 0;
    for (int i = 0; i < CLONES; i++) {
        assert_ok(trf_node_clone(ctx, model, TRF_NO_NODE, &people->roots[i]));
    }
    for (int i = 0; i < CLONES; i++) {
        const int roles[] = {[IN_ORDER] = i, [SHUFFLED] = i * 7 % CLONES, [OVERLAPPING] = i % 100};
        trf_node root = people->roots[roles[cast]];
        trf_mixer mixer = people->mixers[i] = mixer_for(ctx, root);
        assert_ok(trf_action_set_time(ctx, start(ctx, mixer, "walk", 1), i * 0.006));
        assert_ok(trf_mixer_fade_to(ctx, mixer, "run", 0.5 + i * 0.01));
        assert_ok(trf_mixer_on(ctx, mixer, "marker", note_event, people));
        assert_ok(
            trf_mixer_set_root_motion(ctx, mixer, trf_node_get_first_child(ctx, root), i % 8));
    }
}

static void compare_with_single_updates(const trf_scheduler *scheduler, casting cast)
{
    static crowd single;
    static crowd bulk;
    trf_context_desc desc = trf_context_desc_default();
    desc.scheduler = scheduler;
    trf_context *ctx;
    trf_context *parallel;
    assert_ok(trf_context_create(&desc, &parallel));
    assert_ok(trf_context_create(NULL, &ctx));
    gather(ctx, &single, cast);
    gather(parallel, &bulk, cast);
    for (int frame = 0; frame < 12; frame++) {
        assert_ok(trf_mixers_update(parallel, CLONES, bulk.mixers, 0.13));
        for (int i = 0; i < CLONES; i++) {
            advance(ctx, single.mixers[i], 1, 0.13);
        }
        assert_int_equal(trf_nodes_update(parallel), trf_nodes_update(ctx));
        for (int i = 0; i < CLONES; i++) {
            trf_node a = trf_node_find(ctx, single.roots[i], "face");
            trf_node b = trf_node_find(parallel, bulk.roots[i], "face");
            assert_floats_near(trf_node_get_world_matrix(parallel, b).m,
                               trf_node_get_world_matrix(ctx, a).m, 16, 0);
            assert_near(trf_mesh_get_morph_weight(parallel, b, 0),
                        trf_mesh_get_morph_weight(ctx, a, 0), 0);
        }
    }
    assert_true(bulk.event_order && bulk.event_order == single.event_order);
    trf_context_destroy(parallel);
    trf_context_destroy(ctx);
}

static void a_bulk_update_gives_the_same_bits_on_any_scheduler(void **state)
{
    (void)state;
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 3, &pool));
    for (casting cast = IN_ORDER; cast <= OVERLAPPING; cast++) {
        compare_with_single_updates(NULL, cast);
        compare_with_single_updates(&(trf_scheduler){schedule_backward, NULL}, cast);
        compare_with_single_updates(trf_thread_pool_get_scheduler(pool), cast);
    }
    trf_thread_pool_destroy(pool);
}

static void updates_and_fades_allocate_nothing(void **state)
{
    trf_context *ctx = context_of(state);
    static crowd people;
    const fixture *fix = *state;
    gather(ctx, &people, IN_ORDER);
    size_t before = fix->allocations;
    for (int frame = 0; frame < 30; frame++) {
        assert_ok(trf_mixers_update(ctx, CLONES, people.mixers, 0.1));
        assert_ok(trf_mixer_fade_to(ctx, people.mixers[frame], "walk", 0.2));
    }
    assert_int_equal(fix->allocations, before);
}

static void a_bulk_update_with_one_dead_mixer_moves_none(void **state)
{
    trf_context *ctx = context_of(state);
    static crowd people;
    gather(ctx, &people, IN_ORDER);
    trf_mixer_destroy(ctx, people.mixers[9]);
    assert_int_equal(trf_mixers_update(ctx, CLONES, people.mixers, 1), TRF_ERROR_INVALID_HANDLE);
    assert_ok(trf_mixers_update(ctx, 9, people.mixers, 0.25));
    assert_near(trf_mixer_get_time(ctx, people.mixers[0]), 0.25, 0);
}

static void prepare_model(fixture *fix, void *user)
{
    *(trf_node *)user = add_model(fix->ctx);
}

#define TRY(call)                                                                                  \
    do {                                                                                           \
        trf_result result = (call);                                                                \
        if (result != TRF_OK) {                                                                    \
            return result;                                                                         \
        }                                                                                          \
    } while (0)

static trf_result use_everything(fixture *fix, void *user)
{
    static crowd listener;
    trf_context *ctx = fix->ctx;
    trf_node root = *(trf_node *)user;
    trf_node hips = trf_node_get_first_child(ctx, root);
    trf_clip part;
    trf_clip additive;
    trf_mixer mixer;
    trf_action action;
    TRY(trf_clip_create_subclip(ctx, trf_node_get_clip(ctx, root, 0), "part", 0.1, 0.9, &part));
    TRY(trf_clip_create_additive(ctx, part, (trf_clip){0}, 0, &additive));
    TRY(trf_node_add_clip(ctx, hips, additive));
    TRY(trf_mixer_create(ctx, root, &mixer));
    TRY(trf_mixer_find_action(ctx, mixer, "part", &action));
    TRY(trf_action_set_mask(ctx, action, hips, 1));
    TRY(trf_mixer_play(ctx, mixer, "walk"));
    TRY(trf_mixer_on(ctx, mixer, "loop", note_event, &listener));
    TRY(trf_mixer_set_root_motion(ctx, mixer, hips, TRF_ROOT_MOTION_TURN));
    return trf_mixer_update(ctx, mixer, 1.5);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    trf_node root;
    fail_each_allocation(prepare_model, use_everything, &root);
}

static void a_mixer_is_unharmed_by_a_play_that_ran_out_of_memory(void **state)
{
    trf_context *ctx = context_of(state);
    fixture *fix = *state;
    trf_node expected = add_model(ctx);
    trf_mixer reference = mixer_for(ctx, expected);
    assert_ok(trf_mixer_play(ctx, reference, "run"));
    advance(ctx, reference, 1, 0.3);

    trf_node root = add_model(ctx);
    trf_mixer mixer = mixer_for(ctx, root);
    uint32_t resources = trf_context_get_resource_count(ctx);
    size_t nth = 0;
    for (fixture_fail_allocation(fix, ++nth); trf_mixer_play(ctx, mixer, "run") != TRF_OK;
         fixture_fail_allocation(fix, ++nth)) {
        assert_int_equal(trf_context_get_resource_count(ctx), resources);
        advance(ctx, mixer, 1, 0);
    }
    fixture_fail_allocation(fix, 0);
    advance(ctx, mixer, 1, 0.3);
    assert_true(nth > 10);
    assert_floats_near(trf_node_get_world_matrix(ctx, trf_node_find(ctx, root, "face")).m,
                       trf_node_get_world_matrix(ctx, trf_node_find(ctx, expected, "face")).m, 16,
                       0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_bulk_update_gives_the_same_bits_on_any_scheduler),
        fixture_test(updates_and_fades_allocate_nothing),
        fixture_test(a_bulk_update_with_one_dead_mixer_moves_none),
        fixture_test(any_allocation_may_fail),
        fixture_test(a_mixer_is_unharmed_by_a_play_that_ran_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

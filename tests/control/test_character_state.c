/* Replays, saved states, crowds, and calls that are refused. */
#include "course.h"

#include <string.h>

#define CROWD 70

static uint64_t fold(uint64_t hash, trf_vec3 v)
{
    uint32_t bits[3];
    memcpy(bits, &v, sizeof bits);
    for (int i = 0; i < 3; i++) {
        hash = (hash ^ bits[i]) * 0x100000001B3U;
    }
    return hash;
}

/* A fingerprint of every frame of a random walk, at an irregular frame rate. */
static uint64_t roam(course *self, uint64_t seed, int frames)
{
    rng random = {seed};
    trf_character_input input = rest;
    uint64_t hash = 0;
    for (int i = 0; i < frames; i++) {
        wander(&random, &input);
        double seconds = rng_between(&random, 0.001F, 0.04F);
        assert_ok(trf_character_update(self->ctx, self->hero, input, seconds));
        hash = fold(fold(hash, feet_of(self)), velocity_of(self));
    }
    return hash;
}

/*
 * The values are only those of this release: what matters is that every CPU, the scalar twin and
 * WebAssembly all reach them. A deliberate change to the mover or to the tree may change them.
 */
static void a_replay_has_the_same_bits_everywhere(void **state)
{
    const uint64_t expected[] = {0x4E6AD06718471BAEU, 0x1D7D8D27F11D8CF8U};
    for (int preset = 0; preset < 2; preset++) {
        course self = rubble_course(context_of(state), 11);
        self.desc.preset = (trf_character_preset)preset;
        start_course(&self);
        assert_int_equal(roam(&self, 12, 4000), expected[preset]);
    }
}

static void a_restored_state_repeats_what_followed(void **state)
{
    fixture *fix = *state;
    course self = rubble_course(fix->ctx, 13);
    start_course(&self);
    course twin = self;
    assert_ok(trf_character_create(fix->ctx, self.world, &self.desc, &twin.hero));
    size_t allocations = fix->allocations;
    for (uint64_t seed = 0; seed < 100; seed++) {
        trf_character_state saved, again;
        assert_ok(trf_character_save(fix->ctx, self.hero, &saved));
        assert_ok(trf_character_restore(fix->ctx, twin.hero, &saved));
        assert_int_equal(roam(&twin, seed, 40), roam(&self, seed, 40));
        assert_ok(trf_character_save(fix->ctx, self.hero, &saved));
        assert_ok(trf_character_save(fix->ctx, twin.hero, &again));
        assert_memory_equal(&saved, &again, sizeof saved);
        roam(&twin, seed + 1000, 10);
    }
    assert_int_equal(fix->allocations, allocations);
}

static void a_damaged_state_is_refused(void **state)
{
    course self = flat_course(context_of(state));
    start_course(&self);
    trf_character_state saved;
    assert_ok(trf_character_save(self.ctx, self.hero, &saved));
    hold(&self, ahead, 1);
    for (size_t i = 0; i < COUNT_OF(saved.words); i++) {
        trf_character_state damaged = saved;
        damaged.words[i] ^= (uint64_t)1 << i;
        assert_int_equal(trf_character_restore(self.ctx, self.hero, &damaged),
                         TRF_ERROR_INVALID_ARGUMENT);
    }
    assert_true(feet_of(&self).z > 5);
}

static uint64_t move_crowd(const trf_scheduler *scheduler)
{
    trf_context_desc desc = trf_context_desc_default();
    desc.scheduler = scheduler;
    trf_context *ctx;
    assert_ok(trf_context_create(&desc, &ctx));
    course self = rubble_course(ctx, 14);
    start_course(&self);
    trf_character crowd[CROWD];
    trf_character_input inputs[CROWD] = {0};
    for (int i = 0; i < CROWD; i++) {
        assert_ok(trf_character_create(ctx, self.world, &self.desc, &crowd[i]));
    }
    rng random = {15};
    uint64_t hash = 0;
    for (int frame = 0; frame < 120; frame++) {
        for (int i = 0; i < CROWD; i++) {
            wander(&random, &inputs[i]);
            assert_ok(scheduler ? TRF_OK : trf_character_update(ctx, crowd[i], inputs[i], FRAME));
        }
        assert_ok(scheduler ? trf_characters_update(ctx, CROWD, crowd, inputs, FRAME) : TRF_OK);
        for (int i = 0; i < CROWD; i++) {
            hash = fold(hash, trf_character_get_position(ctx, crowd[i]));
        }
    }
    trf_context_destroy(ctx);
    return hash;
}

static void a_crowd_on_threads_moves_as_each_does_alone(void **state)
{
    (void)state;
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 3, &pool));
    assert_int_equal(move_crowd(trf_thread_pool_get_scheduler(pool)), move_crowd(NULL));
    trf_thread_pool_destroy(pool);
}

static void note_visitor(const trf_event *event, void *user)
{
    *(trf_body *)user = ((const trf_trigger_event *)event->payload)->visitor;
}

static void it_crouches_under_a_beam_and_sets_off_a_trigger(void **state)
{
    course self = flat_course(context_of(state));
    add_block(self.ctx, self.level, (trf_vec3){-9, 1.2F, 2}, (trf_vec3){9, 3, 3});
    trf_node goal = add_block(self.ctx, self.level, (trf_vec3){-1, 0, 4}, (trf_vec3){1, 2, 5});
    start_course(&self);
    trf_body_desc desc = trf_body_desc_default();
    desc.role = TRF_BODY_TRIGGER;
    trf_body trigger, visitor = {0};
    assert_ok(trf_world_add_body(self.ctx, self.world, goal, &desc, &trigger));
    assert_ok(trf_world_on(self.ctx, self.world, "enter", note_visitor, &visitor));
    hold(&self, ahead, 1);
    assert_near(feet_of(&self).z, 1.65, SKIN);
    assert_int_equal(visitor.id, 0);

    assert_ok(trf_character_get_desc(self.ctx, self.hero, &self.desc));
    self.desc.height = 1.1F;
    assert_ok(trf_character_set_desc(self.ctx, self.hero, &self.desc));
    hold(&self, ahead, 1);
    assert_true(feet_of(&self).z > 6);
    assert_int_equal(visitor.id, trf_character_get_body(self.ctx, self.hero).id);
    trf_character_destroy(self.ctx, self.hero);
    assert_false(trf_body_is_valid(self.ctx, visitor));
}

static void a_refused_call_changes_nothing(void **state)
{
    course self = flat_course(context_of(state));
    start_course(&self);
    trf_context *ctx = self.ctx;
    trf_character_state before, after;
    assert_ok(trf_character_save(ctx, self.hero, &before));
    const trf_character twice[] = {self.hero, self.hero};
    const trf_character_input inputs[] = {ahead, ahead}, lost = {.yaw = NAN};
    self.desc.height = 0.5F;
    const trf_result results[] = {
        trf_character_update(ctx, self.hero, ahead, -1),
        trf_character_update(ctx, self.hero, ahead, NAN),
        trf_character_update(ctx, self.hero, ahead, 1e9),
        trf_character_update(ctx, self.hero, lost, 1),
        trf_characters_update(ctx, 2, twice, inputs, 1),
        trf_character_teleport(ctx, self.hero, (trf_vec3){0, INFINITY, 0}),
        trf_character_set_velocity(ctx, self.hero, (trf_vec3){NAN, 0, 0}),
        trf_character_set_desc(ctx, self.hero, &self.desc),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_int_equal(results[i], TRF_ERROR_INVALID_ARGUMENT);
    }
    assert_ok(trf_character_save(ctx, self.hero, &after));
    assert_memory_equal(&before, &after, sizeof before);
    assert_ok(trf_character_update(ctx, self.hero, ahead, 1));
    trf_world_destroy(ctx, self.world);
    assert_int_equal(trf_character_update(ctx, self.hero, ahead, 1), TRF_ERROR_INVALID_HANDLE);
}

static void make_world(fixture *fix, void *world)
{
    assert_ok(trf_world_create(fix->ctx, TRF_NO_NODE, world));
}

static trf_result make_character(fixture *fix, void *world)
{
    trf_character hero;
    return trf_character_create(fix->ctx, *(trf_world *)world, NULL, &hero);
}

static void running_out_of_memory_loses_nothing(void **state)
{
    (void)state;
    trf_world world;
    fail_each_allocation(make_world, make_character, &world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_replay_has_the_same_bits_everywhere),
        fixture_test(a_restored_state_repeats_what_followed),
        fixture_test(a_damaged_state_is_refused),
        cmocka_unit_test(a_crowd_on_threads_moves_as_each_does_alone),
        fixture_test(it_crouches_under_a_beam_and_sets_off_a_trigger),
        fixture_test(a_refused_call_changes_nothing),
        cmocka_unit_test(running_out_of_memory_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

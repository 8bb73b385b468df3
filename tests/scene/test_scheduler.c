/* World matrices and palettes are the same on any scheduler. */
#include "scene/props.h"

#include <string.h>

enum {
    NODES = 20000,
    RIGS = 100
};

typedef uint32_t parent_rule(uint32_t index, rng *random);

static uint32_t in_a_chain(uint32_t index, rng *random)
{
    (void)random;
    return index - 1;
}

static uint32_t level_by_level(uint32_t index, rng *random)
{
    (void)random;
    return index + 1 < NODES ? (index - 1) / 4 : index - 1; // the last hides it, so bands are tried
}

static uint32_t in_models_of_fifty(uint32_t index, rng *random)
{
    return index % 50 ? index - 1 - rng_below(random, index % 50) : 0;
}

static uint32_t in_grafted_chains(uint32_t index, rng *random)
{
    return rng_below(random, 300) ? index - 1 : rng_below(random, index);
}

static trf_context *create_context(const trf_scheduler *scheduler)
{
    trf_context_desc desc = trf_context_desc_default();
    desc.scheduler = scheduler;
    trf_context *ctx;
    assert_ok(trf_context_create(&desc, &ctx));
    return ctx;
}

static void move_some(trf_context *ctx, const trf_node *nodes, uint32_t first, uint32_t one_in,
                      rng *random)
{
    for (uint32_t i = first; i < NODES; i++) {
        if (rng_below(random, one_in) == 0) {
            assert_ok(trf_node_set_position(ctx, nodes[i], random_vector(random, -1, 1)));
            assert_ok(trf_node_set_rotation(ctx, nodes[i], random_rotation(random)));
        }
    }
}

/* Plays one story on a scheduler, and hashes every count and world matrix on the way. */
static uint64_t play(const trf_scheduler *scheduler, parent_rule *parent_of)
{
    static trf_node nodes[NODES];
    trf_context *ctx = create_context(scheduler);
    rng random = {5};
    for (uint32_t i = 0; i < NODES; i++) {
        nodes[i] = add_group(ctx, i ? nodes[parent_of(i, &random)] : TRF_NO_NODE, "");
    }
    uint64_t hash = 0;
    for (uint32_t round = 0; round < 4; round++) {
        move_some(ctx, nodes, round * 1500, 1 + 4 * round, &random);
        hash = hash * 31 + trf_nodes_update(ctx);
        assert_int_equal(trf_nodes_update(ctx), 0);
        for (uint32_t i = 0; i < NODES; i++) {
            uint32_t bits[16];
            memcpy(bits, trf_node_get_world_matrix(ctx, nodes[i]).m, sizeof bits);
            for (size_t at = 0; at < COUNT_OF(bits); at++) {
                hash = hash * 31 + bits[at];
            }
        }
    }
    trf_context_destroy(ctx);
    return hash;
}

static void an_update_gives_the_same_bits_for_any_shape_of_tree(void **state)
{
    (void)state;
    parent_rule *shapes[] = {in_a_chain, level_by_level, in_models_of_fifty, in_grafted_chains};
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 3, &pool));
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        uint32_t tasks = 0;
        uint64_t serial = play(NULL, shapes[i]);
        assert_int_equal(play(&(trf_scheduler){schedule_backward, &tasks}, shapes[i]), serial);
        assert_true(tasks > 0);
        assert_int_equal(play(trf_thread_pool_get_scheduler(pool), shapes[i]), serial);
    }
    trf_thread_pool_destroy(pool);
}

/* Rig i has its hip, and so both its joints, moved by i along X. */
static void add_rigs(trf_context *ctx, trf_node *legs)
{
    for (int i = 0; i < RIGS; i++) {
        trf_node rig = add_rig(ctx, TRF_NO_NODE);
        assert_ok(trf_node_set_position(ctx, trf_node_find(ctx, rig, "hip"), XYZ(i, 0, 0)));
        legs[i] = trf_node_find(ctx, rig, "leg");
    }
}

static void many_palettes_lie_a_stride_apart(void **state)
{
    (void)state;
    trf_thread_pool *pool;
    assert_ok(trf_thread_pool_create(NULL, 3, &pool));
    trf_context *ctx = create_context(trf_thread_pool_get_scheduler(pool));
    trf_node legs[RIGS];
    add_rigs(ctx, legs);
    for (int updated = 0; updated < 2; updated++, trf_nodes_update(ctx)) {
        trf_mat4 palettes[RIGS][3] = {0};
        assert_ok(trf_meshes_get_joint_matrices(ctx, RIGS, legs, 3, (trf_mat4 *)palettes));
        for (int i = 0; i < RIGS; i++) {
            assert_matrix_near(palettes[i][0], trf_mat4_from_translation(XYZ(i, 0, 0)), 0);
            assert_matrix_near(palettes[i][1], trf_mat4_from_translation(XYZ(i, 0, 0)), 0);
            assert_matrix_near(palettes[i][2], (trf_mat4){0}, 0);
        }
    }
    trf_context_destroy(ctx);
    trf_thread_pool_destroy(pool);
}

static void a_mesh_without_a_palette_is_reported_and_passed_over(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node legs[RIGS];
    add_rigs(ctx, legs);
    trf_mat4 palettes[2 * RIGS] = {0};
    assert_ok(trf_meshes_get_joint_matrices(ctx, 0, NULL, 0, NULL));
    assert_refused(trf_meshes_get_joint_matrices(ctx, RIGS, NULL, 2, palettes));
    assert_refused(trf_meshes_get_joint_matrices(ctx, RIGS, legs, 2, NULL));
    assert_refused(trf_meshes_get_joint_matrices(ctx, RIGS, legs, 1, palettes));
    legs[40] = add_triangle(ctx, TRF_NO_NODE);
    assert_refused(trf_meshes_get_joint_matrices(ctx, RIGS, legs, 2, palettes));
    assert_matrix_near(palettes[80], (trf_mat4){0}, 0);
    assert_matrix_near(palettes[82], trf_mat4_from_translation(XYZ(41, 0, 0)), 0);
    legs[40] = TRF_NO_NODE;
    assert_no_handle(trf_meshes_get_joint_matrices(ctx, RIGS, legs, 2, palettes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_update_gives_the_same_bits_for_any_shape_of_tree),
        cmocka_unit_test(many_palettes_lie_a_stride_apart),
        fixture_test(a_mesh_without_a_palette_is_reported_and_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

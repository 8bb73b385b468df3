#include "scene/props.h"
#include "support/oracle.h"

#include <math.h>

static trf_node add_level(trf_context *ctx, trf_node lod, const char *name, float distance)
{
    trf_node level = add_group(ctx, TRF_NO_NODE, name);
    assert_ok(trf_lod_add_level(ctx, lod, level, distance, 0.5F));
    return level;
}

/* The first letters of the children's names, of which the first `levels` must be levels. */
static void assert_children(const trf_context *ctx, trf_node lod, const char *names,
                            uint32_t levels)
{
    assert_int_equal(trf_lod_get_level_count(ctx, lod), levels);
    trf_node child = trf_node_get_first_child(ctx, lod);
    for (uint32_t i = 0; names[i]; i++, child = trf_node_get_next_sibling(ctx, child)) {
        assert_int_equal(trf_node_get_name(ctx, child)[0], names[i]);
        assert_int_equal(trf_lod_get_level(ctx, lod, i).node.id, i < levels ? child.id : 0);
    }
    assert_int_equal(child.id, 0);
}

static void the_chosen_level_is_threes(void **state)
{
    trf_context *ctx = context_of(state);
    oracle record = oracle_open("scene-lod");
    while (oracle_find(&record, "walk")) {
        trf_node lod = add_group(ctx, TRF_NO_NODE, "lod"), levels[4];
        for (int i = 0, count = oracle_int(&record); i < count; i++) {
            trf_vec2 range = oracle_read(&record, trf_vec2);
            levels[i] = add_group(ctx, lod, "level");
            assert_ok(trf_lod_add_level(ctx, lod, levels[i], range.x, range.y));
        }
        for (uint32_t shown = TRF_NO_INDEX; oracle_has_more(&record);) {
            trf_vec2 camera = oracle_read(&record, trf_vec2);
            shown = trf_lod_choose_level(ctx, lod, camera.x / camera.y, shown);
            assert_same(trf_lod_get_level(ctx, lod, shown).node, levels[oracle_int(&record)]);
        }
    }
    oracle_close(&record);
}

static void levels_stay_first_and_in_order_through_edits(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node lod = add_group(ctx, TRF_NO_NODE, "lod");
    add_group(ctx, lod, "x");
    trf_node c = add_level(ctx, lod, "c", 30), a = add_level(ctx, lod, "a", 10);
    trf_node b = add_level(ctx, lod, "b", 20);
    add_group(ctx, lod, "y");
    assert_children(ctx, lod, "abcxy", 3);
    assert_ok(trf_lod_add_level(ctx, lod, c, 5, 0));
    assert_children(ctx, lod, "cabxy", 3);
    assert_ok(trf_node_set_parent(ctx, a, lod));
    assert_children(ctx, lod, "cbxya", 2);
    assert_ok(trf_node_destroy(ctx, c));
    assert_children(ctx, lod, "bxya", 1);
    assert_ok(trf_lod_add_level(ctx, a, b, 0, 0));
    assert_children(ctx, lod, "xya", 0);
    assert_int_equal(trf_lod_choose_level(ctx, lod, 1, 0), TRF_NO_INDEX);
}

static void a_clone_has_the_levels_but_a_levels_clone_is_none(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node lod = add_group(ctx, TRF_NO_NODE, "lod"), copy;
    add_level(ctx, lod, "a", 0);
    assert_ok(trf_node_clone(ctx, add_level(ctx, lod, "b", 7), lod, &copy));
    assert_ok(trf_node_clone(ctx, lod, TRF_NO_NODE, &copy));
    assert_children(ctx, copy, "abb", 2);
    assert_near(trf_lod_get_level(ctx, copy, 1).distance, 7, 0);
    assert_near(trf_lod_get_level(ctx, copy, 1).hysteresis, 0.5, 0);
}

static void surfaces_are_those_of_the_nearest_level(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node lod = add_group(ctx, TRF_NO_NODE, "lod");
    trf_node rough = add_level(ctx, lod, "rough", 9), fine = add_level(ctx, lod, "fine", 0);
    add_triangle(ctx, lod);
    add_triangle(ctx, rough);
    for (int i = 0; i < 4; i++) {
        add_triangle(ctx, fine);
    }
    assert_int_equal(draw(ctx, lod).surfaces, 5);
    assert_int_equal(draw(ctx, rough).surfaces, 1);
    assert_ok(trf_node_destroy(ctx, fine));
    assert_int_equal(draw(ctx, lod).surfaces, 2);
}

static void bad_levels_are_refused(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node lod = add_group(ctx, TRF_NO_NODE, "lod"), node = add_group(ctx, TRF_NO_NODE, "node");
    assert_refused(trf_lod_add_level(ctx, lod, node, -1, 0));
    assert_refused(trf_lod_add_level(ctx, lod, node, NAN, 0));
    assert_refused(trf_lod_add_level(ctx, lod, node, 1, 1.5F));
    assert_refused(trf_lod_add_level(ctx, lod, lod, 1, 0));
    assert_no_handle(trf_lod_add_level(ctx, TRF_NO_NODE, node, 1, 0));
    assert_children(ctx, lod, "", 0);
    for (int i = 0; i < TRF_MAX_LOD_LEVELS; i++) {
        add_level(ctx, lod, "level", (float)i);
    }
    assert_int_equal(trf_lod_add_level(ctx, lod, node, 1, 0), TRF_ERROR_LIMIT);
    assert_ok(trf_lod_add_level(ctx, lod, trf_lod_get_level(ctx, lod, 3).node, 99, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(the_chosen_level_is_threes),
        fixture_test(levels_stay_first_and_in_order_through_edits),
        fixture_test(a_clone_has_the_levels_but_a_levels_clone_is_none),
        fixture_test(surfaces_are_those_of_the_nearest_level),
        fixture_test(bad_levels_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "scene/props.h"

#include <stdio.h>
#include <string.h>

/* r(a(b c) d(e)) */
static trf_node add_letters(trf_context *ctx)
{
    trf_node root = add_group(ctx, TRF_NO_NODE, "r");
    trf_node a = add_group(ctx, root, "a");
    add_group(ctx, add_group(ctx, root, "d"), "e");
    add_group(ctx, a, "b");
    add_group(ctx, a, "c");
    return root;
}

typedef struct tour {
    char turning_point;
    trf_visit turn;
    char seen[16];
} tour;

static trf_visit note_name(trf_context *ctx, trf_node node, void *user)
{
    tour *walk = user;
    char letter = trf_node_get_name(ctx, node)[0];
    walk->seen[strlen(walk->seen)] = letter;
    return letter == walk->turning_point ? walk->turn : TRF_VISIT_CONTINUE;
}

static void assert_tour(trf_context *ctx, trf_node root, tour walk, const char *expected)
{
    assert_ok(trf_node_traverse(ctx, root, note_name, &walk));
    assert_string_equal(walk.seen, expected);
}

static void traversal_is_depth_first_with_skip_and_stop(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_letters(ctx);
    assert_tour(ctx, root, (tour){0}, "rabcde");
    assert_tour(ctx, trf_node_find(ctx, root, "a"), (tour){0}, "abc");
    assert_tour(ctx, root, (tour){'a', TRF_VISIT_SKIP, ""}, "rade");
    assert_tour(ctx, root, (tour){'r', TRF_VISIT_SKIP, ""}, "r");
    assert_tour(ctx, root, (tour){'b', TRF_VISIT_STOP, ""}, "rab");
    assert_refused(trf_node_traverse(ctx, root, NULL, NULL));
    assert_ok(trf_node_destroy(ctx, root));
}

static trf_visit meddle(trf_context *ctx, trf_node node, void *user)
{
    trf_node made;
    assert_ok(trf_node_traverse(ctx, node, note_name, &(tour){0}));
    assert_int_equal(trf_node_create(ctx, node, &made), TRF_ERROR_BUSY);
    assert_int_equal(trf_node_clone(ctx, node, node, &made), TRF_ERROR_BUSY);
    assert_int_equal(trf_light_create_studio(ctx, node, &made), TRF_ERROR_BUSY);
    assert_int_equal(trf_node_set_parent(ctx, node, TRF_NO_NODE), TRF_ERROR_BUSY);
    assert_int_equal(trf_node_attach(ctx, node, TRF_NO_NODE), TRF_ERROR_BUSY);
    assert_int_equal(trf_node_destroy(ctx, node), TRF_ERROR_BUSY);
    assert_ok(trf_node_set_name(ctx, node, user));
    assert_ok(trf_node_set_position(ctx, node, XYZ(1, 0, 0)));
    trf_nodes_update(ctx);
    return TRF_VISIT_CONTINUE;
}

static void a_visitor_may_change_nodes_but_not_the_tree(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_letters(ctx);
    trf_node leaf = trf_node_find(ctx, root, "e");
    assert_ok(trf_node_traverse(ctx, root, meddle, "x"));
    assert_tour(ctx, root, (tour){0}, "xxxxxx");
    assert_xyz_near(trf_node_get_world_position(ctx, leaf), 3, 0, 0, 0);
    assert_ok(trf_node_destroy(ctx, root));
}

static void reparenting_appends_and_refuses_a_cycle(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_letters(ctx);
    trf_node a = trf_node_find(ctx, root, "a");
    assert_ok(trf_node_set_parent(ctx, a, root));
    assert_tour(ctx, root, (tour){0}, "rdeabc");

    assert_refused(trf_node_set_parent(ctx, a, a));
    assert_refused(trf_node_attach(ctx, root, trf_node_find(ctx, root, "c")));
    assert_contains(trf_context_get_error(ctx)->message, "\"r\" would be its own ancestor");
    assert_tour(ctx, root, (tour){0}, "rdeabc");
}

static void names_may_be_shared_changed_and_found_in_a_subtree(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_letters(ctx);
    trf_node c = trf_node_find(ctx, root, "c");
    trf_node d = trf_node_find(ctx, root, "d");
    trf_node e = trf_node_find(ctx, root, "e");
    assert_same(trf_node_find(ctx, d, "c"), TRF_NO_NODE);

    assert_ok(trf_node_set_name(ctx, e, trf_node_get_name(ctx, c)));
    assert_ok(trf_node_set_name(ctx, c, trf_node_get_name(ctx, c)));
    assert_same(trf_node_find(ctx, root, "e"), TRF_NO_NODE);
    assert_same(trf_node_find(ctx, root, "c"), c);
    assert_same(trf_node_find(ctx, d, "c"), e);

    assert_ok(trf_node_set_name(ctx, c, NULL));
    assert_string_equal(trf_node_get_name(ctx, c), "");
    assert_same(trf_node_find(ctx, root, "c"), e);
    assert_same(trf_node_find(ctx, root, ""), TRF_NO_NODE);
    assert_same(trf_node_find(ctx, root, NULL), TRF_NO_NODE);
}

static void settings_have_defaults_and_read_back(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node model = add_model(ctx, TRF_NO_NODE);
    assert_true(trf_node_get_visible(ctx, model));
    assert_int_equal(trf_node_get_layers(ctx, model), 1);
    assert_int_equal(trf_node_get_source_index(ctx, model), TRF_NO_INDEX);
    assert_null(trf_node_get_user_data(ctx, model));

    trf_node manual = trf_node_find(ctx, model, "manual");
    assert_false(trf_node_get_visible(ctx, manual));
    assert_int_equal(trf_node_get_layers(ctx, manual), 6);
    assert_int_equal(trf_node_get_source_index(ctx, manual), 11);
    assert_ptr_equal(trf_node_get_user_data(ctx, manual), ctx);

    assert_same(trf_node_find_kind(ctx, model, TRF_NODE_CAMERA), trf_node_find(ctx, model, "eye"));
    assert_same(trf_node_find_kind(ctx, model, TRF_NODE_SCENE), TRF_NO_NODE);
}

static void count_event(const trf_event *event, void *user)
{
    *(int *)user += *(const int *)event->payload;
}

static void destroy_parent(const trf_event *event, void *user)
{
    assert_ok(trf_node_destroy(user, trf_node_get_parent(user, (trf_node){event->source})));
    add_letters(user);
}

static void events_belong_to_one_node_whose_handler_may_destroy_it(void **state)
{
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "");
    trf_node node = add_group(ctx, root, "");
    trf_node clone;
    int always = 0;
    int once = 0;
    assert_ok(trf_node_on(ctx, node, "hit", count_event, &always));
    assert_ok(trf_node_once(ctx, node, "hit", count_event, &once));
    assert_ok(trf_node_clone(ctx, node, root, &clone));
    assert_ok(trf_node_trigger(ctx, node, "hit", &(int){1}));
    assert_ok(trf_node_trigger(ctx, node, "hit", &(int){2}));
    assert_ok(trf_node_trigger(ctx, root, "hit", &(int){4}));
    assert_ok(trf_node_trigger(ctx, clone, "hit", &(int){8}));
    trf_node_off(ctx, node, "hit", count_event, &always);
    assert_ok(trf_node_on(ctx, node, "hit", destroy_parent, ctx));
    assert_ok(trf_node_on(ctx, node, "hit", count_event, &once));
    assert_ok(trf_node_trigger(ctx, node, "hit", &(int){16}));

    assert_int_equal(always, 3);
    assert_int_equal(once, 1);
    assert_false(trf_node_is_valid(ctx, node));
}

static void a_very_deep_tree_needs_no_stack(void **state)
{
    enum {
        DEPTH = 300000
    };
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "");
    trf_node tip = root;
    for (int depth = 1; depth <= DEPTH; depth++) {
        tip = add_group(ctx, tip, depth == DEPTH ? "tip" : "link");
        assert_ok(trf_node_set_position(ctx, tip, XYZ(1, 0, 0)));
    }
    assert_xyz_near(trf_node_get_world_position(ctx, tip), DEPTH, 0, 0, 0);
    assert_same(trf_node_find(ctx, root, "tip"), tip);
    assert_refused(trf_node_set_parent(ctx, root, tip));

    trf_node copy;
    assert_ok(trf_node_clone(ctx, root, TRF_NO_NODE, &copy));
    assert_ok(trf_node_set_parent(ctx, root, trf_node_find(ctx, copy, "tip")));
    assert_int_equal(trf_nodes_update(ctx), 2 * (DEPTH + 1));
    assert_xyz_near(trf_node_get_world_position(ctx, tip), 2 * DEPTH, 0, 0, 0);
    assert_ok(trf_node_destroy(ctx, copy));
    assert_int_equal(trf_nodes_get_count(ctx), 0);
}

static void a_very_wide_tree_is_searched_and_emptied_node_by_node(void **state)
{
    enum {
        WIDTH = 200000
    };
    trf_context *ctx = context_of(state);
    trf_node root = add_group(ctx, TRF_NO_NODE, "");
    char name[16];
    for (int i = 0; i < WIDTH; i++) {
        snprintf(name, sizeof name, "%d", i);
        add_group(ctx, add_group(ctx, root, name), "shared");
    }
    for (int i = WIDTH - 1; i >= 0; i--) {
        snprintf(name, sizeof name, "%d", i);
        trf_node child = trf_node_find(ctx, root, name);
        assert_string_equal(trf_node_get_name(ctx, child), name);
        assert_same(trf_node_find(ctx, child, "shared"), trf_node_get_first_child(ctx, child));
        assert_ok(trf_node_destroy(ctx, child));
    }
    assert_int_equal(trf_nodes_get_count(ctx), 1);
}

static void churn_reuses_memory_but_never_a_handle(void **state)
{
    fixture *fix = *state;
    trf_node first = add_letters(fix->ctx);
    assert_ok(trf_node_destroy(fix->ctx, first));
    size_t settled = fix->live_bytes;
    for (int round = 0; round < 5000; round++) {
        trf_node root = add_letters(fix->ctx);
        assert_false(trf_node_is_valid(fix->ctx, first));
        assert_ok(trf_node_destroy(fix->ctx, root));
    }
    assert_int_equal(fix->live_bytes, settled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(traversal_is_depth_first_with_skip_and_stop),
        fixture_test(a_visitor_may_change_nodes_but_not_the_tree),
        fixture_test(reparenting_appends_and_refuses_a_cycle),
        fixture_test(names_may_be_shared_changed_and_found_in_a_subtree),
        fixture_test(settings_have_defaults_and_read_back),
        fixture_test(events_belong_to_one_node_whose_handler_may_destroy_it),
        fixture_test(a_very_deep_tree_needs_no_stack),
        fixture_test(a_very_wide_tree_is_searched_and_emptied_node_by_node),
        fixture_test(churn_reuses_memory_but_never_a_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Random edits, made both to the scene graph and to the plainest tree that could stand for it. */
#include "scene/props.h"

#include <string.h>

#define MAX_NODES 600

typedef struct twin {
    trf_node node;
    struct twin *parent;
    uint32_t linked_at; /* orders siblings */
    const char *name;
    trf_transform local;
    bool live;
    bool moved;
} twin;

typedef struct model {
    trf_context *ctx;
    rng random;
    twin twins[MAX_NODES];
    uint32_t live_count;
    uint32_t clock;
} model;

static const char *const names[] = {"", "a", "b", "c", "d", "e", "f", "g", "rather a long name"};

/* The live twin after `node`, or the first for NULL; NULL at the end. */
static twin *next_live(model *world, twin *node)
{
    for (node = node ? node + 1 : world->twins; node < world->twins + MAX_NODES; node++) {
        if (node->live) {
            return node;
        }
    }
    return NULL;
}

static trf_node node_of(const twin *node)
{
    return node ? node->node : TRF_NO_NODE;
}

static bool lies_in(const twin *node, const twin *root)
{
    while (node && node != root) {
        node = node->parent;
    }
    return node != NULL;
}

/* The child that was linked next after `time`, or NULL. */
static twin *child_after(model *world, const twin *parent, uint32_t time)
{
    twin *next = NULL;
    for (twin *each = next_live(world, NULL); each; each = next_live(world, each)) {
        if (each->parent == parent && each->linked_at > time &&
            (!next || each->linked_at < next->linked_at)) {
            next = each;
        }
    }
    return next;
}

/* Appends a subtree to `list`, depth first, and returns the new length. */
static uint32_t list_subtree(model *world, twin *root, twin **list, uint32_t count)
{
    list[count++] = root;
    for (twin *child = child_after(world, root, 0); child;
         child = child_after(world, root, child->linked_at)) {
        count = list_subtree(world, child, list, count);
    }
    return count;
}

static trf_mat4 world_matrix(const twin *node)
{
    return node ? trf_mat4_multiply(world_matrix(node->parent), trf_mat4_compose(node->local))
                : trf_mat4_identity();
}

static twin *pick(model *world)
{
    uint32_t index = rng_below(&world->random, MAX_NODES);
    while (!world->twins[index].live) {
        index = (index + 7) % MAX_NODES;
    }
    return &world->twins[index];
}

static twin *pick_parent(model *world)
{
    return world->live_count && rng_below(&world->random, 8) ? pick(world) : NULL;
}

static void link_twin(model *world, twin *node, twin *parent)
{
    node->parent = parent;
    node->linked_at = ++world->clock;
    node->moved = true;
}

static twin *add_twin(model *world, twin contents, twin *parent)
{
    twin *vacant = world->twins;
    while (vacant->live) {
        vacant++;
    }
    assert_false(trf_node_is_valid(world->ctx, vacant->node));
    *vacant = contents;
    vacant->live = true;
    link_twin(world, vacant, parent);
    world->live_count++;
    return vacant;
}

static void create(model *world)
{
    twin *parent = pick_parent(world);
    if (world->live_count < MAX_NODES) {
        trf_node node = add_group(world->ctx, node_of(parent), "");
        add_twin(world, (twin){.node = node, .name = "", .local = trf_transform_identity()},
                 parent);
    }
}

static void destroy(model *world)
{
    twin *list[MAX_NODES];
    uint32_t count = list_subtree(world, pick(world), list, 0);
    assert_ok(trf_node_destroy(world->ctx, list[0]->node));
    for (uint32_t i = 0; i < count; i++) {
        list[i]->live = false;
    }
    world->live_count -= count;
}

static void reparent(model *world)
{
    twin *node = pick(world);
    twin *parent = pick_parent(world);
    trf_result result = trf_node_set_parent(world->ctx, node->node, node_of(parent));
    assert_int_equal(result, lies_in(parent, node) ? TRF_ERROR_INVALID_ARGUMENT : TRF_OK);
    if (result == TRF_OK) {
        link_twin(world, node, parent);
    }
}

static void clone_subtree(model *world)
{
    twin *list[MAX_NODES];
    twin *copies[MAX_NODES] = {0};
    uint32_t count = list_subtree(world, pick(world), list, 0);
    twin *parent = pick_parent(world);
    if (world->live_count + count > MAX_NODES) {
        return;
    }
    trf_node root;
    assert_ok(trf_node_clone(world->ctx, list[0]->node, node_of(parent), &root));
    trf_node node = root;
    for (uint32_t i = 0; i < count; i++, node = trf_node_get_next(world->ctx, root, node)) {
        twin contents = {.node = node, .name = list[i]->name, .local = list[i]->local};
        copies[list[i] - world->twins] =
            add_twin(world, contents, i ? copies[list[i]->parent - world->twins] : parent);
    }
    assert_same(node, TRF_NO_NODE);
}

static void rename_node(model *world)
{
    twin *node = pick(world);
    node->name = names[rng_below(&world->random, COUNT_OF(names))];
    assert_ok(trf_node_set_name(world->ctx, node->node, node->name));
}

static void move(model *world)
{
    twin *node = pick(world);
    node->moved = true;
    node->local.position = random_vector(&world->random, -1, 1);
    if (rng_below(&world->random, 2)) {
        assert_ok(trf_node_set_position(world->ctx, node->node, node->local.position));
        return;
    }
    node->local.rotation = random_rotation(&world->random);
    node->local.scale = random_vector(&world->random, 0.9F, 1.1F);
    assert_ok(trf_node_set_transform(world->ctx, node->node, node->local));
}

/* With many rows moved an update sweeps them all; with few it follows links. */
static void move_many(model *world)
{
    for (uint32_t i = 0; i < world->live_count / 4; i++) {
        move(world);
    }
}

static void find(model *world)
{
    twin *list[MAX_NODES];
    uint32_t count = list_subtree(world, pick(world), list, 0);
    for (size_t name = 1; name < COUNT_OF(names); name++) {
        uint32_t first = 0;
        while (first < count && strcmp(list[first]->name, names[name]) != 0) {
            first++;
        }
        assert_same(trf_node_find(world->ctx, list[0]->node, names[name]),
                    first < count ? list[first]->node : TRF_NO_NODE);
    }
}

static void compare(model *world, const twin *node)
{
    trf_context *ctx = world->ctx;
    const twin *sibling = node->parent ? child_after(world, node->parent, node->linked_at) : NULL;
    assert_same(trf_node_get_parent(ctx, node->node), node_of(node->parent));
    assert_same(trf_node_get_first_child(ctx, node->node), node_of(child_after(world, node, 0)));
    assert_same(trf_node_get_next_sibling(ctx, node->node), node_of(sibling));
    assert_string_equal(trf_node_get_name(ctx, node->node), node->name);
    trf_transform local = trf_node_get_transform(ctx, node->node);
    assert_floats_near((float *)&local, (const float *)&node->local, 10, 1e-6);
}

static void update(model *world)
{
    trf_mat4 before[MAX_NODES];
    uint32_t stale_count = 0;
    for (twin *each = next_live(world, NULL); each; each = next_live(world, each)) {
        before[each - world->twins] = trf_node_get_world_matrix(world->ctx, each->node);
        const twin *above = each;
        while (above && !above->moved) {
            above = above->parent;
        }
        stale_count += above != NULL;
    }
    assert_int_equal(trf_nodes_update(world->ctx), stale_count);
    for (twin *each = next_live(world, NULL); each; each = next_live(world, each)) {
        trf_mat4 stored = trf_node_get_world_matrix(world->ctx, each->node);
        assert_matrix_near(stored, before[each - world->twins], 0);
        assert_matrix_near(stored, world_matrix(each), 1e-4);
        each->moved = false;
    }
}

static void run_steps(fixture *fix, uint64_t seed, uint32_t population)
{
    static void (*const steps[])(model *) = {
        create, create,      reparent, reparent, reparent, clone_subtree, rename_node,
        move,   rename_node, move,     move,     find,     update,        update,
    };
    model *world = test_calloc(1, sizeof *world);
    world->ctx = fix->ctx;
    world->random.state = seed;
    for (uint32_t step = 1; step <= 6000; step++) {
        if (world->live_count == 0) {
            create(world);
        } else if (world->live_count > population || step % 50 == 0) {
            destroy(world);
        } else if (step % 101 == 0) {
            move_many(world);
        } else {
            steps[rng_below(&world->random, COUNT_OF(steps))](world);
        }
        assert_int_equal(trf_nodes_get_count(fix->ctx), world->live_count);
        for (int sample = 0; sample < 3 && world->live_count; sample++) {
            compare(world, pick(world));
        }
    }
    assert_int_equal(trf_nodes_force_update(fix->ctx), world->live_count);

    // Thousands of rows have been vacated, so this holds only if they were reclaimed.
    assert_in_range(fix->peak_bytes, 0, 32768 + 1500 * population);
    test_free(world);
}

static void a_handful_of_nodes_follows_the_model(void **state)
{
    run_steps(*state, 1, 8);
}

static void dozens_of_nodes_follow_the_model(void **state)
{
    run_steps(*state, 2, 50);
}

static void hundreds_of_nodes_follow_the_model(void **state)
{
    run_steps(*state, 3, 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_handful_of_nodes_follows_the_model),
        fixture_test(dozens_of_nodes_follow_the_model),
        fixture_test(hundreds_of_nodes_follow_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

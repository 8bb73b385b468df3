/* Moves nodes of a large tree, and updates its world matrices. */
#include "support/motion.h"
#include "support/movers.h"

#include <string.h>

#define NODES       100000
#define CHILDREN    4
#define FEW_LEAVES  1000
#define LEAF_STRIDE 75 /* The last three quarters of the nodes are leaves. */

static uint32_t node_count;
static trf_node *nodes;
static trf_vec3 *positions;
static movers moving;

static void grow_tree(void)
{
    node_count = scaled(NODES);
    nodes = allocate(node_count, sizeof *nodes);
    for (uint32_t i = 0; i < node_count; i++) {
        check(trf_node_create(ctx, i ? nodes[(i - 1) / CHILDREN] : TRF_NO_NODE, &nodes[i]));
        check(trf_node_set_position(ctx, nodes[i], scatter_point(i)));
        check(trf_node_rotate(ctx, nodes[i], scatter_point(node_count + i), 1));
        check(trf_node_set_scale(ctx, nodes[i], trf_vec3_make(1.1F, 0.9F, 1)));
    }
}

static void step(uint32_t number)
{
    movers_move(&moving, number);
    trf_nodes_update(ctx);
}

static void step_in_bulk(uint32_t number)
{
    trf_vec3 offset = drift(number);
    for (uint32_t i = 0; i < moving.count; i++) {
        positions[i] = trf_vec3_add(moving.rests[i], offset);
    }
    check(trf_nodes_set_positions(ctx, moving.count, moving.nodes, positions));
    trf_nodes_update(ctx);
}

static void answer(void)
{
    // Getters are right even without an update, so their values alone would not prove the work.
    if (trf_nodes_update(ctx) != 0) {
        fail("the step left world matrices out of date");
    }
    put_name("matrices");
    for (uint32_t i = 0; i < node_count; i += LEAF_STRIDE / 3) {
        put_mat4(trf_node_get_world_matrix(ctx, nodes[node_count - 1 - i]));
    }
}

int main(int argc, char **argv)
{
    start(argc, 1, "graph all|bulk|sparse");
    grow_tree();
    bool sparse = strcmp(argv[1], "sparse") == 0;
    uint32_t count = sparse ? scaled(FEW_LEAVES) : node_count;
    positions = allocate(count, sizeof *positions);
    moving = movers_create(count);
    for (uint32_t i = 0; i < count; i++) {
        movers_add(&moving, nodes[sparse ? node_count - 1 - i * LEAF_STRIDE : i]);
    }
    bool bulk = strcmp(argv[1], "bulk") == 0;
    return serve((work){.step = bulk ? step_in_bulk : step, .answer = answer});
}

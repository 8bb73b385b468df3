/* Animates a crowd as far as the CPU takes it: mixers, world matrices and joint palettes. */
#include "support/herd.h"

#define CLONES            1000
#define PALETTES_PER_TASK 64

typedef struct palette {
    trf_node mesh;
    uint32_t count;
    trf_mat4 *matrices;
} palette;

static herd crowd;
static palette *palettes;
static uint32_t palette_count;

static void find_palettes(trf_node root)
{
    palettes = allocate(trf_nodes_get_count(ctx), sizeof *palettes);
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        uint32_t joints = trf_skin_get_joint_count(ctx, trf_mesh_get_skin(ctx, node));
        if (joints > 0) {
            palettes[palette_count++] = (palette){node, joints, allocate(joints, sizeof(trf_mat4))};
        }
    }
}

/* Once the nodes are updated, calls that only read may overlap. */
static void compute_palettes(void *job, uint32_t task)
{
    (void)job;
    uint32_t first = task * PALETTES_PER_TASK;
    for (uint32_t i = first; i < first + PALETTES_PER_TASK && i < palette_count; i++) {
        const palette *each = &palettes[i];
        check(trf_mesh_get_joint_matrices(ctx, each->mesh, each->count, each->matrices));
    }
}

static void step(uint32_t number)
{
    (void)number;
    herd_advance(&crowd);
    trf_nodes_update(ctx);
    run_tasks(compute_palettes, NULL, (palette_count - 1) / PALETTES_PER_TASK + 1);
}

/* Trefoil's palettes lead to the mesh's space, and three.js's to the world. */
static void answer(void)
{
    put_name("palettes");
    for (uint32_t i = 0; i < palette_count; i += 7) {
        trf_mat4 world = trf_node_get_world_matrix(ctx, palettes[i].mesh);
        for (uint32_t joint = 0; joint < palettes[i].count; joint++) {
            put_mat4(trf_mat4_multiply(world, palettes[i].matrices[joint]));
        }
    }
}

int main(int argc, char **argv)
{
    start(argc, 1, "crowd MODEL");
    trf_node root;
    check(trf_node_create(ctx, TRF_NO_NODE, &root));
    crowd = herd_create(root, argv[1], scaled(CLONES), 1);
    find_palettes(root);
    return serve((work){.step = step, .answer = answer});
}

/* Animates a crowd as far as the CPU takes it: mixers, world matrices and joint palettes. */
#include "support/herd.h"

#define CLONES 1000

static herd crowd;
static trf_node *meshes;
static uint32_t mesh_count;
static uint32_t most_joints;
static trf_mat4 *palettes;

static uint32_t count_joints(trf_node mesh)
{
    return trf_skin_get_joint_count(ctx, trf_mesh_get_skin(ctx, mesh));
}

static void find_skinned_meshes(trf_node root)
{
    meshes = allocate(trf_nodes_get_count(ctx), sizeof *meshes);
    for (trf_node node = root; node.id; node = trf_node_get_next(ctx, root, node)) {
        uint32_t joints = count_joints(node);
        if (joints > 0) {
            meshes[mesh_count++] = node;
            most_joints = joints > most_joints ? joints : most_joints;
        }
    }
    palettes = allocate((size_t)mesh_count * most_joints, sizeof *palettes);
}

static void step(uint32_t number)
{
    (void)number;
    herd_advance(&crowd);
    trf_nodes_update(ctx);
    check(trf_meshes_get_joint_matrices(ctx, mesh_count, meshes, most_joints, palettes));
}

/* Trefoil's palettes lead to the mesh's space, and three.js's to the world. */
static void answer(void)
{
    put_name("palettes");
    for (size_t i = 0; i < mesh_count; i += 7) {
        trf_mat4 world = trf_node_get_world_matrix(ctx, meshes[i]);
        for (uint32_t joint = 0; joint < count_joints(meshes[i]); joint++) {
            put_mat4(trf_mat4_multiply(world, palettes[i * most_joints + joint]));
        }
    }
}

int main(int argc, char **argv)
{
    start(argc, 1, "crowd MODEL");
    trf_node root;
    check(trf_node_create(ctx, TRF_NO_NODE, &root));
    crowd = herd_create(root, argv[1], scaled(CLONES), 1);
    find_skinned_meshes(root);
    return serve((work){.step = step, .answer = answer});
}

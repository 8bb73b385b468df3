/*
 * Joint matrices. They end in the mesh's space and not the world's, so that a skinned mesh is then
 * placed, instanced and lit as any other is, under uneven scale too.
 */
#include "base/prefetch.h"
#include "scene/mesh.h"

#include <stdatomic.h>

#define MESHES_PER_TASK 32

typedef struct binding {
    const trf_graph *graph;
    const trf_node *joints;
    const trf_affine *inverse_binds;
    const trf_affine *bind_matrix; /* NULL for the identity */
    trf_affine to_mesh;
} binding;

static binding binding_of(const trf_graph *graph, uint32_t row, const trf_mesh_extras *extras)
{
    binding bound = {
        .graph = graph,
        .joints = extras->skin->joints,
        .inverse_binds = trf_blob_data(extras->skin->inverse_binds),
        .bind_matrix = extras->has_bind_matrix ? &extras->bind_matrix : NULL,
    };
    trf_affine from_mesh =
        extras->bind_mode == TRF_BIND_ATTACHED ? trf_graph_world(graph, row) : extras->bind_matrix;
    trf_affine_invert(&from_mesh, &bound.to_mesh);
    return bound;
}

static inline __attribute__((always_inline)) trf_affine joint_matrix(const binding *bound,
                                                                     uint32_t joint)
{
    const trf_graph *graph = bound->graph;
    uint32_t row = trf_pool_find_value(&graph->pool, bound->joints[joint].id);
    if (!row) {
        return TRF_AFFINE_IDENTITY;
    }
    trf_affine matrix =
        graph->rows.moved_count ? trf_graph_world(graph, row) : graph->rows.world[row];
    trf_affine_multiply(&bound->to_mesh, &matrix, &matrix);
    trf_affine_multiply(&matrix, &bound->inverse_binds[joint], &matrix);
    if (bound->bind_matrix) {
        trf_affine_multiply(&matrix, bound->bind_matrix, &matrix);
    }
    return matrix;
}

void trf_mesh_compute_palette(const trf_graph *graph, uint32_t row, const trf_mesh_data *mesh,
                              trf_affine *palette)
{
    binding bound = binding_of(graph, row, mesh->extras);
    uint32_t joint_count = mesh->extras->skin->joint_count;
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        palette[joint] = joint_matrix(&bound, joint);
    }
}

typedef struct palette_job {
    const trf_context *ctx;
    const trf_node *meshes;
    uint32_t count;
    uint32_t stride;
    trf_mat4 *matrices;
    atomic_bool has_bad_handle;
    atomic_bool has_bad_skin;
} palette_job;

/*
 * A mesh is a chain of pointers away from its joints, and in a crowd each link misses the cache.
 * Following one link of many meshes at a time lets the misses overlap. Gives NULL for a bad mesh.
 */
static void find_skinned(palette_job *job, const trf_node *meshes, size_t count,
                         const trf_mesh_extras **extras)
{
    const trf_mesh_data *data[MESHES_PER_TASK];
    for (size_t i = 0; i < count; i++) {
        data[i] = trf_mesh_find(job->ctx, meshes[i]);
        __builtin_prefetch(data[i]);
    }
    for (size_t i = 0; i < count; i++) {
        extras[i] = data[i] ? data[i]->extras : NULL;
        if (extras[i]) {
            __builtin_prefetch(&extras[i]->bind_mode);
            __builtin_prefetch(&extras[i]->skin);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (extras[i] && extras[i]->skin) {
            __builtin_prefetch(&extras[i]->skin->joint_count);
            __builtin_prefetch(&extras[i]->skin->inverse_binds);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const trf_skin_data *skin = extras[i] ? extras[i]->skin : NULL;
        if (skin && skin->joint_count <= job->stride && job->matrices) {
            trf_prefetch(skin->joints, skin->joint_count * sizeof *skin->joints);
        } else {
            *(data[i] ? &job->has_bad_skin : &job->has_bad_handle) = true;
            extras[i] = NULL;
        }
    }
}

static void write_palette(const trf_graph *graph, uint32_t row, const trf_mesh_extras *extras,
                          trf_mat4 *matrices)
{
    uint32_t joint_count = extras->skin->joint_count;
    binding bound = binding_of(graph, row, extras);
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        trf_affine matrix = joint_matrix(&bound, joint);
        matrices[joint] = trf_affine_to_mat4(&matrix);
    }
}

static void write_palettes(void *context, uint32_t task)
{
    palette_job *job = context;
    size_t first = (size_t)task * MESHES_PER_TASK;
    size_t count = TRF_MIN(job->count - first, MESHES_PER_TASK);
    const trf_mesh_extras *extras[MESHES_PER_TASK];
    find_skinned(job, job->meshes + first, count, extras);
    for (size_t i = 0; i < count; i++) {
        if (extras[i]) {
            write_palette(job->ctx->graph, trf_node_row(job->ctx, job->meshes[first + i]),
                          extras[i], job->matrices + (first + i) * job->stride);
        }
    }
}

trf_result trf_meshes_get_joint_matrices(const trf_context *ctx, uint32_t count,
                                         const trf_node *meshes, uint32_t stride,
                                         trf_mat4 *out_matrices)
{
    if (count == 0 || !meshes) {
        return count ? TRF_ERROR_INVALID_ARGUMENT : TRF_OK;
    }
    palette_job job = {ctx, meshes, count, stride, out_matrices, false, false};
    trf_run_tasks(ctx ? &ctx->scheduler : NULL, write_palettes, &job,
                  (count - 1) / MESHES_PER_TASK + 1);
    if (job.has_bad_handle) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    return job.has_bad_skin ? TRF_ERROR_INVALID_ARGUMENT : TRF_OK;
}

trf_result trf_mesh_get_joint_matrices(const trf_context *ctx, trf_node mesh, uint32_t capacity,
                                       trf_mat4 *out_matrices)
{
    return trf_meshes_get_joint_matrices(ctx, 1, &mesh, capacity, out_matrices);
}

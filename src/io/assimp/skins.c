/*
 * Skins. assimp lists the vertices of each bone; the engine wants the bones of each vertex. After
 * the bones comes one more joint, the mesh itself, for the vertices that no bone moves.
 */
#include "io/assimp/convert.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Of a vertex with more, the strongest are kept. */
#define MAX_SETS 4

typedef struct influences {
    uint32_t set_count;
    float *joints[MAX_SETS];
    float *weights[MAX_SETS];
} influences;

static bool has_effect(const struct aiMesh *source, struct aiVertexWeight weight)
{
    return weight.mVertexId < source->mNumVertices && weight.mWeight > 0 &&
           isfinite(weight.mWeight);
}

static uint32_t count_sets(trf_reader *reader, const struct aiMesh *source)
{
    uint8_t *counts = trf_reader_alloc(reader, source->mNumVertices, 1);
    uint32_t most = 1;
    for (unsigned i = 0; counts && i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            if (has_effect(source, bone->mWeights[k]) && most < 4 * MAX_SETS) {
                uint32_t count = ++counts[bone->mWeights[k].mVertexId];
                most = TRF_MAX(most, count);
            }
        }
    }
    return (most + 3) / 4;
}

static float *slot(float *const *sets, size_t vertex, uint32_t rank)
{
    return &sets[rank / 4][4 * vertex + rank % 4];
}

/* Keeps a vertex's weights in falling order. */
static void insert(const influences *all, size_t vertex, float joint, float weight)
{
    for (uint32_t rank = 0; rank < 4 * all->set_count && weight > 0; rank++) {
        float kept_joint = *slot(all->joints, vertex, rank);
        float kept_weight = *slot(all->weights, vertex, rank);
        if (weight > kept_weight) {
            *slot(all->joints, vertex, rank) = joint;
            *slot(all->weights, vertex, rank) = weight;
            joint = kept_joint;
            weight = kept_weight;
        }
    }
}

static void normalise(const influences *all, size_t vertex, uint32_t bone_count)
{
    if (*slot(all->weights, vertex, 0) == 0) {
        insert(all, vertex, (float)bone_count, 1);
    }
    double sum = 0;
    for (uint32_t rank = 0; rank < 4 * all->set_count; rank++) {
        sum += *slot(all->weights, vertex, rank);
    }
    for (uint32_t rank = 0; rank < 4 * all->set_count; rank++) {
        float *weight = slot(all->weights, vertex, rank);
        *weight = (float)(*weight / sum);
    }
}

static float *add_zeros(trf_reader *reader, trf_geometry_data *data, const char *stem, uint32_t set)
{
    char name[32];
    snprintf(name, sizeof name, "%s%.0u", stem, set);
    float *values = trf_assemble_attribute(reader, data, name, 4);
    return values ? memset(values, 0, data->vertex_count * sizeof(float[4])) : NULL;
}

trf_result trf_assimp_add_weights(assimp_model *model, const struct aiMesh *source,
                                  trf_geometry_data *data)
{
    trf_reader *reader = model->reader;
    if (!source->mNumBones) {
        return trf_reader_status(reader);
    }
    influences all = {.set_count = count_sets(reader, source)};
    for (uint32_t set = 0; set < all.set_count; set++) {
        all.joints[set] = add_zeros(reader, data, TRF_ATTRIBUTE_SKIN_INDEX, set);
        all.weights[set] = add_zeros(reader, data, TRF_ATTRIBUTE_SKIN_WEIGHT, set);
        if (!all.joints[set] || !all.weights[set]) {
            return trf_reader_status(reader);
        }
    }
    for (unsigned i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            if (has_effect(source, bone->mWeights[k])) {
                insert(&all, bone->mWeights[k].mVertexId, (float)i, bone->mWeights[k].mWeight);
            }
        }
    }
    for (size_t vertex = 0; vertex < data->vertex_count; vertex++) {
        normalise(&all, vertex, source->mNumBones);
    }
    return TRF_OK;
}

trf_result trf_assimp_bind_skin(assimp_model *model, const struct aiMesh *source, trf_node mesh)
{
    trf_reader *reader = model->reader;
    uint32_t count = source->mNumBones + 1;
    if (count == 1) {
        return TRF_OK;
    }
    TRF_TRY(trf_reader_count_decoded(reader, count, 2 * sizeof(trf_mat4)));
    trf_node *joints = trf_reader_alloc(reader, count, sizeof *joints);
    trf_mat4 *matrices = trf_reader_alloc(reader, count, sizeof *matrices);
    if (!joints || !matrices) {
        return trf_reader_status(reader);
    }
    for (uint32_t i = 0; i < count; i++) {
        const struct aiBone *bone = i < source->mNumBones ? source->mBones[i] : NULL;
        uint32_t index =
            bone ? trf_assimp_find_node(model, bone->mName.data, bone->mName.length) : TRF_NO_INDEX;
        bool is_found = index != TRF_NO_INDEX;
        joints[i] = is_found ? model->nodes.items[index].node : mesh;
        matrices[i] = is_found ? trf_assimp_matrix(&bone->mOffsetMatrix) : trf_mat4_identity();
        if (bone && !is_found) {
            trf_reader_warn(reader, NULL, "the bone \"%s\" is not in the scene", bone->mName.data);
        }
    }
    trf_skin skin;
    TRF_TRY(trf_skin_create(model->ctx, count, joints, matrices, &skin));
    return trf_mesh_set_skin(model->ctx, mesh, skin, TRF_BIND_ATTACHED, NULL);
}

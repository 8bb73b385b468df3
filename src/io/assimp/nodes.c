/*
 * The tree. Below the root is assimp's top node, whose transform brings the file into metres with
 * +Y up. As in glTF, a node with one mesh is that mesh, and one with more is a group of them.
 */
#include "io/assimp/convert.h"
#include "io/assimp/format.h"

#include <string.h>

uint32_t trf_assimp_find_node(const assimp_model *model, const char *name, size_t length)
{
    uint64_t number = trf_map_get(&model->nodes_by_name, trf_hash_bytes(name, length));
    const struct aiString *found = number ? &model->nodes.items[number - 1].source->mName : NULL;
    return found && found->length == length && memcmp(found->data, name, length) == 0
               ? (uint32_t)number - 1
               : TRF_NO_INDEX;
}

trf_mat4 trf_assimp_matrix(const struct aiMatrix4x4 *rows)
{
    return (trf_mat4){{rows->a1, rows->b1, rows->c1, 0, rows->a2, rows->b2, rows->c2, 0, rows->a3,
                       rows->b3, rows->c3, 0, rows->a4, rows->b4, rows->c4, 1}};
}

static double read_setting(const struct aiMetadata *settings, const char *key, double fallback)
{
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (double)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

/* An FBX names its unit in centimetres, and which of its axes run right, up and to the front. */
static trf_mat4 fbx_to_metres(const struct aiMetadata *settings)
{
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = read_setting(settings, "UnitScaleFactor", 1);
    float scale = unit > 1e-9 && unit < 1e9 ? (float)(unit / 100) : 0.01F;
    trf_mat4 matrix = {.m[15] = 1};
    unsigned used_axes = 0;
    for (int row = 0; row < 3; row++) {
        double axis = read_setting(settings, keys[row][0], row);
        int column = axis >= 0 && axis <= 2 ? (int)axis : row;
        used_axes |= 1U << column;
        matrix.m[4 * column + row] = read_setting(settings, keys[row][1], 1) < 0 ? -scale : scale;
    }
    return used_axes == 7 ? matrix
                          : (trf_mat4){.m = {[0] = scale, [5] = scale, [10] = scale, [15] = 1}};
}

static trf_result list_node(assimp_model *model, const struct aiNode *source, uint32_t parent,
                            uint32_t depth)
{
    trf_reader *reader = model->reader;
    TRF_TRY(trf_reader_count_node(reader, depth));
    TRF_TRY(TRF_READER_RESERVE(reader, &model->nodes, 1));
    model->nodes.items[model->nodes.count++] = (assimp_node){source, parent, depth, {0}};
    uint64_t key = trf_hash_bytes(source->mName.data, source->mName.length);
    bool is_known = trf_map_get(&model->nodes_by_name, key) ||
                    trf_map_set(&reader->allocator, &model->nodes_by_name, key, model->nodes.count);
    return is_known ? TRF_OK : trf_reader_fail_memory(reader);
}

static trf_result label(assimp_model *model, uint32_t index, trf_node node)
{
    TRF_TRY(trf_node_set_name(model->ctx, node, model->nodes.items[index].source->mName.data));
    return trf_node_set_source_index(model->ctx, node, index);
}

static trf_result create_mesh(assimp_model *model, uint32_t index, unsigned part, trf_node parent,
                              trf_node *out_mesh)
{
    const assimp_node *node = &model->nodes.items[index];
    unsigned number = node->source->mMeshes[part];
    assimp_mesh *mesh = &model->meshes[number];
    if (!mesh->data) {
        TRF_TRY(trf_assimp_read_mesh(model, model->scene->mMeshes[number], mesh));
    }
    TRF_TRY(trf_assemble_mesh(model->reader, parent, node->depth, mesh->data, mesh->material,
                              mesh->topology, out_mesh));
    return label(model, index, *out_mesh);
}

static trf_result create_node(assimp_model *model, uint32_t index)
{
    assimp_node *node = &model->nodes.items[index];
    const struct aiNode *source = node->source;
    trf_node parent = index ? model->nodes.items[node->parent].node : model->root;
    if (source->mNumMeshes == 1) {
        TRF_TRY(create_mesh(model, index, 0, parent, &node->node));
    } else {
        TRF_TRY(trf_node_create(model->ctx, parent, &node->node));
        TRF_TRY(label(model, index, node->node));
        for (unsigned part = 0; part < source->mNumMeshes; part++) {
            trf_node mesh;
            TRF_TRY(create_mesh(model, index, part, node->node, &mesh));
        }
    }
    // Versions of assimp differ in what they put into the top node of an FBX.
    return trf_node_set_matrix(model->ctx, node->node,
                               index == 0 && model->is_fbx
                                   ? fbx_to_metres(model->scene->mMetaData)
                                   : trf_assimp_matrix(&source->mTransformation));
}

static trf_result bind_skins(assimp_model *model, const assimp_node *node)
{
    unsigned count = node->source->mNumMeshes;
    trf_node mesh = count == 1 ? node->node : trf_node_get_first_child(model->ctx, node->node);
    for (unsigned i = 0; i < count; i++, mesh = trf_node_get_next_sibling(model->ctx, mesh)) {
        TRF_TRY(trf_assimp_bind_skin(model, model->scene->mMeshes[node->source->mMeshes[i]], mesh));
    }
    return TRF_OK;
}

static trf_result convert(assimp_model *model)
{
    trf_reader *reader = model->reader;
    model->meshes = trf_reader_alloc(reader, model->scene->mNumMeshes, sizeof *model->meshes);
    TRF_TRY(list_node(model, model->scene->mRootNode, TRF_NO_INDEX, 1));
    TRF_TRY(trf_node_create(model->ctx, TRF_NO_NODE, &model->root));
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        assimp_node node = model->nodes.items[i];
        TRF_TRY(trf_reader_check(reader, node.source->mName.data, create_node(model, i)));
        for (unsigned child = 0; child < node.source->mNumChildren; child++) {
            TRF_TRY(list_node(model, node.source->mChildren[child], i, node.depth + 1));
        }
    }
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const assimp_node *node = &model->nodes.items[i];
        TRF_TRY(trf_reader_check(reader, node->source->mName.data, bind_skins(model, node)));
    }
    if (model->scene->mNumCameras || model->scene->mNumLights) {
        trf_reader_warn(reader, NULL, "its cameras and lights are left out");
    }
    return trf_assimp_read_clips(model);
}

trf_result trf_assimp_convert(trf_reader *reader, const struct aiScene *scene, bool is_fbx,
                              trf_node *out_root)
{
    assimp_model model = {.reader = reader, .ctx = reader->ctx, .scene = scene, .is_fbx = is_fbx};
    trf_result result = convert(&model);
    trf_free(&reader->allocator, model.nodes.items);
    trf_map_free(&reader->allocator, &model.nodes_by_name);
    trf_map_free(&reader->allocator, &model.material_ids);
    *out_root = model.root;
    return result;
}

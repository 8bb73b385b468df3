/* The geometry of a mesh, whose faces are all triangles, all lines or all points. */
#include "io/assimp/convert.h"

#include <trefoil/geometry/tools.h>

#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(struct aiVector3D) == sizeof(trf_vec3), "assimp must be built for floats");

static void add_vectors(trf_reader *reader, trf_geometry_data *data, const char *name,
                        uint32_t components, const struct aiVector3D *vectors)
{
    float *values = vectors ? trf_assemble_attribute(reader, data, name, components) : NULL;
    for (size_t i = 0; values && i < data->vertex_count; i++) {
        memcpy(values + i * components, &vectors[i], components * sizeof *values);
    }
    trf_assemble_make_finite(reader, values, (size_t)data->vertex_count * components,
                             "a value of a vertex");
}

static void add_colors(trf_reader *reader, trf_geometry_data *data, const struct aiColor4D *srgb)
{
    trf_color *colors = srgb ? trf_assemble_attribute(reader, data, TRF_ATTRIBUTE_COLOR, 3) : NULL;
    for (uint32_t i = 0; colors && i < data->vertex_count; i++) {
        colors[i] = trf_color_from_srgb(srgb[i].r, srgb[i].g, srgb[i].b);
    }
    trf_assemble_make_finite(reader, (float *)colors, 3 * (size_t)data->vertex_count, "a colour");
}

static trf_result add_indices(trf_reader *reader, const struct aiMesh *source, uint32_t corners,
                              trf_geometry_data *data)
{
    uint32_t *indices = trf_assemble_indices(reader, data, (uint64_t)source->mNumFaces * corners);
    for (unsigned i = 0; indices && i < source->mNumFaces; i++, indices += corners) {
        if (source->mFaces[i].mNumIndices != corners) {
            return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL, "face %u has %u corners", i,
                                   source->mFaces[i].mNumIndices);
        }
        memcpy(indices, source->mFaces[i].mIndices, corners * sizeof *indices);
    }
    return trf_reader_status(reader);
}

/* A null `base` is for a target that holds offsets already. */
static trf_blob *create_offsets(trf_reader *reader, uint32_t count, const struct aiVector3D *target,
                                const struct aiVector3D *base)
{
    trf_blob *blob = target ? trf_reader_create_blob(reader, count, sizeof(trf_vec3)) : NULL;
    trf_vec3 *offsets = trf_blob_data(blob);
    for (uint32_t i = 0; offsets && i < count; i++) {
        struct aiVector3D from = base ? base[i] : (struct aiVector3D){0};
        offsets[i] = (trf_vec3){target[i].x - from.x, target[i].y - from.y, target[i].z - from.z};
    }
    trf_assemble_make_finite(reader, (float *)offsets, 3 * (size_t)count, "a morph target");
    return blob;
}

static trf_result add_morph_target(assimp_model *model, const struct aiMesh *source,
                                   const struct aiAnimMesh *shape, trf_geometry_data *data)
{
    trf_reader *reader = model->reader;
    uint32_t count = data->vertex_count;
    bool is_relative = source->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    trf_morph_target target = {.name = (char *)shape->mName.data};
    if (shape->mNumVertices != count) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                               "the morph target \"%s\" has %u vertices, for a mesh of %u",
                               target.name, shape->mNumVertices, count);
    }
    target.positions =
        create_offsets(reader, count, shape->mVertices, is_relative ? NULL : source->mVertices);
    if (source->mNormals) {
        target.normals =
            create_offsets(reader, count, shape->mNormals, is_relative ? NULL : source->mNormals);
    }
    TRF_TRY(trf_reader_status(reader));
    return trf_geometry_share_morph_target(model->ctx, data, &target)
               ? TRF_OK
               : trf_reader_fail_memory(reader);
}

trf_result trf_assimp_read_mesh(assimp_model *model, const struct aiMesh *source,
                                assimp_mesh *out_mesh)
{
    trf_reader *reader = model->reader;
    trf_geometry_data *data = trf_assemble_geometry(reader, source->mNumVertices);
    if (!data) {
        return trf_reader_status(reader);
    }
    add_vectors(reader, data, TRF_ATTRIBUTE_POSITION, 3, source->mVertices);
    TRF_TRY(trf_reader_status(reader));
    add_vectors(reader, data, TRF_ATTRIBUTE_NORMAL, 3, source->mNormals);
    for (unsigned i = 0; i < TRF_MAX_UV_CHANNELS; i++) {
        char name[16];
        snprintf(name, sizeof name, TRF_ATTRIBUTE_UV "%.0u", i);
        add_vectors(reader, data, name, 2, source->mTextureCoords[i]);
    }
    add_colors(reader, data, source->mColors[0]);
    TRF_TRY(trf_assimp_add_weights(model, source, data));
    uint32_t corners = source->mNumFaces ? TRF_MIN(source->mFaces[0].mNumIndices, 3) : 3;
    TRF_TRY(add_indices(reader, source, corners, data));
    for (unsigned i = 0; i < source->mNumAnimMeshes; i++) {
        TRF_TRY(add_morph_target(model, source, source->mAnimMeshes[i], data));
    }
    // assimp gives each corner a vertex of its own; its step that joins them ignores bones.
    trf_geometry loose = {trf_resource_id(data)};
    trf_geometry welded;
    TRF_TRY(trf_geometry_to_welded(model->ctx, loose, 0, &welded));
    trf_geometry_release(model->ctx, loose);
    out_mesh->data = trf_geometry_find(model->ctx, welded);
    out_mesh->topology = corners == 3   ? TRF_TOPOLOGY_TRIANGLES
                         : corners == 2 ? TRF_TOPOLOGY_LINES
                                        : TRF_TOPOLOGY_POINTS;
    TRF_TRY(trf_geometry_set_name(model->ctx, welded, source->mName.data));
    return trf_assimp_read_material(model, source, out_mesh->topology, &out_mesh->material);
}

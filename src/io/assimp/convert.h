/* Making a model of a scene that assimp has read, and has checked for indices out of range. */
#ifndef TRF_SRC_IO_ASSIMP_CONVERT_H
#define TRF_SRC_IO_ASSIMP_CONVERT_H

#include <trefoil/scene.h>

#include "io/assemble.h"

#include <assimp/scene.h>

typedef struct assimp_node {
    const struct aiNode *source;
    uint32_t parent; /* TRF_NO_INDEX for the top one */
    uint32_t depth;
    trf_node node;
} assimp_node;

typedef struct assimp_mesh {
    trf_geometry_data *data; /* NULL until a node needs it */
    trf_material material;
    trf_topology topology;
} assimp_mesh;

typedef struct assimp_model {
    trf_reader *reader;
    trf_context *ctx;
    const struct aiScene *scene;
    bool is_fbx;
    trf_node root;
    TRF_ARRAY(assimp_node) nodes; /* parents first; the place of each is its source index */
    trf_map nodes_by_name;        /* that place, from 1 */
    assimp_mesh *meshes;
    trf_map material_ids;
} assimp_model;

/* nodes.c */

/* The first node of this name; TRF_NO_INDEX if there is none. */
uint32_t trf_assimp_find_node(const assimp_model *model, const char *name, size_t length);
/* With the last row as an affine matrix has it. */
trf_mat4 trf_assimp_matrix(const struct aiMatrix4x4 *rows);

/* meshes.c, skins.c, materials.c and clips.c */

trf_result trf_assimp_read_mesh(assimp_model *model, const struct aiMesh *source,
                                assimp_mesh *out_mesh);
trf_result trf_assimp_add_weights(assimp_model *model, const struct aiMesh *source,
                                  trf_geometry_data *data);
trf_result trf_assimp_bind_skin(assimp_model *model, const struct aiMesh *source, trf_node mesh);
trf_result trf_assimp_read_material(assimp_model *model, const struct aiMesh *source,
                                    trf_topology topology, trf_material *out_material);
trf_result trf_assimp_read_clips(assimp_model *model);

#endif

/*
 * Format 3, in which a model is one mesh: lists of points, normals, colours and uvs, and faces that
 * number them. Early files of format 4 hold the same as geometries of the type "Geometry".
 *
 * `model` is the object that has those lists.
 */
#ifndef TRF_SRC_IO_THREE_LEGACY_H
#define TRF_SRC_IO_THREE_LEGACY_H

#include "io/three/three.h"

#define TRF_LEGACY_UV_LAYERS 4

/* Numbers in the model's lists, all in range; TRF_NO_INDEX where a face gives none. */
typedef struct trf_legacy_corner {
    uint32_t point;
    uint32_t normal;
    uint32_t color;
    uint32_t uvs[TRF_LEGACY_UV_LAYERS];
} trf_legacy_corner;

typedef struct trf_legacy_triangle {
    trf_legacy_corner corners[3];
    uint32_t material;
    uint32_t face;   /* both halves of a quad have the same */
    uint32_t number; /* in the file's order */
} trf_legacy_triangle;

typedef struct trf_legacy_faces {
    trf_json points;
    trf_json normals;
    trf_json colors;
    trf_json uv_layers[TRF_LEGACY_UV_LAYERS];
    uint32_t uv_layer_count;
    uint32_t face_count;
    TRF_ARRAY(trf_legacy_triangle) triangles; /* the caller frees these, after a failure too */
    bool has_normals;                         /* whether any face has */
    bool has_colors;
    bool has_uvs;
} trf_legacy_faces;

/* The model in a file or in an entry of "geometries"; absent if that is something else. */
trf_json trf_legacy_find_model(trf_json json);

trf_result trf_legacy_read_faces(trf_three *three, trf_json model, trf_legacy_faces *faces);
trf_result trf_legacy_read_geometry(trf_three *three, trf_json json, trf_geometry *out_geometry);

/* Gives a mesh the materials of a model that is a file of its own. */
trf_result trf_legacy_read_materials(trf_three *three, trf_json model, trf_node mesh);

/* Gives a mesh its model's bones, and `root` the clips of those and of its frames. */
trf_result trf_legacy_animate(trf_three *three, trf_json model, trf_node mesh, trf_node root);

/* `bones` are the nodes of the model's `bone_count` bones. */
trf_result trf_legacy_read_clips(trf_three *three, trf_json model, const trf_node *bones,
                                 uint32_t bone_count, trf_node root);

#endif

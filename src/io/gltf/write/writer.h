/*
 * The writer of glTF. It walks the tree once; whatever a node needs is added to its catalog on the
 * way, once, and vertex data, keys and pictures go into one buffer.
 */
#ifndef TRF_SRC_IO_GLTF_WRITE_WRITER_H
#define TRF_SRC_IO_GLTF_WRITE_WRITER_H

#include <trefoil/scene.h>

#include "io/output/catalog.h"
#include "io/output/composite.h"
#include "scene/mesh.h"

typedef enum gltf_catalog {
    GLTF_OUT_NODES,
    GLTF_OUT_MESHES,
    GLTF_OUT_MATERIALS,
    GLTF_OUT_TEXTURES,
    GLTF_OUT_SAMPLERS,
    GLTF_OUT_IMAGES,
    GLTF_OUT_SKINS,
    GLTF_OUT_CAMERAS,
    GLTF_OUT_ANIMATIONS,
    GLTF_OUT_ACCESSORS,
    GLTF_OUT_VIEWS,
    // These are not at the top of the file.
    GLTF_OUT_LIGHTS,
    GLTF_OUT_AIMED_NODES, /* children that turn lights toward their targets; after the others */
    GLTF_OUT_COUNT,
} gltf_catalog;

typedef TRF_ARRAY(float) gltf_floats;

typedef struct gltf_writer {
    trf_saving *saving;
    trf_context *ctx;
    trf_catalog catalogs[GLTF_OUT_COUNT];
    trf_output buffer;
    uint64_t buffer_size;
    uint32_t root;       /* a slot */
    bool root_is_scene;  /* and so no node */
    uint32_t node_count; /* without the aimed ones */
    uint32_t *indices;   /* by slot: one more than the node's index, or 0 */
    bool *has_mesh;      /* by slot */
    TRF_ARRAY(const char *) extensions;
    TRF_ARRAY(uint32_t) numbers; /* scratch, as is the next */
    gltf_floats floats;
} gltf_writer;

/* Opens the member of an extension, and lists that as used. */
void trf_gltf_begin_extension(gltf_writer *gltf, trf_emit *json, const char *name);
void trf_gltf_emit_extras(trf_emit *json, const char *extras);

/* Room in `floats`; or NULL, with the save failed. */
float *trf_gltf_reserve_floats(gltf_writer *gltf, uint64_t count);

typedef enum gltf_component {
    GLTF_OUT_UINT16 = 5123,
    GLTF_OUT_UINT32 = 5125,
    GLTF_OUT_FLOAT = 5126,
} gltf_component;

typedef enum gltf_target {
    GLTF_OUT_NO_TARGET = 0,
    GLTF_OUT_VERTICES = 34962,
    GLTF_OUT_INDICES = 34963,
} gltf_target;

typedef struct gltf_layout {
    uint32_t count;
    uint32_t width; /* components to an item */
    gltf_component component;
    gltf_target target;
    bool bounded; /* the accessor states its least and greatest values */
} gltf_layout;

/* What an accessor was made from. An `origin` of NULL is never asked for again. */
typedef struct gltf_accessor_key {
    const void *origin;
    uint32_t variant[4];
} gltf_accessor_key;

/* Whether an accessor is new. If so, the next thing to do is trf_gltf_add_accessor(). */
bool trf_gltf_needs_accessor(gltf_writer *gltf, gltf_accessor_key key, uint32_t *out_index);
/* `values` are of the layout's component, and finite; NULL only if the save has failed. */
void trf_gltf_add_accessor(gltf_writer *gltf, gltf_layout layout, const void *values);
/* Both in one, for floats that nothing else shares. */
uint32_t trf_gltf_add_floats(gltf_writer *gltf, gltf_layout layout, const float *values);
uint32_t trf_gltf_add_view(gltf_writer *gltf, const void *bytes, size_t size, gltf_target target);

/* What a primitive takes from its geometry depends on its material and its node. */
typedef struct gltf_vertex_needs {
    bool normals;
    bool colors;
    uint32_t uv_sets; /* at least */
    uint32_t joints;  /* of the skin, or 0 */
} gltf_vertex_needs;

void trf_gltf_emit_vertices(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                            gltf_vertex_needs needs);
void trf_gltf_emit_influences(gltf_writer *gltf, trf_emit *json, const trf_geometry_data *geometry,
                              uint32_t joint_count);

/* Each writes its members of a node. The first returns false if the mesh draws nothing. */
bool trf_gltf_emit_mesh(gltf_writer *gltf, trf_emit *json, trf_node node);
void trf_gltf_emit_instances(gltf_writer *gltf, trf_emit *json, trf_node node);
void trf_gltf_emit_camera(gltf_writer *gltf, trf_emit *json, trf_node node);
/* Returns the index of a node that must become a child of this one, or TRF_NO_INDEX. */
uint32_t trf_gltf_emit_light(gltf_writer *gltf, trf_emit *json, trf_node node);

uint32_t trf_gltf_add_material(gltf_writer *gltf, const trf_mesh_data *mesh,
                               const trf_mesh_part *part);

/* A use of a texture: its sampling and transform, with a picture that may draw on others too. */
typedef struct gltf_map {
    const trf_texture_data *texture; /* NULL for no map */
    trf_composite picture;
    const char *factor_key; /* "scale", "strength" or NULL */
    float factor;
} gltf_map;

gltf_map trf_gltf_map(gltf_writer *gltf, trf_texture texture, bool is_color);
/* Takes one channel of the map's picture from a channel of another texture, if there is one. */
void trf_gltf_merge_map(gltf_writer *gltf, gltf_map *map, int channel, trf_texture texture,
                        int from);
void trf_gltf_emit_map(gltf_writer *gltf, trf_emit *json, const char *key, gltf_map map);

void trf_gltf_add_nodes(gltf_writer *gltf);
void trf_gltf_emit_scene(gltf_writer *gltf, trf_emit *json);
bool trf_gltf_root_is_animated(const gltf_writer *gltf);
void trf_gltf_add_animations(gltf_writer *gltf);

#endif

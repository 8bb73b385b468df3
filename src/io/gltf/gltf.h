/*
 * The state of the glTF reader. Things are read when the scene first needs them, and once; so what
 * it does not use costs nothing, and cannot fail it.
 *
 * Functions that give a value give zero, NULL or TRF_NO_INDEX once they have failed the reader.
 */
#ifndef TRF_SRC_IO_GLTF_GLTF_H
#define TRF_SRC_IO_GLTF_GLTF_H

#include <trefoil/scene.h>

#include "geometry/geometry.h"
#include "io/extras.h"
#include "io/reader.h"

#define GLTF_DRACO   "KHR_draco_mesh_compression"
#define GLTF_MESHOPT "EXT_meshopt_compression"

/* One of the document's arrays of objects, which others refer to by index. */
typedef struct gltf_list {
    trf_json items;
    const char *name;
} gltf_list;

typedef struct gltf_view {
    trf_bytes bytes;
    uint32_t stride; /* 0 if its elements are packed */
} gltf_view;

/* How one element of an accessor is stored. A vector is one column. */
typedef struct gltf_layout {
    uint32_t component_type;
    uint32_t rows;
    uint32_t columns;
    bool normalized;
} gltf_layout;

typedef struct gltf_accessor {
    trf_json json; /* absent until it has been read */
    gltf_layout layout;
    uint32_t components;
    uint32_t count;
    trf_blob *floats;
    trf_blob *indices;
    uint32_t largest_index;
    uint32_t position_uses; /* how many of the scene's primitives have it as their POSITION */
    bool was_not_finite;
} gltf_accessor;

typedef struct gltf_draco gltf_draco;

typedef struct gltf_primitive {
    trf_json json;
    gltf_draco *draco; /* NULL if it is not compressed */
    trf_topology topology;
    uint32_t mode;
    uint64_t drawn_vertices; /* by its accessors */
    trf_geometry geometry;   /* null until a node needs it */
    trf_material material;
} gltf_primitive;

typedef struct gltf_mesh {
    trf_json json;              /* absent until it has been read */
    gltf_primitive *primitives; /* those that have positions */
    uint32_t primitive_count;
    uint64_t drawn_vertices;
    trf_json weights;
    trf_json target_names;
} gltf_mesh;

typedef struct gltf_node {
    trf_json json;
    gltf_mesh *mesh;
    trf_node node;      /* null if it is not in the model */
    uint32_t instances; /* of its mesh; TRF_NO_INDEX if that is not instanced */
    uint32_t parent;
    uint32_t depth; /* 0 if it is not in the model */
} gltf_node;

typedef struct gltf_model {
    trf_reader *reader;
    trf_context *ctx;
    trf_json json;
    trf_bytes binary_chunk; /* its data is NULL if there is none */
    trf_node root;

    struct {
        gltf_list accessors, animations, buffers, cameras, images, lights, materials, meshes, nodes,
            samplers, scenes, skins, textures, views;
    } lists;

    /* By the index in their list. */
    const trf_source **buffers;
    trf_bytes *decoded_views;
    gltf_accessor *accessors;
    gltf_mesh *meshes;
    gltf_node *nodes;
    trf_skin *skins;

    trf_map primitives_by_hash; /* the address of the first primitive with such a geometry */
    trf_map material_ids;
    trf_map texture_ids;
    TRF_ARRAY(gltf_draco *) dracos;
    TRF_ARRAY(uint32_t) new_numbers; /* all zeros between uses; see subset.c */
} gltf_model;

static inline trf_result trf_gltf_status(const gltf_model *gltf)
{
    return trf_reader_status(gltf->reader);
}

/* document.c */

/* An item of a list, which must be an object. */
trf_json trf_gltf_item(const gltf_list *list, uint32_t index);
/* The index of such an item that a value holds; TRF_NO_INDEX if it is absent. */
uint32_t trf_gltf_index(const gltf_list *list, trf_json reference);
/* That item, or absent. */
trf_json trf_gltf_follow(const gltf_list *list, trf_json reference);
trf_json trf_gltf_extension(trf_json object, const char *name);
/* A name, or NULL, that is about to be copied. It counts as decoded: one may be copied often. */
const char *trf_gltf_name(gltf_model *gltf, trf_json value, const char *key);
/* Checks the version and the extensions, and finds the lists. */
trf_result trf_gltf_read_document(gltf_model *gltf);

/* buffers.c and meshopt.c */

trf_result trf_gltf_request_buffers(gltf_model *gltf);
trf_result trf_gltf_view(gltf_model *gltf, trf_json reference, gltf_view *out_view);
/* The bytes that an object's buffer, byteOffset and byteLength name. */
trf_result trf_gltf_slice_buffer(gltf_model *gltf, trf_json json, trf_bytes *out_bytes);
bool trf_gltf_has_meshopt_decoder(const gltf_model *gltf);
trf_result trf_gltf_decode_meshopt(gltf_model *gltf, trf_json json, trf_bytes *out_bytes);

/* draco.c, in the order of their use */

trf_result trf_gltf_list_draco(gltf_model *gltf, gltf_primitive *primitive);
trf_result trf_gltf_decode_draco(gltf_model *gltf);
void trf_gltf_lend_draco(gltf_draco *draco);
gltf_accessor *trf_gltf_draco_indices(gltf_draco *draco); /* NULL for points */
void trf_gltf_take_back_draco(gltf_draco *draco);
void trf_gltf_free_draco(gltf_model *gltf);

/* accessors.c */

/* The accessor that a value refers to, with no data read yet; NULL if the value is absent. */
gltf_accessor *trf_gltf_accessor(gltf_model *gltf, trf_json reference);
/* The same, if its elements have from `least` to `most` components. */
gltf_accessor *trf_gltf_accessor_of_width(gltf_model *gltf, trf_json reference, uint32_t least,
                                          uint32_t most);
/* Its data as finite floats, or as uint32_t. Both accept NULL. */
trf_blob *trf_gltf_floats(gltf_model *gltf, gltf_accessor *accessor);
trf_blob *trf_gltf_indices(gltf_model *gltf, gltf_accessor *accessor);
/* Both give it a decoder's data, which the caller holds. The floats are normalised in place. */
void trf_gltf_replace_floats(gltf_accessor *accessor, uint32_t count, trf_blob *floats);
void trf_gltf_replace_indices(gltf_accessor *accessor, trf_blob *indices);

/* geometry.c, subset.c and attributes.c */

enum {
    GLTF_TRIANGLES = 4,
    GLTF_TRIANGLE_STRIP = 5,
    GLTF_TRIANGLE_FAN = 6
};

trf_result trf_gltf_read_geometry(gltf_model *gltf, const gltf_mesh *mesh,
                                  gltf_primitive *primitive);

/* The vertices that a primitive takes from its accessors. */
typedef struct gltf_subset {
    uint32_t source_count;
    uint32_t count;
    const uint32_t *vertices; /* NULL for all, in order */
    trf_blob *indices;        /* of the subset; NULL for none */
} gltf_subset;

/* Narrows a subset of all vertices to those that its indices use. */
trf_result trf_gltf_narrow_subset(gltf_model *gltf, gltf_subset *subset);
/* The subset's part of an accessor that has a value for each vertex. Accepts NULL. */
trf_blob *trf_gltf_take_subset(gltf_model *gltf, const gltf_subset *subset,
                               gltf_accessor *accessor);
trf_result trf_gltf_add_attributes(gltf_model *gltf, const gltf_subset *subset, trf_json attributes,
                                   trf_geometry_data *data);

/* materials.c and textures.c */

/* The material of a primitive whose geometry has been read. */
trf_result trf_gltf_read_material(gltf_model *gltf, gltf_primitive *primitive);
/* The texture of a member of a material, such as "normalTexture"; null if there is none. */
trf_texture trf_gltf_texture(gltf_model *gltf, trf_json owner, const char *key);

/* meshes.c */

/* Sets the node's `mesh`, and counts what it draws against the limits. */
trf_result trf_gltf_measure_mesh(gltf_model *gltf, gltf_node *node);
trf_result trf_gltf_create_mesh(gltf_model *gltf, const gltf_node *node, uint32_t primitive,
                                trf_node parent, trf_node *out_mesh);

/* instancing.c */

/* TRF_NO_INDEX if the node is not instanced. */
uint32_t trf_gltf_count_instances(gltf_model *gltf, trf_json node);
trf_result trf_gltf_set_instances(gltf_model *gltf, const gltf_node *node, trf_node mesh);

/* cameras.c and lights.c */

trf_result trf_gltf_create_camera(gltf_model *gltf, trf_json camera, trf_node parent,
                                  trf_node *out_camera);
trf_result trf_gltf_create_light(gltf_model *gltf, trf_json light, trf_node parent,
                                 trf_node *out_light);

/* hierarchy.c and nodes.c */

/* The nodes of the scene, parents first. */
typedef struct gltf_plan {
    uint32_t *order;
    uint32_t count;
    trf_json scene; /* absent if the file has none */
} gltf_plan;

/* Checks that the nodes form trees, and that the scene is within the limits. Creates nothing. */
trf_result trf_gltf_plan_scene(gltf_model *gltf, gltf_plan *out_plan);
trf_result trf_gltf_create_nodes(gltf_model *gltf, const gltf_plan *plan);
/* Creates a node that the scene leaves out, and its ancestors, as bare transforms. */
trf_result trf_gltf_create_stray_node(gltf_model *gltf, uint32_t index);

/*
 * Whether a quaternion is a unit one that lost digits, as (0, 0, 0.707, 0.707). Its matrix is
 * composed from it as written, as three.js's is, so that both put vertices in the same places.
 */
bool trf_gltf_is_rounded(trf_quat rotation);

/* skins.c and animations.c */

trf_result trf_gltf_bind_skins(gltf_model *gltf, const gltf_plan *plan);
trf_result trf_gltf_read_animations(gltf_model *gltf);

#endif

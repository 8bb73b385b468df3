/*
 * The reader of three.js's JSON format 4. A file is lists of geometries, materials and so on, and a
 * tree of objects that name them by uuid. An entry of a list is built when it is first used.
 * Format 3 is in legacy.h.
 *
 * Functions that return a handle give null on failure, and leave the failure in the reader.
 */
#ifndef TRF_SRC_IO_THREE_THREE_H
#define TRF_SRC_IO_THREE_THREE_H

#include <trefoil/curve.h>
#include <trefoil/scene.h>

#include "io/reader.h"
#include "io/three/fields.h"
#include "io/three/library.h"

typedef enum trf_three_list {
    // The lists at the top of a file.
    TRF_THREE_GEOMETRIES,
    TRF_THREE_MATERIALS,
    TRF_THREE_TEXTURES,
    TRF_THREE_IMAGES,
    TRF_THREE_SHAPES,
    TRF_THREE_SKELETONS,
    TRF_THREE_ANIMATIONS,
    // Gathered on the way. Objects are in depth-first order, so their places are source indices.
    TRF_THREE_OBJECTS,
    TRF_THREE_INTERLEAVED_BUFFERS,
    TRF_THREE_ARRAY_BUFFERS,
    TRF_THREE_LIST_COUNT,
} trf_three_list;

extern const char *const trf_three_list_keys[TRF_THREE_OBJECTS];

typedef struct trf_three {
    trf_reader *reader;
    trf_context *ctx;
    trf_library lists[TRF_THREE_LIST_COUNT];
    uint32_t next_source_index; /* for nodes that are no objects of the file */
    uint32_t nesting;           /* of the curves or geometries that are being read */
    bool is_own;                /* Trefoil saved the file */
} trf_three;

static inline bool trf_three_ok(const trf_three *three)
{
    return trf_reader_status(three->reader) == TRF_OK;
}

/* Makes something of an entry, and returns the id of its handle. */
typedef uint64_t trf_three_builder(trf_three *three, trf_json entry);

/* The entry that a uuid names. NULL if the uuid is absent, and with a warning if the entry is. */
trf_library_entry *trf_three_find(trf_three *three, trf_three_list list, trf_json uuid);

/* What `build` makes of that entry, once however often it is asked for; or 0. */
uint64_t trf_three_resolve(trf_three *three, trf_three_list list, trf_json uuid,
                           trf_three_builder *build);

/* One warning for a file, however often it has the thing: "Sprite objects", say. */
void trf_three_warn_left_out(trf_three *three, const char *what, const char *noun);

/* Guards recursion. If it returns true, decrement `nesting` afterwards. */
bool trf_three_descend(trf_three *three, trf_json json);

/* Geometries. The first takes an entry of any type. */
trf_geometry trf_three_read_geometry(trf_three *three, trf_json json);
trf_result trf_three_read_buffers(trf_three *three, trf_json json, trf_geometry *out_geometry);

/* The caller releases it. */
trf_curve trf_three_read_curve(trf_three *three, trf_json json);

trf_material trf_three_get_material(trf_three *three, trf_json uuid);
trf_result trf_three_read_shader(trf_three *three, trf_json json, trf_material material);
trf_texture trf_three_get_texture(trf_three *three, trf_json uuid);

/* Reads the textures among a table's fields. */
void trf_three_read_maps(trf_three *three, trf_json object, const trf_field *fields, void *desc);

/* A texture, of which those that use the image are clones. */
trf_three_builder trf_three_build_image;

/* Makers of the nodes that are more than groups. `variant` is their topology, projection or kind.
 */
typedef trf_result trf_three_maker(trf_three *three, trf_json json, int variant, trf_node parent,
                                   trf_node *out_node);
trf_three_maker trf_three_make_mesh;
trf_three_maker trf_three_make_sprite;
trf_three_maker trf_three_make_camera;
trf_three_maker trf_three_make_light;

trf_node trf_three_read_tree(trf_three *three, trf_json root);

/* What refers to other objects is read once they all exist. */
void trf_three_bind_skin(trf_three *three, trf_json json, trf_node mesh);
void trf_three_aim_light(trf_three *three, trf_json json, trf_node light);
void trf_three_order_groups(trf_three *three);
void trf_three_read_clips(trf_three *three, trf_node root);

#endif

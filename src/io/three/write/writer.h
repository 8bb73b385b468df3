/* The writer of three.js's JSON format 4, with Trefoil's additions: see ../own.h. */
#ifndef TRF_SRC_IO_THREE_WRITE_WRITER_H
#define TRF_SRC_IO_THREE_WRITE_WRITER_H

#include "io/output/catalog.h"
#include "io/three/own.h"
#include "io/three/tables.h"
#include "scene/mesh.h"

typedef struct three_writer {
    trf_saving *saving;
    trf_context *ctx;
    trf_catalog catalogs[TRF_THREE_OBJECTS];
    uint32_t *numbers; /* by slot: a node's place from 1, depth first, or 0 */
    bool *is_joint;    /* by slot */
} three_writer;

/* A uuid is a list and a place in it, so it is the same on every run. */
#define TRF_UUID_SIZE 37
void trf_three_print_uuid(char text[TRF_UUID_SIZE], trf_three_list list, uint32_t number);
void trf_three_emit_uuid(trf_emit *json, const char *key, trf_three_list list, uint32_t number);

/* NULL if the list has an entry for this key. Else one is begun, and has its uuid. */
trf_emit *trf_three_begin_entry(three_writer *three, trf_three_list list, const void *key,
                                size_t size, uint32_t *out_number);

/* Opens `userData`, with the owner's extras, and `trefoil` in it. What stays empty is not written.
 */
void trf_three_begin_own(trf_emit *json, const char *extras);
void trf_three_end_own(trf_emit *json);

/* A table's fields, but for textures and for those that equal `defaults`, which may be NULL. */
void trf_three_emit_fields(trf_emit *json, const trf_field *fields, const void *desc,
                           const void *defaults);
/* The same with colours in full. */
void trf_three_emit_own_fields(trf_emit *json, const trf_field *fields, const void *desc,
                               const void *defaults);
/* What trf_three_refine_fields() reads: the values that three.js's forms would change. */
void trf_three_emit_refinements(trf_emit *json, const trf_field *fields, const void *desc);
void trf_three_emit_euler(trf_emit *json, const char *key, trf_euler angles);
void trf_three_emit_attribute(trf_emit *json, const char *key, const char *name, const void *values,
                              size_t count, uint32_t item_size);

typedef enum three_texture_use {
    THREE_AS_DATA,
    THREE_AS_COLOR,
    THREE_AS_SURROUNDINGS,
} three_texture_use;

/* For a texture without pixels, nothing; or in an array, null. */
void trf_three_emit_texture(three_writer *three, trf_emit *json, const char *key,
                            trf_texture texture, three_texture_use use);

/* With defaults for the settings that three.js must not see on a material of this kind. */
trf_material_desc trf_three_without_unused(const trf_material_desc *desc);

/* With the mesh's own values for its material at `index`, unless `mesh` is NULL. */
void trf_three_emit_material(three_writer *three, trf_emit *json, const char *key,
                             const trf_material_data *material, const trf_mesh_data *mesh,
                             uint32_t index);

uint32_t trf_three_add_geometry(three_writer *three, const trf_geometry_data *geometry);
/* The members of a geometry, wherever it stands. */
void trf_three_emit_geometry(three_writer *three, trf_emit *json,
                             const trf_geometry_data *geometry);

/* Who can build a geometry from its parameters, in rising order. */
typedef enum three_builder {
    THREE_BUILT_BY_NONE,
    THREE_BUILT_BY_TREFOIL,
    THREE_BUILT_BY_BOTH,
} three_builder;

three_builder trf_three_find_builder(three_writer *three, const trf_geometry_data *geometry);
void trf_three_emit_generator(three_writer *three, trf_emit *json,
                              const trf_geometry_data *geometry, three_builder builder);

three_builder trf_three_find_path_builder(const trf_context *ctx, trf_curve path);
three_builder trf_three_find_shape_builder(const trf_context *ctx, trf_shape shape);
void trf_three_emit_path(three_writer *three, trf_emit *json, const char *key, trf_curve path);
/* By uuid; or in place, for one that three.js must not try to read. */
void trf_three_emit_shape(three_writer *three, trf_emit *json, trf_shape shape, bool in_place);

/* Each writes the type and the members of its kind of object, and then begins its own. */
typedef void three_object_writer(three_writer *three, trf_emit *json, trf_node node,
                                 const char *extras);
three_object_writer trf_three_emit_mesh;
three_object_writer trf_three_emit_camera;
three_object_writer trf_three_emit_light;
three_object_writer trf_three_emit_scene;

/* three.js's lights shine at an object, so one that shines forward gets a child to shine at. */
bool trf_three_needs_target(const trf_context *ctx, trf_node node);
/* three.js's joints are Bones, so one that is a mesh, say, gets a child to be the Bone. */
bool trf_three_needs_bone(const three_writer *three, trf_node node);

/* The lists in the uuids of such children, which have the numbers of their parents. */
#define THREE_STAND_IN_TARGETS TRF_THREE_LIST_COUNT
#define THREE_STAND_IN_BONES   (TRF_THREE_LIST_COUNT + 1)

void trf_three_emit_tree(three_writer *three, trf_emit *json);
void trf_three_emit_clips(three_writer *three, trf_emit *json, trf_node owner);

#endif

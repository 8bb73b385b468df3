/*
 * What three.js's format lacks, or holds less exactly, lies in `userData.trefoil`. three.js keeps
 * that when it saves an edited scene, so a value that refines one of its own counts only while the
 * two still agree.
 */
#ifndef TRF_SRC_IO_THREE_OWN_H
#define TRF_SRC_IO_THREE_OWN_H

#include "io/extras.h"
#include "io/three/three.h"

/* Raised only for a change that an earlier reader would misread. */
#define TRF_THREE_OWN_VERSION 1

static inline trf_json trf_three_own(trf_json json)
{
    return trf_json_get(trf_json_get(json, "userData"), TRF_OWN_KEY);
}

/* Fields that three.js lacks, or cannot hold in every case. */
extern const trf_field trf_three_own_material_fields[];
extern const trf_field trf_three_own_texture_fields[];
extern const trf_field trf_three_own_light_fields[];
extern const trf_field trf_three_own_scene_fields[];
extern const trf_field trf_three_own_camera_fields[];
extern const trf_field trf_three_own_tube_fields[];

extern const trf_choice trf_three_uniform_types[]; /* by their names in GLSL */
extern const uint8_t trf_three_uniform_sizes[];

/* three.js's name for a property, with its field's type. */
const trf_field *trf_three_property_field(trf_material_property property);

/* Takes the exact colours and rotations for a table of three.js's fields. */
void trf_three_refine_fields(trf_json own, const trf_field *fields, void *desc);

/* An array of any length, in scratch memory; NULL if it is absent or empty. */
void *trf_three_read_floats(trf_three *three, trf_json array, uint32_t item_size,
                            uint32_t *out_count);

trf_result trf_three_check_version(trf_json root);

/* Whether an object is as Trefoil saved it. three.js would have written a matrix alone. */
static inline bool trf_three_is_as_saved(const trf_three *three, trf_json json)
{
    return three->is_own && trf_json_has(json, "position");
}

trf_result trf_three_read_own_transform(trf_three *three, trf_json json, trf_node node);
trf_result trf_three_read_own_camera(trf_three *three, trf_json json, trf_node camera);
trf_result trf_three_read_overrides(trf_three *three, trf_json own, trf_node mesh);
trf_result trf_three_read_own_shader(trf_three *three, trf_json json, trf_material material);
trf_result trf_three_read_own_geometry(trf_three *three, trf_json own, trf_geometry geometry);

#endif

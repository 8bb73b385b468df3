/* What three.js calls the fields of descriptors, for whatever reads, animates or writes them. */
#ifndef TRF_SRC_IO_THREE_TABLES_H
#define TRF_SRC_IO_THREE_TABLES_H

#include <trefoil/curve.h>
#include <trefoil/scene.h>

#include "io/three/fields.h"

/* The types of material, by trf_material_kind. It ends with {0}. */
extern const trf_choice trf_three_material_types[];

/* Of a trf_material_desc. Some fields have one name for lines and another for wireframes. */
extern const trf_field trf_three_material_fields[];
/* Where these are absent or null, alpha is blended as colour is. */
extern const trf_field trf_three_blend_alpha_fields[];
/* These count only under "polygonOffset". */
extern const trf_field trf_three_polygon_offset_fields[];
/* Those of r55 that three.js has dropped. "ambient" and "wrapRGB" need more than a table. */
extern const trf_field trf_three_dropped_material_fields[];

extern const trf_field trf_three_light_fields[];   /* of a trf_light_desc */
extern const trf_field trf_three_shadow_fields[];  /* the same, in its "shadow" */
extern const trf_field trf_three_scene_fields[];   /* of a trf_scene_desc, but for "background" */
extern const trf_field trf_three_fog_fields[];     /* the same, in its "fog" */
extern const trf_field trf_three_texture_fields[]; /* of a trf_texture_desc */
extern const trf_field trf_three_camera_fields[];  /* of a trf_camera_desc, but for "fov" */
extern const trf_field trf_three_curve_fields[];   /* of a trf_curve_desc */

/* By trf_catmull_rom_type. It ends with NULL. */
extern const char *const trf_three_curve_spacings[];

#endif

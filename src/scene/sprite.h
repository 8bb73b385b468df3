/* What the writers ask about a sprite's geometry. */
#ifndef TRF_SRC_SCENE_SPRITE_H
#define TRF_SRC_SCENE_SPRITE_H

#include "geometry/geometry.h"

/* Whether this is the square that a sprite with that centre is given, and holds nothing more. */
bool trf_sprite_is_plain_square(const trf_geometry_data *geometry, trf_vec2 center);

#endif

/* The inside of a scene node is its trf_scene_desc, whose textures it holds. */
#ifndef TRF_SRC_SCENE_SCENE_H
#define TRF_SRC_SCENE_SCENE_H

#include <trefoil/scene/scene.h>

#include "scene/texture.h"

void trf_scene_drop_textures(trf_context *ctx, const trf_scene_desc *scene);

/* Fills in a zeroed scene from `source`. False when out of memory. */
bool trf_scene_copy(const trf_import *import, const trf_scene_desc *source, trf_scene_desc *copy);

#endif

/** @file The scene graph: nodes, meshes, cameras, lights, skins, materials and textures. */
#ifndef TRF_SCENE_H
#define TRF_SCENE_H

#include <trefoil/scene/asset.h>
#include <trefoil/scene/camera.h>
#include <trefoil/scene/follow.h>
#include <trefoil/scene/helper.h>
#include <trefoil/scene/light.h>
#include <trefoil/scene/lod.h>
#include <trefoil/scene/material.h>
#include <trefoil/scene/mesh.h>
#include <trefoil/scene/node.h>
#include <trefoil/scene/scene.h>
#include <trefoil/scene/shader.h>
#include <trefoil/scene/skin.h>
#include <trefoil/scene/surface.h>
#include <trefoil/scene/texture.h>
#include <trefoil/scene/transform.h>

#endif

/** @file All of Trefoil, but for drawing in a host's GL context: that is render/gl.h. */
#ifndef TRF_TREFOIL_H
#define TRF_TREFOIL_H

#include <trefoil/animation.h>
#include <trefoil/app.h>
#include <trefoil/bake.h>
#include <trefoil/base.h>
#include <trefoil/collide.h>
#include <trefoil/control.h>
#include <trefoil/curve.h>
#include <trefoil/geometry.h>
#include <trefoil/image.h>
#include <trefoil/io.h>
#include <trefoil/math.h>
#include <trefoil/query.h>
#include <trefoil/render.h>
#include <trefoil/scene.h>
#include <trefoil/window.h>

#endif

/**
 * @file Drawing scenes. Link `trefoil-render`. To draw inside a GL context of your own, include
 * <trefoil/render/gl.h> as well.
 */
#ifndef TRF_RENDER_H
#define TRF_RENDER_H

#include <trefoil/render/capture.h>
#include <trefoil/render/effect.h>
#include <trefoil/render/renderer.h>
#include <trefoil/render/target.h>

#endif

/** @file Rays, sweeps and overlaps against triangles in plain arrays. It needs no context. */
#ifndef TRF_COLLIDE_H
#define TRF_COLLIDE_H

#include <trefoil/collide/bvh.h>
#include <trefoil/collide/contact.h>
#include <trefoil/collide/ray.h>

#endif

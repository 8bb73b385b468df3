/** @file Questions to a scene: what a ray, a pixel or a shape meets. */
#ifndef TRF_QUERY_H
#define TRF_QUERY_H

#include <trefoil/query/pick.h>
#include <trefoil/query/world.h>
#include <trefoil/query/world_query.h>

#endif

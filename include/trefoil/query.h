/** @file Questions to a scene: what a ray or a pixel meets. */
#ifndef TRF_QUERY_H
#define TRF_QUERY_H

#include <trefoil/query/pick.h>

#endif

/* Painting the sky of a daylight. */
#ifndef TRF_SRC_APP_SKY_H
#define TRF_SRC_APP_SKY_H

#include <trefoil/app/daylight.h>
#include <trefoil/scene/texture.h>

/* A cube that has the horizon's colour all along the horizon. The sun's direction is a unit. */
trf_result trf_sky_create(trf_context *ctx, const trf_daylight_desc *weather, trf_texture *out);

#endif

/** @file Loading and drawing joined into the short common cases: the `trefoil-app` library. */
#ifndef TRF_APP_H
#define TRF_APP_H

#include <trefoil/app/app.h>
#include <trefoil/app/daylight.h>
#include <trefoil/app/overlay.h>
#include <trefoil/app/player.h>
#include <trefoil/app/shot.h>

#endif

/** @file A window with a frame loop, and what the user does in it: part of `trefoil-app`. */
#ifndef TRF_WINDOW_H
#define TRF_WINDOW_H

#include <trefoil/window/button.h>
#include <trefoil/window/input.h>
#include <trefoil/window/window.h>

#endif

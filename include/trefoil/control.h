/** @file Turning input, given as plain values, into the motion of cameras and characters. */
#ifndef TRF_CONTROL_H
#define TRF_CONTROL_H

#include <trefoil/control/animator.h>
#include <trefoil/control/character.h>
#include <trefoil/control/follow_camera.h>
#include <trefoil/control/orbit.h>

#endif

/* Curves for tests: read from the records of tests/oracle/curves.mjs, or drawn by chance. */
#ifndef TESTS_SUPPORT_CURVES_H
#define TESTS_SUPPORT_CURVES_H

#include "support/fixture.h"
#include "support/oracle.h"

#include <trefoil/curve.h>

trf_curve curve_read(trf_context *ctx, oracle *record);

/*
 * A curve of any kind but a callback, whose points lie on a grid so small that they often repeat,
 * line up and double back. It may have no length.
 */
trf_curve curve_awkward(trf_context *ctx, rng *random);

/* Its axes are unit vectors at right angles, and binormal = tangent x normal. */
void assert_frame_is_sound(trf_curve_frame frame);

#endif

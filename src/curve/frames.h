/* Parallel transport (Hanson and Ma, "Parallel Transport Approach to Curve Framing", 1995). */
#ifndef TRF_SRC_CURVE_FRAMES_H
#define TRF_SRC_CURVE_FRAMES_H

#include "curve/curve.h"

/* Sets the position and the tangent. False if a callback made either of them not finite. */
bool trf_frame_place(trf_curve_frame *frame, trf_curve_sample sample);

/* Sets the normals and binormals of `count` frames, one or more, from their tangents. */
void trf_frames_transport(trf_curve_frame *frames, uint32_t count);

/*
 * The last frame has the first one's tangent. Twists the frames until it is the same in all, each
 * by its `shares` entry, 0 to 1, of the whole twist; evenly where that is NULL.
 */
void trf_frames_close(trf_curve_frame *frames, uint32_t count, const float *shares);

/* trf_curve_compute_frames(). False if a callback gave a point that is not finite. */
bool trf_curve_frames(const trf_curve_data *curve, uint32_t segments, bool closed,
                      trf_curve_frame *frames);

#endif

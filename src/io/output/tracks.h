/* What writers need to know of tracks: what they drive, and where to sample them. */
#ifndef TRF_SRC_IO_OUTPUT_TRACKS_H
#define TRF_SRC_IO_OUTPUT_TRACKS_H

#include <trefoil/animation/clip.h>

#include "animation/name_index.h"
#include "io/output/saving.h"

typedef TRF_ARRAY(float) trf_times;

/* The nodes that a track drives, in turn: give 0 for the first. 0 after the last. */
uint32_t trf_track_next_target(const trf_graph *graph, const trf_name_index *names,
                               const trf_track_desc *track, uint32_t slot);

/* The number of floats in one value. */
uint32_t trf_track_value_size(const trf_track_desc *track);

/* Adds the times between which the track is straight, or near enough. */
void trf_track_add_sample_times(trf_saving *saving, const trf_track_desc *track, trf_times *times);

/* Makes times rise strictly. */
void trf_times_sort(trf_times *times);

#endif

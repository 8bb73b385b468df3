#ifndef TRF_SRC_IO_THREE_TRACK_TARGET_H
#define TRF_SRC_IO_THREE_TRACK_TARGET_H

#include <trefoil/animation/clip.h>

#include "io/three/three.h"
#include "io/three/track_path.h"

/*
 * Starts a track that drives what `path` names, as seen from `owner`, the object that has the clip.
 * False if no track can drive that. The track's strings may be those of `path`.
 */
bool trf_three_aim_track(trf_three *three, const trf_track_path *path, trf_node owner,
                         trf_track_desc *out_track);

#endif

/* Clips for the formats whose morph targets are the frames of a film. */
#ifndef TRF_SRC_IO_FRAME_CLIPS_H
#define TRF_SRC_IO_FRAME_CLIPS_H

#include <trefoil/scene/node.h>

#include "io/reader.h"

/* Hangs a clip on `root` for each label of the mesh's frames, if it has any. */
trf_result trf_reader_add_frame_clips(trf_reader *reader, trf_node mesh, trf_node root);

#endif

#ifndef TRF_SRC_IO_ASSIMP_FORMAT_H
#define TRF_SRC_IO_ASSIMP_FORMAT_H

#include "io/reader.h"

struct aiScene;

/* Only in a build with assimp. The scene must outlive the load, which reads its images. */
trf_result trf_assimp_convert(trf_reader *reader, const struct aiScene *scene, bool is_fbx,
                              trf_node *out_root);

#endif

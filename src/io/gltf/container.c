#include "io/reader.h"

#include <string.h>

static bool recognise(const trf_reader *reader)
{
    return (reader->file.size >= 4 && memcmp(reader->file.data, "glTF", 4) == 0) ||
           trf_json_has(trf_json_get(reader->json, "asset"), "version");
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    (void)out_root;
    return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL, "glTF cannot be read yet");
}

const trf_format trf_gltf_format = {"glTF", ".gltf .glb", recognise, NULL, build, NULL};

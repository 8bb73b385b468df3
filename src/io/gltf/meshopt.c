/* EXT_meshopt_compression: a buffer view is decoded when it is first needed. */
#include "io/gltf/gltf.h"

#include "io/plugin.h"
#include "io/plugins/tables.h"

#include <string.h>

/* The densest data is 64 bytes of zeros to one byte of headers. */
#define MAX_RATIO 64

static uint32_t read_choice(trf_json json, const char *const *names, uint32_t count)
{
    const char *name = trf_json_string(json, NULL, names[0]);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return i;
        }
    }
    trf_json_fail(json, TRF_ERROR_FORMAT, "\"%.40s\" is not known", name);
    return 0;
}

/* The decoders assert these rules of the extension, and do not check them. */
static bool is_lawful(const trf_meshopt_view *view)
{
    uint32_t stride = view->stride;
    if (view->mode != TRF_MESHOPT_ATTRIBUTES) {
        return (stride == 2 || stride == 4) && view->filter == TRF_MESHOPT_NO_FILTER &&
               (view->mode == TRF_MESHOPT_INDICES || view->count % 3 == 0);
    }
    return stride > 0 && stride <= 256 && stride % 4 == 0 &&
           (view->filter != TRF_MESHOPT_OCTAHEDRAL || stride <= 8) &&
           (view->filter != TRF_MESHOPT_QUATERNION || stride == 8);
}

static trf_result describe(gltf_model *gltf, trf_json json, trf_meshopt_view *out_view)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};
    trf_bytes bytes = {0};
    TRF_TRY(trf_gltf_slice_buffer(gltf, json, &bytes));
    *out_view = (trf_meshopt_view){.bytes = bytes.data, .size = bytes.size};
    out_view->mode = read_choice(trf_json_require(json, "mode"), modes, TRF_COUNT_OF(modes));
    out_view->filter = read_choice(trf_json_get(json, "filter"), filters, TRF_COUNT_OF(filters));
    out_view->count = trf_json_uint(trf_json_require(json, "count"), NULL, 0);
    out_view->stride = trf_json_uint(trf_json_require(json, "byteStride"), NULL, 0);
    if (!is_lawful(out_view)) {
        return trf_json_fail(json, TRF_ERROR_FORMAT,
                             "%u elements of %u bytes do not suit the mode %s with the filter %s",
                             out_view->count, out_view->stride, modes[out_view->mode],
                             filters[out_view->filter]);
    }
    if ((uint64_t)out_view->count * out_view->stride / MAX_RATIO > bytes.size) {
        return trf_json_fail(json, TRF_ERROR_FORMAT, "%zu bytes cannot hold %u elements",
                             bytes.size, out_view->count);
    }
    return trf_gltf_status(gltf);
}

bool trf_gltf_has_meshopt_decoder(const gltf_model *gltf)
{
    return gltf->reader->options.decode_meshopt || trf_plugin_is_built(TRF_PLUGIN_MESHOPT);
}

trf_result trf_gltf_decode_meshopt(gltf_model *gltf, trf_json json, trf_bytes *out_bytes)
{
    trf_reader *reader = gltf->reader;
    trf_meshopt_view view = {0};
    TRF_TRY(describe(gltf, json, &view));
    if (!reader->options.decode_meshopt) {
        const trf_meshopt_table *table = trf_plugin_open(reader, TRF_PLUGIN_MESHOPT, GLTF_MESHOPT);
        reader->options.decode_meshopt = table ? table->decode : NULL;
    }
    trf_blob *blob = trf_reader_create_blob(reader, view.count, view.stride);
    if (!blob || !reader->options.decode_meshopt) {
        return trf_json_check(json, trf_gltf_status(gltf));
    }
    view.elements = blob->bytes;
    trf_error error = {0};
    trf_result result = reader->options.decode_meshopt(&view, &error, reader->options.decoder_user);
    if (result != TRF_OK) {
        return trf_json_fail(json, result, "cannot decode it: %s", error.message);
    }
    *out_bytes = (trf_bytes){blob->bytes, blob->size};
    return TRF_OK;
}

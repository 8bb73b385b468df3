/* Buffers and the views into them. */
#include "io/gltf/gltf.h"

trf_result trf_gltf_request_buffers(gltf_model *gltf)
{
    for (uint32_t i = 0; i < trf_json_count(gltf->lists.buffers.items); i++) {
        trf_json buffer = trf_gltf_item(&gltf->lists.buffers, i);
        bool is_spare =
            trf_json_bool(trf_gltf_extension(buffer, GLTF_MESHOPT), "fallback", false) &&
            trf_gltf_has_meshopt_decoder(gltf);
        const char *uri = is_spare ? NULL : trf_json_string(buffer, "uri", NULL);
        gltf->buffers[i] = uri ? trf_reader_request(gltf->reader, uri, TRF_REQUEST_DATA) : NULL;
        TRF_TRY(trf_gltf_status(gltf));
    }
    return TRF_OK;
}

static trf_result find_buffer(gltf_model *gltf, uint32_t index, trf_bytes *out_bytes)
{
    trf_json buffer = trf_json_at(gltf->lists.buffers.items, index);
    const trf_source *source = gltf->buffers[index];
    if (!source && (index > 0 || !gltf->binary_chunk.data)) {
        return trf_json_fail(buffer, TRF_ERROR_FORMAT, "it has no uri, and no binary chunk");
    }
    const char *name = source ? source->request.uri : "the binary chunk";
    if (source && source->result != TRF_OK) {
        return trf_json_fail(buffer, source->result, "cannot read %.400s: %s", name,
                             source->reason);
    }
    *out_bytes = source ? source->bytes : gltf->binary_chunk;
    uint32_t length = trf_json_uint(buffer, "byteLength", 0);
    const char *impostor =
        source && out_bytes->size != length ? trf_describe_impostor(*out_bytes) : NULL;
    if (impostor) {
        return trf_json_fail(buffer, TRF_ERROR_FORMAT, "cannot use %.400s: %s", name, impostor);
    }
    if (out_bytes->size < length) {
        return trf_json_fail(buffer, TRF_ERROR_FORMAT,
                             "%.400s is truncated: it has %zu of its %u bytes", name,
                             out_bytes->size, length);
    }
    return trf_gltf_status(gltf);
}

trf_result trf_gltf_slice_buffer(gltf_model *gltf, trf_json json, trf_bytes *out_bytes)
{
    uint32_t index = trf_gltf_index(&gltf->lists.buffers, trf_json_require(json, "buffer"));
    uint64_t offset = trf_json_uint(json, "byteOffset", 0);
    uint32_t length = trf_json_uint(trf_json_require(json, "byteLength"), NULL, 0);
    if (index == TRF_NO_INDEX) {
        return trf_gltf_status(gltf);
    }
    trf_bytes buffer = {0};
    TRF_TRY(find_buffer(gltf, index, &buffer));
    if (offset + length > buffer.size) {
        return trf_json_fail(json, TRF_ERROR_FORMAT,
                             "%u bytes from %u on run past the end of buffers[%u], which has %zu",
                             length, (uint32_t)offset, index, buffer.size);
    }
    *out_bytes = (trf_bytes){buffer.data + offset, length};
    return TRF_OK;
}

/* Without a decoder, a compressed view is read from its uncompressed copy, if the file has one. */
static bool should_decode(gltf_model *gltf, trf_json view)
{
    if (!trf_json_exists(trf_gltf_extension(view, GLTF_MESHOPT))) {
        return false;
    }
    trf_json buffer = trf_gltf_follow(&gltf->lists.buffers, trf_json_get(view, "buffer"));
    return trf_gltf_has_meshopt_decoder(gltf) || !trf_json_has(buffer, "uri");
}

trf_result trf_gltf_view(gltf_model *gltf, trf_json reference, gltf_view *out_view)
{
    uint32_t index = trf_gltf_index(&gltf->lists.views, reference);
    trf_json view = trf_json_at(gltf->lists.views.items, index);
    *out_view = (gltf_view){.stride = trf_json_uint(view, "byteStride", 0)};
    if (!should_decode(gltf, view)) {
        return trf_gltf_slice_buffer(gltf, view, &out_view->bytes);
    }
    trf_bytes *decoded = &gltf->decoded_views[index];
    if (!decoded->data) {
        TRF_TRY(trf_gltf_decode_meshopt(gltf, trf_gltf_extension(view, GLTF_MESHOPT), decoded));
    }
    out_view->bytes = *decoded;
    return TRF_OK;
}

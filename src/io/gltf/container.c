/* glTF as a format of the loader: its two containers, and the order of the work. */
#include "io/gltf/gltf.h"

#include <stdio.h>
#include <string.h>

enum {
    HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8
};

static bool is_glb(trf_bytes file)
{
    return file.size >= 4 && memcmp(file.data, "glTF", 4) == 0;
}

static uint32_t read_uint32(const unsigned char *bytes)
{
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static trf_result read_header(trf_reader *reader, size_t *out_length)
{
    trf_bytes file = reader->file;
    if (file.size < HEADER_SIZE) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, "header",
                               "the file is truncated: it has only %zu bytes", file.size);
    }
    uint32_t version = read_uint32(file.data + 4);
    if (version != 2) {
        return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, "header",
                               "GLB version %u is not supported; export it as glTF 2.0", version);
    }
    *out_length = read_uint32(file.data + 8);
    if (*out_length > file.size) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, "header",
                               "the file is truncated: it has %zu of its %zu bytes", file.size,
                               *out_length);
    }
    return TRF_OK;
}

static trf_result read_glb(gltf_model *gltf)
{
    trf_reader *reader = gltf->reader;
    size_t length = 0;
    TRF_TRY(read_header(reader, &length));
    trf_bytes text = {0};
    for (size_t at = HEADER_SIZE; at < length && length - at >= CHUNK_HEADER_SIZE;) {
        const unsigned char *header = reader->file.data + at;
        trf_bytes chunk = {header + CHUNK_HEADER_SIZE, read_uint32(header)};
        if (chunk.size > length - at - CHUNK_HEADER_SIZE) {
            char place[32];
            snprintf(place, sizeof place, "byte %zu", at);
            return trf_reader_fail(reader, TRF_ERROR_FORMAT, place,
                                   "a chunk of %zu bytes runs past the end of the file",
                                   chunk.size);
        }
        if (!text.data && memcmp(header + 4, "JSON", 4) == 0) {
            text = chunk;
        } else if (!gltf->binary_chunk.data && memcmp(header + 4, "BIN\0", 4) == 0) {
            gltf->binary_chunk = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!text.data) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL, "the GLB has no JSON chunk");
    }
    return trf_json_parse(reader, text.data, text.size, &gltf->json);
}

static bool recognise(const trf_reader *reader)
{
    return is_glb(reader->file) || trf_json_has(trf_json_get(reader->json, "asset"), "version");
}

static trf_result prepare(trf_reader *reader)
{
    if (reader->state) {
        return TRF_OK;
    }
    gltf_model *gltf = reader->state = trf_reader_alloc(reader, 1, sizeof *gltf);
    if (!gltf) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    gltf->reader = reader;
    gltf->ctx = reader->ctx;
    gltf->json = reader->json;
    if (is_glb(reader->file)) {
        TRF_TRY(read_glb(gltf));
    }
    if (trf_json_type_of(gltf->json) != TRF_JSON_OBJECT) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL,
                               "not a glTF file: it is neither a JSON object nor a GLB with one");
    }
    TRF_TRY(trf_gltf_read_document(gltf));
    return trf_gltf_request_buffers(gltf);
}

static trf_result build(trf_reader *reader, trf_node *out_root)
{
    gltf_model *gltf = reader->state;
    gltf_plan plan;
    TRF_TRY(trf_gltf_plan_scene(gltf, &plan));
    TRF_TRY(trf_gltf_decode_draco(gltf));
    TRF_TRY(trf_gltf_create_nodes(gltf, &plan));
    TRF_TRY(trf_gltf_bind_skins(gltf, &plan));
    TRF_TRY(trf_gltf_read_animations(gltf));
    *out_root = gltf->root;
    return trf_reader_status(reader);
}

static void finish(trf_reader *reader)
{
    gltf_model *gltf = reader->state;
    trf_gltf_free_draco(gltf);
    trf_map_free(&reader->allocator, &gltf->primitives_by_hash);
    trf_map_free(&reader->allocator, &gltf->material_ids);
    trf_map_free(&reader->allocator, &gltf->texture_ids);
    trf_free(&reader->allocator, gltf->new_numbers.items);
}

const trf_format trf_gltf_format = {"glTF", ".gltf .glb", recognise, prepare, build, finish};

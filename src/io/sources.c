/* The files that a model refers to: one source for each, however often it is named. */
#include "io/reader.h"
#include "io/uri.h"

#include <string.h>

/* Longer than any path, even with every byte escaped. */
#define MAX_REFERENCE_LENGTH 16384

static void settle(trf_source *source, trf_result result, const char *reason)
{
    source->answered = true;
    source->result = result;
    source->reason = reason;
}

static trf_source *create_data_source(trf_reader *reader, const char *uri, trf_request_kind kind)
{
    trf_source *source = trf_reader_alloc(reader, 1, sizeof *source);
    if (!source) {
        return NULL;
    }
    source->request = (trf_request){kind, "the data URI", ""};
    settle(source, TRF_OK, NULL);
    if (kind == TRF_REQUEST_IMAGE && reader->options.skip_images) {
        return source;
    }
    unsigned char *data = trf_reader_adopt(reader, trf_alloc(&reader->allocator, strlen(uri), 1));
    if (!data) {
        return NULL;
    }
    source->bytes.data = data;
    if (!trf_uri_decode_data(uri, data, &source->bytes.size)) {
        source->bytes.size = 0;
        settle(source, TRF_ERROR_FORMAT, "it is not valid base64");
    }
    return source;
}

/* Requests outlive the reader's scratch memory, so each is one block with its own strings. */
static trf_source *create_file_source(trf_reader *reader, const char *uri, trf_request_kind kind)
{
    size_t size = strlen(uri) + 1;
    trf_source *source = trf_alloc_zeroed(&reader->allocator, 1, sizeof *source + 2 * size);
    if (!source) {
        trf_reader_fail_memory(reader);
        return NULL;
    }
    char *spelling = memcpy(source + 1, uri, size);
    char *path = spelling + size;
    source->request = (trf_request){kind, spelling, path};
    if (kind == TRF_REQUEST_MODEL) {
        memcpy(path, uri, size);
    } else {
        const char *refusal = trf_uri_to_path(uri, reader->options.asset_root != NULL, path);
        if (refusal) {
            settle(source, TRF_ERROR_IO, refusal);
            return trf_reader_adopt(reader, source);
        }
    }
    if (!TRF_ARRAY_PUSH(&reader->allocator, &reader->requests, source)) {
        trf_free(&reader->allocator, source);
        trf_reader_fail_memory(reader);
        return NULL;
    }
    return source;
}

const trf_source *trf_reader_request(trf_reader *reader, const char *uri, trf_request_kind kind)
{
    static const trf_source too_long = {.request = {.uri = "a file", .path = ""},
                                        .answered = true,
                                        .result = TRF_ERROR_IO,
                                        .reason = "its name is too long"};
    // A data URI is known by its address, since hashing it would cost as much as decoding it.
    bool is_data = kind != TRF_REQUEST_MODEL && trf_uri_is_data(uri);
    if (kind != TRF_REQUEST_MODEL && !is_data &&
        strnlen(uri, MAX_REFERENCE_LENGTH) == MAX_REFERENCE_LENGTH) {
        return &too_long;
    }
    uint64_t key = trf_hash_combine(is_data ? (uintptr_t)uri : trf_hash_string(uri), 0) + kind;
    trf_source *source = (trf_source *)(uintptr_t)trf_map_get(&reader->sources_by_uri, key);
    if (source && source->request.kind == kind &&
        (is_data || strcmp(source->request.uri, uri) == 0)) {
        return source;
    }
    source =
        is_data ? create_data_source(reader, uri, kind) : create_file_source(reader, uri, kind);
    if (source &&
        !trf_map_set(&reader->allocator, &reader->sources_by_uri, key, (uintptr_t)source)) {
        trf_reader_fail_memory(reader);
        return NULL;
    }
    return source;
}

static size_t folder_length(const char *path, size_t length)
{
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') {
        length--;
    }
    return length;
}

const char *trf_reader_resolve_path(trf_reader *reader, const char *base_uri, const char *path)
{
    size_t length = strlen(path);
    if (length >= 2 && path[0] == '"' && path[length - 1] == '"') {
        path++;
        length -= 2;
    }
    // Such a path is one on the author's machine, and the file mostly travels beside the model.
    bool is_foreign = (length > 2 && path[1] == ':') || trf_starts_with_any_case(path, "file:") ||
                      path[0] == '\\' || (path[0] == '/' && !reader->options.asset_root);
    size_t dropped = is_foreign ? folder_length(path, length) : 0;
    path += dropped;
    length -= dropped;
    bool is_relative = path[0] != '/' && !memchr(path, ':', length);
    size_t kept = base_uri && is_relative ? folder_length(base_uri, strlen(base_uri)) : 0;
    char *uri = trf_reader_count_decoded(reader, kept + length, 1) == TRF_OK
                    ? trf_reader_alloc(reader, kept + length + 1, 1)
                    : NULL;
    if (uri) {
        memcpy(uri, kept ? base_uri : "", kept);
        memcpy(uri + kept, path, length);
        uri[kept + length] = '\0';
    }
    return uri;
}

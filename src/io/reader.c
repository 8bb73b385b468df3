/* A reader's failures, warnings, memory and limits. */
#include "io/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MAX_WARNINGS 100
#define MAX_REPEATS  1000 /* each has cost a search for its place */

trf_result trf_reader_fail(trf_reader *reader, trf_result code, const char *place,
                           const char *format, ...)
{
    trf_error *failure = &reader->failure;
    if (failure->code == TRF_OK) {
        va_list arguments;
        va_start(arguments, format);
        trf_format_line(failure->message, sizeof failure->message, format, arguments);
        va_end(arguments);
        snprintf(failure->place, sizeof failure->place, "%s", place ? place : "");
        failure->code = code;
    }
    return failure->code;
}

trf_result trf_reader_fail_memory(trf_reader *reader)
{
    return trf_reader_fail(reader, TRF_ERROR_OUT_OF_MEMORY, NULL, "out of memory");
}

trf_result trf_reader_check(trf_reader *reader, const char *place, trf_result result)
{
    if (result == TRF_OK) {
        return trf_reader_status(reader);
    }
    const trf_error *error = trf_context_get_error(reader->ctx);
    // What the engine takes for its caller's mistake is here the file's.
    bool misuse = result == TRF_ERROR_INVALID_ARGUMENT || result == TRF_ERROR_INVALID_HANDLE;
    trf_reader_fail(reader, misuse ? TRF_ERROR_FORMAT : result, NULL, "%s",
                    error->code == result ? error->message : trf_result_describe(result));
    if (place && !reader->failure.place[0]) {
        snprintf(reader->failure.place, sizeof reader->failure.place, "%s", place);
    }
    return trf_reader_status(reader);
}

bool trf_reader_wants_warnings(const trf_reader *reader)
{
    return reader->options.on_warning && reader->warnings.count <= MAX_WARNINGS &&
           reader->repeated_warnings <= MAX_REPEATS && trf_reader_status(reader) == TRF_OK;
}

void trf_reader_warn(trf_reader *reader, const char *place, const char *format, ...)
{
    if (!trf_reader_wants_warnings(reader)) {
        return;
    }
    trf_error line;
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(line.message, sizeof line.message, format, arguments);
    va_end(arguments);
    if (reader->warnings.count == MAX_WARNINGS || reader->repeated_warnings == MAX_REPEATS) {
        trf_error_write(&line, TRF_OK, "%s: further warnings are left out", reader->name);
    } else {
        trf_error_write(&line, TRF_OK, "%s: %s%s%s", reader->name, place ? place : "",
                        place && *place ? ": " : "", line.message);
    }
    for (uint32_t i = 0; i < reader->warnings.count; i++) {
        if (strcmp(reader->warnings.items[i], line.message) == 0) {
            reader->repeated_warnings++;
            return;
        }
    }
    char *kept = trf_reader_copy_text(reader, line.message, strlen(line.message));
    if (kept && !TRF_ARRAY_PUSH(&reader->allocator, &reader->warnings, kept)) {
        trf_reader_fail_memory(reader);
    }
}

void *trf_reader_adopt(trf_reader *reader, void *block)
{
    if (!block || !TRF_ARRAY_PUSH(&reader->allocator, &reader->scratch, block)) {
        trf_free(&reader->allocator, block);
        trf_reader_fail_memory(reader);
        return NULL;
    }
    return block;
}

void *trf_reader_alloc(trf_reader *reader, size_t count, size_t item_size)
{
    return trf_reader_adopt(reader, trf_alloc_zeroed(&reader->allocator, count, item_size));
}

char *trf_reader_copy_text(trf_reader *reader, const char *text, size_t length)
{
    char *copy = trf_reader_alloc(reader, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

trf_blob *trf_reader_create_blob(trf_reader *reader, uint64_t count, size_t item_size)
{
    if (trf_reader_count_decoded(reader, count, item_size) != TRF_OK) {
        return NULL;
    }
    trf_blob *blob = count == (size_t)count
                         ? trf_blob_create(&reader->allocator, NULL, (size_t)count, item_size)
                         : NULL;
    if (!blob || !TRF_ARRAY_PUSH(&reader->allocator, &reader->blobs, blob)) {
        trf_blob_release(blob);
        trf_reader_fail_memory(reader);
        return NULL;
    }
    return blob;
}

trf_result trf_reader_grow(trf_reader *reader, void *items_address, uint32_t *capacity,
                           uint64_t needed, size_t item_size)
{
    uint64_t roomy = TRF_MAX(needed, TRF_MIN(2 * (uint64_t)*capacity + 16, UINT32_MAX));
    TRF_TRY(trf_reader_count_decoded(reader, roomy - *capacity, item_size));
    return trf_grow(&reader->allocator, items_address, capacity, roomy, item_size)
               ? TRF_OK
               : trf_reader_fail_memory(reader);
}

static trf_result carry_on(trf_reader *reader)
{
    return trf_reader_is_cancelled(reader)
               ? trf_reader_fail(reader, TRF_ERROR_CANCELLED, NULL, "the load was cancelled")
               : trf_reader_status(reader);
}

/* Adds a product to a total, unless that would pass the limit. */
static bool spend(uint64_t *total, uint64_t limit, uint64_t count, uint64_t each)
{
    uint64_t amount;
    if (__builtin_mul_overflow(count, each, &amount) || amount > limit - *total) {
        return false;
    }
    *total += amount;
    return true;
}

trf_result trf_reader_count_decoded(trf_reader *reader, uint64_t count, uint64_t item_size)
{
    uint64_t limit = reader->options.max_decoded_bytes;
    if (!spend(&reader->decoded_bytes, limit, count, item_size)) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL,
                               "the model decodes to more than the limit of %" PRIu64 " bytes",
                               limit);
    }
    return carry_on(reader);
}

trf_result trf_reader_count_drawn(trf_reader *reader, uint64_t vertices, uint64_t instances)
{
    uint64_t limit = reader->options.max_drawn_vertices;
    if (!spend(&reader->drawn_vertices, limit, vertices, instances)) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL,
                               "the model draws more than the limit of %" PRIu64 " vertices",
                               limit);
    }
    return trf_reader_status(reader);
}

trf_result trf_reader_count_node(trf_reader *reader, uint32_t depth)
{
    if (depth > reader->options.max_depth) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL,
                               "nodes are nested deeper than the limit of %u",
                               reader->options.max_depth);
    }
    if (reader->node_count >= reader->options.max_nodes) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL,
                               "the model has more than the limit of %u nodes",
                               reader->options.max_nodes);
    }
    reader->node_count++;
    return carry_on(reader);
}

void trf_reader_clear(trf_reader *reader)
{
    const trf_allocator *allocator = &reader->allocator;
    for (uint32_t i = 0; i < reader->scratch.count; i++) {
        trf_free(allocator, reader->scratch.items[i]);
    }
    for (uint32_t i = 0; i < reader->blobs.count; i++) {
        trf_blob_release(reader->blobs.items[i]);
    }
    for (uint32_t i = 0; i < reader->pictures.count; i++) {
        trf_image_destroy(reader->pictures.items[i].image);
    }
    trf_free(allocator, reader->scratch.items);
    trf_free(allocator, reader->blobs.items);
    trf_free(allocator, reader->pictures.items);
    trf_free(allocator, reader->warnings.items);
    trf_map_free(allocator, &reader->sources_by_uri);
    trf_map_free(allocator, &reader->pictures_by_origin);
    trf_reader kept = *reader;
    *reader = (trf_reader){
        .ctx = kept.ctx, .name = kept.name, .allocator = kept.allocator, .failure = kept.failure};
    reader->requests = kept.requests;
}

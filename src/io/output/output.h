/*
 * A file that appears whole or not at all. Bytes go through a buffer into a temporary file beside
 * the target, which takes the target's place at the end. What cannot be replaced, such as a pipe,
 * a device or the standard output, is written directly.
 *
 * Writing never reports failure. The first one is kept, and trf_output_finish() reports it.
 */
#ifndef TRF_SRC_IO_OUTPUT_OUTPUT_H
#define TRF_SRC_IO_OUTPUT_OUTPUT_H

#include <trefoil/base.h>

#define TRF_OUTPUT_BUFFER_SIZE ((size_t)64 << 10)

typedef struct trf_output {
    trf_allocator allocator;
    const char *path; /* the caller's, for messages */
    struct trf_output_storage *storage;
    char *next; /* the free part of the buffer */
    char *end;
    int descriptor;
    int failure; /* an errno, or 0 */
    /* For an output without a path: what has been flushed. */
    char *memory;
    size_t memory_size;
    size_t memory_capacity;
} trf_output;

/* On success, end with trf_output_finish() or trf_output_abandon(). `path` must last until then. */
trf_result trf_output_open(trf_output *output, const trf_allocator *allocator, const char *path,
                           trf_error *error);

/* Puts the file in its place, or on failure removes it. */
trf_result trf_output_finish(trf_output *output, trf_error *error);

/* The same in two steps, for files that appear together. After a failure the output is gone. */
trf_result trf_output_close(trf_output *output, trf_error *error);
trf_result trf_output_commit(trf_output *output, trf_error *error);

/* Gathers the bytes in `memory`. False when out of memory; trf_output_abandon() suits either way.
 */
bool trf_output_open_memory(trf_output *output, const trf_allocator *allocator);

/* Removes the file, and leaves the target as it was. */
void trf_output_abandon(trf_output *output);

void trf_output_write(trf_output *output, const void *bytes, size_t size);
void trf_output_write_text(trf_output *output, const char *text);

/* In quotes, with JSON's escapes. Bytes that are not UTF-8 become U+FFFD. */
void trf_output_write_json_string(trf_output *output, const char *text);

void trf_output_flush(trf_output *output);

/* Room for `size` bytes, at most a buffer's worth. Set `next` to the end of what you put there. */
static inline char *trf_output_reserve(trf_output *output, size_t size)
{
    if ((size_t)(output->end - output->next) < size) {
        trf_output_flush(output);
    }
    return output->next;
}

/* The end of a path from its last name's last dot on, or "". */
const char *trf_output_extension(const char *path);

/* Whether that is `extension`, which is in lower case, in any letter case. */
bool trf_output_has_extension(const char *path, const char *extension);

#endif

/* Reading a file into memory. */
#ifndef TRF_SRC_IO_WHOLE_FILE_H
#define TRF_SRC_IO_WHOLE_FILE_H

#include "base/memory.h"
#include "io/watch.h"

#include <trefoil/base/context.h>

/* Why a file cannot be read: a value of errno, or one of these. */
enum {
    TRF_FILE_NOT_REGULAR = -1,
    TRF_FILE_TOO_LARGE = -2,
    TRF_FILE_LAST_REASON = TRF_FILE_TOO_LARGE
};

typedef enum trf_file_access {
    TRF_FILE_READ,      /* a regular file */
    TRF_FILE_READ_PIPE, /* or a pipe, for a path that the user has named */
    TRF_FILE_PROBE      /* only opens a regular file, and gives no block */
} trf_file_access;

typedef struct trf_whole_file {
    char *block; /* the caller's to free */
    size_t size;
} trf_whole_file;

/* Reads a file of at most `limit` bytes. Returns 0, or a reason and no block. `watch` may be NULL.
 */
int trf_file_read(const trf_allocator *allocator, const char *path, trf_file_access access,
                  uint64_t limit, trf_watch *watch, trf_whole_file *out_file);

typedef struct trf_file_fault {
    trf_result code;
    char text[128];
} trf_file_fault;

trf_file_fault trf_file_explain(int reason);

#endif

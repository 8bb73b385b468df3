#include "io/whole_file.h"

#include "base/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A load can be cancelled between reads. */
#define READ_SIZE ((size_t)4 << 20)

/* Reads to the end, which for a pipe is not known beforehand. */
static int read_to_end(const trf_allocator *allocator, int descriptor, uint64_t expected,
                       uint64_t limit, trf_watch *watch, trf_whole_file *file)
{
    size_t capacity = 0;
    while (expected <= limit && file->size <= limit) {
        if (trf_watch_is_cancelled(watch)) {
            return ECANCELED;
        }
        if (file->size < expected) {
            trf_watch_advance(watch,
                              (unsigned)(TRF_STAGE_PREPARE * (uint64_t)file->size / expected));
        }
        if (file->size == capacity) {
            // The spare byte lets the read that meets the end do without more memory.
            capacity = (size_t)TRF_MIN(TRF_MAX(expected, 2 * (uint64_t)capacity), limit) + 1;
            char *grown = trf_realloc(allocator, file->block, capacity, 1);
            if (!grown) {
                return ENOMEM;
            }
            file->block = grown;
            trf_prefault(grown, file->size ? 0 : capacity);
        }
        ssize_t count =
            read(descriptor, file->block + file->size, TRF_MIN(capacity - file->size, READ_SIZE));
        if (count == 0) {
            return 0;
        }
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        file->size += (size_t)TRF_MAX(count, 0);
    }
    return TRF_FILE_TOO_LARGE;
}

int trf_file_read(const trf_allocator *allocator, const char *path, trf_file_access access,
                  uint64_t limit, trf_watch *watch, trf_whole_file *out_file)
{
    *out_file = (trf_whole_file){0};
    bool takes_pipe = access == TRF_FILE_READ_PIPE;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (takes_pipe ? 0 : O_NONBLOCK));
    if (descriptor < 0) {
        return errno;
    }
    struct stat status;
    int reason = 0;
    if (fstat(descriptor, &status) != 0) {
        reason = errno;
    } else if (!S_ISREG(status.st_mode) && !(takes_pipe && S_ISFIFO(status.st_mode))) {
        reason = S_ISDIR(status.st_mode) ? EISDIR : TRF_FILE_NOT_REGULAR;
    } else if (access != TRF_FILE_PROBE) {
        reason = read_to_end(allocator, descriptor, (uint64_t)status.st_size,
                             TRF_MIN(limit, PTRDIFF_MAX / 2), watch, out_file);
    }
    close(descriptor);
    if (reason) {
        trf_free(allocator, out_file->block);
        *out_file = (trf_whole_file){0};
    }
    return reason;
}

trf_file_fault trf_file_explain(int reason)
{
    switch (reason) {
    case ENOENT:
    case ENOTDIR:
        return (trf_file_fault){TRF_ERROR_NOT_FOUND, "no such file"};
    case ENOMEM:
        return (trf_file_fault){TRF_ERROR_OUT_OF_MEMORY, "out of memory"};
    case ECANCELED:
        return (trf_file_fault){TRF_ERROR_CANCELLED, "the load was cancelled"};
    case EISDIR:
        return (trf_file_fault){TRF_ERROR_IO, "it is a folder, not a file"};
    case TRF_FILE_NOT_REGULAR:
        return (trf_file_fault){TRF_ERROR_IO, "it is not a regular file"};
    case TRF_FILE_TOO_LARGE:
        return (trf_file_fault){TRF_ERROR_LIMIT, "it is too large"};
    default: {
        trf_file_fault fault = {TRF_ERROR_IO, "it cannot be read"};
        (void)strerror_r(reason, fault.text, sizeof fault.text);
        return fault;
    }
    }
}

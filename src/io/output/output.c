#include "io/output/output.h"

#include "base/error.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS           40
#define MAX_TEMPORARY_NAMES 10000
#define PERMISSION_BITS     0777

typedef struct trf_output_storage {
    char target[PATH_MAX];    /* the path, past any symbolic links */
    char temporary[PATH_MAX]; /* empty while there is no such file */
    char buffer[TRF_OUTPUT_BUFFER_SIZE];
} trf_output_storage;

/* Up to and with the last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

const char *trf_output_extension(const char *path)
{
    const char *dot = strrchr(path + folder_length(path), '.');
    return dot ? dot : "";
}

bool trf_output_has_extension(const char *path, const char *extension)
{
    // Not strcasecmp(): in a Turkish locale, I is not the capital of i.
    const char *own = trf_output_extension(path);
    for (; *own && *extension; own++, extension++) {
        if ((*own >= 'A' && *own <= 'Z' ? *own - 'A' + 'a' : *own) != *extension) {
            return false;
        }
    }
    return *own == *extension;
}

/*
 * Renaming onto a link would replace the link. realpath() will not do, as the file that it leads
 * to need not exist yet. This and the functions below return an errno, or 0.
 */
static int follow_links(const char *path, char *target)
{
    if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    for (int followed = 0; followed < MAX_LINKS; followed++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link);
        if (length <= 0) {
            return 0;
        }
        size_t kept = link[0] == '/' ? 0 : folder_length(target);
        if (kept + (size_t)length >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

/* Not mkstemp(), whose files are private whatever the umask allows. */
static int create_temporary(trf_output *output)
{
    trf_output_storage *storage = output->storage;
    int cause = EEXIST;
    for (int number = 0; number < MAX_TEMPORARY_NAMES && cause == EEXIST; number++) {
        if (snprintf(storage->temporary, PATH_MAX, "%.*s.trefoil-%ld-%d.tmp",
                     (int)folder_length(storage->target), storage->target, (long)getpid(),
                     number) >= PATH_MAX) {
            cause = ENAMETOOLONG;
            break;
        }
        output->descriptor =
            open(storage->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->descriptor >= 0) {
            return 0;
        }
        cause = errno;
    }
    storage->temporary[0] = '\0';
    return cause;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int open_existing(trf_output *output, const struct stat *existing)
{
    struct stat other;
    if (fstat(STDOUT_FILENO, &other) == 0 && is_same_file(existing, &other)) {
        // Its own descriptor keeps the position and the append mode that the shell gave it.
        output->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (!S_ISREG(existing->st_mode) || stat(output->storage->target, &other) != 0 ||
               !is_same_file(existing, &other)) {
        // The last two are for /dev/fd/N of a file that has no name any more.
        output->descriptor = open(output->path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    } else if (access(output->path, W_OK) == 0) {
        int cause = create_temporary(output);
        if (cause == 0) {
            // File systems without permissions refuse this, and lose nothing by it.
            (void)fchmod(output->descriptor, existing->st_mode & PERMISSION_BITS);
        }
        return cause;
    }
    return output->descriptor >= 0 ? 0 : errno;
}

static int open_descriptor(trf_output *output)
{
    int cause = follow_links(output->path, output->storage->target);
    if (cause != 0) {
        return cause;
    }
    struct stat existing;
    if (stat(output->path, &existing) == 0) {
        return open_existing(output, &existing);
    }
    return errno == ENOENT ? create_temporary(output) : errno;
}

static trf_result give_up(trf_output *output, int cause, trf_error *error)
{
    trf_output_abandon(output);
    char words[128] = "its folder does not exist";
    if (cause != ENOENT && strerror_r(cause, words, sizeof words) != 0) {
        (void)snprintf(words, sizeof words, "error %d", cause);
    }
    return trf_error_set(error, TRF_ERROR_IO, "%s: cannot write: %s", output->path, words);
}

trf_result trf_output_open(trf_output *output, const trf_allocator *allocator, const char *path,
                           trf_error *error)
{
    if (!*path) {
        return trf_error_set(error, TRF_ERROR_INVALID_ARGUMENT, "the path to write to is empty");
    }
    trf_output_storage *storage = trf_alloc(allocator, 1, sizeof *storage);
    if (!storage) {
        return trf_error_set(error, TRF_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    }
    storage->temporary[0] = '\0';
    *output = (trf_output){.allocator = *allocator,
                           .path = path,
                           .storage = storage,
                           .next = storage->buffer,
                           .end = storage->buffer + sizeof storage->buffer,
                           .descriptor = -1};
    int cause = open_descriptor(output);
    return cause == 0 ? TRF_OK : give_up(output, cause, error);
}

bool trf_output_open_memory(trf_output *output, const trf_allocator *allocator)
{
    trf_output_storage *storage = trf_alloc(allocator, 1, sizeof *storage);
    *output = (trf_output){.allocator = *allocator, .storage = storage, .descriptor = -1};
    if (storage) {
        storage->temporary[0] = '\0';
        output->next = storage->buffer;
        output->end = storage->buffer + sizeof storage->buffer;
    }
    return storage != NULL;
}

static void gather(trf_output *output, const char *bytes, size_t size)
{
    size_t needed = output->memory_size + size;
    if (needed > output->memory_capacity) {
        size_t capacity = TRF_MAX(needed, 2 * output->memory_capacity);
        char *grown = trf_realloc(&output->allocator, output->memory, capacity, 1);
        if (!grown) {
            output->failure = ENOMEM;
            return;
        }
        output->memory = grown;
        output->memory_capacity = capacity;
    }
    memcpy(output->memory + output->memory_size, bytes, size);
    output->memory_size = needed;
}

static void write_through(trf_output *output, const char *bytes, size_t size)
{
    if (!output->path && size > 0 && output->failure == 0) {
        gather(output, bytes, size);
        return;
    }
    while (size > 0 && output->failure == 0) {
        ssize_t written = write(output->descriptor, bytes, size);
        if (written > 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            output->failure = written == 0 ? EIO : errno;
        }
    }
}

void trf_output_flush(trf_output *output)
{
    char *buffer = output->storage->buffer;
    write_through(output, buffer, (size_t)(output->next - buffer));
    output->next = buffer;
}

void trf_output_write(trf_output *output, const void *bytes, size_t size)
{
    if (size >= TRF_OUTPUT_BUFFER_SIZE) {
        trf_output_flush(output);
        write_through(output, bytes, size);
    } else {
        memcpy(trf_output_reserve(output, size), bytes, size);
        output->next += size;
    }
}

void trf_output_write_text(trf_output *output, const char *text)
{
    trf_output_write(output, text, strlen(text));
}

trf_result trf_output_close(trf_output *output, trf_error *error)
{
    trf_output_flush(output);
    // Network file systems report a full disk only now.
    if (close(output->descriptor) != 0 && output->failure == 0) {
        output->failure = errno;
    }
    output->descriptor = -1;
    return output->failure == 0 ? TRF_OK : give_up(output, output->failure, error);
}

trf_result trf_output_commit(trf_output *output, trf_error *error)
{
    trf_output_storage *storage = output->storage;
    if (storage->temporary[0] && rename(storage->temporary, storage->target) != 0) {
        return give_up(output, errno, error);
    }
    trf_free(&output->allocator, storage);
    return TRF_OK;
}

trf_result trf_output_finish(trf_output *output, trf_error *error)
{
    TRF_TRY(trf_output_close(output, error));
    return trf_output_commit(output, error);
}

void trf_output_abandon(trf_output *output)
{
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    if (output->storage && output->storage->temporary[0]) {
        unlink(output->storage->temporary);
    }
    trf_free(&output->allocator, output->memory);
    trf_free(&output->allocator, output->storage);
}

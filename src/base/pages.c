// For madvise(), which POSIX lacks.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define LEAST_SIZE ((size_t)128 << 10) /* more than a page anywhere */

void trf_prefault(void *start, size_t size)
{
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    if (size >= LEAST_SIZE) {
        size_t page = (size_t)sysconf(_SC_PAGESIZE), skipped = -(uintptr_t)start % page;
        (void)madvise((char *)start + skipped, (size - skipped) / page * page, MADV_POPULATE_WRITE);
    }
#else
    (void)start;
    (void)size;
#endif
}

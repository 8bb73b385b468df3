// For madvise(), which POSIX lacks.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define LEAST_SIZE ((size_t)128 << 10) /* more than a page anywhere */
#define HUGE_PAGE  ((size_t)2 << 20)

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

void trf_prefer_huge_pages(void *start, size_t size)
{
#if defined(__linux__) && defined(MADV_HUGEPAGE)
    size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    if (size >= skipped + HUGE_PAGE) {
        (void)madvise((char *)start + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE,
                      MADV_HUGEPAGE);
    }
#else
    (void)start;
    (void)size;
#endif
}

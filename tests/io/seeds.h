/* The files that the tests make are the seeds of the fuzzers: see tests/fuzz/run. */
#ifndef TESTS_IO_SEEDS_H
#define TESTS_IO_SEEDS_H

#include <stddef.h>

/* Keeps a copy in the folder that TREFOIL_SEEDS names, if it is set, with the extension of `name`.
 */
void keep_seed(const char *name, const void *bytes, size_t size);

#endif

/* Advice to the system about large blocks. */
#ifndef TRF_SRC_BASE_PAGES_H
#define TRF_SRC_BASE_PAGES_H

#include <stddef.h>

/*
 * For fresh memory that is about to be written in full: has it mapped in one call, where writing
 * would stop for every page. Does nothing for a few pages, or on a system that cannot.
 */
void trf_prefault(void *start, size_t size);

#endif

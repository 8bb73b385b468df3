/* Advice to the system about large blocks. */
#ifndef TRF_SRC_BASE_PAGES_H
#define TRF_SRC_BASE_PAGES_H

#include <stddef.h>

/*
 * For fresh memory that is about to be written in full: has it mapped in one call, where writing
 * would stop for every page. Does nothing for a few pages, or on a system that cannot. Every new
 * blob has had this call.
 *
 * It does not ask for huge pages. A virtual machine hands free ones back to its host, and taking
 * them again costs more than they save.
 */
void trf_prefault(void *start, size_t size);

/*
 * For fresh memory that will be read at random: asks for pages of 2 MiB, since with small ones
 * nearly every read would miss the address cache. Does nothing for less, or where there are none.
 */
void trf_prefer_huge_pages(void *start, size_t size);

#endif

/* Advice to the system about large blocks. */
#ifndef TRF_SRC_BASE_PAGES_H
#define TRF_SRC_BASE_PAGES_H

#include <stddef.h>

/*
 * For fresh memory that is about to be written in full: has it mapped in one call, where writing
 * would stop for every page. Does nothing for a few pages, or on a system that cannot. Every new
 * blob has had this call.
 */
void trf_prefault(void *start, size_t size);

/*
 * Asks for pages of 2 MiB in fresh memory. They are quicker to map and to free, and random reads
 * miss the address cache less. Does nothing for a smaller block, or where there are none.
 *
 * A virtual machine may hand free ones back to its host, and then the first use of one costs more.
 */
void trf_prefer_huge_pages(void *start, size_t size);

#endif

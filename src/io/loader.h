/* Answering a loader without a copy, and watching it. */
#ifndef TRF_SRC_IO_LOADER_H
#define TRF_SRC_IO_LOADER_H

#include <trefoil/io/loader.h>

#include "io/watch.h"

/* The watch must outlive the loader. */
void trf_loader_set_watch(trf_loader *loader, trf_watch *watch);

/* As trf_loader_feed(), with bytes that stay as they are until the loader is destroyed. */
trf_result trf_loader_lend(trf_loader *loader, const trf_request *request, const void *bytes,
                           size_t size);

/* As trf_loader_feed() for an open request, taking over a block from the loader's allocator. */
trf_result trf_loader_give(trf_loader *loader, const trf_request *request, void *block,
                           size_t size);

/* How many more bytes the loader may be fed. */
uint64_t trf_loader_get_room(const trf_loader *loader);

/* Answers an open request with a file that is larger than that. */
trf_result trf_loader_refuse_size(trf_loader *loader, const trf_request *request);

#endif

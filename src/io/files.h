/* Answering a loader's requests from the file system. */
#ifndef TRF_SRC_IO_FILES_H
#define TRF_SRC_IO_FILES_H

#include <trefoil/io/loader.h>

#include "io/watch.h"

/*
 * Answers requests until there are no more. References start from the folder of `model_path`, or
 * where that is NULL, from the asset root.
 */
void trf_feed_from_files(trf_loader *loader, const char *model_path, const trf_load_desc *options,
                         trf_watch *watch);

#endif

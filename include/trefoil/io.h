/** @file Files in and out: the `trefoil-io` library. */
#ifndef TRF_IO_H
#define TRF_IO_H

#include <trefoil/io/decoders.h>
#include <trefoil/io/extras.h>
#include <trefoil/io/font_file.h>
#include <trefoil/io/image_file.h>
#include <trefoil/io/load.h>
#include <trefoil/io/load_job.h>
#include <trefoil/io/loader.h>
#include <trefoil/io/save.h>

#endif

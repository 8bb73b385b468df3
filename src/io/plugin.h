/*
 * The heavy libraries are optional, and each sits behind a small shared object, built from
 * io/plugins/. One is opened when a file first needs it, so a program starts without any of them.
 */
#ifndef TRF_SRC_IO_PLUGIN_H
#define TRF_SRC_IO_PLUGIN_H

#include "io/reader.h"

typedef enum trf_plugin {
    TRF_PLUGIN_DRACO,
    TRF_PLUGIN_MESHOPT,
    TRF_PLUGIN_ASSIMP,
} trf_plugin;

bool trf_plugin_is_built(trf_plugin plugin);

/*
 * The plugin's table of io/plugins/tables.h, which stays loaded. Else NULL, with the reader failed
 * in a message that calls what needed it `purpose`.
 */
const void *trf_plugin_open(trf_reader *reader, trf_plugin plugin, const char *purpose);

#endif

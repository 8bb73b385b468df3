/* What the plugins export: each one table, named trf_plugin_table. They use nothing of Trefoil's.
 */
#ifndef TRF_SRC_IO_PLUGINS_TABLES_H
#define TRF_SRC_IO_PLUGINS_TABLES_H

#include <trefoil/io/decoders.h>

#define TRF_PLUGIN_EXPORT __attribute__((visibility("default")))

typedef struct trf_draco_table {
    trf_draco_decoder *decode;
} trf_draco_table;

typedef struct trf_meshopt_table {
    trf_meshopt_decoder *decode;
} trf_meshopt_table;

struct aiScene;

typedef struct trf_assimp_table {
    /* Reads "fbx" or "dae" into triangles, lines and points. It opens no file. */
    trf_result (*import)(const void *bytes, size_t size, const char *extension,
                         struct aiScene **out_scene, trf_error *error);
    void (*release)(struct aiScene *scene);
} trf_assimp_table;

#endif

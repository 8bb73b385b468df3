/* What the writers of OBJ and of its MTL share. */
#ifndef TRF_SRC_IO_OBJ_WRITE_H
#define TRF_SRC_IO_OBJ_WRITE_H

#include "io/output/catalog.h"
#include "scene/mesh.h"

/* Set `saving`, and leave the rest zero. */
typedef struct trf_mtl_writer {
    trf_saving *saving;
    const char *file_name; /* NULL until a material is used */
    trf_output text;
    trf_numbering materials;
    trf_numbering names;
    trf_numbering pictures;
    TRF_ARRAY(bool) is_numbered; /* by material: whether its name alone would not do */
} trf_mtl_writer;

/* With `_` for what would end the line. */
void trf_obj_write_name(trf_output *output, const char *name);

/* Writes into the OBJ file what selects the material of a part, and adds that to the library. */
void trf_mtl_use(trf_mtl_writer *writer, const trf_mesh_data *mesh, const trf_mesh_part *part);

/* Adds the library to the save, if a material was used, and frees all. */
void trf_mtl_finish(trf_mtl_writer *writer);

#endif

/* Placing and painting shapes, and merging them into one mesh, which is one draw. */
#ifndef CLI_DEMO_KIT_H
#define CLI_DEMO_KIT_H

#include "shapes.h"

#include <trefoil/scene.h>

#define MAX_PIECES 512

typedef struct piece {
    shape shape;
    trf_vec3 at;
    trf_vec3 size;
    uint32_t color; /* at its top; lower down it is dimmer and cooler, as if less sky got there */
    trf_vec3 turn;  /* degrees: about Z, then X, then Y */
} piece;

/* Start from {.ctx = ctx}. After a failure it does nothing, and kit_finish() reports that. */
typedef struct kit {
    trf_context *ctx;
    trf_result result;
    trf_geometry shapes[SHAPE_COUNT];
    trf_geometry pieces[MAX_PIECES];
    uint32_t count;
} kit;

/* Returns the piece's geometry, or null. Its uvs are metres, as seen along the nearest axis. */
trf_geometry kit_add(kit *self, piece item);

void kit_add_all(kit *self, const piece *items, size_t count);

/* Makes a mesh of the pieces, and empties the kit. */
trf_result kit_finish(kit *self, trf_node parent, const char *name, trf_material material,
                      trf_node *out_mesh);

/* A material that shows vertex colours. */
trf_result create_paint(trf_context *ctx, trf_material_desc look, trf_material *out);

#endif

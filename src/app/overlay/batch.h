/*
 * Textured quads, drawn in order through a small scene. Each run of quads with one texture is a
 * mesh. The meshes are kept from frame to frame, so a steady frame leaves the tree as it is.
 */
#ifndef TRF_SRC_APP_OVERLAY_BATCH_H
#define TRF_SRC_APP_OVERLAY_BATCH_H

#include <trefoil/render/renderer.h>
#include <trefoil/scene/mesh.h>

#include "base/context.h"
#include "base/memory.h"

typedef struct trf_edges {
    float left, top, right, bottom;
} trf_edges;

typedef struct trf_quad {
    trf_edges place; /* pixels */
    trf_edges uv;
    trf_vec4 color;
} trf_quad;

typedef struct trf_quad_run {
    trf_node mesh;
    trf_texture texture; /* held by the mesh's material */
    uint32_t count;
} trf_quad_run;

typedef struct trf_quad_batch {
    trf_node root;
    trf_node camera;
    trf_vec2 size; /* pixels */
    TRF_ARRAY(trf_quad) quads;
    TRF_ARRAY(trf_quad_run) runs;
    uint32_t used_runs;
    uint32_t committed_quads;
} trf_quad_batch;

/* Whether or not it succeeds, the batch is to be freed. */
trf_result trf_quad_batch_init(trf_context *ctx, trf_quad_batch *batch);
void trf_quad_batch_free(trf_context *ctx, trf_quad_batch *batch);

/* Removes all quads, and lets go of their textures. */
trf_result trf_quad_batch_begin(trf_context *ctx, trf_quad_batch *batch, trf_vec2 size);

/* Adds a quad to the item that is being made, unless nothing of it would show. */
trf_result trf_quad_batch_add(trf_context *ctx, trf_quad_batch *batch, const trf_quad *quad);

/* Ends an item: gives its quads a texture if making them had a `result` of TRF_OK, else drops them.
 */
trf_result trf_quad_batch_commit(trf_context *ctx, trf_quad_batch *batch, trf_texture texture,
                                 trf_result result);

trf_result trf_quad_batch_draw(trf_context *ctx, trf_quad_batch *batch, trf_renderer *renderer,
                               trf_render_target target);

#endif

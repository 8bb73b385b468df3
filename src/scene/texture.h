/* The inside of a texture. */
#ifndef TRF_SRC_SCENE_TEXTURE_H
#define TRF_SRC_SCENE_TEXTURE_H

#include <trefoil/scene/texture.h>

#include "base/resource.h"
#include "image/image.h"

#define TRF_CUBE_FACES 6

/* How many edits a source remembers. A copy that has missed more is refreshed whole. */
#define TRF_TEXTURE_EDITS 16

typedef struct trf_row_span {
    uint32_t first;
    uint32_t end;
} trf_row_span;

/* The pixels that a texture and its clones share: a resource that users never see. */
typedef struct trf_texture_source {
    trf_resource resource;
    uint32_t face_count; /* 0 while there are no pixels, 1, or TRF_CUBE_FACES */
    trf_image faces[TRF_CUBE_FACES];
    trf_blob *jpeg; /* the file that the pixels still are, for saving them as small; or NULL */
    trf_resource *target; /* held: the render target that stands in for pixels, or NULL */
    uint64_t replaced_at; /* the last version that was not an edit in place */
    trf_row_span edits[TRF_TEXTURE_EDITS]; /* by version */
} trf_texture_source;

typedef struct trf_texture_data {
    trf_resource resource;
    trf_texture_desc desc;
    trf_texture_source *source; /* held */
} trf_texture_data;

extern const trf_resource_type trf_texture_source_type;
extern const trf_resource_type trf_texture_type;

static inline trf_texture_data *trf_texture_find(const trf_context *ctx, trf_texture texture)
{
    return trf_resource_find(ctx, &trf_texture_type, texture.id);
}

/* Whether there is a texture, with something to sample. */
static inline bool trf_texture_has_pixels(const trf_texture_data *texture)
{
    return texture && (texture->source->face_count || texture->source->target);
}

static inline bool trf_texture_is_cube(const trf_texture_data *texture)
{
    return texture->source->face_count == TRF_CUBE_FACES;
}

/* Creates a texture with no pixels, and one reference. It sets the last error on failure. */
trf_result trf_texture_new(trf_context *ctx, const trf_texture_desc *desc,
                           trf_texture_data **texture);

/* Replaces the pixels by shares of these images, of which there may be none. */
void trf_texture_source_share(trf_context *ctx, trf_texture_source *source, uint32_t count,
                              const trf_image *const *images);

/* The rows that have been edited since `version`. False if more than that has changed. */
bool trf_texture_source_find_edits(const trf_texture_source *source, uint64_t version,
                                   trf_row_span *rows);

/* Makes a handle of `import->from`, which may be null, that of a held counterpart. On failure,
 * which is for lack of memory, it becomes null. */
bool trf_texture_import(const trf_import *import, trf_texture *texture);

/* The matrix for (u, v, 1), without the flip. */
trf_mat3 trf_texture_uv_matrix(const trf_texture_desc *desc);

#endif

/* An 8-bit picture for a file, made of the channels of textures as its format wants them. */
#ifndef TRF_SRC_IO_OUTPUT_COMPOSITE_H
#define TRF_SRC_IO_OUTPUT_COMPOSITE_H

#include "io/output/saving.h"
#include "scene/texture.h"

typedef enum trf_transfer {
    TRF_TRANSFER_NONE,
    TRF_TRANSFER_TO_SRGB,
    TRF_TRANSFER_TO_LINEAR,
    TRF_TRANSFER_INVERT,
} trf_transfer;

/* These have no padding, so they can be keys. */
typedef struct trf_composite_channel {
    uint64_t source; /* the id of a trf_texture_source; 0 for a channel that is full */
    uint16_t face;
    uint16_t channel;
    uint16_t transfer;
    uint16_t upside_down;
} trf_composite_channel;

typedef struct trf_composite {
    trf_composite_channel channels[4];
} trf_composite;

/* One face as it is stored. */
trf_composite trf_composite_of_face(const trf_texture_source *source, uint32_t face);

/* A 2D texture for a format that has its own idea of `flip_v`, and takes colours to be sRGB. */
trf_composite trf_composite_of_texture(const trf_texture_data *texture, bool is_color, bool flip_v);

/* The texture, if it is a 2D one with pixels; else NULL, and a loss unless there was none. */
const trf_texture_data *trf_saving_flat_texture(trf_saving *saving, trf_texture texture);

typedef struct trf_encoded {
    const void *bytes;
    size_t size;
    const char *media_type;
    void *block; /* for trf_free() */
} trf_encoded;

/* The JPEG that the pixels came from, if they are wanted as they are; else a PNG. */
bool trf_composite_is_jpeg(const trf_context *ctx, const trf_composite *composite);
trf_encoded trf_composite_encode(trf_saving *saving, const trf_composite *composite);

#endif

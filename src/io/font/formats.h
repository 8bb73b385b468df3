/* The two kinds of font file. Their errors name neither the file nor the call. */
#ifndef TRF_SRC_IO_FONT_FORMATS_H
#define TRF_SRC_IO_FONT_FORMATS_H

#include <trefoil/io/font_file.h>

#include "io/reader.h"

/* A file's bytes, and how to let go of them. */
typedef struct trf_font_bytes {
    trf_bytes bytes;
    trf_allocator allocator;
    bool mapped; /* else they are from the allocator */
} trf_font_bytes;

void trf_font_bytes_free(const trf_font_bytes *file);

bool trf_is_opentype(trf_bytes bytes);

/* On success the font owns the bytes. */
trf_result trf_opentype_open(trf_context *ctx, const trf_font_bytes *file, uint32_t face,
                             trf_font *out_font);

trf_result trf_typeface_open(trf_context *ctx, trf_bytes bytes, trf_font *out_font);

#endif

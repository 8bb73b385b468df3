/* Reads the input as a three.js typeface, and sets some text in it. */
#include "fuzz.h"

#include <trefoil/geometry.h>
#include <trefoil/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || data[0] != '{') {
        return -1; // Other fonts are HarfBuzz's to read.
    }
    trf_context *ctx;
    require(trf_context_create(NULL, &ctx) == TRF_OK);
    trf_text_desc desc = trf_text_desc_default();
    if (trf_font_decode(ctx, data, size, 0, &desc.font) == TRF_OK) {
        trf_geometry geometry;
        desc.text = "ab \nA?o";
        desc.bevel_enabled = size % 2;
        trf_geometry_create_text(ctx, &desc, &geometry);
    }
    trf_context_destroy(ctx);
    return 0;
}

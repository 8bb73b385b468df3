/* JPEG with colour at full resolution, since rendered edges are sharp. */
#include "io/image/codec.h"

#include "base/memory.h"

#include <turbojpeg.h>

bool trf_jpeg_write(const trf_image *image, trf_output *output)
{
    uint8_t *rgb = trf_alloc(&image->allocator, (size_t)image->width * image->height, 3);
    tjhandle jpeg = rgb ? tjInitCompress() : NULL;
    unsigned char *file = NULL;
    unsigned long size = 0;
    bool is_encoded = false;
    if (jpeg) {
        trf_lay_on_white(image->pixels, rgb);
        is_encoded =
            tjCompress2(jpeg, rgb, (int)image->width, 0, (int)image->height, TJPF_RGB, &file, &size,
                        TJSAMP_444, TRF_JPEG_QUALITY, TJFLAG_ACCURATEDCT) == 0;
        tjDestroy(jpeg);
    }
    if (is_encoded) {
        trf_output_write(output, file, size);
    }
    tjFree(file);
    trf_free(&image->allocator, rgb);
    return is_encoded;
}

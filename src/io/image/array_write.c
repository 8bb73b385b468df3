#include "io/image/array_write.h"

#include <stdio.h>
#include <string.h>

/* Of the magic, the version, the length and the text together; a multiple of 64. */
#define NPY_HEADER_SIZE 128
#define NPY_PREFIX_SIZE 10

static size_t row_size(const trf_pixel_array *array)
{
    return (size_t)array->width * array->channels * sizeof(float);
}

/* Both formats can say in which order their bytes are. */
static bool is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const unsigned char *)&one == 1;
}

void trf_npy_write(const trf_pixel_array *array, trf_output *output)
{
    const int text_size = NPY_HEADER_SIZE - NPY_PREFIX_SIZE;
    const unsigned char prefix[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, text_size, 0};
    char text[NPY_HEADER_SIZE];
    int length = snprintf(text, sizeof text,
                          "{'descr': '%c%c4', 'fortran_order': False, 'shape': (%u, %u%s), }",
                          is_little_endian() ? '<' : '>', array->whole ? 'u' : 'f', array->height,
                          array->width, array->channels == 3 ? ", 3" : "");
    memset(text + length, ' ', (size_t)(text_size - length));
    text[text_size - 1] = '\n';
    trf_output_write(output, prefix, sizeof prefix);
    trf_output_write(output, text, text_size);
    trf_output_write(output, array->values, row_size(array) * array->height);
}

void trf_pfm_write(const trf_pixel_array *array, trf_output *output)
{
    char header[64];
    snprintf(header, sizeof header, "P%c\n%u %u\n%s1.0\n", array->channels == 3 ? 'F' : 'f',
             array->width, array->height, is_little_endian() ? "-" : "");
    trf_output_write_text(output, header);
    for (size_t row = array->height; row-- > 0;) {
        trf_output_write(output, (const char *)array->values + row * row_size(array),
                         row_size(array));
    }
}

/*
 * picture SAIL OUT.png: draws sail.dae and looks at the result, which takes all four libraries, a
 * plugin and the codecs. It is both C and C++.
 */
#include <trefoil/trefoil.h>

#include <stdio.h>

static bool is_red_in_part(const trf_image *image)
{
    const uint8_t *pixel = (const uint8_t *)trf_image_get_pixels(image);
    uint32_t count = trf_image_get_width(image) * trf_image_get_height(image), red = 0;
    for (uint32_t i = 0; i < count; i++, pixel += 4) {
        red += pixel[0] > 100 && pixel[0] > 2 * pixel[1];
    }
    return red > count / 50 && red < count / 2;
}

int main(int argc, char **argv)
{
    trf_context *ctx;
    trf_node model;
    trf_image *image = NULL;
    if (argc != 3 || trf_context_create(NULL, &ctx)) {
        return 2;
    }
    const char *fault = NULL;
    if (trf_node_load(ctx, TRF_NO_NODE, argv[1], NULL, &model) ||
        trf_node_save_picture(ctx, model, argv[2], NULL)) {
        fault = trf_context_get_error(ctx)->message;
    } else if (trf_image_load(NULL, argv[2], &image, NULL) || !is_red_in_part(image)) {
        fault = "the picture does not show a red sail";
    }
    if (fault) {
        fprintf(stderr, "%s\n", fault);
    }
    trf_image_destroy(image);
    trf_context_destroy(ctx);
    return fault ? 1 : 0;
}

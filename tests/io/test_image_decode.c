#include "io/folder.h"

#include <trefoil/io/image_file.h>

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>

typedef struct bytes {
    uint8_t data[4096];
    size_t size;
} bytes;

/* A PNG as the specification lays it out, and what it should decode to. */
typedef struct png_case {
    uint32_t width, height;
    uint8_t depth, color_type, interlace;
    struct {
        const char *data;
        size_t size;
    } rows, palette, transparency;
    const char *rgba;
} png_case;

#define TEXT(literal)                                                                              \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

static const png_case png_cases[] = {
    {2, 1, 8, 6, .rows = TEXT("\0\1\2\3\4\5\6\7\0"), .rgba = "\1\2\3\4\5\6\7\0"},
    {2, 1, 8, 2, .rows = TEXT("\0\1\2\3\4\5\6"), .transparency = TEXT("\0\4\0\5\0\6"),
     .rgba = "\1\2\3\xff\4\5\6\0"},
    {1, 1, 16, 2, .rows = TEXT("\0\x12\x12\x80\x80\xff\xff"), .rgba = "\x12\x80\xff\xff"},
    {2, 1, 1, 0, .rows = TEXT("\0\x40"), .rgba = "\0\0\0\xff\xff\xff\xff\xff"},
    {1, 1, 4, 0, .rows = TEXT("\0\x70"), .rgba = "\x77\x77\x77\xff"},
    {1, 1, 8, 4, .rows = TEXT("\0\x30\x40"), .rgba = "\x30\x30\x30\x40"},
    {2, 1, 2, 3, .rows = TEXT("\0\x40"), .palette = TEXT("\1\2\3\4\5\6"),
     .transparency = TEXT("\x80"), .rgba = "\4\5\6\xff\1\2\3\x80"},
    // Adam7 stores the top left pixel, the top right one and the bottom row in passes 1, 6 and 7.
    {2, 2, 8, 0, 1, .rows = TEXT("\0\1\0\2\0\3\4"),
     .rgba = "\1\1\1\xff\2\2\2\xff\3\3\3\xff\4\4\4\xff"},
};

static void append(bytes *file, const void *data, size_t size)
{
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static void append_number(bytes *file, uint32_t value)
{
    append(file, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void append_chunk(bytes *file, const char *type, const void *data, size_t size)
{
    if (data) {
        append_number(file, (uint32_t)size);
        append(file, type, 4);
        append(file, data, size);
        append_number(file, libdeflate_crc32(0, file->data + file->size - size - 4, size + 4));
    }
}

static bytes make_png(const png_case *png)
{
    bytes header = {0};
    append_number(&header, png->width);
    append_number(&header, png->height);
    append(&header, (uint8_t[]){png->depth, png->color_type, 0, 0, png->interlace}, 5);
    bytes stream = {{0x78, 0x01, 0x01, png->rows.size, 0, (uint8_t)~png->rows.size, 0xff}, 7};
    append(&stream, png->rows.data, png->rows.size);
    append_number(&stream, libdeflate_adler32(1, png->rows.data, png->rows.size));

    bytes file = {"\x89PNG\r\n\x1a\n", 8};
    append_chunk(&file, "IHDR", header.data, header.size);
    append_chunk(&file, "gAMA", "\0\1\x86\xa0", 4); // 1.0, which must change nothing
    append_chunk(&file, "PLTE", png->palette.data, png->palette.size);
    append_chunk(&file, "tRNS", png->transparency.data, png->transparency.size);
    append_chunk(&file, "IDAT", stream.data, stream.size);
    append_chunk(&file, "IEND", "", 0);
    return file;
}

enum {
    JPEG_WIDTH = 19,
    JPEG_HEIGHT = 33
};

/* Of one colour, with a black bottom row of blocks to tell which way up it is. */
static bytes make_jpeg(const uint8_t color[4], int pixel_format, int subsampling, int flags)
{
    uint8_t pixels[JPEG_HEIGHT][JPEG_WIDTH][4] = {0};
    for (int i = 0; i < (JPEG_HEIGHT - 1) * JPEG_WIDTH; i++) {
        memcpy(pixels[i / JPEG_WIDTH][i % JPEG_WIDTH], color, 4);
    }
    unsigned char *data = NULL;
    unsigned long size = 0;
    tjhandle encoder = tjInitCompress();
    assert_ok(tjCompress2(encoder, (uint8_t *)pixels, JPEG_WIDTH, 0, JPEG_HEIGHT, pixel_format,
                          &data, &size, subsampling, 95, flags));
    bytes file = {0};
    append(&file, data, size);
    tjFree(data);
    tjDestroy(encoder);
    return file;
}

static const uint8_t orange[4] = {240, 120, 20, 255};

static void assert_jpeg_color(bytes file, const uint8_t expected[4])
{
    trf_image *image;
    assert_ok(trf_image_decode(NULL, file.data, file.size, &image, NULL));
    assert_int_equal(trf_image_get_width(image), JPEG_WIDTH);
    assert_int_equal(trf_image_get_height(image), JPEG_HEIGHT);
    const uint8_t *pixels = trf_image_get_pixels(image);
    for (int channel = 0; channel < 4; channel++) {
        assert_near(pixels[channel], expected[channel], 2);
    }
    assert_in_range(pixels[(JPEG_WIDTH * JPEG_HEIGHT - 1) * 4 + 1], 0, 10);
    trf_image_destroy(image);
}

static void assert_refused(bytes file, trf_result code, const char *cause)
{
    trf_image *image = (trf_image *)&file;
    trf_error error;
    assert_int_equal(trf_image_decode(NULL, file.data, file.size, &image, &error), code);
    assert_null(image);
    assert_contains(error.message, cause);
}

static void every_kind_of_png_becomes_rgba(void **state)
{
    fixture *fix = *state;
    for (const png_case *png = png_cases; png < png_cases + COUNT_OF(png_cases); png++) {
        bytes file = make_png(png);
        trf_image *image;
        assert_ok(trf_image_decode(&fix->allocator, file.data, file.size, &image, NULL));
        assert_int_equal(trf_image_get_width(image), png->width);
        assert_int_equal(trf_image_get_height(image), png->height);
        assert_memory_equal(trf_image_get_pixels(image), png->rgba, png->width * png->height * 4);
        trf_image_destroy(image);
    }
}

static void every_kind_of_jpeg_becomes_rgba(void **state)
{
    (void)state;
    assert_jpeg_color(make_jpeg(orange, TJPF_RGBA, TJSAMP_444, 0), orange);
    assert_jpeg_color(make_jpeg(orange, TJPF_RGBA, TJSAMP_420, TJFLAG_PROGRESSIVE), orange);
    assert_jpeg_color(make_jpeg(orange, TJPF_RGBA, TJSAMP_GRAY, 0),
                      (uint8_t[]){144, 144, 144, 255});
    assert_jpeg_color(make_jpeg((uint8_t[]){240, 120, 20, 128}, TJPF_CMYK, TJSAMP_444, 0),
                      (uint8_t[]){120, 60, 10, 255});
}

static void padding_between_jpeg_segments_is_forgiven(void **state)
{
    (void)state;
    enum {
        FIRST_SEGMENT_END = 20
    };
    bytes clean = make_jpeg(orange, TJPF_RGBA, TJSAMP_444, 0);
    bytes padded = {0};
    append(&padded, clean.data, FIRST_SEGMENT_END);
    append(&padded, "\0\0\0", 3);
    append(&padded, clean.data + FIRST_SEGMENT_END, clean.size - FIRST_SEGMENT_END);
    assert_jpeg_color(padded, orange);
}

static void bad_files_are_refused_with_their_cause(void **state)
{
    (void)state;
    assert_refused((bytes){"GIF89a", 6}, TRF_ERROR_UNSUPPORTED, "not a PNG, JPEG");
    assert_refused((bytes){"", 0}, TRF_ERROR_UNSUPPORTED, "not a PNG, JPEG");

    bytes png = make_png(&png_cases[0]);
    png.size -= 25;
    assert_refused(png, TRF_ERROR_FORMAT, "cut short");
    png_case hollow = png_cases[0];
    hollow.width = hollow.height = 16000;
    assert_refused(make_png(&hollow), TRF_ERROR_FORMAT, "cannot hold 16000 x 16000");

    bytes jpeg = make_jpeg(orange, TJPF_RGBA, TJSAMP_444, 0);
    jpeg.size -= 20;
    assert_refused(jpeg, TRF_ERROR_FORMAT, "Premature end");
    size_t frame = 0;
    while (memcmp(jpeg.data + frame, "\xff\xc0", 2) != 0) {
        frame++;
    }
    memset(jpeg.data + frame + 5, 0x50, 4);
    assert_refused(jpeg, TRF_ERROR_LIMIT, "20560 x 20560");
}

/* Eight columns: a row of mantissas and exponents, flat or as a run in each channel. */
static bytes make_hdr(bool has_runs)
{
    static const char header[] = "#?RADIANCE\n# by hand\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n";
    static const uint8_t rows[2][4] = {{128, 64, 0, 139}, {0, 0, 192, 127}};
    bytes file = {0};
    append(&file, header, strlen(header));
    for (int y = 0; y < 2; y++) {
        append(&file, "\2\2\0\x08", has_runs ? 4 : 0);
        for (int i = 0; i < (has_runs ? 4 : 8); i++) {
            append(&file, has_runs ? (uint8_t[]){128 + 8, rows[y][i]} : rows[y], has_runs ? 2 : 4);
        }
    }
    return file;
}

static void hdr_becomes_linear_floats(void **state)
{
    fixture *fix = *state;
    for (int has_runs = 0; has_runs < 2; has_runs++) {
        bytes file = make_hdr(has_runs);
        trf_image *image;
        assert_ok(trf_image_decode(&fix->allocator, file.data, file.size, &image, NULL));
        assert_int_equal(trf_image_get_format(image), TRF_PIXEL_RGBA32F);
        assert_int_equal(trf_image_get_width(image), 8);
        // A channel is its mantissa over 256, times 2 to the exponent less 128.
        const float *pixels = trf_image_get_pixels(image);
        assert_floats_near(pixels + 7 * 4, ((float[]){1024, 512, 0, 1, 0, 0, 0.375F, 1}), 8, 0);
        assert_int_equal(trf_image_save(image, "light.png", NULL), TRF_ERROR_UNSUPPORTED);
        trf_image_destroy(image);
        while (--file.size >= strlen("#?R")) {
            assert_refused(file, TRF_ERROR_FORMAT, "damaged HDR");
        }
    }
    bytes hollow = {"#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16000 +X 16000\n", 100};
    assert_refused(hollow, TRF_ERROR_FORMAT, "cannot hold 16000 x 16000");
}

/* Lossless, as Pillow writes it. */
static const bytes webp = {{82,  73, 70, 70,  34, 0,   0,  0,  87, 69, 66,  80,  86,  80,
                            56,  76, 21, 0,   0,  0,   47, 1,  0,  0,  16,  15,  240, 138,
                            255, 81, 24, 143, 7,  254, 71, 26, 42, 16, 209, 255, 0,   0},
                           42};

static void webp_keeps_its_alpha(void **state)
{
    (void)state;
    trf_image *image;
    assert_ok(trf_image_decode(NULL, webp.data, webp.size, &image, NULL));
    assert_memory_equal(trf_image_get_pixels(image), ((uint8_t[]){0, 255, 0, 255, 10, 20, 30, 128}),
                        8);
    trf_image_destroy(image);
    bytes cut = webp;
    cut.size -= 10;
    assert_refused(cut, TRF_ERROR_FORMAT, "cut short");
}

static void mutated_files_decode_or_fail_cleanly(void **state)
{
    fixture *fix = *state;
    const bytes seeds[] = {make_png(&png_cases[6]), make_jpeg(orange, TJPF_RGBA, TJSAMP_420, 0),
                           make_jpeg(orange, TJPF_RGBA, TJSAMP_444, TJFLAG_PROGRESSIVE),
                           make_hdr(true), webp};
    rng random = {7};
    for (uint32_t round = 0; round < 1500; round++) {
        bytes file = seeds[round % COUNT_OF(seeds)];
        file.data[rng_below(&random, (uint32_t)file.size)] ^= 1 << rng_below(&random, 8);
        trf_image *image;
        trf_error error = {0};
        trf_result result = trf_image_decode(&fix->allocator, file.data, file.size, &image, &error);
        assert_int_equal(image != NULL, result == TRF_OK);
        assert_int_equal(error.code, result);
        trf_image_destroy(image);
    }
}

static void loading_names_the_file_that_failed(void **state)
{
    (void)state;
    trf_image *image;
    trf_error error;
    assert_int_equal(trf_image_load(NULL, "absent.png", &image, &error), TRF_ERROR_NOT_FOUND);
    assert_contains(error.message, "absent.png");
    folder_write("notes.png", "notes", 5);
    assert_int_equal(trf_image_load(NULL, "notes.png", &image, &error), TRF_ERROR_UNSUPPORTED);
    assert_contains(error.message, "notes.png: not a PNG");
    assert_int_equal(trf_image_load(NULL, ".", &image, NULL), TRF_ERROR_IO);
}

static trf_result load_picture(fixture *fix, void *user)
{
    trf_image *image;
    trf_result result = trf_image_load(&fix->allocator, user, &image, NULL);
    trf_image_destroy(image);
    return result;
}

static void loading_survives_each_failed_allocation(void **state)
{
    (void)state;
    bytes file = make_png(&png_cases[0]);
    folder_write("misnamed.jpg", file.data, file.size);
    fail_each_allocation(NULL, load_picture, "misnamed.jpg");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        fixture_test(every_kind_of_png_becomes_rgba),
        cmocka_unit_test(every_kind_of_jpeg_becomes_rgba),
        cmocka_unit_test(padding_between_jpeg_segments_is_forgiven),
        cmocka_unit_test(bad_files_are_refused_with_their_cause),
        fixture_test(hdr_becomes_linear_floats),
        cmocka_unit_test(webp_keeps_its_alpha),
        fixture_test(mutated_files_decode_or_fail_cleanly),
        folder_test(loading_names_the_file_that_failed),
        folder_test(loading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

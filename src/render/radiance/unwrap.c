/* Reading a cube or a panorama by direction. */
#include "render/radiance/radiance.h"

/* Past these widths a source has texels that the map would step over, so it is shrunk first. */
#define WIDEST_PANORAMA (2 * TRF_RADIANCE_SIZE)
#define WIDEST_FACE     (TRF_RADIANCE_SIZE / 2)

/* The most that the result can hold. */
#define BRIGHTEST 65000.0F

typedef struct picture {
    trf_vec4 *light;
    int width;
    int height;
} picture;

static trf_f4 read_texel(const trf_image *image, const float levels[256], size_t index)
{
    if (image->format == TRF_PIXEL_RGBA8) {
        const uint8_t *bytes = image->pixels->bytes + 4 * index;
        return trf_f4_make(levels[bytes[0]], levels[bytes[1]], levels[bytes[2]], 1);
    }
    // The order of the operands turns a NaN into 0.
    trf_f4 light = trf_f4_max(trf_f4_load((const float *)image->pixels->bytes + 4 * index),
                              trf_f4_make(0, 0, 0, 1));
    return trf_f4_min(light, trf_f4_make(BRIGHTEST, BRIGHTEST, BRIGHTEST, 1));
}

static bool read_picture(const trf_allocator *allocator, const trf_image *image,
                         const float levels[256], uint32_t widest, picture *out)
{
    uint32_t width = TRF_MIN(image->width, widest);
    uint32_t height = TRF_MIN(image->height, widest);
    while (width < image->width && image->width % width != 0 && width > widest * 3 / 4) {
        width--; // a whole number of texels to each keeps a small sun's energy the same everywhere
    }
    height = TRF_MIN(height, TRF_MAX(image->height / (image->width / width), 1));
    *out = (picture){trf_alloc_zeroed(allocator, (size_t)width * height, sizeof *out->light),
                     (int)width, (int)height};
    for (size_t y = 0; out->light && y < image->height; y++) {
        trf_vec4 *row = out->light + y * height / image->height * width;
        for (uint32_t x = 0; x < image->width; x++) {
            trf_vec4 *sum = &row[x * width / image->width];
            trf_f4_store((float *)sum, trf_f4_add(trf_f4_from_vec4(sum),
                                                  read_texel(image, levels, y * image->width + x)));
        }
    }
    return out->light != NULL;
}

static trf_f4 lerp(trf_f4 from, trf_f4 to, float share)
{
    return trf_f4_mul_add(trf_f4_sub(to, from), trf_f4_splat(share), from);
}

/* `u` and `v` run from 0 to 1, from the top left. */
static trf_f4 sample(const picture *from, float u, float v, bool wraps)
{
    // With one added, truncation rounds down.
    float x = u * (float)from->width + 0.5F;
    float y = v * (float)from->height + 0.5F;
    int right = (int)x;
    int bottom = (int)y;
    int last = from->width - 1;
    int columns[2] = {right > 0 ? right - 1 : wraps * last, right <= last ? right : !wraps * last};
    const trf_vec4 *rows[2] = {from->light + (size_t)TRF_MAX(bottom - 1, 0) * from->width,
                               from->light +
                                   (size_t)TRF_MIN(bottom, from->height - 1) * from->width};
    trf_f4 upper = lerp(trf_f4_from_vec4(rows[0] + columns[0]),
                        trf_f4_from_vec4(rows[0] + columns[1]), x - (float)right);
    trf_f4 lower = lerp(trf_f4_from_vec4(rows[1] + columns[0]),
                        trf_f4_from_vec4(rows[1] + columns[1]), x - (float)right);
    trf_f4 sum = lerp(upper, lower, y - (float)bottom);
    return trf_f4_div(sum, TRF_F4_LANE(sum, 3));
}

static trf_f4 sample_cube(const picture faces[TRF_CUBE_FACES], trf_vec4 way)
{
    way.x = -way.x; // GL's cubes are left-handed
    trf_vec3 size = {fabsf(way.x), fabsf(way.y), fabsf(way.z)};
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float major = axis == 0 ? way.x : axis == 1 ? way.y : way.z;
    float across = axis == 0 ? -way.z / major : axis == 1 ? way.x / size.y : way.x / major;
    float down = axis == 1 ? way.z / major : -way.y / fabsf(major);
    return sample(&faces[2 * axis + (major < 0)], (across + 1) / 2, (down + 1) / 2, false);
}

/* The four quarters of a map mirror each other, so they share their arc functions. */
static void unwrap_panorama(const picture *from, bool top_is_up, trf_octahedron *map)
{
    int size = map->size;
    for (int y = size / 2; y < size; y++) {
        for (int x = size / 2; x < size; x++) {
            trf_vec4 way = map->ways[y * size + x];
            float turn = atanf(way.z / way.x) / (2 * TRF_PI);
            float v = 0.5F + asinf(top_is_up ? -way.y : way.y) / TRF_PI;
            const float us[4] = {0.5F + turn, 1 - turn, 0.5F - turn, turn};
            for (int i = 0; i < 4; i++) {
                int index = (i / 2 ? size - 1 - y : y) * size + (i % 2 ? size - 1 - x : x);
                trf_f4_store((float *)&map->light[index], sample(from, us[i], v, true));
            }
        }
    }
}

bool trf_radiance_unwrap(const trf_allocator *allocator, const trf_texture_data *texture,
                         trf_octahedron *map)
{
    float levels[256];
    for (int i = 0; i < 256; i++) {
        float level = (float)i / 255;
        levels[i] =
            texture->desc.color_space == TRF_COLOR_SPACE_LINEAR ? level : trf_srgb_to_linear(level);
    }
    bool cube = trf_texture_is_cube(texture);
    picture faces[TRF_CUBE_FACES] = {0};
    bool read = true;
    for (int i = 0; read && i < (cube ? TRF_CUBE_FACES : 1); i++) {
        read = read_picture(allocator, &texture->source->faces[i], levels,
                            cube ? WIDEST_FACE : WIDEST_PANORAMA, &faces[i]);
    }
    if (read && !cube) {
        unwrap_panorama(faces, texture->desc.flip_v, map);
    }
    for (int i = 0; read && cube && i < map->size * map->size; i++) {
        trf_f4_store((float *)&map->light[i], sample_cube(faces, map->ways[i]));
    }
    for (int i = 0; i < TRF_CUBE_FACES; i++) {
        trf_free(allocator, faces[i].light);
    }
    return read;
}

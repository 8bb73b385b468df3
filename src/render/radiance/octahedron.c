#include "render/radiance/octahedron.h"

/* The square root of the sphere's solid angle: a map's width in radians, on average. */
#define MEAN_WIDTH 3.5449F

#define BLUR_IN_TEXELS 0.6F

/* A coarse texel gathers from this many fine ones along each side. */
#define WINDOW 6

bool trf_octahedron_create(const trf_allocator *allocator, int size, trf_octahedron *map)
{
    size_t count = (size_t)size * (size_t)size;
    *map = (trf_octahedron){size, trf_alloc(allocator, count, sizeof *map->light),
                            trf_alloc(allocator, count, sizeof *map->ways)};
    if (!map->light || !map->ways) {
        return false;
    }
    float step = 2 / (float)size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float u = ((float)x + 0.5F) * step - 1;
            float v = ((float)y + 0.5F) * step - 1;
            trf_vec3 way = {u, 1 - fabsf(u) - fabsf(v), v};
            if (way.y < 0) {
                way.x = copysignf(1 - fabsf(v), u);
                way.z = copysignf(1 - fabsf(u), v);
            }
            float scale = 1 / trf_vec3_length(way);
            map->ways[y * size + x] = trf_vec4_make(way.x * scale, way.y * scale, way.z * scale,
                                                    step * step * scale * scale * scale);
        }
    }
    return true;
}

void trf_octahedron_free(const trf_allocator *allocator, trf_octahedron *map)
{
    trf_free(allocator, map->light);
    trf_free(allocator, map->ways);
}

float trf_octahedron_blur(int size)
{
    return BLUR_IN_TEXELS * MEAN_WIDTH / (float)size;
}

/* Four texels' light, each weighted by its solid angle and by a bell around `middle`. */
static inline trf_f4 gather_four(const trf_octahedron *fine, const int at[4],
                                 const trf_vec4 *middle, float inverse_reach)
{
    trf_f4 x = trf_f4_from_vec4(&fine->ways[at[0]]);
    trf_f4 y = trf_f4_from_vec4(&fine->ways[at[1]]);
    trf_f4 z = trf_f4_from_vec4(&fine->ways[at[2]]);
    trf_f4 area = trf_f4_from_vec4(&fine->ways[at[3]]);
    trf_f4_transpose(&x, &y, &z, &area);
    x = trf_f4_sub(x, trf_f4_splat(middle->x));
    y = trf_f4_sub(y, trf_f4_splat(middle->y));
    z = trf_f4_sub(z, trf_f4_splat(middle->z));
    trf_f4 apart = trf_f4_mul_add(x, x, trf_f4_mul_add(y, y, trf_f4_mul(z, z)));
    trf_f4 bell = trf_f4_max(
        trf_f4_mul_add(apart, trf_f4_splat(-inverse_reach * inverse_reach), trf_f4_splat(1)),
        trf_f4_splat(0));
    trf_f4 weight = trf_f4_mul(trf_f4_mul(bell, bell), trf_f4_mul(bell, area));
    trf_f4 sum = trf_f4_mul(TRF_F4_LANE(weight, 0), trf_f4_from_vec4(&fine->light[at[0]]));
    sum = trf_f4_mul_add(TRF_F4_LANE(weight, 1), trf_f4_from_vec4(&fine->light[at[1]]), sum);
    sum = trf_f4_mul_add(TRF_F4_LANE(weight, 2), trf_f4_from_vec4(&fine->light[at[2]]), sum);
    return trf_f4_mul_add(TRF_F4_LANE(weight, 3), trf_f4_from_vec4(&fine->light[at[3]]), sum);
}

static void list_window(int size, int left, int top, int window[WINDOW * WINDOW])
{
    bool inside = left >= 0 && top >= 0 && left + WINDOW <= size && top + WINDOW <= size;
    for (int y = 0; y < WINDOW; y++) {
        for (int x = 0; x < WINDOW; x++) {
            window[y * WINDOW + x] = inside ? (top + y) * size + left + x
                                            : trf_octahedron_index(size, left + x, top + y);
        }
    }
}

void trf_octahedron_halve(const trf_octahedron *fine, trf_octahedron *coarse)
{
    // Doubling a deviation takes sqrt(3) of it more, and the bell reaches sqrt(10) times as far.
    float inverse_reach = 1 / (sqrtf(3 * 10) * trf_octahedron_blur(fine->size));
    for (int y = 0; y < coarse->size; y++) {
        for (int x = 0; x < coarse->size; x++) {
            int window[WINDOW * WINDOW];
            list_window(fine->size, 2 * x + 1 - WINDOW / 2, 2 * y + 1 - WINDOW / 2, window);
            int index = y * coarse->size + x;
            trf_f4 sum = trf_f4_splat(0);
            for (int i = 0; i < WINDOW * WINDOW; i += 4) {
                sum = trf_f4_add(
                    sum, gather_four(fine, window + i, &coarse->ways[index], inverse_reach));
            }
            trf_f4_store((float *)&coarse->light[index], trf_f4_div(sum, TRF_F4_LANE(sum, 3)));
        }
    }
}

void trf_octahedron_enlarge(const trf_vec4 *coarse, const trf_octahedron *added, float weight,
                            trf_vec4 *out)
{
    static const float shares[4] = {9.0F / 16, 3.0F / 16, 3.0F / 16, 1.0F / 16};
    int size = added->size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            trf_f4 sum =
                trf_f4_mul(trf_f4_splat(weight), trf_f4_from_vec4(&added->light[y * size + x]));
            for (int i = 0; i < 4; i++) {
                int index = trf_octahedron_index(size / 2, x / 2 + i % 2 * (x % 2 * 2 - 1),
                                                 y / 2 + i / 2 * (y % 2 * 2 - 1));
                sum =
                    trf_f4_mul_add(trf_f4_splat(shares[i]), trf_f4_from_vec4(&coarse[index]), sum);
            }
            trf_f4_store((float *)&out[y * size + x], sum);
        }
    }
}

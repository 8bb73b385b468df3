/* Seeded heaps of triangles, and trees over them. */
#ifndef TESTS_COLLIDE_SOUP_H
#define TESTS_COLLIDE_SOUP_H

#include "support/fixture.h"

#include <trefoil/collide.h>

typedef struct soup {
    trf_triangle *triangles;
    uint32_t count;
    trf_bvh *bvh;
} soup;

trf_vec3 random_point(rng *random, float reach);

/* Triangles of all sizes within about 10 of the origin; a third lie on a grid, and so tie. */
trf_triangle random_triangle(rng *random);

/* Of any length; half of them run along the lines or in the planes of that grid. */
trf_ray random_ray(rng *random);

trf_bvh_desc describe_triangles(const trf_triangle *triangles, uint32_t count);
trf_bvh *tree_of(const trf_triangle *triangles, uint32_t count);

soup random_soup(rng *random, uint32_t count);
void soup_free(soup *self);

/* The nearest hit, by testing every triangle. Only `triangle`, `t` and `back` are set. */
trf_ray_hit cast_at_each(const soup *self, trf_ray ray, const trf_bvh_filter *filter);

/* Checks `count` random rays against cast_at_each(), and returns how many hit. */
uint32_t check_random_rays(const soup *self, rng *random, uint32_t count,
                           const trf_bvh_filter *filter);

/* A trf_triangle_test. */
bool is_odd(uint32_t triangle, void *user);

#endif

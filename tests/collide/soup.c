#include "soup.h"

#include <stdlib.h>

trf_vec3 random_point(rng *random, float reach)
{
    float x = rng_between(random, -reach, reach), y = rng_between(random, -reach, reach);
    return (trf_vec3){x, y, rng_between(random, -reach, reach)};
}

static trf_vec3 snap(trf_vec3 point)
{
    return (trf_vec3){roundf(point.x), roundf(point.y), roundf(point.z)};
}

trf_triangle random_triangle(rng *random)
{
    bool on_grid = rng_below(random, 3) == 0;
    float size = on_grid ? 1.4F : rng_below(random, 40) ? rng_between(random, 0.01F, 2) : 15;
    trf_vec3 center = random_point(random, 8), corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = trf_vec3_add(center, random_point(random, size));
        corners[i] = on_grid ? snap(corners[i]) : corners[i];
    }
    trf_triangle triangle = {corners[0], corners[1], corners[2]};
    return trf_triangle_area(triangle) > 0 ? triangle : random_triangle(random);
}

trf_ray random_ray(rng *random)
{
    trf_vec3 origin = random_point(random, 10), direction = random_point(random, 1.4F);
    return rng_below(random, 2) ? (trf_ray){origin, direction}
                                : (trf_ray){snap(origin), snap(direction)};
}

trf_bvh_desc describe_triangles(const trf_triangle *triangles, uint32_t count)
{
    trf_bvh_desc desc = trf_bvh_desc_default();
    desc.positions = (const float *)triangles;
    desc.vertex_count = 3 * count;
    desc.triangle_count = count;
    return desc;
}

trf_bvh *tree_of(const trf_triangle *triangles, uint32_t count)
{
    trf_bvh_desc desc = describe_triangles(triangles, count);
    trf_bvh *bvh;
    assert_ok(trf_bvh_create(NULL, &desc, &bvh));
    return bvh;
}

soup random_soup(rng *random, uint32_t count)
{
    soup self = {calloc(count + 1, sizeof(trf_triangle)), count, NULL};
    for (uint32_t i = 0; i < count; i++) {
        self.triangles[i] = random_triangle(random);
    }
    self.bvh = tree_of(self.triangles, count);
    return self;
}

void soup_free(soup *self)
{
    trf_bvh_destroy(self->bvh);
    free(self->triangles);
}

trf_ray_hit cast_at_each(const soup *self, trf_ray ray, const trf_bvh_filter *filter)
{
    trf_bvh_filter rule = filter ? *filter : trf_bvh_filter_default();
    trf_ray_hit best = {.triangle = TRF_NO_TRIANGLE, .t = INFINITY};
    for (uint32_t i = 0; i < self->count; i++) {
        float t;
        if (!trf_ray_intersect_triangle(ray, self->triangles[i], false, &t)) {
            continue;
        }
        bool back = !trf_ray_intersect_triangle(ray, self->triangles[i], true, NULL);
        if (t < best.t && t >= rule.min_t && t <= rule.max_t &&
            rule.faces != (back ? TRF_FACES_FRONT : TRF_FACES_BACK) &&
            (!rule.accept || rule.accept(i, rule.user))) {
            best = (trf_ray_hit){.triangle = i, .t = t, .back = back};
        }
    }
    return best;
}

uint32_t check_random_rays(const soup *self, rng *random, uint32_t count,
                           const trf_bvh_filter *filter)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        trf_ray ray = random_ray(random);
        trf_ray_hit hit, expected = cast_at_each(self, ray, filter);
        bool found = trf_bvh_cast_ray(self->bvh, ray, filter, &hit);
        assert_int_equal(hit.triangle, expected.triangle);
        assert_true(hit.t == expected.t && hit.back == expected.back);
        assert_int_equal(found, expected.triangle != TRF_NO_TRIANGLE);
        assert_int_equal(trf_bvh_cast_ray_any(self->bvh, ray, filter), found);
        hits += found;
    }
    return hits;
}

bool is_odd(uint32_t triangle, void *user)
{
    (void)user;
    return triangle % 2;
}

#include "knot.h"

#define SPACING 16

static trf_vec3 in_copy(trf_vec3 point, uint32_t copy)
{
    point.x += (float)(SPACING * copy);
    return point;
}

knot knot_read(const char *triangle_path, const char *ray_path)
{
    size_t corner_count, ray_count;
    const trf_vec3 *read_corners = read_items(triangle_path, sizeof(trf_vec3), &corner_count);
    const trf_ray *read_rays = read_items(ray_path, sizeof(trf_ray), &ray_count);
    uint32_t copies = scaled(1);
    trf_vec3 *corners = allocate(copies * corner_count, sizeof *corners);
    trf_ray *rays = allocate(copies * ray_count, sizeof *rays);
    for (uint32_t copy = 0; copy < copies; copy++) {
        for (size_t i = 0; i < corner_count; i++) {
            corners[copy * corner_count + i] = in_copy(read_corners[i], copy);
        }
        for (size_t i = 0; i < ray_count; i++) {
            rays[i * copies + copy] =
                (trf_ray){in_copy(read_rays[i].origin, copy), read_rays[i].direction};
        }
    }
    knot self = {trf_bvh_desc_default(), copies * (uint32_t)ray_count, rays,
                 allocate(copies * ray_count, sizeof(trf_ray_hit))};
    self.triangles.positions = &corners->x;
    self.triangles.vertex_count = copies * (uint32_t)corner_count;
    self.triangles.triangle_count = self.triangles.vertex_count / 3;
    self.triangles.scheduler = scheduler;
    return self;
}

trf_bvh *knot_build(const knot *self)
{
    trf_bvh *bvh;
    trf_result result = trf_bvh_create(NULL, &self->triangles, &bvh);
    if (result != TRF_OK) {
        fail(trf_result_describe(result));
    }
    return bvh;
}

void knot_cast(const knot *self, const trf_bvh *bvh)
{
    for (uint32_t i = 0; i < self->ray_count; i++) {
        trf_bvh_cast_ray(bvh, self->rays[i], NULL, &self->hits[i]);
    }
}

void knot_put_hits(const knot *self)
{
    put_name("t");
    for (uint32_t i = 0; i < self->ray_count; i++) {
        put_number(self->hits[i].triangle == TRF_NO_TRIANGLE ? -1 : self->hits[i].t);
    }
}

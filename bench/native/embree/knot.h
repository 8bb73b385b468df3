/* Embree's side of what trefoil/support/knot.h does. */
#ifndef BENCH_EMBREE_KNOT_H
#define BENCH_EMBREE_KNOT_H

#include "serve.h"

#include <embree3/rtcore.h>
#include <math.h>
#include <string.h>

typedef struct ray {
    float origin[3], direction[3];
} ray;

typedef struct knot {
    RTCDevice device;
    RTCGeometry triangles;
    const ray *rays;
    size_t ray_count;
} knot;

static knot knot_read(const char *triangle_path, const char *ray_path)
{
    knot self = {.device = rtcNewDevice("threads=1")};
    if (!self.device) {
        fail("Embree does not start");
    }
    self.rays = read_items(ray_path, sizeof(ray), &self.ray_count);

    size_t count;
    const void *corners = read_items(triangle_path, 9 * sizeof(float), &count);
    self.triangles = rtcNewGeometry(self.device, RTC_GEOMETRY_TYPE_TRIANGLE);
    memcpy(rtcSetNewGeometryBuffer(self.triangles, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   3 * sizeof(float), 3 * count),
           corners, count * 9 * sizeof(float));
    uint32_t *indices = rtcSetNewGeometryBuffer(self.triangles, RTC_BUFFER_TYPE_INDEX, 0,
                                                RTC_FORMAT_UINT3, 3 * sizeof *indices, count);
    for (uint32_t i = 0; i < 3 * count; i++) {
        indices[i] = i;
    }
    rtcCommitGeometry(self.triangles);
    return self;
}

static RTCScene knot_build(const knot *self)
{
    RTCScene scene = rtcNewScene(self->device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcAttachGeometry(scene, self->triangles);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(self->device) != RTC_ERROR_NONE) {
        fail("Embree could not build the tree");
    }
    return scene;
}

static void knot_load_ray(const ray *from, struct RTCRayHit *to)
{
    to->ray = (struct RTCRay){.org_x = from->origin[0],
                              .org_y = from->origin[1],
                              .org_z = from->origin[2],
                              .dir_x = from->direction[0],
                              .dir_y = from->direction[1],
                              .dir_z = from->direction[2],
                              .tfar = INFINITY,
                              .mask = UINT32_MAX};
    to->hit.geomID = RTC_INVALID_GEOMETRY_ID;
}

static void knot_cast(const knot *self, RTCScene scene, struct RTCRayHit *hits)
{
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (size_t i = 0; i < self->ray_count; i++) {
        knot_load_ray(&self->rays[i], &hits[i]);
        rtcIntersect1(scene, &context, &hits[i]);
    }
}

static void knot_put_hits(const knot *self, const struct RTCRayHit *hits)
{
    put_name("t");
    for (size_t i = 0; i < self->ray_count; i++) {
        put_number(hits[i].hit.geomID == RTC_INVALID_GEOMETRY_ID ? -1 : hits[i].ray.tfar);
    }
}

#endif

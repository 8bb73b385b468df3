#include <trefoil/math/vec2.h>
#include <trefoil/math/vec3.h>

#include "math/wide.h"

trf_vec2 trf_vec2_rotate(trf_vec2 v, float angle)
{
    double sine, cosine;
    trf_sin_cos(angle, &sine, &cosine);
    return (trf_vec2){(float)(v.x * cosine - v.y * sine), (float)(v.x * sine + v.y * cosine)};
}

trf_vec3 trf_vec3_project_on_vector(trf_vec3 v, trf_vec3 onto)
{
    return narrow(wide_scale(widen(onto), wide_projection(widen(v), widen(onto))));
}

trf_vec3 trf_vec3_project_on_plane(trf_vec3 v, trf_vec3 normal)
{
    double along = wide_projection(widen(v), widen(normal));
    return narrow(wide_add_scaled(widen(v), widen(normal), -along));
}

trf_vec3 trf_vec3_clamp_length(trf_vec3 v, float low, float high)
{
    double length = wide_length(widen(v));
    if (length == 0) {
        return v;
    }
    return narrow(wide_scale(widen(v), wide_clamp(length, low, high) / length));
}

float trf_vec3_angle(trf_vec3 a, trf_vec3 b)
{
    double sine = wide_length(wide_cross(widen(a), widen(b)));
    double cosine = wide_dot(widen(a), widen(b));
    return sine == 0 && cosine == 0 ? TRF_PI / 2 : (float)trf_atan2(sine, cosine);
}

trf_vec3 trf_vec3_perpendicular(trf_vec3 v)
{
    if (fabsf(v.x) > fabsf(v.z)) {
        return trf_vec3_normalize((trf_vec3){-v.y, v.x, 0});
    }
    if (v.y == 0 && v.z == 0) {
        return (trf_vec3){1, 0, 0};
    }
    return trf_vec3_normalize((trf_vec3){0, -v.z, v.y});
}

trf_vec3 trf_vec3_from_spherical(trf_spherical spherical)
{
    double ring, height, sine, cosine;
    trf_sin_cos(spherical.phi, &ring, &height);
    trf_sin_cos(spherical.theta, &sine, &cosine);
    return narrow(wide_scale((wide3){ring * sine, height, ring * cosine}, spherical.radius));
}

trf_spherical trf_spherical_from_vec3(trf_vec3 v)
{
    float radius = trf_vec3_length(v);
    if (radius == 0) {
        return (trf_spherical){0, 0, 0};
    }
    double ring = wide_length((wide3){v.x, 0, v.z});
    return (trf_spherical){radius, (float)trf_atan2(ring, v.y), (float)trf_atan2(v.x, v.z)};
}

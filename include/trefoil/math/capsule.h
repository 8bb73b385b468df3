/** @file Capsules. One includes its surface, and is a sphere when its ends coincide. */
#ifndef TRF_MATH_CAPSULE_H
#define TRF_MATH_CAPSULE_H

#include <trefoil/math/vec3.h>

TRF_BEGIN_DECLS

/** A capsule from the centres of its two caps and their radius. */
TRF_INLINE trf_capsule trf_capsule_make(trf_vec3 start, trf_vec3 end, float radius)
{
    trf_capsule capsule = {start, end, radius};
    return capsule;
}

/** The middle. */
TRF_INLINE trf_vec3 trf_capsule_center(trf_capsule capsule)
{
    return trf_vec3_lerp(capsule.start, capsule.end, 0.5f);
}

/** The capsule moved by an offset. */
TRF_INLINE trf_capsule trf_capsule_translate(trf_capsule capsule, trf_vec3 offset)
{
    return trf_capsule_make(trf_vec3_add(capsule.start, offset), trf_vec3_add(capsule.end, offset),
                            capsule.radius);
}

/** The box around the capsule. Empty stays empty. */
TRF_API trf_box3 trf_capsule_bounds(trf_capsule capsule);

/** The point of a capsule, not empty, that is nearest to point: itself if inside. */
TRF_API trf_vec3 trf_capsule_closest_point(trf_capsule capsule, trf_vec3 point);

/** The distance from the surface to a point: negative inside, INFINITY for an empty capsule. */
TRF_API float trf_capsule_distance_to_point(trf_capsule capsule, trf_vec3 point);

TRF_END_DECLS

#endif

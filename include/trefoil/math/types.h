/** @file The math types: plain floats, passed by value. Axes are right-handed, angles radians. */
#ifndef TRF_MATH_TYPES_H
#define TRF_MATH_TYPES_H

#include <trefoil/base/api.h>

TRF_BEGIN_DECLS

/** A point or direction in the plane. */
typedef struct trf_vec2 {
    float x, y;
} trf_vec2;

/** A point or direction in space. */
typedef struct trf_vec3 {
    float x, y, z;
} trf_vec3;

/** Four components, such as a point in clip space. */
typedef struct trf_vec4 {
    float x, y, z, w;
} trf_vec4;

/** A rotation, when of unit length. The identity is (0, 0, 0, 1). */
typedef struct trf_quat {
    float x, y, z, w;
} trf_quat;

/** The order of turns about an object's own axes: XYZ is the matrix Rx * Ry * Rz. */
typedef enum trf_euler_order {
    TRF_EULER_XYZ = 0,
    TRF_EULER_YXZ = 1,
    TRF_EULER_ZXY = 2,
    TRF_EULER_ZYX = 3,
    TRF_EULER_YZX = 4,
    TRF_EULER_XZY = 5
} trf_euler_order;

/** A rotation as an angle about each axis. */
typedef struct trf_euler {
    float x, y, z;
    trf_euler_order order;
} trf_euler;

/** Spherical coordinates, with +Y as the pole. */
typedef struct trf_spherical {
    float radius;
    float phi;   /**< Down from +Y. */
    float theta; /**< About +Y, from +Z towards +X. */
} trf_spherical;

/** A 3x3 matrix, column-major: m[3 * column + row]. */
typedef struct trf_mat3 {
    float m[9];
} trf_mat3;

/** A 4x4 matrix, column-major: m[4 * column + row]. The translation is m[12], m[13], m[14]. */
typedef struct trf_mat4 {
    float m[16];
} trf_mat4;

/** Scale, then rotation, then translation. */
typedef struct trf_transform {
    trf_vec3 position;
    trf_quat rotation;
    trf_vec3 scale;
} trf_transform;

/** A colour in linear light with sRGB's primaries. Channels may exceed 1. */
typedef struct trf_color {
    float r, g, b;
} trf_color;

/** The half-line origin + t * direction, t >= 0. With a unit direction, t is a distance. */
typedef struct trf_ray {
    trf_vec3 origin, direction;
} trf_ray;

/** The points p with dot(normal, p) + constant = 0: normal +Y and constant 3 is y = -3. */
typedef struct trf_plane {
    trf_vec3 normal; /**< Of unit length. */
    float constant;
} trf_plane;

/** A solid ball. A negative radius means empty. */
typedef struct trf_sphere {
    trf_vec3 center;
    float radius;
} trf_sphere;

/** A solid axis-aligned box. It is empty when max < min on any axis. */
typedef struct trf_box3 {
    trf_vec3 min, max;
} trf_box3;

/** The straight line between two points, which may coincide. */
typedef struct trf_segment {
    trf_vec3 start, end;
} trf_segment;

/** A triangle. From its front, a, b and c run anticlockwise. */
typedef struct trf_triangle {
    trf_vec3 a, b, c;
} trf_triangle;

/** The points within radius of the segment from start to end. A negative radius means empty. */
typedef struct trf_capsule {
    trf_vec3 start, end;
    float radius;
} trf_capsule;

/** A camera's volume. The normals point inward. */
typedef struct trf_frustum {
    trf_plane planes[6]; /**< Right, left, bottom, top, far, near. */
} trf_frustum;

TRF_END_DECLS

#endif

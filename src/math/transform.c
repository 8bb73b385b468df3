#include <trefoil/math/transform.h>

#include <float.h>

#include <trefoil/math/mat4.h>
#include <trefoil/math/quat.h>

#include "math/wide.h"

static trf_mat4 affine(trf_vec3 x, trf_vec3 y, trf_vec3 z, trf_vec3 origin)
{
    return (trf_mat4){
        {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

trf_mat4 trf_mat4_compose(trf_transform transform)
{
    trf_quat q = transform.rotation;
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    float xw = 2 * q.x * q.w, yw = 2 * q.y * q.w, zw = 2 * q.z * q.w;
    return affine(trf_vec3_scale((trf_vec3){1 - (yy + zz), xy + zw, xz - yw}, transform.scale.x),
                  trf_vec3_scale((trf_vec3){xy - zw, 1 - (xx + zz), yz + xw}, transform.scale.y),
                  trf_vec3_scale((trf_vec3){xz + yw, yz - xw, 1 - (xx + yy)}, transform.scale.z),
                  transform.position);
}

/* The rotation with these axes, each either of unit length or zero for "any". */
static trf_quat rotation_with_axes(wide3 axes[3])
{
    static const trf_vec3 unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    int known = 0, missing = 0;
    for (int i = 0; i < 3; i++) {
        if (wide_square(axes[i]) == 0) {
            axes[i] = wide_normalize(wide_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
        }
        if (wide_square(axes[i]) == 0) {
            missing++;
        } else {
            known = i;
        }
    }
    if (missing > 0) {
        return trf_quat_from_unit_vectors(unturned[known], narrow(axes[known]));
    }
    return trf_quat_from_mat4(
        trf_mat4_from_basis(narrow(axes[0]), narrow(axes[1]), narrow(axes[2])));
}

trf_transform trf_mat4_decompose(trf_mat4 m)
{
    wide3 axes[3];
    double scale[3];
    for (int i = 0; i < 3; i++) {
        wide3 column = wide_column(&m, i);
        scale[i] = wide_length(column);
        // A subnormal column has too few bits to tell a direction.
        axes[i] = wide_scale(column, scale[i] >= FLT_MIN ? 1 / scale[i] : 0);
    }
    if (wide_dot(axes[0], wide_cross(axes[1], axes[2])) < 0) {
        axes[0] = wide_scale(axes[0], -1);
        scale[0] = -scale[0];
    }
    return (trf_transform){trf_mat4_position(m), rotation_with_axes(axes),
                           narrow((wide3){scale[0], scale[1], scale[2]})};
}

bool trf_mat4_has_shear(trf_mat4 m)
{
    const double max_cosine = 1e-4;
    for (int i = 0; i < 3; i++) {
        wide3 a = wide_column(&m, i), b = wide_column(&m, (i + 1) % 3);
        double dot = wide_dot(a, b);
        if (dot * dot > max_cosine * max_cosine * wide_square(a) * wide_square(b)) {
            return true;
        }
    }
    return false;
}

float trf_mat4_max_scale(trf_mat4 m)
{
    double square = wide_max(wide_square(wide_column(&m, 0)), wide_square(wide_column(&m, 1)));
    return (float)sqrt(wide_max(square, wide_square(wide_column(&m, 2))));
}

trf_mat4 trf_mat4_from_translation(trf_vec3 offset)
{
    return affine((trf_vec3){1, 0, 0}, (trf_vec3){0, 1, 0}, (trf_vec3){0, 0, 1}, offset);
}

trf_mat4 trf_mat4_from_quat(trf_quat rotation)
{
    return trf_mat4_compose((trf_transform){{0, 0, 0}, rotation, {1, 1, 1}});
}

trf_mat4 trf_mat4_from_scale(trf_vec3 scale)
{
    return trf_mat4_from_basis((trf_vec3){scale.x, 0, 0}, (trf_vec3){0, scale.y, 0},
                               (trf_vec3){0, 0, scale.z});
}

trf_mat4 trf_mat4_from_basis(trf_vec3 x, trf_vec3 y, trf_vec3 z)
{
    return affine(x, y, z, (trf_vec3){0, 0, 0});
}

/* A unit vector to the right of a view whose unit +Z is back. */
static wide3 right_of(wide3 back, wide3 up)
{
    // Where the view is along up, up cannot choose the roll. Then act as if the eye had stepped
    // aside, trying each axis in turn. Those of a zero up all fail, so it stands for +Y.
    const wide3 views[3] = {back, {0, 0, 1}, {1, 0, 0}};
    up = wide_square(up) > 0 ? wide_normalize(up) : (wide3){0, 1, 0};
    wide3 right = {0, 0, 0};
    for (int i = 0; i < 3 && wide_square(right) < 1e-20; i++) {
        right = wide_cross(up, views[i]);
    }
    return wide_normalize(right);
}

trf_mat4 trf_mat4_look_at(trf_vec3 eye, trf_vec3 target, trf_vec3 up)
{
    wide3 back = wide_normalize(wide_between(target, eye));
    if (wide_square(back) == 0) {
        back.z = 1;
    }
    wide3 right = right_of(back, widen(up));
    return trf_mat4_from_basis(narrow(right), narrow(wide_cross(back, right)), narrow(back));
}

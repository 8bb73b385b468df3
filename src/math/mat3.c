#include <trefoil/math/mat3.h>

#include "math/wide.h"

/* The columns of the inverse transpose, before they are divided by the determinant. */
typedef struct cofactors {
    wide3 x, y, z;
    double determinant;
} cofactors;

static trf_vec3 column(const trf_mat3 *m, int index)
{
    return (trf_vec3){m->m[3 * index], m->m[3 * index + 1], m->m[3 * index + 2]};
}

static trf_mat3 from_columns(trf_vec3 x, trf_vec3 y, trf_vec3 z)
{
    return (trf_mat3){{x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z}};
}

static cofactors cofactors_of(trf_mat3 m)
{
    wide3 x = widen(column(&m, 0)), y = widen(column(&m, 1)), z = widen(column(&m, 2));
    wide3 yz = wide_cross(y, z);
    double volume = wide_dot(x, yz);
    bool singular = fabs(volume) < wide_dot_error(x, yz);
    return (cofactors){yz, wide_cross(z, x), wide_cross(x, y), singular ? 0 : volume};
}

/* Returns false if the result is not finite. */
static bool divide(const cofactors *c, double divisor, trf_mat3 *out)
{
    double factor = 1 / divisor;
    trf_vec3 x = narrow(wide_scale(c->x, factor));
    trf_vec3 y = narrow(wide_scale(c->y, factor));
    trf_vec3 z = narrow(wide_scale(c->z, factor));
    bool finite = trf_vec3_is_finite(x) && trf_vec3_is_finite(y) && trf_vec3_is_finite(z);
    *out = finite ? from_columns(x, y, z) : (trf_mat3){{0}};
    return finite;
}

trf_mat3 trf_mat3_from_mat4(trf_mat4 m)
{
    return (trf_mat3){{m.m[0], m.m[1], m.m[2], m.m[4], m.m[5], m.m[6], m.m[8], m.m[9], m.m[10]}};
}

trf_mat3 trf_mat3_multiply(trf_mat3 a, trf_mat3 b)
{
    return from_columns(trf_mat3_transform(a, column(&b, 0)), trf_mat3_transform(a, column(&b, 1)),
                        trf_mat3_transform(a, column(&b, 2)));
}

trf_mat3 trf_mat3_transpose(trf_mat3 m)
{
    return (trf_mat3){{m.m[0], m.m[3], m.m[6], m.m[1], m.m[4], m.m[7], m.m[2], m.m[5], m.m[8]}};
}

float trf_mat3_determinant(trf_mat3 m)
{
    return (float)cofactors_of(m).determinant;
}

bool trf_mat3_invert(trf_mat3 m, trf_mat3 *out_inverse)
{
    cofactors c = cofactors_of(trf_mat3_transpose(m));
    return divide(&c, c.determinant, out_inverse);
}

trf_mat3 trf_mat3_normal_matrix(trf_mat4 m)
{
    cofactors c = cofactors_of(trf_mat3_from_mat4(m));
    trf_mat3 normal;
    if (!divide(&c, c.determinant, &normal)) {
        // Only directions matter, and the cofactors keep them where there is no inverse.
        divide(&c, sqrt(wide_square(c.x) + wide_square(c.y) + wide_square(c.z)), &normal);
    }
    return normal;
}

trf_mat3 trf_mat3_uv_transform(trf_vec2 offset, trf_vec2 repeat, float rotation, trf_vec2 center)
{
    double sine, cosine;
    trf_sin_cos(rotation, &sine, &cosine);
    wide3 u = {repeat.x * cosine, -repeat.y * sine, 0};
    wide3 v = {repeat.x * sine, repeat.y * cosine, 0};
    wide3 moved_center = {(double)center.x + offset.x, (double)center.y + offset.y, 1};
    wide3 origin = wide_add_scaled(wide_add_scaled(moved_center, u, -center.x), v, -center.y);
    return from_columns(narrow(u), narrow(v), narrow(origin));
}

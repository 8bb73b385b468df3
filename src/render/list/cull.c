#include "render/list/cull.h"

/* One vector for each of four copies. */
typedef struct vectors {
    trf_f4 x, y, z;
} vectors;

/* The matrices of four copies. */
typedef struct matrices {
    vectors rows[3];
    vectors translation;
} matrices;

typedef struct wide_plane {
    vectors normal;
    vectors abs_normal;
    trf_f4 constant;
} wide_plane;

static inline vectors splat(trf_vec3 v)
{
    return (vectors){trf_f4_splat(v.x), trf_f4_splat(v.y), trf_f4_splat(v.z)};
}

static inline vectors absolute(vectors v)
{
    return (vectors){trf_f4_abs(v.x), trf_f4_abs(v.y), trf_f4_abs(v.z)};
}

static inline trf_f4 dot(vectors a, vectors b)
{
    return trf_f4_mul_add(a.x, b.x, trf_f4_mul_add(a.y, b.y, trf_f4_mul(a.z, b.z)));
}

static inline vectors cross(vectors a, vectors b)
{
    return (vectors){trf_f4_sub(trf_f4_mul(a.y, b.z), trf_f4_mul(a.z, b.y)),
                     trf_f4_sub(trf_f4_mul(a.z, b.x), trf_f4_mul(a.x, b.z)),
                     trf_f4_sub(trf_f4_mul(a.x, b.y), trf_f4_mul(a.y, b.x))};
}

static inline vectors load_row(const trf_affine *const four[4], int row, trf_f4 *translation)
{
    vectors v = {trf_f4_load(four[0]->rows[row]), trf_f4_load(four[1]->rows[row]),
                 trf_f4_load(four[2]->rows[row])};
    *translation = trf_f4_load(four[3]->rows[row]);
    trf_f4_transpose(&v.x, &v.y, &v.z, translation);
    return v;
}

/* Past the last copy, the last stands in. */
static inline matrices load_four(const trf_copies *copies, uint32_t first)
{
    uint32_t last = copies->count - 1;
    const trf_affine *const four[4] = {trf_copies_matrix(copies, first),
                                       trf_copies_matrix(copies, TRF_MIN(first + 1, last)),
                                       trf_copies_matrix(copies, TRF_MIN(first + 2, last)),
                                       trf_copies_matrix(copies, TRF_MIN(first + 3, last))};
    matrices m;
    m.rows[0] = load_row(four, 0, &m.translation.x);
    m.rows[1] = load_row(four, 1, &m.translation.y);
    m.rows[2] = load_row(four, 2, &m.translation.z);
    return m;
}

static wide_plane widen(trf_plane plane)
{
    vectors normal = splat(plane.normal);
    return (wide_plane){normal, absolute(normal), trf_f4_splat(plane.constant)};
}

/* A bit for each of four upright boxes that lies wholly behind one of the planes. */
static inline unsigned outside(const wide_plane *planes, int count, vectors middle, vectors reach)
{
    trf_f4 least = trf_f4_splat(0);
    for (int i = 0; i < count; i++) {
        trf_f4 distance = trf_f4_add(dot(planes[i].normal, middle), planes[i].constant);
        least = trf_f4_min(trf_f4_add(distance, dot(planes[i].abs_normal, reach)), least);
    }
    return trf_mask4_bits(trf_f4_less(least, trf_f4_splat(0)));
}

uint32_t trf_cull(const trf_view *view, const trf_frustum *frustum, const trf_copies *copies,
                  trf_survivor *survivors)
{
    wide_plane planes[6];
    int plane_count = copies->keep_all ? 0 : 6;
    for (int i = 0; i < plane_count; i++) {
        planes[i] = widen(frustum->planes[i]);
    }
    const float *backward = view->rotation.rows[2];
    trf_vec3 ahead = {-backward[0], -backward[1], -backward[2]};
    wide_plane eye_plane = widen(trf_plane_make(ahead, -trf_vec3_dot(ahead, view->eye)));
    vectors center = splat(trf_box3_center(copies->box));
    vectors half = splat(trf_vec3_scale(trf_box3_size(copies->box), 0.5F));

    uint32_t kept = 0;
    for (uint32_t first = 0; first < copies->count; first += 4) {
        matrices m = load_four(copies, first);
        vectors middle = {trf_f4_add(dot(m.rows[0], center), m.translation.x),
                          trf_f4_add(dot(m.rows[1], center), m.translation.y),
                          trf_f4_add(dot(m.rows[2], center), m.translation.z)};
        vectors reach = {dot(absolute(m.rows[0]), half), dot(absolute(m.rows[1]), half),
                         dot(absolute(m.rows[2]), half)};
        unsigned culled = outside(planes, plane_count, middle, reach);
        if (culled == 0xf) {
            continue;
        }
        trf_f4 determinant = dot(cross(m.rows[0], m.rows[1]), m.rows[2]);
        unsigned mirrored = trf_mask4_bits(trf_f4_less(determinant, trf_f4_splat(0)));
        float depths[4];
        trf_f4_store(depths, trf_f4_add(dot(eye_plane.normal, middle), eye_plane.constant));
        for (uint32_t lane = 0; lane < TRF_MIN(4, copies->count - first); lane++) {
            survivors[kept] = (trf_survivor){first + lane, mirrored >> lane & 1, depths[lane]};
            kept += !(culled >> lane & 1);
        }
    }
    return kept;
}

trf_box3 trf_copies_bounds(const trf_copies *copies, const trf_affine *from_world)
{
    vectors center = splat(trf_box3_center(copies->box));
    vectors half = splat(trf_vec3_scale(trf_box3_size(copies->box), 0.5F));
    trf_f4 low = trf_f4_splat(INFINITY);
    trf_f4 high = trf_f4_splat(-INFINITY);
    for (uint32_t i = 0; i < copies->count; i++) {
        trf_affine matrix;
        trf_affine_multiply(from_world, trf_copies_matrix(copies, i), &matrix);
        vectors axes = {trf_f4_load(matrix.rows[0]), trf_f4_load(matrix.rows[1]),
                        trf_f4_load(matrix.rows[2])};
        trf_f4 origin = trf_f4_splat(0);
        trf_f4_transpose(&axes.x, &axes.y, &axes.z, &origin);
        trf_f4 middle = trf_f4_add(dot(axes, center), origin);
        trf_f4 reach = dot(absolute(axes), half);
        low = trf_f4_min(trf_f4_sub(middle, reach), low);
        high = trf_f4_max(trf_f4_add(middle, reach), high);
    }
    return (trf_box3){{trf_f4_get(low, 0), trf_f4_get(low, 1), trf_f4_get(low, 2)},
                      {trf_f4_get(high, 0), trf_f4_get(high, 1), trf_f4_get(high, 2)}};
}

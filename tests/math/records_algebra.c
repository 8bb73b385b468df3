#include "math/records.h"

static void check_scalar(oracle *f)
{
    float value = oracle_float(f), low = oracle_float(f), high = oracle_float(f);
    expect(f, float, trf_radians(value));
    expect(f, float, trf_degrees(value));
    expect(f, float, trf_clamp(value, low, high));
    expect(f, float, trf_lerp(low, high, value));
    expect(f, float, trf_inverse_lerp(low, high, value));
    expect(f, float, trf_smoothstep(value, low, high));
    expect(f, float, trf_wrap(value, low, high));
}

static void check_vec2(oracle *f)
{
    trf_vec2 a = oracle_read(f, trf_vec2), b = oracle_read(f, trf_vec2);
    float t = oracle_float(f);
    expect(f, float, trf_vec2_dot(a, b));
    expect(f, float, trf_vec2_cross(a, b));
    expect(f, float, trf_vec2_distance(a, b));
    expect(f, trf_vec2, trf_vec2_normalize(a));
    expect(f, trf_vec2, trf_vec2_lerp(a, b, t));
    expect(f, trf_vec2, trf_vec2_mul(a, b));
    expect(f, trf_vec2, trf_vec2_add_scaled(a, b, t));
    expect(f, trf_vec2, trf_vec2_min(a, b));
    expect(f, trf_vec2, trf_vec2_max(a, b));
    expect(f, trf_vec2, trf_vec2_rotate(a, t));
}

static void check_vec3(oracle *f)
{
    trf_vec3 a = oracle_read(f, trf_vec3), b = oracle_read(f, trf_vec3);
    float t = oracle_float(f);
    expect(f, float, trf_vec3_dot(a, b));
    expect(f, float, trf_vec3_distance(a, b));
    expect(f, trf_vec3, trf_vec3_cross(a, b));
    expect(f, trf_vec3, trf_vec3_normalize(a));
    expect(f, trf_vec3, trf_vec3_lerp(a, b, t));
}

static void check_vec3_angles(oracle *f)
{
    trf_vec3 a = oracle_read(f, trf_vec3), b = oracle_read(f, trf_vec3);
    trf_spherical spherical = {b.x, b.y, b.z};
    expect(f, float, trf_vec3_angle(a, b));
    expect(f, trf_vec3, trf_vec3_project_on_vector(a, b));
    expect(f, trf_vec3, trf_vec3_project_on_plane(a, b));
    expect(f, trf_vec3, trf_vec3_reflect(a, trf_vec3_normalize(b)));
    expect(f, trf_vec3, trf_vec3_clamp_length(a, 2, 3));
    expect(f, trf_spherical, trf_spherical_from_vec3(a));
    expect(f, trf_vec3, trf_vec3_from_spherical(spherical));
}

static void check_quat(oracle *f)
{
    trf_quat a = oracle_read(f, trf_quat), b = oracle_read(f, trf_quat);
    trf_vec3 v = oracle_read(f, trf_vec3);
    float t = oracle_float(f);
    expect(f, trf_quat, trf_quat_multiply(a, b));
    expect(f, trf_quat, trf_quat_conjugate(a));
    expect(f, trf_vec3, trf_quat_rotate(a, v));
    expect(f, trf_quat, trf_quat_slerp(a, b, t));
}

/* Compares with q or -q, whichever the record holds. */
static void expect_rotation(oracle *f, trf_quat q)
{
    oracle ahead = *f;
    float sign = trf_quat_dot(oracle_read(&ahead, trf_quat), q) < 0 ? -1 : 1;
    expect(f, trf_quat, trf_quat_make(sign * q.x, sign * q.y, sign * q.z, sign * q.w));
}

static void check_quat_towards(oracle *f)
{
    trf_quat a = oracle_read(f, trf_quat), b = oracle_read(f, trf_quat);
    float step = oracle_float(f);
    expect(f, float, trf_quat_angle(a, b));
    expect_rotation(f, trf_quat_rotate_towards(a, b, step));
}

static void check_quat_from(oracle *f)
{
    trf_vec3 from = oracle_read(f, trf_vec3), to = oracle_read(f, trf_vec3);
    float angle = oracle_float(f);
    expect(f, trf_quat, trf_quat_from_axis_angle(from, angle));
    expect(f, trf_quat, trf_quat_from_unit_vectors(from, to));
}

static void check_euler(oracle *f)
{
    trf_euler_order order = (trf_euler_order)oracle_int(f);
    trf_vec3 angles = oracle_read(f, trf_vec3);
    trf_quat q = trf_quat_from_euler(trf_euler_make(angles.x, angles.y, angles.z, order));
    expect(f, trf_quat, q);
    trf_euler back = trf_euler_from_quat(q, order);
    // Towards gimbal lock, the angles magnify the rounding of q to floats a hundredfold.
    const float found[3] = {back.x, back.y, back.z};
    oracle_expect_value(f, found, 2e-5);
}

static void check_mat4(oracle *f)
{
    trf_mat4 a = oracle_read(f, trf_mat4), b = oracle_read(f, trf_mat4), inverse;
    trf_vec4 v = oracle_read(f, trf_vec4);
    trf_mat4_invert(a, &inverse);
    expect(f, trf_mat4, trf_mat4_multiply(a, b));
    expect(f, float, trf_mat4_determinant(a));
    expect(f, trf_mat4, inverse);
    expect(f, trf_vec4, trf_mat4_transform(a, v));
    expect(f, trf_vec3, trf_mat4_transform_point(a, trf_vec3_make(v.x, v.y, v.z)));
}

static void check_mat3(oracle *f)
{
    trf_mat3 a = oracle_read(f, trf_mat3), b = oracle_read(f, trf_mat3), inverse;
    trf_mat3_invert(a, &inverse);
    expect(f, trf_mat3, trf_mat3_multiply(a, b));
    expect(f, float, trf_mat3_determinant(a));
    expect(f, trf_mat3, inverse);
}

static void check_normal_matrix(oracle *f)
{
    trf_mat4 m = oracle_read(f, trf_mat4);
    expect(f, trf_mat3, trf_mat3_normal_matrix(m));
    expect(f, float, trf_mat4_max_scale(m));
}

static void check_uv_transform(oracle *f)
{
    trf_vec2 offset = oracle_read(f, trf_vec2), repeat = oracle_read(f, trf_vec2);
    float rotation = oracle_float(f);
    trf_vec2 center = oracle_read(f, trf_vec2), point = oracle_read(f, trf_vec2);
    trf_mat3 m = trf_mat3_uv_transform(offset, repeat, rotation, center);
    expect(f, trf_mat3, m);
    expect(f, trf_vec2, trf_mat3_transform_point(m, point));
}

static void check_compose(oracle *f)
{
    trf_mat4 m = trf_mat4_compose(oracle_read(f, trf_transform));
    trf_transform parts = trf_mat4_decompose(m);
    expect(f, trf_mat4, m);
    expect(f, trf_vec3, parts.position);
    expect_rotation(f, parts.rotation);
    expect(f, trf_vec3, parts.scale);
}

static trf_mat4 read_look_at(oracle *f)
{
    trf_vec3 eye = oracle_read(f, trf_vec3), target = oracle_read(f, trf_vec3);
    return trf_mat4_look_at(eye, target, oracle_read(f, trf_vec3));
}

static void check_look_at(oracle *f)
{
    expect(f, trf_mat4, read_look_at(f));
}

/* three.js tilts such a view by 0.0001 radians; Trefoil keeps its direction. */
static void check_look_along_up(oracle *f)
{
    trf_mat4 m = read_look_at(f);
    oracle_expect_value(f, m, 1.1e-4);
}

static void check_perspective(oracle *f)
{
    trf_vec4 lens = oracle_read(f, trf_vec4);
    expect(f, trf_mat4, trf_mat4_perspective(lens.x, lens.y, lens.z, lens.w));
}

static void check_off_axis(oracle *f)
{
    float box[6];
    oracle_floats(f, box, 6);
    expect(f, trf_mat4, trf_mat4_frustum(box[0], box[1], box[2], box[3], box[4], box[5]));
}

static void check_orthographic(oracle *f)
{
    float box[6];
    oracle_floats(f, box, 6);
    expect(f, trf_mat4, trf_mat4_orthographic(box[0], box[1], box[2], box[3], box[4], box[5]));
}

/* three.js encodes sRGB with the exponent 0.41666 for 1 / 2.4, which is off by up to 6e-6. */
static const double SRGB_TOLERANCE = 3e-5;

static void check_color_hex(oracle *f)
{
    trf_color color = trf_color_from_hex((uint32_t)oracle_int(f));
    trf_hsl hsl = trf_color_to_hsl(color);
    expect(f, trf_color, color);
    oracle_expect_value(f, hsl, SRGB_TOLERANCE);
}

static void check_color_hsl(oracle *f)
{
    trf_hsl hsl = oracle_read(f, trf_hsl);
    expect(f, trf_color, trf_color_from_hsl(hsl.h, hsl.s, hsl.l));
}

static void check_color_srgb(oracle *f)
{
    trf_color color = oracle_read(f, trf_color);
    trf_vec3 encoded = trf_color_to_srgb(color);
    oracle_expect_value(f, encoded, SRGB_TOLERANCE);
    oracle_expect(f, trf_color_to_hex(color), 0);
}

const record_check algebra_checks[] = {
    {"scalar", check_scalar},
    {"vec2", check_vec2},
    {"vec3", check_vec3},
    {"vec3-angles", check_vec3_angles},
    {"quat", check_quat},
    {"quat-towards", check_quat_towards},
    {"quat-from", check_quat_from},
    {"euler", check_euler},
    {"mat4", check_mat4},
    {"mat3", check_mat3},
    {"normal-matrix", check_normal_matrix},
    {"uv-transform", check_uv_transform},
    {"compose", check_compose},
    {"look-at", check_look_at},
    {"look-along-up", check_look_along_up},
    {"perspective", check_perspective},
    {"off-axis", check_off_axis},
    {"orthographic", check_orthographic},
    {"color-hex", check_color_hex},
    {"color-hsl", check_color_hsl},
    {"color-srgb", check_color_srgb},
    {NULL, NULL},
};

/* A camera's lens and its matrices. */
#include "scene/camera.h"

void trf_camera_desc_init(trf_camera_desc *desc, uint32_t struct_size)
{
    static const trf_camera_desc defaults = {
        .near_plane = 0.1F,
        .far_plane = 2000,
        .zoom = 1,
        .fov = (float)(50 * TRF_PI_DOUBLE / 180),
        .aspect = 1,
        .left = -1,
        .right = 1,
        .bottom = -1,
        .top = 1,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

/* What is wrong with a lens, or NULL. The comparisons are written to fail on NaN. */
static const char *fault_of(const trf_camera_desc *lens)
{
    if (!(lens->far_plane > lens->near_plane && isfinite(lens->near_plane))) {
        return "the far plane must lie beyond the near plane";
    }
    if (!(lens->zoom > 0)) {
        return "the zoom must be above 0";
    }
    if (lens->projection == TRF_PROJECTION_ORTHOGRAPHIC) {
        bool solid = lens->left != lens->right && lens->bottom != lens->top;
        return solid && isfinite(lens->far_plane) ? NULL : "the box is flat or has no end";
    }
    if (lens->projection != TRF_PROJECTION_PERSPECTIVE) {
        return "the projection is unknown";
    }
    if (!(lens->fov > 0 && lens->fov < TRF_PI)) {
        return "the field of view must lie between 0 and pi radians (180 degrees)";
    }
    return lens->near_plane > 0 && lens->aspect > 0 ? NULL
                                                    : "the near plane and aspect must be above 0";
}

static trf_mat4 projection_of(const trf_camera_desc *lens)
{
    if (lens->projection == TRF_PROJECTION_ORTHOGRAPHIC) {
        trf_vec2 middle = {(lens->left + lens->right) / 2, (lens->bottom + lens->top) / 2};
        trf_vec2 half = {(lens->right - middle.x) / lens->zoom,
                         (lens->top - middle.y) / lens->zoom};
        return trf_mat4_orthographic(middle.x - half.x, middle.x + half.x, middle.y - half.y,
                                     middle.y + half.y, lens->near_plane, lens->far_plane);
    }
    trf_mat4 matrix =
        trf_mat4_perspective(lens->fov, lens->aspect, lens->near_plane, lens->far_plane);
    matrix.m[0] *= lens->zoom;
    matrix.m[5] *= lens->zoom;
    matrix.m[8] = lens->shift.x;
    matrix.m[9] = lens->shift.y;
    return matrix;
}

/* Makes a camera's data from a lens and, if it was given as one, a matrix. */
static trf_result build(trf_context *ctx, const trf_camera_desc *desc, const trf_mat4 *matrix,
                        trf_camera_data *data)
{
    *data = (trf_camera_data){.desc = trf_camera_desc_default(), .given_as_matrix = matrix != NULL};
    TRF_TRY(trf_read_desc(ctx, desc, sizeof data->desc, &data->desc));
    const char *fault = fault_of(&data->desc);
    if (fault) {
        return trf_fail_argument(ctx, "camera: %s", fault);
    }
    data->projection = matrix ? *matrix : projection_of(&data->desc);
    if (!trf_mat4_is_finite(data->projection) ||
        !trf_mat4_invert(data->projection, &data->inverse_projection)) {
        return trf_fail_argument(ctx, "camera: the projection is not finite or has no inverse");
    }
    return TRF_OK;
}

static trf_result replace(trf_context *ctx, trf_node camera, const trf_camera_desc *desc,
                          const trf_mat4 *matrix)
{
    trf_camera_data *data = trf_camera_find(ctx, camera);
    if (!data) {
        return trf_fail_handle(ctx, "camera");
    }
    trf_camera_data built;
    TRF_TRY(build(ctx, desc, matrix, &built));
    *data = built;
    return TRF_OK;
}

trf_result trf_camera_create(trf_context *ctx, trf_node parent, const trf_camera_desc *desc,
                             trf_node *out_camera)
{
    TRF_CLEAR_OUTPUT(ctx, out_camera);
    trf_camera_data data;
    TRF_TRY(build(ctx, desc, NULL, &data));
    return trf_graph_add(ctx, parent, TRF_NODE_CAMERA, &data, sizeof data, out_camera);
}

trf_result trf_camera_set_desc(trf_context *ctx, trf_node camera, const trf_camera_desc *desc)
{
    return replace(ctx, camera, desc, NULL);
}

trf_result trf_camera_get_desc(const trf_context *ctx, trf_node camera, trf_camera_desc *out_desc)
{
    const trf_camera_data *data = trf_camera_find(ctx, camera);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_camera_set_aspect(trf_context *ctx, trf_node camera, float aspect)
{
    trf_camera_desc lens = trf_camera_desc_default();
    bool known = trf_camera_get_desc(ctx, camera, &lens) == TRF_OK;
    if (known && (lens.projection == TRF_PROJECTION_ORTHOGRAPHIC || lens.aspect == aspect)) {
        return TRF_OK;
    }
    lens.aspect = aspect;
    return replace(ctx, camera, &lens, NULL);
}

trf_result trf_camera_set_intrinsics(trf_context *ctx, trf_node camera, trf_vec2 focal_length,
                                     trf_vec2 principal_point, trf_vec2 size)
{
    if (!(focal_length.x > 0 && focal_length.y > 0 && size.x > 0 && size.y > 0)) {
        return trf_fail_argument(ctx, "camera: the focal lengths and the size must be above 0");
    }
    trf_camera_desc lens = trf_camera_desc_default();
    trf_camera_get_desc(ctx, camera, &lens);
    lens.projection = TRF_PROJECTION_PERSPECTIVE;
    lens.zoom = 1;
    lens.fov = (float)(2 * trf_atan2(size.y / 2, focal_length.y));
    lens.aspect = (size.x / focal_length.x) / (size.y / focal_length.y);
    lens.shift = trf_vec2_make(1 - (2 * principal_point.x + 1) / size.x,
                               (2 * principal_point.y + 1) / size.y - 1);
    return replace(ctx, camera, &lens, NULL);
}

static void recover_perspective(const float *m, trf_camera_desc *lens)
{
    double w = -m[11];
    lens->fov = (float)(2 * trf_atan2(w, fabsf(m[5])));
    lens->aspect = fabsf(m[5] / m[0]);
    lens->shift = trf_vec2_make((float)(m[8] / w), (float)(m[9] / w));
    lens->near_plane = (float)(m[14] / (m[10] - w));
    lens->far_plane = m[10] + w < 0 ? (float)(m[14] / (m[10] + w)) : INFINITY;
}

static void recover_box(const float *m, trf_camera_desc *lens)
{
    lens->projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens->left = (-m[15] - m[12]) / m[0];
    lens->right = (m[15] - m[12]) / m[0];
    lens->bottom = (-m[15] - m[13]) / m[5];
    lens->top = (m[15] - m[13]) / m[5];
    lens->near_plane = (m[14] + m[15]) / m[10];
    lens->far_plane = (m[14] - m[15]) / m[10];
}

trf_result trf_camera_set_projection_matrix(trf_context *ctx, trf_node camera, trf_mat4 matrix)
{
    trf_camera_desc lens = trf_camera_desc_default();
    if (matrix.m[11] != 0) {
        recover_perspective(matrix.m, &lens);
    } else {
        recover_box(matrix.m, &lens);
    }
    return replace(ctx, camera, &lens, &matrix);
}

trf_mat4 trf_camera_get_projection_matrix(const trf_context *ctx, trf_node camera)
{
    const trf_camera_data *data = trf_camera_find(ctx, camera);
    return data ? data->projection : trf_mat4_identity();
}

trf_mat4 trf_camera_get_inverse_projection_matrix(const trf_context *ctx, trf_node camera)
{
    const trf_camera_data *data = trf_camera_find(ctx, camera);
    return data ? data->inverse_projection : trf_mat4_identity();
}

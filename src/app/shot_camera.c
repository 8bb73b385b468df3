/* Where a shot looks from: through the user's camera, from an eye, or from where all is seen. */
#include "app/shot.h"

#include <trefoil/scene.h>

#include "app/view_angle.h"
#include "base/context.h"
#include "scene/camera.h"
#include "scene/framing.h"

/* Degrees. A long lens, since a wide one that is filled to its edges distorts the subject. */
#define FRAMING_FOV 30.0F

/* The planes that suit a scene, relative to what the camera is aimed at and to what is furthest. */
#define NEAR_PER_FOCUS    0.01F
#define NEAR_PER_FURTHEST 0.001F
#define FAR_PER_FURTHEST  10.0F

static const trf_vec3 UP = {0, 1, 0};

static uint32_t pose_count(const trf_shot *shot)
{
    return shot->desc.pose ? shot->desc.frames : 1;
}

/* What the options say of the lens holds over what the scene says or needs. */
static trf_result set_lens(const trf_shot *shot, trf_camera_desc lens)
{
    const trf_shot_desc *desc = &shot->desc;
    lens.aspect = (float)desc->width / (float)desc->height;
    lens.fov = desc->fov != 0 ? desc->fov : lens.fov;
    lens.near_plane = desc->near_plane != 0 ? desc->near_plane : lens.near_plane;
    lens.far_plane = desc->far_plane != 0 ? desc->far_plane : lens.far_plane;
    if (lens.far_plane <= lens.near_plane && desc->far_plane == 0) {
        lens.far_plane = lens.near_plane * FAR_PER_FURTHEST;
    } else if (lens.far_plane <= lens.near_plane && desc->near_plane == 0) {
        lens.near_plane = lens.far_plane * NEAR_PER_FURTHEST;
    }
    TRF_TRY(trf_camera_set_desc(shot->ctx, shot->camera, &lens));
    if (desc->focal_length.x == 0 && desc->focal_length.y == 0) {
        return TRF_OK;
    }
    return trf_camera_set_intrinsics(shot->ctx, shot->camera, desc->focal_length,
                                     desc->principal_point,
                                     (trf_vec2){(float)desc->width, (float)desc->height});
}

/* The box that holds what the perspective would show at this distance. */
static void make_orthographic(const trf_shot *shot, float distance, trf_camera_desc *lens)
{
    float fov = shot->desc.fov != 0 ? shot->desc.fov : lens->fov;
    lens->projection = TRF_PROJECTION_ORTHOGRAPHIC;
    lens->top = distance * (float)trf_tan(fov / 2);
    lens->bottom = -lens->top;
    lens->right = lens->top * (float)shot->desc.width / (float)shot->desc.height;
    lens->left = -lens->right;
}

static trf_result follow_camera(trf_shot *shot)
{
    trf_context *ctx = shot->ctx;
    trf_camera_desc lens = trf_camera_desc_default();
    if (trf_camera_get_desc(ctx, shot->followed, &lens) != TRF_OK) {
        return trf_fail(ctx, TRF_ERROR_INVALID_HANDLE, "shot: the camera is destroyed, or is none");
    }
    shot->viewpoint = trf_camera_pose(ctx, shot->followed);
    TRF_TRY(trf_node_set_layers(ctx, shot->camera, trf_node_get_layers(ctx, shot->followed)));
    return set_lens(shot, lens);
}

void trf_widen_planes(trf_camera_desc *lens, float focus, float furthest)
{
    float near_plane = trf_min(focus * NEAR_PER_FOCUS, furthest * NEAR_PER_FURTHEST);
    lens->near_plane = trf_min(lens->near_plane, near_plane);
    lens->far_plane = trf_max(lens->far_plane, furthest * FAR_PER_FURTHEST);
}

/* Widens the planes of `lens` to hold all that is drawn, in every frame and from all round. */
static trf_result widen_planes(const trf_shot *shot, trf_camera_desc *lens)
{
    trf_box3 bounds = trf_box3_make(shot->pivot, shot->pivot);
    for (uint32_t frame = pose_count(shot); frame-- > 0;) {
        trf_measure measure = trf_measure_default();
        TRF_TRY(trf_shot_pose(shot, frame));
        TRF_TRY(trf_node_measure(shot->ctx, shot->scene, &measure));
        bounds = trf_box3_union(bounds, measure.bounds);
    }
    float focus = trf_vec3_distance(shot->viewpoint.position, shot->pivot);
    trf_widen_planes(lens, focus, focus + trf_vec3_length(trf_box3_size(bounds)));
    return TRF_OK;
}

static trf_result look_from_eye(trf_shot *shot)
{
    trf_vec3 eye = *shot->desc.eye;
    if (trf_vec3_equals(eye, shot->pivot)) {
        return trf_fail_argument(shot->ctx, "shot: the eye is at the point that it looks at");
    }
    shot->viewpoint.position = eye;
    shot->viewpoint.rotation = trf_quat_from_mat4(trf_mat4_look_at(eye, shot->pivot, UP));
    trf_camera_desc lens = trf_camera_desc_default();
    if (shot->desc.orthographic) {
        make_orthographic(shot, trf_vec3_distance(eye, shot->pivot), &lens);
    }
    lens.near_plane = INFINITY;
    lens.far_plane = 0;
    if (shot->desc.near_plane == 0 || shot->desc.far_plane == 0) {
        TRF_TRY(widen_planes(shot, &lens));
    }
    return set_lens(shot, lens);
}

static trf_result frame_subject(trf_shot *shot, const trf_survey *survey)
{
    trf_context *ctx = shot->ctx;
    trf_camera_desc lens = trf_camera_desc_default();
    lens.fov = trf_radians(FRAMING_FOV);
    if (shot->desc.orthographic) {
        make_orthographic(shot, 1, &lens);
    }
    TRF_TRY(set_lens(shot, lens));
    trf_quat view = trf_survey_choose_view(survey, shot->desc.azimuth, shot->desc.elevation);
    TRF_TRY(trf_node_set_rotation(ctx, shot->camera, view));

    const trf_vec3 *pivot = shot->desc.turntable ? &shot->pivot : NULL;
    trf_outline seen = trf_outline_start(ctx, shot->camera, pivot);
    for (uint32_t frame = pose_count(shot); frame-- > 0;) {
        TRF_TRY(trf_shot_pose(shot, frame));
        TRF_TRY(trf_outline_add(ctx, &seen, shot->subject));
    }
    TRF_TRY(trf_outline_frame(ctx, &seen, shot->camera));
    shot->viewpoint = trf_node_get_transform(ctx, shot->camera);

    TRF_TRY(trf_camera_get_desc(ctx, shot->camera, &lens));
    if (shot->desc.stage.id || shot->subject.id != shot->tree.id) {
        TRF_TRY(widen_planes(shot, &lens));
    }
    return set_lens(shot, lens);
}

trf_result trf_shot_plan_camera(trf_shot *shot)
{
    const trf_shot_desc *desc = &shot->desc;
    bool framing = !desc->eye && !shot->followed.id;
    bool needs_middle = !desc->target && (desc->eye || desc->turntable);
    trf_survey survey = {.bounds = trf_box3_empty()};
    TRF_TRY(trf_shot_pose(shot, 0));
    if (framing || needs_middle) {
        TRF_TRY(trf_survey_add(shot->ctx, &survey, shot->subject));
    }
    shot->pivot = desc->target ? *desc->target : trf_box3_center(survey.bounds);
    shot->viewpoint = trf_transform_identity();
    if (framing) {
        return frame_subject(shot, &survey);
    }
    return desc->eye ? look_from_eye(shot) : TRF_OK;
}

trf_result trf_shot_move_camera(trf_shot *shot, uint32_t frame)
{
    if (shot->followed.id) {
        TRF_TRY(follow_camera(shot));
    }
    trf_transform view = shot->viewpoint;
    uint32_t step = frame % shot->desc.frames;
    if (shot->desc.turntable && step) {
        trf_quat turn =
            trf_quat_from_axis_angle(UP, (float)(2 * TRF_PI_DOUBLE * step / shot->desc.frames));
        trf_vec3 arm = trf_vec3_sub(view.position, shot->pivot);
        view.position = trf_vec3_add(shot->pivot, trf_quat_rotate(turn, arm));
        view.rotation = trf_quat_multiply(turn, view.rotation);
    }
    return trf_node_set_transform(shot->ctx, shot->camera, view);
}

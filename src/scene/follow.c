#include <trefoil/scene/follow.h>

#include <trefoil/scene/transform.h>

#include "curve/curve.h"

trf_result trf_node_follow_frame(trf_context *ctx, trf_node node, trf_curve_frame frame)
{
    if (!trf_vec3_is_finite(frame.tangent) || !trf_vec3_is_finite(frame.normal)) {
        return trf_fail_argument(ctx, "the frame to follow is not finite");
    }
    trf_node_kind kind = trf_node_get_kind(ctx, node);
    bool faces_minus_z = kind == TRF_NODE_CAMERA || kind == TRF_NODE_LIGHT;
    trf_vec3 minus_z = faces_minus_z ? frame.tangent : trf_vec3_negate(frame.tangent);
    trf_transform transform = {
        .position = frame.position,
        .rotation = trf_quat_from_mat4(trf_mat4_look_at((trf_vec3){0}, minus_z, frame.normal)),
        .scale = trf_node_get_scale(ctx, node),
    };
    return trf_node_set_transform(ctx, node, transform);
}

trf_result trf_node_follow_curve(trf_context *ctx, trf_node node, trf_curve curve, float u)
{
    if (!trf_curve_require(ctx, curve)) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!isfinite(u)) {
        return trf_fail_argument(ctx, "the place on the curve is %g, but must be finite", u);
    }
    trf_curve_frame frame = {
        .position = trf_curve_get_point_at(ctx, curve, u),
        .tangent = trf_curve_get_tangent_at(ctx, curve, u),
        .normal = trf_node_get_up(ctx, node),
    };
    return trf_node_follow_frame(ctx, node, frame);
}

#include "curve/frames.h"

bool trf_frame_place(trf_curve_frame *frame, trf_curve_sample sample)
{
    frame->position = narrow(sample.point);
    frame->tangent = narrow(sample.tangent);
    // A uniform Catmull-Rom curve reaches as far as its points times its tension.
    double reach = 16.0 * TRF_MAX_CURVE_EXTENT * TRF_MAX_CURVE_EXTENT;
    return wide_square(sample.point) <= reach * reach && wide_square(sample.tangent) > 0.5;
}

/* Of axes that tie the last is taken, so a curve in the XY plane always starts from Z. */
static wide3 first_normal(wide3 tangent)
{
    double x = fabs(tangent.x), y = fabs(tangent.y), z = fabs(tangent.z);
    if (z <= x && z <= y) {
        return (wide3){0, 0, -1};
    }
    return y <= x ? (wide3){0, -1, 0} : (wide3){-1, 0, 0};
}

/*
 * The least rotation from one tangent to the next acts on a normal as a reflection along their
 * sum, so it needs no angle. Where the curve doubles back, the frame turns about the normal itself.
 */
static wide3 carry_normal(wide3 normal, wide3 from, wide3 to)
{
    wide3 sum = wide_add_scaled(from, to, 1);
    double square = wide_square(sum);
    return square > 1e-8 ? wide_add_scaled(normal, sum, wide_dot(normal, sum) * (-2 / square))
                         : normal;
}

static void set_normal(trf_curve_frame *frame, wide3 normal)
{
    frame->normal = narrow(normal);
    frame->binormal = narrow(wide_cross(widen(frame->tangent), normal));
}

void trf_frames_transport(trf_curve_frame *frames, uint32_t count)
{
    wide3 last = widen(frames[0].tangent), normal = first_normal(last);
    for (uint32_t i = 0; i < count; i++) {
        wide3 tangent = widen(frames[i].tangent);
        normal = i > 0 ? carry_normal(normal, last, tangent) : normal;
        normal = wide_normalize(wide_add_scaled(normal, tangent, -wide_dot(normal, tangent)));
        set_normal(&frames[i], normal);
        last = tangent;
    }
}

void trf_frames_close(trf_curve_frame *frames, uint32_t count, const float *shares)
{
    trf_curve_frame *last = &frames[count - 1];
    wide3 goal = widen(frames[0].normal);
    double twist =
        trf_atan2(wide_dot(goal, widen(last->binormal)), wide_dot(goal, widen(last->normal)));
    for (uint32_t i = 1; i + 1 < count; i++) {
        double sine, cosine;
        trf_sin_cos(twist * (shares ? shares[i] : (double)i / (count - 1)), &sine, &cosine);
        wide3 normal = wide_scale(widen(frames[i].normal), cosine);
        set_normal(&frames[i], wide_add_scaled(normal, widen(frames[i].binormal), sine));
    }
    *last = frames[0];
}

bool trf_curve_frames(const trf_curve_data *curve, uint32_t segments, bool closed,
                      trf_curve_frame *frames)
{
    for (uint32_t i = 0; i <= segments; i++) {
        if (!trf_frame_place(&frames[i], trf_curve_sample_at(curve, (double)i / segments))) {
            return false;
        }
    }
    trf_frames_transport(frames, segments + 1);
    if (closed) {
        // The curve may end in a corner, or only nearly in the direction that it starts in.
        trf_curve_frame *last = &frames[segments];
        wide3 normal =
            carry_normal(widen(last->normal), widen(last->tangent), widen(frames[0].tangent));
        last->tangent = frames[0].tangent;
        set_normal(last, normal);
        trf_frames_close(frames, segments + 1, NULL);
    }
    return true;
}

trf_result trf_curve_compute_frames(const trf_context *ctx, trf_curve curve, uint32_t segments,
                                    bool closed, trf_curve_frame *out_frames)
{
    const trf_curve_data *data = trf_curve_find(ctx, curve);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (segments >= TRF_MAX_CURVE_POINTS) {
        return TRF_ERROR_LIMIT;
    }
    return segments > 0 && out_frames && trf_curve_frames(data, segments, closed, out_frames)
               ? TRF_OK
               : TRF_ERROR_INVALID_ARGUMENT;
}

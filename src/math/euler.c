/* All six orders are XYZ with the axes renamed, and mirrored where the renaming is odd. */
#include <trefoil/math/euler.h>

#include <math.h>

#include <trefoil/math/scalar.h>

typedef struct axis_order {
    int first, middle, last;
    double handedness;
} axis_order;

static axis_order axes_of(trf_euler_order order)
{
    static const axis_order orders[] = {
        [TRF_EULER_XYZ] = {0, 1, 2, 1}, [TRF_EULER_YXZ] = {1, 0, 2, -1},
        [TRF_EULER_ZXY] = {2, 0, 1, 1}, [TRF_EULER_ZYX] = {2, 1, 0, -1},
        [TRF_EULER_YZX] = {1, 2, 0, 1}, [TRF_EULER_XZY] = {0, 2, 1, -1},
    };
    return orders[(unsigned)order <= TRF_EULER_XZY ? order : TRF_EULER_XYZ];
}

trf_quat trf_quat_from_euler(trf_euler euler)
{
    axis_order axes = axes_of(euler.order);
    const float angles[3] = {euler.x, euler.y, euler.z};
    double s1, c1, s2, c2, s3, c3;
    trf_sin_cos(0.5 * angles[axes.first], &s1, &c1);
    trf_sin_cos(0.5 * angles[axes.middle], &s2, &c2);
    trf_sin_cos(0.5 * angles[axes.last], &s3, &c3);

    // The first two turns multiplied out, then the last.
    double i = s1 * c2, j = c1 * s2, k = axes.handedness * s1 * s2, w = c1 * c2;
    float v[3] = {0};
    v[axes.first] = (float)(i * c3 + axes.handedness * j * s3);
    v[axes.middle] = (float)(j * c3 - axes.handedness * i * s3);
    v[axes.last] = (float)(k * c3 + w * s3);
    return (trf_quat){v[0], v[1], v[2], (float)(w * c3 - k * s3)};
}

trf_euler trf_euler_from_quat(trf_quat q, trf_euler_order order)
{
    axis_order axes = axes_of(order);
    const float v[3] = {q.x, q.y, q.z};
    double i = v[axes.first], j = v[axes.middle], k = axes.handedness * v[axes.last], w = q.w;

    // Elements of the rotation matrix, each times the square of q's length, which atan2 cancels.
    double square = w * w + i * i + j * j + k * k;
    double middle_sine = 2 * (w * j + i * k);
    double last_sine = 2 * (w * k - i * j), last_cosine = w * w + i * i - j * j - k * k;
    double middle_cosine = sqrt(last_sine * last_sine + last_cosine * last_cosine);

    float angles[3] = {0};
    angles[axes.middle] = (float)trf_atan2(middle_sine, middle_cosine);
    if (fabs(middle_sine) < 0.9999999 * square) {
        angles[axes.first] = (float)trf_atan2(2 * (w * i - j * k), w * w - i * i - j * j + k * k);
        angles[axes.last] = (float)trf_atan2(axes.handedness * last_sine, last_cosine);
    } else {
        angles[axes.first] = (float)trf_atan2(2 * (w * i + j * k), w * w - i * i + j * j - k * k);
    }
    return (trf_euler){angles[0], angles[1], angles[2], order};
}

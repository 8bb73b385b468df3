#include <trefoil/math/scalar.h>

#include <math.h>

float trf_smoothstep(float value, float low, float high)
{
    if (value <= low) {
        return 0;
    }
    if (value >= high) {
        return 1;
    }
    float t = trf_inverse_lerp(low, high, value);
    return t * t * (3 - 2 * t);
}

float trf_wrap(float value, float low, float high)
{
    double period = (double)high - low;
    double offset = fmod((double)value - low, period);
    float wrapped = (float)(low + (offset < 0 ? offset + period : offset));
    // A value just under low can round up to high.
    return period > 0 && wrapped < high ? wrapped : low;
}

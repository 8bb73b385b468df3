/* Trigonometry from +, -, *, / and sqrt alone. C libraries differ in the last bit; these do not. */
#include <trefoil/math/scalar.h>

#include <math.h>

#define HALF_PI (TRF_PI_DOUBLE / 2)

/* An angle as a whole number of quarter turns plus a rest within pi/4. */
typedef struct reduced_angle {
    double rest;
    uint32_t quarters;
} reduced_angle;

static inline reduced_angle reduce(double angle)
{
    if (fabs(angle) <= HALF_PI / 2) {
        return (reduced_angle){angle, 0};
    }
    if (!(fabs(angle) < 0x1p20)) {
        if (!isfinite(angle)) {
            return (reduced_angle){NAN, 0};
        }
        angle = fmod(angle, 2 * TRF_PI_DOUBLE); // Exact, so the same everywhere.
    }
    int32_t quarters = (int32_t)(angle * (1 / HALF_PI) + copysign(0.5, angle));

    // pi/2 in three pieces. The first two have 33 bits, so their multiples are exact.
    double rest = angle - quarters * 0x1.921fb544p+0;
    rest -= quarters * 0x1.0b4611a6p-34;
    rest -= quarters * 0x1.3198a2e037073p-69;
    return (reduced_angle){rest, (uint32_t)quarters};
}

/* Taylor series. Terms are paired (Estrin's scheme) to shorten the chain of dependent operations.
 */
static inline double sine_near_zero(double x)
{
    double x2 = x * x, x4 = x2 * x2;
    double low = (-1 / 6.0 + x2 * (1 / 120.0)) + x4 * (-1 / 5040.0 + x2 * (1 / 362880.0));
    double high = (-1 / 39916800.0 + x2 * (1 / 6227020800.0)) + x4 * (-1 / 1307674368000.0);
    return x + x * x2 * (low + x4 * x4 * high);
}

static inline double cosine_near_zero(double x)
{
    double x2 = x * x, x4 = x2 * x2;
    double low = (1 / 24.0 - x2 * (1 / 720.0)) + x4 * (1 / 40320.0 - x2 * (1 / 3628800.0));
    double high = (1 / 479001600.0 - x2 * (1 / 87178291200.0)) + x4 * (1 / 20922789888000.0);
    return 1 - (0.5 * x2 - x4 * (low + x4 * x4 * high));
}

static inline double sine_of(double rest, uint32_t quarters)
{
    double value = quarters & 1 ? cosine_near_zero(rest) : sine_near_zero(rest);
    return quarters & 2 ? -value : value;
}

double trf_sin(double angle)
{
    reduced_angle reduced = reduce(angle);
    return sine_of(reduced.rest, reduced.quarters);
}

double trf_cos(double angle)
{
    reduced_angle reduced = reduce(angle);
    return sine_of(reduced.rest, reduced.quarters + 1);
}

void trf_sin_cos(double angle, double *out_sin, double *out_cos)
{
    reduced_angle reduced = reduce(angle);
    double sine = sine_near_zero(reduced.rest), cosine = cosine_near_zero(reduced.rest);
    const double sine_by_quarter[4] = {sine, cosine, -sine, -cosine};
    *out_sin = sine_by_quarter[reduced.quarters & 3];
    *out_cos = sine_by_quarter[(reduced.quarters + 1) & 3];
}

double trf_tan(double angle)
{
    double sine, cosine;
    trf_sin_cos(angle, &sine, &cosine);
    return sine / cosine;
}

/* For a slope in 0..1: the angle of the nearest eighth, plus a series for the angle left over. */
static double arc_tangent(double slope)
{
    static const double angle_of_eighths[9] = {
        0.0,
        0.12435499454676144,
        0.24497866312686414,
        0.35877067027057225,
        0.4636476090008061,
        0.5585993153435624,
        0.6435011087932844,
        0.7188299996216245,
        0.7853981633974483,
    };
    int eighths = ((int)(slope * 16) + 1) / 2;
    double known = eighths * 0.125;
    double x = (slope - known) / (1 + slope * known);
    double x2 = x * x, x4 = x2 * x2;
    double series = (-1 / 3.0 + x2 * (1 / 5.0)) +
                    x4 * ((-1 / 7.0 + x2 * (1 / 9.0)) + x4 * (-1 / 11.0 + x2 * (1 / 13.0)));
    return angle_of_eighths[eighths] + (x + x * x2 * series);
}

double trf_atan2(double y, double x)
{
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    double rise = fabs(y), run = fabs(x), angle;
    if (rise < run) {
        angle = arc_tangent(rise / run);
    } else if (rise > run) {
        angle = HALF_PI - arc_tangent(run / rise);
    } else {
        angle = rise == 0 ? 0 : HALF_PI / 2;
    }
    return copysign(signbit(x) ? TRF_PI_DOUBLE - angle : angle, y);
}

/* The other side of a right triangle with hypotenuse 1; 0 if the given side is longer than that. */
static double other_side(double side)
{
    double square = (1 - side) * (1 + side);
    return square < 0 ? 0 : sqrt(square);
}

double trf_asin(double sine)
{
    return trf_atan2(sine, other_side(sine));
}

double trf_acos(double cosine)
{
    return trf_atan2(other_side(cosine), cosine);
}

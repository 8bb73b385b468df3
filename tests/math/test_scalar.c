#include "math/inputs.h"

static double random_double(rng *random, double reach)
{
    return reach * (rng_between(random, -1, 1) + rng_between(random, -1, 1) * 0x1p-24);
}

static void sine_cosine_and_tangent_match_the_c_library(void **state)
{
    (void)state;
    rng random = {1};
    const double reaches[] = {1e-8, 1, 10, 1e3, 1e6};
    for (int round = 0; round < 20 * ROUNDS; round++) {
        double angle = random_double(&random, reaches[round % COUNT_OF(reaches)]), sine, cosine;
        trf_sin_cos(angle, &sine, &cosine);
        assert_near(sine, sin(angle), 1e-15 * fabs(sin(angle)));
        assert_near(cosine, cos(angle), 1e-15 * fabs(cos(angle)));
        assert_near(trf_tan(angle), tan(angle), 1e-15 * fabs(tan(angle)));
        assert_true(trf_sin(angle) == sine && trf_cos(angle) == cosine);
    }
}

static void inverse_functions_match_the_c_library(void **state)
{
    (void)state;
    rng random = {2};
    for (int round = 0; round < 20 * ROUNDS; round++) {
        double x = random_double(&random, 0.9999), y = random_double(&random, round % 2 ? 1 : 1e-6);
        assert_near(trf_atan2(y, x), atan2(y, x), 1e-15 * fabs(atan2(y, x)));
        assert_near(trf_asin(x), asin(x), 1e-15);
        assert_near(trf_acos(x), acos(x), 1e-15);
        assert_near(trf_acos(1 - y * y / 2), acos(1 - y * y / 2), 1e-15);
    }
}

static void atan2_treats_zeros_and_infinities_as_the_c_library_does(void **state)
{
    (void)state;
    const double values[] = {0.0, -0.0, 1, -1, INFINITY, -INFINITY, DBL_MAX, DBL_MIN};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            double angle = trf_atan2(values[i], values[j]);
            assert_near(angle, atan2(values[i], values[j]), 1e-15);
            assert_true(!signbit(angle) == !signbit(values[i]));
        }
    }
}

static void huge_angles_stay_on_the_circle_and_in_phase(void **state)
{
    (void)state;
    for (int exponent = 19; exponent < 1023; exponent++) {
        double angle = ldexp(1.2345, exponent), sine, cosine;
        trf_sin_cos(angle, &sine, &cosine);
        assert_near(sine * sine + cosine * cosine, 1, 1e-15);
        assert_near(sine, sin(angle), angle * DBL_EPSILON / 2);
    }
}

static void arguments_out_of_range_clamp_or_give_nan(void **state)
{
    (void)state;
    assert_near(trf_asin(1.0000001), TRF_PI_DOUBLE / 2, 0);
    assert_near(trf_acos(-1.0000001), TRF_PI_DOUBLE, 0);
    assert_near(trf_acos(2), 0, 0);
    assert_true(isnan(trf_sin(INFINITY)) && isnan(trf_cos(NAN)) && isnan(trf_tan(-INFINITY)));
    assert_true(isnan(trf_asin(NAN)) && isnan(trf_atan2(1, NAN)));
}

static void wrapping_never_returns_the_upper_end(void **state)
{
    (void)state;
    assert_near(trf_wrap(-1e-20f, 0, 1), 0, 0);
    assert_near(trf_wrap(360, 0, 360), 0, 0);
    assert_near(trf_wrap(-190, -180, 180), 170, 0);
    assert_near(trf_wrap(5, 2, 2), 2, 0);
}

static void blends_and_ranges_are_exact_at_their_ends(void **state)
{
    (void)state;
    assert_true(trf_lerp(1e8f, 0.1f, 1) == 0.1f && trf_lerp(0.1f, 1e8f, 0) == 0.1f);
    assert_near(trf_inverse_lerp(3, 3, 7), 0, 0);
    assert_near(trf_smoothstep(1, 1, 1), 0, 0);
    assert_near(trf_clamp(NAN, 2, 3), 2, 0);
    assert_true(trf_radians(180) == TRF_PI);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_cosine_and_tangent_match_the_c_library),
        cmocka_unit_test(inverse_functions_match_the_c_library),
        cmocka_unit_test(atan2_treats_zeros_and_infinities_as_the_c_library_does),
        cmocka_unit_test(huge_angles_stay_on_the_circle_and_in_phase),
        cmocka_unit_test(arguments_out_of_range_clamp_or_give_nan),
        cmocka_unit_test(wrapping_never_returns_the_upper_end),
        cmocka_unit_test(blends_and_ranges_are_exact_at_their_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

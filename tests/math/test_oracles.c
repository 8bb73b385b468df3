#include "math/records.h"
#include "support/check.h"

static bool run_check(const record_check *checks, oracle *fixture)
{
    for (; checks->name; checks++) {
        if (oracle_is(fixture, checks->name)) {
            checks->check(fixture);
            return true;
        }
    }
    return false;
}

static void check_fixture(const char *topic)
{
    oracle fixture = oracle_open(topic);
    while (oracle_next(&fixture)) {
        assert_true(run_check(algebra_checks, &fixture) || run_check(shape_checks, &fixture));
        assert_false(oracle_has_more(&fixture));
    }
    oracle_close(&fixture);
}

static void algebra_agrees_with_three_js(void **state)
{
    (void)state;
    check_fixture("math-algebra");
}

static void shapes_agree_with_three_js(void **state)
{
    (void)state;
    check_fixture("math-shapes");
}

static void algebra_and_rays_agree_with_claygl(void **state)
{
    (void)state;
    check_fixture("math-claygl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(algebra_agrees_with_three_js),
        cmocka_unit_test(shapes_agree_with_three_js),
        cmocka_unit_test(algebra_and_rays_agree_with_claygl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

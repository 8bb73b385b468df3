// fast_float behind a C interface. Nothing here needs the C++ runtime library.
#include "io/text/decimal.h"

#include <fast_float/fast_float.h>

const char *trf_decimal_to_float(const char *at, const char *end, float *out)
{
    return fast_float::from_chars(at, end, *out).ptr;
}

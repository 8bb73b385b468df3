/* Decimal numbers, correctly rounded whatever the locale. */
#ifndef TRF_SRC_IO_TEXT_DECIMAL_H
#define TRF_SRC_IO_TEXT_DECIMAL_H

#include <trefoil/base/api.h>

TRF_BEGIN_DECLS

/* Reads a number such as "-1.5e3" or "nan", and gives its end; that is `at` if there is none. */
const char *trf_decimal_to_float(const char *at, const char *end, float *out);

TRF_END_DECLS

#endif

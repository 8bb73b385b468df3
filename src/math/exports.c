/* Gives each inline function of the math headers a symbol, for languages that cannot read C. */
#define TRF_INLINE TRF_API

#include <trefoil/math.h>

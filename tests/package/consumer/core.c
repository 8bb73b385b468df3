/* Needs only the core library. It is both C and C++. */
#include <trefoil/trefoil.h>

#include <math.h>

int main(void)
{
    trf_context *ctx;
    trf_geometry cube;
    bool good = !(trf_context_create(NULL, &ctx) || trf_geometry_create_box(ctx, NULL, &cube)) &&
                fabs(trf_geometry_get_area(ctx, cube) - 6) < 1e-5;
    trf_context_destroy(ctx);
    return good ? 0 : 1;
}

/* Work whose outcome is a geometry. */
#ifndef BENCH_SOLID_H
#define BENCH_SOLID_H

#include "worker.h"

/* serve(), where each step frees the last geometry and calls `generate` for another. */
int serve_solid(trf_geometry (*generate)(void));

#endif

/* A GL context of the benchmark's own, so that it can stand between the renderer and the driver. */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include <trefoil/render/gl.h>

#include <EGL/egl.h>
#include <GLES3/gl31.h>

/* The driver's own function, as in `REAL(glClear)(mask)`. */
#define REAL(function) ((__typeof__(function) *)eglGetProcAddress(#function))

/* What the renderer gets in place of the driver's function of this name. */
typedef struct stand_in {
    const char *name;
    trf_gl_function function;
} stand_in;

/* Makes a GL context current, and creates the renderer in it. A null name ends the list. */
trf_renderer *host_create_renderer(const stand_in *stand_ins);

#endif

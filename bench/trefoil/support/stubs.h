/* A renderer whose GL is real but for draws, which are only counted, and clears. */
#ifndef BENCH_STUBS_H
#define BENCH_STUBS_H

#include <trefoil/render/renderer.h>

typedef struct stub_state {
    uint64_t triangles; /* That draws have asked for. */
    bool lifted;        /* Lets every call through. */
} stub_state;

extern stub_state stubs;

/* Makes a GL context current, and creates the renderer in it. */
trf_renderer *stubs_create_renderer(void);

#endif

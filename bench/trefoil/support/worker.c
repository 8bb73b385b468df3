#include "worker.h"

#include <string.h>

trf_context *ctx;

void start(int argc, int count, const char *usage)
{
    expect_arguments(argc, count, usage);
    if (trf_context_create(NULL, &ctx) != TRF_OK) {
        fail("cannot create a context");
    }
}

void put_vec3(trf_vec3 value)
{
    put_number(value.x);
    put_number(value.y);
    put_number(value.z);
}

void put_mat4(trf_mat4 value)
{
    float elements[16];
    memcpy(elements, &value, sizeof elements);
    for (int i = 0; i < 16; i++) {
        put_number(elements[i]);
    }
}

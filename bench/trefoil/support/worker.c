#include "worker.h"

#include <stdlib.h>
#include <string.h>

trf_context *ctx;
const trf_scheduler *scheduler;

static uint32_t setting(const char *name)
{
    const char *value = getenv(name);
    return value ? (uint32_t)strtoul(value, NULL, 10) : 1;
}

uint32_t scaled(uint32_t count)
{
    return count * setting("BENCH_SCALE");
}

void start(int argc, int count, const char *usage)
{
    start_with(NULL, argc, count, usage);
}

void start_with(const trf_allocator *allocator, int argc, int count, const char *usage)
{
    expect_arguments(argc, count, usage);
    uint32_t threads = setting("BENCH_THREADS");
    trf_thread_pool *pool = NULL;
    if (threads != 1 && trf_thread_pool_create(NULL, threads, &pool) != TRF_OK) {
        fail("cannot create a pool of BENCH_THREADS threads");
    }
    trf_context_desc desc = trf_context_desc_default();
    desc.allocator = allocator;
    desc.scheduler = scheduler = trf_thread_pool_get_scheduler(pool);
    if (trf_context_create(&desc, &ctx) != TRF_OK) {
        fail("cannot create a context");
    }
    disregard_memory();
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

/*
 * What every benchmark program in C or C++ shares, Trefoil's and a peer's alike: it prepares its
 * work, then hands it to serve(), which talks to the driver as driver/sides.py describes. Any
 * failure ends the process with a message.
 */
#ifndef BENCH_SERVE_H
#define BENCH_SERVE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct work {
    void (*step)(uint32_t number); /* Timed. Steps count from 0. */
    void (*settle)(void);          /* Untimed, after each step; may be NULL. */
    void (*answer)(void);          /* Reports the outcome of the last step, with put_*(). */
} work;

/* Obeys the driver until it hangs up. Returns main's status. */
int serve(work task);

/* Starts a named list of numbers in the answer. */
void put_name(const char *name);

/* Adds to the list that was started last. */
void put_number(double value);

__attribute__((noreturn)) void fail(const char *message);

/* Fails unless the program was given at least the `count` arguments that `usage` names. */
void expect_arguments(int argc, int count, const char *usage);

/* Leaves all that is resident now out of the `memory` of the answer. */
void disregard_memory(void);

/* Zeroed memory that lasts as long as the process, and is no part of `memory` either. */
void *allocate(size_t count, size_t size);

/* A whole file of items of `size` bytes, in memory that lasts as long as the process. */
void *read_items(const char *path, size_t size, size_t *out_count);

#ifdef __cplusplus
}
#endif

#endif

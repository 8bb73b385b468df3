#include "serve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Memory that is no part of what is measured: the process at its start, and allocate()'s. */
static double overhead_bytes;

/* Those that are the process's own, and not a library's code. */
static double resident_bytes(void)
{
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(line, sizeof line, file)) {
        fail("cannot read /proc/self/statm");
    }
    fclose(file);
    char *field = strchr(line, ' ');
    double resident = strtod(field, &field);
    double of_files = strtod(field, NULL);
    return (resident - of_files) * (double)sysconf(_SC_PAGESIZE);
}

void disregard_memory(void)
{
    overhead_bytes = resident_bytes();
}

void fail(const char *message)
{
    fprintf(stderr, "%s\n", message);
    exit(1);
}

void expect_arguments(int argc, int count, const char *usage)
{
    if (argc <= count) {
        fprintf(stderr, "usage: %s\n", usage);
        exit(2);
    }
}

void *allocate(size_t count, size_t size)
{
    char *memory = calloc(count, size);
    if (!memory) {
        fail("out of memory");
    }
    // Touched now, so that all of it is resident and can be subtracted.
    for (size_t at = 0; at < count * size; at += 4096) {
        ((volatile char *)memory)[at] = 0;
    }
    overhead_bytes += (double)(count * size);
    return memory;
}

void *read_items(const char *path, size_t size, size_t *out_count)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) {
        perror(path);
        exit(1);
    }
    void *items = allocate((size_t)status.st_size + 1, 1);
    *out_count = fread(items, size, (size_t)status.st_size / size, file);
    fclose(file);
    return items;
}

void put_name(const char *name)
{
    printf("\n%s", name);
}

void put_number(double value)
{
    printf(" %.17g", value);
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void run_steps(work task, uint32_t first, uint32_t count)
{
    put_name("ms");
    for (uint32_t number = first; number < first + count; number++) {
        double began = milliseconds();
        task.step(number);
        put_number(milliseconds() - began);
        if (task.settle) {
            task.settle();
        }
    }
}

int serve(work task)
{
    uint32_t done = 0;
    for (char request[32]; fgets(request, sizeof request, stdin);) {
        if (strcmp(request, "answer\n") == 0) {
            put_name("memory");
            put_number(resident_bytes() - overhead_bytes);
            task.answer();
        } else {
            uint32_t count = (uint32_t)strtoul(request, NULL, 10);
            run_steps(task, done, count);
            done += count;
        }
        puts("\nend");
        fflush(stdout);
    }
    return 0;
}

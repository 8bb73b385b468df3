#include <trefoil/base/clock.h>

#include <time.h>

double trf_time_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double trf_clock_tick(trf_clock *clock)
{
    double now = trf_time_now();
    double delta = clock->running ? now - clock->last_tick : 0;
    clock->elapsed += delta;
    clock->last_tick = now;
    clock->running = true;
    return delta;
}

void trf_clock_pause(trf_clock *clock)
{
    clock->running = false;
}

/** @file Time, in seconds. */
#ifndef TRF_BASE_CLOCK_H
#define TRF_BASE_CLOCK_H

#include <trefoil/base/api.h>

TRF_BEGIN_DECLS

/** A stopwatch for a frame loop. All zeros is one that starts at its first tick. */
typedef struct trf_clock {
    double elapsed;   /**< The sum of all that trf_clock_tick() has returned. */
    double last_tick; /**< trf_time_now() at the last tick. */
    bool running;
} trf_clock;

/** Seconds since some fixed moment. It never goes back, whatever the calendar does. */
TRF_API double trf_time_now(void);

/** Seconds since the last tick; 0 at the first, and at the first after a pause. */
TRF_API double trf_clock_tick(trf_clock *clock);

/** Leaves the time from the last tick until the next uncounted. */
TRF_API void trf_clock_pause(trf_clock *clock);

TRF_END_DECLS

#endif

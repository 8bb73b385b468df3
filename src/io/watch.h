/* What another thread sees of a load, and how it stops one. */
#ifndef TRF_SRC_IO_WATCH_H
#define TRF_SRC_IO_WATCH_H

#include <trefoil/io/load.h>

#include <stdatomic.h>

/* The stages of a load, by the thousandths of it at which each is taken to start. */
enum {
    TRF_STAGE_PREPARE = 150,
    TRF_STAGE_BUILD = 300,
    TRF_STAGE_IMAGES = 500,
    TRF_STAGE_FREEZE = 990,
    TRF_STAGE_DONE = 1000,
};

typedef struct trf_watch {
    atomic_bool cancelled;
    atomic_uint thousandths;
} trf_watch;

/* Both take NULL for a load that no one watches. */

static inline bool trf_watch_is_cancelled(const trf_watch *watch)
{
    return watch && atomic_load_explicit(&watch->cancelled, memory_order_relaxed);
}

/* Tasks report out of order, so this only ever raises the count. */
static inline void trf_watch_advance(trf_watch *watch, unsigned thousandths)
{
    unsigned seen = watch ? watch->thousandths : thousandths;
    while (seen < thousandths &&
           !atomic_compare_exchange_weak(&watch->thousandths, &seen, thousandths)) {
    }
}

trf_result trf_asset_load_watched(const char *path, const trf_load_desc *desc, trf_watch *watch,
                                  trf_asset **out_asset, trf_error *error);

#endif

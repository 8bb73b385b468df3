/* Finding the model among dropped files, and loading it while the window goes on drawing. */
#ifndef CLI_DROPS_H
#define CLI_DROPS_H

#include <trefoil/io.h>
#include <trefoil/window.h>

/* All zeros at first. */
typedef struct drops {
    char *paths;         /* one after another, each with its terminator */
    const char *current; /* of those, the one that is loading, or was last */
    uint32_t left;       /* after that one */
    trf_load_job *job;   /* NULL unless one is loading */
    trf_error failure;   /* the one most worth telling so far */
} drops;

/*
 * Call in each frame. A new drop replaces the last. True once for each drop, at its end: with the
 * first of its files that is a model, or else with NULL and the `failure`.
 */
bool drops_update(drops *self, const trf_input *input, trf_asset **out_asset);

/* Cancels what is loading, and leaves all zeros. */
void drops_clear(drops *self);

#endif

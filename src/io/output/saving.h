/*
 * What the writer of a format works with. As with readers, the first failure is kept and the work
 * may go on regardless, so a writer checks only where it would otherwise use missing memory.
 */
#ifndef TRF_SRC_IO_OUTPUT_SAVING_H
#define TRF_SRC_IO_OUTPUT_SAVING_H

#include "io/output/emit.h"
#include "scene/graph.h"

typedef struct trf_saving {
    trf_context *ctx;
    trf_node root;
    trf_output *output;
    trf_result failure; /* whose cause is the context's last error */
    TRF_ARRAY(const char *) losses;
    TRF_ARRAY(trf_output) companions; /* complete, and waiting to be put in place */
    TRF_ARRAY(void *) scratch;
} trf_saving;

typedef void trf_format_writer(trf_saving *saving);

trf_format_writer trf_gltf_write;
trf_format_writer trf_glb_write;
trf_format_writer trf_three_write;
trf_format_writer trf_obj_write;
trf_format_writer trf_stl_write;
trf_format_writer trf_ply_write;

static inline bool trf_saving_ok(const trf_saving *saving)
{
    return saving->failure == TRF_OK && saving->output->failure == 0;
}

/* Both return whether all is still well. */
bool trf_saving_check(trf_saving *saving, trf_result result);
bool trf_saving_check_memory(trf_saving *saving, bool had_enough);

/* Zeroed memory that lasts as long as the save; or NULL, with the save failed. */
void *trf_saving_alloc(trf_saving *saving, size_t count, size_t item_size);

/* If `present`, the user is told once that `what`, a plural that lasts, cannot be held. */
void trf_saving_lose(trf_saving *saving, bool present, const char *what);

/*
 * Adds a file that appears with the main one. Its path is the main one's with `ending` for the
 * extension, and `_` for what other programs cannot take in a name. Returns the name, which lasts.
 */
const char *trf_saving_name_companion(trf_saving *saving, const char *ending);
void trf_saving_add_companion(trf_saving *saving, const char *name, const void *bytes, size_t size);

/* Puts all the files in place, or on failure none, and frees all. */
trf_result trf_saving_finish(trf_saving *saving, const char *format_name);

#endif

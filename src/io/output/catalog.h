/*
 * One of the lists at the top of a JSON file. Items are numbered in the order in which they are
 * first needed, and their text waits in memory, so writing one may add to any other catalog.
 */
#ifndef TRF_SRC_IO_OUTPUT_CATALOG_H
#define TRF_SRC_IO_OUTPUT_CATALOG_H

#include "io/output/saving.h"

/* Numbers for runs of bytes, from 0 on. All zeros is empty. */
typedef struct trf_numbering {
    trf_map by_hash;
    TRF_ARRAY(char) keys;
    TRF_ARRAY(uint32_t) ends;
} trf_numbering;

/* Whether the key is new. It must have no padding. False too if the save has failed. */
bool trf_numbering_add(trf_saving *saving, trf_numbering *numbering, const void *key, size_t size,
                       uint32_t *out_number);
void trf_numbering_free(const trf_allocator *allocator, trf_numbering *numbering);

/* It must not move. */
typedef struct trf_catalog {
    trf_saving *saving;
    trf_numbering numbering;
    uint32_t count;
    size_t item_start;
    trf_output text;
    trf_emit json;
} trf_catalog;

/* Opens each of them, or fails the save. Free them either way. */
bool trf_catalogs_open(trf_saving *saving, trf_catalog *catalogs, size_t count);
void trf_catalogs_free(trf_catalog *catalogs, size_t count);

/* Opens an item's object. A catalog's items are all begun one way, and all ended one way. */
trf_emit *trf_catalog_begin(trf_catalog *catalog);
/* NULL if an item has this key already. */
trf_emit *trf_catalog_begin_once(trf_catalog *catalog, const void *key, size_t size,
                                 uint32_t *out_number);

/* Both return the item's number. The second drops an item that repeats another's text. */
uint32_t trf_catalog_end(trf_catalog *catalog);
uint32_t trf_catalog_end_unless_repeated(trf_catalog *catalog);

/* Writes the items into an open array, or as a member of their own unless there are none. */
void trf_catalog_emit_items(trf_catalog *catalog, trf_emit *json);
void trf_catalog_emit(trf_catalog *catalog, trf_emit *json, const char *key);

#endif

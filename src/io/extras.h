/* Extras, for readers. */
#ifndef TRF_SRC_IO_EXTRAS_H
#define TRF_SRC_IO_EXTRAS_H

#include <trefoil/io/extras.h>

#include "io/json/json.h"

/* The member of three.js's `userData` that holds what its format lacks. No extras may have it. */
#define TRF_OWN_KEY "trefoil"

/* These keep a value of a file, which may be absent. One that is no object becomes "value". */
void trf_keep_node_extras(trf_json value, trf_node node);
void trf_keep_resource_extras(trf_json value, uint64_t id);
void trf_keep_resource_extras_but(trf_json value, const char *left_out, uint64_t id);

/* Keeps the members of a file's object, but for the one named, as the extra called `key`. */
void trf_keep_node_extra(trf_json object, const char *left_out, trf_node node, const char *key);

#endif

/* three.js files written in a test, with ' for " so that they can be read. */
#ifndef TESTS_IO_THREE_TEXT_H
#define TESTS_IO_THREE_TEXT_H

#include "support/fixture.h"

#include <trefoil/io.h>
#include <trefoil/scene.h>

/* An entry for 'geometries' with the uuid 'g'. */
#define THREE_TRIANGLE                                                                             \
    "{'uuid':'g','type':'BufferGeometry','data':{'attributes':{'position':"                        \
    "{'itemSize':3,'type':'Float32Array','array':[0,0,0,1,0,0,0,1,0]}}}}"

/* The text with its quotes turned, to be freed. */
char *three_to_json(const char *text);

/* Options that use the fixture's allocator and keep its warnings. */
trf_load_desc three_options(fixture *fix);

/* Loads it into the fixture's context. `desc` and `error` may be NULL. */
trf_result three_try(fixture *fix, const char *text, const trf_load_desc *desc, trf_node *out_root,
                     trf_error *error);

/* As three_try(), failing the test with the error. */
trf_node three_load(fixture *fix, const char *text);

/* Fails the test unless loading fails so, with `message` as part of its own. */
void three_assert_refused(fixture *fix, const char *text, trf_result code, const char *message);

#endif

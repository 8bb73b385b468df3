/* A scene in which no field of any descriptor has its default. */
#ifndef TESTS_IO_EVERY_FIELD_H
#define TESTS_IO_EVERY_FIELD_H

#include "io/showcase.h"

/* What saved/format-1-fields.json holds, so it never changes, as showcase_create() does not. */
trf_node every_field_create(trf_context *ctx);

/* Requires that two geometries were made by one generator from the same numbers. */
void assert_same_parameters(const trf_context *ctx, trf_geometry a, trf_geometry b);

#endif

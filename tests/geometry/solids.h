/* The generators whose descriptors are plain numbers, as a table that tests can run through. */
#ifndef TESTS_GEOMETRY_SOLIDS_H
#define TESTS_GEOMETRY_SOLIDS_H

#include "geometry/mesh_checks.h"
#include "support/oracle.h"

typedef union solid_desc {
    trf_box_desc box;
    trf_plane_desc plane;
    trf_circle_desc circle;
    trf_ring_desc ring;
    trf_sphere_desc sphere;
    trf_capsule_desc capsule;
    trf_cylinder_desc cylinder;
    trf_cone_desc cone;
    trf_torus_desc torus;
    trf_torus_knot_desc torus_knot;
    trf_platonic_desc platonic;
    trf_lathe_desc lathe;
    trf_parametric_desc parametric;
} solid_desc;

typedef enum field_type {
    FIELD_FLOAT,
    FIELD_COUNT,
    FIELD_FLAG
} field_type;

typedef struct solid_field {
    const char *name; /* NULL after the last */
    size_t offset;
    field_type type;
} solid_field;

typedef struct solid {
    const char *name; /* three.js's */
    trf_geometry_kind kind;
    solid_desc (*defaults)(void);
    trf_result (*create)(trf_context *ctx, const solid_desc *desc, trf_geometry *out_geometry);
    solid_field fields[9]; /* in the order of three.js's parameters */
} solid;

enum {
    SOLID_COUNT = 16
};
extern const solid solids[SOLID_COUNT];

const solid *solid_of_kind(trf_geometry_kind kind);

double solid_get(const solid_desc *desc, const solid_field *field);
void solid_set(solid_desc *desc, const solid_field *field, double value);

/* The defaults, with each field set to the record's next number. */
solid_desc solid_read(const solid *generator, oracle *record);

/* Compares with the rest of a record of geometry-solids.mjs. */
void expect_summary(oracle *record, const trf_context *ctx, trf_geometry geometry,
                    double tolerance);

#endif

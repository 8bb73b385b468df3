/*
 * Reading Wavefront OBJ. A first pass takes the tables of vertex data and asks for the material
 * libraries. A second takes the statements in between, and makes a mesh of each object.
 */
#ifndef TRF_SRC_IO_OBJ_READ_H
#define TRF_SRC_IO_OBJ_READ_H

#include "io/assemble.h"
#include "io/polygon.h"
#include "io/text/scan.h"

/* The tables, in the order in which a corner of a face names them. */
enum {
    OBJ_POSITIONS,
    OBJ_UVS,
    OBJ_NORMALS,
    OBJ_TABLES
};

/* The kinds of element. An object that mixes them gives a mesh for each. */
enum {
    OBJ_FACES,
    OBJ_LINES,
    OBJ_POINTS,
    OBJ_KINDS
};

/* Lines of the file with no vertex data among them. */
typedef struct obj_passage {
    const char *first;
    const char *end;
    uint32_t rows_before[OBJ_TABLES]; /* from which negative indices count */
} obj_passage;

typedef struct obj_vertex {
    uint32_t rows[OBJ_TABLES]; /* from 1; 0 for none */
    uint32_t previous;         /* the vertex before it with its position, numbered as `latest` */
} obj_vertex;

typedef struct obj_material {
    trf_word spelling;
    const char *name;
    const trf_source *library; /* NULL if none defines it */
    trf_scanner definition;
    trf_material_desc desc;             /* all zeros until it is described */
    trf_material made[OBJ_KINDS][2][2]; /* by kind, flat shading and vertex colours */
} obj_material;

/* Elements in a row that have one material. */
typedef struct obj_run {
    obj_material *material;
    uint32_t first;
    bool smooth; /* any of them is */
} obj_run;

/* The elements of one kind in the current object. */
typedef struct obj_part {
    TRF_ARRAY(obj_vertex) vertices;
    TRF_ARRAY(uint32_t) indices; /* for faces alone */
    TRF_ARRAY(obj_run) runs;
} obj_part;

typedef struct obj_model {
    trf_reader *reader;
    trf_scanner text;
    TRF_ARRAY(trf_vec3) positions;
    TRF_ARRAY(trf_color) colors; /* of the positions up to the last that has one; else negative */
    TRF_ARRAY(trf_vec2) uvs;
    TRF_ARRAY(trf_vec3) normals;
    TRF_ARRAY(obj_passage) passages;
    TRF_ARRAY(const trf_source *) libraries;
    trf_map known_libraries;
    trf_map materials_by_name;
    bool lacks_library;

    trf_node root;
    const char *name; /* of the current object; NULL before the first */
    obj_material *material;
    bool smooth;
    obj_part parts[OBJ_KINDS];
    /* For each position, the last vertex of a face to use it, counted from 1 over all objects. */
    uint32_t *latest;
    uint32_t earlier_vertices; /* in the objects before this one */
    TRF_ARRAY(obj_vertex) corners;
    trf_polygon polygon;
    TRF_ARRAY(trf_group) groups;
    TRF_ARRAY(trf_material) group_materials;
} obj_model;

trf_result trf_obj_read_tables(obj_model *obj);
trf_result trf_obj_read_elements(obj_model *obj);

/* Adds the meshes of the current object to the root, and empties its parts. */
trf_result trf_obj_end_object(obj_model *obj);

/* Notes where the libraries define which material. */
trf_result trf_obj_index_libraries(obj_model *obj);
/* The one material of this name, defined or not; or NULL, with the reader failed. */
obj_material *trf_obj_find_material(obj_model *obj, trf_word name);
/* Sets `desc` from the definition. What is wrong with that is a warning. */
trf_result trf_obj_describe_material(trf_reader *reader, obj_material *material);

#endif

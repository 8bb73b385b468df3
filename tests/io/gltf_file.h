/* Small glTF files, written by the tests. In their JSON, a single quote stands for a double one. */
#ifndef TESTS_IO_GLTF_FILE_H
#define TESTS_IO_GLTF_FILE_H

#include "support/fixture.h"

#include <trefoil/io.h>
#include <trefoil/scene.h>

enum {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126
};

/* Two pixels in a row: red, then blue. */
extern const unsigned char tiny_png[70];
#define TINY_PNG_URI                                                                               \
    "data:image/png;base64,"                                                                       \
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4"                                 \
    "zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg=="

/* For a file whose first accessor is from gltf_add_triangle(). */
#define ONE_MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}],'nodes':[{'mesh':0}]"
#define TRIANGLE            "'attributes':{'POSITION':0}"

/* The parts of a file. All zeros is an empty one. */
typedef struct gltf_file {
    char views[4096];
    char accessors[4096];
    uint32_t view_count;
    unsigned char data[4096];
    size_t data_size;
} gltf_file;

typedef struct file_bytes {
    unsigned char bytes[16384];
    size_t size;
} file_bytes;

/* Views and accessors are numbered in the order in which they are added. */
void gltf_add_view(gltf_file *file, const void *data, size_t size, uint32_t stride);
void gltf_add_accessor(gltf_file *file, const char *members);
/* A packed accessor with a view of its own. Integers of a `type` such as "VEC3n" are normalised. */
void gltf_add(gltf_file *file, int component_type, const char *type, uint32_t count,
              const void *data, size_t size);
#define GLTF_ADD(file, component_type, c_type, type, count, ...)                                   \
    gltf_add((file), (component_type), (type), (count), (c_type[]){__VA_ARGS__},                   \
             sizeof((c_type[]){__VA_ARGS__}))
/* The positions (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
void gltf_add_triangle(gltf_file *file);

/* The file as JSON whose buffer is at `uri`, or as a GLB. `members` follow the file's own. */
file_bytes gltf_as_text(const gltf_file *file, const char *uri, const char *members);
file_bytes gltf_as_glb(const gltf_file *file, const char *members);

/* Options with the fixture's allocator and warning handler. */
trf_load_desc fixture_load_desc(fixture *fix);

/* Loads the file as a GLB into the fixture's context, and gives the model's root. */
trf_node gltf_load(fixture *fix, const gltf_file *file, const char *members);

/* The first node with this index in its file. */
trf_node gltf_node(const trf_context *ctx, trf_node root, uint32_t index);

/* Requires that these bytes are refused with this code and a message that holds `part`. */
#define assert_refused(desc, bytes, size, code, part)                                              \
    check_refused((desc), (bytes), (size), (code), (part), __FILE__, __LINE__)
void check_refused(const trf_load_desc *desc, const void *bytes, size_t size, trf_result code,
                   const char *part, const char *file, int line);

/* A GLB with every feature that the reader knows, and an image that is missing. */
file_bytes gltf_kitchen_sink(void);

#endif

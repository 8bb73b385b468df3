/* The renderer's copies of a context's resources. Functions that can fail set the last error. */
#ifndef TRF_SRC_RENDER_GL_GPU_H
#define TRF_SRC_RENDER_GL_GPU_H

#include "geometry/geometry.h"
#include "render/gl/host_state.h"
#include "render/target.h"

/* Vertex attribute locations, as the shaders declare them. */
typedef enum trf_location {
    TRF_LOCATION_POSITION,
    TRF_LOCATION_NORMAL,
    TRF_LOCATION_TANGENT,
    TRF_LOCATION_COLOR,
    TRF_LOCATION_UV,
    TRF_LOCATION_JOINTS = TRF_LOCATION_UV + TRF_MAX_UV_CHANNELS,
    TRF_LOCATION_WEIGHTS,
    TRF_LOCATION_INSTANCE, /* and the three after it */
} trf_location;

#define TRF_INSTANCE_LOCATIONS 4

/* A long array of vec4 in a texture, in rows of 1 << table_shift. */
typedef struct trf_gpu_table {
    GLuint texture;
    uint32_t row_count;
} trf_gpu_table;

/* A geometry's morph targets and its skin sets past the first. */
typedef struct trf_gpu_deformation {
    trf_gpu_table table;
    GLint shape[4]; /* deformation_shape in deform.glsl */
    bool normals;
    bool colors;
} trf_gpu_deformation;

typedef struct trf_gpu_geometry {
    GLuint vertex_array;
    GLuint buffers[TRF_LOCATION_INSTANCE]; /* 0 for the attributes that it lacks */
    GLuint indices;
    GLenum index_type;
    uint32_t first_instance; /* that the vertex array points at */
    trf_gpu_deformation deformation;
} trf_gpu_geometry;

/* An image may be sampled both as linear ([0]) and as sRGB ([1]). */
typedef struct trf_gpu_image {
    GLuint textures[2];
    bool has_mipmaps[2];
} trf_gpu_image;

/* With one sample, `resolved` and its colours are 0. */
typedef struct trf_gpu_target {
    GLuint framebuffer;
    GLuint resolved;
    GLuint renderbuffers[3];
} trf_gpu_target;

typedef enum trf_gpu_kind {
    TRF_GPU_GEOMETRY,
    TRF_GPU_IMAGE,
    TRF_GPU_TARGET,
    TRF_GPU_KIND_COUNT,
} trf_gpu_kind;

typedef struct trf_gpu_copy {
    uint64_t id;      /* of the resource; 0 in a vacant entry */
    uint64_t version; /* that it is up to date with; 0 at first */
    trf_gpu_kind kind;
    union {
        trf_gpu_geometry geometry;
        trf_gpu_image image;
        trf_gpu_target target;
    };
} trf_gpu_copy;

typedef struct trf_gpu {
    trf_context *ctx;
    trf_gl gl;
    uint32_t table_shift;
    GLuint instance_buffer;
    TRF_ARRAY(trf_gpu_copy) copies; /* by the slots of their resources */
    uint32_t counts[TRF_GPU_KIND_COUNT];
    uint64_t swept_at; /* the context's count of destroyed resources */
    trf_map samplers;
    uint64_t uploaded_bytes;
} trf_gpu;

/*
 * Frees the copies of resources that are gone, and makes room for those of all others, so that
 * copies do not move until the next call.
 */
trf_result trf_gpu_prepare(trf_gpu *gpu);

/* Deletes all its GL objects. */
void trf_gpu_delete_all(trf_gpu *gpu);

/* The copy of a resource, which is all zeros at first. */
trf_gpu_copy *trf_gpu_copy_of(trf_gpu *gpu, const trf_resource *resource, trf_gpu_kind kind);

/* Deletes a copy's GL objects, leaving it as at first. */
void trf_gpu_reset(trf_gpu *gpu, trf_gpu_copy *copy);

/* Fails, and resets the copy, if GL has run out of memory in making it. */
trf_result trf_gpu_check_memory(trf_gpu *gpu, trf_gpu_copy *copy);

/* Brings a geometry's copy up to date. That may bind its vertex array. */
trf_result trf_gpu_sync_geometry(trf_gpu *gpu, const trf_geometry_data *data,
                                 trf_gpu_geometry **geometry);

/* Points the bound vertex array of `geometry` at the instances from `first` on. */
void trf_gpu_point_at_instances(const trf_gpu *gpu, trf_gpu_geometry *geometry, uint32_t first);

trf_result trf_gpu_sync_deformation(trf_gpu *gpu, const trf_geometry_data *data,
                                    trf_gpu_deformation *deformation);

/* Makes room for `count` values in a table, whose old ones are lost, and binds it for writing. */
trf_result trf_gpu_table_reserve(trf_gpu *gpu, trf_gpu_table *table, uint64_t count);

/* Writes to the table that was reserved last. */
void trf_gpu_table_write(const trf_gpu *gpu, uint32_t first, uint32_t count,
                         const trf_vec4 *values);

/* Brings the copy of a texture that has an image up to date, and binds it to a unit. */
trf_result trf_gpu_bind_texture(trf_gpu *gpu, const trf_texture_data *texture, bool srgb,
                                GLuint unit);

/* Brings a target's buffers up to date, and binds them for drawing. */
trf_result trf_gpu_bind_target(trf_gpu *gpu, const trf_target_data *target);

/* Clears the depth of the bound framebuffer and, given one, its colour. */
void trf_gpu_clear(const trf_gl *gl, const trf_vec4 *color, float depth);

trf_result trf_gpu_present_target(trf_gpu *gpu, const trf_target_data *target,
                                  const trf_host_state *host);

/* Reads a target as TRF_PIXEL_RGBA8. */
trf_result trf_gpu_read_target(trf_gpu *gpu, const trf_target_data *target, uint8_t *pixels);

#endif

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

/* The attribute at each location below the instance's. */
extern const char *const trf_location_names[TRF_LOCATION_INSTANCE];

typedef enum trf_texture_unit {
    TRF_UNIT_POSES,
    TRF_UNIT_DEFORMATION,
    TRF_UNIT_LINES,
    TRF_UNIT_SHADOWS,
    TRF_UNIT_RADIANCE,
    TRF_UNIT_BEHIND,
    TRF_UNIT_SLICE_START,
    TRF_UNIT_SLICE_END,
    TRF_UNIT_PICTURE, /* what a filter reads; also for writing without disturbing the others */
    TRF_UNIT_MAPS,    /* from here on: a material's maps in use, and then its own samplers */
} trf_texture_unit;

/* A long array of vec4 in a texture, in rows of 1 << table_shift. */
typedef struct trf_gpu_table {
    GLuint texture;
    uint64_t capacity;
} trf_gpu_table;

/* A geometry's morph targets and its skin sets past the first. */
typedef struct trf_gpu_deformation {
    trf_gpu_table table;
    GLint shape[4]; /* deformation_shape in deform.glsl */
    bool normals;
    bool colors;
} trf_gpu_deformation;

/* A geometry as wide lines read it. */
typedef struct trf_gpu_lines {
    trf_gpu_table table;
    uint64_t version;
    GLint starts[8]; /* line_shape[1] and [2] in lines.glsl */
} trf_gpu_lines;

/* The buffer of an attribute that only a user's shader reads. */
typedef struct trf_gpu_extra {
    uint64_t name_hash;
    uint64_t version;
    GLuint buffer;
} trf_gpu_extra;

typedef struct trf_gpu_geometry {
    GLuint vertex_array;
    GLuint buffers[TRF_LOCATION_INSTANCE]; /* 0 for the attributes that it lacks */
    uint32_t locations;                    /* a bit for each that it has */
    GLuint indices;
    GLenum index_type;
    uint32_t first_instance; /* that the vertex array points at */
    GLuint edges;            /* two 32-bit indices for each element, for a wireframe */
    uint32_t edge_count;
    uint64_t edges_version; /* of the indices, or 0 for none */
    trf_gpu_deformation deformation;
    trf_gpu_lines lines;
    TRF_ARRAY(trf_gpu_extra) extras;
} trf_gpu_geometry;

/* An image has a texture for each combination of these in which it is sampled. */
enum {
    TRF_IMAGE_SRGB = 1,
    TRF_IMAGE_BOTTOM_UP = 2,
    TRF_IMAGE_FORMS = 4
};

typedef struct trf_gpu_image {
    GLuint textures[TRF_IMAGE_FORMS];
    uint64_t versions[TRF_IMAGE_FORMS]; /* of its source, or of the drawing in a target */
    bool has_mipmaps[TRF_IMAGE_FORMS];
} trf_gpu_image;

/* What a canvas has. */
typedef struct trf_canvas_shape {
    uint32_t width;
    uint32_t height;
    uint32_t samples; /* 0 and 1 are both one */
    GLenum color;     /* a format, or 0: then its texture is its depth */
    bool depth;
    bool buffered; /* drawn apart from its texture, as it is when multisampled */
    bool mipmaps;
    bool compared; /* its depth is for a shadow sampler */
} trf_canvas_shape;

/* Buffers to draw into, and a texture of the result. All zeros is none. */
typedef struct trf_canvas {
    trf_canvas_shape shape;
    GLuint framebuffer;
    GLuint texture;
    GLuint resolved; /* the framebuffer of the texture, where that is another */
    GLuint renderbuffers[2];
    GLuint samples_texture; /* in place of the colours' renderbuffer, where a shader resolves */
} trf_canvas;

typedef struct trf_gpu_target {
    trf_canvas canvas;
    uint64_t drawing; /* raised whenever it changes */
} trf_gpu_target;

typedef enum trf_gpu_kind {
    TRF_GPU_GEOMETRY,
    TRF_GPU_IMAGE,    /* of a texture's source */
    TRF_GPU_RADIANCE, /* of a texture */
    TRF_GPU_TARGET,
    TRF_GPU_KIND_COUNT,
} trf_gpu_kind;

typedef struct trf_gpu_copy {
    uint64_t id;      /* of the resource; 0 in a vacant entry */
    uint64_t version; /* that it is up to date with; 0 at first */
    trf_gpu_kind kind;
    union {
        trf_gpu_geometry geometry;
        trf_gpu_image image; /* radiance has the first texture */
        trf_gpu_target target;
    };
} trf_gpu_copy;

typedef struct trf_gpu {
    trf_context *ctx;
    trf_gl gl;
    trf_host_state *host; /* keeps what each texture unit had; NULL where none need be put back */
    uint32_t table_shift;
    GLuint instance_buffer;
    GLuint blanks[2];               /* a transparent 2D texture and cube, made when first needed */
    TRF_ARRAY(trf_gpu_copy) copies; /* by the slots of their resources */
    TRF_ARRAY(uint64_t) targets;    /* the ids of those that have copies */
    uint32_t counts[TRF_GPU_KIND_COUNT];
    uint64_t swept_at; /* the context's count of destroyed resources */
    uint64_t drawings;
    trf_map samplers;
    TRF_ARRAY(uint8_t) scratch; /* for mipmaps and edges */
    uint64_t uploaded_bytes;
} trf_gpu;

/*
 * Frees the copies of resources that are gone, and makes room for those of all others, so that
 * copies do not move until the next call.
 */
trf_result trf_gpu_prepare(trf_gpu *gpu);

/* Deletes all its GL objects. */
void trf_gpu_delete_all(trf_gpu *gpu);

/* Frees its memory, with no call to GL. */
void trf_gpu_free(trf_gpu *gpu);

/* The copy of a resource, which is all zeros at first. */
trf_gpu_copy *trf_gpu_copy_of(trf_gpu *gpu, const trf_resource *resource, trf_gpu_kind kind);

/* Deletes a copy's GL objects, leaving it as at first. */
void trf_gpu_reset(trf_gpu *gpu, trf_gpu_copy *copy);

/* Fails, and resets the copy if there is one, if GL has run out of memory in making it. */
trf_result trf_gpu_check_memory(trf_gpu *gpu, trf_gpu_copy *copy);

/* Room that lasts until the next call. NULL when out of memory. */
void *trf_gpu_scratch(trf_gpu *gpu, uint64_t size);

/* Binds a texture and a sampler, which may be 0, and leaves that unit active. */
void trf_gpu_bind(const trf_gpu *gpu, GLuint unit, GLenum target, GLuint texture, GLuint sampler);

/* Binds a 2D texture for writing. If `*texture` is 0 it is made, clamped and with this filter. */
void trf_gpu_edit_texture(const trf_gpu *gpu, GLuint *texture, GLint min_filter);

/* Brings a geometry's copy up to date. That may bind its vertex array. */
trf_result trf_gpu_sync_geometry(trf_gpu *gpu, const trf_geometry_data *data,
                                 trf_gpu_geometry **geometry);

/* The buffer of any attribute of a geometry whose copy is up to date. */
trf_result trf_gpu_sync_attribute(trf_gpu *gpu, const trf_geometry_data *data,
                                  trf_gpu_geometry *geometry, const trf_attribute *attribute,
                                  GLuint *buffer);

/* Binds the edges of a geometry's triangles as the elements of the bound vertex array. */
trf_result trf_gpu_bind_edges(trf_gpu *gpu, const trf_geometry_data *data,
                              trf_gpu_geometry *geometry);

/* Points the bound vertex array at the instances from `first` on; and, at first, enables them. */
void trf_gpu_point_at_instances(const trf_gpu *gpu, uint32_t first);
void trf_gpu_enable_instances(const trf_gl *gl);

trf_result trf_gpu_sync_deformation(trf_gpu *gpu, const trf_geometry_data *data,
                                    trf_gpu_deformation *deformation);

trf_result trf_gpu_sync_lines(trf_gpu *gpu, const trf_geometry_data *data, trf_gpu_lines *lines);

/* Makes room for `count` values in a table, whose old ones are lost, and binds it for writing. */
trf_result trf_gpu_table_reserve(trf_gpu *gpu, trf_gpu_table *table, uint64_t count);

/* Writes to the table that was reserved last. */
void trf_gpu_table_write(const trf_gpu *gpu, uint32_t first, uint32_t count,
                         const trf_vec4 *values);

/* How a texture is to be bound. */
typedef struct trf_texture_use {
    const trf_texture_data *texture; /* may be NULL */
    bool cube;                       /* one of the other shape, or with no pixels, is blank */
    bool color;                      /* whether it is sRGB unless it says otherwise */
    GLuint unit;
    const char *owner; /* a material's name, for warnings; may be NULL */
    bool bottom_up;    /* the rows of an image, for code that does not flip its coordinates */
} trf_texture_use;

/* Brings the copy of a texture up to date, and binds it. */
trf_result trf_gpu_bind_texture(trf_gpu *gpu, const trf_texture_use *use);

/* The same for the blurred light of a cube or panorama that has images. */
trf_result trf_gpu_bind_radiance(trf_gpu *gpu, const trf_texture_data *texture);

/* Sends a source's images to the bound texture, or only these rows if it has them already. */
trf_result trf_gpu_upload_images(trf_gpu *gpu, const trf_texture_use *use, bool srgb, bool mipmaps,
                                 const trf_row_span *rows);

/* Gives a canvas this shape. Its contents are lost if it had another. It may bind a framebuffer. */
trf_result trf_canvas_prepare(trf_gpu *gpu, trf_canvas *canvas, trf_canvas_shape shape);
void trf_canvas_delete(const trf_gl *gl, trf_canvas *canvas);

/* The framebuffer that has the canvas's texture. */
static inline GLuint trf_canvas_result(const trf_canvas *canvas)
{
    return canvas->resolved ? canvas->resolved : canvas->framebuffer;
}

/* Brings a target's buffers up to date. It may bind a framebuffer. */
trf_result trf_gpu_sync_target(trf_gpu *gpu, const trf_target_data *data, trf_gpu_target **target);

/* Clears the depth of the bound framebuffer and, given one, its colour. */
void trf_gpu_clear(const trf_gl *gl, const trf_vec4 *color, float depth);

#endif

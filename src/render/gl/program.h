/* Shader programs, compiled when a variant is first drawn. Functions that fail set the last error.
 */
#ifndef TRF_SRC_RENDER_GL_PROGRAM_H
#define TRF_SRC_RENDER_GL_PROGRAM_H

#include "render/gl/variant.h"

/* The length of `material` in frame.glsl. */
#define TRF_MATERIAL_VECTORS 12

/* Longer names of users' uniforms and attributes are cut, and so never match. */
#define TRF_NAME_CAPACITY 96

/* A uniform or an attribute that the user's code declares. */
typedef struct trf_input {
    char name[TRF_NAME_CAPACITY];
    GLenum type;
    GLint count;
    GLint location;
    GLuint unit; /* of a sampler's first element */
    bool warned;
} trf_input;

/* With the locations of its uniforms. */
typedef struct trf_program {
    trf_variant variant;
    GLuint name; /* 0 if the user's code has failed */
    GLint material;
    GLint uv_rows;
    GLint deformation_shape;
    GLint line_shape;
    GLint clipping_planes;
    GLint clipping_ends;
    GLint slice_is_closed;
    TRF_ARRAY(trf_input) uniforms;
    TRF_ARRAY(trf_input) attributes; /* all of them if any is the user's, else none */
    bool reads_model_uniforms;       /* so it draws one instance at a time */
} trf_program;

/* All zeros is none. */
typedef struct trf_programs {
    TRF_ARRAY(trf_program *) all;
    trf_map numbers; /* by the hash of a variant, counting from 1 */
    uint64_t made_count;
    uint64_t swept_at; /* the context's count of destroyed resources */
} trf_programs;

/* NULL if it has not been compiled. */
trf_program *trf_programs_find(const trf_programs *programs, const trf_variant *variant);

/*
 * Makes a variant's program current. If the code of `material`, which may be NULL, fails, that is a
 * warning, and the program has no name.
 */
trf_result trf_programs_use(trf_gpu *gpu, trf_programs *programs, const trf_variant *variant,
                            const trf_material_data *material, trf_program **program);

/* Deletes those whose user's source is gone. */
void trf_programs_sweep(trf_gpu *gpu, trf_programs *programs);

/* The first deletes the GL objects, and the second frees the memory. */
void trf_programs_delete_all(const trf_gl *gl, const trf_programs *programs);
void trf_programs_free(const trf_allocator *allocator, trf_programs *programs);

/* Compiles and links. A fault in the code of `material` is TRF_ERROR_FORMAT. It sets only `error`.
 */
trf_result trf_link_variant(const trf_gpu *gpu, const trf_variant *variant,
                            const trf_material_data *material, GLuint *name, trf_error *error);

/* Compiles one stage. `user` is the text that the user gave for it, or NULL. */
GLuint trf_compile_stage(const trf_gpu *gpu, const trf_variant *variant, GLenum stage,
                         const char *user);

/* Lists the user's inputs of the current program, and gives its samplers units. */
trf_result trf_program_find_inputs(trf_gpu *gpu, trf_program *program,
                                   const trf_material_data *material);

#endif

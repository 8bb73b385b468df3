/* Shader programs, compiled when a variant is first drawn and kept for the renderer's life. */
#ifndef TRF_SRC_RENDER_GL_PROGRAM_H
#define TRF_SRC_RENDER_GL_PROGRAM_H

#include "render/gl/variant.h"

/* With the locations of its uniforms. */
typedef struct trf_program {
    GLuint name;
    GLint material;
    GLint uv_rows;
    GLint deformation_shape;
} trf_program;

/* All zeros is none. */
typedef struct trf_programs {
    TRF_ARRAY(trf_program) all;
    trf_map numbers; /* by variant, counting from 1 */
} trf_programs;

/* Makes a variant's program current. It sets the last error on failure. */
trf_result trf_programs_use(trf_gpu *gpu, trf_programs *programs, trf_variant variant,
                            trf_program *program);

#endif

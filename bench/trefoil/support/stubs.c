#include "stubs.h"

#include "host.h"

stub_state stubs;

static void count_triangles(GLenum mode, GLsizei corners, GLsizei instances)
{
    if (mode == GL_TRIANGLES) {
        stubs.triangles += (uint64_t)(corners / 3) * (uint64_t)instances;
    }
}

static void draw_arrays_instanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    count_triangles(mode, count, instances);
    if (stubs.lifted) {
        REAL(glDrawArraysInstanced)(mode, first, count, instances);
    }
}

static void draw_elements_instanced(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                    GLsizei instances)
{
    count_triangles(mode, count, instances);
    if (stubs.lifted) {
        REAL(glDrawElementsInstanced)(mode, count, type, indices, instances);
    }
}

static void draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    draw_arrays_instanced(mode, first, count, 1);
}

static void draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    draw_elements_instanced(mode, count, type, indices, 1);
}

static void clear(GLbitfield mask)
{
    if (stubs.lifted) {
        REAL(glClear)(mask);
    }
}

/* A draw that is missing here goes uncounted, which the comparison of triangles shows. */
trf_renderer *stubs_create_renderer(void)
{
    static const stand_in table[] = {
        {"glDrawArrays", (trf_gl_function)draw_arrays},
        {"glDrawArraysInstanced", (trf_gl_function)draw_arrays_instanced},
        {"glDrawElements", (trf_gl_function)draw_elements},
        {"glDrawElementsInstanced", (trf_gl_function)draw_elements_instanced},
        {"glClear", (trf_gl_function)clear},
        {NULL, NULL},
    };
    return host_create_renderer(table);
}

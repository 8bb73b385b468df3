/* Linking a program, and making sense of what the driver says when that fails. */
#include "render/gl/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* The first error in a log, cut at the end of its line. */
static char *first_error(char *log)
{
    char *found = strstr(log, "error");
    found = found ? found : strstr(log, "ERROR");
    char *line = found ? found : log;
    while (line > log && line[-1] != '\n') {
        line--;
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}

/*
 * Drivers write "0:12(5): error: cause", "ERROR: 0:12: cause" or "0(12) : error C0000: cause".
 * Returns the cause, and sets the line if there is one.
 */
static const char *split_message(const char *message, unsigned long *line)
{
    const char *at = message + (strncmp(message, "ERROR: ", 7) == 0 ? 7 : 0);
    size_t digits = strspn(at, DIGITS);
    if (digits > 0 && (at[digits] == ':' || at[digits] == '(')) {
        char *end;
        *line = strtoul(at + digits + 1, &end, 10);
        at = end + strspn(end, DIGITS "(): ");
    }
    return at + (strncmp(at, "error: ", 7) == 0 ? 7 : 0);
}

static trf_result explain(const trf_gl *gl, GLuint program, const GLuint shaders[2],
                          const trf_material_data *material, trf_error *error)
{
    static const char *const stages[] = {"vertex shader", "fragment shader", "shaders"};
    char log[2048] = "";
    int stage = 0;
    for (GLint compiled = GL_TRUE; stage < 2; stage++) {
        gl->GetShaderiv(shaders[stage], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(shaders[stage], sizeof log, NULL, log);
            break;
        }
    }
    if (stage == 2) {
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    }
    if (!material) {
        return trf_error_set(error, TRF_ERROR_DEVICE, "the driver refuses the built-in %s: %s",
                             stages[stage], log);
    }
    unsigned long line = 0;
    const char *cause = split_message(first_error(log), &line);
    char place[sizeof error->place];
    (void)snprintf(place, sizeof place, line ? "%s, line %lu" : "%s", stages[stage], line);
    trf_error_write(error, TRF_ERROR_FORMAT, "material \"%s\": %s: %s",
                    material->resource.name ? material->resource.name : "", place, cause);
    if (error) {
        memcpy(error->place, place, strlen(place) + 1);
    }
    return TRF_ERROR_FORMAT;
}

trf_result trf_link_variant(const trf_gpu *gpu, const trf_variant *variant,
                            const trf_material_data *material, GLuint *name, trf_error *error)
{
    const trf_gl *gl = &gpu->gl;
    const trf_shader_source *user = variant->shader ? material->shader : NULL;
    const GLuint shaders[2] = {
        trf_compile_stage(gpu, variant, GL_VERTEX_SHADER, user ? user->vertex : NULL),
        trf_compile_stage(gpu, variant, GL_FRAGMENT_SHADER, user ? user->fragment : NULL)};
    *name = gl->CreateProgram();
    gl->AttachShader(*name, shaders[0]);
    gl->AttachShader(*name, shaders[1]);
    gl->LinkProgram(*name);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(*name, GL_LINK_STATUS, &linked);
    trf_result result =
        linked ? TRF_OK : explain(gl, *name, shaders, user ? material : NULL, error);
    if (!linked) {
        gl->DeleteProgram(*name);
        *name = 0;
    }
    gl->DeleteShader(shaders[0]);
    gl->DeleteShader(shaders[1]);
    return result;
}

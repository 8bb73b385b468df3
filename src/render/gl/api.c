#include "render/gl/api.h"

#include "base/context.h"

#include <stdio.h>
#include <string.h>

static const char *text_of(const GLubyte *text)
{
    return text ? (const char *)text : "";
}

static bool has_extension(const trf_gl *gl, const char *name)
{
    GLint count = trf_gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++) {
        if (strcmp(text_of(gl->GetStringi(GL_EXTENSIONS, (GLuint)i)), name) == 0) {
            return true;
        }
    }
    return false;
}

#define LOAD_AS(member, name) (gl->member = (__typeof__(gl->member))loader(name))

/* The name of a function that is missing, or NULL. */
static const char *load_required(trf_gl_loader *loader, trf_gl *gl)
{
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ENTRY(member) {"gl" #member, offsetof(trf_gl, member)},
        TRF_GL_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    for (size_t i = 0; i < TRF_COUNT_OF(functions); i++) {
        trf_gl_function function = loader(functions[i].name);
        if (!function) {
            return functions[i].name;
        }
        memcpy((char *)gl + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}

/* A loader may give an address for any name at all, so the driver is asked first. */
static void load_optional(trf_gl_loader *loader, trf_gl *gl, int version)
{
    if (gl->desktop) {
        LOAD_AS(PolygonMode, "glPolygonMode");
    }
    if (gl->desktop && (version >= 45 || has_extension(gl, "GL_ARB_clip_control"))) {
        LOAD_AS(ClipControl, "glClipControl");
    } else if (has_extension(gl, "GL_EXT_clip_control")) {
        LOAD_AS(ClipControl, "glClipControlEXT");
    }
    gl->float_targets = gl->desktop || version >= 32 ||
                        has_extension(gl, "GL_EXT_color_buffer_float") ||
                        has_extension(gl, "GL_EXT_color_buffer_half_float");
    gl->float_filtering = gl->desktop || has_extension(gl, "GL_OES_texture_float_linear");
    gl->max_anisotropy = 1;
    if (has_extension(gl, "GL_EXT_texture_filter_anisotropic")) {
        gl->GetFloatv(TRF_GL_MAX_ANISOTROPY, &gl->max_anisotropy);
    }
}

trf_result trf_gl_load(trf_context *ctx, trf_gl_loader *loader, trf_gl *gl)
{
    const char *missing = load_required(loader, gl);
    if (missing) {
        return trf_fail(ctx, TRF_ERROR_DEVICE, "the GL driver has no %s", missing);
    }
    const char *description = text_of(gl->GetString(GL_VERSION));
    if (!*description) {
        return trf_fail(ctx, TRF_ERROR_DEVICE, "no GL context is current on this thread");
    }
    gl->desktop = strncmp(description, "OpenGL ES", strlen("OpenGL ES")) != 0;
    int version = 10 * trf_gl_integer(gl, GL_MAJOR_VERSION) + trf_gl_integer(gl, GL_MINOR_VERSION);
    if (version < (gl->desktop ? 33 : 30)) {
        return trf_fail(ctx, TRF_ERROR_DEVICE,
                        "OpenGL ES 3.0 or OpenGL 3.3 is needed, but the context is %s",
                        description);
    }
    load_optional(loader, gl, version);
    gl->max_texture_size = trf_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
    gl->max_varyings = trf_gl_integer(gl, GL_MAX_FRAGMENT_INPUT_COMPONENTS) / 4 - 1;
    gl->max_cube_size = trf_gl_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    gl->max_target_size =
        TRF_MIN(trf_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE), gl->max_texture_size);
    gl->max_fragment_units = trf_gl_integer(gl, GL_MAX_TEXTURE_IMAGE_UNITS);
    gl->max_samples = trf_gl_integer(gl, GL_MAX_SAMPLES);
    snprintf(gl->device_name, sizeof gl->device_name, "%s", text_of(gl->GetString(GL_RENDERER)));
    gl->software = strstr(gl->device_name, "llvmpipe") || strstr(gl->device_name, "softpipe");
#ifdef __EMSCRIPTEN__
    trf_gl_adapt_to_webgl(gl);
#endif
    return TRF_OK;
}

void trf_gl_load_own_resolve(trf_gl_loader *loader, trf_gl *gl)
{
    // The shader takes four samples, which is all that llvmpipe offers.
    if (gl->software && !gl->desktop && gl->max_samples == 4 &&
        trf_gl_integer(gl, GL_MINOR_VERSION) >= 1) {
        LOAD_AS(TexStorage2DMultisample, "glTexStorage2DMultisample");
    }
}

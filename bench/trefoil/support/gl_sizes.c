#include "gl_sizes.h"

#include "host.h"

uint64_t buffer_bytes(uint32_t name)
{
    GLint64 bytes = 0;
    REAL(glBindBuffer)(GL_COPY_READ_BUFFER, name);
    REAL(glGetBufferParameteri64v)(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bytes);
    REAL(glBindBuffer)(GL_COPY_READ_BUFFER, 0);
    return (uint64_t)bytes;
}

static uint64_t of_level(GLenum face, GLint level, GLenum property)
{
    GLint value = 0;
    REAL(glGetTexLevelParameteriv)(face, level, property, &value);
    return (uint64_t)value;
}

static uint64_t face_bytes(GLenum face)
{
    uint64_t bytes = 0;
    for (GLint level = 0; of_level(face, level, GL_TEXTURE_WIDTH) > 0; level++) {
        uint64_t bits = of_level(face, level, GL_TEXTURE_RED_SIZE) +
                        of_level(face, level, GL_TEXTURE_GREEN_SIZE) +
                        of_level(face, level, GL_TEXTURE_BLUE_SIZE) +
                        of_level(face, level, GL_TEXTURE_ALPHA_SIZE) +
                        of_level(face, level, GL_TEXTURE_SHARED_SIZE) +
                        of_level(face, level, GL_TEXTURE_DEPTH_SIZE) +
                        of_level(face, level, GL_TEXTURE_STENCIL_SIZE);
        bytes += of_level(face, level, GL_TEXTURE_WIDTH) *
                 of_level(face, level, GL_TEXTURE_HEIGHT) * bits / 8;
    }
    return bytes;
}

uint64_t texture_bytes(uint32_t name)
{
    if (!REAL(glIsTexture)(name)) {
        return 0; // It has never been bound, and binding would choose its target.
    }
    // ES cannot be asked a texture's target, but it refuses to bind one to any other.
    REAL(glBindTexture)(GL_TEXTURE_2D, name);
    bool flat = REAL(glGetError)() == GL_NO_ERROR;
    if (!flat) {
        REAL(glBindTexture)(GL_TEXTURE_CUBE_MAP, name);
    }
    uint64_t bytes =
        flat ? face_bytes(GL_TEXTURE_2D) : 6 * face_bytes(GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    REAL(glBindTexture)(flat ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP, 0);
    return bytes;
}

static uint64_t of_renderbuffer(GLenum property)
{
    GLint value = 0;
    REAL(glGetRenderbufferParameteriv)(GL_RENDERBUFFER, property, &value);
    return (uint64_t)value;
}

uint64_t renderbuffer_bytes(uint32_t name)
{
    REAL(glBindRenderbuffer)(GL_RENDERBUFFER, name);
    uint64_t bits =
        of_renderbuffer(GL_RENDERBUFFER_RED_SIZE) + of_renderbuffer(GL_RENDERBUFFER_GREEN_SIZE) +
        of_renderbuffer(GL_RENDERBUFFER_BLUE_SIZE) + of_renderbuffer(GL_RENDERBUFFER_ALPHA_SIZE) +
        of_renderbuffer(GL_RENDERBUFFER_DEPTH_SIZE) + of_renderbuffer(GL_RENDERBUFFER_STENCIL_SIZE);
    uint64_t samples = of_renderbuffer(GL_RENDERBUFFER_SAMPLES);
    uint64_t pixels =
        of_renderbuffer(GL_RENDERBUFFER_WIDTH) * of_renderbuffer(GL_RENDERBUFFER_HEIGHT);
    REAL(glBindRenderbuffer)(GL_RENDERBUFFER, 0);
    return pixels * (samples ? samples : 1) * bits / 8;
}

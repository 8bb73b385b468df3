#include "ledger.h"

#include "gl_sizes.h"
#include "host.h"
#include "worker.h"

#define MOST_OBJECTS 65536

typedef enum object_kind {
    BUFFER,
    TEXTURE,
    RENDERBUFFER,
    FRAMEBUFFER,
    SAMPLER,
    VERTEX_ARRAY,
    PROGRAM,
    SHADER,
} object_kind;

typedef struct object {
    object_kind kind;
    GLuint name;
} object;

static object *live;
static uint32_t live_count;

static void enter(object_kind kind, GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count; i++) {
        if (live_count == MOST_OBJECTS) {
            fail("the GL objects have outgrown the ledger");
        }
        live[live_count++] = (object){kind, names[i]};
    }
}

/* As in GL, a name that is not alive is ignored. */
static void strike(object_kind kind, GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count; i++) {
        for (uint32_t at = live_count; at-- > 0;) {
            if (live[at].kind == kind && live[at].name == names[i]) {
                live[at] = live[--live_count];
                break;
            }
        }
    }
}

#define WATCH(Objects, kind)                                                                       \
    static void gen_##Objects(GLsizei count, GLuint *names)                                        \
    {                                                                                              \
        REAL(glGen##Objects)(count, names);                                                        \
        enter(kind, count, names);                                                                 \
    }                                                                                              \
    static void delete_##Objects(GLsizei count, const GLuint *names)                               \
    {                                                                                              \
        strike(kind, count, names);                                                                \
        REAL(glDelete##Objects)(count, names);                                                     \
    }

WATCH(Buffers, BUFFER)
WATCH(Textures, TEXTURE)
WATCH(Renderbuffers, RENDERBUFFER)
WATCH(Framebuffers, FRAMEBUFFER)
WATCH(Samplers, SAMPLER)
WATCH(VertexArrays, VERTEX_ARRAY)

static GLuint create_program(void)
{
    GLuint name = REAL(glCreateProgram)();
    enter(PROGRAM, 1, &name);
    return name;
}

static void delete_program(GLuint name)
{
    strike(PROGRAM, 1, &name);
    REAL(glDeleteProgram)(name);
}

static GLuint create_shader(GLenum stage)
{
    GLuint name = REAL(glCreateShader)(stage);
    enter(SHADER, 1, &name);
    return name;
}

static void delete_shader(GLuint name)
{
    strike(SHADER, 1, &name);
    REAL(glDeleteShader)(name);
}

// clang-format off
#define WATCHERS(Objects)                                                                          \
    {"glGen" #Objects, (trf_gl_function)gen_##Objects},                                            \
    {"glDelete" #Objects, (trf_gl_function)delete_##Objects}
// clang-format on

/* These are all the kinds of object that the renderer makes. */
trf_renderer *ledger_create_renderer(void)
{
    static const stand_in table[] = {
        WATCHERS(Buffers),
        WATCHERS(Textures),
        WATCHERS(Renderbuffers),
        WATCHERS(Framebuffers),
        WATCHERS(Samplers),
        WATCHERS(VertexArrays),
        {"glCreateProgram", (trf_gl_function)create_program},
        {"glDeleteProgram", (trf_gl_function)delete_program},
        {"glCreateShader", (trf_gl_function)create_shader},
        {"glDeleteShader", (trf_gl_function)delete_shader},
        {NULL, NULL},
    };
    live = allocate(MOST_OBJECTS, sizeof *live);
    return host_create_renderer(table);
}

uint32_t ledger_count_objects(void)
{
    return live_count;
}

uint64_t ledger_count_bytes(void)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < live_count; i++) {
        bytes += live[i].kind == BUFFER         ? buffer_bytes(live[i].name)
                 : live[i].kind == TEXTURE      ? texture_bytes(live[i].name)
                 : live[i].kind == RENDERBUFFER ? renderbuffer_bytes(live[i].name)
                                                : 0;
        if (REAL(glGetError)() != GL_NO_ERROR) {
            fail("the driver did not tell the size of a GL object");
        }
    }
    return bytes;
}

/* Putting the text of a shader together. */
#include "render/gl/program.h"
#include "render/gl/user_text.h"
#include "render/radiance/radiance.h"

#include "shaders.inc"

#include <stdio.h>
#include <string.h>

#define F(name) TRF_FEATURE(name)

#define QUOTE(name)            #name,
#define QUOTE_MAP(name, field) #name,

typedef struct source {
    char definitions[8192]; /* twice what all features and maps take */
    size_t length;
    const char *parts[32];
    GLint sizes[32];
    GLsizei part_count;
} source;

static const char default_vertex[] =
    "out vec2 vUv;\nvoid main() { vUv = uv; gl_Position = clipPosition(position); }\n";
static const char default_raw_vertex[] = "uniform mat4 projectionMatrix, modelViewMatrix;\nin vec3 "
                                         "position;\nin vec2 uv;\nout vec2 vUv;\n"
                                         "void main() { vUv = uv; gl_Position = projectionMatrix * "
                                         "modelViewMatrix * vec4(position, 1.0); }\n";
static const char default_fragment[] =
    "out lowp vec4 red;\nvoid main() { red = vec4(1.0, 0.0, 0.0, 1.0); }\n";

static TRF_PRINTF(2, 3) void define(source *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    out->length += (size_t)vsnprintf(out->definitions + out->length,
                                     sizeof out->definitions - out->length, format, arguments);
    va_end(arguments);
}

static void add_span(source *out, const char *text, size_t size)
{
    out->parts[out->part_count] = text;
    out->sizes[out->part_count++] = (GLint)size;
}

static void add_if(source *out, bool wanted, const char *text)
{
    if (wanted) {
        add_span(out, text, strlen(text));
    }
}

/* A geometry that lacks a map's channel samples it at one point, or across each point drawn. */
static const char *uv_source(const trf_variant *variant, uint32_t channel, bool vertex)
{
    static const char *const varyings[TRF_MAX_UV_CHANNELS] = {"trf_uv_set0", "trf_uv_set1",
                                                              "trf_uv_set2", "trf_uv_set3"};
    if (variant->features & F(UV0) << channel) {
        return varyings[channel];
    }
    return !vertex && (variant->features & F(POINTS))
               ? "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)"
               : "vec2(0.0)";
}

static void define_maps(const trf_variant *variant, bool vertex, source *out)
{
    static const char *const names[] = {TRF_MAPS(QUOTE_MAP)};
    int slot = 0;
    for (int map = 0; map < TRF_MAP_COUNT; map++) {
        if (variant->maps[map]) {
            bool cube = map == TRF_MAP_ENV && (variant->features & F(CUBE_ENV_MAP));
            define(out,
                   "uniform highp sampler%s trf_map%d;\n#define TRF_%s_MAP trf_map%d\n#define "
                   "TRF_%s_MAP_SLOT %d\n",
                   cube ? "Cube" : "2D", slot, names[map], slot, names[map], slot);
            uint32_t code = variant->maps[map] - 1U;
            const char *uv = uv_source(variant, code % TRF_MAX_UV_CHANNELS, vertex);
            trf_uv_mode mode = (trf_uv_mode)(code / TRF_MAX_UV_CHANNELS);
            if (mode == TRF_UV_TRANSFORMED) {
                define(out, "#define TRF_%s_MAP_UV trf_transform_uv(%d, %s)\n", names[map], slot,
                       uv);
            } else {
                define(out, "#define TRF_%s_MAP_UV %s(%s)\n", names[map],
                       mode == TRF_UV_FLIPPED ? "trf_flip_uv" : "", uv);
            }
            slot++;
        }
    }
}

static void define_numbers(const trf_gpu *gpu, const trf_variant *variant, source *out)
{
    static const char *const filters[] = {TRF_FILTER_PASSES(QUOTE)};
    const struct {
        const char *name;
        int value;
    } numbers[] = {
        {"MAX_LIGHTS", TRF_MAX_LIGHTS},
        {"MAX_SHADOWS", TRF_MAX_SHADOWS},
        {"MAX_CLIPPING_PLANES", TRF_MAX_CLIPPING_PLANES},
        {"MATERIAL_VECTORS", TRF_MATERIAL_VECTORS},
        {"RADIANCE_SIZE", TRF_RADIANCE_SIZE},
        {"RADIANCE_WIDTH", TRF_RADIANCE_WIDTH},
        {"RADIANCE_LEVELS", TRF_RADIANCE_LEVELS},
        {"TABLE_SHIFT", (int)gpu->table_shift},
        {"MAP_COUNT", variant->map_count},
        {"TONE_MAPPING", variant->tone_mapping},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(numbers); i++) {
        define(out, "#define TRF_%s %d\n", numbers[i].name, numbers[i].value);
    }
    if (variant->filter) {
        define(out, "#define TRF_FILTER_%s\n", filters[variant->filter - 1]);
    }
    const uint8_t *ends = variant->light_ends;
    if (variant->tailored) {
        define(out, "#define TRF_LIGHT_ENDS ivec4(%d, %d, %d, %d)\n#define TRF_SHADOW_TAPS %d\n",
               ends[0], ends[1], ends[2], ends[3], variant->shadow_taps);
    }
}

/* Shares out the varyings that a built-in program leaves free; see carry.glsl. */
static void define_carried(const trf_gl *gl, const trf_variant *variant, source *out)
{
    uint64_t features = variant->features;
    uint64_t own = F(VIEW_POSITION) | F(NORMALS) | F(TANGENTS) | F(VERTEX_COLORS) |
                   F(INSTANCE_COLORS) | F(UV0) | F(UV1) | F(UV2) | F(UV3) | F(DASHED) |
                   F(TRANSMISSION);
    if (!(features & F(CARRIES))) {
        return;
    }
    const uint8_t *ends = variant->light_ends;
    int shadow_count = ends[TRF_SHADOWED_SUNS] + ends[TRF_SHADOWED_LAMPS] - ends[TRF_SUNS];
    const struct {
        const char *name;
        int vectors;
    } groups[] = {
        {"CARRIES_SURROUND", features & F(NO_SURROUND) ? 0 : 3},
        {"CARRIES_ENVIRONMENT", features & F(ENVIRONMENT) ? 3 : 0},
        {"CARRIED_LIGHTS", 3 * ends[TRF_LAMPS]},
        {"CARRIED_SHADOWS", 9 * shadow_count},
        {"CARRIES_REFLECTED", features & F(REFLECTED_SURROUND) ? 3 : 0},
    };
    int always = features & F(FOG) ? 9 : 7;
    int room = gl->max_varyings - __builtin_popcountll(features & own) - always;
    for (size_t i = 0; i < TRF_COUNT_OF(groups); i++) {
        if (groups[i].vectors > 0 && groups[i].vectors <= room) {
            room -= groups[i].vectors;
            define(out, "#define TRF_%s %d\n", groups[i].name, groups[i].vectors);
        }
    }
}

/* What the user's text has decides what is declared for it and called in it. */
static void define_user_words(const trf_variant *variant, const char *user, source *out)
{
    static const char *const hooks[][2] = {
        {"onVertex", "VERTEX_HOOK"}, {"onSurface", "SURFACE_HOOK"}, {"onOutput", "OUTPUT_HOOK"}};
    if (variant->features & F(SHADER)) {
        define(out, "%s",
               trf_glsl_mentions(user, "gl_FragColor") ? "#define TRF_FRAG_COLOR\n" : "");
        return;
    }
    for (size_t i = 0; i < TRF_COUNT_OF(hooks); i++) {
        if (trf_glsl_declares(user, hooks[i][0])) {
            define(out, "#define TRF_%s\n", hooks[i][1]);
        }
    }
}

/* Where the user declares a name that the engine would give, the engine's code goes by another. */
static void yield_names(const trf_variant *variant, const char *user, bool starting, source *out)
{
    static const char *const names[] = {"viewMatrix",
                                        "cameraPosition",
                                        "isOrthographic",
                                        "projectionMatrix",
                                        "modelMatrix",
                                        "modelViewMatrix",
                                        "normalMatrix",
                                        "instanceColor",
                                        "instanceMatrix",
                                        "clipPosition",
                                        "outputColor",
                                        "Vertex",
                                        "Surface",
                                        "position",
                                        "normal",
                                        "tangent",
                                        "color",
                                        "uv",
                                        "uv1"};
    // To a hook these last are members of structs, which clash with nothing.
    const size_t attribute_count = 6;
    size_t count = TRF_COUNT_OF(names) - (variant->features & F(SHADER) ? 0 : attribute_count);
    size_t start = out->length;
    for (size_t i = 0; i < count; i++) {
        if (!trf_glsl_declares(user, names[i])) {
            continue;
        }
        if (starting) {
            define(out, "#define %s trf_given_%s\n", names[i], names[i]);
        } else {
            define(out, "#undef %s\n", names[i]);
        }
    }
    add_span(out, out->definitions + start, out->length - start);
}

static void add_definitions(const trf_gpu *gpu, const trf_variant *variant, bool vertex,
                            const char *user, source *out)
{
    static const char *const features[] = {TRF_FEATURES(QUOTE)};
    const char *version = gpu->gl.desktop                              ? "330 core"
                          : variant->filter == TRF_FILTER_PASS_RESOLVE ? "310 es"
                                                                       : "300 es";
    define(out, "#version %s\n%s", version, vertex ? "#define TRF_VERTEX_STAGE\n" : "");
    for (int feature = 0; feature < TRF_FEATURE_COUNT; feature++) {
        if (variant->features >> feature & 1) {
            define(out, "#define TRF_%s\n", features[feature]);
        }
    }
    define_numbers(gpu, variant, out);
    define_carried(&gpu->gl, variant, out);
    define_user_words(variant, user ? user : "", out);
    define_maps(variant, vertex, out);
    add_span(out, out->definitions, out->length);
}

/* Its lines keep their numbers in the driver's messages. */
static void add_user_text(source *out, const char *user, bool has_main)
{
    user += strncmp(user, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    add_if(out, true, dialect_glsl);
    add_if(out, has_main, "#define main trf_user_main\n");
    add_if(out, true, "#line 1\n");
    const char *version = trf_glsl_find_version(user);
    if (version) {
        add_span(out, user, (size_t)(version - user));
        user = version + strcspn(version, "\r\n");
    }
    add_if(out, true, user);
    add_if(out, true, "\n#undef main\n");
}

static void add_lights(source *out, uint64_t features)
{
    add_if(out, true, optics_glsl);
    add_if(out, true, features & F(STANDARD) ? physical_light_glsl : classic_light_glsl);
    add_if(out, features & F(SHADOWS), shadow_glsl);
    add_if(out, true, lights_glsl);
}

static void add_vertex_parts(source *out, uint64_t features)
{
    if (features & F(SCREEN)) {
        add_if(out, true, screen_glsl);
        return;
    }
    add_if(out, !(features & F(RAW_SHADER)), deform_glsl);
    add_if(out, !(features & F(RAW_SHADER)), attributes_glsl);
    add_if(out, true, user_glsl);
    if (features & F(VERTEX_LIGHT)) {
        add_lights(out, features);
    }
    add_if(out, true, features & F(SHADER) ? user_main_glsl : vertex_glsl);
    add_if(out, features & F(WIDE_LINES), lines_glsl);
}

static void add_fragment_parts(source *out, const trf_variant *variant)
{
    uint64_t features = variant->features;
    bool colored = !(features & (F(DEPTH_ONLY) | F(CAPTURE)));
    add_if(out, colored, display_glsl);
    add_if(out, colored, environment_glsl);
    if ((features & F(SCREEN)) && !(features & F(SHADER))) {
        add_if(out, true, features & F(BACKGROUND) ? background_glsl : filters_glsl);
        return;
    }
    add_if(out, true, coverage_glsl);
    add_if(out, true, user_glsl);
    if (features & F(SHADER)) {
        add_if(out, true, user_main_glsl);
        return;
    }
    add_if(out, true, maps_glsl);
    if (features & F(LIT)) {
        add_lights(out, features);
    }
    add_if(out, colored, features & F(STANDARD) ? physical_glsl : classic_glsl);
    add_if(out, true, fragment_glsl);
}

GLuint trf_compile_stage(const trf_gpu *gpu, const trf_variant *variant, GLenum stage,
                         const char *user)
{
    bool vertex = stage == GL_VERTEX_SHADER;
    bool raw = variant->features & F(RAW_SHADER);
    bool whole = variant->features & F(SHADER);
    if (vertex && (variant->features & F(SCREEN))) {
        user = NULL;
    } else if (whole && !user) {
        user = !vertex ? default_fragment : raw ? default_raw_vertex : default_vertex;
    }
    source text = {.length = 0};
    add_definitions(gpu, variant, vertex, user, &text);
    // Raw code comes first, since it may ask for extensions; other code last, to see all that is
    // ours.
    if (user && raw) {
        add_user_text(&text, user, true);
    } else if (user) {
        yield_names(variant, user, true, &text);
    }
    add_if(&text, true, frame_glsl);
    add_if(&text, true, carry_glsl);
    add_if(&text, true, shared_glsl);
    if (vertex) {
        add_vertex_parts(&text, variant->features);
    } else {
        add_fragment_parts(&text, variant);
    }
    if (user && !raw) {
        yield_names(variant, user, false, &text);
        add_user_text(&text, user, whole);
    }
    GLuint shader = gpu->gl.CreateShader(stage);
    gpu->gl.ShaderSource(shader, text.part_count, text.parts, text.sizes);
    gpu->gl.CompileShader(shader);
    return shader;
}

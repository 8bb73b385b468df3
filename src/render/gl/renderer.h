/* The inside of a renderer. Functions that can fail set the last error. */
#ifndef TRF_SRC_RENDER_GL_RENDERER_H
#define TRF_SRC_RENDER_GL_RENDERER_H

#include <trefoil/render/capture.h>

#include "render/gl/headless.h"
#include "render/gl/program.h"
#include "render/gl/raster.h"

#define TRF_BLOOM_LEVELS 6

/* The largest uniform block that every GL allows. */
#define TRF_FRAME_BLOCK_SIZE 16384

/* The renderer's own canvases, each made when it is first needed. */
typedef enum trf_canvas_role {
    TRF_CANVAS_SHADOWS,
    TRF_CANVAS_BEHIND, /* what shows through transmissive materials */
    TRF_CANVAS_CAPTURE,
    TRF_CANVAS_SCENE,   /* what a chain of effects starts from */
    TRF_CANVAS_EFFECTS, /* two, which take turns */
    TRF_CANVAS_BLOOM = TRF_CANVAS_EFFECTS + 2,
    TRF_CANVAS_PEELS = TRF_CANVAS_BLOOM + TRF_BLOOM_LEVELS,
    TRF_CANVAS_COUNT = TRF_CANVAS_PEELS + TRF_MAX_TRANSPARENT_LAYERS,
} trf_canvas_role;

/* Vertex arrays that belong to no geometry. */
typedef enum trf_array_role {
    TRF_ARRAY_EMPTY,
    TRF_ARRAY_INSTANCES, /* with nothing else, for wide lines */
    TRF_ARRAY_USER,      /* filled in for each draw that has attributes of the user's */
    TRF_ARRAY_ROLES,
} trf_array_role;

struct trf_renderer {
    trf_gpu gpu;
    trf_headless *headless; /* NULL in a host's context */
    trf_host_state host;
    bool exclusive; /* then `host` has only its surface */
    trf_programs programs;
    GLuint frame_block;
    GLuint loose_framebuffer; /* for drawing into any texture */
    GLuint vertex_arrays[TRF_ARRAY_ROLES];
    uint32_t user_locations; /* those enabled in TRF_ARRAY_USER */
    trf_gpu_table poses;
    trf_canvas canvases[TRF_CANVAS_COUNT];
    trf_render_stats stats;
    bool warned_of_lights;
    bool warned_of_shadows;
    trf_draw_list list;
};

/* What a public call starts with: it takes the GL context over, and frees what is gone. */
trf_result trf_renderer_enter(trf_renderer *renderer);

/* Gives the context back, after that has succeeded. Worth `result`. */
trf_result trf_renderer_leave(trf_renderer *renderer, trf_result result);

/* Checks the two nodes, and builds the renderer's list. It makes no call to GL. */
trf_result trf_renderer_list(trf_renderer *renderer, trf_node scene, trf_node camera,
                             bool identify);

/* Draws that list. */
trf_result trf_renderer_draw_frame(trf_renderer *renderer, const trf_frame *frame);

/* What any frame starts with: sends the list's instances and poses, and refreshes target textures.
 */
trf_result trf_renderer_start_frame(trf_renderer *renderer);

/* The finest depth that a pass into buffers of our own can have. */
trf_depth_mode trf_renderer_choose_depth(const trf_renderer *renderer);

/* Binds a pass's framebuffer, and sets its viewport. */
void trf_pass_aim(const trf_renderer *renderer, const trf_pass *pass);

/* The same, and sends the values that its draws share. */
void trf_pass_begin(trf_renderer *renderer, const trf_pass *pass);

/* Makes draws of the list in the pass that has begun. */
trf_result trf_pass_draw(trf_renderer *renderer, const trf_pass *pass, trf_range draws);

/* The parts of a frame. Each leaves another pass begun than the one that it is given. */
trf_result trf_draw_shadows(trf_renderer *renderer, const trf_frame *frame);
trf_result trf_rehearse_shadows(trf_renderer *renderer, const trf_frame *frame);
trf_result trf_draw_in_slices(trf_renderer *renderer, const trf_pass *pass);
trf_result trf_draw_effects(trf_renderer *renderer, const trf_pass *destination, bool replace);

/* Fails on a chain that cannot be drawn. */
trf_result trf_check_effects(trf_context *ctx, const trf_draw_desc *options);

/* Draws the frame's background map in the pass that has begun: over all, or where nothing is yet.
 */
trf_result trf_draw_background(trf_renderer *renderer, const trf_pass *pass, bool behind_all);

/* One pass of filters.glsl. */
typedef struct trf_filter_job {
    trf_filter_pass filter;
    GLuint picture;
    trf_vec4 values;
    trf_tone_mapping tone_mapping;
    trf_blend_factor kept; /* how much of what is there stays: none, unless this says otherwise */
} trf_filter_job;

/* Draws over the viewport of the pass that is aimed at. */
trf_result trf_draw_filter(trf_renderer *renderer, const trf_filter_job *job);

/* The same with the program that is current. */
void trf_draw_screen(trf_renderer *renderer, const trf_raster *raster);

/* Brings a canvas's texture, and its mipmaps, up to date with what has been drawn. */
trf_result trf_canvas_resolve(trf_renderer *renderer, const trf_canvas *canvas);

/* Copies the targets that have been drawn into to the textures that show them. */
trf_result trf_refresh_target_textures(trf_renderer *renderer);

/* Sets the uniforms and textures of a draw's material, for the program that is current. */
trf_result trf_bind_material(trf_renderer *renderer, const trf_pass *pass, trf_program *program,
                             const trf_draw *draw, const trf_material_desc *values);

/* Two rows that take (u, v, 1) to a texture's coordinates on the GPU. */
void trf_write_uv_rows(const trf_texture_data *texture, trf_vec4 rows[2]);

/* Sets the uniforms that the user's code declares: the material's, and else zero or three.js's. */
trf_result trf_bind_user_uniforms(trf_renderer *renderer, trf_program *program,
                                  const trf_material_data *material);

/* Sets those of them that are matrices of an instance. */
void trf_bind_model_uniforms(const trf_renderer *renderer, const trf_program *program,
                             const trf_instance *instance);

/* Binds a vertex array with all that a program reads of a geometry, but for its instances. */
trf_result trf_bind_user_attributes(trf_renderer *renderer, const trf_program *program,
                                    const trf_geometry_data *data, trf_gpu_geometry *geometry);

#endif

/* What the manual's code fragments take for granted. A fragment may declare any name again. */
#include <trefoil/render/gl.h>
#include <trefoil/trefoil.h>

#include <math.h>
#include <stdio.h>

extern trf_context *ctx;
extern trf_node scene, camera, model, level, mesh, node, helper;
extern trf_geometry geometry;
extern trf_material material;
extern trf_texture texture;
extern trf_curve path;
extern trf_mixer mixer;
extern trf_world world;
extern trf_character hero;
extern trf_renderer *renderer;
extern trf_render_target target;
extern trf_image *picture;
extern trf_app *app;
extern trf_player *player;
extern trf_overlay *overlay;
extern trf_orbit *orbit;

extern double dt, seconds;
extern float speed, yaw, pitch;
extern uint32_t width, height, count;
extern trf_vec3 position, velocity, *points;
extern trf_ray ray;

trf_gl_loader glfwGetProcAddress;

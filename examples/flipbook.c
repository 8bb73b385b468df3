/*
 * Plays a label of a frame-animated model, to and fro, and saves a picture of each frame. Without a
 * model it makes one: a ball with a label "bounce".
 *
 *     flipbook FOLDER
 *     flipbook FOLDER ogro.md2 run
 */
#include <trefoil/trefoil.h>

#include <math.h>
#include <stdio.h>

#define PICTURES_A_SECOND 30
#define PICTURES          (2 * PICTURES_A_SECOND)
#define FRAMES_A_SECOND   10 /* of the model; the player blends between them */
#define BALL_FRAMES       6

/* From squashed on the floor to the top of a hop. The names give the label. */
static bool add_frames(trf_context *ctx, trf_geometry ball)
{
    bool done = true;
    for (int frame = 0; frame < BALL_FRAMES && done; frame++) {
        float fall = 1 - (float)frame / (BALL_FRAMES - 1);
        float height = frame == 0 ? 0.6F : 1 + 0.2F * fall;
        float width = 1 / sqrtf(height);
        trf_transform pose = {
            {0, height + 2 * (1 - fall * fall), 0}, {0, 0, 0, 1}, {width, height, width}};
        char name[32];
        snprintf(name, sizeof name, "bounce%d", frame);

        trf_geometry shape;
        done = !(trf_geometry_clone(ctx, ball, &shape) ||
                 trf_geometry_transform(ctx, shape, trf_mat4_compose(pose)));
        trf_morph_target_desc target = trf_morph_target_desc_default();
        target.name = name;
        target.relative = false;
        target.positions = trf_geometry_get_attribute(ctx, shape, TRF_ATTRIBUTE_POSITION, NULL);
        target.normals = trf_geometry_get_attribute(ctx, shape, TRF_ATTRIBUTE_NORMAL, NULL);
        done = done && !trf_geometry_add_morph_target(ctx, ball, &target);
        trf_geometry_release(ctx, shape);
    }
    return done;
}

static bool create_ball(trf_context *ctx, trf_node *out_mesh)
{
    trf_material_desc paint = trf_material_desc_default(TRF_MATERIAL_PHONG);
    paint.color = trf_color_from_hex(0xe8590c);
    trf_geometry ball;
    trf_material material;
    return !(trf_geometry_create_sphere(ctx, NULL, &ball) || !add_frames(ctx, ball) ||
             trf_material_create(ctx, &paint, &material) ||
             trf_mesh_create(ctx, TRF_NO_NODE, ball, material, out_mesh));
}

/* The shot asks for every picture's pose beforehand too, so that its camera crops none. */
static trf_result pose(trf_context *ctx, uint32_t picture, void *player)
{
    return trf_frame_player_set_time(ctx, *(trf_frame_player *)player,
                                     (double)picture / PICTURES_A_SECOND);
}

static bool record(trf_context *ctx, trf_node mesh, const char *label, const char *folder)
{
    trf_frame_player player;
    trf_shot_desc desc = trf_shot_desc_default();
    desc.width = desc.height = 512;
    desc.frames = PICTURES;
    desc.pose = pose;
    desc.pose_user = &player;
    trf_shot *shot = NULL;
    trf_renderer *renderer = NULL;
    bool done =
        !(trf_frame_player_create(ctx, mesh, &player) ||
          trf_frame_player_set_loop(ctx, player, TRF_LOOP_PING_PONG) ||
          trf_frame_player_play(ctx, player, label, FRAMES_A_SECOND) ||
          trf_shot_create(ctx, mesh, &desc, &shot) || trf_renderer_create(ctx, NULL, &renderer));
    for (uint32_t picture = 0; picture < PICTURES && done; picture++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%03u.png", folder, picture);
        done = !(trf_shot_draw(shot, renderer, picture) || trf_shot_save(shot, renderer, path));
    }
    trf_shot_destroy(shot);
    trf_renderer_destroy(renderer);
    return done;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 4) {
        fputs("usage: flipbook FOLDER [MODEL [LABEL]]\n", stderr);
        return 2;
    }
    trf_context *ctx;
    trf_node mesh;
    bool done = trf_context_create(NULL, &ctx) == TRF_OK &&
                (argc > 2 ? trf_node_load(ctx, TRF_NO_NODE, argv[2], NULL, &mesh) == TRF_OK
                          : create_ball(ctx, &mesh)) &&
                record(ctx, mesh, argc > 3 ? argv[3] : NULL, argv[1]);
    if (!done) {
        fprintf(stderr, "%s\n", trf_context_get_error(ctx)->message);
    }
    trf_context_destroy(ctx);
    return !done;
}

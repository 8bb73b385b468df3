#include "commands.h"
#include "paths.h"
#include "session.h"

static status convert(const session *open, const char *from, const char *to)
{
    model loaded;
    TRY(model_load(open, from, WITH_IMAGES, &loaded));
    return check(open->ctx, NULL, trf_node_save(open->ctx, loaded.root, to));
}

status run_convert(int argc, char **argv)
{
    scene_options options = {0};
    const syntax form = {
        .usage = "SCENE OUT [OPTIONS]",
        .about = "Writes SCENE in the format that OUT's extension names.\n"
                 "  .json             three.js's format, and Trefoil's own: all of the scene.\n"
                 "  .glb, .gltf       The scene, with its skins, clips, cameras and lights.\n"
                 "  .obj, .stl, .ply  The visible triangles as drawn: posed, in world space.\n"
                 "What the format cannot hold is named in a warning.",
        .least_operands = 2,
        .most_operands = 2,
        .flags = (const flag[]){SCENE_FLAGS(options), {0}},
    };
    operands files;
    TRY(read_arguments(argc, argv, &form, &files));
    TRY(check_output_file(files.items[1]));

    session open;
    status result = session_open(&open, &options);
    if (result == STATUS_DONE) {
        result = convert(&open, files.items[0], files.items[1]);
    }
    session_close(&open);
    return result;
}

#include "commands.h"
#include "demo/demo.h"
#include "look.h"
#include "viewer.h"

#include <trefoil/app.h>

static status open_and_view(const session *owner, const char *path, const viewer_options *options)
{
    model first = {.name = "The demo"};
    if (path) {
        TRY(model_load(owner, path, WITH_IMAGES, &first));
    } else {
        TRY(check(owner->ctx, first.name, create_demo(owner->ctx, &first.root)));
        TRY(model_pose(owner, &first));
    }
    return view_model(owner, first, options);
}

status run_view(int argc, char **argv)
{
    viewer_options options = {.window = trf_window_desc_default(),
                              .samples = trf_app_desc_default().samples,
                              .shot = trf_shot_desc_default()};
    size_value size = {options.window.width, options.window.height};
    scene_options scene = {0};
    look_options look = {0};
    // clang-format off
    const flag flags[] = {
        {"size", "WxH", &value_size, &size,
         "Of the window (default 1280x720).", 0},
        {"samples", "N", &value_samples, &options.samples,
         "Multisampling (default 4); 1 is off.", 0},
        {"tree", NULL, &value_switch, &options.prints_tree,
         "Print the nodes of each model that is opened.", 0},
        LOOK_FLAGS(look),
        SCENE_FLAGS(scene),
        {0},
    };
    // clang-format on
    const syntax form = {
        .usage = "[SCENE] [OPTIONS]",
        .about = "Shows SCENE, or without one the built-in demo, in a window that lists its keys.\n"
                 "Its first clip plays unless --clip chooses. Drop a file on it to see that.",
        .most_operands = 1,
        .flags = flags,
    };
    operands scenes;
    TRY(read_arguments(argc, argv, &form, &scenes));
    check_look(&look);
    options.window.width = size.width;
    options.window.height = size.height;

    session open;
    status result = session_open(&open, &scene);
    if (result == STATUS_DONE) {
        result = load_look(open.ctx, &look, &options.shot);
    }
    if (result == STATUS_DONE) {
        result = open_and_view(&open, scenes.count ? scenes.items[0] : NULL, &options);
    }
    session_close(&open);
    return result;
}

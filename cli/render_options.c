#include "render_options.h"

#include "paths.h"

#include <string.h>
#include <unistd.h>

#define DEFAULT_FPS 30

static status read_flags(int argc, char **argv, render_options *out)
{
    // clang-format off
    const flag flags[] = {
        {"output", "OUT", &value_text, &out->output,
         "Where the pictures go.", 'o'},
        {"size", "WxH", &value_size, &out->size,
         "Pixels (default 1024x768).", 0},
        {"samples", "N", &value_samples, &out->samples,
         "Multisampling (default 4); 1 is off.", 0},
        {"background", "COLOR", &value_color, &out->background,
         "'#rrggbb' or transparent (default: the scene's own).", 0},
        {"stage", "FILE", &value_text, &out->stage,
         "Add this scene, and take its background and fog.", 0},
        {"camera", "NAME", &value_text, &out->camera,
         "Look through the camera of this name.", 0},
        {"eye", "X,Y,Z", &value_point, &out->eye,
         "Look from here.", 0},
        {"target", "X,Y,Z", &value_point, &out->target,
         "What --eye looks at and --turntable circles.", 0},
        {"fov", "DEGREES", &value_fov, &out->fov,
         "Vertical field of view (default 50 with --eye).", 0},
        {"near", "METRES", &value_positive, &out->near_plane,
         "The near plane (default: to suit the scene).", 0},
        {"far", "METRES", &value_positive, &out->far_plane,
         "The far plane (default: to suit the scene).", 0},
        {"frames", "N", &value_frames, &out->frames,
         "Draw a sequence from --time on.", 0},
        {"fps", "F", &value_positive, &out->fps,
         "Its frames a second (default 30).", 0},
        {"turntable", NULL, &value_switch, &out->turntable,
         "Orbit once in those frames.", 0},
        SCENE_FLAGS(out->scene),
        {"device", "KIND", &value_device, &out->device,
         "any (default: a GPU if there is one), gpu or software.", 0},
        {"stats", NULL, &value_switch, &out->stats,
         "Print counts and times as JSON.", 0},
        {0},
    };
    // clang-format on
    const syntax form = {
        .usage = "[SCENE...] -o OUT [OPTIONS]",
        .about = "Draws SCENE, or without one the built-in demo. OUT is one of:\n"
                 "  a.png      one picture\n"
                 "  a%04d.png  a picture for each frame\n"
                 "  -          the frames as raw RGBA on standard output\n"
                 "  a folder   a picture for each SCENE, named after it\n"
                 "A scene with no camera is framed, and one with no light is lit.",
        .most_operands = INT_MAX,
        .flags = flags,
    };
    return read_arguments(argc, argv, &form, &out->scenes);
}

static status check_view(const render_options *options)
{
    const point_value *eye = &options->eye, *target = &options->target;
    if (options->camera && eye->given) {
        return fail_usage("--camera and --eye do not go together");
    }
    if (target->given && !eye->given && !options->turntable) {
        return fail_usage("--target needs --eye or --turntable");
    }
    if (target->given && eye->given && trf_vec3_equals(eye->point, target->point)) {
        return fail_usage("--eye and --target are the same point");
    }
    if (options->far_plane != 0 && (float)options->near_plane >= (float)options->far_plane) {
        return fail_usage("--far must be beyond --near");
    }
    if (options->turntable && options->frames < 2) {
        return fail_usage("--turntable needs --frames, 2 or more");
    }
    return STATUS_DONE;
}

static output_kind classify_output(const render_options *options)
{
    if (!strcmp(options->output, "-")) {
        return OUTPUT_RAW;
    }
    if (options->scenes.count && is_folder(options->output)) {
        return OUTPUT_FOLDER;
    }
    return is_frame_pattern(options->output) ? OUTPUT_PATTERN : OUTPUT_FILE;
}

static status check_output(const render_options *options)
{
    const char *output = options->output;
    output_kind kind = options->output_kind;
    if (options->scenes.count > 1 && kind != OUTPUT_FOLDER) {
        return fail("%s: no such folder; several scenes need one", output);
    }
    path_text first;
    switch (kind) {
    case OUTPUT_RAW:
        return isatty(STDOUT_FILENO) ? fail_usage("raw pixels are for a pipe, not a terminal")
                                     : STATUS_DONE;
    case OUTPUT_FOLDER:
        return check_distinct_names(output, options->scenes.items, (size_t)options->scenes.count);
    default:
        TRY(name_frame(output, 0, &first));
        return check_picture_file(first.text);
    }
}

status read_render_options(int argc, char **argv, render_options *out)
{
    const trf_shot_desc defaults = trf_shot_desc_default();
    *out = (render_options){
        .size = {defaults.width, defaults.height},
        .samples = defaults.samples,
        .frames = defaults.frames,
        .fps = DEFAULT_FPS,
    };
    TRY(read_flags(argc, argv, out));
    if (!out->output) {
        return fail_usage("-o OUT is missing; see \"trefoil render --help\"");
    }
    TRY(check_view(out));
    out->output_kind = classify_output(out);
    TRY(check_output(out));

    // Keeping only the last frame is of use in timing alone.
    bool keeps_all = out->output_kind == OUTPUT_PATTERN || out->output_kind == OUTPUT_RAW;
    if (out->frames > 1 && !keeps_all && !out->stats) {
        report("warning: %s gets only the last frame; put %%04d in a name to keep all",
               out->output);
    }
    return STATUS_DONE;
}

trf_shot_desc describe_shot(const render_options *options)
{
    trf_shot_desc desc = trf_shot_desc_default();
    desc.width = options->size.width;
    desc.height = options->size.height;
    desc.samples = options->samples;
    desc.eye = options->eye.given ? &options->eye.point : NULL;
    desc.target = options->target.given ? &options->target.point : NULL;
    desc.fov = options->fov;
    desc.near_plane = (float)options->near_plane;
    desc.far_plane = (float)options->far_plane;
    desc.background = options->background.given ? &options->background.color : NULL;
    desc.background_alpha = options->background.alpha;
    desc.frames = options->frames;
    desc.turntable = options->turntable;
    return desc;
}

#include "render_options.h"

#include "paths.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#define DEFAULT_FPS   30
#define DEFAULT_BLOOM 1

// clang-format off
#define CAMERA_FLAGS(out)                                                                          \
    {"camera", "NAME", &value_text, &(out)->camera,                                                \
     "Look through the camera of this name.", 0},                                                  \
    {"eye", "X,Y,Z", &value_point, &(out)->eye,                                                    \
     "Look from here.", 0},                                                                        \
    {"target", "X,Y,Z", &value_point, &(out)->target,                                              \
     "What --eye looks at and --turntable circles.", 0},                                           \
    {"azimuth", "DEGREES", &value_azimuth, &(out)->azimuth,                                        \
     "Frame the scene from this side: 0 is +Z, 90 is +X.", 0},                                     \
    {"elevation", "DEGREES", &value_elevation, &(out)->elevation,                                  \
     "And from this far above the horizon.", 0},                                                   \
    {"ortho", NULL, &value_switch, &(out)->orthographic,                                           \
     "Draw without perspective.", 0},                                                              \
    {"fov", "DEGREES", &value_fov, &(out)->fov,                                                    \
     "Vertical field of view (default 50 with --eye).", 0},                                        \
    {"intrinsics", "LENS", &value_intrinsics, &(out)->intrinsics,                                  \
     "A real camera's fx,fy,cx,cy, in pixels as in OpenCV.", 0},                                   \
    {"near", "METRES", &value_positive, &(out)->near_plane,                                        \
     "The near plane (default: to suit the scene).", 0},                                           \
    {"far", "METRES", &value_positive, &(out)->far_plane,                                          \
     "The far plane (default: to suit the scene).", 0}

#define BATCH_FLAGS(batch)                                                                         \
    {"list", "FILE", &value_text, &(batch)->list,                                                  \
     "Draw the scenes named on its lines; - is stdin.", 0},                                        \
    {"format", "F", &value_format, &(batch)->format,                                               \
     "In a folder: png (default), jpg, npy (of depth) or pfm.", 0},                                \
    {"keep-extension", NULL, &value_switch, &(batch)->keep_extension,                              \
     "In a folder: a.glb gives a.glb.png.", 0},                                                    \
    {"skip-existing", NULL, &value_switch, &(batch)->skip_existing,                                \
     "Draw only what is not there yet.", 0},                                                       \
    {"shard", "I/N", &value_shard, &(batch)->shard,                                                \
     "Draw the Ith of N parts of the scenes, or of one's frames.", 0},                             \
    {"report", "FILE", &value_text, &(batch)->report,                                              \
     "Write a line of JSON for each scene; - is stdout.", 0},                                      \
    {"jobs", "N", &value_threads, &(batch)->jobs,                                                  \
     "Worker processes (default: one a core, up to 16).", 'j'},                                    \
    {"timeout", "SECONDS", &value_positive, &(batch)->timeout,                                     \
     "For each of many scenes (default 300 a frame).", 0},                                         \
    {"max-memory", "SIZE", &value_memory, &(batch)->max_memory,                                    \
     "For each worker, as 800M or 2G (default: no limit).", 0}
// clang-format on

static status read_flags(int argc, char **argv, render_options *out)
{
    bool blooms = false;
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
         "Add this scene, and take its background, environment and fog.", 0},
        LOOK_FLAGS(out->look),
        CAMERA_FLAGS(out),
        {"bloom", NULL, &value_switch, &blooms,
         "Let what is brighter than white glow.", 0},
        {"bloom-strength", "S", &value_positive, &out->bloom,
         "The same, by this much (default 1).", 0},
        {"fxaa", NULL, &value_switch, &out->fxaa,
         "Smooth edges afterwards; use it with --samples 1.", 0},
        {"pass", "P", &value_pass, &out->pass,
         "color (default), depth, normal or id.", 0},
        {"frames", "N", &value_frames, &out->frames,
         "Draw a sequence from --time on.", 0},
        {"fps", "F", &value_positive, &out->fps,
         "Its frames a second (default 30).", 0},
        {"turntable", NULL, &value_switch, &out->turntable,
         "Orbit once in those frames.", 0},
        SCENE_FLAGS(out->scene),
        BATCH_FLAGS(&out->batch),
        {"device", "KIND", &value_device, &out->device,
         "any (default: a GPU if there is one), gpu or software.", 0},
        {"stats", NULL, &value_switch, &out->stats,
         "Print counts and times as JSON.", 0},
        {0},
    };
    // clang-format on
    const syntax form = {
        .usage = "[SCENE...] -o OUT [OPTIONS]",
        .about = "Draws SCENE, or without one the built-in demo. A SCENE that is a folder\n"
                 "is searched for models. OUT is one of:\n"
                 "  a.png      one picture; also a.jpg\n"
                 "  a%04d.png  a picture for each frame\n"
                 "  -          the frames as raw RGBA on standard output\n"
                 "  a folder   a picture for each SCENE, named after it\n"
                 "  a.npy      the numbers of a --pass; also a.pfm\n"
                 "A scene with no camera is framed, and one with no light is lit.",
        .most_operands = INT_MAX,
        .flags = flags,
    };
    TRY(read_arguments(argc, argv, &form, &out->scenes));
    out->bloom = blooms && out->bloom == 0 ? DEFAULT_BLOOM : out->bloom;
    return STATUS_DONE;
}

static status check_pairs(const render_options *options)
{
    bool has_side = options->azimuth.given || options->elevation.given;
    bool has_lens = options->intrinsics.focal_length.x > 0;
    bool reports_to_stdout = options->batch.report && !strcmp(options->batch.report, "-");
    const struct {
        bool given;
        const char *names;
    } pairs[] = {
        {options->camera && options->eye.given, "--camera and --eye"},
        {options->camera && has_side, "--camera and --azimuth or --elevation"},
        {options->camera && options->orthographic, "--camera and --ortho"},
        {options->eye.given && has_side, "--eye and --azimuth or --elevation"},
        {has_lens && options->orthographic, "--intrinsics and --ortho"},
        {has_lens && options->fov != 0, "--intrinsics and --fov"},
        {reports_to_stdout && !strcmp(options->output, "-"), "--report - and -o -"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i].given) {
            return fail_usage("%s do not go together", pairs[i].names);
        }
    }
    return STATUS_DONE;
}

static status check_view(const render_options *options)
{
    const point_value *eye = &options->eye, *target = &options->target;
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
    if ((options->scenes.count || options->batch.list) && is_folder(options->output)) {
        return OUTPUT_FOLDER;
    }
    return is_frame_pattern(options->output) ? OUTPUT_PATTERN : OUTPUT_FILE;
}

static status check_format(trf_pass pass, const char *name, const char *extension)
{
    bool is_npy = !strcasecmp(extension, ".npy");
    bool is_numbers = is_npy || !strcasecmp(extension, ".pfm");
    if (pass == TRF_PASS_ID && !is_npy && strcasecmp(extension, ".png") != 0) {
        return fail_usage("%s: ids are written as .png or .npy", name);
    }
    if (pass == TRF_PASS_COLOR && is_numbers) {
        return fail_usage("%s: %s is for the numbers of a --pass", name, extension);
    }
    return STATUS_DONE;
}

static status check_output(const render_options *options)
{
    const char *output = options->output;
    output_kind kind = options->output_kind;
    if (options->has_many_scenes && kind != OUTPUT_FOLDER) {
        return fail("%s: no such folder; several scenes need one", output);
    }
    if (kind == OUTPUT_RAW) {
        return isatty(STDOUT_FILENO) ? fail_usage("raw pixels are for a pipe, not a terminal")
                                     : STATUS_DONE;
    }
    if (kind == OUTPUT_FOLDER) {
        TRY(check_format(options->pass, "--format", options->batch.format));
        return access(output, W_OK) ? fail("%s: cannot write into this folder", output)
                                    : STATUS_DONE;
    }
    path_text first;
    TRY(name_frame(output, 0, &first));
    const char *extension = extension_of(first.text);
    TRY(check_format(options->pass, first.text, extension));
    bool is_numbers = !strcasecmp(extension, ".npy") || !strcasecmp(extension, ".pfm");
    return is_numbers ? check_output_file(first.text) : check_picture_file(first.text);
}

status read_render_options(int argc, char **argv, render_options *out)
{
    const trf_shot_desc defaults = trf_shot_desc_default();
    *out = (render_options){
        .size = {defaults.width, defaults.height},
        .samples = defaults.samples,
        .frames = defaults.frames,
        .fps = DEFAULT_FPS,
        .batch.shard.count = 1,
    };
    TRY(read_flags(argc, argv, out));
    if (!out->output) {
        return fail_usage("-o OUT is missing; see \"trefoil render --help\"");
    }
    TRY(check_pairs(out));
    TRY(check_view(out));
    check_look(&out->look);
    if (!out->batch.format) {
        out->batch.format = out->pass == TRF_PASS_DEPTH ? ".npy" : ".png";
    }
    out->has_many_scenes = out->batch.list || out->scenes.count > 1 ||
                           (out->scenes.count && is_folder(out->scenes.items[0]));
    out->output_kind = classify_output(out);
    TRY(check_output(out));

    // Keeping only the last frame is of use in timing alone.
    if (out->frames > 1 && out->output_kind == OUTPUT_FILE && !out->stats) {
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
    desc.azimuth = options->azimuth.given ? &options->azimuth.radians : NULL;
    desc.elevation = options->elevation.given ? &options->elevation.radians : NULL;
    desc.orthographic = options->orthographic;
    desc.fov = options->fov;
    desc.focal_length = options->intrinsics.focal_length;
    desc.principal_point = options->intrinsics.principal_point;
    desc.near_plane = (float)options->near_plane;
    desc.far_plane = (float)options->far_plane;
    desc.background = options->background.given ? &options->background.color : NULL;
    desc.background_alpha = options->background.alpha;
    desc.bloom = (float)options->bloom;
    desc.fxaa = options->fxaa;
    desc.pass = options->pass;
    desc.frames = options->frames;
    desc.turntable = options->turntable;
    return desc;
}

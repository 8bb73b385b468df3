#include "look.h"

#include <trefoil/io.h>

static bool read_tone(const char *text, void *out)
{
    static const char *const names[] = {
        [TRF_TONE_MAPPING_NONE] = "none",       [TRF_TONE_MAPPING_LINEAR] = "linear",
        [TRF_TONE_MAPPING_ACES] = "aces",       [TRF_TONE_MAPPING_AGX] = "agx",
        [TRF_TONE_MAPPING_NEUTRAL] = "neutral",
    };
    int found = read_name(text, names, COUNT_OF(names));
    *(tone_value *)out = (tone_value){true, (trf_tone_mapping)found};
    return found >= 0;
}

static bool read_layers(const char *text, void *out)
{
    return read_whole_number(text, TRF_MAX_TRANSPARENT_LAYERS, out);
}

static bool read_axis(const char *text, void *out)
{
    static const char *const names[] = {"x", "y", "z"};
    float sign = *text == '-' ? -1 : 1;
    int axis = read_name(text + (*text == '-' || *text == '+'), names, COUNT_OF(names));
    *(point_value *)out =
        (point_value){true, {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0}};
    return axis >= 0;
}

const value_kind value_tone = {"none, linear, aces, agx or neutral", read_tone};
const value_kind value_layers = {"a whole number from 0 to 16", read_layers};
const value_kind value_axis = {"x, y or z, with or without a sign", read_axis};

void check_look(const look_options *options)
{
    if (options->exposure != 0 && options->exposure != 1 &&
        options->tone.mapping == TRF_TONE_MAPPING_NONE) {
        report("warning: --exposure needs a tone mapping; the plainest is --tone-mapping linear");
    }
}

static status load_panorama(trf_context *ctx, const char *path, trf_texture *out)
{
    return trf_texture_load(ctx, path, NULL, out) == TRF_OK
               ? STATUS_DONE
               : fail("%s", trf_context_get_error(ctx)->message);
}

status load_look(trf_context *ctx, const look_options *options, trf_shot_desc *desc)
{
    desc->tone_mapping = options->tone.given ? &options->tone.mapping : NULL;
    desc->exposure = (float)options->exposure;
    desc->transparent_layers = options->transparent_layers;
    desc->up = options->up.given ? options->up.point : desc->up;
    desc->ignore_cameras = options->ignore_cameras;
    desc->ignore_lights = options->ignore_lights;
    return options->environment ? load_panorama(ctx, options->environment, &desc->environment)
                                : STATUS_DONE;
}

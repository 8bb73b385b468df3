#include "values.h"

#include <trefoil/render.h>

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_SAMPLES 64
#define MAX_FRAMES  1000000

/* These two return what follows the number, or NULL. */
static const char *scan_number(const char *text, double *out)
{
    // Alone, strtod would take "nan", "inf" and hexadecimal too.
    size_t length = strspn(text, "+-.0123456789eE");
    char *end;
    *out = strtod(text, &end);
    return length && end == text + length && fabs(*out) <= FLT_MAX ? end : NULL;
}

static const char *scan_whole_number(const char *text, uint32_t most, uint32_t *out)
{
    char *end;
    unsigned long long value = strtoull(text, &end, 10);
    *out = (uint32_t)value;
    return *text >= '0' && *text <= '9' && value <= most ? end : NULL;
}

bool read_number(const char *text, double *out)
{
    const char *rest = scan_number(text, out);
    return rest && !*rest;
}

bool read_whole_number(const char *text, uint32_t most, uint32_t *out)
{
    const char *rest = scan_whole_number(text, most, out);
    return rest && !*rest;
}

static bool read_switch(const char *text, void *out)
{
    (void)text;
    *(bool *)out = true;
    return true;
}

static bool read_text(const char *text, void *out)
{
    *(const char **)out = text;
    return *text;
}

static bool read_seconds(const char *text, void *out)
{
    return read_number(text, out);
}

static bool read_count(const char *text, uint32_t most, uint32_t *out)
{
    return read_whole_number(text, most, out) && *out > 0;
}

static bool read_threads(const char *text, void *out)
{
    return read_count(text, TRF_MAX_THREADS, out);
}

static bool read_samples(const char *text, void *out)
{
    return read_count(text, MAX_SAMPLES, out);
}

static bool read_frames(const char *text, void *out)
{
    return read_count(text, MAX_FRAMES, out);
}

static bool read_positive(const char *text, void *out)
{
    return read_number(text, out) && *(double *)out >= FLT_MIN;
}

static bool read_fov(const char *text, void *out)
{
    double degrees;
    if (!read_positive(text, &degrees) || degrees >= 180) {
        return false;
    }
    *(float *)out = trf_radians((float)degrees);
    return true;
}

static bool read_size(const char *text, void *out)
{
    size_value *size = out;
    const char *rest = scan_whole_number(text, TRF_MAX_IMAGE_SIZE, &size->width);
    return rest && size->width && (*rest == 'x' || *rest == 'X') &&
           read_count(rest + 1, TRF_MAX_IMAGE_SIZE, &size->height);
}

bool read_numbers(const char *text, int count, float *out)
{
    for (int i = 0; i < count; i++) {
        double value;
        text = scan_number(text + strspn(text, " "), &value);
        if (!text || *text++ != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        out[i] = (float)value;
    }
    return true;
}

static bool read_point(const char *text, void *out)
{
    float values[3];
    if (!read_numbers(text, 3, values)) {
        return false;
    }
    *(point_value *)out = (point_value){true, {values[0], values[1], values[2]}};
    return true;
}

static bool read_color(const char *text, void *out)
{
    color_value *value = out;
    bool transparent = !strcasecmp(text, "transparent");
    *value = (color_value){.given = true, .alpha = transparent ? 0.0F : 1.0F};
    return transparent || trf_color_parse(text, &value->color);
}

int read_name(const char *text, const char *const *names, int count)
{
    while (count-- > 0 && strcasecmp(text, names[count]) != 0) {
    }
    return count;
}

static bool read_device(const char *text, void *out)
{
    static const char *const names[] = {
        [TRF_DEVICE_ANY] = "any", [TRF_DEVICE_GPU] = "gpu", [TRF_DEVICE_SOFTWARE] = "software"};
    int found = read_name(text, names, sizeof names / sizeof *names);
    *(trf_device *)out = (trf_device)found;
    return found >= 0;
}

const value_kind value_switch = {"no value", read_switch};
const value_kind value_text = {"a name", read_text};
const value_kind value_seconds = {"a number of seconds", read_seconds};
const value_kind value_threads = {"a whole number from 1 to 256", read_threads};
const value_kind value_samples = {"a whole number from 1 to 64", read_samples};
const value_kind value_frames = {"a whole number from 1 to a million", read_frames};
const value_kind value_positive = {"a number above 0", read_positive};
const value_kind value_fov = {"a number of degrees between 0 and 180", read_fov};
const value_kind value_size = {"WIDTHxHEIGHT, each from 1 to 32768 pixels", read_size};
const value_kind value_point = {"three numbers, X,Y,Z", read_point};
const value_kind value_color = {"'#rrggbb' or transparent", read_color};
const value_kind value_device = {"any, gpu or software", read_device};

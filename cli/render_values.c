#include "render_values.h"

#include "report.h"

#include <trefoil/app/shot.h>

#include <stdio.h>
#include <string.h>

#define MAX_SHARDS 1000000
#define MAX_BYTES  0x1p62

static bool read_angle(const char *text, double most, angle_value *out)
{
    double degrees;
    if (!read_number(text, &degrees) || fabs(degrees) > most) {
        return false;
    }
    *out = (angle_value){true, trf_radians((float)fmod(degrees, 360))};
    return true;
}

static bool read_azimuth(const char *text, void *out)
{
    return read_angle(text, INFINITY, out);
}

static bool read_elevation(const char *text, void *out)
{
    return read_angle(text, 90, out);
}

static bool read_intrinsics(const char *text, void *out)
{
    float values[4];
    if (!read_numbers(text, 4, values)) {
        return false;
    }
    *(intrinsics_value *)out = (intrinsics_value){{values[0], values[1]}, {values[2], values[3]}};
    return values[0] > 0 && values[1] > 0;
}

static bool read_pass(const char *text, void *out)
{
    static const char *const names[] = {[TRF_PASS_COLOR] = "color",
                                        [TRF_PASS_DEPTH] = "depth",
                                        [TRF_PASS_NORMAL] = "normal",
                                        [TRF_PASS_ID] = "id"};
    int found = read_name(text, names, COUNT_OF(names));
    *(trf_pass *)out = (trf_pass)found;
    return found >= 0;
}

static bool read_format(const char *text, void *out)
{
    static const char *const names[] = {"png", "jpg", "npy", "pfm"};
    static const char *const extensions[] = {".png", ".jpg", ".npy", ".pfm"};
    int found = read_name(text + (*text == '.'), names, COUNT_OF(names));
    *(const char **)out = found >= 0 ? extensions[found] : NULL;
    return found >= 0;
}

/* Copies the start of `text` that is made of these letters, and returns the rest. */
static const char *split(const char *text, const char *letters, char start[32])
{
    int length = (int)strspn(text, letters);
    return snprintf(start, 32, "%.*s", length, text) < 32 ? text + length : text;
}

static bool read_shard(const char *text, void *out)
{
    shard_value *shard = out;
    char number[32];
    const char *rest = split(text, "0123456789", number);
    return *rest == '/' && read_whole_number(rest + 1, MAX_SHARDS, &shard->count) &&
           read_whole_number(number, shard->count, &shard->index) && shard->index-- > 0;
}

static bool read_memory(const char *text, void *out)
{
    static const char *const units[] = {"M", "MB", "MiB", "G", "GB", "GiB"};
    char number[32];
    int unit = read_name(split(text, "0123456789.", number), units, COUNT_OF(units));
    double size;
    if (unit < 0 || !read_number(number, &size)) {
        return false;
    }
    *(uint64_t *)out = (uint64_t)fmin(size * (unit < 3 ? 0x1p20 : 0x1p30), MAX_BYTES);
    return *(uint64_t *)out > 0;
}

const value_kind value_azimuth = {"a number of degrees", read_azimuth};
const value_kind value_elevation = {"a number of degrees from -90 to 90", read_elevation};
const value_kind value_intrinsics = {"fx,fy,cx,cy in pixels, the first two above 0",
                                     read_intrinsics};
const value_kind value_pass = {"color, depth, normal or id", read_pass};
const value_kind value_format = {"png, jpg, npy or pfm", read_format};
const value_kind value_shard = {"I/N, with I from 1 to N and N up to a million", read_shard};
const value_kind value_memory = {"a size with its unit, such as 800M or 2G", read_memory};

#include "io/three/fields.h"
#include "io/three/own.h"
#include "io/three/tables.h"
#include "io/three/three.h"

/* The part of the whole view that setViewOffset() chose, in NDC. */
typedef struct window {
    trf_vec2 center;
    trf_vec2 half_size;
} window;

static window read_window(trf_json view)
{
    if (!trf_three_flag(view, "enabled", false)) {
        return (window){{0, 0}, {1, 1}};
    }
    float full_width = trf_json_float(view, "fullWidth", 1);
    float full_height = trf_json_float(view, "fullHeight", 1);
    trf_vec2 half_size = {trf_json_float(view, "width", 1) / full_width,
                          trf_json_float(view, "height", 1) / full_height};
    trf_vec2 center = {2 * trf_json_float(view, "offsetX", 0) / full_width + half_size.x - 1,
                       1 - 2 * trf_json_float(view, "offsetY", 0) / full_height - half_size.y};
    return (window){center, half_size};
}

static void read_perspective(trf_json json, window part, trf_camera_desc *desc)
{
    desc->fov = trf_radians(trf_json_float(json, "fov", 50));
    // The offset is in the film's units, and the gauge is the film's longer side.
    float film_width = trf_json_float(json, "filmGauge", 35) * trf_min(desc->aspect, 1);
    float half_width = (float)trf_tan(desc->fov / 2) * desc->aspect / desc->zoom;
    float film_offset = trf_json_float(json, "filmOffset", 0);
    if (film_offset != 0) {
        part.center.x += film_offset / film_width / half_width;
    }
    desc->shift = (trf_vec2){part.center.x / part.half_size.x, part.center.y / part.half_size.y};
    desc->aspect *= part.half_size.x / part.half_size.y;
    desc->zoom /= part.half_size.y;
}

static void narrow(float *low, float *high, float center, float half_size)
{
    float half = (*high - *low) / 2;
    *low += half * (center + 1 - half_size);
    *high += half * (center - 1 + half_size);
}

trf_result trf_three_make_camera(trf_three *three, trf_json json, int variant, trf_node parent,
                                 trf_node *out_node)
{
    trf_camera_desc desc = trf_camera_desc_default();
    desc.projection = (trf_projection)variant;
    TRF_TRY(trf_camera_create(three->ctx, parent, &desc, out_node));

    trf_three_read_fields(json, trf_three_camera_fields, &desc);
    window part = read_window(trf_json_object(json, "view"));
    if (desc.projection == TRF_PROJECTION_PERSPECTIVE) {
        read_perspective(json, part, &desc);
    } else {
        narrow(&desc.left, &desc.right, part.center.x / desc.zoom, part.half_size.x);
        narrow(&desc.bottom, &desc.top, part.center.y / desc.zoom, part.half_size.y);
    }
    // three.js saves any lens, and the rest of the scene is worth having without this one.
    if (trf_camera_set_desc(three->ctx, *out_node, &desc) != TRF_OK) {
        trf_json_warn(json, "the default lens is used: %s",
                      trf_context_get_error(three->ctx)->message);
    }
    return trf_three_read_own_camera(three, json, *out_node);
}

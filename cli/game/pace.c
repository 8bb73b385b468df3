#include "pace.h"

#include "report.h"

#include <trefoil/scene.h>

#define SLOW_FRAME (1.0 / 25)

/* A frame counts for at most 0.25 s, so one long stall, as for a shader, is not enough. */
#define PATIENCE 0.9

/* Multisampling goes first: on a software rasteriser it is half of a frame. */
static const struct quality {
    float resolution;
    uint32_t shadow_map_size;
} steps[] = {{1, 1024}, {0.7F, 768}, {0.5F, 512}};

bool pace_is_too_slow(pace *self, double seconds)
{
    self->slow_seconds = seconds > SLOW_FRAME ? self->slow_seconds + seconds : 0;
    return self->slow_seconds > PATIENCE && self->steps_down < COUNT_OF(steps);
}

static trf_result limit_shadow_maps(trf_context *ctx, trf_node scene, uint32_t size)
{
    for (trf_node node = scene; node.id; node = trf_node_get_next(ctx, scene, node)) {
        trf_light_desc light = trf_light_desc_default(TRF_LIGHT_AMBIENT);
        if (trf_light_get_desc(ctx, node, &light) == TRF_OK && light.shadow_map_size > size) {
            light.shadow_map_size = size;
            CHECKED(trf_light_set_desc(ctx, node, &light));
        }
    }
    return TRF_OK;
}

trf_result pace_lower_quality(pace *self, trf_app *app, trf_node scene)
{
    const struct quality *next = &steps[self->steps_down++];
    self->slow_seconds = 0;
    CHECKED(trf_app_set_quality(app, next->resolution, 1));
    return limit_shadow_maps(trf_app_get_context(app), scene, next->shadow_map_size);
}

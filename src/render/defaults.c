/* The defaults of the renderer's structs, which no back end changes. */
#include <trefoil/render/capture.h>

#include "base/desc.h"

void trf_renderer_desc_init(trf_renderer_desc *desc, uint32_t struct_size)
{
    static const trf_renderer_desc defaults = {0};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

void trf_draw_desc_init(trf_draw_desc *desc, uint32_t struct_size)
{
    static const trf_draw_desc defaults = {0};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

void trf_render_stats_init(trf_render_stats *stats, uint32_t struct_size)
{
    static const trf_render_stats zeros = {0};
    trf_desc_init(stats, struct_size, &zeros, sizeof zeros);
}

void trf_effect_desc_init(trf_effect_desc *desc, uint32_t struct_size, trf_effect_kind kind)
{
    const trf_effect_desc defaults = {
        .kind = kind, .strength = 1, .radius = 0.6F, .threshold = 1, .knee = 0.1F};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

void trf_capture_desc_init(trf_capture_desc *desc, uint32_t struct_size)
{
    static const trf_capture_desc defaults = {.width = 1024, .height = 768};
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

/* Builds extruded, bevelled text. */
#include "support/solid.h"

static trf_text_desc desc;

static trf_geometry generate(void)
{
    trf_geometry text;
    check(trf_geometry_create_text(ctx, &desc, &text));
    return text;
}

int main(int argc, char **argv)
{
    start(argc, 2, "text FONT TEXT");
    desc = trf_text_desc_default();
    desc.text = argv[2];
    desc.depth = 20;
    desc.curve_segments = 4;
    desc.bevel_enabled = true;
    desc.bevel_thickness = 2;
    desc.bevel_size = 1.5F;
    check(trf_font_load(ctx, argv[1], 0, &desc.font));
    return serve_solid(generate);
}

#include "solid.h"

static trf_geometry (*generate_solid)(void);
static trf_geometry solid;

static void step(uint32_t number)
{
    (void)number;
    trf_geometry_release(ctx, solid);
    solid = generate_solid();
}

static void answer(void)
{
    uint32_t vertices = trf_geometry_get_vertex_count(ctx, solid);
    uint32_t indices = 0;
    uint32_t triangles = (trf_geometry_get_indices(ctx, solid, &indices) ? indices : vertices) / 3;
    trf_box3 bounds = trf_geometry_get_bounding_box(ctx, solid);
    put_name("vertices");
    put_number(vertices);
    put_name("triangles");
    put_number(triangles);
    put_name("area");
    put_number(trf_geometry_get_area(ctx, solid));
    put_name("bounds");
    put_vec3(bounds.min);
    put_vec3(bounds.max);
    put_name("components");
    const char *attributes[] = {"position", "normal", "uv"};
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        uint32_t components = 0;
        trf_geometry_get_attribute(ctx, solid, attributes[i], &components);
        put_number(components);
    }
}

int serve_solid(trf_geometry (*generate)(void))
{
    generate_solid = generate;
    return serve((work){.step = step, .answer = answer});
}

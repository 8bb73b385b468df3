/* Draws a cloud of coloured points, whose places and colours are all replaced for each frame. */
#include "support/motion.h"
#include "support/view.h"

#include <stdlib.h>

#define CLOUDS 2

static view stage;
static trf_geometry geometry;
static uint32_t count;
static trf_vec3 *places[CLOUDS];
static trf_vec3 *colors[CLOUDS];

static void scatter_cloud(uint32_t cloud)
{
    places[cloud] = malloc(count * sizeof **places);
    colors[cloud] = malloc(count * sizeof **colors);
    if (!places[cloud] || !colors[cloud]) {
        fail("out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        places[cloud][i] = scatter_point(cloud * count + i);
        colors[cloud][i] =
            trf_vec3_scale(trf_vec3_add(places[cloud][i], trf_vec3_make(1, 1, 1)), 0.5F);
    }
}

static void step(uint32_t number)
{
    uint32_t cloud = number % CLOUDS;
    check(trf_geometry_update_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 0, count,
                                        &places[cloud]->x));
    check(trf_geometry_update_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 0, count,
                                        &colors[cloud]->x));
    view_draw(&stage);
}

static void answer(void)
{
    view_put_picture(&stage);
}

int main(int argc, char **argv)
{
    (void)argv;
    start(argc, 0, "points");
    count = scaled(1000000);
    for (uint32_t cloud = 0; cloud < CLOUDS; cloud++) {
        scatter_cloud(cloud);
    }
    stage = view_create(NULL, trf_vec3_make(0, 0, 3.5F));

    trf_geometry_desc shape = trf_geometry_desc_default();
    shape.vertex_count = count;
    shape.positions = &places[0]->x;
    check(trf_geometry_create(ctx, &shape, &geometry));
    check(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 3, &colors[0]->x));
    trf_material_desc look = trf_material_desc_default(TRF_MATERIAL_POINTS);
    look.vertex_colors = true;
    look.size_attenuation = false;
    trf_material material;
    trf_node cloud;
    check(trf_material_create(ctx, &look, &material));
    check(trf_mesh_create(ctx, stage.scene, geometry, material, &cloud));
    check(trf_mesh_set_topology(ctx, cloud, TRF_TOPOLOGY_POINTS));
    check(trf_mesh_set_frustum_culled(ctx, cloud, false));
    return serve((work){.step = step, .answer = answer});
}

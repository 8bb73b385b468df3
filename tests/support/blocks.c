#include "support/blocks.h"

#include <trefoil/geometry.h>

trf_node add_block(trf_context *ctx, trf_node parent, trf_vec3 low, trf_vec3 high)
{
    trf_box_desc desc = trf_box_desc_default();
    desc.width = high.x - low.x;
    desc.height = high.y - low.y;
    desc.depth = high.z - low.z;
    trf_geometry box;
    trf_material material;
    trf_node mesh;
    assert_ok(trf_geometry_create_box(ctx, &desc, &box));
    assert_ok(trf_material_create(ctx, NULL, &material));
    assert_ok(trf_mesh_create(ctx, parent, box, material, &mesh));
    assert_ok(trf_node_set_position(ctx, mesh, trf_vec3_lerp(low, high, 0.5F)));
    trf_geometry_release(ctx, box);
    trf_material_release(ctx, material);
    return mesh;
}

void add_gauge_clip(trf_context *ctx, trf_node model, const char *name, float from, float to,
                    float seconds)
{
    trf_track_desc track = trf_track_desc_default(TRF_TRACK_POSITION);
    track.node_name = "gauge";
    track.key_count = 2;
    track.times = (const float[]){0, seconds};
    track.value_count = 6;
    track.values = (const float[]){from, 0, 0, to, 0, 0};
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, name, &clip));
    assert_ok(trf_clip_add_track(ctx, clip, &track));
    assert_ok(trf_node_add_clip(ctx, model, clip));
    trf_clip_release(ctx, clip);
}

trf_node add_gauge_model(trf_context *ctx, trf_node parent)
{
    trf_node model, gauge;
    assert_ok(trf_node_create(ctx, parent, &model));
    assert_ok(trf_node_create(ctx, model, &gauge));
    assert_ok(trf_node_set_name(ctx, gauge, "gauge"));
    return model;
}

float read_gauge(const trf_context *ctx, trf_node model)
{
    return trf_node_get_position(ctx, trf_node_find(ctx, model, "gauge")).x;
}

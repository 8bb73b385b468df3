#include "animation/puppet.h"

#include <trefoil/geometry.h>

trf_node add_node(trf_context *ctx, trf_node parent, const char *name)
{
    trf_node node;
    assert_ok(trf_node_create(ctx, parent, &node));
    assert_ok(trf_node_set_name(ctx, node, name));
    return node;
}

static void add_shift(trf_context *ctx, trf_geometry geometry, const char *name, float y, float z)
{
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.name = name;
    target.positions = (const float[]){0, y, z, 0, y, z, 0, y, z};
    assert_ok(trf_geometry_add_morph_target(ctx, geometry, &target));
}

trf_node add_morphing_mesh(trf_context *ctx, trf_node parent, const char *name,
                           trf_material material)
{
    trf_geometry_desc triangle = trf_geometry_desc_default();
    triangle.vertex_count = 3;
    triangle.positions = (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0};
    trf_geometry geometry;
    assert_ok(trf_geometry_create(ctx, &triangle, &geometry));
    add_shift(ctx, geometry, "up", 1, 0);
    add_shift(ctx, geometry, "out", 0, 1);
    trf_node mesh;
    assert_ok(trf_mesh_create(ctx, parent, geometry, material, &mesh));
    assert_ok(trf_node_set_name(ctx, mesh, name));
    trf_geometry_release(ctx, geometry);
    return mesh;
}

trf_track_desc track_of(trf_track_kind kind, const char *node_name, floats times, floats values)
{
    trf_track_desc track = trf_track_desc_default(kind);
    track.node_name = node_name;
    track.times = times.items;
    track.key_count = (uint32_t)times.count;
    track.values = values.items;
    track.value_count = values.count;
    return track;
}

void add_track(trf_context *ctx, trf_clip clip, trf_track_desc track)
{
    assert_ok(trf_clip_add_track(ctx, clip, &track));
}

trf_clip add_clip(trf_context *ctx, trf_node root, const char *name, trf_track_desc track)
{
    trf_clip clip;
    assert_ok(trf_clip_create(ctx, name, &clip));
    add_track(ctx, clip, track);
    assert_ok(trf_node_add_clip(ctx, root, clip));
    trf_clip_release(ctx, clip);
    return clip;
}

trf_clip add_slide(trf_context *ctx, trf_node root, const char *name, const char *node_name,
                   float from, float to, float duration)
{
    return add_clip(
        ctx, root, name,
        track_of(TRF_TRACK_POSITION, node_name, FLOATS(0, duration), FLOATS(from, 0, 0, to, 0, 0)));
}

trf_mixer mixer_for(trf_context *ctx, trf_node root)
{
    trf_mixer mixer;
    assert_ok(trf_mixer_create(ctx, root, &mixer));
    return mixer;
}

trf_action action_named(trf_context *ctx, trf_mixer mixer, const char *name)
{
    trf_action action;
    assert_ok(trf_mixer_find_action(ctx, mixer, name, &action));
    return action;
}

trf_action start(trf_context *ctx, trf_mixer mixer, const char *name, float weight)
{
    trf_action action = action_named(ctx, mixer, name);
    assert_ok(trf_action_set_weight(ctx, action, weight));
    assert_ok(trf_action_play(ctx, action));
    return action;
}

void advance(trf_context *ctx, trf_mixer mixer, int steps, double seconds)
{
    for (int i = 0; i < steps; i++) {
        assert_ok(trf_mixer_update(ctx, mixer, seconds));
    }
}

float x_of(const trf_context *ctx, trf_node node)
{
    return trf_node_get_position(ctx, node).x;
}

const char *last_message(const trf_context *ctx)
{
    return trf_context_get_error(ctx)->message;
}

#include "query/pickable.h"

pickable pickable_create(trf_context *ctx)
{
    pickable self = {.ctx = ctx};
    assert_ok(trf_node_create(ctx, TRF_NO_NODE, &self.root));
    assert_ok(trf_picker_create(ctx, self.root, &self.picker));
    return self;
}

trf_node pickable_add(const pickable *self, trf_geometry geometry, trf_vec3 position)
{
    trf_node mesh;
    assert_ok(trf_mesh_create(self->ctx, self->root, geometry, TRF_NO_MATERIAL, &mesh));
    assert_ok(trf_node_set_position(self->ctx, mesh, position));
    return mesh;
}

trf_node pickable_add_cube(const pickable *self, trf_vec3 position)
{
    trf_geometry cube;
    assert_ok(trf_geometry_create_box(self->ctx, NULL, &cube));
    trf_node mesh = pickable_add(self, cube, position);
    trf_geometry_release(self->ctx, cube);
    return mesh;
}

trf_node pickable_add_vertices(const pickable *self, trf_topology topology, uint32_t count,
                               const trf_vec3 *vertices)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = count;
    desc.positions = (const float *)vertices;
    trf_geometry geometry;
    assert_ok(trf_geometry_create(self->ctx, &desc, &geometry));
    trf_node mesh = pickable_add(self, geometry, (trf_vec3){0});
    assert_ok(trf_mesh_set_topology(self->ctx, mesh, topology));
    trf_geometry_release(self->ctx, geometry);
    return mesh;
}

void pickable_set_side(const pickable *self, trf_node mesh, trf_side side)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    desc.side = side;
    trf_material material;
    assert_ok(trf_material_create(self->ctx, &desc, &material));
    assert_ok(trf_mesh_set_material(self->ctx, mesh, material));
}

void assert_same_pick(const trf_pick_hit *a, const trf_pick_hit *b)
{
    assert_memory_equal(a, b, offsetof(trf_pick_hit, back) + sizeof a->back);
}

trf_pick_hit pickable_pick(const pickable *self, trf_ray ray, const trf_pick_filter *filter)
{
    trf_pick_hit picked, cast;
    assert_ok(trf_picker_pick(self->ctx, self->picker, ray, filter, &picked));
    assert_ok(trf_picker_prepare(self->ctx, self->picker));
    bool found = picked.node.id != 0;
    assert_int_equal(trf_picker_cast_ray_any(self->ctx, self->picker, ray, filter), found);
    assert_int_equal(trf_picker_cast_ray(self->ctx, self->picker, ray, filter, &cast), found);
    assert_same_pick(&picked, &cast);
    assert_ok(trf_picker_cast_rays(self->ctx, self->picker, 1, &ray, filter, &cast));
    assert_same_pick(&picked, &cast);
    return picked;
}

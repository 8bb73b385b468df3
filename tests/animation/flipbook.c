#include "animation/flipbook.h"

#include <trefoil/geometry/morph.h>

#include <stdio.h>

trf_node add_flipbook_mesh(trf_context *ctx, const char *names)
{
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = 3;
    desc.positions = (const float[]){0, 0, 0, 0, 1, 0, 0, 0, 1};
    trf_geometry geometry;
    assert_ok(trf_geometry_create(ctx, &desc, &geometry));
    char name[64];
    int length;
    for (int frame = 0; sscanf(names, "%63s%n", name, &length) == 1; frame++, names += length) {
        float x = (float)frame;
        trf_morph_target_desc target = trf_morph_target_desc_default();
        target.name = name;
        target.positions = (const float[]){x, 0, 0, x, 0, 0, x, 0, 0};
        assert_ok(trf_geometry_add_morph_target(ctx, geometry, &target));
    }
    trf_material_desc basic = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_material material;
    trf_node mesh;
    assert_ok(trf_material_create(ctx, &basic, &material));
    assert_ok(trf_mesh_create(ctx, TRF_NO_NODE, geometry, material, &mesh));
    trf_geometry_release(ctx, geometry);
    trf_material_release(ctx, material);
    return mesh;
}

flipbook flipbook_of(trf_context *ctx, const char *names)
{
    flipbook book = {.ctx = ctx, .mesh = add_flipbook_mesh(ctx, names)};
    book.frames = trf_geometry_get_morph_target_count(ctx, trf_mesh_get_geometry(ctx, book.mesh));
    assert_ok(trf_frame_player_create(ctx, book.mesh, &book.player));
    return book;
}

float weight_of(const flipbook *book, uint32_t frame)
{
    return trf_mesh_get_morph_weight(book->ctx, book->mesh, frame);
}

void check_blend(const flipbook *book, uint32_t from, uint32_t to, double amount, const char *file,
                 int line)
{
    for (uint32_t frame = 0; frame < book->frames; frame++) {
        double expected = (frame == from ? 1 - amount : 0) + (frame == to ? amount : 0);
        check_near(weight_of(book, frame), expected, 1e-5, file, line);
    }
}

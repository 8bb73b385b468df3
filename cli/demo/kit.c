#include "kit.h"

/* What the foot of a piece keeps of its colour. */
static const trf_color foot_shade = {0.66F, 0.62F, 0.74F};

/* How much brightness varies from vertex to vertex. */
static float mottling(shape kind)
{
    return kind == TURF || kind == CRAG || kind == BOULDER || kind == CYPRESS ? 0.13F : 0;
}

static trf_vec2 project(trf_vec3 point, trf_vec3 normal)
{
    if (fabsf(normal.y) > 0.7F) {
        return trf_vec2_make(point.x, point.z);
    }
    // Flagstones are square, and a wall's courses half as high.
    return trf_vec2_make(fabsf(normal.x) > fabsf(normal.z) ? point.z : point.x, 2 * point.y);
}

static const trf_vec3 *read_vectors(const trf_context *ctx, trf_geometry geometry, const char *name)
{
    return (const trf_vec3 *)trf_geometry_get_attribute(ctx, geometry, name, NULL);
}

static trf_result paint(trf_context *ctx, trf_geometry geometry, const piece *item)
{
    uint32_t count = trf_geometry_get_vertex_count(ctx, geometry);
    trf_box3 bounds = trf_geometry_get_bounding_box(ctx, geometry);
    float *colors, *uvs;
    CHECKED(trf_geometry_set_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 3, NULL));
    CHECKED(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_COLOR, 0, count, &colors));
    CHECKED(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, 0, count, &uvs));
    const trf_vec3 *points = read_vectors(ctx, geometry, TRF_ATTRIBUTE_POSITION);
    const trf_vec3 *normals = read_vectors(ctx, geometry, TRF_ATTRIBUTE_NORMAL);

    trf_color top = trf_color_from_hex(item->color), foot = trf_color_mul(top, foot_shade);
    for (uint32_t i = 0; i < count; i++) {
        float height = (points[i].y - bounds.min.y) / (bounds.max.y - bounds.min.y);
        bool is_ramp = item->shape == WEDGE && normals[i].y > 0.5F;
        trf_color color = is_ramp ? top : trf_color_lerp(foot, top, height);
        ((trf_color *)colors)[i] =
            trf_color_scale(color, 1 + mottling(item->shape) * scatter(points[i]));
        ((trf_vec2 *)uvs)[i] = project(points[i], normals[i]);
    }
    return TRF_OK;
}

static trf_result add_piece(kit *self, const piece *item, trf_geometry *out)
{
    trf_context *ctx = self->ctx;
    if (self->count == MAX_PIECES) {
        return TRF_ERROR_LIMIT;
    }
    if (!self->shapes[item->shape].id) {
        CHECKED(create_shape(ctx, item->shape, &self->shapes[item->shape]));
    }
    trf_euler angles = {trf_radians(item->turn.x), trf_radians(item->turn.y),
                        trf_radians(item->turn.z), TRF_EULER_YXZ};
    trf_transform place = {item->at, trf_quat_from_euler(angles), item->size};
    CHECKED(trf_geometry_clone(ctx, self->shapes[item->shape], out));
    self->pieces[self->count++] = *out;
    CHECKED(trf_geometry_transform(ctx, *out, trf_mat4_compose(place)));
    return paint(ctx, *out, item);
}

trf_geometry kit_add(kit *self, piece item)
{
    trf_geometry geometry = {0};
    if (self->result == TRF_OK) {
        self->result = add_piece(self, &item, &geometry);
    }
    return geometry;
}

void kit_add_all(kit *self, const piece *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        kit_add(self, items[i]);
    }
}

trf_result kit_finish(kit *self, trf_node parent, const char *name, trf_material material,
                      trf_node *out_mesh)
{
    trf_context *ctx = self->ctx;
    trf_geometry merged;
    CHECKED(self->result);
    CHECKED(trf_geometry_merge(ctx, self->count, self->pieces, TRF_MERGE_NO_GROUPS, &merged));
    CHECKED(trf_mesh_create(ctx, parent, merged, material, out_mesh));
    trf_geometry_release(ctx, merged);
    for (uint32_t i = 0; i < self->count; i++) {
        trf_geometry_release(ctx, self->pieces[i]);
    }
    for (int i = 0; i < SHAPE_COUNT; i++) {
        trf_geometry_release(ctx, self->shapes[i]);
    }
    *self = (kit){.ctx = ctx};
    return trf_node_set_name(ctx, *out_mesh, name);
}

trf_result create_paint(trf_context *ctx, trf_material_desc look, trf_material *out)
{
    look.vertex_colors = true;
    return trf_material_create(ctx, &look, out);
}

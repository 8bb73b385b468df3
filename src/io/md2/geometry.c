/*
 * The triangles and frames of an MD2 file. A "point" is a vertex of the file; it becomes one vertex
 * of the geometry for each texture coordinate that it is used with.
 */
#include "io/md2/md2.h"

#include <trefoil/geometry/morph.h>

#include "geometry/geometry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct corner {
    uint16_t point;
    uint16_t coordinate;
} corner;

typedef struct builder {
    trf_reader *reader;
    const trf_md2 *md2;
    uint32_t *indices;
    corner *vertices;
    uint32_t vertex_count;
    /* Of one frame at a time: by point, and by vertex. */
    trf_vec3 *point_positions;
    trf_vec3 *point_normals;
    trf_vec3 *positions;
    trf_vec3 *normals;
} builder;

static trf_result read_corner(const builder *self, uint32_t triangle, uint32_t place, corner *out)
{
    const trf_md2 *md2 = self->md2;
    const unsigned char *row = trf_md2_row(&md2->triangles, triangle);
    out->point = trf_md2_u16(row, place);
    out->coordinate = md2->coordinates.count ? trf_md2_u16(row, 3 + place) : 0;
    bool has_point = out->point < md2->vertex_count;
    if (has_point && out->coordinate < TRF_MAX(md2->coordinates.count, 1)) {
        return TRF_OK;
    }
    char where[32];
    snprintf(where, sizeof where, "triangle %u", triangle);
    return trf_reader_fail(
        self->reader, TRF_ERROR_FORMAT, where, "%s %u is out of range: there are %u",
        has_point ? "texture coordinate" : "vertex", has_point ? out->coordinate : out->point,
        has_point ? md2->coordinates.count : md2->vertex_count);
}

static trf_result read_triangles(builder *self, trf_map *numbers)
{
    for (uint32_t i = 0; i < 3 * self->md2->triangles.count; i++) {
        corner next;
        // Backward, as the file's fronts are clockwise.
        TRF_TRY(read_corner(self, i / 3, 2 - i % 3, &next));
        uint64_t key = (uint64_t)next.point << 16 | next.coordinate;
        uint64_t number = trf_map_get(numbers, key);
        if (!number) {
            self->vertices[self->vertex_count++] = next;
            number = self->vertex_count;
            if (!trf_map_set(&self->reader->allocator, numbers, key, number)) {
                return trf_reader_fail_memory(self->reader);
            }
        }
        self->indices[i] = (uint32_t)number - 1;
    }
    return TRF_OK;
}

static float read_float(const unsigned char *bytes, size_t index)
{
    uint32_t bits = trf_md2_u32(bytes, index);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static trf_result read_points(const builder *self, uint32_t frame)
{
    const unsigned char *row = trf_md2_row(&self->md2->frames, frame);
    float scale[3];
    float offset[3];
    for (size_t axis = 0; axis < 3; axis++) {
        scale[axis] = read_float(row, axis);
        offset[axis] = read_float(row, 3 + axis);
        // With room to subtract one frame from another.
        if (!isfinite(2 * (fabsf(scale[axis]) * UINT8_MAX + fabsf(offset[axis])))) {
            char where[32];
            snprintf(where, sizeof where, "frame %u", frame);
            return trf_reader_fail(self->reader, TRF_ERROR_FORMAT, where,
                                   "its scale and offset do not give finite positions");
        }
    }
    const unsigned char *packed = row + TRF_MD2_FRAME_HEADER_SIZE;
    for (uint32_t i = 0; i < self->md2->vertex_count; i++, packed += TRF_MD2_VERTEX_SIZE) {
        float forward = (float)packed[0] * scale[0] + offset[0];
        float left = (float)packed[1] * scale[1] + offset[1];
        float up = (float)packed[2] * scale[2] + offset[2];
        self->point_positions[i] = trf_vec3_make(left, up, forward);
    }
    return TRF_OK;
}

/* The file's own normals are coarse. These are summed by point, so that no seam shows. */
static void smooth_normals(const builder *self)
{
    const trf_vec3 *points = self->point_positions;
    trf_vec3 *normals = memset(self->point_normals, 0, self->md2->vertex_count * sizeof *normals);
    for (size_t i = 0; i < 3 * (size_t)self->md2->triangles.count; i += 3) {
        uint16_t a = self->vertices[self->indices[i]].point;
        uint16_t b = self->vertices[self->indices[i + 1]].point;
        uint16_t c = self->vertices[self->indices[i + 2]].point;
        trf_vec3 face =
            trf_vec3_cross(trf_vec3_sub(points[b], points[a]), trf_vec3_sub(points[c], points[a]));
        normals[a] = trf_vec3_add(normals[a], face);
        normals[b] = trf_vec3_add(normals[b], face);
        normals[c] = trf_vec3_add(normals[c], face);
    }
    for (uint32_t i = 0; i < self->md2->vertex_count; i++) {
        normals[i] = trf_vec3_normalize(normals[i]);
        if (!(trf_vec3_dot(normals[i], normals[i]) > 0)) {
            normals[i] = trf_vec3_make(0, 1, 0);
        }
    }
}

static trf_result read_frame(const builder *self, uint32_t frame)
{
    TRF_TRY(read_points(self, frame));
    smooth_normals(self);
    for (uint32_t i = 0; i < self->vertex_count; i++) {
        self->positions[i] = self->point_positions[self->vertices[i].point];
        self->normals[i] = self->point_normals[self->vertices[i].point];
    }
    return TRF_OK;
}

static trf_result add_uvs(const builder *self, trf_geometry geometry)
{
    const trf_md2 *md2 = self->md2;
    trf_context *ctx = self->reader->ctx;
    float *uvs =
        trf_geometry_new_attribute(ctx, trf_geometry_find(ctx, geometry), TRF_ATTRIBUTE_UV, 2);
    if (!uvs) {
        return trf_reader_fail_memory(self->reader);
    }
    for (size_t i = 0; i < self->vertex_count; i++) {
        const unsigned char *row = trf_md2_row(&md2->coordinates, self->vertices[i].coordinate);
        uvs[2 * i] = (float)(int16_t)trf_md2_u16(row, 0) / (float)md2->skin_width;
        uvs[2 * i + 1] = 1 - (float)(int16_t)trf_md2_u16(row, 1) / (float)md2->skin_height;
    }
    return TRF_OK;
}

/* At rest, the model is in its first frame. */
static trf_result create_geometry(const builder *self, trf_geometry *out_geometry)
{
    TRF_TRY(read_frame(self, 0));
    trf_geometry_desc desc = trf_geometry_desc_default();
    desc.vertex_count = self->vertex_count;
    desc.index_count = 3 * self->md2->triangles.count;
    desc.indices = self->indices;
    desc.positions = (const float *)self->positions;
    desc.normals = (const float *)self->normals;
    TRF_TRY(trf_geometry_create(self->reader->ctx, &desc, out_geometry));
    return self->md2->coordinates.count ? add_uvs(self, *out_geometry) : TRF_OK;
}

static trf_result add_frames(const builder *self, trf_geometry geometry)
{
    char name[TRF_MD2_FRAME_NAME_SIZE + 1];
    trf_morph_target_desc target = trf_morph_target_desc_default();
    target.relative = false;
    target.name = name;
    target.positions = (const float *)self->positions;
    target.normals = (const float *)self->normals;
    for (uint32_t frame = 0; frame < self->md2->frames.count; frame++) {
        const unsigned char *row = trf_md2_row(&self->md2->frames, frame);
        trf_md2_read_name(row + TRF_MD2_FRAME_NAME_START, TRF_MD2_FRAME_NAME_SIZE, name);
        TRF_TRY(read_frame(self, frame));
        TRF_TRY(trf_geometry_add_morph_target(self->reader->ctx, geometry, &target));
    }
    return TRF_OK;
}

trf_result trf_md2_read_geometry(trf_reader *reader, const trf_md2 *md2, trf_geometry *out_geometry)
{
    size_t corners = 3 * (size_t)md2->triangles.count;
    builder self = {
        .reader = reader,
        .md2 = md2,
        .indices = trf_reader_alloc(reader, corners, sizeof(uint32_t)),
        .vertices = trf_reader_alloc(reader, corners, sizeof(corner)),
        .point_positions = trf_reader_alloc(reader, md2->vertex_count, sizeof(trf_vec3)),
        .point_normals = trf_reader_alloc(reader, md2->vertex_count, sizeof(trf_vec3)),
        .positions = trf_reader_alloc(reader, corners, sizeof(trf_vec3)),
        .normals = trf_reader_alloc(reader, corners, sizeof(trf_vec3)),
    };
    TRF_TRY(trf_reader_status(reader));
    trf_map numbers = {0};
    trf_result result = read_triangles(&self, &numbers);
    trf_map_free(&reader->allocator, &numbers);
    TRF_TRY(result);
    TRF_TRY(trf_reader_count_decoded(reader, (uint64_t)self.vertex_count * (md2->frames.count + 1),
                                     sizeof(trf_vec3[2])));
    TRF_TRY(create_geometry(&self, out_geometry));
    return add_frames(&self, *out_geometry);
}

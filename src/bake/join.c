#include "bake/join.h"

#include <string.h>

/* Gives new numbers to the vertices that a piece uses, and appends its indices. */
static bool renumber(const trf_allocator *allocator, trf_joiner *joiner, const trf_piece *piece)
{
    const trf_mesh_data *mesh = piece->source->mesh;
    uint32_t first = joiner->origins.count, count = piece->part.range.count;
    uint32_t known = TRF_MAX(joiner->numbers.count, mesh->geometry->vertex_count);
    if (!TRF_ARRAY_RESIZE(allocator, &joiner->numbers, known) ||
        !TRF_ARRAY_RESERVE(allocator, &joiner->origins, (uint64_t)first + piece->vertices) ||
        !TRF_ARRAY_RESERVE(allocator, &joiner->indices, (uint64_t)joiner->indices.count + count)) {
        return false;
    }
    bool reverses =
        mesh->topology == TRF_TOPOLOGY_TRIANGLES && trf_affine_mirrors(&piece->source->to_anchor);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = trf_piece_vertex(piece, reverses ? i + 2 - 2 * (i % 3) : i);
        uint32_t *number = &joiner->numbers.items[vertex];
        // A number counts only if it leads back here, so those of earlier pieces need no clearing.
        if (*number < first || *number >= joiner->origins.count ||
            joiner->origins.items[*number] != vertex) {
            *number = joiner->origins.count;
            joiner->origins.items[joiner->origins.count++] = vertex;
        }
        joiner->indices.items[joiner->indices.count++] = *number;
    }
    return TRF_ARRAY_PUSH(allocator, &joiner->ends, joiner->origins.count);
}

/* Takes the values of an attribute into another space, if it is one that has a place or direction.
 */
static void transform(const char *name, const trf_affine *matrix, uint32_t count, float *values)
{
    if (strcmp(name, TRF_ATTRIBUTE_POSITION) == 0) {
        for (trf_vec3 *point = (trf_vec3 *)values; count--; point++) {
            *point = trf_affine_transform_point(matrix, *point);
        }
    } else if (strcmp(name, TRF_ATTRIBUTE_NORMAL) == 0) {
        trf_mat3 turn = trf_mat3_normal_matrix(trf_affine_to_mat4(matrix));
        for (trf_vec3 *normal = (trf_vec3 *)values; count--; normal++) {
            *normal = trf_vec3_normalize(trf_mat3_transform(turn, *normal));
        }
    } else if (strcmp(name, TRF_ATTRIBUTE_TANGENT) == 0) {
        float sign = trf_affine_mirrors(matrix) ? -1 : 1;
        for (trf_vec4 *tangent = (trf_vec4 *)values; count--; tangent++) {
            trf_vec3 along = {tangent->x, tangent->y, tangent->z};
            along = trf_vec3_normalize(trf_affine_transform_vector(matrix, along));
            *tangent = (trf_vec4){along.x, along.y, along.z, sign * tangent->w};
        }
    }
}

static void fill(const trf_joiner *joiner, const trf_piece *pieces, trf_vec3 origin,
                 const trf_attribute *attribute, float *values)
{
    size_t width = attribute->components;
    for (uint32_t i = 0, first = 0; i < joiner->ends.count; first = joiner->ends.items[i++]) {
        const trf_merge_source *source = pieces[i].source;
        const float *from = trf_geometry_values(source->mesh->geometry, attribute->name);
        for (size_t vertex = first; vertex < joiner->ends.items[i]; vertex++) {
            memcpy(values + vertex * width, from + joiner->origins.items[vertex] * width,
                   width * sizeof *values);
        }
        trf_affine matrix = source->to_anchor;
        trf_affine_set_column(&matrix, 3, trf_vec3_sub(trf_affine_column(&matrix, 3), origin));
        transform(attribute->name, &matrix, joiner->ends.items[i] - first, values + first * width);
    }
}

trf_result trf_join_pieces(trf_context *ctx, trf_joiner *joiner, const trf_piece *pieces,
                           uint32_t count, trf_vec3 origin, trf_geometry *geometry)
{
    joiner->origins.count = joiner->ends.count = joiner->indices.count = 0;
    bool made = true;
    for (uint32_t i = 0; made && i < count; i++) {
        made = renumber(&ctx->allocator, joiner, &pieces[i]);
    }
    trf_geometry_data *joined = made ? trf_geometry_new(ctx, joiner->origins.count) : NULL;
    *geometry = (trf_geometry){trf_resource_id(joined)};
    made = joined != NULL;
    const trf_geometry_data *pattern = pieces[0].source->mesh->geometry;
    for (uint32_t i = 0; made && i < pattern->attributes.count; i++) {
        const trf_attribute *attribute = &pattern->attributes.items[i];
        float *values =
            trf_geometry_new_attribute(ctx, joined, attribute->name, attribute->components);
        made = values != NULL;
        if (made) {
            fill(joiner, pieces, origin, attribute, values);
        }
    }
    if (!made) {
        return trf_fail_memory(ctx);
    }
    return trf_geometry_set_indices(ctx, *geometry, TRF_INDEX_UINT32, joiner->indices.count,
                                    joiner->indices.items);
}

void trf_joiner_free(const trf_allocator *allocator, trf_joiner *joiner)
{
    trf_free(allocator, joiner->origins.items);
    trf_free(allocator, joiner->ends.items);
    trf_free(allocator, joiner->numbers.items);
    trf_free(allocator, joiner->indices.items);
}

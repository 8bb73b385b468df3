/* Morphing and skinning on the CPU, and the bounds of a pose. */
#include "scene/mesh.h"

#include <string.h>

const trf_skin_data *trf_mesh_active_skin(const trf_mesh_data *mesh)
{
    const trf_skin_data *skin = trf_mesh_peek_extras(mesh)->skin;
    bool weighted = skin && trf_geometry_values(mesh->geometry, TRF_ATTRIBUTE_SKIN_INDEX) &&
                    trf_geometry_values(mesh->geometry, TRF_ATTRIBUTE_SKIN_WEIGHT);
    return weighted ? skin : NULL;
}

/* A box around all that the morph targets add to any one position. */
static trf_box3 morph_reach(const trf_mesh_data *mesh)
{
    trf_box3 reach = {{0, 0, 0}, {0, 0, 0}};
    uint32_t count = trf_mesh_morph_weight_count(mesh);
    for (uint32_t i = 0; i < count; i++) {
        float weight = mesh->extras->morph_weights.items[i];
        if (weight != 0) {
            trf_box3 own = mesh->geometry->morph_targets.items[i].reach;
            reach.min = trf_vec3_add_scaled(reach.min, weight > 0 ? own.min : own.max, weight);
            reach.max = trf_vec3_add_scaled(reach.max, weight > 0 ? own.max : own.min, weight);
        }
    }
    return reach;
}

static trf_box3 widen(trf_box3 box, trf_box3 reach)
{
    return (trf_box3){trf_vec3_add(box.min, reach.min), trf_vec3_add(box.max, reach.max)};
}

/* Grows the box from `low` to `high` around a transformed one. */
static void add_transformed(const trf_affine *matrix, trf_box3 box, trf_f4 *low, trf_f4 *high)
{
    trf_mat4 columns = trf_affine_to_mat4(matrix);
    const float lows[3] = {box.min.x, box.min.y, box.min.z};
    const float highs[3] = {box.max.x, box.max.y, box.max.z};
    trf_f4 least = trf_f4_load(columns.m + 12);
    trf_f4 most = least;
    for (int axis = 0; axis < 3; axis++) {
        trf_f4 column = trf_f4_load(columns.m + 4 * axis);
        trf_f4 from = trf_f4_mul(column, trf_f4_splat(lows[axis]));
        trf_f4 to = trf_f4_mul(column, trf_f4_splat(highs[axis]));
        least = trf_f4_add(least, trf_f4_min(from, to));
        most = trf_f4_add(most, trf_f4_max(from, to));
    }
    *low = trf_f4_min(*low, least);
    *high = trf_f4_max(*high, most);
}

bool trf_mesh_pose_bounds(const trf_mesh_data *mesh, const trf_affine *palette, trf_box3 *box)
{
    const trf_geometry_extent *extent = &mesh->geometry->extent;
    trf_box3 reach = morph_reach(mesh);
    if (!palette) {
        *box = widen(extent->box, reach);
        return true;
    }
    if (!extent->weights_sum_to_one ||
        extent->joint_boxes.count > mesh->extras->skin->joint_count) {
        return false;
    }
    // A skinned vertex is a weighted mean of where its joints would each put it.
    trf_f4 low = trf_f4_splat(INFINITY);
    trf_f4 high = trf_f4_splat(-INFINITY);
    for (uint32_t joint = 0; joint < extent->joint_boxes.count; joint++) {
        trf_box3 moved = extent->joint_boxes.items[joint];
        if (!trf_box3_is_empty(moved)) {
            add_transformed(&palette[joint], widen(moved, reach), &low, &high);
        }
    }
    *box = (trf_box3){{trf_f4_get(low, 0), trf_f4_get(low, 1), trf_f4_get(low, 2)},
                      {trf_f4_get(high, 0), trf_f4_get(high, 1), trf_f4_get(high, 2)}};
    return true;
}

static void add_offsets(trf_vec3 *values, trf_blob *offsets, float weight, uint32_t count)
{
    const trf_vec3 *added = trf_blob_data(offsets);
    for (uint32_t i = 0; values && added && weight != 0 && i < count; i++) {
        values[i] = trf_vec3_add_scaled(values[i], added[i], weight);
    }
}

static void add_influences(trf_skin_set set, size_t vertex, const trf_affine *palette,
                           uint32_t joint_count, trf_affine *blend)
{
    for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
        if (set.weights[i] == 0) {
            continue;
        }
        // The geometry may have changed since the skin was checked; the shader clamps likewise.
        float joint = set.joints[i] > 0 ? trf_min(set.joints[i], (float)(joint_count - 1)) : 0;
        const trf_affine *matrix = &palette[(uint32_t)joint];
        for (int row = 0; row < 3; row++) {
            trf_f4_store(blend->rows[row], trf_f4_mul_add(trf_f4_load(matrix->rows[row]),
                                                          trf_f4_splat(set.weights[i]),
                                                          trf_f4_load(blend->rows[row])));
        }
    }
}

static bool skin_vertices(const trf_allocator *allocator, const trf_mesh_data *mesh,
                          const trf_affine *palette, trf_vec3 *positions, trf_vec3 *normals)
{
    TRF_ARRAY(trf_skin_set) sets = {0};
    trf_skin_set set;
    bool listed = true;
    while (listed && trf_geometry_find_skin_set(mesh->geometry, sets.count, &set)) {
        listed = TRF_ARRAY_PUSH(allocator, &sets, set);
    }
    for (uint32_t vertex = 0; listed && vertex < mesh->geometry->vertex_count; vertex++) {
        trf_affine blend = {0};
        for (uint32_t i = 0; i < sets.count; i++) {
            add_influences(sets.items[i], vertex, palette, mesh->extras->skin->joint_count, &blend);
        }
        positions[vertex] = trf_affine_transform_point(&blend, positions[vertex]);
        if (normals) {
            normals[vertex] = trf_affine_transform_vector(&blend, normals[vertex]);
        }
    }
    trf_free(allocator, sets.items);
    return listed;
}

bool trf_mesh_pose_vertices(const trf_allocator *allocator, const trf_mesh_data *mesh,
                            const trf_affine *palette, trf_vec3 *positions, trf_vec3 *normals)
{
    const trf_geometry_data *geometry = mesh->geometry;
    uint32_t count = geometry->vertex_count;
    memcpy(positions, trf_geometry_positions(geometry), count * sizeof *positions);
    if (normals) {
        memcpy(normals, trf_geometry_values(geometry, TRF_ATTRIBUTE_NORMAL),
               count * sizeof *normals);
    }
    for (uint32_t i = 0; i < trf_mesh_morph_weight_count(mesh); i++) {
        const trf_morph_target *target = &geometry->morph_targets.items[i];
        add_offsets(positions, target->positions, mesh->extras->morph_weights.items[i], count);
        add_offsets(normals, target->normals, mesh->extras->morph_weights.items[i], count);
    }
    return !palette || skin_vertices(allocator, mesh, palette, positions, normals);
}

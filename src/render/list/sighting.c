/* Posing and culling a family, and turning what is left into instances. */
#include "render/list/draw_list.h"

/* Culls copies and appends those in view, white and with no pose. False when out of memory. */
static bool add_copies(const trf_allocator *allocator, trf_draw_list *list,
                       const trf_copies *copies)
{
    trf_sighting *seen = &list->seen;
    uint32_t first = seen->instances.count;
    list->survivors.count = 0;
    if (trf_box3_is_empty(copies->box)) {
        return true;
    }
    if (!TRF_ARRAY_RESERVE(allocator, &list->survivors, copies->count) ||
        !TRF_ARRAY_RESERVE(allocator, &seen->instances, (uint64_t)first + copies->count) ||
        !TRF_ARRAY_RESERVE(allocator, &seen->ranks, (uint64_t)first + copies->count)) {
        return false;
    }
    const trf_survivor *survivors = list->survivors.items;
    uint32_t count = trf_cull(&list->view, copies, list->survivors.items);

    trf_affine rotation = list->view.rotation;
    trf_vec3 eye = list->view.eye;
    trf_f4 eye_rows[3] = {trf_f4_make(0, 0, 0, eye.x), trf_f4_make(0, 0, 0, eye.y),
                          trf_f4_make(0, 0, 0, eye.z)};
    trf_instance *instances = seen->instances.items;
    trf_rank *ranks = seen->ranks.items;
    for (uint32_t i = 0; i < count; i++) {
        const trf_affine *world = trf_copies_matrix(copies, survivors[i].index);
        trf_affine from_eye;
        trf_f4_store(from_eye.rows[0], trf_f4_sub(trf_f4_load(world->rows[0]), eye_rows[0]));
        trf_f4_store(from_eye.rows[1], trf_f4_sub(trf_f4_load(world->rows[1]), eye_rows[1]));
        trf_f4_store(from_eye.rows[2], trf_f4_sub(trf_f4_load(world->rows[2]), eye_rows[2]));
        trf_instance *instance = &instances[first + i];
        trf_affine_multiply(&rotation, &from_eye, &instance->model_view);
        instance->color = trf_color_make(1, 1, 1);
        instance->pose = 0;
        ranks[first + i] = (trf_rank){survivors[i].depth, 0, survivors[i].mirrored};
    }
    list->survivors.count = count;
    seen->instances.count = seen->ranks.count = first + count;
    return true;
}

/* Meshes that are only placed: one box serves them all. */
static bool sight_rigid(trf_context *ctx, trf_draw_list *list, const trf_family *family)
{
    const trf_roster *roster = &list->roster;
    trf_copies copies = {
        .matrices = ctx->graph->rows.world,
        .rows = roster->member_rows.items + family->first,
        .count = family->count,
        .box = family->first_mesh->geometry->extent.box,
        .keep_all = !family->first_mesh->frustum_culled,
    };
    if (!add_copies(&ctx->allocator, list, &copies)) {
        return false;
    }
    for (uint32_t i = 0; i < list->survivors.count; i++) {
        list->seen.ranks.items[i].tree_order =
            roster->members.items[family->first + list->survivors.items[i].index];
    }
    return true;
}

/* Appends a mesh's pose; `*palette` is where its joint matrices went. False when out of memory. */
static bool add_pose(trf_context *ctx, trf_draw_list *list, const trf_member *member,
                     const trf_affine **palette)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(member->mesh);
    uint32_t weight_count = trf_mesh_morph_weight_count(member->mesh);
    uint32_t joint_count = list->seen.skinned ? extras->skin->joint_count : 0;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &list->poses,
                           list->poses.count + 1 + weight_count + 3 * (uint64_t)joint_count)) {
        return false;
    }
    trf_vec4 *header = &list->poses.items[list->poses.count++];
    *header = trf_vec4_make(0, (float)joint_count - 1, 0, 0);
    for (uint32_t target = 0; target < weight_count; target++) {
        float weight = extras->morph_weights.items[target];
        if (weight != 0) {
            list->poses.items[list->poses.count++] = trf_vec4_make((float)target, weight, 0, 0);
            header->x++;
        }
    }
    if (joint_count) {
        trf_affine *matrices = (trf_affine *)&list->poses.items[list->poses.count];
        trf_mesh_compute_palette(ctx->graph, member->row, member->mesh, matrices);
        list->poses.count += 3 * joint_count;
        *palette = matrices;
    }
    return true;
}

static bool place_instances(const trf_allocator *allocator, trf_draw_list *list,
                            const trf_mesh_extras *extras, trf_copies *copies)
{
    if (!TRF_ARRAY_RESERVE(allocator, &list->placed, extras->instance_count)) {
        return false;
    }
    for (uint32_t i = 0; i < extras->instance_count; i++) {
        trf_affine_multiply(copies->matrices, &extras->instance_matrices.items[i],
                            &list->placed.items[i]);
    }
    copies->matrices = list->placed.items;
    copies->count = extras->instance_count;
    return true;
}

/* A mesh with a pose or instances of its own. */
static bool sight_mesh(trf_context *ctx, trf_draw_list *list, uint32_t tree_order, bool posed)
{
    const trf_member *member = &list->roster.meshes.items[tree_order];
    const trf_mesh_extras *extras = trf_mesh_peek_extras(member->mesh);
    uint32_t pose = list->poses.count;
    const trf_affine *palette = NULL;
    trf_copies copies = {.matrices = &ctx->graph->rows.world[member->row], .count = 1};
    if ((posed && !add_pose(ctx, list, member, &palette)) ||
        (extras->instanced && !place_instances(&ctx->allocator, list, extras, &copies))) {
        return false;
    }
    copies.box = member->mesh->geometry->extent.box;
    copies.keep_all =
        !trf_mesh_pose_bounds(member->mesh, palette, &copies.box) || !member->mesh->frustum_culled;

    uint32_t first = list->seen.instances.count;
    if (!add_copies(&ctx->allocator, list, &copies)) {
        return false;
    }
    for (uint32_t i = 0; i < list->survivors.count; i++) {
        trf_instance *instance = &list->seen.instances.items[first + i];
        uint32_t index = list->survivors.items[i].index;
        if (index < extras->instance_colors.count) {
            instance->color = extras->instance_colors.items[index];
        }
        instance->pose = (float)pose;
        list->seen.ranks.items[first + i].tree_order = tree_order;
    }
    list->seen.tinted |= extras->instance_colors.count > 0;
    if (list->survivors.count == 0) {
        list->poses.count = pose;
    }
    return true;
}

bool trf_draw_list_sight(trf_context *ctx, trf_draw_list *list, const trf_family *family)
{
    const trf_mesh_data *mesh = family->first_mesh;
    trf_sighting *seen = &list->seen;
    seen->instances.count = seen->ranks.count = 0;
    seen->skinned = trf_mesh_active_skin(mesh) != NULL;
    seen->tinted = false;
    if (!trf_geometry_refresh_extent(ctx, mesh->geometry)) {
        return false;
    }
    bool posed = seen->skinned || mesh->geometry->morph_targets.count > 0;
    if (!posed && !trf_mesh_peek_extras(mesh)->instanced) {
        return sight_rigid(ctx, list, family);
    }
    for (uint32_t i = 0; i < family->count; i++) {
        if (!sight_mesh(ctx, list, list->roster.members.items[family->first + i], posed)) {
            return false;
        }
    }
    return true;
}

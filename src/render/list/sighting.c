/* Posing a family, and then culling it into instances or measuring it. */
#include "render/list/draw_list.h"

/* Copies that share a box: a whole family of rigid meshes, or the instances of one mesh. */
typedef struct batch {
    trf_copies copies;
    const uint32_t *tree_orders; /* one for each copy, or one for all */
    bool of_one_mesh;
    uint32_t pose;
} batch;

typedef bool batch_visitor(trf_context *ctx, trf_draw_list *list, const batch *each, void *user);

/* Appends a mesh's pose, and works out its box. */
static bool add_pose(trf_context *ctx, trf_draw_list *list, const trf_member *member,
                     trf_posing *posing)
{
    const trf_skin_data *skin = trf_mesh_active_skin(member->mesh);
    uint32_t weight_count = trf_mesh_morph_weight_count(member->mesh);
    uint32_t joint_count = skin ? skin->joint_count : 0;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &list->poses,
                           list->poses.count + 1 + weight_count + 3 * (uint64_t)joint_count)) {
        return false;
    }
    *posing = (trf_posing){list->build_count, list->poses.count, false,
                           member->mesh->geometry->extent.box};
    trf_vec4 *header = &list->poses.items[list->poses.count++];
    *header = trf_vec4_make(0, (float)joint_count - 1, 0, 0);
    for (uint32_t target = 0; target < weight_count; target++) {
        float weight = member->mesh->extras->morph_weights.items[target];
        if (weight != 0) {
            list->poses.items[list->poses.count++] = trf_vec4_make((float)target, weight, 0, 0);
            header->x++;
        }
    }
    trf_affine *palette = joint_count ? (trf_affine *)&list->poses.items[list->poses.count] : NULL;
    if (palette) {
        trf_mesh_compute_palette(ctx->graph, member->row, member->mesh, palette);
        list->poses.count += 3 * joint_count;
    }
    posing->bounded = trf_mesh_pose_bounds(member->mesh, palette, &posing->box);
    return true;
}

static bool pose_batch(trf_context *ctx, trf_draw_list *list, const trf_member *member, batch *each)
{
    if (list->posings.count < list->roster.meshes.count &&
        !TRF_ARRAY_RESIZE(&ctx->allocator, &list->posings, list->roster.meshes.count)) {
        return false;
    }
    trf_posing *posing = &list->posings.items[*each->tree_orders];
    if (posing->build != list->build_count && !add_pose(ctx, list, member, posing)) {
        return false;
    }
    each->pose = posing->pose;
    each->copies.box = posing->box;
    each->copies.keep_all |= !posing->bounded;
    return true;
}

static bool place_instances(const trf_allocator *allocator, trf_draw_list *list,
                            const trf_mesh_extras *extras, trf_copies *copies)
{
    if (!TRF_ARRAY_RESERVE(allocator, &list->placed, extras->instance_count)) {
        return false;
    }
    trf_affine world = *copies->matrices;
    for (uint32_t i = 0; i < extras->instance_count; i++) {
        trf_affine_multiply(&world, &extras->instance_matrices.items[i], &list->placed.items[i]);
    }
    copies->matrices = list->placed.items;
    copies->count = extras->instance_count;
    return true;
}

/* How far displacement maps can move a mesh's vertices. */
static float displacement_of(const trf_mesh_data *mesh)
{
    float reach = 0;
    for (uint32_t i = 0; i < trf_mesh_part_count(mesh); i++) {
        trf_draw draw = {.mesh = mesh};
        if (trf_mesh_get_part(mesh, i, &draw.part) &&
            draw.part.material->maps[TRF_MAP_DISPLACEMENT]) {
            trf_material_desc storage;
            const trf_material_desc *values = trf_draw_values(&draw, &storage);
            reach = trf_max(reach,
                            fabsf(values->displacement_scale) + fabsf(values->displacement_bias));
        }
    }
    return reach;
}

static bool visit_batch(trf_context *ctx, trf_draw_list *list, batch *each, float margin,
                        batch_visitor *visit, void *user)
{
    if (each->copies.count == 0 || trf_box3_is_empty(each->copies.box)) {
        return true;
    }
    each->copies.box = margin > 0 ? trf_box3_inflate(each->copies.box, margin) : each->copies.box;
    return visit(ctx, list, each, user);
}

static bool visit_family(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                         batch_visitor *visit, void *user)
{
    const trf_mesh_data *mesh = family->first_mesh;
    if (!trf_geometry_refresh_extent(ctx, mesh->geometry)) {
        return false;
    }
    // A sprite's size depends on the view, and clipping it costs no more than culling would.
    bool sprite = mesh->topology == TRF_TOPOLOGY_SPRITE;
    batch whole = {
        .copies.matrices = ctx->graph->rows.world,
        .copies.rows = list->roster.member_rows.items + family->first,
        .copies.count = family->count,
        .copies.box = sprite ? (trf_box3){.min.x = 0} : mesh->geometry->extent.box,
        .copies.keep_all = sprite || !mesh->frustum_culled,
        .tree_orders = list->roster.members.items + family->first,
    };
    float margin = displacement_of(mesh);
    bool posed = mesh->geometry->morph_targets.count > 0 || trf_mesh_active_skin(mesh);
    if (!posed && !trf_mesh_peek_extras(mesh)->instanced) {
        return visit_batch(ctx, list, &whole, margin, visit, user);
    }
    for (uint32_t i = 0; i < family->count; i++) {
        const trf_member *member = &list->roster.meshes.items[whole.tree_orders[i]];
        const trf_mesh_extras *extras = trf_mesh_peek_extras(member->mesh);
        batch each = {.tree_orders = &whole.tree_orders[i], .of_one_mesh = true};
        each.copies = (trf_copies){&whole.copies.matrices[member->row], NULL, 1, whole.copies.box,
                                   whole.copies.keep_all};
        if ((posed && !pose_batch(ctx, list, member, &each)) ||
            (extras->instanced && !place_instances(&ctx->allocator, list, extras, &each.copies)) ||
            !visit_batch(ctx, list, &each, margin, visit, user)) {
            return false;
        }
    }
    return true;
}

/* Writes white instances for the survivors of a batch. */
static void write_instances(const trf_draw_list *list, const batch *each, trf_instance *instances,
                            trf_rank *ranks)
{
    trf_affine rotation = list->view.rotation;
    trf_vec3 eye = list->view.eye;
    trf_f4 eye_rows[3] = {trf_f4_make(0, 0, 0, eye.x), trf_f4_make(0, 0, 0, eye.y),
                          trf_f4_make(0, 0, 0, eye.z)};
    const batch own = *each; // so that the compiler knows that the writes leave it alone
    const trf_survivor *survivors = list->survivors.items;
    for (uint32_t i = 0, count = list->survivors.count; i < count; i++) {
        trf_survivor survivor = survivors[i];
        const trf_affine *world = trf_copies_matrix(&own.copies, survivor.index);
        trf_affine from_eye;
        trf_f4_store(from_eye.rows[0], trf_f4_sub(trf_f4_load(world->rows[0]), eye_rows[0]));
        trf_f4_store(from_eye.rows[1], trf_f4_sub(trf_f4_load(world->rows[1]), eye_rows[1]));
        trf_f4_store(from_eye.rows[2], trf_f4_sub(trf_f4_load(world->rows[2]), eye_rows[2]));
        trf_affine_multiply(&rotation, &from_eye, &instances[i].model_view);
        instances[i].color = trf_color_make(1, 1, 1);
        instances[i].pose = (float)own.pose;
        ranks[i] = (trf_rank){survivor.depth, own.tree_orders[own.of_one_mesh ? 0 : survivor.index],
                              survivor.mirrored};
    }
}

static void tint_instances(trf_draw_list *list, const batch *each, trf_instance *instances)
{
    const trf_mesh_extras *extras =
        trf_mesh_peek_extras(list->roster.meshes.items[*each->tree_orders].mesh);
    list->seen.tinted |= extras->instance_colors.count > 0;
    for (uint32_t i = 0; i < list->survivors.count; i++) {
        uint32_t index = list->survivors.items[i].index;
        if (index < extras->instance_colors.count) {
            instances[i].color = extras->instance_colors.items[index];
        }
    }
}

static void identify_instances(const trf_graph *graph, const trf_draw_list *list, const batch *each,
                               trf_instance *instances, const trf_rank *ranks)
{
    for (uint32_t i = 0; i < list->survivors.count; i++) {
        uint32_t slot = graph->rows.slot[list->roster.meshes.items[ranks[i].tree_order].row];
        uint32_t number = each->of_one_mesh ? list->survivors.items[i].index : 0;
        instances[i].color =
            trf_color_make((float)(slot & 0xffff), (float)(slot >> 16), (float)number);
    }
}

static bool sight_batch(trf_context *ctx, trf_draw_list *list, const batch *each, void *frustum)
{
    trf_sighting *seen = &list->seen;
    uint32_t first = seen->instances.count;
    uint64_t most = (uint64_t)first + each->copies.count;
    if (!TRF_ARRAY_RESERVE(&ctx->allocator, &list->survivors, each->copies.count) ||
        !TRF_ARRAY_RESERVE(&ctx->allocator, &seen->instances, most) ||
        !TRF_ARRAY_RESERVE(&ctx->allocator, &seen->ranks, most)) {
        return false;
    }
    list->survivors.count = trf_cull(&list->view, frustum, &each->copies, list->survivors.items);
    if (list->survivors.count == 0) {
        return true;
    }
    write_instances(list, each, seen->instances.items + first, seen->ranks.items + first);
    if (list->identify) {
        identify_instances(ctx->graph, list, each, seen->instances.items + first,
                           seen->ranks.items + first);
    } else if (each->of_one_mesh) {
        tint_instances(list, each, seen->instances.items + first);
    }
    seen->instances.count = seen->ranks.count = first + list->survivors.count;
    return true;
}

bool trf_draw_list_sight(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                         const trf_frustum *frustum)
{
    list->seen.instances.count = list->seen.ranks.count = 0;
    list->seen.tinted = false;
    return visit_family(ctx, list, family, sight_batch, (void *)frustum);
}

typedef struct measuring {
    const trf_affine *from_world;
    trf_box3 *box;
} measuring;

static bool bound_batch(trf_context *ctx, trf_draw_list *list, const batch *each, void *user)
{
    (void)ctx;
    (void)list;
    const measuring *work = user;
    *work->box = trf_box3_union(*work->box, trf_copies_bounds(&each->copies, work->from_world));
    return true;
}

bool trf_draw_list_bound(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                         const trf_affine *from_world, trf_box3 *box)
{
    return visit_family(ctx, list, family, bound_batch, &(measuring){from_world, box});
}

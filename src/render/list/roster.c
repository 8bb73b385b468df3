#include "render/list/roster.h"

#include "render/list/sort.h"

static bool same_group_materials(const trf_mesh_extras *a, const trf_mesh_extras *b)
{
    uint32_t count = a->group_materials.count;
    return a->uses_groups == b->uses_groups && count == b->group_materials.count &&
           (count == 0 || memcmp(a->group_materials.items, b->group_materials.items,
                                 count * sizeof *a->group_materials.items) == 0);
}

static bool can_share_draws(const trf_mesh_data *a, const trf_mesh_data *b)
{
    if (a->geometry != b->geometry || a->material != b->material || a->topology != b->topology ||
        a->render_order != b->render_order || a->frustum_culled != b->frustum_culled ||
        a->casts_shadow != b->casts_shadow || a->receives_shadow != b->receives_shadow) {
        return false;
    }
    if (!a->extras && !b->extras) {
        return true;
    }
    const trf_mesh_extras *of_a = trf_mesh_peek_extras(a);
    const trf_mesh_extras *of_b = trf_mesh_peek_extras(b);
    return !of_a->skin == !of_b->skin && of_a->instanced == of_b->instanced &&
           !of_a->overrides.count && !of_b->overrides.count && same_group_materials(of_a, of_b);
}

static uint64_t family_hash(const trf_mesh_data *mesh)
{
    const trf_mesh_extras *extras = trf_mesh_peek_extras(mesh);
    uint64_t settings = (uint64_t)trf_float_key(mesh->render_order) << 32 | mesh->topology << 5 |
                        mesh->casts_shadow << 4 | mesh->receives_shadow << 3 |
                        mesh->frustum_culled << 2 | extras->instanced << 1 | !extras->skin;
    uint64_t hash = trf_hash_combine((uintptr_t)mesh->geometry, settings);
    hash = trf_hash_combine(hash,
                            extras->overrides.count ? (uintptr_t)mesh : (uintptr_t)mesh->material);
    for (uint32_t i = 0; i < extras->group_materials.count; i++) {
        hash = trf_hash_combine(hash, (uintptr_t)extras->group_materials.items[i]);
    }
    return hash;
}

/* The number of the mesh's family, counting from 1, which is founded if need be; 0 on failure. */
static uint32_t family_of(const trf_allocator *allocator, trf_roster *roster,
                          const trf_mesh_data *mesh)
{
    const trf_member *last =
        roster->meshes.count ? &roster->meshes.items[roster->meshes.count - 1] : NULL;
    if (last && can_share_draws(mesh, last->mesh)) {
        return last->family + 1;
    }
    uint64_t hash = family_hash(mesh);
    uint32_t number = (uint32_t)trf_map_get(&roster->family_numbers, hash);
    if (number && can_share_draws(mesh, roster->families.items[number - 1].first_mesh)) {
        return number;
    }
    bool founded = TRF_ARRAY_PUSH(allocator, &roster->families, (trf_family){.first_mesh = mesh}) &&
                   trf_map_set(allocator, &roster->family_numbers, hash, roster->families.count);
    return founded ? roster->families.count : 0;
}

static bool enrol(trf_context *ctx, trf_roster *roster, uint32_t slot)
{
    const trf_node_record *record = &ctx->graph->records.items[slot];
    if (record->kind == TRF_NODE_LIGHT) {
        return TRF_ARRAY_PUSH(&ctx->allocator, &roster->all_lights, slot);
    }
    if (record->kind != TRF_NODE_MESH) {
        return true;
    }
    uint32_t number = family_of(&ctx->allocator, roster, record->component);
    trf_member member = {record->component, trf_graph_row(ctx->graph, slot), number - 1};
    return number && TRF_ARRAY_PUSH(&ctx->allocator, &roster->meshes, member);
}

/* Sorts the meshes of the chosen levels into their families. There is room. */
static void list_members(trf_roster *roster)
{
    trf_family *families = roster->families.items;
    const trf_member *meshes = roster->meshes.items;
    for (uint32_t i = 0; i < roster->families.count; i++) {
        families[i].count = 0;
    }
    for (uint32_t i = 0; i < roster->meshes.count; i++) {
        families[meshes[i].family].count += trf_detail_shows(&roster->detail, meshes[i].row);
    }
    uint32_t first = 0;
    for (uint32_t i = 0; i < roster->families.count; i++) {
        families[i].first = first;
        first += families[i].count;
        families[i].count = 0;
    }
    for (uint32_t i = 0; i < roster->meshes.count; i++) {
        if (trf_detail_shows(&roster->detail, meshes[i].row)) {
            trf_family *family = &families[meshes[i].family];
            uint32_t place = family->first + family->count++;
            roster->members.items[place] = i;
            roster->member_rows.items[place] = meshes[i].row;
        }
    }
}

static void list_chosen(const trf_graph *graph, trf_roster *roster)
{
    list_members(roster);
    roster->lights.count = 0;
    for (uint32_t i = 0; i < roster->all_lights.count; i++) {
        uint32_t slot = roster->all_lights.items[i];
        if (trf_detail_shows(&roster->detail, trf_graph_row(graph, slot))) {
            roster->lights.items[roster->lights.count++] = slot;
        }
    }
}

void trf_roster_choose_levels(const trf_context *ctx, trf_roster *roster, trf_node camera)
{
    if (trf_detail_choose(ctx, &roster->detail, camera)) {
        list_chosen(ctx->graph, roster);
    }
}

void trf_roster_recall(trf_roster *roster, trf_roster idle[TRF_IDLE_ROSTERS], trf_node root,
                       uint32_t layers)
{
    // Each swap moves one further back, which keeps the idle ones in order of their last use.
    for (int i = 0; i < TRF_IDLE_ROSTERS && (roster->root != root.id || roster->layers != layers);
         i++) {
        trf_roster next = idle[i];
        idle[i] = *roster;
        *roster = next;
    }
}

bool trf_roster_refresh(trf_context *ctx, trf_roster *roster, trf_node root, uint32_t layers)
{
    const trf_graph *graph = ctx->graph;
    if (roster->root == root.id && roster->layers == layers &&
        roster->structure_version == graph->structure_version) {
        return true;
    }
    roster->root = 0;
    roster->all_lights.count = roster->meshes.count = roster->families.count = 0;
    trf_map_clear(&roster->family_numbers);

    uint32_t root_slot = trf_node_slot(ctx, root);
    bool has_levels = roster->detail.switches.count > 0;
    for (uint32_t slot = root_slot; slot;) {
        const trf_node_record *record = &graph->records.items[slot];
        has_levels |= record->is_level;
        if (record->visible && (record->layers & layers) && !enrol(ctx, roster, slot)) {
            return false;
        }
        slot = record->visible ? trf_graph_next(graph, root_slot, slot)
                               : trf_graph_skip(graph, root_slot, slot);
    }
    if ((has_levels && !trf_detail_survey(ctx, &roster->detail, root_slot)) ||
        !TRF_ARRAY_RESERVE(&ctx->allocator, &roster->lights, roster->all_lights.count) ||
        !TRF_ARRAY_RESIZE(&ctx->allocator, &roster->members, roster->meshes.count) ||
        !TRF_ARRAY_RESIZE(&ctx->allocator, &roster->member_rows, roster->meshes.count)) {
        return false;
    }
    list_chosen(graph, roster);
    roster->root = root.id;
    roster->layers = layers;
    roster->structure_version = graph->structure_version;
    return true;
}

void trf_roster_free(const trf_allocator *allocator, trf_roster *roster)
{
    trf_detail_free(allocator, &roster->detail);
    trf_free(allocator, roster->all_lights.items);
    trf_free(allocator, roster->lights.items);
    trf_free(allocator, roster->meshes.items);
    trf_free(allocator, roster->families.items);
    trf_free(allocator, roster->members.items);
    trf_free(allocator, roster->member_rows.items);
    trf_map_free(allocator, &roster->family_numbers);
}

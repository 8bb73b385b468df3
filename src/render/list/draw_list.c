/*
 * Ordering what is in view, as three.js does: by render order, the opaque by material and then near
 * to far, and after them the transmissive and the transparent, each far to near.
 */
#include "render/list/draw_list.h"

#include <trefoil/scene/transform.h>

/* Within one opaque draw the order only saves overdraw, so 15 bits of depth are enough. */
#define DEPTH_KEY_SHIFT 17
#define MIRRORED_KEY    (1U << (32 - DEPTH_KEY_SHIFT))

/* The instances of a family that are in `list->instances`, the mirrored ones last. */
typedef struct stored {
    uint32_t first[2];
    uint32_t count[2];
    float depth[2];
} stored;

static bool store_near_to_far(const trf_allocator *allocator, trf_draw_list *list, stored *runs)
{
    const trf_rank *ranks = list->seen.ranks.items;
    uint32_t count = list->seen.instances.count;
    uint32_t first = list->instances.count;
    if (!trf_sorter_start(allocator, &list->sorter, count) ||
        !TRF_ARRAY_RESERVE(allocator, &list->instances, (uint64_t)first + count)) {
        return false;
    }
    trf_keyed *order = list->sorter.entries.items;
    uint32_t mirrored = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i].key =
            ranks[i].mirrored * MIRRORED_KEY | trf_float_key(ranks[i].depth) >> DEPTH_KEY_SHIFT;
        mirrored += ranks[i].mirrored;
    }
    trf_sorter_sort(&list->sorter);
    for (uint32_t i = 0; i < count; i++) {
        list->instances.items[first + i] = list->seen.instances.items[order[i].index];
    }
    list->instances.count += count;
    uint32_t plain = count - mirrored;
    *runs = (stored){
        .first = {first, first + plain},
        .count = {plain, mirrored},
        .depth = {ranks[order[0].index].depth, ranks[order[mirrored ? plain : 0].index].depth},
    };
    return true;
}

static bool add_opaque(const trf_allocator *allocator, trf_draw_list *list, trf_draw draw,
                       stored *runs)
{
    // All the opaque parts of a family share one copy of its instances.
    if (runs->count[0] + runs->count[1] == 0 && !store_near_to_far(allocator, list, runs)) {
        return false;
    }
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        draw.mirrored = mirrored;
        draw.first_instance = runs->first[mirrored];
        draw.instance_count = runs->count[mirrored];
        draw.depth = runs->depth[mirrored];
        if (draw.instance_count && !TRF_ARRAY_PUSH(allocator, &list->opaque_draws, draw)) {
            return false;
        }
    }
    return true;
}

static bool add_blended(const trf_allocator *allocator, trf_draw_list *list, trf_draw draw)
{
    const trf_sighting *seen = &list->seen;
    if (!TRF_ARRAY_PUSH(allocator, &list->blended_draws, draw) ||
        !TRF_ARRAY_RESERVE(allocator, &list->blended,
                           (uint64_t)list->blended.count + seen->instances.count)) {
        return false;
    }
    for (uint32_t i = 0; i < seen->instances.count; i++) {
        list->blended.items[list->blended.count++] = (trf_blended){
            seen->instances.items[i], seen->ranks.items[i], list->blended_draws.count - 1};
    }
    return true;
}

static bool is_transmissive(const trf_draw *draw)
{
    trf_material_desc storage;
    return draw->part.material->desc.kind == TRF_MATERIAL_PHYSICAL &&
           trf_draw_values(draw, &storage)->transmission > 0;
}

/* Seen from a light, all is opaque. */
static bool add_family(trf_context *ctx, trf_draw_list *list, const trf_family *family,
                       const trf_frustum *frustum, bool from_light)
{
    if (!trf_draw_list_sight(ctx, list, family, frustum)) {
        return false;
    }
    const trf_mesh_data *mesh = family->first_mesh;
    uint32_t part_count = list->seen.instances.count ? trf_mesh_part_count(mesh) : 0;
    trf_draw draw = {
        .mesh = mesh, .skinned = trf_mesh_active_skin(mesh), .tinted = list->seen.tinted};
    bool all_opaque = from_light || list->identify;
    stored runs = {0};
    bool added = true;
    for (uint32_t i = 0; added && i < part_count; i++) {
        if (trf_mesh_get_part(mesh, i, &draw.part)) {
            const trf_material_desc *material = &draw.part.material->desc;
            draw.side = mesh->topology == TRF_TOPOLOGY_SPRITE ? TRF_SIDE_DOUBLE
                        : from_light                          ? material->shadow_side
                                                              : material->side;
            draw.transmissive = !all_opaque && is_transmissive(&draw);
            added = draw.transmissive || (!all_opaque && material->transparent)
                        ? add_blended(&ctx->allocator, list, draw)
                        : add_opaque(&ctx->allocator, list, draw, &runs);
        }
    }
    return added;
}

/* Gives one of the keys of the thing at `index`; level 0 is the least important. */
typedef uint32_t key_function(const trf_draw_list *list, uint32_t index, int level);

static uint32_t opaque_key(const trf_draw_list *list, uint32_t index, int level)
{
    const trf_draw *draw = &list->opaque_draws.items[index];
    return level == 0   ? trf_float_key(draw->depth)
           : level == 1 ? (uint32_t)draw->part.material->resource.serial
                        : trf_float_key(draw->mesh->render_order);
}

static uint32_t blended_key(const trf_draw_list *list, uint32_t index, int level)
{
    const trf_blended *item = &list->blended.items[index];
    const trf_draw *draw = &list->blended_draws.items[item->draw];
    return level == 0   ? item->rank.tree_order
           : level == 1 ? trf_float_key(-item->rank.depth)
           : level == 2 ? trf_float_key(draw->mesh->render_order)
                        : !draw->transmissive;
}

static inline bool sort(const trf_allocator *allocator, trf_draw_list *list, uint32_t count,
                        key_function *key_of, int level_count)
{
    if (!trf_sorter_start(allocator, &list->sorter, count)) {
        return false;
    }
    trf_keyed *order = list->sorter.entries.items;
    for (int level = 0; level < level_count; level++) {
        for (uint32_t i = 0; i < count; i++) {
            order[i].key = key_of(list, order[i].index, level);
        }
        trf_sorter_sort(&list->sorter);
    }
    return true;
}

/* Moves the opaque draws to the end of the list. */
static bool list_opaque(const trf_allocator *allocator, trf_draw_list *list, trf_range *draws)
{
    *draws = (trf_range){list->draws.count, list->opaque_draws.count};
    if (!sort(allocator, list, draws->count, opaque_key, 3) ||
        !TRF_ARRAY_RESERVE(allocator, &list->draws, (uint64_t)draws->first + draws->count)) {
        return false;
    }
    for (uint32_t i = 0; i < draws->count; i++) {
        list->draws.items[list->draws.count++] =
            list->opaque_draws.items[list->sorter.entries.items[i].index];
    }
    list->opaque_draws.count = 0;
    return true;
}

/* Appends an instance's draw or, if it can, lengthens that of `previous`. There is room. */
static void list_blended_instance(trf_draw_list *list, const trf_blended *item,
                                  const trf_blended *previous)
{
    trf_draw draw = list->blended_draws.items[item->draw];
    draw.first_instance = list->instances.count;
    draw.instance_count = 1;
    draw.mirrored = item->rank.mirrored;
    list->instances.items[list->instances.count++] = item->instance;

    const trf_material_desc *material = &draw.part.material->desc;
    bool backs_first = draw.side == TRF_SIDE_DOUBLE && material->transparent &&
                       !material->single_pass && !material->wireframe &&
                       draw.mesh->topology == TRF_TOPOLOGY_TRIANGLES;
    if (backs_first) {
        draw.side = TRF_SIDE_BACK;
        list->draws.items[list->draws.count++] = draw;
        draw.side = TRF_SIDE_FRONT;
    } else if (previous && previous->draw == item->draw &&
               previous->rank.mirrored == draw.mirrored) {
        list->draws.items[list->draws.count - 1].instance_count++;
        return;
    }
    list->draws.items[list->draws.count++] = draw;
}

static bool list_blended(const trf_allocator *allocator, trf_draw_list *list)
{
    uint32_t count = list->blended.count;
    if (!sort(allocator, list, count, blended_key, 4) ||
        !TRF_ARRAY_RESERVE(allocator, &list->instances, (uint64_t)list->instances.count + count) ||
        !TRF_ARRAY_RESERVE(allocator, &list->draws, list->draws.count + 2 * (uint64_t)count)) {
        return false;
    }
    list->transmissive = (trf_range){list->draws.count, 0};
    const trf_blended *previous = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const trf_blended *item = &list->blended.items[list->sorter.entries.items[i].index];
        list_blended_instance(list, item, previous);
        previous = item;
        if (list->blended_draws.items[item->draw].transmissive) {
            list->transmissive.count = list->draws.count - list->transmissive.first;
        }
    }
    uint32_t first = list->transmissive.first + list->transmissive.count;
    list->transparent = (trf_range){first, list->draws.count - first};
    return true;
}

bool trf_draw_list_add_casters(trf_context *ctx, trf_draw_list *list, const trf_frustum *frustum,
                               trf_range *draws)
{
    for (uint32_t i = 0; i < list->roster.families.count; i++) {
        const trf_family *family = &list->roster.families.items[i];
        bool casts =
            family->first_mesh->casts_shadow && family->first_mesh->topology != TRF_TOPOLOGY_SPRITE;
        if (casts && !add_family(ctx, list, family, frustum, true)) {
            return false;
        }
    }
    return list_opaque(&ctx->allocator, list, draws);
}

bool trf_draw_list_build(trf_context *ctx, trf_draw_list *list, const trf_list_request *request)
{
    trf_nodes_update(ctx);
    list->build_count++;
    list->identify = request->identify;
    list->view = trf_view_of(ctx, request->camera);
    list->draws.count = list->instances.count = list->poses.count = 0;
    list->opaque_draws.count = list->blended_draws.count = list->blended.count = 0;
    trf_roster_recall(&list->roster, list->idle_rosters, request->scene, list->view.layers);
    if (!trf_roster_refresh(ctx, &list->roster, request->scene, list->view.layers)) {
        return false;
    }
    trf_roster_choose_levels(ctx, &list->roster, request->camera);
    bool any_receiver = false;
    for (uint32_t i = 0; i < list->roster.families.count; i++) {
        const trf_family *family = &list->roster.families.items[i];
        if (!add_family(ctx, list, family, &list->view.frustum, false)) {
            return false;
        }
        any_receiver |= family->first_mesh->receives_shadow && list->seen.instances.count > 0;
    }
    trf_lighting_gather(ctx, &list->roster, &list->view, any_receiver && !request->identify,
                        &list->lighting);
    return list_opaque(&ctx->allocator, list, &list->opaque) &&
           list_blended(&ctx->allocator, list) &&
           trf_shadows_build(ctx, list, request->max_atlas_size);
}

void trf_draw_list_free(const trf_allocator *allocator, trf_draw_list *list)
{
    void *arrays[] = {list->draws.items,          list->instances.items,    list->poses.items,
                      list->seen.instances.items, list->seen.ranks.items,   list->survivors.items,
                      list->placed.items,         list->opaque_draws.items, list->blended.items,
                      list->blended_draws.items,  list->posings.items};
    for (size_t i = 0; i < TRF_COUNT_OF(arrays); i++) {
        trf_free(allocator, arrays[i]);
    }
    trf_roster_free(allocator, &list->roster);
    for (int i = 0; i < TRF_IDLE_ROSTERS; i++) {
        trf_roster_free(allocator, &list->idle_rosters[i]);
    }
    trf_sorter_free(allocator, &list->sorter);
}

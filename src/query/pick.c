/* The life of pickers, and the calls that ask them. */
#include <trefoil/scene/transform.h>

#include "query/pick_search.h"
#include "scene/camera.h"

static const trf_pick_hit miss = {.distance = INFINITY};
static const trf_pick_filter default_filter = {.struct_size = sizeof default_filter,
                                               .layers = UINT32_MAX,
                                               .max_distance = INFINITY,
                                               .pixel_threshold = 4};

static void destroy_picker(trf_context *ctx, void *resource)
{
    trf_picker_data *picker = resource;
    const trf_allocator *allocator = &ctx->allocator;
    for (uint32_t i = 0; i < picker->shapes.count; i++) {
        trf_pick_shape_free(allocator, &picker->shapes.items[i]);
    }
    trf_map_free(allocator, &picker->shape_numbers);
    for (int kind = 0; kind < TRF_TARGET_KINDS; kind++) {
        trf_tree_free(allocator, &picker->sets[kind].tree);
        trf_free(allocator, picker->sets[kind].targets.items);
    }
    trf_free(allocator, picker->shapes.items);
    trf_free(allocator, picker->palette.items);
    trf_free(allocator, picker->posed.items);
}

static const trf_resource_type picker_type = {
    .noun = "picker",
    .size = sizeof(trf_picker_data),
    .destroy = destroy_picker,
};

void trf_pick_filter_init(trf_pick_filter *filter, uint32_t struct_size)
{
    trf_desc_init(filter, struct_size, &default_filter, sizeof default_filter);
}

trf_result trf_picker_create(trf_context *ctx, trf_node root, trf_picker *out_picker)
{
    TRF_CLEAR_OUTPUT(ctx, out_picker);
    if (!trf_node_slot(ctx, root)) {
        return trf_fail_handle(ctx, "node");
    }
    trf_picker_data *picker = trf_resource_create(ctx, &picker_type);
    if (!picker) {
        return trf_fail_memory(ctx);
    }
    picker->root = root;
    out_picker->id = picker->resource.id;
    return TRF_OK;
}

void trf_picker_destroy(trf_context *ctx, trf_picker picker)
{
    trf_resource_release(ctx, &picker_type, picker.id);
}

bool trf_picker_is_valid(const trf_context *ctx, trf_picker picker)
{
    return trf_resource_find(ctx, &picker_type, picker.id) != NULL;
}

static trf_result explain_build(trf_context *ctx, trf_result result)
{
    return result == TRF_OK ? TRF_OK
                            : trf_fail(ctx, result, "picker: %s", trf_result_describe(result));
}

static trf_result build_targets(trf_context *ctx, trf_picker_data *picker,
                                const trf_target_set *set)
{
    unsigned long long skipped = 0;
    for (uint32_t i = 0; i < set->targets.count; i++) {
        trf_pick_shape *shape = &picker->shapes.items[set->targets.items[i].shape];
        if (!trf_pick_shape_is_built(shape)) {
            bool is_news = !shape->bvh && shape->key.baked_instance == TRF_NOT_BAKED;
            TRF_TRY(explain_build(ctx, trf_pick_shape_build(ctx, picker, shape)));
            skipped += is_news ? trf_bvh_get_skipped_count(shape->bvh) : 0;
        }
    }
    if (skipped) {
        trf_warn(ctx, "rays skip the triangles that have no area or are not finite: %llu", skipped);
    }
    return TRF_OK;
}

trf_result trf_picker_prepare(trf_context *ctx, trf_picker picker)
{
    trf_picker_data *data = trf_resource_require(ctx, &picker_type, picker.id);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_picker_survey(ctx, data)) {
        return trf_fail_memory(ctx);
    }
    for (int kind = 0; kind < TRF_TARGET_KINDS; kind++) {
        TRF_TRY(build_targets(ctx, data, &data->sets[kind]));
    }
    return trf_picker_arrange(ctx, data) ? TRF_OK : trf_fail_memory(ctx);
}

static bool is_size(float value)
{
    return value >= 0 && value <= TRF_MAX_BVH_COORDINATE;
}

static trf_result start_search(const trf_context *ctx, trf_picker picker,
                               const trf_pick_filter *filter, trf_pick_search *search)
{
    *search = (trf_pick_search){ctx, trf_resource_find(ctx, &picker_type, picker.id),
                                .filter = default_filter};
    if (!search->picker) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_pick_filter *own = &search->filter;
    TRF_TRY(trf_desc_merge(filter, sizeof *own, own));
    bool valid = !isnan(own->min_distance) && !isnan(own->max_distance) &&
                 is_size(own->threshold) && is_size(own->pixel_threshold);
    return valid ? TRF_OK : TRF_ERROR_INVALID_ARGUMENT;
}

/* The same for calls that set the last error, and have a hit to clear. */
static trf_result start_pick(trf_context *ctx, trf_picker picker, const trf_pick_filter *filter,
                             trf_pick_search *search, trf_pick_hit *out_hit)
{
    TRF_CLEAR_OUTPUT(ctx, out_hit);
    *out_hit = miss;
    trf_result result = start_search(ctx, picker, filter, search);
    if (result == TRF_ERROR_INVALID_HANDLE) {
        return trf_fail_handle(ctx, "picker");
    }
    return result == TRF_OK ? TRF_OK
                            : trf_fail_argument(ctx, "picker: the filter has a NaN, a negative "
                                                     "threshold or a wrong struct_size");
}

typedef struct builder {
    trf_context *ctx;
    trf_picker_data *picker;
    trf_result result;
} builder;

static bool build_on_demand(uint32_t shape, void *user)
{
    builder *self = user;
    if (self->result == TRF_OK) {
        self->result =
            trf_pick_shape_build(self->ctx, self->picker, &self->picker->shapes.items[shape]);
    }
    return self->result == TRF_OK;
}

static trf_result finish_pick(trf_context *ctx, trf_picker picker, trf_pick_search search,
                              trf_ray ray, trf_pick_hit *out_hit)
{
    if (!trf_pick_ray_is_valid(ray)) {
        return trf_fail_argument(ctx, "picker: the ray is not finite or has no direction");
    }
    builder lazy = {ctx, trf_resource_find(ctx, &picker_type, picker.id), TRF_OK};
    if (!trf_picker_survey(ctx, lazy.picker) || !trf_picker_arrange(ctx, lazy.picker)) {
        return trf_fail_memory(ctx);
    }
    search.build = build_on_demand;
    search.build_user = &lazy;
    trf_pick_search_run(&search, ray, 1, out_hit);
    *out_hit = lazy.result == TRF_OK ? *out_hit : miss;
    return explain_build(ctx, lazy.result);
}

trf_result trf_picker_pick(trf_context *ctx, trf_picker picker, trf_ray ray,
                           const trf_pick_filter *filter, trf_pick_hit *out_hit)
{
    trf_pick_search search;
    TRF_TRY(start_pick(ctx, picker, filter, &search, out_hit));
    return finish_pick(ctx, picker, search, ray, out_hit);
}

/* Keeps a search along one of its rays to what a camera shows, and turns pixels into distances. */
static void look_through(trf_pick_search *search, trf_node camera, trf_ray ray, float height)
{
    const trf_camera_data *lens = trf_camera_find(search->ctx, camera);
    trf_quat rotation = trf_camera_pose(search->ctx, camera).rotation;
    float cosine = trf_vec3_dot(ray.direction, trf_quat_rotate(rotation, (trf_vec3){0, 0, -1}));
    trf_pick_filter *filter = &search->filter;
    filter->camera = camera;
    filter->layers &= trf_node_get_layers(search->ctx, camera);
    filter->min_distance = trf_max(filter->min_distance, lens->desc.near_plane / cosine);
    float depth = lens->desc.far_plane - trf_min(0, lens->desc.near_plane);
    filter->max_distance = trf_min(filter->max_distance, depth / cosine);
    float reach = filter->pixel_threshold * 2 / (fabsf(lens->projection.m[5]) * height);
    if (lens->desc.projection == TRF_PROJECTION_PERSPECTIVE) {
        search->spread = reach * cosine;
    } else {
        filter->threshold += reach;
    }
}

trf_result trf_picker_pick_pixel(trf_context *ctx, trf_picker picker, trf_node camera,
                                 trf_vec2 pixel, trf_vec2 size, const trf_pick_filter *filter,
                                 trf_pick_hit *out_hit)
{
    trf_pick_search search;
    TRF_TRY(start_pick(ctx, picker, filter, &search, out_hit));
    const trf_camera_data *lens = trf_camera_find(ctx, camera);
    if (!lens) {
        return trf_fail_handle(ctx, "camera");
    }
    if (!(size.x > 0 && size.y > 0)) {
        return trf_fail_argument(ctx, "picker: the viewport is %g by %g pixels", size.x, size.y);
    }
    trf_ray ray = trf_camera_get_pixel_ray(ctx, camera, pixel, size);
    // An orthographic camera may show what is behind it.
    ray.origin = trf_ray_at(ray, trf_min(0, lens->desc.near_plane));
    look_through(&search, camera, ray, size.y);
    return finish_pick(ctx, picker, search, ray, out_hit);
}

bool trf_picker_cast_ray(const trf_context *ctx, trf_picker picker, trf_ray ray,
                         const trf_pick_filter *filter, trf_pick_hit *out_hit)
{
    if (out_hit) {
        *out_hit = miss;
    }
    trf_pick_search search;
    return start_search(ctx, picker, filter, &search) == TRF_OK &&
           trf_pick_search_run(&search, ray, 1, out_hit);
}

bool trf_picker_cast_ray_any(const trf_context *ctx, trf_picker picker, trf_ray ray,
                             const trf_pick_filter *filter)
{
    return trf_picker_cast_ray(ctx, picker, ray, filter, NULL);
}

uint32_t trf_picker_cast_ray_all(const trf_context *ctx, trf_picker picker, trf_ray ray,
                                 const trf_pick_filter *filter, uint32_t capacity,
                                 trf_pick_hit *out_hits)
{
    trf_pick_search search;
    return out_hits && start_search(ctx, picker, filter, &search) == TRF_OK
               ? trf_pick_search_run(&search, ray, capacity, out_hits)
               : 0;
}

typedef struct volley {
    trf_pick_search search;
    const trf_ray *rays;
    trf_pick_hit *hits;
    uint32_t count;
} volley;

static void run_volley_task(void *job, uint32_t index)
{
    const volley *self = job;
    uint32_t first = index * TRF_MAX_PICK_BATCH;
    uint32_t count = TRF_MIN(self->count - first, TRF_MAX_PICK_BATCH);
    for (uint32_t i = first; i < first + count; i++) {
        self->hits[i] = miss;
    }
    trf_pick_search_run_batch(&self->search, self->rays + first, count, self->hits + first);
}

trf_result trf_picker_cast_rays(const trf_context *ctx, trf_picker picker, uint32_t count,
                                const trf_ray *rays, const trf_pick_filter *filter,
                                trf_pick_hit *out_hits)
{
    volley job = {.rays = rays, .hits = out_hits, .count = count};
    TRF_TRY(start_search(ctx, picker, filter, &job.search));
    if (count && !(rays && out_hits)) {
        return TRF_ERROR_INVALID_ARGUMENT;
    }
    uint32_t tasks = count / TRF_MAX_PICK_BATCH + (count % TRF_MAX_PICK_BATCH != 0);
    trf_run_tasks(&ctx->scheduler, run_volley_task, &job, tasks);
    return TRF_OK;
}

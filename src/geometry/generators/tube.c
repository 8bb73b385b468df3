/* Creating and updating a tube. */
#include "geometry/generators/tube.h"

#include <string.h>

/*
 * What a tube's recipe keeps, so that an update needs no memory of its own. The arrays follow it.
 * There are two sets of frames: an update fills the spare one, and so can fail without harm.
 */
typedef struct tube_store {
    double thickness;
    uint32_t ring_count, column_count, cap_point_count;
    uint32_t current_frames;
    float extent;
    bool mitred;
} tube_store;

static size_t size_of_store(const tube_store *store)
{
    size_t ring_size = 2 * sizeof(trf_curve_frame) + sizeof(float) +
                       (store->mitred ? sizeof(trf_vec3) + sizeof(uint32_t) : 0);
    return sizeof *store + store->ring_count * ring_size +
           ((size_t)store->column_count + store->cap_point_count) * sizeof(trf_tube_column);
}

static trf_curve_frame *frames_of(tube_store *store, uint32_t set)
{
    return (trf_curve_frame *)(store + 1) + (size_t)set * store->ring_count;
}

static trf_tube_plan plan_of(const trf_context *ctx, const trf_recipe *recipe, uint32_t frame_set)
{
    tube_store *store = trf_blob_data(recipe->extra);
    trf_tube_plan plan = {
        .desc = recipe->desc,
        .section = {.columns = (trf_tube_column *)frames_of(store, 2),
                    .column_count = store->column_count,
                    .cap_point_count = store->cap_point_count,
                    .extent = store->extent},
        .rings = {.count = store->ring_count, .frames = frames_of(store, frame_set)},
        .thickness = store->thickness,
    };
    plan.path = trf_curve_find(ctx, plan.desc->path);
    plan.section.cap_points = plan.section.columns + store->column_count;
    plan.rings.u = (float *)(plan.section.cap_points + store->cap_point_count);
    if (store->mitred) {
        plan.rings.shears = (trf_vec3 *)(plan.rings.u + store->ring_count);
        plan.rings.twins = (uint32_t *)(plan.rings.shears + store->ring_count);
    }
    return plan;
}

static trf_result check_path(trf_context *ctx, trf_curve curve)
{
    const trf_curve_data *path = trf_curve_require(ctx, curve);
    if (!path) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    return trf_curve_length(path) > 0 ? TRF_OK
                                      : trf_fail_argument(ctx, "tube: the path has no length");
}

static trf_result place_rings(trf_context *ctx, const trf_tube_plan *plan)
{
    return trf_tube_place_rings(plan)
               ? TRF_OK
               : trf_fail_argument(ctx,
                                   "tube: the path's function gave a point that is not finite");
}

/* `without` if there are no values. */
static double largest_of(const float *values, uint32_t count, double without)
{
    double largest = count ? 0 : without;
    for (uint32_t i = 0; i < count; i++) {
        largest = wide_max(largest, fabsf(values[i]));
    }
    return largest;
}

static double largest_radius(const trf_tube_desc *tube)
{
    return fabsf(tube->radius) * largest_of(tube->scales, tube->scale_count, 1);
}

static void check_desc(trf_generator *gen, const trf_tube_desc *tube)
{
    TRF_CHECK_FINITE(gen, tube, radius);
    TRF_CHECK_FINITE(gen, tube, crease_angle);
    TRF_CHECK_SEGMENTS(gen, tube, tubular_segments, 1);
    TRF_CHECK_SEGMENTS(gen, tube, radial_segments, 2);
    trf_generator_check_points(gen, "section", tube->section, tube->section_count, 2,
                               tube->section_count ? 2 : 0);
    trf_generator_check_points(gen, "scales", tube->scales, tube->scale_count, 1, 0);
    trf_generator_check_points(gen, "rolls", tube->rolls, tube->roll_count, 1, 0);
    if ((unsigned)tube->corners > TRF_TUBE_CORNERS_MITRED) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "there are no corners of kind %d",
                           (int)tube->corners);
    }
    if (!trf_generator_ok(gen)) {
        return;
    }
    // With these bounded, as a curve is, no update can overflow.
    double section = largest_of((const float *)tube->section, 2 * tube->section_count, 1);
    if (wide_max(largest_radius(tube), section) > TRF_MAX_CURVE_EXTENT) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT,
                           "the radius or the section is not within %g of zero",
                           TRF_MAX_CURVE_EXTENT);
    }
    uint64_t sides = tube->section_count ? tube->section_count : tube->radial_segments;
    trf_generator_check_size(gen, (tube->tubular_segments + 1) * (sides + 1));
}

static void copy_shifted(const uint32_t *restrict indices, size_t count, uint32_t shift,
                         uint32_t *restrict out)
{
    // At -O2, compilers vectorise a loop of fixed length but not one with a remainder.
    size_t at = 0;
    for (; at + 4 <= count; at += 4) {
        for (size_t i = 0; i < 4; i++) {
            out[at + i] = indices[at + i] + shift;
        }
    }
    for (; at < count; at++) {
        out[at] = indices[at] + shift;
    }
}

/* Each row of the wall is the first one moved on. */
static void add_wall_indices(trf_generator *gen, const trf_tube_section *section, uint32_t rings)
{
    uint32_t stride = section->column_count;
    for (uint32_t i = 0; i < stride; i++) {
        if (section->columns[i].opens_face) {
            trf_generator_add_triangle(gen, i, i + stride, i + 1);
            trf_generator_add_triangle(gen, i + stride, i + stride + 1, i + 1);
        }
    }
    size_t row_size = 6 * (size_t)section->face_count;
    for (uint32_t row = 1; row + 1 < rings; row++, gen->next_index += row_size) {
        copy_shifted(gen->indices, row_size, row * stride, gen->next_index);
    }
}

static void add_cap_indices(trf_generator *gen, const trf_tube_section *section, uint32_t rings)
{
    trf_generator_end_group(gen, 0);
    for (uint32_t is_end = 0; is_end < 2; is_end++) {
        uint32_t first = rings * section->column_count + is_end * section->cap_point_count;
        for (uint32_t i = 0; i < section->cap_index_count; i += 3) {
            const uint32_t *corners = &section->cap_indices[i];
            trf_generator_add_triangle(gen, first + corners[0], first + corners[2 - is_end],
                                       first + corners[1 + is_end]);
        }
        trf_generator_end_group(gen, 1 + is_end);
    }
}

static bool allocate(trf_generator *gen, const trf_tube_desc *tube, const trf_curve_data *path,
                     const trf_tube_section *section)
{
    tube_store store = {
        .thickness = largest_radius(tube) * section->extent,
        .ring_count = trf_tube_count_rings(tube, path),
        .column_count = section->column_count,
        .cap_point_count = section->cap_point_count,
        .extent = section->extent,
        .mitred = trf_tube_is_mitred(tube, path),
    };
    uint64_t vertices = (uint64_t)store.ring_count * store.column_count + 2 * store.cap_point_count;
    uint64_t wall_indices = trf_grid_index_count(store.ring_count - 1, section->face_count);
    if (!trf_generator_allocate(gen, vertices, wall_indices + 2 * section->cap_index_count)) {
        return false;
    }
    trf_generator_keep_handle(gen, &tube->path);
    trf_generator_keep_array(gen, &tube->section, tube->section_count, sizeof *tube->section);
    trf_generator_keep_array(gen, &tube->scales, tube->scale_count, sizeof *tube->scales);
    trf_generator_keep_array(gen, &tube->rolls, tube->roll_count, sizeof *tube->rolls);
    gen->recipe->extra = trf_blob_create(&gen->ctx->allocator, NULL, size_of_store(&store), 1);
    if (gen->recipe->extra) {
        memcpy(gen->recipe->extra->bytes, &store, sizeof store);
    }
    return trf_generator_check_memory(gen, gen->recipe->extra != NULL);
}

static void build(trf_generator *gen, const trf_tube_desc *tube, const trf_curve_data *path)
{
    trf_tube_section section = trf_tube_make_section(gen, tube);
    if (!trf_generator_ok(gen) || !allocate(gen, tube, path, &section)) {
        return;
    }
    trf_tube_plan plan = plan_of(gen->ctx, gen->recipe, 0);
    memcpy(plan.section.columns, section.columns, section.column_count * sizeof *section.columns);
    gen->result = place_rings(gen->ctx, &plan);
    if (!trf_generator_ok(gen)) {
        return;
    }
    add_wall_indices(gen, &section, plan.rings.count);
    if (section.cap_points) {
        memcpy(plan.section.cap_points, section.cap_points,
               section.cap_point_count * sizeof *section.cap_points);
        add_cap_indices(gen, &section, plan.rings.count);
    }
    trf_tube_write_vertices(&plan, gen->positions, gen->normals);
    trf_tube_write_uvs(&plan, gen->uvs);
    // They are finite by check_desc(), which spares the generator a second pass over them.
    gen->positions = NULL;
    gen->uvs = NULL;
}

void trf_tube_desc_init(trf_tube_desc *desc, uint32_t struct_size)
{
    static const trf_tube_desc defaults = {
        .tubular_segments = 64,
        .radius = 1,
        .radial_segments = 8,
        .crease_angle = 0.6f,
    };
    trf_desc_init(desc, struct_size, &defaults, sizeof defaults);
}

trf_result trf_geometry_create_tube(trf_context *ctx, const trf_tube_desc *desc,
                                    trf_geometry *out_geometry)
{
    trf_tube_desc tube = trf_tube_desc_default();
    trf_generator gen = trf_generator_begin(ctx, TRF_GEOMETRY_TUBE, desc, sizeof tube, &tube);
    check_desc(&gen, &tube);
    trf_curve default_path = {0};
    if (trf_generator_ok(&gen) && !tube.path.id) {
        gen.result = trf_curve_create_quadratic_bezier(
            ctx, (trf_vec3){-1, -1, 0}, (trf_vec3){-1, 1, 0}, (trf_vec3){1, 1, 0}, &default_path);
        tube.path = default_path;
    }
    if (trf_generator_ok(&gen)) {
        gen.result = check_path(ctx, tube.path);
    }
    if (trf_generator_ok(&gen)) {
        build(&gen, &tube, trf_curve_find(ctx, tube.path));
    }
    trf_curve_release(ctx, default_path);
    return trf_generator_finish(&gen, out_geometry);
}

/* Gives the geometry a recipe and a store that no clone shares. NULL when out of memory. */
static trf_recipe *own_recipe(trf_context *ctx, trf_geometry_data *data)
{
    const trf_resource_type *type = data->recipe->type;
    uint64_t copy;
    if (data->recipe->holds > 1) {
        if (trf_resource_clone(ctx, type, data->recipe->id, &copy) != TRF_OK) {
            return NULL;
        }
        trf_recipe_attach(ctx, trf_resource_hold(trf_resource_find(ctx, type, copy)), data);
        trf_resource_release(ctx, type, copy);
    }
    trf_recipe *recipe = (trf_recipe *)data->recipe;
    return trf_blob_unshare(&ctx->allocator, &recipe->extra) ? recipe : NULL;
}

static trf_result rewrite(trf_context *ctx, trf_geometry geometry, const trf_tube_plan *plan)
{
    uint32_t count = trf_geometry_get_vertex_count(ctx, geometry);
    float *positions, *normals, *uvs;
    TRF_TRY(
        trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_POSITION, 0, count, &positions));
    TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_NORMAL, 0, count, &normals));
    // Only mitred rings move along the path.
    if (plan->rings.shears) {
        TRF_TRY(trf_geometry_edit_attribute(ctx, geometry, TRF_ATTRIBUTE_UV, 0, count, &uvs));
        trf_tube_write_uvs(plan, (trf_vec2 *)uvs);
    }
    trf_tube_write_vertices(plan, (trf_vec3 *)positions, (trf_vec3 *)normals);
    return TRF_OK;
}

trf_result trf_geometry_update_tube(trf_context *ctx, trf_geometry geometry)
{
    trf_geometry_data *data = trf_geometry_require(ctx, geometry);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_recipe_of(data, TRF_GEOMETRY_TUBE)) {
        return trf_fail(ctx, TRF_ERROR_NOT_FOUND,
                        "tube: the geometry is not a tube, or has been edited since it was made");
    }
    trf_recipe *recipe = own_recipe(ctx, data);
    if (!recipe) {
        return trf_fail_memory(ctx);
    }
    tube_store *store = trf_blob_data(recipe->extra);
    trf_tube_plan plan = plan_of(ctx, recipe, !store->current_frames);
    TRF_TRY(check_path(ctx, plan.desc->path));
    TRF_TRY(place_rings(ctx, &plan));

    // Editing the vertices makes the geometry let go of its recipe.
    trf_resource_hold(recipe);
    trf_result result = rewrite(ctx, geometry, &plan);
    trf_recipe_attach(ctx, recipe, data);
    if (result == TRF_OK) {
        store->current_frames = !store->current_frames;
        recipe->resource.version++;
    }
    return result;
}

const trf_curve_frame *trf_geometry_get_tube_frames(const trf_context *ctx, trf_geometry geometry,
                                                    uint32_t *out_count)
{
    const trf_geometry_data *data = trf_geometry_find(ctx, geometry);
    const trf_recipe *recipe = data ? trf_recipe_of(data, TRF_GEOMETRY_TUBE) : NULL;
    tube_store *store = recipe ? trf_blob_data(recipe->extra) : NULL;
    if (out_count) {
        *out_count = store ? store->ring_count : 0;
    }
    return store ? frames_of(store, store->current_frames) : NULL;
}

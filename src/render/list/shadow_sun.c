/*
 * A directional light's shadow. Without a box it covers just where something that casts, something
 * that receives and the view all overlap, in as many cascades as that gains from.
 */
#include "render/list/shadows.h"

/* Each cascade ends this many times as deep as the one before. */
#define CASCADE_RATIO 4

/* A cascade is not worth its pass unless its side is below this share of the next one's. */
#define WORTHWHILE_SHARE 0.6F

/* Sides come in this many steps to the octave, so that texels seldom change as the view moves. */
#define STEPS_PER_OCTAVE 4

typedef struct fitting {
    const trf_view *view;
    const trf_shadow_light *light;
    trf_box3 shadowed; /* in the light's space; only x and y count */
    trf_shadow_plan *plan;
} fitting;

/* The point at a depth on the edge of the view through a corner of the picture. */
static trf_vec3 view_corner(const trf_camera_data *camera, int corner, float depth)
{
    trf_vec3 on_screen = {corner & 1 ? 1.0F : -1.0F, corner & 2 ? 1.0F : -1.0F, -1};
    trf_vec3 point = trf_mat4_transform_point(camera->inverse_projection, on_screen);
    return camera->desc.projection == TRF_PROJECTION_PERSPECTIVE
               ? trf_vec3_scale(point, depth / -point.z)
               : trf_vec3_make(point.x, point.y, -depth);
}

/* What a slice of the view needs covered. */
static trf_box3 slice_area(const fitting *work, float from, float to)
{
    trf_box3 area = trf_box3_empty();
    for (int corner = 0; corner < 8; corner++) {
        trf_vec3 point = view_corner(work->view->camera, corner, corner & 4 ? to : from);
        area = trf_box3_expand(area, trf_affine_transform_point(&work->light->to_light, point));
    }
    area.min.z = area.max.z = 0;
    return trf_box3_intersection(area, work->shadowed);
}

static float side_of(trf_box3 area)
{
    trf_vec3 size = trf_box3_size(area);
    return trf_max(size.x, size.y);
}

static void add_tile(trf_shadow_plan *plan, trf_vec2 low, trf_vec2 high, trf_vec2 range)
{
    trf_mat4 lens = trf_mat4_orthographic(low.x, high.x, low.y, high.y, range.x, range.y);
    plan->projections[plan->tile_count] =
        trf_mat4_multiply(lens, trf_affine_to_mat4(&plan->packed.to_light));
    plan->packed.depth = trf_vec2_make(lens.m[10] / 2, (lens.m[14] + 1) / 2);
    plan->packed.cascades[plan->tile_count++] =
        (trf_cascade){{lens.m[0] / 2, lens.m[5] / 2}, {(lens.m[12] + 1) / 2, (lens.m[13] + 1) / 2}};
}

/* Texels stay put in the world, since the light's space does, so edges do not crawl. */
static void add_cascade(const fitting *work, trf_box3 area, trf_vec2 range)
{
    trf_shadow_plan *plan = work->plan;
    float usable = (float)plan->size - 2 * (plan->packed.radius + 3);
    float texel = trf_max(side_of(area), 1e-6F) / usable;
    texel = exp2f(ceilf(log2f(texel) * STEPS_PER_OCTAVE) / STEPS_PER_OCTAVE);
    trf_vec3 middle = trf_box3_center(area);
    trf_vec2 snapped = {roundf(middle.x / texel) * texel, roundf(middle.y / texel) * texel};
    trf_vec2 half = {texel * (float)plan->size / 2, texel * (float)plan->size / 2};
    add_tile(plan, trf_vec2_sub(snapped, half), trf_vec2_add(snapped, half), range);
}

static void add_cascades(const fitting *work, float from, float to, trf_vec2 range)
{
    // From the far end: each may give its near part to one that is finer.
    float ends[TRF_CASCADES] = {to};
    int count = 1;
    bool perspective = work->view->camera->desc.projection == TRF_PROJECTION_PERSPECTIVE;
    for (float end = to / CASCADE_RATIO; perspective && end > from && count < TRF_CASCADES;
         end /= CASCADE_RATIO) {
        trf_box3 nearer = slice_area(work, from, end);
        if (trf_box3_is_empty(nearer)) {
            break;
        }
        if (side_of(nearer) < WORTHWHILE_SHARE * side_of(slice_area(work, from, ends[count - 1]))) {
            ends[count++] = end;
        }
    }
    float *splits[TRF_CASCADES] = {&from, &work->plan->packed.splits.x,
                                   &work->plan->packed.splits.y};
    for (int i = count - 1; i >= 0; i--) {
        float start = i == count - 1 ? from : ends[i + 1];
        trf_box3 area = slice_area(work, start, ends[i]);
        if (!trf_box3_is_empty(area)) {
            *splits[work->plan->tile_count] = start;
            add_cascade(work, area, range);
        }
    }
}

void trf_shadow_plan_sun(const trf_view *view, const trf_shadow_light *light,
                         const trf_shadow_bounds *seen, const trf_shadow_bounds *lit,
                         trf_shadow_plan *plan)
{
    const trf_light_desc *desc = light->desc;
    if (trf_box3_is_empty(lit->casters) || trf_box3_is_empty(lit->receivers)) {
        return;
    }
    // Hooks may move vertices out of their boxes, so those get some room.
    trf_box3 casters =
        trf_box3_inflate(lit->casters, 0.02F * trf_vec3_length(trf_box3_size(lit->casters)));
    trf_vec2 range = desc->shadow_far != 0 ? trf_vec2_make(desc->shadow_near, desc->shadow_far)
                                           : trf_vec2_make(-casters.max.z, -casters.min.z);
    if (!(range.y > range.x && isfinite(range.y - range.x))) {
        return;
    }
    if (trf_light_has_shadow_box(desc)) {
        if (desc->shadow_box_min.x != desc->shadow_box_max.x &&
            desc->shadow_box_min.y != desc->shadow_box_max.y) {
            add_tile(plan, trf_vec2_min(desc->shadow_box_min, desc->shadow_box_max),
                     trf_vec2_max(desc->shadow_box_min, desc->shadow_box_max), range);
        }
        return;
    }
    trf_box3 receivers = lit->receivers;
    casters.min.z = casters.max.z = receivers.min.z = receivers.max.z = 0;
    const fitting work = {view, light, trf_box3_intersection(casters, receivers), plan};
    const trf_camera_desc *lens = &view->camera->desc;
    float from = trf_max(lens->near_plane, -seen->receivers.max.z);
    float to = trf_min(lens->far_plane, -seen->receivers.min.z);
    if (desc->shadow_distance > 0) {
        plan->packed.reach = desc->shadow_distance;
        to = trf_min(to, desc->shadow_distance);
    }
    if (to >= from && isfinite(to)) {
        add_cascades(&work, from, to, range);
    }
}

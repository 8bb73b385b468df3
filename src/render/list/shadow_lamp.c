/* The shadows of spot and point lights. */
#include "render/list/shadows.h"

/* Far / near, where the light gives no near plane. Floats then still part a ten-thousandth. */
#define DEPTH_RATIO 2000

/* A cone wider than this from its axis would leave its middle too few texels. */
#define WIDEST_ANGLE 1.4F

/* From a point light's space to that of each face. shadow.glsl chooses among them. */
static const trf_affine faces[TRF_MAX_SHADOW_TILES] = {
    {{{0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}}},  {{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}}},
    {{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, -1, 0}}}, {{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}}},
    {{{-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}}},  {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
};

static float farthest_corner(trf_box3 box, trf_vec3 from)
{
    trf_vec3 below = trf_vec3_sub(from, box.min);
    trf_vec3 above = trf_vec3_sub(box.max, from);
    return trf_vec3_length(trf_vec3_max(below, above));
}

void trf_shadow_plan_lamp(const trf_shadow_light *light, const trf_shadow_bounds *seen,
                          trf_shadow_plan *plan)
{
    const trf_light_desc *desc = light->desc;
    if (trf_box3_is_empty(seen->casters)) {
        return;
    }
    float far_plane = 1.05F * farthest_corner(seen->casters, light->place);
    far_plane = desc->distance > 0 ? trf_min(far_plane, desc->distance) : far_plane;
    far_plane = desc->shadow_far > 0 ? trf_min(far_plane, desc->shadow_far) : far_plane;
    float near_plane =
        trf_max(desc->shadow_far > 0 ? desc->shadow_near : 0, far_plane / DEPTH_RATIO);
    if (!(far_plane > near_plane && isfinite(far_plane))) {
        return;
    }
    // A margin keeps the filter within the tile, and so the faces of a point light seamless.
    bool point = desc->kind == TRF_LIGHT_POINT;
    float margin = (plan->packed.radius + 1) / (float)plan->size;
    float slope = (point ? 1 : (float)trf_tan(trf_clamp(desc->angle, 1e-3F, WIDEST_ANGLE))) /
                  (1 - 2 * margin);
    trf_mat4 lens = trf_mat4_perspective(2 * (float)trf_atan2(slope, 1), 1, near_plane, far_plane);

    plan->tile_count = point ? TRF_MAX_SHADOW_TILES : 1;
    for (uint32_t i = 0; i < plan->tile_count; i++) {
        trf_affine to_face = light->to_light;
        if (point) {
            trf_affine_multiply(&faces[i], &light->to_light, &to_face);
        }
        plan->projections[i] = trf_mat4_multiply(lens, trf_affine_to_mat4(&to_face));
    }
    plan->packed.faces = point;
    plan->packed.depth = trf_vec2_make(-lens.m[14] / 2, (1 - lens.m[10]) / 2);
    plan->packed.cascades[0] = (trf_cascade){{lens.m[0] / 2, lens.m[5] / 2}, {0.5F, 0.5F}};
}

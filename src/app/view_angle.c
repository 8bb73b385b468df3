/* Choosing the side from which to look at a subject. */
#include "app/view_angle.h"

#include "scene/surface.h"

/* Degrees: the three-quarter view, and where it moves to for a subject that is long or flat. */
#define AZIMUTH         32.0F
#define FRONTAL_AZIMUTH 14.0F
#define LONG_AZIMUTH    58.0F
#define SIDE_AZIMUTH    70.0F
#define ELEVATION       18.0F
#define WALL_ELEVATION  10.0F
#define FLOOR_ELEVATION 45.0F

/* A subject starts to count as flat where its thickness is this share of its lesser width. */
#define WALL_RATIO  0.35F
#define FLOOR_RATIO 0.7F

/* It starts to count as long, as a horse or a car is, where its width is this share of its depth.
 */
#define LONG_RATIO 0.7F

/* With this share of its area facing away, a subject is an open sheet that shows from behind. */
#define SHEET_SHARE 0.6

typedef struct surveying {
    const trf_context *ctx;
    trf_survey *survey;
} surveying;

/* 1 if the mesh shows its fronts, -1 if its backs, 0 if both. */
static double shown_side(const trf_context *ctx, trf_node mesh)
{
    trf_material_desc desc = trf_material_desc_default(TRF_MATERIAL_BASIC);
    trf_material_get_desc(ctx, trf_mesh_get_material(ctx, mesh, 0), &desc);
    return desc.side == TRF_SIDE_FRONT ? 1 : desc.side == TRF_SIDE_BACK ? -1 : 0;
}

static void add_areas(trf_survey *survey, const trf_surface *surface, double side)
{
    for (uint64_t i = 0; i < surface->index_count; i += 3) {
        trf_vec3 a = surface->positions[surface->indices[i]];
        trf_vec3 b = surface->positions[surface->indices[i + 1]];
        trf_vec3 c = surface->positions[surface->indices[i + 2]];
        trf_vec3 normal = trf_vec3_cross(trf_vec3_sub(b, a), trf_vec3_sub(c, a));
        float area = trf_vec3_length(normal);
        if (isfinite(area)) {
            survey->area += area;
            survey->facing[0] += side * normal.x;
            survey->facing[1] += side * normal.y;
            survey->facing[2] += side * normal.z;
        }
    }
}

static trf_result add_surface(const trf_surface *surface, void *user)
{
    const surveying *work = user;
    trf_box3 bounds = work->survey->bounds;
    for (uint64_t i = 0; i < surface->index_count; i++) {
        trf_vec3 position = surface->positions[surface->indices[i]];
        if (trf_vec3_is_finite(position)) {
            bounds = trf_box3_expand(bounds, position);
        }
    }
    work->survey->bounds = bounds;
    if (surface->corners == 3) {
        add_areas(work->survey, surface, shown_side(work->ctx, surface->mesh));
    }
    return TRF_OK;
}

trf_result trf_survey_add(trf_context *ctx, trf_survey *survey, trf_node subject)
{
    return trf_node_visit_positions(ctx, subject, add_surface, &(surveying){ctx, survey});
}

/* From 0 at the limit to 1 for no thickness. */
static float thinness(float thickness, float limit)
{
    return thickness < limit ? 1 - thickness / limit : 0;
}

trf_quat trf_survey_choose_view(const trf_survey *survey, const float *given_azimuth,
                                const float *given_elevation)
{
    trf_vec3 size = trf_box3_size(survey->bounds);
    trf_vec3 flat = {thinness(size.x, WALL_RATIO * trf_min(size.y, size.z)),
                     thinness(size.y, FLOOR_RATIO * trf_min(size.x, size.z)),
                     thinness(size.z, WALL_RATIO * trf_min(size.x, size.y))};
    float azimuth = trf_lerp(AZIMUTH, LONG_AZIMUTH, thinness(size.x, LONG_RATIO * size.z));
    azimuth = trf_lerp(trf_lerp(azimuth, SIDE_AZIMUTH, flat.x), FRONTAL_AZIMUTH, flat.z);
    float elevation = trf_lerp(ELEVATION, WALL_ELEVATION, trf_max(flat.x, flat.z));
    elevation = trf_lerp(elevation, FLOOR_ELEVATION, flat.y);

    double away = -SHEET_SHARE * survey->area;
    azimuth = survey->facing[0] < away ? -azimuth : azimuth;
    elevation = survey->facing[1] < away ? -elevation : elevation;
    azimuth = survey->facing[2] < away ? 180 - azimuth : azimuth;
    azimuth = given_azimuth ? *given_azimuth : trf_radians(azimuth);
    elevation = given_elevation ? *given_elevation : trf_radians(elevation);
    return trf_quat_multiply(trf_quat_from_axis_angle(trf_vec3_make(0, 1, 0), azimuth),
                             trf_quat_from_axis_angle(trf_vec3_make(1, 0, 0), -elevation));
}

#include "demo_shade.h"

/* The least distance between balls, in radii. So close, each hides some of what the next does. */
#define SPACING       0.6F
#define OVERLAP_SHARE 0.55F

/* Half the width of a shadow's soft edge, for each metre from what casts it. */
#define PENUMBRA 0.13F

void add_occluder(occluders *all, trf_sphere ball)
{
    for (uint32_t i = 0; i < all->count; i++) {
        if (trf_vec3_distance(all->balls[i].center, ball.center) < SPACING * ball.radius) {
            return;
        }
    }
    if (all->count < MAX_OCCLUDERS) {
        all->balls[all->count++] = ball;
    }
}

float sky_visibility(const occluders *all, trf_vec3 point, trf_vec3 normal)
{
    float visible = 1;
    for (const trf_sphere *ball = all->balls; ball < all->balls + all->count; ball++) {
        trf_vec3 offset = trf_vec3_sub(ball->center, point);
        float distance = trf_max(trf_vec3_length(offset), ball->radius);
        float sine = ball->radius / distance;
        float facing = trf_max(trf_vec3_dot(offset, normal) / distance, 0);
        visible *= 1 - OVERLAP_SHARE * facing * sine * sine;
    }
    return visible;
}

float lamp_visibility(const occluders *all, trf_vec3 point, trf_vec3 lamp)
{
    trf_vec3 toward = trf_vec3_normalize(trf_vec3_sub(lamp, point));
    float visible = 1;
    for (const trf_sphere *ball = all->balls; ball < all->balls + all->count; ball++) {
        trf_vec3 offset = trf_vec3_sub(ball->center, point);
        float along = trf_vec3_dot(offset, toward);
        if (along > 0) {
            float miss = trf_vec3_length(trf_vec3_add_scaled(offset, toward, -along));
            float blur = PENUMBRA * along;
            visible =
                trf_min(visible, trf_smoothstep(miss, ball->radius - blur, ball->radius + blur));
        }
    }
    return visible;
}

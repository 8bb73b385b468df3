/* How input becomes velocity. */
#include "control/character/character.h"

#define CLASSIC_FORWARD   5.0
#define CLASSIC_TOP_SPEED 14.142135623730951         /* the root of 200 */
#define CLASSIC_LOG_DECAY (60 * -0.2876820724517809) /* a second: 0.75 in each sixtieth */

/* Below this the classic decay ends, in metres a second. */
#define CRAWL 1e-4

wide3 trf_character_wish(const trf_character_desc *desc, trf_character_input input)
{
    double forward = wide_clamp(input.forward, -1, 1), right = wide_clamp(input.right, -1, 1);
    double sine, cosine, scale = 1;
    trf_sin_cos(input.yaw, &sine, &cosine);
    if (desc->preset == TRF_CHARACTER_CLASSIC) {
        forward *= forward > 0 ? CLASSIC_FORWARD : 1;
    } else {
        scale = 1 / wide_max(1, sqrt(forward * forward + right * right));
    }
    return wide_scale((wide3){forward * sine - right * cosine, 0, forward * cosine + right * sine},
                      scale);
}

/* By its series, since exp() differs from one C library to the next. */
double trf_classic_decay(double seconds)
{
    double sum = 1;
    for (int term = 24; term > 0; term--) {
        sum = 1 + sum * CLASSIC_LOG_DECAY * seconds / term;
    }
    return sum;
}

static wide3 no_longer_than(wide3 v, double most)
{
    double length = wide_length(v);
    return length > most ? wide_scale(v, most / length) : v;
}

static wide3 classic_change(const trf_character_data *self, wide3 velocity, wide3 wish)
{
    if (wide_square(wish) == 0 && trf_is_standing(&self->course.now)) {
        return wide_scale(velocity, wide_length(velocity) < CRAWL ? -1 : self->classic_decay - 1);
    }
    wide3 faster = wide_add_scaled(velocity, wish, 1.0 / self->desc.steps_per_second);
    double top = wide_max(CLASSIC_TOP_SPEED, wide_length(velocity));
    return wide_sub(no_longer_than(faster, top), velocity);
}

static wide3 default_change(const trf_character_data *self, wide3 velocity, wide3 wish)
{
    const trf_character_desc *desc = &self->desc;
    bool idle = wide_square(wish) == 0;
    double grip = trf_is_standing(&self->course.now) ? 1 : idle ? 0 : desc->air_control;
    double steps = (double)(idle ? desc->stop_time : desc->start_time) * desc->steps_per_second;
    // What a blow has added fades as briskly, even from one that cannot walk at all.
    double pace = wide_max(wide_max(desc->speed, wide_length(velocity)), CRAWL);
    wide3 lacking = wide_sub(wide_scale(wish, desc->speed), velocity);
    return no_longer_than(lacking, grip * pace / wide_max(steps, 0.5));
}

wide3 trf_character_steer(const trf_character_data *self, wide3 wish)
{
    const trf_motion *now = &self->course.now;
    wide3 velocity = trf_level_part(now->velocity);
    wide3 change = self->desc.preset == TRF_CHARACTER_CLASSIC
                       ? classic_change(self, velocity, wish)
                       : default_change(self, velocity, wish);
    if (now->bank_left > 0) { // pushing against a steep slope must not brake the slide down it
        change = wide_add_scaled(change, now->bank, wide_max(0, -wide_dot(change, now->bank)));
    }
    return wide_add_scaled(velocity, change, 1);
}

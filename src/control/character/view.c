/* What a character shows of itself, at the moment between two steps that its updates add up to. */
#include "control/character/character.h"

#include "query/world_hit.h"

#define WALK_SPEED 0.1
#define RUN_SPEED  3

/* Contacts whose normals have a greater dot product are from one direction. */
#define SAME_DIRECTION 0.995f

static bool is_at_a_step(const trf_character_data *self)
{
    return self->course.lead <= TRF_SAME_TIME;
}

static wide3 between_steps(const trf_character_data *self, wide3 before, wide3 now)
{
    double back = is_at_a_step(self) ? 0 : self->course.lead * self->desc.steps_per_second;
    return wide_add_scaled(now, wide_sub(before, now), wide_min(back, 1));
}

wide3 trf_character_feet(const trf_character_data *self)
{
    return between_steps(self, self->course.before.feet, self->course.now.feet);
}

static bool is_grounded(const trf_character_data *self)
{
    return trf_is_standing(&self->course.now) &&
           (is_at_a_step(self) || trf_is_standing(&self->course.before));
}

static wide3 shown_velocity(const trf_motion *motion)
{
    return wide_add_scaled(motion->velocity, motion->drift, !trf_is_standing(motion));
}

static wide3 velocity_of(const trf_character_data *self)
{
    const trf_course *course = &self->course;
    bool about_to_land = trf_is_standing(&course->now) && !is_grounded(self);
    wide3 before = shown_velocity(&course->before);
    return about_to_land ? before : between_steps(self, before, shown_velocity(&course->now));
}

trf_vec3 trf_character_get_position(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? narrow(trf_character_feet(data)) : (trf_vec3){0, 0, 0};
}

trf_vec3 trf_character_get_velocity(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? narrow(velocity_of(data)) : (trf_vec3){0, 0, 0};
}

trf_capsule trf_character_get_capsule(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    if (!data) {
        return (trf_capsule){0};
    }
    wide3 feet = trf_character_feet(data);
    const trf_build *build = &data->build;
    return (trf_capsule){narrow(wide_add_scaled(feet, TRF_UP, build->radius)),
                         narrow(wide_add_scaled(feet, TRF_UP, build->height - build->radius)),
                         data->desc.radius};
}

bool trf_character_is_grounded(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data && is_grounded(data);
}

trf_body trf_character_get_ground(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data && is_grounded(data) ? data->course.now.footing.body : (trf_body){0};
}

float trf_character_get_turn(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? (float)data->course.turn : 0;
}

trf_body trf_character_get_body(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? data->visitor : (trf_body){0};
}

trf_gait trf_character_get_gait(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    if (!data) {
        return TRF_GAIT_IDLE;
    }
    wide3 velocity = velocity_of(data);
    if (!is_grounded(data)) {
        return velocity.y > 0 ? TRF_GAIT_JUMP : TRF_GAIT_FALL;
    }
    double pace = fabs(velocity.x) + fabs(velocity.z);
    return pace > RUN_SPEED ? TRF_GAIT_RUN : pace > WALK_SPEED ? TRF_GAIT_WALK : TRF_GAIT_IDLE;
}

uint32_t trf_character_get_events(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? data->course.events : 0;
}

typedef struct contact_list {
    double skin;
    uint32_t count;
    trf_world_hit items[TRF_MAX_CHARACTER_CONTACTS + 1]; /* the last is for one that drops out */
} contact_list;

static void add_contact(const trf_touch *touch, void *user)
{
    contact_list *list = user;
    trf_world_hit hit = trf_world_hit_of(touch->body, (trf_contact){.triangle = touch->triangle});
    hit.depth = (float)-(touch->gap + list->skin);
    hit.point = narrow(touch->point);
    hit.normal = narrow(touch->normal);
    hit.face_normal = narrow(touch->face_normal);
    uint32_t place = 0;
    while (place < list->count &&
           trf_vec3_dot(list->items[place].normal, hit.normal) < SAME_DIRECTION) {
        place++;
    }
    if (place < list->count && list->items[place].depth >= hit.depth) {
        return;
    }
    list->count += place == list->count && place < TRF_MAX_CHARACTER_CONTACTS;
    for (; place && list->items[place - 1].depth < hit.depth; place--) {
        list->items[place] = list->items[place - 1];
    }
    list->items[place] = hit;
}

uint32_t trf_character_get_contacts(const trf_context *ctx, trf_character character,
                                    uint32_t capacity, trf_world_hit *out_contacts)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    const trf_world_data *world = data ? trf_world_find(ctx, data->world) : NULL;
    if (!world || !out_contacts) {
        return 0;
    }
    const trf_probe probe = trf_probe_of(ctx, world, &data->desc, data->build);
    contact_list list = {.skin = data->build.skin};
    trf_probe_touches(&probe, data->course.now.feet, list.skin, add_contact, &list);
    uint32_t count = TRF_MIN(list.count, capacity);
    memcpy(out_contacts, list.items, count * sizeof *out_contacts);
    return count;
}

/* A character's life and its settings. */
#include "control/character/character.h"

/* The room that a capsule keeps, in metres; less for a small one. */
#define SKIN 0.001

static const trf_character_desc default_desc = {
    .struct_size = sizeof default_desc,
    .preset = TRF_CHARACTER_DEFAULT,
    .spawn = {0, 2, 0},
    .radius = 0.35f,
    .height = 1.7f,
    .step_height = 0.3f,
    .max_slope = TRF_PI / 4,
    .speed = 6,
    .start_time = 0.15f,
    .stop_time = 0.12f,
    .air_control = 0.4f,
    .gravity = 9.8f,
    .jump_speed = 5,
    .jump_buffer = 0.12f,
    .jump_grace = 0.1f,
    .respawn_height = -20,
    .layers = UINT32_MAX,
    .steps_per_second = 120,
};

void trf_character_desc_init(trf_character_desc *desc, uint32_t struct_size)
{
    trf_desc_init(desc, struct_size, &default_desc, sizeof default_desc);
}

trf_result trf_character_read_desc(trf_context *ctx, const trf_character_desc *desc,
                                   trf_character_desc *own)
{
    *own = default_desc;
    TRF_TRY(trf_read_desc(ctx, desc, sizeof *own, own));
    const struct {
        const char *name;
        float value, least, most;
    } ranges[] = {
        {"radius", own->radius, 0.01f, 100},
        {"height", own->height, 2 * own->radius, 1000},
        {"step height", own->step_height, 0, own->height},
        {"slope, in radians,", own->max_slope, 0, trf_radians(89)},
        {"speed", own->speed, 0, TRF_MAX_CHARACTER_SPEED},
        {"start time", own->start_time, 0, TRF_MAX_CHARACTER_SECONDS},
        {"stop time", own->stop_time, 0, TRF_MAX_CHARACTER_SECONDS},
        {"air control", own->air_control, 0, 1},
        {"gravity", own->gravity, 0, TRF_MAX_CHARACTER_SPEED},
        {"jump speed", own->jump_speed, 0, TRF_MAX_CHARACTER_SPEED},
        {"jump buffer", own->jump_buffer, 0, TRF_MAX_CHARACTER_SECONDS},
        {"jump grace", own->jump_grace, 0, TRF_MAX_CHARACTER_SECONDS},
        {"respawn height", own->respawn_height, -INFINITY, TRF_MAX_BVH_COORDINATE},
        {"steps per second", (float)own->steps_per_second, 10, 1000},
    };
    for (size_t i = 0; i < TRF_COUNT_OF(ranges); i++) {
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most)) {
            return trf_fail_argument(ctx, "a character's %s must be from %g to %g, not %g",
                                     ranges[i].name, ranges[i].least, ranges[i].most,
                                     ranges[i].value);
        }
    }
    if ((unsigned)own->preset > TRF_CHARACTER_CLASSIC) {
        return trf_fail_argument(ctx, "a character has an unknown preset");
    }
    return trf_is_in_range(own->spawn)
               ? TRF_OK
               : trf_fail_argument(ctx, "a character's spawn must be finite");
}

trf_build trf_build_of(const trf_character_desc *desc)
{
    trf_build build = {.radius = desc->radius,
                       .height = desc->height,
                       .skin = wide_min(SKIN, desc->radius / 100.0),
                       .step_height = desc->step_height};
    // A ramp that was built at the very limit is a floor, however its corners were rounded.
    trf_sin_cos(desc->max_slope + 1e-3, &build.slope_sine, &build.slope_cosine);
    return build;
}

static trf_capsule capsule_over_origin(const trf_character_desc *desc)
{
    return (trf_capsule){{0, desc->radius, 0}, {0, desc->height - desc->radius, 0}, desc->radius};
}

static void configure(const trf_context *ctx, trf_character_data *self,
                      const trf_character_desc *desc)
{
    self->desc = *desc;
    self->build = trf_build_of(desc);
    self->classic_decay = trf_classic_decay(1.0 / desc->steps_per_second);
    self->free_in_version = 0;
    trf_body_data *visitor = trf_body_find(ctx, self->visitor);
    if (visitor) {
        visitor->desc.capsule = capsule_over_origin(desc);
        visitor->desc.layers = desc->layers;
    }
}

static void destroy_character(trf_context *ctx, void *resource)
{
    trf_body_destroy(ctx, ((trf_character_data *)resource)->visitor);
}

const trf_resource_type trf_character_type = {
    .noun = "character", .size = sizeof(trf_character_data), .destroy = destroy_character};

trf_result trf_character_create(trf_context *ctx, trf_world world, const trf_character_desc *desc,
                                trf_character *out_character)
{
    TRF_CLEAR_OUTPUT(ctx, out_character);
    trf_character_desc own;
    TRF_TRY(trf_character_read_desc(ctx, desc, &own));
    trf_body_desc shape = trf_body_desc_default();
    shape.role = TRF_BODY_VISITOR;
    shape.capsule = capsule_over_origin(&own);
    trf_body visitor;
    TRF_TRY(trf_world_add_body(ctx, world, (trf_node){0}, &shape, &visitor));
    trf_character_data *data = trf_resource_create(ctx, &trf_character_type);
    if (!data) {
        trf_body_destroy(ctx, visitor);
        return trf_fail_memory(ctx);
    }
    data->world = world;
    data->visitor = visitor;
    configure(ctx, data, &own);
    trf_character_put(data, own.spawn);
    trf_character_place_visitor(ctx, data);
    out_character->id = data->resource.id;
    return TRF_OK;
}

void trf_character_destroy(trf_context *ctx, trf_character character)
{
    trf_resource_release(ctx, &trf_character_type, character.id);
}

bool trf_character_is_valid(const trf_context *ctx, trf_character character)
{
    return trf_character_find(ctx, character) != NULL;
}

trf_world trf_character_get_world(const trf_context *ctx, trf_character character)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? data->world : (trf_world){0};
}

trf_result trf_character_get_desc(const trf_context *ctx, trf_character character,
                                  trf_character_desc *out_desc)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    return data ? trf_desc_export(&data->desc, sizeof data->desc, out_desc)
                : TRF_ERROR_INVALID_HANDLE;
}

trf_result trf_character_set_desc(trf_context *ctx, trf_character character,
                                  const trf_character_desc *desc)
{
    trf_character_data *data = trf_character_require(ctx, character);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    trf_character_desc own;
    TRF_TRY(trf_character_read_desc(ctx, desc, &own));
    data->course.lead *= (double)data->desc.steps_per_second / own.steps_per_second;
    configure(ctx, data, &own);
    return TRF_OK;
}

void trf_character_put(trf_character_data *self, trf_vec3 feet)
{
    trf_course *course = &self->course;
    course->before = course->now = (trf_motion){.feet = widen(feet)};
    course->buffer_left = course->grace_left = 0;
    self->free_in_version = 0;
}

void trf_character_place_visitor(const trf_context *ctx, const trf_character_data *self)
{
    trf_body_data *visitor = trf_body_find(ctx, self->visitor);
    if (visitor) {
        trf_body_place(visitor, (trf_pose){narrow(trf_character_feet(self)), trf_quat_identity()});
    }
}

trf_result trf_character_teleport(trf_context *ctx, trf_character character, trf_vec3 feet)
{
    trf_character_data *data = trf_character_require(ctx, character);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_is_in_range(feet)) {
        return trf_fail_argument(ctx, "a character's position must be finite");
    }
    trf_character_put(data, feet);
    trf_character_place_visitor(ctx, data);
    return TRF_OK;
}

trf_result trf_character_set_velocity(trf_context *ctx, trf_character character, trf_vec3 velocity)
{
    trf_character_data *data = trf_character_require(ctx, character);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!trf_vec3_is_finite(velocity)) {
        return trf_fail_argument(ctx, "a character's velocity must be finite");
    }
    trf_motion *now = &data->course.now;
    now->velocity = widen(trf_vec3_clamp_length(velocity, 0, TRF_MAX_CHARACTER_SPEED));
    if (!trf_is_standing(now)) {
        now->drift = (wide3){0, 0, 0};
    } else if (velocity.y > 0) {
        trf_leave_ground(now);
        data->course.grace_left = 0;
    } else {
        now->velocity.y = 0;
    }
    data->course.before.velocity = now->velocity;
    data->course.before.drift = now->drift;
    return TRF_OK;
}

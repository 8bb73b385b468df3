/* A state is a tag, a checksum and the course's bytes, which are the same on every platform. */
#include "control/character/character.h"

#define STATE_TAG 0x3145544154534654U /* "TFSTATE1" */

enum {
    TAG_WORD,
    CHECKSUM_WORD,
    COURSE_WORD,
    COURSE_WORDS = 46
};

_Static_assert(sizeof(trf_course) == COURSE_WORDS * sizeof(uint64_t), "a new layout needs a tag");

static uint64_t checksum_of(const trf_character_state *state)
{
    uint64_t sum = STATE_TAG;
    for (size_t i = COURSE_WORD; i < TRF_COUNT_OF(state->words); i++) {
        sum = trf_hash_combine(sum, state->words[i]);
    }
    return sum;
}

trf_result trf_character_save(const trf_context *ctx, trf_character character,
                              trf_character_state *out_state)
{
    const trf_character_data *data = trf_character_find(ctx, character);
    if (!data || !out_state) {
        return data ? TRF_ERROR_INVALID_ARGUMENT : TRF_ERROR_INVALID_HANDLE;
    }
    *out_state = (trf_character_state){{STATE_TAG}};
    memcpy(&out_state->words[COURSE_WORD], &data->course, sizeof data->course);
    out_state->words[CHECKSUM_WORD] = checksum_of(out_state);
    return TRF_OK;
}

static bool is_within(wide3 v, double most)
{
    return wide_length(v) <= most;
}

static bool is_possible(const trf_motion *motion)
{
    const trf_footing *footing = &motion->footing;
    return isfinite(wide_square(motion->feet)) && isfinite(footing->height) &&
           is_within(motion->velocity, 4 * TRF_MAX_CHARACTER_SPEED) &&
           is_within(motion->drift, 2 * TRF_MAX_CHARACTER_SPEED) && is_within(motion->bank, 2) &&
           is_within(footing->normal, 2) &&
           (trf_is_standing(motion) ? footing->normal.y > 0.01
                                    : footing->support == TRF_ON_NOTHING);
}

/* A state may come from a network, where a checksum proves no good will. */
static bool is_sound(const trf_course *course)
{
    return is_possible(&course->before) && is_possible(&course->now) && fabs(course->lead) <= 1 &&
           trf_is_in_range(course->ground_pose.position) &&
           (!trf_is_standing(&course->now) ||
            fabsf(trf_quat_dot(course->ground_pose.rotation, course->ground_pose.rotation) - 1) <
                0.01f);
}

trf_result trf_character_restore(trf_context *ctx, trf_character character,
                                 const trf_character_state *state)
{
    trf_character_data *data = trf_character_require(ctx, character);
    if (!data) {
        return TRF_ERROR_INVALID_HANDLE;
    }
    if (!state) {
        return trf_fail_argument(ctx, "the state is NULL");
    }
    trf_course course;
    memcpy(&course, &state->words[COURSE_WORD], sizeof course);
    if (state->words[TAG_WORD] != STATE_TAG || state->words[CHECKSUM_WORD] != checksum_of(state) ||
        !is_sound(&course)) {
        return trf_fail_argument(ctx, "the bytes are no saved state of a character");
    }
    data->course = course;
    data->free_in_version = 0;
    trf_character_place_visitor(ctx, data);
    return TRF_OK;
}

/* The state of the input devices. It knows nothing of where its events come from. */
#include <trefoil/window/input.h>

#include <trefoil/math.h>

#include "base/context.h"
#include "base/memory.h"

#include <string.h>

#define BUTTON_COUNT       (TRF_PAD_HOME + 1)
#define MOUSE_BUTTON_COUNT (TRF_MOUSE_FORWARD - TRF_MOUSE_LEFT + 1)
#define STICK_COUNT        (TRF_STICK_TRIGGERS + 1)

#define CLICK_RADIUS 4.0F
#define DEAD_ZONE    0.15F

/* A trigger's button comes up lower than it goes down, so that a trembling finger is one press. */
#define TRIGGER_DOWN 0.5F
#define TRIGGER_UP   0.4F

#define LEAP_COUNTS 100.0F
#define LEAP_RATIO  10.0F
#define LEAP_FRAMES 3 /* how long a leap waits to be borne out */

enum button_flag {
    HELD = 1,
    PRESSED = 2,
    RELEASED = 4,
    CLICKED = 8,
    STRAYED = 16, /* too far since the press to be a click */
};

typedef struct leap_filter {
    bool enabled;
    float last_length;
    trf_vec2 suspect;
    uint32_t frames_left; /* 0 if there is no suspect */
} leap_filter;

struct trf_input {
    trf_context *ctx;
    uint8_t buttons[BUTTON_COUNT];
    trf_vec2 pointer;
    trf_vec2 motion;
    trf_vec2 wheel;
    trf_vec2 drags[MOUSE_BUTTON_COUNT];
    trf_vec2 since_press[MOUSE_BUTTON_COUNT];
    trf_mouse_capture capture;
    leap_filter leaps;
    trf_vec2 sticks[STICK_COUNT];
    TRF_ARRAY(char *) drops;
};

static const trf_vec2 ZERO = {0, 0};

static bool is_button(trf_button button)
{
    return button != TRF_NO_BUTTON && (uint32_t)button < BUTTON_COUNT;
}

static bool is_mouse_button(trf_button button)
{
    return button >= TRF_MOUSE_LEFT && button <= TRF_MOUSE_FORWARD;
}

static bool has_flag(const trf_input *input, trf_button button, unsigned flags)
{
    return input && is_button(button) && (input->buttons[button] & flags);
}

trf_result trf_input_create(trf_context *ctx, trf_input **out_input)
{
    TRF_CLEAR_OUTPUT(ctx, out_input);
    trf_input *input = trf_alloc_zeroed(&ctx->allocator, 1, sizeof *input);
    if (!input) {
        return trf_fail_memory(ctx);
    }
    input->ctx = ctx;
    *out_input = input;
    return TRF_OK;
}

void trf_input_destroy(trf_input *input)
{
    if (input) {
        trf_input_next_frame(input);
        trf_free(&input->ctx->allocator, input->drops.items);
        trf_free(&input->ctx->allocator, input);
    }
}

static void forget_motion(trf_input *input)
{
    input->motion = ZERO;
    memset(input->drags, 0, sizeof input->drags);
}

void trf_input_next_frame(trf_input *input)
{
    if (!input) {
        return;
    }
    for (uint32_t i = 0; i < BUTTON_COUNT; i++) {
        input->buttons[i] &= HELD | STRAYED;
    }
    forget_motion(input);
    input->wheel = ZERO;
    input->leaps.frames_left -= input->leaps.frames_left > 0;
    while (input->drops.count) {
        trf_free(&input->ctx->allocator, input->drops.items[--input->drops.count]);
    }
}

void trf_input_feed_button(trf_input *input, trf_button button, bool down)
{
    if (!input || !is_button(button) || down == has_flag(input, button, HELD)) {
        return;
    }
    unsigned flags = input->buttons[button];
    bool clicked = !down && is_mouse_button(button) && !(flags & STRAYED);
    flags &= PRESSED | RELEASED | CLICKED;
    flags |= (down ? HELD | PRESSED : RELEASED) | (clicked ? CLICKED : 0);
    input->buttons[button] = (uint8_t)flags;
    if (is_mouse_button(button)) {
        input->since_press[button - TRF_MOUSE_LEFT] = ZERO;
    }
}

/* What counts of a move: nothing of a suspected leap, and the suspect too once it is borne out. */
static trf_vec2 filter_leap(leap_filter *leaps, trf_vec2 motion)
{
    float length = trf_vec2_length(motion);
    bool borne_out = leaps->frames_left && length * LEAP_RATIO > trf_vec2_length(leaps->suspect);
    leaps->frames_left = 0;
    if (!borne_out && length > LEAP_COUNTS && length > LEAP_RATIO * leaps->last_length) {
        leaps->suspect = motion;
        leaps->frames_left = LEAP_FRAMES;
        return ZERO;
    }
    leaps->last_length = length;
    return borne_out ? trf_vec2_add(leaps->suspect, motion) : motion;
}

static void drag_held_buttons(trf_input *input, trf_vec2 motion)
{
    for (uint32_t i = 0; i < MOUSE_BUTTON_COUNT; i++) {
        uint8_t *flags = &input->buttons[TRF_MOUSE_LEFT + i];
        if (*flags & HELD) {
            input->drags[i] = trf_vec2_add(input->drags[i], motion);
            input->since_press[i] = trf_vec2_add(input->since_press[i], motion);
            *flags |= trf_vec2_length(input->since_press[i]) > CLICK_RADIUS ? STRAYED : 0;
        }
    }
}

void trf_input_feed_motion(trf_input *input, trf_vec2 position, trf_vec2 motion)
{
    if (!input || !trf_vec2_is_finite(position) || !trf_vec2_is_finite(motion)) {
        return;
    }
    if (input->capture != TRF_MOUSE_CAPTURE_ON) {
        input->pointer = position;
    } else if (input->leaps.enabled && !trf_vec2_equals(motion, ZERO)) {
        motion = filter_leap(&input->leaps, motion);
    }
    input->motion = trf_vec2_add(input->motion, motion);
    drag_held_buttons(input, motion);
}

void trf_input_feed_wheel(trf_input *input, trf_vec2 notches)
{
    if (input && trf_vec2_is_finite(notches)) {
        input->wheel = trf_vec2_add(input->wheel, notches);
    }
}

static float pull_trigger(trf_input *input, trf_button button, float pull)
{
    float threshold = has_flag(input, button, HELD) ? TRIGGER_UP : TRIGGER_DOWN;
    trf_input_feed_button(input, button, pull > threshold);
    return trf_clamp(pull, 0, 1);
}

static trf_vec2 without_dead_zone(trf_vec2 position)
{
    float tilt = (trf_vec2_length(position) - DEAD_ZONE) / (1 - DEAD_ZONE);
    return tilt > 0 ? trf_vec2_scale(trf_vec2_normalize(position), trf_min(tilt, 1)) : ZERO;
}

void trf_input_feed_stick(trf_input *input, trf_stick stick, trf_vec2 position)
{
    if (!input || (uint32_t)stick >= STICK_COUNT || !trf_vec2_is_finite(position)) {
        return;
    }
    if (stick == TRF_STICK_TRIGGERS) {
        input->sticks[stick].x = pull_trigger(input, TRF_PAD_LEFT_TRIGGER, position.x);
        input->sticks[stick].y = pull_trigger(input, TRF_PAD_RIGHT_TRIGGER, position.y);
    } else {
        input->sticks[stick] = without_dead_zone(position);
    }
}

void trf_input_feed_capture(trf_input *input, trf_mouse_capture capture)
{
    if (!input || (uint32_t)capture > TRF_MOUSE_CAPTURE_REFUSED) {
        return;
    }
    if ((capture == TRF_MOUSE_CAPTURE_ON) != (input->capture == TRF_MOUSE_CAPTURE_ON)) {
        forget_motion(input);
        input->leaps = (leap_filter){.enabled = input->leaps.enabled};
    }
    input->capture = capture;
}

trf_result trf_input_feed_drop(trf_input *input, const char *path)
{
    if (!input || !path) {
        return input ? trf_fail_argument(input->ctx, "input: the dropped path is NULL")
                     : TRF_ERROR_INVALID_ARGUMENT;
    }
    const trf_allocator *allocator = &input->ctx->allocator;
    char *copy = trf_strdup(allocator, path);
    if (!copy || !TRF_ARRAY_PUSH(allocator, &input->drops, copy)) {
        trf_free(allocator, copy);
        return trf_fail_memory(input->ctx);
    }
    return TRF_OK;
}

void trf_input_release_all(trf_input *input)
{
    if (!input) {
        return;
    }
    for (uint32_t i = 0; i < BUTTON_COUNT; i++) {
        if (input->buttons[i] & HELD) {
            input->buttons[i] |= STRAYED; // the user did not let go, so it is no click
            trf_input_feed_button(input, (trf_button)i, false);
        }
    }
    memset(input->sticks, 0, sizeof input->sticks);
}

void trf_input_set_leap_filter(trf_input *input, bool enabled)
{
    if (input) {
        input->leaps.enabled = enabled;
    }
}

bool trf_input_is_down(const trf_input *input, trf_button button)
{
    return has_flag(input, button, HELD | PRESSED);
}

bool trf_input_was_pressed(const trf_input *input, trf_button button)
{
    return has_flag(input, button, PRESSED);
}

bool trf_input_was_released(const trf_input *input, trf_button button)
{
    return has_flag(input, button, RELEASED);
}

bool trf_input_was_clicked(const trf_input *input, trf_button button)
{
    return has_flag(input, button, CLICKED);
}

trf_vec2 trf_input_get_pointer(const trf_input *input)
{
    return input ? input->pointer : ZERO;
}

trf_vec2 trf_input_get_motion(const trf_input *input)
{
    return input ? input->motion : ZERO;
}

trf_vec2 trf_input_get_drag(const trf_input *input, trf_button button)
{
    return input && is_mouse_button(button) ? input->drags[button - TRF_MOUSE_LEFT] : ZERO;
}

trf_vec2 trf_input_get_wheel(const trf_input *input)
{
    return input ? input->wheel : ZERO;
}

trf_mouse_capture trf_input_get_capture(const trf_input *input)
{
    return input ? input->capture : TRF_MOUSE_CAPTURE_OFF;
}

trf_vec2 trf_input_get_stick(const trf_input *input, trf_stick stick)
{
    return input && (uint32_t)stick < STICK_COUNT ? input->sticks[stick] : ZERO;
}

uint32_t trf_input_get_drop_count(const trf_input *input)
{
    return input ? input->drops.count : 0;
}

const char *trf_input_get_drop(const trf_input *input, uint32_t index)
{
    return index < trf_input_get_drop_count(input) ? input->drops.items[index] : NULL;
}

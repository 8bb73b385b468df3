/**
 * @file Keyboard, mouse and gamepad, as they stand in one frame.
 *
 * A window owns an input and feeds it. A program with a window system of its own, or a test, can
 * create one and feed that. For a NULL input, getters answer as if nothing were touched.
 */
#ifndef TRF_WINDOW_INPUT_H
#define TRF_WINDOW_INPUT_H

#include <trefoil/base.h>
#include <trefoil/math/types.h>
#include <trefoil/window/button.h>

TRF_BEGIN_DECLS

/** What is held, and what has happened since the last frame. */
typedef struct trf_input trf_input;

/** Whether a button is held, or was pressed since the last frame, however briefly. */
TRF_API bool trf_input_is_down(const trf_input *input, trf_button button);

/** Whether it went down since the last frame. A key's auto-repeat does not count. */
TRF_API bool trf_input_was_pressed(const trf_input *input, trf_button button);

/** Whether it came up since the last frame. Losing the focus releases all. */
TRF_API bool trf_input_was_released(const trf_input *input, trf_button button);

/** Whether a mouse button came up since the last frame within 4 pixels of where it went down. */
TRF_API bool trf_input_was_clicked(const trf_input *input, trf_button button);

/** Where the pointer is, in pixels from the top left corner. It stays put while captured. */
TRF_API trf_vec2 trf_input_get_pointer(const trf_input *input);

/**
 * How far the mouse moved since the last frame, right and down: in pixels, or while it is captured
 * in the mouse's own counts, without acceleration where the system offers that.
 */
TRF_API trf_vec2 trf_input_get_motion(const trf_input *input);

/** The part of that motion that was made while this mouse button was held. */
TRF_API trf_vec2 trf_input_get_drag(const trf_input *input, trf_button button);

/** How far the wheel turned since the last frame, in notches, right and up. */
TRF_API trf_vec2 trf_input_get_wheel(const trf_input *input);

/** Who has the mouse. */
typedef enum trf_mouse_capture {
    TRF_MOUSE_CAPTURE_OFF = 0,
    TRF_MOUSE_CAPTURE_ON = 1, /**< The pointer is hidden, and the mouse moves without bounds. */
    /** Off, since the last request was turned down, as browsers do just after Escape. Ask again. */
    TRF_MOUSE_CAPTURE_REFUSED = 2,
} trf_mouse_capture;

/** What has come of trf_window_capture_mouse(). */
TRF_API trf_mouse_capture trf_input_get_capture(const trf_input *input);

/**
 * Drops the lone leaps that some mice and browsers report while captured: one move of over 100
 * counts and ten times the one before, unless the next bears it out. Off at first.
 */
TRF_API void trf_input_set_leap_filter(trf_input *input, bool enabled);

/** The analogue parts of a gamepad. */
typedef enum trf_stick {
    TRF_STICK_LEFT = 0,
    TRF_STICK_RIGHT = 1,
    TRF_STICK_TRIGGERS = 2, /**< The left one as x and the right as y, each from 0 to 1. */
} trf_stick;

/**
 * A stick, right and up, of length at most 1. It grows from zero at the edge of a round dead zone.
 * All connected pads act as one.
 */
TRF_API trf_vec2 trf_input_get_stick(const trf_input *input, trf_stick stick);

/** How many files were dropped on the window since the last frame. */
TRF_API uint32_t trf_input_get_drop_count(const trf_input *input);

/** The path of one of those, good until the next frame; or NULL. */
TRF_API const char *trf_input_get_drop(const trf_input *input, uint32_t index);

/* Feeding an input. Unknown buttons and numbers that are not finite are ignored. */

/**
 * Creates an input that no window feeds. Destroy it before its context.
 *
 * @param[out] out_input NULL on failure.
 */
TRF_API trf_result trf_input_create(trf_context *ctx, trf_input **out_input);

/** Frees an input from trf_input_create(). NULL is ignored. */
TRF_API void trf_input_destroy(trf_input *input);

/** Ends a frame: forgets its presses, releases, motion, wheel and dropped files. */
TRF_API void trf_input_next_frame(trf_input *input);

/** A button goes down or comes up. */
TRF_API void trf_input_feed_button(trf_input *input, trf_button button, bool down);

/** The pointer is now at `position`, and the mouse has moved by `motion`. */
TRF_API void trf_input_feed_motion(trf_input *input, trf_vec2 position, trf_vec2 motion);

/** The wheel turns. */
TRF_API void trf_input_feed_wheel(trf_input *input, trf_vec2 notches);

/** A stick is at `position`, as the device reports it: with no dead zone. */
TRF_API void trf_input_feed_stick(trf_input *input, trf_stick stick, trf_vec2 position);

/** The mouse changes hands. The motion of the frame so far, in the other unit, is dropped. */
TRF_API void trf_input_feed_capture(trf_input *input, trf_mouse_capture capture);

/** A file is dropped. The path is copied. */
TRF_API trf_result trf_input_feed_drop(trf_input *input, const char *path);

/** Lets go of every button and stick, as when the focus is lost. */
TRF_API void trf_input_release_all(trf_input *input);

TRF_END_DECLS

#endif

/* SDL's events, put in the input's terms. */
#include "window/sdl/backend.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

static const trf_button MOUSE_BUTTONS[] = {
    [SDL_BUTTON_LEFT] = TRF_MOUSE_LEFT,   [SDL_BUTTON_MIDDLE] = TRF_MOUSE_MIDDLE,
    [SDL_BUTTON_RIGHT] = TRF_MOUSE_RIGHT, [SDL_BUTTON_X1] = TRF_MOUSE_BACK,
    [SDL_BUTTON_X2] = TRF_MOUSE_FORWARD,
};

static const trf_button PAD_BUTTONS[] = {
    [SDL_CONTROLLER_BUTTON_A] = TRF_PAD_SOUTH,
    [SDL_CONTROLLER_BUTTON_B] = TRF_PAD_EAST,
    [SDL_CONTROLLER_BUTTON_X] = TRF_PAD_WEST,
    [SDL_CONTROLLER_BUTTON_Y] = TRF_PAD_NORTH,
    [SDL_CONTROLLER_BUTTON_BACK] = TRF_PAD_BACK,
    [SDL_CONTROLLER_BUTTON_GUIDE] = TRF_PAD_HOME,
    [SDL_CONTROLLER_BUTTON_START] = TRF_PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = TRF_PAD_LEFT_STICK,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = TRF_PAD_RIGHT_STICK,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = TRF_PAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = TRF_PAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = TRF_PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = TRF_PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = TRF_PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = TRF_PAD_RIGHT,
};

/* SDL's scancodes are USB's too, up to the last modifier. */
static void feed_key(trf_window *window, const SDL_KeyboardEvent *key)
{
    if (!key->repeat && key->keysym.scancode <= SDL_SCANCODE_RGUI) {
        trf_window_feed_key(window, (trf_button)key->keysym.scancode, key->state == SDL_PRESSED);
    }
}

static void feed_motion(const trf_window *window, int x, int y, int right, int down)
{
    float ratio = window->pixel_ratio;
    float unit = trf_input_get_capture(window->input) == TRF_MOUSE_CAPTURE_ON ? 1 : ratio;
    trf_input_feed_motion(window->input, (trf_vec2){(float)x * ratio, (float)y * ratio},
                          (trf_vec2){(float)right * unit, (float)down * unit});
}

static void feed_mouse_button(const trf_window *window, const SDL_MouseButtonEvent *button)
{
    feed_motion(window, button->x, button->y, 0, 0);
    if (button->button < TRF_COUNT_OF(MOUSE_BUTTONS)) {
        trf_input_feed_button(window->input, MOUSE_BUTTONS[button->button],
                              button->state == SDL_PRESSED);
    }
}

static void feed_sticks(const trf_window *window)
{
    const float *axes = window->backend->axes;
    trf_input_feed_stick(
        window->input, TRF_STICK_LEFT,
        (trf_vec2){axes[SDL_CONTROLLER_AXIS_LEFTX], -axes[SDL_CONTROLLER_AXIS_LEFTY]});
    trf_input_feed_stick(
        window->input, TRF_STICK_RIGHT,
        (trf_vec2){axes[SDL_CONTROLLER_AXIS_RIGHTX], -axes[SDL_CONTROLLER_AXIS_RIGHTY]});
    trf_input_feed_stick(
        window->input, TRF_STICK_TRIGGERS,
        (trf_vec2){axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT], axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT]});
}

/* SDL itself centres the sticks and lifts the buttons of a pad that is unplugged. */
static void feed_pad(const trf_window *window, const SDL_Event *event)
{
    trf_backend *sdl = window->backend;
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        sdl->GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        sdl->GameControllerClose(sdl->GameControllerFromInstanceID(event->cdevice.which));
    } else if (event->type != SDL_CONTROLLERAXISMOTION) {
        if (event->cbutton.button < TRF_COUNT_OF(PAD_BUTTONS)) {
            trf_input_feed_button(window->input, PAD_BUTTONS[event->cbutton.button],
                                  event->cbutton.state == SDL_PRESSED);
        }
    } else if (event->caxis.axis < TRF_COUNT_OF(sdl->axes)) {
        sdl->axes[event->caxis.axis] = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        feed_sticks(window);
    }
}

static void feed_window_event(trf_window *window, const SDL_WindowEvent *event)
{
    if (event->event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        trf_window_feed_focus(window, true);
    } else if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        memset(window->backend->axes, 0, sizeof window->backend->axes);
        trf_window_feed_focus(window, false);
    }
}

static trf_result feed_drop(const trf_window *window, const SDL_DropEvent *drop)
{
    bool is_file = drop->type == SDL_DROPFILE;
    trf_result result = is_file ? trf_input_feed_drop(window->input, drop->file) : TRF_OK;
    window->backend->free(drop->file);
    return result;
}

static trf_result feed_event(trf_window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        trf_window_close(window);
        break;
    case SDL_WINDOWEVENT:
        feed_window_event(window, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        feed_key(window, &event->key);
        break;
    case SDL_MOUSEMOTION:
        feed_motion(window, event->motion.x, event->motion.y, event->motion.xrel,
                    event->motion.yrel);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        feed_mouse_button(window, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        trf_input_feed_wheel(window->input,
                             (trf_vec2){event->wheel.preciseX, event->wheel.preciseY});
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        feed_pad(window, event);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        return feed_drop(window, &event->drop);
    default:
        break;
    }
    return TRF_OK;
}

trf_result trf_sdl_feed_events(trf_window *window)
{
    for (SDL_Event event; window->backend->PollEvent(&event);) {
        TRF_TRY(feed_event(window, &event));
    }
    return TRF_OK;
}

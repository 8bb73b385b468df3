/*
 * A private X server with no window manager, and a user at it. The window under test may be the
 * test's own or a program's. Waits poll, and fail the test after a minute.
 */
#ifndef TESTS_WINDOW_DESKTOP_H
#define TESTS_WINDOW_DESKTOP_H

#include "support/check.h"

#include <trefoil/image.h>

#include <sys/types.h>

#define DESKTOP_WIDTH  1280
#define DESKTOP_HEIGHT 720

/* For cmocka_run_group_tests(). They start Xvfb and set DISPLAY, and stop it. */
int desktop_set_up(void **state);
int desktop_tear_down(void **state);

/* Runs xdotool to its end. The text is split at spaces: xdotool("keydown w sleep 0.1 keyup w"). */
void xdotool(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Waits for a window with the focus, and puts it at the screen's top left corner at this size. */
void desktop_place_window(uint32_t width, uint32_t height);

/* Takes the focus from that window, or gives it back. */
void desktop_set_focus(bool focused);

/* The title of that window, until the next call. */
const char *desktop_get_title(void);

/* Drags a file onto that window, as a file manager does. It must be another process's. */
void desktop_drop_file(const char *path);

/* What the screen shows at its top left corner. Destroy it. */
trf_image *desktop_capture(uint32_t width, uint32_t height);

/* One pixel of the screen, as 0xRRGGBB. */
uint32_t desktop_get_color(int x, int y);

/* Whether to go on waiting, after a short sleep. `since` is from trf_time_now(). */
bool desktop_be_patient(double since);

#define wait_until(condition)                                                                      \
    for (double wait_start = trf_time_now(); !(condition);) {                                      \
        if (!desktop_be_patient(wait_start)) {                                                     \
            fail_msg("waited in vain for %s", #condition);                                         \
        }                                                                                          \
    }

/* A program that runs beside the test, and is killed if that ends first. */
typedef struct program {
    pid_t id;
    int output;      /* its stdout and stderr */
    char line[2048]; /* the last that was read */
} program;

#define start_program(...) program_start((const char *[]){__VA_ARGS__, NULL})

/* The first argument is its path, or its name in PATH. */
program program_start(const char *const *arguments);

/* Waits for its next line, and returns that without the line break. */
const char *program_read_line(program *self);

/* Waits for it to end by itself, and returns its status. It must print nothing more. */
int program_finish(program *self);

/* Asks it to end, as closing its window does, and then does the same. */
int program_close(program *self);

#endif

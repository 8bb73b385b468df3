/* The inside of a window, and the line between it and a platform's back end. */
#ifndef TRF_SRC_WINDOW_WINDOW_H
#define TRF_SRC_WINDOW_WINDOW_H

#include <trefoil/window/window.h>

typedef struct trf_backend trf_backend;

struct trf_window {
    trf_context *ctx;
    trf_input *input;

    /* The back end keeps these up to date. */
    trf_backend *backend;
    trf_window_loader *loader;
    trf_vec2 size;
    float pixel_ratio;
    bool focused;
    bool has_new_context; /* until a frame has seen it */

    trf_window_frame *frame; /* NULL unless the loop runs */
    void *frame_user;
    trf_clock clock;
    bool closing;
};

/* For a back end to call. All other events go straight to the input. */

/* Runs a frame with the input that has been fed since the last. */
trf_result trf_window_step(trf_window *window);
void trf_window_feed_key(trf_window *window, trf_button key, bool down);
void trf_window_feed_focus(trf_window *window, bool focused);

/* For a back end to define. */

/* Leaves an OpenGL ES 3 context current. It is closed even if this fails. */
trf_result trf_backend_open(trf_window *window, const trf_window_desc *desc);
void trf_backend_close(trf_window *window);

/* Feeds events and steps, with the viewport over the whole window, until failure or `closing`. */
trf_result trf_backend_loop(trf_window *window);

/* The outcome is fed to the input, now or later. */
void trf_backend_capture_mouse(trf_window *window, bool capture);
void trf_backend_set_title(trf_window *window, const char *title);
void trf_backend_set_fullscreen(trf_window *window, bool fullscreen);

#endif

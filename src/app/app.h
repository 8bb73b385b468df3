/* The inside of an app. */
#ifndef TRF_SRC_APP_APP_H
#define TRF_SRC_APP_APP_H

#include <trefoil/app/app.h>

/* A model on show: a shot's scene and camera, which orbit controls have taken over. */
typedef struct trf_exhibit {
    trf_shot *shot; /* NULL if there is none */
    trf_orbit *orbit;
    trf_sphere bounds; /* of all that is drawn, at the start */
    float near_plane;  /* as the shot chose them */
    float far_plane;
} trf_exhibit;

struct trf_app {
    trf_context *ctx;
    trf_window *window;
    trf_renderer *renderer;
    trf_render_target target;
    trf_overlay *overlay;
    uint32_t full_samples; /* as it was created with */
    uint32_t samples;
    float resolution;

    trf_node scene; /* both null if nothing is shown */
    trf_node camera;
    trf_node blank; /* a camera that is drawn then, as a scene with nothing in it */
    trf_exhibit exhibit;
};

/* Replaces the exhibit, which a failure leaves as it was. */
trf_result trf_exhibit_replace(trf_context *ctx, trf_exhibit *exhibit, trf_node subject,
                               const trf_shot_desc *desc);

/* Hands the user's trees back, and leaves all zeros. */
void trf_exhibit_close(trf_exhibit *exhibit);

/* Moves the camera by the mouse. */
trf_result trf_exhibit_steer(const trf_exhibit *exhibit, const trf_window *window, double seconds);

#endif

/* A window on one model at a time: orbit, pick, step through the clips, take dropped files. */
#ifndef CLI_VIEWER_H
#define CLI_VIEWER_H

#include "session.h"

#include <trefoil/app/shot.h>
#include <trefoil/window.h>

typedef struct viewer_options {
    trf_window_desc window;
    uint32_t samples;
    bool prints_tree;   /* of each model that is opened */
    trf_shot_desc shot; /* how each is shown */
} viewer_options;

/* Runs until the window is closed. The model, and each that replaces it, is the viewer's to free.
 */
status view_model(const session *owner, model first, const viewer_options *options);

#endif

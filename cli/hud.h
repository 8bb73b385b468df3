/* What every window of the command shows and does: help, frame rate, notices and screenshots. */
#ifndef CLI_HUD_H
#define CLI_HUD_H

#include <trefoil/app.h>

#define HUD_MARGIN 10.0F /* points */

/* Start from (hud){.help = "..."}. */
typedef struct hud {
    const char *help; /* the command's own keys, two spaces apart; the shared ones are added */
    bool hidden;
    bool fullscreen;

    char notice[1100];
    bool notice_is_error;
    double notice_until;

    double counted_since;
    uint32_t counted_frames;
    double frame_rate;
} hud;

/*
 * Call at the end of each update. Adds to the app's overlay the help at the bottom, a notice above
 * it and the frame rate at the top right. P saves trefoil-N.png in the current folder and prints
 * that name, H hides the help and the rate, and F11 fills the screen.
 */
trf_result hud_update(hud *display, trf_app *app);

/* How its text looks, for a command's own. */
trf_text_style hud_style(trf_vec2 anchor);

/* Shows a line for a few seconds. */
void hud_notify(hud *display, const char *text);

/* Takes the notice or error down. */
void hud_dismiss(hud *display);

/* Shows an error for longer, and prints it. */
void hud_report(hud *display, const char *message);

#endif

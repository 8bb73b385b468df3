#include "hud.h"

#include "report.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define TEXT_SIZE 14.0F

#define NOTICE_SECONDS 3.0
#define ERROR_SECONDS  10.0
#define RATE_SECONDS   0.5

#define SHARED_HELP "P: screenshot  H: hide"
#define WIDE_GAP    "     "

static void post(hud *display, const char *text, bool is_error)
{
    snprintf(display->notice, sizeof display->notice, "%s", text);
    display->notice_is_error = is_error;
    display->notice_until = trf_time_now() + (is_error ? ERROR_SECONDS : NOTICE_SECONDS);
}

void hud_notify(hud *display, const char *text)
{
    post(display, text, false);
}

void hud_dismiss(hud *display)
{
    display->notice_until = 0;
}

void hud_report(hud *display, const char *message)
{
    report("%s", message);
    post(display, message, true);
}

static void save_screenshot(hud *display, trf_app *app)
{
    char name[32];
    uint32_t number = 0;
    do {
        snprintf(name, sizeof name, "trefoil-%u.png", ++number);
    } while (access(name, F_OK) == 0);
    if (trf_app_save_screenshot(app, name) != TRF_OK) {
        hud_report(display, trf_context_get_error(trf_app_get_context(app))->message);
        return;
    }
    puts(name);
    fflush(stdout);
    char notice[64];
    snprintf(notice, sizeof notice, "Saved %s", name);
    hud_notify(display, notice);
}

static void obey_keys(hud *display, trf_app *app)
{
    const trf_input *input = trf_app_get_input(app);
    if (trf_input_was_pressed(input, TRF_KEY_P)) {
        save_screenshot(display, app);
    }
    if (trf_input_was_pressed(input, TRF_KEY_H)) {
        display->hidden = !display->hidden;
    }
    if (trf_input_was_pressed(input, TRF_KEY_F11)) {
        display->fullscreen = !display->fullscreen;
        trf_window_set_fullscreen(trf_app_get_window(app), display->fullscreen);
    }
}

static void count_frame(hud *display, double now)
{
    if (display->counted_frames++ == 0) {
        display->counted_since = now;
    } else if (now - display->counted_since >= RATE_SECONDS) {
        display->frame_rate = (display->counted_frames - 1) / (now - display->counted_since);
        display->counted_since = now;
        display->counted_frames = 1;
    }
}

trf_text_style hud_style(trf_vec2 anchor)
{
    trf_text_style style = trf_text_style_default();
    style.size = TEXT_SIZE;
    style.anchor = anchor;
    style.backing_opacity = 0.55F;
    style.shadow_opacity = 0;
    return style;
}

/* Turns a `gap` into a line break wherever the text would otherwise run out of the window. */
static trf_vec2 wrap(trf_overlay *overlay, char *text, const char *gap, const trf_text_style *style)
{
    float room = trf_overlay_get_size(overlay).x - 2 * HUD_MARGIN;
    trf_vec2 size;
    char *line = text;
    char *last_gap = NULL;
    for (char *from = text; from;) {
        char *end = strstr(from, gap);
        from = end ? end + strlen(gap) : NULL;
        if (end) {
            *end = '\0';
        }
        trf_overlay_measure_text(overlay, line, style, &size);
        if (size.x > room && last_gap) {
            line = last_gap + strlen(gap);
            line[-1] = '\n';
        }
        if (end) {
            *end = gap[0];
        }
        last_gap = end;
    }
    trf_overlay_measure_text(overlay, text, style, &size);
    return size;
}

/* Adds a paragraph that stands on `bottom`, and raises that above it. */
static trf_result stack(trf_overlay *overlay, const char *text, const char *gap,
                        const trf_text_style *style, float *bottom)
{
    char lines[sizeof(hud){0}.notice];
    snprintf(lines, sizeof lines, "%s", text);
    trf_vec2 corner = {HUD_MARGIN, *bottom};
    *bottom -= wrap(overlay, lines, gap, style).y + HUD_MARGIN / 2;
    return trf_overlay_add_text(overlay, lines, corner, style);
}

/* Two spaces are too little to tell one key's help from the next. */
static void widen_gaps(const char *text, size_t capacity, char *out)
{
    char *end = out + capacity - sizeof WIDE_GAP;
    while (*text && out < end) {
        if (text[0] == ' ' && text[1] == ' ') {
            out = stpcpy(out, WIDE_GAP);
            text += 2;
        } else {
            *out++ = *text++;
        }
    }
    *out = '\0';
}

static trf_result add_help_and_rate(const hud *display, trf_overlay *overlay, float *bottom)
{
    char text[512];
    char help[sizeof display->notice];
    snprintf(text, sizeof text, "%s  " SHARED_HELP, display->help);
    widen_gaps(text, sizeof help, help);
    trf_text_style style = hud_style((trf_vec2){0, 1});
    trf_result result = stack(overlay, help, WIDE_GAP, &style, bottom);
    if (result != TRF_OK || display->frame_rate == 0) {
        return result;
    }
    snprintf(text, sizeof text, "%.0f fps", display->frame_rate);
    style.anchor = (trf_vec2){1, 0};
    trf_vec2 corner = {trf_overlay_get_size(overlay).x - HUD_MARGIN, HUD_MARGIN};
    return trf_overlay_add_text(overlay, text, corner, &style);
}

trf_result hud_update(hud *display, trf_app *app)
{
    obey_keys(display, app);
    double now = trf_time_now();
    count_frame(display, now);
    trf_overlay *overlay = trf_app_get_overlay(app);
    float bottom = trf_overlay_get_size(overlay).y - HUD_MARGIN;
    trf_result result = display->hidden ? TRF_OK : add_help_and_rate(display, overlay, &bottom);
    if (result != TRF_OK || now >= display->notice_until) {
        return result;
    }
    trf_text_style style = hud_style((trf_vec2){0, 1});
    if (display->notice_is_error) {
        style.backing_color = trf_color_from_hex(0xa01818);
        style.backing_opacity = 1;
    }
    return stack(overlay, display->notice, " ", &style, &bottom);
}

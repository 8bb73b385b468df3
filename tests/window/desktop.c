#include "window/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>

#define PATIENCE_SECONDS 60
#define XDND_VERSION     5

static program server;
static Display *display;
static Window subject;

int desktop_set_up(void **state)
{
    (void)state;
    char screen[32];
    snprintf(screen, sizeof screen, "%dx%dx24", DESKTOP_WIDTH, DESKTOP_HEIGHT);
    server = start_program("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp");
    // Complaints may come before the number of the display.
    while (strspn(program_read_line(&server), "0123456789") == 0) {
    }
    char name[32];
    snprintf(name, sizeof name, ":%.16s", server.line);
    setenv("DISPLAY", name, true);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    display = XOpenDisplay(name);
    return display ? 0 : -1;
}

int desktop_tear_down(void **state)
{
    (void)state;
    XCloseDisplay(display);
    kill(server.id, SIGTERM);
    waitpid(server.id, NULL, 0);
    return 0;
}

bool desktop_be_patient(double since)
{
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    return trf_time_now() - since < PATIENCE_SECONDS;
}

void xdotool(const char *format, ...)
{
    char text[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const char *arguments[sizeof text / 2 + 2] = {"xdotool"};
    size_t count = 1;
    for (char *word = strtok(text, " "); word; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    program tool = program_start(arguments);
    assert_ok(program_finish(&tool));
}

static bool find_focused_window(void)
{
    int revert;
    XGetInputFocus(display, &subject, &revert);
    return subject != None && subject != PointerRoot && subject != DefaultRootWindow(display);
}

void desktop_place_window(uint32_t width, uint32_t height)
{
    wait_until(find_focused_window());
    XMoveResizeWindow(display, subject, 0, 0, width, height);
    XSync(display, False);
}

void desktop_set_focus(bool focused)
{
    XSetInputFocus(display, focused ? subject : None, RevertToNone, CurrentTime);
    XSync(display, False);
}

static Atom atom(const char *name)
{
    return XInternAtom(display, name, False);
}

const char *desktop_get_title(void)
{
    static char title[1024];
    XTextProperty name;
    assert_true(XGetTextProperty(display, subject, &name, atom("_NET_WM_NAME")));
    snprintf(title, sizeof title, "%s", (const char *)name.value);
    XFree(name.value);
    return title;
}

static void send_drag_message(const char *type, Window source, long first, long second, long last)
{
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = subject,
                                .message_type = atom(type),
                                .format = 32,
                                .data.l = {(long)source, first, second, 0, last}}};
    XSendEvent(display, subject, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, const char *path)
{
    char absolute[PATH_MAX];
    char list[PATH_MAX + 16];
    assert_non_null(realpath(path, absolute));
    int length = snprintf(list, sizeof list, "file://%s\r\n", absolute);
    XChangeProperty(display, request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)list, length);
    XEvent reply = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &reply);
    XSync(display, False);
}

void desktop_drop_file(const char *path)
{
    // It outlives the drop, since the receiver answers to it.
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    send_drag_message("XdndEnter", source, XDND_VERSION << 24, (long)atom("text/uri-list"), 0);
    send_drag_message("XdndPosition", source, 0, 0, (long)atom("XdndActionCopy"));
    send_drag_message("XdndDrop", source, 0, CurrentTime, 0);
    XEvent event;
    wait_until(XCheckTypedEvent(display, SelectionRequest, &event));
    hand_over(&event.xselectionrequest, path);
}

static XImage *read_screen(int x, int y, uint32_t width, uint32_t height)
{
    XImage *screen =
        XGetImage(display, DefaultRootWindow(display), x, y, width, height, AllPlanes, ZPixmap);
    assert_non_null(screen);
    return screen;
}

uint32_t desktop_get_color(int x, int y)
{
    XImage *screen = read_screen(x, y, 1, 1);
    uint32_t color = XGetPixel(screen, 0, 0) & 0xffffff;
    XDestroyImage(screen);
    return color;
}

trf_image *desktop_capture(uint32_t width, uint32_t height)
{
    XImage *screen = read_screen(0, 0, width, height);
    trf_image *image;
    void *pixels;
    assert_ok(trf_image_create(NULL, width, height, TRF_PIXEL_RGBA8, NULL, &image));
    assert_ok(trf_image_edit_pixels(image, &pixels));
    for (size_t i = 0; i < (size_t)width * height; i++) {
        unsigned long color = XGetPixel(screen, (int)(i % width), (int)(i / width));
        const uint8_t rgba[] = {color >> 16 & 255, color >> 8 & 255, color & 255, 255};
        memcpy((uint8_t *)pixels + i * sizeof rgba, rgba, sizeof rgba);
    }
    XDestroyImage(screen);
    return image;
}

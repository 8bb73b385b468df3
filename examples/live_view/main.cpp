// A program with a window, a desktop GL context and drawing of its own, to which Trefoil adds a
// moving cable, a point cloud and labels. Drag to turn, scroll to zoom, and leave with Escape.
#include "live_view.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <cstdio>

namespace
{

// The host's own drawing: a green panel that stands in the cloud, in front of the cable.
const char *const panel_vertex_shader = R"(#version 330 core
uniform mat4 view_projection;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = view_projection * vec4(0.6 + corner.x, 2.4 * corner.y - 0.4, 1.0, 1.0);
})";

const char *const panel_fragment_shader = R"(#version 330 core
out vec4 color;
void main() { color = vec4(0.2, 0.6, 0.2, 1.0); })";

void attach_shader(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

// This is done once: Trefoil leaves the program, the bindings and the rest as it finds them.
GLint set_up_own_drawing()
{
    GLuint program = glCreateProgram(), vertices;
    attach_shader(program, GL_VERTEX_SHADER, panel_vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, panel_fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.08F, 0.08F, 0.12F, 1);
    return glGetUniformLocation(program, "view_projection");
}

struct Pointer {
    trf_orbit *orbit;
    double x, y;
};

void on_move(GLFWwindow *window, double x, double y)
{
    auto *pointer = static_cast<Pointer *>(glfwGetWindowUserPointer(window));
    int height;
    glfwGetWindowSize(window, nullptr, &height);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        trf_orbit_rotate(pointer->orbit,
                         {float((x - pointer->x) / height), float((y - pointer->y) / height)});
    }
    pointer->x = x;
    pointer->y = y;
}

void on_scroll(GLFWwindow *window, double /*sideways*/, double notches)
{
    trf_orbit_zoom(static_cast<Pointer *>(glfwGetWindowUserPointer(window))->orbit, float(notches));
}

bool draw_frame(GLFWwindow *window, LiveView &view, GLint matrix_uniform)
{
    int width, height;
    float pixel_ratio;
    glfwGetFramebufferSize(window, &width, &height);
    glfwGetWindowContentScale(window, nullptr, &pixel_ratio);
    if (width == 0 || height == 0) { // minimised
        glfwWaitEvents();
        return true;
    }
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!view.update(glfwGetTime(), width, height) || !view.draw_scene()) {
        return false;
    }
    glUniformMatrix4fv(matrix_uniform, 1, GL_FALSE, view.view_projection().m);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    if (!view.draw_labels(width, height, pixel_ratio)) {
        return false;
    }
    glfwSwapBuffers(window);
    return true;
}

bool run(GLFWwindow *window)
{
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    GLint matrix_uniform = set_up_own_drawing();

    LiveView view;
    bool good = view.open(glfwGetProcAddress);
    Pointer pointer{view.orbit(), 0, 0};
    glfwSetWindowUserPointer(window, &pointer);
    glfwSetCursorPosCallback(window, on_move);
    glfwSetScrollCallback(window, on_scroll);
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    while (good && !glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        good = draw_frame(window, view, matrix_uniform);
        glfwPollEvents();
    }
    if (!good) {
        std::fprintf(stderr, "%s\n", view.error());
    }
    return good;
}

} // namespace

int main()
{
    glfwSetErrorCallback([](int, const char *message) { std::fprintf(stderr, "%s\n", message); });
    if (!glfwInit()) {
        return 1;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(800, 450, "Live view", nullptr, nullptr);
    bool good = window && run(window);
    glfwTerminate();
    return good ? 0 : 1;
}

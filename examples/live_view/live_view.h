// The part of the picture that Trefoil draws. It knows nothing of GLFW, and calls no GL.
#ifndef LIVE_VIEW_H
#define LIVE_VIEW_H

#include <trefoil/render/gl.h>
#include <trefoil/trefoil.h>

#include <memory>
#include <vector>

class LiveView
{
  public:
    // The host's context must be current from here until the view is destroyed.
    bool open(trf_gl_loader *loader);

    // Moves the cable and the cloud to where they are at that time, and places the camera.
    bool update(double time, int width, int height);

    // Both draw into the host's framebuffer. The scene shares its depth.
    bool draw_scene();
    bool draw_labels(int width, int height, float pixel_ratio);

    trf_orbit *orbit() const;
    trf_mat4 view_projection() const;
    const char *error() const;

  private:
    template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

    bool add_cable();
    bool add_cloud();
    bool move_cable(float time);
    bool move_cloud(float time);

    // Members are destroyed from the last to the first, so the context outlives the others.
    Owned<trf_context> context_{nullptr, trf_context_destroy};
    Owned<trf_renderer> renderer_{nullptr, trf_renderer_destroy};
    Owned<trf_overlay> overlay_{nullptr, trf_overlay_destroy};
    Owned<trf_orbit> orbit_{nullptr, trf_orbit_destroy};

    trf_node scene_{}, camera_{}, load_{};
    trf_curve path_{};
    trf_geometry cable_{}, cloud_{};
    std::vector<trf_vec3> knots_;
};

#endif

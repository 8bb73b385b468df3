#include "live_view.h"

#include <cmath>
#include <cstdio>

namespace
{

constexpr uint32_t knot_count = 13;
constexpr uint32_t cloud_side = 160;
constexpr uint32_t point_count = cloud_side * cloud_side;

// Calls a trf_*_create() function, and hands what it made to `owner`.
template <typename Owner, typename Create, typename... Arguments>
trf_result create(Owner &owner, Create function, Arguments... arguments)
{
    typename Owner::pointer made = nullptr;
    trf_result result = function(arguments..., &made);
    owner.reset(made);
    return result;
}

// A cable between two fixed ends, which sags and swings. `along` runs from 0 to 1.
trf_vec3 cable_at(float along, float time)
{
    float slack = std::sin(along * TRF_PI);
    return {6 * along - 3, 2.6F - slack * (1.1F + 0.25F * std::sin(2 * time + 9 * along)),
            slack * 0.5F * std::sin(1.3F * time)};
}

float swell_at(float x, float z, float time)
{
    return 0.16F * std::sin(1.7F * x + time) + 0.12F * std::sin(2.3F * z - 0.7F * time + x);
}

} // namespace

bool LiveView::open(trf_gl_loader *loader)
{
    if (create(context_, trf_context_create, nullptr)) {
        return false;
    }
    trf_context *ctx = context_.get();
    trf_node lights;
    return !(create(renderer_, trf_renderer_create_gl, ctx, loader) ||
             create(overlay_, trf_overlay_create, ctx) || trf_scene_create(ctx, nullptr, &scene_) ||
             trf_light_create_studio(ctx, scene_, &lights) ||
             trf_camera_create(ctx, scene_, nullptr, &camera_) ||
             trf_node_set_position(ctx, camera_, {0, 3.4F, 7}) ||
             create(orbit_, trf_orbit_create, ctx, camera_, nullptr) ||
             trf_orbit_set_target(orbit_.get(), {0, 1, 0})) &&
           add_cable() && add_cloud();
}

bool LiveView::add_cable()
{
    trf_context *ctx = context_.get();
    for (uint32_t i = 0; i < knot_count; i++) {
        knots_.push_back(cable_at(float(i) / (knot_count - 1), 0));
    }
    if (trf_curve_create_catmull_rom(ctx, knot_count, knots_.data(), false, &path_)) {
        return false;
    }
    trf_tube_desc tube = trf_tube_desc_default();
    tube.path = path_;
    tube.radius = 0.07F;
    tube.capped = true;
    trf_material_desc paint = trf_material_desc_default(TRF_MATERIAL_PHONG);
    paint.color = trf_color_from_hex(0xff7a1a);
    trf_material material;
    trf_node mesh;
    return !(trf_geometry_create_tube(ctx, &tube, &cable_) ||
             trf_material_create(ctx, &paint, &material) ||
             trf_mesh_create(ctx, scene_, cable_, material, &mesh) ||
             trf_node_create(ctx, scene_, &load_));
}

bool LiveView::add_cloud()
{
    trf_context *ctx = context_.get();
    trf_geometry_desc points = trf_geometry_desc_default();
    points.vertex_count = point_count;
    const std::vector<float> black(3 * point_count);
    points.colors = black.data();
    trf_material_desc dots = trf_material_desc_default(TRF_MATERIAL_POINTS);
    dots.vertex_colors = true;
    dots.size = 2;
    dots.size_attenuation = false;
    trf_material material;
    trf_node mesh;
    return !(trf_geometry_create(ctx, &points, &cloud_) ||
             trf_material_create(ctx, &dots, &material) ||
             trf_mesh_create(ctx, scene_, cloud_, material, &mesh) ||
             trf_mesh_set_topology(ctx, mesh, TRF_TOPOLOGY_POINTS));
}

bool LiveView::move_cable(float time)
{
    trf_context *ctx = context_.get();
    for (uint32_t i = 0; i < knot_count; i++) {
        knots_[i] = cable_at(float(i) / (knot_count - 1), time);
    }
    return !(trf_curve_set_control_points(ctx, path_, 0, knot_count, knots_.data()) ||
             trf_geometry_update_tube(ctx, cable_) ||
             trf_node_set_position(ctx, load_, cable_at(0.25F, time)));
}

// The points are written where the geometry keeps them, with no copy between.
bool LiveView::move_cloud(float time)
{
    trf_context *ctx = context_.get();
    float *position, *color;
    if (trf_geometry_edit_attribute(ctx, cloud_, TRF_ATTRIBUTE_POSITION, 0, point_count,
                                    &position) ||
        trf_geometry_edit_attribute(ctx, cloud_, TRF_ATTRIBUTE_COLOR, 0, point_count, &color)) {
        return false;
    }
    for (uint32_t row = 0; row < cloud_side; row++) {
        for (uint32_t column = 0; column < cloud_side; column++, position += 3, color += 3) {
            position[0] = 7 * (float(column) / cloud_side - 0.5F);
            position[2] = 5 * (float(row) / cloud_side - 0.5F);
            position[1] = swell_at(position[0], position[2], time);
            color[0] = 0;
            color[1] = 0.45F + 1.5F * position[1];
            color[2] = 1;
        }
    }
    return true;
}

bool LiveView::update(double time, int width, int height)
{
    return move_cable(float(time)) && move_cloud(float(time)) &&
           !(trf_camera_set_aspect(context_.get(), camera_, float(width) / float(height)) ||
             trf_orbit_update(orbit_.get(), 0));
}

bool LiveView::draw_scene()
{
    return !trf_renderer_draw(renderer_.get(), scene_, camera_, {}, nullptr);
}

bool LiveView::draw_labels(int width, int height, float pixel_ratio)
{
    trf_overlay *overlay = overlay_.get();
    char reading[32], title[32];
    std::snprintf(reading, sizeof reading, "%.2f m",
                  double(trf_node_get_position(context_.get(), load_).y));
    std::snprintf(title, sizeof title, "%u points", point_count);
    return !(trf_overlay_begin(overlay, width, height, pixel_ratio) ||
             trf_overlay_add_text(overlay, title, {12, 10}, nullptr) ||
             trf_overlay_add_label(overlay, "Winch", scene_, {3, 2.75F, 0}, camera_, nullptr) ||
             trf_overlay_add_label(overlay, reading, load_, {0.2F, 0.25F, 0}, camera_, nullptr) ||
             trf_overlay_draw(overlay, renderer_.get(), {}));
}

trf_orbit *LiveView::orbit() const
{
    return orbit_.get();
}

trf_mat4 LiveView::view_projection() const
{
    return trf_mat4_multiply(trf_camera_get_projection_matrix(context_.get(), camera_),
                             trf_camera_get_view_matrix(context_.get(), camera_));
}

const char *LiveView::error() const
{
    return context_ ? trf_context_get_error(context_.get())->message : "out of memory";
}

/* A tube's vertices. Each ring is the cross-section under one affine map. */
#include "geometry/generators/tube.h"

#include "base/simd.h"
#include "geometry/generators/turns.h"

/* A plane in space: origin + x * across + y * up. */
typedef struct ring_map {
    trf_vec3 origin, across, up;
} ring_map;

/* How the size and the roll are at one ring. */
typedef struct ring_state {
    float radius;
    trf_heading roll;
} ring_state;

static double value_at(const float *values, uint32_t count, double u, double without)
{
    if (count < 2) {
        return count ? values[0] : without;
    }
    double place = u * (count - 1);
    uint32_t index = TRF_MIN((uint32_t)place, count - 2);
    double weight = place - index;
    return (1 - weight) * values[index] + weight * values[index + 1];
}

/* The change for each unit of length, between the rings on either side. */
static double slope_at(const trf_tube_plan *plan, const float *values, uint32_t count, double u)
{
    double step = 1.0 / (plan->rings.count - 1);
    double before = wide_max(u - step, 0), after = wide_min(u + step, 1);
    return (value_at(values, count, after, 0) - value_at(values, count, before, 0)) /
           ((after - before) * trf_curve_length(plan->path));
}

static ring_state state_at(const trf_tube_desc *desc, double u)
{
    ring_state state = {(float)(desc->radius * value_at(desc->scales, desc->scale_count, u, 1)),
                        {1, 0}};
    if (desc->roll_count) {
        state.roll = trf_heading_at(trf_turns(value_at(desc->rolls, desc->roll_count, u, 0)));
    }
    return state;
}

static ring_map map_of_normals(const trf_curve_frame *frame, trf_heading roll)
{
    float cosine = (float)roll.cosine, sine = (float)roll.sine;
    return (ring_map){
        .across = trf_vec3_add_scaled(trf_vec3_scale(frame->normal, cosine), frame->binormal, sine),
        .up = trf_vec3_add_scaled(trf_vec3_scale(frame->binormal, cosine), frame->normal, -sine),
    };
}

static ring_map map_of_positions(const trf_tube_rings *rings, uint32_t ring, ring_state state)
{
    uint32_t source = rings->twins ? rings->twins[ring] : ring;
    const trf_curve_frame *frame = &rings->frames[source];
    ring_map map = map_of_normals(frame, state.roll);
    if (rings->shears) {
        trf_vec3 shear = rings->shears[source];
        map.across =
            trf_vec3_add_scaled(map.across, frame->tangent, trf_vec3_dot(shear, map.across));
        map.up = trf_vec3_add_scaled(map.up, frame->tangent, trf_vec3_dot(shear, map.up));
    }
    return (ring_map){frame->position, trf_vec3_scale(map.across, state.radius),
                      trf_vec3_scale(map.up, state.radius)};
}

static inline trf_f4 load_vec3(trf_vec3 v)
{
    return trf_f4_make(v.x, v.y, v.z, 0);
}

/*
 * Maps the columns' points, or their normals. A vertex is stored as four floats, of which the next
 * one overwrites the fourth; only the last needs care.
 */
static inline void write_ring(ring_map map, const trf_tube_column *columns, uint32_t count,
                              bool normals, trf_vec3 *out)
{
    trf_f4 origin = load_vec3(map.origin), across = load_vec3(map.across), up = load_vec3(map.up);
    for (uint32_t i = 0; i < count; i++) {
        trf_vec2 flat = normals ? columns[i].normal : columns[i].point;
        trf_f4 offset =
            trf_f4_mul_add(across, trf_f4_splat(flat.x), trf_f4_mul(up, trf_f4_splat(flat.y)));
        trf_f4 vertex = normals ? offset : trf_f4_add(origin, offset);
        if (i + 1 < count) {
            trf_f4_store((float *)&out[i], vertex);
        } else {
            out[i] =
                (trf_vec3){trf_f4_get(vertex, 0), trf_f4_get(vertex, 1), trf_f4_get(vertex, 2)};
        }
    }
}

/* Where the wall moves outward along the path, by swelling or by rolling, its normal leans back. */
static void lean_normals(const trf_tube_plan *plan, uint32_t ring, float radius, trf_vec3 *normals)
{
    const trf_tube_desc *desc = plan->desc;
    double u = plan->rings.u[ring];
    double swelling = desc->radius * slope_at(plan, desc->scales, desc->scale_count, u);
    double rolling = radius * slope_at(plan, desc->rolls, desc->roll_count, u);
    wide3 tangent = widen(plan->rings.frames[ring].tangent);
    for (uint32_t i = 0; i < plan->section.column_count; i++) {
        const trf_tube_column *column = &plan->section.columns[i];
        double outward = swelling * trf_vec2_dot(column->point, column->normal) +
                         rolling * trf_vec2_cross(column->point, column->normal);
        normals[i] = narrow(wide_normalize(wide_add_scaled(widen(normals[i]), tangent, -outward)));
    }
}

static void write_cap(const trf_tube_plan *plan, uint32_t ring, trf_vec3 *positions,
                      trf_vec3 *normals)
{
    const trf_tube_section *section = &plan->section;
    ring_map map = map_of_positions(&plan->rings, ring, state_at(plan->desc, plan->rings.u[ring]));
    write_ring(map, section->cap_points, section->cap_point_count, false, positions);
    for (uint32_t i = 0; i < section->cap_point_count; i++) {
        normals[i] = trf_vec3_scale(plan->rings.frames[ring].tangent, ring ? 1 : -1);
    }
}

void trf_tube_write_vertices(const trf_tube_plan *plan, trf_vec3 *positions, trf_vec3 *normals)
{
    const trf_tube_rings *rings = &plan->rings;
    const trf_tube_column *columns = plan->section.columns;
    uint32_t count = plan->section.column_count;
    for (uint32_t ring = 0; ring < rings->count; ring++, positions += count, normals += count) {
        ring_state state = state_at(plan->desc, rings->u[ring]);
        write_ring(map_of_positions(rings, ring, state), columns, count, false, positions);
        write_ring(map_of_normals(&rings->frames[ring], state.roll), columns, count, true, normals);
        if (plan->desc->scale_count > 1 || plan->desc->roll_count > 1) {
            lean_normals(plan, ring, state.radius, normals);
        }
    }
    count = plan->section.cap_point_count;
    write_cap(plan, 0, positions, normals);
    write_cap(plan, rings->count - 1, positions + count, normals + count);
}

void trf_tube_write_uvs(const trf_tube_plan *plan, trf_vec2 *uvs)
{
    const trf_tube_section *section = &plan->section;
    for (uint32_t ring = 0; ring < plan->rings.count; ring++) {
        float u = plan->rings.u[ring];
        for (uint32_t i = 0; i < section->column_count; i++) {
            *uvs++ = (trf_vec2){u, section->columns[i].v};
        }
    }
    // Seen from outside, neither cap's picture is mirrored.
    for (uint32_t i = 0; i < section->cap_point_count; i++) {
        trf_vec2 point = section->cap_points[i].point;
        float x = point.x / section->extent / 2, y = point.y / section->extent / 2;
        uvs[i] = (trf_vec2){0.5f - x, 0.5f + y};
        uvs[section->cap_point_count + i] = (trf_vec2){0.5f + x, 0.5f + y};
    }
}

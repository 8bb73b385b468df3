/* A tube's cross-section: its columns, and the triangles that cap it. */
#include "geometry/generators/tube.h"

#include <trefoil/curve/triangulate.h>

#include "geometry/generators/turns.h"

static bool allocate_cap(trf_generator *gen, trf_tube_section *section, uint32_t point_count,
                         uint32_t index_count)
{
    section->cap_points = trf_generator_scratch(gen, point_count, sizeof *section->cap_points);
    section->cap_indices = trf_generator_scratch(gen, index_count, sizeof *section->cap_indices);
    section->cap_point_count = point_count;
    section->cap_index_count = index_count;
    return section->cap_points && section->cap_indices;
}

static void cap_circle(trf_generator *gen, trf_tube_section *section)
{
    uint32_t sides = section->face_count;
    if (!allocate_cap(gen, section, sides + 1, 3 * sides)) {
        return;
    }
    for (uint32_t i = 0; i < sides; i++) {
        section->cap_points[i] = section->columns[i];
        section->cap_indices[3 * i] = sides;
        section->cap_indices[3 * i + 1] = (i + 1) % sides;
        section->cap_indices[3 * i + 2] = i;
    }
    section->cap_points[sides] = (trf_tube_column){0};
}

static trf_tube_section make_circle(trf_generator *gen, uint32_t sides, bool capped)
{
    trf_tube_section section = {.column_count = sides + 1, .face_count = sides, .extent = 1};
    section.columns = trf_generator_scratch(gen, sides + 1, sizeof *section.columns);
    for (uint32_t i = 0; section.columns && i <= sides; i++) {
        trf_heading heading = trf_heading_at((double)(i % sides) / sides);
        trf_vec2 point = {(float)-heading.cosine, (float)heading.sine};
        section.columns[i] = (trf_tube_column){point, point, (float)i / (float)sides, i < sides};
    }
    if (section.columns && capped) {
        cap_circle(gen, &section);
    }
    return section;
}

static void cap_polygon(trf_generator *gen, trf_tube_section *section, const trf_vec2 *points,
                        uint32_t count)
{
    trf_triangulation *cut;
    gen->result = trf_triangulate(gen->ctx, 1, &count, points, TRF_FILL_NONZERO, &cut);
    if (cut && allocate_cap(gen, section, cut->point_count, cut->index_count)) {
        for (uint32_t i = 0; i < cut->point_count; i++) {
            section->cap_points[i] = (trf_tube_column){.point = cut->points[i]};
        }
        for (uint32_t i = 0; i < cut->index_count; i++) {
            section->cap_indices[i] = cut->indices[i];
        }
    }
    trf_triangulation_destroy(cut);
}

/* Copies the polygon clockwise from its first point, without repeats. Returns how many are left. */
static uint32_t tidy_polygon(const trf_vec2 *given, uint32_t count, trf_vec2 *points)
{
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        trf_vec2 a = given[i], b = given[(i + 1) % count];
        area += (double)a.x * b.y - (double)a.y * b.x;
    }
    uint32_t kept = 1;
    points[0] = given[0];
    for (uint32_t i = 1; i < count; i++) {
        trf_vec2 point = given[area > 0 ? count - i : i];
        if (!trf_vec2_equals(point, points[kept - 1])) {
            points[kept++] = point;
        }
    }
    return kept - (kept > 1 && trf_vec2_equals(points[kept - 1], points[0]));
}

static trf_vec2 outward_normal(trf_vec2 from, trf_vec2 to)
{
    return trf_vec2_normalize(trf_vec2_make(from.y - to.y, to.x - from.x));
}

static void add_columns(trf_tube_section *section, const trf_vec2 *points, uint32_t count,
                        float crease_angle)
{
    double perimeter = 0, covered = 0;
    for (uint32_t i = 0; i < count; i++) {
        perimeter += trf_vec2_distance(points[i], points[(i + 1) % count]);
        section->extent = trf_max(section->extent, trf_vec2_length(points[i]));
    }
    // A fold has no mean normal, so it is sharp at any crease angle.
    double least_smooth = trf_cos(trf_clamp(crease_angle, 0, 3.1f));
    for (uint32_t i = 0; i <= count; i++) {
        trf_vec2 point = points[i % count], next = points[(i + 1) % count];
        trf_vec2 before = outward_normal(points[(i + count - 1) % count], point);
        trf_vec2 after = outward_normal(point, next);
        float v = (float)(covered / perimeter);
        bool sharp = trf_vec2_dot(before, after) < least_smooth;
        if (!sharp) {
            before = after = trf_vec2_normalize(trf_vec2_add(before, after));
        }
        if (i == count || (sharp && i > 0)) {
            section->columns[section->column_count++] = (trf_tube_column){point, before, v, false};
        }
        if (i < count) {
            section->columns[section->column_count++] = (trf_tube_column){point, after, v, true};
        }
        covered += trf_vec2_distance(point, next);
    }
}

static trf_tube_section make_polygon(trf_generator *gen, const trf_tube_desc *desc, bool capped)
{
    trf_tube_section section = {0};
    trf_vec2 *points = trf_generator_scratch(gen, desc->section_count, sizeof *points);
    section.columns = trf_generator_scratch(gen, 2 * desc->section_count, sizeof *section.columns);
    if (!points || !section.columns) {
        return section;
    }
    section.face_count = tidy_polygon(desc->section, desc->section_count, points);
    if (section.face_count < 2) {
        trf_generator_fail(gen, TRF_ERROR_INVALID_ARGUMENT, "the section's points are all equal");
        return section;
    }
    add_columns(&section, points, section.face_count, desc->crease_angle);
    if (capped) {
        cap_polygon(gen, &section, points, section.face_count);
    }
    return section;
}

trf_tube_section trf_tube_make_section(trf_generator *gen, const trf_tube_desc *desc)
{
    bool capped = desc->capped && !desc->closed;
    return desc->section_count ? make_polygon(gen, desc, capped)
                               : make_circle(gen, TRF_MAX(desc->radial_segments, 2), capped);
}

/**
 * @file Making curves. A curve is a point for each `t` from 0 to 1; a 2D one lies in z = 0.
 *
 * The calls that create a curve copy what they are given and leave the null handle on failure.
 * They return TRF_ERROR_INVALID_ARGUMENT for too few points or a number that is not within
 * TRF_MAX_CURVE_EXTENT of zero, and TRF_ERROR_LIMIT past the other limits below.
 */
#ifndef TRF_CURVE_CURVE_H
#define TRF_CURVE_CURVE_H

#include <trefoil/base.h>
#include <trefoil/math.h>

TRF_BEGIN_DECLS

/** The most control points in a curve, and the most points or frames taken from one at once. */
#define TRF_MAX_CURVE_POINTS (1U << 22)

/** The most arc length divisions in a curve, over all the parts of a chain. */
#define TRF_MAX_CURVE_DIVISIONS (1U << 26)

/** The greatest size of a coordinate or any other parameter. It keeps every result finite. */
#define TRF_MAX_CURVE_EXTENT 1e15f

/** A counted resource. Zero is null. */
typedef struct trf_curve {
    uint64_t id;
} trf_curve;

/** The kinds of curve, each with the control points that it takes. */
typedef enum trf_curve_kind {
    TRF_CURVE_CATMULL_ROM = 0,      /**< Smooth, through 2 or more. */
    TRF_CURVE_LINE = 1,             /**< 2. */
    TRF_CURVE_POLYLINE = 2,         /**< Straight legs between 2 or more. */
    TRF_CURVE_QUADRATIC_BEZIER = 3, /**< 3. */
    TRF_CURVE_CUBIC_BEZIER = 4,     /**< 4. */
    TRF_CURVE_SPLINE = 5,           /**< three.js's SplineCurve, through 2 or more. */
    TRF_CURVE_ELLIPSE = 6,          /**< 1, the centre. Parallel to the XY plane. */
    TRF_CURVE_FUNCTION = 7,         /**< None: it is the user's callback. */
    TRF_CURVE_CHAIN = 8,            /**< None: it is other curves, end to end. */
} trf_curve_kind;

/** How a Catmull-Rom curve sets its pace between points that are unevenly spaced. */
typedef enum trf_catmull_rom_type {
    TRF_CATMULL_ROM_CENTRIPETAL = 0, /**< Never loops between two points. */
    TRF_CATMULL_ROM_CHORDAL = 1,     /**< Takes wider bends. */
    TRF_CATMULL_ROM_UNIFORM = 2,     /**< Ignores the spacing, and has a tension. */
} trf_catmull_rom_type;

/**
 * Gives the point at `t`, 0 to 1; `out_point` starts as zeros. It works in doubles because tangents
 * are differences of close points. It runs on any thread that queries the curve.
 */
typedef void trf_curve_function(double t, double out_point[3], void *user);

/** Any curve. Each kind ignores the others' fields. Start from trf_curve_desc_default(). */
typedef struct trf_curve_desc {
    uint32_t struct_size;
    trf_curve_kind kind;
    /**
     * Lengths are measured along this many chords. The default, 0, is three.js's 200, or two
     * between each pair of points where that is more. Straight lines are always exact.
     */
    uint32_t arc_length_divisions;
    uint32_t point_count;
    const trf_vec3 *points;

    bool closed;     /**< Catmull-Rom and polyline: it runs on from the last point to the first. */
    bool clockwise;  /**< Ellipse: which way round it goes from start to end. */
    bool auto_close; /**< Chain: trf_curve_get_points() ends on its first point. */

    trf_catmull_rom_type catmull_rom_type; /**< Centripetal. */
    float tension;                         /**< Of a uniform Catmull-Rom curve; 0.5. */

    trf_vec2 radii;    /**< Ellipse: along its own x and y; 1 and 1. */
    float start_angle; /**< Ellipse: anticlockwise from its own x; 0. */
    float end_angle;   /**< Ellipse: 2 pi. It goes round once at most. */
    float rotation;    /**< Ellipse: of its own axes about Z; 0. */

    uint32_t part_count;    /**< Chain: may be 0. */
    const trf_curve *parts; /**< Chain: copied as they are now. A chain adds its own parts. */

    trf_curve_function *function;
    void *user; /**< For `function`; it must outlive the curve and its copies. */
} trf_curve_desc;

/** Sets the first `struct_size` bytes of `desc` to the defaults. */
TRF_API void trf_curve_desc_init(trf_curve_desc *desc, uint32_t struct_size);

/** An open, centripetal Catmull-Rom curve that still needs its points. */
static inline trf_curve_desc trf_curve_desc_default(void)
{
    trf_curve_desc desc;
    trf_curve_desc_init(&desc, sizeof desc);
    return desc;
}

/** Creates a curve of any kind. Release it with trf_curve_release(). */
TRF_API trf_result trf_curve_create(trf_context *ctx, const trf_curve_desc *desc,
                                    trf_curve *out_curve);

/** Creates a centripetal Catmull-Rom curve. A point given twice in a row makes a corner. */
TRF_API trf_result trf_curve_create_catmull_rom(trf_context *ctx, uint32_t count,
                                                const trf_vec3 *points, bool closed,
                                                trf_curve *out_curve);

/** Creates a straight line. */
TRF_API trf_result trf_curve_create_line(trf_context *ctx, trf_vec3 start, trf_vec3 end,
                                         trf_curve *out_curve);

/** Creates straight legs from each point to the next. Each leg has an equal share of `t`. */
TRF_API trf_result trf_curve_create_polyline(trf_context *ctx, uint32_t count,
                                             const trf_vec3 *points, bool closed,
                                             trf_curve *out_curve);

/** Creates a Bézier curve with one control point between its ends. */
TRF_API trf_result trf_curve_create_quadratic_bezier(trf_context *ctx, trf_vec3 start,
                                                     trf_vec3 control, trf_vec3 end,
                                                     trf_curve *out_curve);

/** Creates a Bézier curve with two control points between its ends. */
TRF_API trf_result trf_curve_create_cubic_bezier(trf_context *ctx, trf_vec3 start,
                                                 trf_vec3 control1, trf_vec3 control2, trf_vec3 end,
                                                 trf_curve *out_curve);

/** Creates an arc of a circle, parallel to the XY plane. Angles are anticlockwise from +X. */
TRF_API trf_result trf_curve_create_arc(trf_context *ctx, trf_vec3 center, float radius,
                                        float start_angle, float end_angle, bool clockwise,
                                        trf_curve *out_curve);

/** Creates a curve from a callback, which is called at once to measure it. */
TRF_API trf_result trf_curve_create_function(trf_context *ctx, trf_curve_function *function,
                                             void *user, trf_curve *out_curve);

/**
 * Creates three.js's CurvePath: copies of the parts, one after another, each with a share of `t` in
 * proportion to its length. Where a part does not start at the end of the last, the chain jumps.
 */
TRF_API trf_result trf_curve_create_chain(trf_context *ctx, uint32_t count, const trf_curve *parts,
                                          trf_curve *out_curve);

/** Creates a copy whose points can be moved on their own. */
TRF_API trf_result trf_curve_clone(trf_context *ctx, trf_curve curve, trf_curve *out_curve);

/** Takes another reference, to be released once. */
TRF_API trf_result trf_curve_retain(trf_context *ctx, trf_curve curve);

/** Gives up a reference. A curve lives while anything uses it. Null is ignored. */
TRF_API void trf_curve_release(trf_context *ctx, trf_curve curve);

/** Whether the handle names a live curve. */
TRF_API bool trf_curve_is_valid(const trf_context *ctx, trf_curve curve);

/**
 * Reads the parameters back. Its `points` are valid while the curve lives. For a chain they are
 * those of all its parts in order, and `parts` is NULL: see trf_curve_get_part_desc().
 *
 * @param[in,out] out_desc Start from trf_curve_desc_default().
 */
TRF_API trf_result trf_curve_get_desc(const trf_context *ctx, trf_curve curve,
                                      trf_curve_desc *out_desc);

/**
 * Reads back one part of a chain, which is never a chain itself. Any other curve is its own part 0.
 *
 * @return TRF_ERROR_NOT_FOUND past the last part.
 */
TRF_API trf_result trf_curve_get_part_desc(const trf_context *ctx, trf_curve curve, uint32_t index,
                                           trf_curve_desc *out_desc);

/**
 * Moves `count` control points from `first` on, numbered as by trf_curve_get_desc(), and measures
 * the curve again. It allocates nothing, so it suits every frame.
 */
TRF_API trf_result trf_curve_set_control_points(trf_context *ctx, trf_curve curve, uint32_t first,
                                                uint32_t count, const trf_vec3 *points);

/** Measures a curve again whose callback now gives other points. It allocates nothing. */
TRF_API trf_result trf_curve_update_arc_lengths(trf_context *ctx, trf_curve curve);

TRF_END_DECLS

#endif

/**
 * @file A flat layer of text, rectangles and images, drawn over a picture.
 *
 * Each frame begins it, adds items from the back to the front, and draws it:
 *
 *     trf_renderer_draw(renderer, scene, camera, target, NULL);
 *     trf_overlay_begin(overlay, width, height, 1);
 *     trf_overlay_add_text(overlay, "Score 120", (trf_vec2){16, 16}, NULL);
 *     trf_overlay_draw(overlay, renderer, target);
 *
 * Lengths are in points from the top left corner, with +Y down; a point is `pixel_ratio` pixels.
 * Items snap to whole pixels. Colours are linear, and opacities run from 0 to 1. A frame allocates
 * only if it has more items than any before it, or new glyphs. An item that fails adds nothing, and
 * sets the context's last error.
 */
#ifndef TRF_APP_OVERLAY_H
#define TRF_APP_OVERLAY_H

#include <trefoil/curve/font.h>
#include <trefoil/render/renderer.h>
#include <trefoil/scene/texture.h>

TRF_BEGIN_DECLS

/** The largest text, in pixels: its size times the pixel ratio. */
#define TRF_MAX_OVERLAY_TEXT_SIZE 512

/** The items of one frame, and their glyphs. Free it with trf_overlay_destroy(). */
typedef struct trf_overlay trf_overlay;

/** A rectangle, by its top left corner. One with no width or height draws nothing. */
typedef struct trf_overlay_rect {
    float x;
    float y;
    float width;
    float height;
} trf_overlay_rect;

/** How text looks, and where it lies. Start from trf_text_style_default(). */
typedef struct trf_text_style {
    uint32_t struct_size;
    float size;    /**< The font's em, in points; 16. */
    trf_font font; /**< Null (the default) for the built-in font. */
    /**
     * The point of the text's box that is put at the position, from (0, 0), the top left corner
     * and the default, to (1, 1), the bottom right. Its x also aligns the lines: 0.5 centres them.
     */
    trf_vec2 anchor;
    trf_color color;         /**< White. */
    float opacity;           /**< Of the whole, shadow and backing included; 1. */
    float shadow_opacity;    /**< Of a soft black shadow, so that text reads on any scene; 0.75. */
    trf_color backing_color; /**< Of a rounded plate that fills the box; black. */
    float backing_opacity;   /**< 0 (the default) for no plate. With one, the box has a margin. */
    float line_spacing;      /**< Multiplies the font's line height; 1. */
} trf_text_style;

/** Sets the first `struct_size` bytes of `style` to the defaults. */
TRF_API void trf_text_style_init(trf_text_style *style, uint32_t struct_size);

/** White text of 16 points with a shadow, placed by its top left corner. */
static inline trf_text_style trf_text_style_default(void)
{
    trf_text_style style;
    trf_text_style_init(&style, sizeof style);
    return style;
}

/**
 * Creates an empty overlay. It keeps a few nodes and resources of its own in the context.
 *
 * @param[out] out_overlay NULL on failure.
 */
TRF_API trf_result trf_overlay_create(trf_context *ctx, trf_overlay **out_overlay);

/** Frees an overlay. Do so before destroying its context. NULL is ignored. */
TRF_API void trf_overlay_destroy(trf_overlay *overlay);

/**
 * Removes all items, and sets the size for those that follow.
 *
 * @param width, height Of the target, or of the host's viewport, in pixels.
 * @param pixel_ratio Pixels to a point: 1, or more on a dense display.
 */
TRF_API trf_result trf_overlay_begin(trf_overlay *overlay, uint32_t width, uint32_t height,
                                     float pixel_ratio);

/** The size in points, which is the position of the bottom right corner; zero until it is begun. */
TRF_API trf_vec2 trf_overlay_get_size(const trf_overlay *overlay);

/**
 * Adds text. A character that the font lacks is drawn as its stand-in, and warned of once.
 *
 * @param text UTF-8, with any line breaks and tabs; not retained.
 * @param style NULL for defaults.
 */
TRF_API trf_result trf_overlay_add_text(trf_overlay *overlay, const char *text, trf_vec2 position,
                                        const trf_text_style *style);

/**
 * Adds text where a camera sees a node, at the same size however far that is. Nothing in the scene
 * covers it. It is left out if the node is hidden, or is not between the near and far planes.
 *
 * @param offset From the node's origin, along the world's axes: (0, 2, 0) is above a person.
 * @param style NULL for the defaults with an anchor of (0.5, 1): centred above the point.
 */
TRF_API trf_result trf_overlay_add_label(trf_overlay *overlay, const char *text, trf_node node,
                                         trf_vec3 offset, trf_node camera,
                                         const trf_text_style *style);

/**
 * Finds the size of the box that text would take, in points.
 *
 * @param[out] out_size Zero on failure.
 */
TRF_API trf_result trf_overlay_measure_text(trf_overlay *overlay, const char *text,
                                            const trf_text_style *style, trf_vec2 *out_size);

/**
 * Adds a filled rectangle.
 *
 * @param corner_radius 0 for square corners; held to half the shorter side, which makes a disc of a
 *                      square.
 */
TRF_API trf_result trf_overlay_add_rectangle(trf_overlay *overlay, trf_overlay_rect rect,
                                             float corner_radius, trf_color color, float opacity);

/**
 * Adds a texture, stretched over a rectangle as over a plane that faces the viewer; its offset and
 * repeat can choose a part of it. The texture is kept alive until the overlay is next begun.
 *
 * @param tint Multiplies its colours; white for none.
 */
TRF_API trf_result trf_overlay_add_image(trf_overlay *overlay, trf_overlay_rect rect,
                                         trf_texture texture, trf_color tint, float opacity);

/**
 * Draws the items over what the target has, and keeps them. All text and rectangles between two
 * images take one draw call, as does each run of images with one texture.
 *
 * @param target Null only in a host's GL context, for the host's framebuffer.
 */
TRF_API trf_result trf_overlay_draw(trf_overlay *overlay, trf_renderer *renderer,
                                    trf_render_target target);

TRF_END_DECLS

#endif

/**
 * @file Extras: a program's own data, as a JSON object that is loaded, cloned and saved with its
 * owner. They are glTF's `extras` and three.js's `userData`.
 *
 * Setters check the text and keep it in a compact form, with numbers as doubles; NULL, "" and "{}"
 * remove it. They give TRF_ERROR_FORMAT for what is not a JSON object, and
 * TRF_ERROR_INVALID_ARGUMENT for one with the member "trefoil", which is Trefoil's own. Getters
 * give "{}" where there is none; the text is valid until it is set again.
 */
#ifndef TRF_IO_EXTRAS_H
#define TRF_IO_EXTRAS_H

#include <trefoil/animation/clip.h>
#include <trefoil/geometry/geometry.h>

TRF_BEGIN_DECLS

/** How deep the arrays and objects of extras may nest. */
#define TRF_MAX_EXTRAS_NESTING 256

/** Replaces a node's extras. */
TRF_API trf_result trf_node_set_extras(trf_context *ctx, trf_node node, const char *json);

/** A node's extras. */
TRF_API const char *trf_node_get_extras(const trf_context *ctx, trf_node node);

/** Replaces a geometry's extras. */
TRF_API trf_result trf_geometry_set_extras(trf_context *ctx, trf_geometry geometry,
                                           const char *json);

/** A geometry's extras. */
TRF_API const char *trf_geometry_get_extras(const trf_context *ctx, trf_geometry geometry);

/** Replaces a material's extras. */
TRF_API trf_result trf_material_set_extras(trf_context *ctx, trf_material material,
                                           const char *json);

/** A material's extras. */
TRF_API const char *trf_material_get_extras(const trf_context *ctx, trf_material material);

/** Replaces a texture's extras. */
TRF_API trf_result trf_texture_set_extras(trf_context *ctx, trf_texture texture, const char *json);

/** A texture's extras. */
TRF_API const char *trf_texture_get_extras(const trf_context *ctx, trf_texture texture);

/** Replaces a clip's extras. */
TRF_API trf_result trf_clip_set_extras(trf_context *ctx, trf_clip clip, const char *json);

/** A clip's extras. */
TRF_API const char *trf_clip_get_extras(const trf_context *ctx, trf_clip clip);

TRF_END_DECLS

#endif

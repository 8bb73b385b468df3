#include "render/gl/raster.h"

#include <string.h>

/* With the slope's share, this keeps a surface that faces its light from shading itself. */
#define SHADOW_OFFSET_UNITS 4

static trf_blend adding(trf_blend_factor source, trf_blend_factor destination)
{
    return (trf_blend){source, destination, TRF_BLEND_ADD};
}

trf_raster trf_raster_of_picture(trf_blend_factor destination)
{
    trf_blend blend = adding(TRF_BLEND_ONE, destination);
    return (trf_raster){
        .color = blend, .alpha = blend, .side = TRF_SIDE_DOUBLE, .color_write = true};
}

/* Shaders give straight alpha unless their variant says otherwise; targets hold premultiplied. */
static void choose_blend(const trf_material_desc *material, trf_raster *raster)
{
    bool premultiplied =
        material->premultiplied_alpha && trf_material_kind_is_shader(material->kind);
    trf_blend_factor source = premultiplied ? TRF_BLEND_ONE : TRF_BLEND_SOURCE_ALPHA;
    switch (material->blending) {
    case TRF_BLENDING_NORMAL:
        if (material->transparent) {
            raster->color = adding(source, TRF_BLEND_ONE_MINUS_SOURCE_ALPHA);
            raster->alpha = adding(TRF_BLEND_ONE, TRF_BLEND_ONE_MINUS_SOURCE_ALPHA);
        }
        break;
    case TRF_BLENDING_NONE:
        break;
    case TRF_BLENDING_ADDITIVE:
        raster->color = adding(source, TRF_BLEND_ONE);
        raster->alpha = adding(TRF_BLEND_ONE, TRF_BLEND_ONE);
        break;
    case TRF_BLENDING_SUBTRACTIVE:
        raster->color = adding(TRF_BLEND_ZERO, TRF_BLEND_ONE_MINUS_SOURCE_COLOR);
        raster->alpha = adding(TRF_BLEND_ZERO, TRF_BLEND_ONE);
        break;
    case TRF_BLENDING_MULTIPLY:
        raster->color = adding(TRF_BLEND_DESTINATION_COLOR, TRF_BLEND_ONE_MINUS_SOURCE_ALPHA);
        raster->alpha = adding(TRF_BLEND_ZERO, TRF_BLEND_ONE);
        break;
    case TRF_BLENDING_CUSTOM:
        raster->color = material->blend_color;
        raster->alpha = material->blend_alpha;
        break;
    }
}

static trf_depth_function reversed(trf_depth_function function)
{
    bool ordering = function >= TRF_DEPTH_LESS && function <= TRF_DEPTH_GREATER;
    return ordering ? (trf_depth_function)(TRF_DEPTH_LESS + TRF_DEPTH_GREATER - function)
                    : function;
}

trf_raster trf_raster_of_draw(const trf_pass *pass, const trf_draw *draw, bool wide_lines)
{
    const trf_material_desc *material = &draw->part.material->desc;
    trf_raster raster = trf_raster_of_picture(TRF_BLEND_ZERO);
    raster.side = wide_lines ? TRF_SIDE_DOUBLE : draw->side;
    raster.mirrored = draw->mirrored && draw->mesh->topology != TRF_TOPOLOGY_SPRITE;
    raster.depth_test = raster.depth_write = true;
    raster.depth_function = TRF_DEPTH_LESS_EQUAL;
    if (pass->kind == TRF_PASS_SHADOW) {
        raster.offset_factor = pass->tile->slope_bias;
        raster.offset_units = SHADOW_OFFSET_UNITS;
    }
    if (pass->kind == TRF_PASS_SHADOW || pass->kind == TRF_PASS_PEEL) {
        return raster;
    }
    if (pass->kind == TRF_PASS_COLOR) {
        choose_blend(material, &raster);
        raster.depth_test = material->depth_test;
        raster.depth_write = material->depth_write && !pass->sliced;
        raster.color_write = material->color_write;
        raster.depth_function = material->depth_function;
    }
    float away = pass->depth == TRF_DEPTH_REVERSED ? -1.0F : 1.0F;
    raster.depth_function = away < 0 ? reversed(raster.depth_function) : raster.depth_function;
    raster.offset_factor = away * material->polygon_offset_factor;
    raster.offset_units = away * material->polygon_offset_units;
    return raster;
}

static void set_blend(const trf_gl *gl, trf_blend color, trf_blend alpha)
{
    static const GLenum factors[] = {GL_ZERO,      GL_ONE,
                                     GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
                                     GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};
    static const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                       GL_MIN, GL_MAX};
    trf_blend none = adding(TRF_BLEND_ONE, TRF_BLEND_ZERO);
    bool blends =
        memcmp(&color, &none, sizeof none) != 0 || memcmp(&alpha, &none, sizeof none) != 0;
    trf_gl_set_enabled(gl, GL_BLEND, blends);
    if (blends) {
        gl->BlendFuncSeparate(factors[color.source], factors[color.destination],
                              factors[alpha.source], factors[alpha.destination]);
        gl->BlendEquationSeparate(equations[color.equation], equations[alpha.equation]);
    }
}

void trf_raster_set(const trf_gl *gl, const trf_raster *wanted, const trf_raster *last)
{
    static const GLenum functions[] = {GL_NEVER, GL_ALWAYS, GL_LESS,    GL_LEQUAL,
                                       GL_EQUAL, GL_GEQUAL, GL_GREATER, GL_NOTEQUAL};
    if (!last || memcmp(wanted, last, offsetof(trf_raster, depth_function)) != 0) {
        set_blend(gl, wanted->color, wanted->alpha);
    }
    if (!last || wanted->side != last->side || wanted->mirrored != last->mirrored) {
        trf_gl_set_enabled(gl, GL_CULL_FACE, wanted->side != TRF_SIDE_DOUBLE);
        gl->CullFace(wanted->side == TRF_SIDE_BACK ? GL_FRONT : GL_BACK);
        gl->FrontFace(wanted->mirrored ? GL_CW : GL_CCW);
    }
    if (!last || wanted->offset_factor != last->offset_factor ||
        wanted->offset_units != last->offset_units) {
        trf_gl_set_enabled(gl, GL_POLYGON_OFFSET_FILL,
                           wanted->offset_factor != 0 || wanted->offset_units != 0);
        gl->PolygonOffset(wanted->offset_factor, wanted->offset_units);
    }
    if (!last || wanted->depth_test != last->depth_test ||
        wanted->depth_function != last->depth_function ||
        wanted->depth_write != last->depth_write || wanted->color_write != last->color_write) {
        GLboolean color = wanted->color_write;
        trf_gl_set_enabled(gl, GL_DEPTH_TEST, wanted->depth_test);
        gl->DepthFunc(functions[wanted->depth_function]);
        gl->DepthMask(wanted->depth_write);
        gl->ColorMask(color, color, color, color);
    }
}

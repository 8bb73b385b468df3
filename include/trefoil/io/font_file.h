/**
 * @file Fonts from files: TrueType and OpenType (.ttf, .otf, .ttc) and three.js's typeface JSON,
 * told apart by their content. A glyph is decoded when text first uses it.
 *
 * HarfBuzz reads the first kind, with working memory from malloc. Only programs that call these
 * functions load that library.
 */
#ifndef TRF_IO_FONT_FILE_H
#define TRF_IO_FONT_FILE_H

#include <trefoil/curve/font.h>

TRF_BEGIN_DECLS

/** The largest font file. */
#define TRF_MAX_FONT_BYTES (1U << 30)

/**
 * Creates a font from a copy of a file's bytes. Release it with trf_font_release().
 *
 * @param face Which font of a .ttc collection, counting from 0; 0 for any other file.
 * @param[out] out_font Null on failure.
 * @return TRF_ERROR_UNSUPPORTED for another format, such as WOFF, or a font with no outlines;
 *         TRF_ERROR_FORMAT for a damaged one; TRF_ERROR_NOT_FOUND if there is no such face.
 */
TRF_API trf_result trf_font_decode(trf_context *ctx, const void *bytes, size_t size, uint32_t face,
                                   trf_font *out_font);

/**
 * trf_font_decode() of a regular file. It is mapped into memory, so that only the parts in use are
 * read: do not overwrite it in place while the font lives.
 */
TRF_API trf_result trf_font_load(trf_context *ctx, const char *path, uint32_t face,
                                 trf_font *out_font);

TRF_END_DECLS

#endif

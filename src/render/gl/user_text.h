/* What the renderer must know of the user's GLSL before the driver sees it. Comments do not count.
 */
#ifndef TRF_SRC_RENDER_GL_USER_TEXT_H
#define TRF_SRC_RENDER_GL_USER_TEXT_H

#include <stdbool.h>

/* Whether a name occurs anywhere. */
bool trf_glsl_mentions(const char *text, const char *name);

/* Whether a name is declared outside all functions and structs. */
bool trf_glsl_declares(const char *text, const char *name);

/* The start of the #version directive, or NULL. */
const char *trf_glsl_find_version(const char *text);

#endif

/* Calls between C and the page, whose side is web/runtime/. Pointers cross as numbers. */
#ifndef TRF_SRC_BASE_WEB_PAGE_H
#define TRF_SRC_BASE_WEB_PAGE_H

#include <emscripten.h>

/* Declares `name` as a method of the page, such as `canvas.open`. */
// clang-format off
#define TRF_PAGE_FUNCTION(type, name, parameters, method)                                          \
    EM_JS(type, name, parameters, { return Module.page.method(...arguments); })
// clang-format on

/* Marks a function that the page calls, by its name after an underscore. */
#define TRF_FOR_PAGE EMSCRIPTEN_KEEPALIVE

#endif

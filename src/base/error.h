/* Writing a trf_error. Messages become one line of whole characters, whatever they quote. */
#ifndef TRF_SRC_BASE_ERROR_H
#define TRF_SRC_BASE_ERROR_H

#include <trefoil/base/result.h>

#include <stdarg.h>

#define TRF_PRINTF(format_index, first_argument)                                                   \
    __attribute__((format(printf, format_index, first_argument)))

/* Returns from the calling function with the result of `call`, unless that is TRF_OK. */
#define TRF_TRY(call)                                                                              \
    do {                                                                                           \
        trf_result try_result = (call);                                                            \
        if (try_result != TRF_OK) {                                                                \
            return try_result;                                                                     \
        }                                                                                          \
    } while (0)

/* As vsnprintf, with control characters made spaces and no character cut in two. */
void trf_format_line(char *line, size_t capacity, const char *format, va_list arguments)
    TRF_PRINTF(3, 0);

/* Sets `error`, which may be NULL, and empties its place. Arguments may point into it. */
void trf_error_write(trf_error *error, trf_result code, const char *format, ...) TRF_PRINTF(3, 4);

/* trf_error_write() as an expression worth `code`; a macro, so that analysers see that. */
#define trf_error_set(error, code, ...) (trf_error_write((error), (code), __VA_ARGS__), (code))

#endif

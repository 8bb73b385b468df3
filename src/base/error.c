#include "base/error.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

const char *trf_result_describe(trf_result result)
{
    static const char *const descriptions[] = {
        [TRF_OK] = "no error",
        [TRF_ERROR_INVALID_ARGUMENT] = "invalid argument",
        [TRF_ERROR_INVALID_HANDLE] = "invalid handle",
        [TRF_ERROR_OUT_OF_MEMORY] = "out of memory",
        [TRF_ERROR_NOT_FOUND] = "not found",
        [TRF_ERROR_IO] = "input or output error",
        [TRF_ERROR_FORMAT] = "malformed file",
        [TRF_ERROR_UNSUPPORTED] = "not supported",
        [TRF_ERROR_LIMIT] = "past a limit",
        [TRF_ERROR_BUSY] = "not allowed inside this callback",
        [TRF_ERROR_DEVICE] = "graphics device error",
        [TRF_ERROR_CANCELLED] = "cancelled",
    };
    return (size_t)result < TRF_COUNT_OF(descriptions) ? descriptions[result] : "unknown error";
}

/* Drops the last character of a line that was cut, if it is one of several bytes. */
static void drop_cut_character(char *line)
{
    size_t length = strlen(line);
    while (length > 0 && ((unsigned char)line[length - 1] & 0xc0) == 0x80) {
        length--;
    }
    if (length > 0 && (unsigned char)line[length - 1] >= 0xc0) {
        length--;
    }
    line[length] = '\0';
}

void trf_format_line(char *line, size_t capacity, const char *format, va_list arguments)
{
    int length = vsnprintf(line, capacity, format, arguments);
    if (length < 0) {
        line[0] = '\0';
    } else if ((size_t)length >= capacity) {
        drop_cut_character(line);
    }
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7f) {
            *at = ' ';
        }
    }
}

void trf_error_write(trf_error *error, trf_result code, const char *format, ...)
{
    if (!error) {
        return;
    }
    trf_error written = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    *error = written;
}

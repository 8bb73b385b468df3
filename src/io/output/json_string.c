#include "io/output/output.h"

#include "curve/font_utf8.h"

#include <stdio.h>

void trf_output_write_json_string(trf_output *output, const char *text)
{
    trf_output_write_text(output, "\"");
    while (*text) {
        const char *start = text;
        uint32_t code;
        if (!trf_take_utf8(&text, &code)) {
            text = start + 1;
            trf_output_write_text(output, "\\ufffd");
        } else if (code < ' ' || code == '"' || code == '\\') {
            char escape[8];
            snprintf(escape, sizeof escape, code < ' ' ? "\\u%04x" : "\\%c", code);
            trf_output_write_text(output, escape);
        } else {
            trf_output_write(output, start, (size_t)(text - start));
        }
    }
    trf_output_write_text(output, "\"");
}

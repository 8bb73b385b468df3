/* Reading UTF-8. libc does that only in a UTF-8 locale, which a library cannot count on. */
#ifndef TRF_SRC_CURVE_FONT_UTF8_H
#define TRF_SRC_CURVE_FONT_UTF8_H

#include <trefoil/base/api.h>

/*
 * Takes a character from terminated text. False, with `*text` as it was, for a stray or missing
 * continuation byte, a longer form than is needed, a surrogate, or a number past U+10FFFF.
 */
static inline bool trf_take_utf8(const char **text, uint32_t *character)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)*text;
    uint32_t more = (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t value = bytes[0] & (0x7fU >> more);
    for (uint32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return false;
        }
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if ((bytes[0] & 0xc0) == 0x80 || value < least[more] || value > 0x10ffff ||
        (value >= 0xd800 && value <= 0xdfff)) {
        return false;
    }
    *text += 1 + more;
    *character = value;
    return true;
}

#endif

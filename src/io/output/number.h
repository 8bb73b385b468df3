/* Numbers as text, whatever the locale. Both return the end of the text, and add no terminator. */
#ifndef TRF_SRC_IO_OUTPUT_NUMBER_H
#define TRF_SRC_IO_OUTPUT_NUMBER_H

#include <stdint.h>

/* The room that either needs. */
#define TRF_NUMBER_ROOM 24

char *trf_print_unsigned(char *text, uint64_t value);

/*
 * Few digits (0.1, not 0.100000001) that read back as the same float, through a double too, in the
 * syntax that C and JSON share. `value` must be finite.
 */
char *trf_print_float(char *text, float value);

#endif

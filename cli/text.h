/* Writing text that came from a file or a user, whatever bytes it holds. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include <stdio.h>

/* For a terminal: what would move the cursor or reorder the line is spelled out as an escape. */
void put_plain_text(FILE *stream, const char *text);

/* In quotes. Bytes that are not UTF-8 become U+FFFD. */
void put_json_string(FILE *stream, const char *text);

/* With the fewest digits that read back as the same float or, if it is none, the same double. */
void put_number(FILE *stream, double value);

#endif

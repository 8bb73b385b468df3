#include "progress.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30

/* There is one terminal, and any report may have to wipe it. */
static int shown_width;

void progress_show(uint32_t done, uint32_t total, const char *unit)
{
    if (total < 2 || !isatty(STDERR_FILENO)) {
        return;
    }
    uint64_t filled = (uint64_t)done * BAR_WIDTH / total;
    fputs("\r[", stderr);
    for (uint64_t i = 0; i < BAR_WIDTH; i++) {
        fputc(i < filled ? '#' : '.', stderr);
    }
    shown_width = 1 + BAR_WIDTH + fprintf(stderr, "] %u of %u %s", done, total, unit);
    fflush(stderr);
}

void progress_clear(void)
{
    if (shown_width) {
        fprintf(stderr, "\r%*s\r", shown_width, "");
        fflush(stderr);
        shown_width = 0;
    }
}

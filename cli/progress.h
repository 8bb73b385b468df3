/* A progress bar on stderr, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdint.h>

/* Shows nothing for a job of one step. */
void progress_show(uint32_t done, uint32_t total, const char *unit);

/* Wipes the bar, if it shows, to free the line. */
void progress_clear(void);

#endif

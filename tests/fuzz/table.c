/* Reads the input as the command reads a CSV table of rays. */
#include "fuzz.h"

#include "csv.h"

#include <math.h>
#include <unistd.h>

#define PIPE_CAPACITY 65536

static const char *const columns[] = {"ox", "oy", "oz", "dx", "dy", "dz", NULL};

static status check_row(const csv_row *row, void *user)
{
    (void)user;
    for (size_t i = 0; columns[i]; i++) {
        require(isfinite((float)row->values[i]));
    }
    return STATUS_DONE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int ends[2];
    if (size > PIPE_CAPACITY) {
        return -1;
    }
    require(pipe(ends) == 0 && write(ends[1], data, size) == (ssize_t)size && close(ends[1]) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    csv_read(path, columns, check_row, NULL);
    close(ends[0]);
    return 0;
}

/* Reads the input as the command reads a CSV table of rays. */
#include "fuzz.h"

#include "csv.h"

#include <math.h>
#include <unistd.h>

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
    FILE *file = tmpfile();
    require(file && fwrite(data, 1, size, file) == size && fflush(file) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    csv_read(path, columns, check_row, NULL);
    fclose(file);
    return 0;
}

#include "io/folder.h"

#include "io/seeds.h"

#include <dirent.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX];

int folder_set_up(void **state)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/trefoil-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) && chdir(folder) == 0 ? fixture_set_up(state) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int folder_tear_down(void **state)
{
    bool removed = chdir("/") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0;
    return fixture_tear_down(state) == 0 && removed ? 0 : -1;
}

void folder_write(const char *path, const void *bytes, size_t size)
{
    keep_seed(path, bytes, size);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_ok(fclose(file));
}

char *folder_read(const char *path, size_t *out_size)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_ok(fseek(file, 0, SEEK_END));
    size_t size = (size_t)ftell(file);
    assert_ok(fseek(file, 0, SEEK_SET));
    char *bytes = calloc(size + 1, 1);
    assert_int_equal(fread(bytes, 1, size, file), size);
    assert_ok(fclose(file));
    if (out_size) {
        *out_size = size;
    }
    return bytes;
}

size_t folder_count_entries(void)
{
    DIR *listing = opendir(".");
    assert_non_null(listing);
    size_t count = 0;
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count - 2;
}

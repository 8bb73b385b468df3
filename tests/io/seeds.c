#include "io/seeds.h"

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SEED_SIZE 65536

void keep_seed(const char *name, const void *bytes, size_t size)
{
    const char *folder = getenv("TREFOIL_SEEDS");
    const char *extension = strrchr(name, '.');
    if (!folder || !extension || strchr(extension, '/') || size > MAX_SEED_SIZE) {
        return;
    }
    // Named by its FNV-1a hash, so that repeats fall together.
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619U;
    }
    char path[4096];
    snprintf(path, sizeof path, "%s/%08x%s", folder, hash, extension);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_ok(fclose(file));
}

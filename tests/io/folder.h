/* A temporary folder that is the current one while a test runs. */
#ifndef TESTS_IO_FOLDER_H
#define TESTS_IO_FOLDER_H

#include "support/fixture.h"

/* A fixture_test() that starts in an empty folder, which is removed afterwards. */
#define folder_test(test) cmocka_unit_test_setup_teardown(test, folder_set_up, folder_tear_down)

int folder_set_up(void **state);
int folder_tear_down(void **state);

void folder_write(const char *path, const void *bytes, size_t size);

/* The bytes with a terminator after them, to be freed. `out_size` may be NULL. */
char *folder_read(const char *path, size_t *out_size);

/* Hidden ones included. */
size_t folder_count_entries(void);

#endif

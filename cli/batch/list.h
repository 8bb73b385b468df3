/* Lists of paths, as people and `find` write them. */
#ifndef CLI_BATCH_LIST_H
#define CLI_BATCH_LIST_H

#include "report.h"

typedef status list_visitor(char *path, void *user);

/* Visits the path on each line that is not blank, or before each zero byte. "-" is stdin. */
status read_list(const char *file, list_visitor *visit, void *user);

#endif

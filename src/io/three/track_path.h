/* The name of a track: node.part[index].property[index], of which only the property is needed. */
#ifndef TRF_SRC_IO_THREE_TRACK_PATH_H
#define TRF_SRC_IO_THREE_TRACK_PATH_H

#include <stdbool.h>

/* What is missing is "". */
typedef struct trf_track_path {
    const char *node; /* a name or a uuid; it may have dots */
    const char *part; /* "material", "bones" and the like */
    const char *part_index;
    const char *property;
    const char *property_index;
} trf_track_path;

/* Cuts `name` into its pieces where it lies. False if it is not such a name. */
bool trf_track_path_parse(char *name, trf_track_path *out_path);

#endif

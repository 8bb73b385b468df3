/* References to other files, as models spell them. */
#ifndef TRF_SRC_IO_URI_H
#define TRF_SRC_IO_URI_H

#include <trefoil/base/api.h>

/* Ignores the case of ASCII letters, whatever the locale. It reads no further than a mismatch. */
bool trf_starts_with_any_case(const char *text, const char *lower_case);

bool trf_uri_is_data(const char *uri);

/* Decodes a data URI into `out`, which holds as many bytes as it has. False if it is malformed. */
bool trf_uri_decode_data(const char *uri, unsigned char *out, size_t *out_size);

/*
 * Writes the path that a URI names into `path`, which holds as many bytes as it has, and the end.
 *
 * @return Why the path must not be followed, or NULL.
 */
const char *trf_uri_to_path(const char *uri, bool may_leave_folder, char *path);

/* Makes slashes of backslashes, and takes out "." and each ".." that follows a name. */
void trf_path_normalise(char *path);

#endif

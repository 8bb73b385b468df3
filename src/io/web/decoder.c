#include "io/web/decoder.h"

#include "base/web/page.h"

TRF_PAGE_FUNCTION(bool, trf_page_decode,
                  (const char *method, const uintptr_t *values, size_t count, char *message,
                   size_t capacity),
                  decoders.run)

bool trf_decode(const char *method, const uintptr_t *values, size_t count, trf_error *error)
{
    return trf_page_decode(method, values, count, error->message, sizeof error->message);
}

#include <trefoil/base/api.h>

#define QUOTE(text)                 #text
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *trf_version(void)
{
    return DOTTED(TRF_VERSION_MAJOR, TRF_VERSION_MINOR, TRF_VERSION_PATCH);
}

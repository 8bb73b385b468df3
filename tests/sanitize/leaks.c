/* Linked into every program of the `sanitize` preset, so that a reported leak is one of ours. */
#include <dlfcn.h>

#pragma GCC visibility push(default)

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers' runtime calls these.
const char *__asan_default_options(void);
const char *__lsan_default_suppressions(void);

/* gcc 12's runtime misjudges the thread-local storage of a driver, and at times crashes on it. */
const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0:print_suppressions=0";
}

/* SDL opens D-Bus, which keeps a block for good. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\n";
}
// NOLINTEND(bugprone-reserved-identifier)

/* SDL and GLFW unload the GL driver, and what its globals point to would then seem lost. */
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

#pragma GCC visibility pop

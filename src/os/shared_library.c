#include "os/shared_library.h"

#include <dlfcn.h>

void *shared_library_open(const char *path)
{
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const char *shared_library_error(void)
{
    return dlerror();
}

void *shared_library_find(void *library, const char *symbol)
{
    return dlsym(library, symbol);
}

void shared_library_close(void *library)
{
    dlclose(library);
}

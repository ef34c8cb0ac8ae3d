#include "os/libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#include "os/log.h"

enum { MOST_MATCHES = 32, PATH_BYTES = 256 };

struct matches {
    const char *part;
    int count;
    char paths[MOST_MATCHES][PATH_BYTES];
};

void *libraries_find(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

void *libraries_find_original(const char *name)
{
    return dlsym(RTLD_NEXT, name);
}

bool libraries_own_address(const char *part, const void *address)
{
    Dl_info library;
    return dladdr(address, &library) && strstr(library.dli_fname, part);
}

/* The dynamic loader is locked during this call, so the library is opened later. */
static int add_if_matching(struct dl_phdr_info *library, size_t size, void *context)
{
    (void)size;
    struct matches *matches = context;
    if (strstr(library->dlpi_name, matches->part))
        snprintf(matches->paths[matches->count++], PATH_BYTES, "%s", library->dlpi_name);
    return matches->count == MOST_MATCHES;
}

void libraries_keep_loaded(const char *part)
{
    struct matches matches = {.part = part};
    dl_iterate_phdr(add_if_matching, &matches);
    for (int i = 0; i < matches.count; i++) {
        void *library = dlopen(matches.paths[i], RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (library)
            dlclose(library);
    }
}

#ifdef __GLIBC__
static const char *const *dropped_prefixes;

static ssize_t write_filtered(void *unused, const char *text, size_t size)
{
    (void)unused;
    for (const char *const *prefix = dropped_prefixes; *prefix; prefix++) {
        if (size >= strlen(*prefix) && memcmp(text, *prefix, strlen(*prefix)) == 0)
            return (ssize_t)size;
    }
    log_write(text, size);
    return (ssize_t)size;
}

void libraries_filter_stderr(const char *const *prefixes)
{
    dropped_prefixes = prefixes;
    FILE *filter = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_filtered});
    if (filter) {
        /* Without a buffer, lines would arrive in pieces once PipeWire calls setlinebuf(). */
        static char line[BUFSIZ];
        setvbuf(filter, line, _IOLBF, sizeof line);
        stderr = filter;
    }
}
#else
void libraries_filter_stderr(const char *const *prefixes)
{
    (void)prefixes;
}
#endif

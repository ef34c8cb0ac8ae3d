#include "os/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void memory_warm(void *bytes, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    size_t into_page = (uintptr_t)bytes % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)bytes - into_page, size + into_page, MADV_POPULATE_WRITE);
#else
    (void)bytes, (void)size;
#endif
}

void memory_warm_pool(struct pool *pool, size_t expected)
{
    void *bytes = NULL;
    size_t size = pool_next_to_warm(pool, expected, &bytes);
    if (size)
        memory_warm(bytes, size);
}

void memory_give_back(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/* Unless they are set, glibc raises both thresholds to suit the largest block that has been freed.
 * Each thread that reads audio would then keep tens of MiB, which malloc_trim() cannot return. */
void memory_limit_slack(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    mallopt(M_TRIM_THRESHOLD, 256 << 10);
#endif
}
